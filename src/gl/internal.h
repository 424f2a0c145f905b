/* What the files of the OpenGL backend share. */
#ifndef GSO_GL_INTERNAL_H
#define GSO_GL_INTERNAL_H

#include "common/seam/backend.h"
#include "quirks.h"
#include "uses.h"

#include <glad/gl.h>

/* ---- loader.c ---- */

/*
 * The current context's functions, and a flag for each extension that may be used. A function that
 * the context lacks is null. One that an extension of OpenGL ES supplies goes by its desktop name.
 */
extern GladGLContext gso_gl;

bool gso_gl_load(void);
/* For an extension that glad does not know. It searches, so ask once. */
bool gso_gl_has_extension(const char *name);

/* ---- caps.c ---- */

uint32_t gso_gl_limit(GLenum name);
void gso_gl_describe_device(bool minimum, gso_device_info *info);

/* ---- debug.c ---- */

void gso_gl_start_debugging(bool debug);
void gso_gl_label(GLenum type, GLuint name, const char *label);
/* False, and reported, if the context is lost. */
bool gso_gl_check_reset(void);
/* Reports any error that no call has yet. False only if the context is lost. */
bool gso_gl_check_errors(void);
/* While this is on, the debug output is silent about errors. */
void gso_gl_expect_errors(bool expected);
/* Around calls that may rightly fail: the debug output is silent, and the end gives the error. */
void gso_gl_begin_attempt(void);
GLenum gso_gl_end_attempt(void);
/* Ends an attempt and reports its error, as in "out of memory for `what` 'label'". */
bool gso_gl_attempt_succeeded(const char *what, const char *label);

/* ---- device.c ---- */

/* Sets all the state that Gesso relies on, and forgets what it believed of the rest. */
void gso_gl_reset_state(void);
/* Nothing is active after a pass or a dispatch, and what was may be destroyed. */
void gso_gl_deactivate_all(void);

/* ---- formats.c ---- */

typedef enum gso_gl_family {
    GSO_GL_ABSENT,
    GSO_GL_GENERAL, /* a target and a storage image */
    GSO_GL_TARGET,
    GSO_GL_NARROW, /* a target, which the driver is free to hold with more bits */
    GSO_GL_SAMPLED,
    GSO_GL_S3TC,
    GSO_GL_RGTC,
    GSO_GL_BPTC,
    GSO_GL_ETC2,
    GSO_GL_ASTC
} gso_gl_family;

typedef struct gso_gl_format {
    gso_gl_family family;
    GLenum internal;
    GLenum channels, type; /* of a transfer; 0 if compressed */
} gso_gl_format;

extern const gso_gl_format gso_gl_formats[GESSO_FORMAT_COUNT];

/* The unsigned integer format whose texels have this many bytes. */
gesso_format gso_gl_integer_format(uint32_t texel_bytes);
/* False for the sRGB twins of ETC2 and ASTC, which OpenGL will neither view nor copy as each other.
 */
bool gso_gl_formats_alias(gesso_format a, gesso_format b);

/* ---- buffer.c ---- */

typedef enum gso_gl_memory {
    GSO_GL_MEMORY_DEVICE,
    GSO_GL_MEMORY_UPLOAD,
    GSO_GL_MEMORY_DOWNLOAD
} gso_gl_memory;

/* 0 on failure, which is reported. It leaves the buffer bound to `target`. */
GLuint gso_gl_make_buffer(GLenum target, gso_gl_memory memory, size_t size, const char *label);
/* NULL on failure, which is reported. */
void *gso_gl_map_buffer(GLuint name, size_t offset, size_t size, GLbitfield access);
bool gso_gl_unmap_buffer(GLuint name);
void gso_gl_copy_buffer(GLuint target, size_t offset, gso_buffer_span source);

/* ---- texture.c ---- */

/* A gso_box in the types that OpenGL takes. */
typedef struct gso_gl_box {
    GLint level, x, y, z;
    GLsizei width, height, depth;
} gso_gl_box;

