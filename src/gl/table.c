/* The texture table: a uniform block of bindless handles, which stay resident while they last. */
#include "internal.h"

#include "common/base/map.h"
#include "common/seam/uploads.h"

typedef struct pair {
    gso_view *view;
    gso_sampler *sampler;
} pair;

/* It is on the lists of its view and its sampler, and goes with either. */
typedef struct handle {
    pair of;
    GLuint64 value;
    uint64_t writes; /* to its texture, when it was made resident */
    gso_gl_use by_view, by_sampler;
    gso_map_link link;
} handle;

static gso_map handles; /* by their pair */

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
    *made = (handle){.of = {view, sampler}, .value = value, .writes = view->texture->api.writes};
    gso_gl_add_use(&view->api.handles, &made->by_view, made);
    gso_gl_add_use(&sampler->api.handles, &made->by_sampler, made);
    gso_map_add(&handles, &made->link, made, GESSO_BYTES(made->of));
    return value;
}

static GLuint64 catch_up_with_writes(handle *known) {
    const gso_texture *texture = known->of.view->texture;
    if (known->writes != texture->api.writes && gso_gl_quirks.decodes_for_handles_once &&
        gesso_format_describe(texture->format)->block_width > 1) {
        gso_gl.MakeTextureHandleNonResidentARB(known->value);
        gso_gl.MakeTextureHandleResidentARB(known->value);
    }
    known->writes = texture->api.writes;
    return known->value;
}

static GLuint64 handle_of(gso_view *view, gso_sampler *sampler) {
    const pair wanted = {view, sampler};
    handle *known = gso_map_find(&handles, GESSO_BYTES(wanted));
    return known ? catch_up_with_writes(known) : make_handle(view, sampler);
}

void gso_gl_drop_handles(gso_gl_use **list) {
    while (*list) {
        handle *dropped = (*list)->user;
        gso_gl_remove_use(&dropped->by_view);
        gso_gl_remove_use(&dropped->by_sampler);
        gso_map_remove(&handles, &dropped->link);
        gso_gl.MakeTextureHandleNonResidentARB(dropped->value);
        gesso_free(dropped);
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
