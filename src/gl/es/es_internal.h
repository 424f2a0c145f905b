/* What the files for OpenGL ES share. */
#ifndef GSO_ES_INTERNAL_H
#define GSO_ES_INTERNAL_H

#include "internal.h"

/* ---- formats.c ---- */

/* How OpenGL ES 3.1 gives a format's exact bits back, with no extension. */
typedef enum gso_es_exit {
    GSO_ES_NO_EXIT,
    GSO_ES_READ_PIXELS,
    GSO_ES_FETCH,     /* it can be blitted, and texelFetch loses nothing */
    GSO_ES_IMAGE_LOAD /* as an integer image */
} gso_es_exit;

gso_es_exit gso_es_exit_of(gesso_format format);

/* ---- packer.c ---- */

/*
 * As gso_gl_pack_layer, by a compute shader. Unless its exit is GSO_ES_IMAGE_LOAD, the texture is
 * 2D and the box is in its top level.
 */
bool gso_es_pack_by_shader(GLuint buffer, size_t offset, const gso_texture *source,
                           const gso_box *box);
void gso_es_release_packers(void);

/* ---- mirror.c ---- */

/* A box of a mirror, tightly packed, for the caller to free. Its data is NULL on failure. */
gesso_output gso_es_read_mirror(gso_texture *texture, const gso_box *box);

/* ---- buffer_mirror.c ---- */

/* The span's bytes, until gso_es_end_reading. NULL on failure, which is reported. */
const void *gso_es_begin_reading(gso_buffer_span span);
bool gso_es_end_reading(const gso_buffer *buffer);

/* ---- provoking.c ---- */

/*
 * Stages 32-bit indices that give the primitives of a draw as a list, each with its first vertex
 * last and the base vertex added. False if there are none, or on failure, which is reported.
 */
bool gso_es_rotate_indices(const gso_draw *draw, bool indexed, gso_buffer_span *rotated);
void gso_es_release_rotated_indices(void);

#endif
