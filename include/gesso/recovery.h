/**
 * @file
 * Surviving a lost device: the GPU was reset or removed, or its driver was replaced.
 *
 *     if (!gesso_frame_end() && gesso_is_lost()) {
 *         gesso_recover(supply_again, game);
 *     }
 *
 * While the device is lost no call waits, and each that needs it reports GESSO_ERROR_DEVICE_LOST.
 * Passes can still be ended, and objects described and destroyed.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_RECOVERY_H
#define GESSO_RECOVERY_H

#include <gesso/bundle.h>

/**
 * A resource whose contents went with the device, and which now reads as zero.
 *
 * Exactly one of the four handles is not zero.
 */
typedef struct gesso_lost_contents {
    gesso_texture texture; /**< The resource, if it is a texture. */
    gesso_mesh mesh;       /**< The resource, if it is a mesh. */
    gesso_buffer buffer;   /**< The resource, if it is a buffer. */
    const char *label;     /**< Its label, or NULL if it has none. */
    /**
     * A bundle that has kept a destroyed resource whose contents were lost. Since that cannot be
     * written any more, record the bundle again. Bundles come after all the resources.
     */
    gesso_bundle bundle;
} gesso_lost_contents;

/**
 * Is told of one resource that lost its contents, on the device thread.
 *
 * It can write the resource again, destroy it, or make any other call but gesso_shutdown and
 * gesso_recover.
 */
typedef void gesso_lost_handler(const gesso_lost_contents *lost, void *user);

/**
 * Returns whether a call has found the device lost, and it has not been recovered since.
 *
 * Threads: any, with or without a device.
 */
GESSO_API bool gesso_is_lost(void);

/**
 * Replaces a lost device. If the device is not lost, it does nothing and returns true.
 *
 * Every handle stays valid, and the capabilities stay as they were. Shaders, pipelines, samplers,
 * queries, surfaces and queued gesso_texture_stream writes come back by themselves. So do the
 * contents that Gesso has a copy of: see GESSO_TEXELS_KEEP and gesso_desc.keep_copies.
 *
 * `handler` is then called with `user` for each other resource that held anything. It is also
 * called for such a texture that is locked, whose edits still arrive when it is finalized.
 * Readbacks that were not taken fail, and native handles are no longer valid.
 *
 * If `handler` is NULL, those resources are reported as GESSO_ERROR_CONTENTS_LOST, and the call
 * still succeeds. Each that has a label gets its own error, and the others are counted.
 *
 * After a failure the device is still lost, and the call can be tried again.
 *
 * Errors:
 * - GESSO_ERROR_STATE if a pass is open, or inside the handler.
 * - GESSO_ERROR_NO_DEVICE if the driver is not back yet.
 * - GESSO_ERROR_UNSUPPORTED if the only adapter that is left can do less than the lost one.
 */
GESSO_API bool gesso_recover(gesso_lost_handler *handler, void *user);

/**
 * Has Gesso treat the device as lost, to test a program's recovery. With no device it does nothing.
 *
 * Threads: any. It can even be called from an error handler or a function of gesso_allocator.
 */
GESSO_API void gesso_lose_device(void);

#endif
