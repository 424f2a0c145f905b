/* The faults of single drivers that this backend works round. quirks.c says whose they are. */
#ifndef GSO_GL_QUIRKS_H
#define GSO_GL_QUIRKS_H

#include <stdbool.h>

typedef struct gso_gl_quirk_set {
    /*
     * Before a read, the driver asks only the first queued pass that uses the texture whether it
     * writes. If that one samples it, a later one that draws to it is not waited for. The driver
     * means to wait for all its work there, so doing that for it costs little.
     */
    bool overlooks_draws;
    bool multiplies_wrongly; /* in umulExtended and imulExtended of a constant */
    bool packs_first_slice;  /* when it is asked for any one slice of a 3D texture */
    /* It decodes ETC2 and ASTC itself, but for a handle only as that is made resident. */
    bool decodes_for_handles_once;
    /* For each new handle it uploads all of them again, so ten thousand take gigabytes. */
    bool uploads_all_handles;
    bool has_few_handles; /* it crashes or hangs once a thousand or two bindless handles exist */
    /* Tests whose draws each keep to one handle can have tables without NV_gpu_shader5. */
    bool forces_tables;
} gso_gl_quirk_set;

extern gso_gl_quirk_set gso_gl_quirks;

/* Of the current context. */
void gso_gl_find_quirks(void);

#endif