gso_gl_box gso_gl_box_of(const gso_box *box);
GLenum gso_gl_texture_target(gesso_texture_kind kind, uint32_t samples);
/* The target that names one layer to a 2D call, or 0 where a 3D call takes the layer. */
GLenum gso_gl_image_target(GLenum target, uint32_t layer);
/* Makes the texture that is being edited complete whatever its format, as copies need. */
void gso_gl_complete_texture(GLenum target);
/* gso_copy_api_texture, but it tells of failure. */
bool gso_gl_copy_texture(gso_texture *target, const gso_box *to, gso_texture *source,
                         const gso_box *from);
/* One face at most of a cube. `texels` is an offset if an unpack buffer is bound. */
void gso_gl_unpack_texture(const gso_texture *texture, const gso_box *box, const void *texels);

/* ---- import.c ---- */

/* Checks that the program's texture is what `texture` says. */
bool gso_gl_adopt_texture(gso_texture *texture);

/* ---- download.c ---- */

/* Packs one layer to `offset` in the pack buffer, by glReadPixels. */
bool gso_gl_pack_attachment(const gso_texture *source, const gso_box *box, size_t offset);
/* Makes `copy` a 2D texture with the bits of one layer of a box. Its texels may be the blocks. */
bool gso_gl_copy_out(gso_texture *copy, gesso_format format, gso_texture *source,
                     const gso_box *box);
/* A copy that any two formats with the same bits allow. */
bool gso_gl_copy_through_buffer(gso_texture *target, const gso_box *to, gso_texture *source,
                                const gso_box *from);

/* ---- framebuffer.c ---- */

/* The colour attachments and then the depth one, each a view or NULL. */
enum { GSO_GL_DEPTH_SLOT = GESSO_MAX_COLOR_TARGETS, GSO_GL_ATTACHMENT_SLOTS };

/* Each may change both framebuffer bindings, and gives 0 on failure, which is reported. */
GLuint gso_gl_framebuffer_of(gso_view *const views[GSO_GL_ATTACHMENT_SLOTS]);
GLuint gso_gl_framebuffer_of_color(gso_view *view);
void gso_gl_drop_framebuffers(gso_view *view);
/* Binds to `target` a new one, with one image of a texture, for the caller to delete. Or 0. */
GLuint gso_gl_borrow_framebuffer(GLenum target, const gso_texture *texture, uint32_t level,
                                 uint32_t layer);

/* ---- binaries.c ---- */

bool gso_gl_keeps_binaries(void);
/* 0, unreported, if the cache has none that the driver takes. */
GLuint gso_gl_load_binary(const gso_program *program);
void gso_gl_store_binary(const gso_program *program);

/* ---- table.c ---- */

/* For a view that has members. */
void gso_gl_activate_members(uint32_t slot, gso_view *table, gso_sampler *sampler);
/* At each upload or copy to it. */
void gso_gl_note_texel_write(gso_texture *texture);
/* Those of a view or a sampler. */
void gso_gl_drop_handles(gso_gl_use **list);
/* At each submission. */
void gso_gl_evict_idle_handles(uint64_t serial);

/* ---- pipeline.c ---- */

GLenum gso_gl_compare(gesso_compare compare);

/* ---- state.c ---- */

void gso_gl_forget_fixed_state(void);
void gso_gl_use_program(GLuint name);
void gso_gl_set_fixed_state(const gso_gl_fixed_state *wanted, uint32_t color_count);
void gso_gl_set_color_mask(GLuint index, uint32_t channels);
/* Before a pass ends: its framebuffer draws to all of its attachments again. */
void gso_gl_restore_draw_buffers(uint32_t color_count);
void gso_gl_set_depth_mask(uint32_t written);
void gso_gl_set_stencil_mask(uint32_t bits);

/* ---- bindings.c ---- */

enum { GSO_GL_EDITING_UNIT = GESSO_MAX_TEXTURE_SLOTS };

void gso_gl_forget_texture_unit(void);
void gso_gl_deactivate_bindings(void);
/* Binds a texture to GSO_GL_EDITING_UNIT, which no shader of the program's reads. */
void gso_gl_edit_texture(GLenum target, GLuint name);
/* Widens any bound uniform range that is shorter than the program's block. */
void gso_gl_fit_uniforms(const gso_program *program);
/* Tells the active program how many levels its textures have, if it needs telling. */
void gso_gl_send_levels(void);

