/* Specialisation constants. A pipeline that sets any has programs of its own. */
#ifndef GSO_CONSTANTS_H
#define GSO_CONSTANTS_H

#include "common/shader/shader.h"

typedef struct gso_specialisation {
    /* By name, so that they outlast a replacement of the code. The names are interned. */
    gesso_constant given[GESSO_MAX_CONSTANTS];
    gso_blob blob;         /* the shader's, with those values */
    gso_programs programs; /* whose blob is NULL until gso_apply_constants has been called */
} gso_specialisation;

/* Under gso_lock. Each list here has GESSO_MAX_CONSTANTS entries. */
bool gso_check_constants(const gso_shader *shader, const gesso_constant *given);
/* `*made` is for gesso_free, and is NULL if the list sets nothing. */
bool gso_specialise(const gesso_constant *given, gso_specialisation **made);
/* On the device thread. It passes over the constants that the code no longer has. */
bool gso_apply_constants(const gso_shader *shader, gso_specialisation *own);

#endif
