/*
 * A lost device: the GPU was reset or removed, or its driver was replaced.
 *
 *     if (!gesso_frame_end() && gesso_is_lost()) {
 *         gesso_recover(supply_again, game);
 *     }
 *
 * While it is lost no call waits, and each that needs the device fails with DEVICE_LOST. Passes
 * can still be ended, and objects described and destroyed.
 */
#ifndef GESSO_RECOVERY_H
#define GESSO_RECOVERY_H

#include <gesso/base.h>

/* A resource whose contents went with the device, and which now reads as zero. */
typedef struct gesso_lost_contents {
    /* One of the three is set. */
    gesso_texture texture;
    gesso_mesh mesh;
    gesso_buffer buffer;
    const char *label; /* NULL if it has none */
} gesso_lost_contents;

/* It can write the resource or destroy it: any call will do but gesso_shutdown or gesso_recover. */
typedef void gesso_lost_handler(const gesso_lost_contents *lost, void *user);

/* Whether a call has found the device lost, and it has not been recovered. Any thread. */
GESSO_API bool gesso_is_lost(void);

/*
 * Replaces a lost device, and does nothing to one that is not lost. Every handle stays valid, and
 * the capabilities stay as they were. Shaders, pipelines, samplers, queries, surfaces and streams
 * come back by themselves. So do the contents that Gesso has a copy of: see GESSO_TEXELS_KEEP and
 * gesso_desc.keep_copies. `handler`, which may be NULL, is then given each other resource that held
 * anything, and each such texture that is locked, whose edits still arrive when it is finalized.
 * Readbacks that were not taken fail, and native handles are void.
 *
 * After a failure the device is still lost, and the call can be tried again. Errors: STATE if a
 * pass is open, NO_DEVICE, UNSUPPORTED if the only adapter left can do less than the lost one.
 */
GESSO_API bool gesso_recover(gesso_lost_handler *handler, void *user);

/* Has Gesso treat the device as lost, to test a program's recovery. Any thread, even in a hook. */
GESSO_API void gesso_lose_device(void);

#endif