/* ---- vertices.c ---- */

void gso_gl_forget_vertex_input(void);
void gso_gl_deactivate_vertices(void);
void gso_gl_set_vertex_input(const gso_vertex_input *input);
/* Stands in for a base vertex and a base instance, by moving the streams on. */
void gso_gl_skip_elements(uint32_t vertices, uint32_t instances);

/* ---- draw.c ---- */

typedef struct gso_gl_draw_state {
    const gso_pipeline *pipeline;
    GLenum mode;
    gso_buffer *indices;
    GLenum index_type;
    size_t index_size;
} gso_gl_draw_state;

/* What is active, for the dialect's gso_draw_direct and gso_draw_indirect. */
extern gso_gl_draw_state gso_gl_drawing;

/* One draw, where OpenGL has a base vertex and a base instance. */
static inline void gso_gl_draw_with_bases(const gso_draw *draw, bool indexed) {
    const gso_gl_draw_state *state = &gso_gl_drawing;
    GLsizei count = (GLsizei)draw->plain.count;
    GLsizei instances = (GLsizei)draw->plain.instances;
    if (indexed) {
        gso_gl.DrawElementsInstancedBaseVertexBaseInstance(
            state->mode, count, state->index_type,
            (const void *)(draw->indexed.first * state->index_size), instances,
            draw->indexed.base_vertex, draw->indexed.first_instance);
    } else {
        gso_gl.DrawArraysInstancedBaseInstance(state->mode, (GLint)draw->plain.first, count,
                                               instances, draw->plain.first_instance);
    }
}

/* gso_draw_indirect, where OpenGL can take the commands as they are. */
void gso_gl_draw_commands(gso_buffer_span commands, uint32_t count, uint32_t stride, bool indexed);
void gso_gl_release_command_copies(void);

/* ---- sync.c ---- */

/* After anything that draws to a texture, for a driver that might read it too soon. */
void gso_gl_await_draws(void);
/* gso_gl_check_reset, unless this submission has had that. */
bool gso_gl_check_reset_once(void);
void gso_gl_release_fences(void);
/* Before a dispatch, or the draws of a pass, that may write to storage. */
void gso_gl_begin_storage_writes(void);

/* ---- Defined by the dialect: desktop/ or es/, as are gso_draw_direct and gso_draw_indirect ----
 */

/* Fills in gso_gl. False, unreported, if the context's version is too old. */
bool gso_gl_load_dialect(GLADloadfunc find_function);
void gso_gl_release_dialect(void);
/* The part of gso_gl_reset_state that only this dialect has. */
void gso_gl_reset_dialect_state(void);
/* Whether drawing, blits and glReadPixels convert sRGB, as far as that can be chosen. */
void gso_gl_convert_srgb(bool converts);

/* The limits that its specification guarantees. */
extern const gesso_caps gso_gl_least_limits;
/* All but the sample counts, which are left 0. With `minimum`, only what is guaranteed. */
gesso_format_features gso_gl_format_features(gesso_format format, bool minimum);

/* Packs one layer of a box tightly to `offset` in `buffer`, which is bound as the pack buffer. */
bool gso_gl_pack_layer(GLuint buffer, size_t offset, gso_texture *source, const gso_box *box);
/* gso_copy_api_texture, where glCopyImageSubData is absent or would refuse. */
bool gso_gl_copy_indirectly(gso_texture *target, const gso_box *to, gso_texture *source,
                            const gso_box *from);
/* Gives a new texture its `mirror`, if it needs one. */
bool gso_gl_add_mirror(gso_texture *texture);
/* For a texture with a mirror. `texels` is tightly packed. */
void gso_gl_write_mirror(gso_texture *texture, const gso_box *box, const uint8_t *texels);
/* Keeps a buffer's mirror in step. `data` is NULL if only the GPU has what is written. */
void gso_gl_note_write(gso_buffer_span span, const void *data);
void gso_gl_drop_buffer_mirror(gso_buffer *buffer);
/* At each submission. */
void gso_gl_free_idle_mirrors(uint64_t serial);

#endif
