/* Uniforms, textures, storage buffers and images. Each slot is the binding of the same number. */
#include "internal.h"

#include <string.h>

typedef struct uniform_range {
    GLuint buffer;
    size_t offset;
    size_t size;
} uniform_range;

/* It lasts for one pass or dispatch, since a name can be reused once its object is deleted. */
static struct {
    const gso_program *program;
    uniform_range uniforms[GSO_UNIFORM_SLOTS];
    GLuint textures[GESSO_MAX_TEXTURE_SLOTS];
    GLuint samplers[GESSO_MAX_TEXTURE_SLOTS];
    GLint levels[GESSO_MAX_TEXTURE_SLOTS];
} active;

static GLuint selected_unit;

void gso_gl_forget_texture_unit(void) {
    selected_unit = UINT32_MAX;
}

void gso_gl_deactivate_bindings(void) {
    memset(&active, 0, sizeof active);
}

static void bind_uniforms(GLuint slot) {
    const uniform_range *range = &active.uniforms[slot];
    gso_gl.BindBufferRange(GL_UNIFORM_BUFFER, slot, range->buffer, (GLintptr)range->offset,
                           (GLsizeiptr)range->size);
}

/*
 * A range must cover the whole block, even the part that is never read. Binding the most that any
 * block can be would be simpler, but some drivers copy all that is bound at each draw.
 */
void gso_activate_uniforms(uint32_t slot, gso_buffer_span span) {
    size_t block_size = active.program ? active.program->uniform_sizes[slot] : 0;
    active.uniforms[slot] =
        (uniform_range){span.buffer->api.name, span.offset, GSO_MAX(span.size, block_size)};
    bind_uniforms(slot);
}

void gso_gl_fit_uniforms(const gso_program *program) {
    if (program == active.program) {
        return;
    }
    active.program = program;
    for (GLuint slot = 0; slot < GSO_UNIFORM_SLOTS; slot++) {
        uniform_range *range = &active.uniforms[slot];
        if (range->buffer && range->size < program->uniform_sizes[slot]) {
            range->size = program->uniform_sizes[slot];
            bind_uniforms(slot);
        }
    }
}

static void bind_texture(GLuint unit, GLenum target, GLuint name) {
    if (selected_unit != unit) {
        selected_unit = unit;
        gso_gl.ActiveTexture(GL_TEXTURE0 + unit);
    }
    gso_gl.BindTexture(target, name);
}

void gso_gl_edit_texture(GLenum target, GLuint name) {
    bind_texture(GSO_GL_EDITING_UNIT, target, name);
}

void gso_activate_texture(uint32_t slot, gso_view *view, gso_sampler *sampler) {
    if (active.textures[slot] != view->api.name) {
        active.textures[slot] = view->api.name;
        active.levels[slot] = (GLint)view->range.levels;
        bind_texture(slot, view->api.target, view->api.name);
        /* Without views it is a copy, which is only ever sampled so. */
        if (view->aspect == GESSO_ASPECT_STENCIL && !gso_gl.TextureView) {
            gso_gl.TexParameteri(view->api.target, GL_DEPTH_STENCIL_TEXTURE_MODE, GL_STENCIL_INDEX);
        }
    }
    if (active.samplers[slot] != sampler->api.name) {
        active.samplers[slot] = sampler->api.name;
        gso_gl.BindSampler(slot, sampler->api.name);
    }
    if (view->members) {
        gso_gl_activate_members(slot, view, sampler);
    }
}

void gso_gl_send_levels(void) {
    if (active.program->api.counts_levels) {
        gso_gl.Uniform1iv(GSO_ESSL_LEVELS_LOCATION, GESSO_MAX_TEXTURE_SLOTS, active.levels);
    }
}

void gso_activate_storage(uint32_t slot, gso_buffer_span span, bool written) {
    if (written) {
        gso_gl_note_write(span, NULL);
        gso_gl_begin_storage_writes();
    }
    gso_gl.BindBufferRange(GL_SHADER_STORAGE_BUFFER, slot, span.buffer->api.name,
                           (GLintptr)span.offset, (GLsizeiptr)span.size);
}

void gso_activate_image(uint32_t slot, gso_view *view) {
    gso_gl_begin_storage_writes();
    GLboolean layered = view->kind != GESSO_TEXTURE_2D;
    gso_gl.BindImageTexture(slot, view->api.name, (GLint)view->api.level, layered, 0, GL_READ_WRITE,
                            gso_gl_formats[view->format].internal);
}
