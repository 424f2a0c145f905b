/*
 * Compute. A compute pass is bound and ended like any other (pass.h). Each dispatch sees what
 * earlier ones wrote; there is no barrier to write.
 *
 * `data` is the shader's push_constant block. A dispatch can fail as a draw can (draw.h), with
 * FEEDBACK if a resource that it writes is bound to it twice.
 */
#ifndef GESSO_COMPUTE_H
#define GESSO_COMPUTE_H

#include <gesso/buffer.h>

/* A number of work groups each way, also as an indirect buffer holds it. */
typedef struct gesso_dispatch_command {
    uint32_t x, y, z;
} gesso_dispatch_command;

/* `label` may be NULL. Errors: UNSUPPORTED. */
GESSO_API gesso_pass gesso_compute_begin(const char *label);

/* Binds one level of a texture or view as a storage image. Errors: RANGE, USAGE. */
GESSO_API void gesso_storage_image_activate(gesso_pass pass, uint32_t slot, gesso_texture texture,
                                            uint32_t level);

/* Runs x * y * z work groups. More errors: LIMIT. */
GESSO_API void gesso_dispatch(gesso_pass pass, uint32_t x, uint32_t y, uint32_t z,
                              gesso_bytes data);

/* Runs the gesso_dispatch_command that `command` starts with. More errors: RANGE, USAGE. */
GESSO_API void gesso_dispatch_indirect(gesso_pass pass, gesso_buffer_range command,
                                       gesso_bytes data);

#endif
