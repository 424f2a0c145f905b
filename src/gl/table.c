/* The texture table: a uniform block of bindless handles, which stay resident while they last. */
#include "internal.h"

#include "common/seam/uploads.h"

/* A view has few of these and a sampler has many, so only a sampler's list is linked both ways. */
typedef struct gso_gl_handle {
    GLuint64 value;
    gso_view *view;
    const gso_sampler *sampler;
    struct gso_gl_handle *next_of_view;
    struct gso_gl_handle *next_of_sampler, **link_in_sampler;
} handle;

static GLuint64 make_handle(gso_view *view, gso_sampler *sampler) {
    handle *made = gso_allocate(sizeof *made);
    if (!made) {
        return 0;
    }
    gso_gl_begin_attempt();
    GLuint64 value = gso_gl.GetTextureSamplerHandleARB(view->api.name, sampler->api.name);
    if (value) {
        gso_gl.MakeTextureHandleResidentARB(value);
    }
    if (!gso_gl_attempt_succeeded("a handle of texture", view->texture->label)) {
        gesso_free(made);
        return 0;
    }
    *made = (handle){
        .value = value,
        .view = view,
        .sampler = sampler,
        .next_of_view = view->api.handles,
        .next_of_sampler = sampler->api.handles,
        .link_in_sampler = &sampler->api.handles,
    };
    if (made->next_of_sampler) {
        made->next_of_sampler->link_in_sampler = &made->next_of_sampler;
    }
    view->api.handles = made;
    sampler->api.handles = made;
    return value;
}

static GLuint64 handle_of(gso_view *view, gso_sampler *sampler) {
    for (const handle *known = view->api.handles; known; known = known->next_of_view) {
        if (known->sampler == sampler) {
            return known->value;
        }
    }
    return make_handle(view, sampler);
}

static void drop_handle(handle *dropped) {
    handle **link = &dropped->view->api.handles;
    while (*link != dropped) {
        link = &(*link)->next_of_view;
    }
    *link = dropped->next_of_view;
    *dropped->link_in_sampler = dropped->next_of_sampler;
    if (dropped->next_of_sampler) {
        dropped->next_of_sampler->link_in_sampler = dropped->link_in_sampler;
    }
    gso_gl.MakeTextureHandleNonResidentARB(dropped->value);
    gesso_free(dropped);
}

void gso_gl_drop_handles_of_view(gso_view *view) {
    for (handle *next = view->api.handles; next;) {
        handle *dropped = next;
        next = dropped->next_of_view;
        drop_handle(dropped);
    }
}

void gso_gl_drop_handles_of_sampler(gso_sampler *sampler) {
    for (handle *next = sampler->api.handles; next;) {
        handle *dropped = next;
        next = dropped->next_of_sampler;
        drop_handle(dropped);
    }
}

/* The second half of an entry, which answers textureSize and textureQueryLevels. */
static GLuint64 shape_of(const gso_view *view) {
    uint32_t width = GSO_MAX(view->texture->width >> view->range.first_level, 1);
    uint32_t height = GSO_MAX(view->texture->height >> view->range.first_level, 1);
    return width | height << 16 | (GLuint64)view->range.levels << 32;
}

void gso_activate_texture_table(const gso_sampled *entries, uint32_t count) {
    static GLuint64 rows[GSO_TEXTURE_TABLE_SIZE][2];
    for (uint32_t i = 0; i < count; i++) {
        rows[i][0] = handle_of(entries[i].view, entries[i].sampler);
        rows[i][1] = shape_of(entries[i].view);
    }
    gso_buffer_span span = {0};
    if (gso_stage_uniforms((gesso_bytes){rows, count * sizeof *rows}, &span)) {
        gso_gl.BindBufferRange(GL_UNIFORM_BUFFER, GSO_TEXTURE_TABLE_BLOCK, span.buffer->api.name,
                               (GLintptr)span.offset, sizeof rows);
    }
}
