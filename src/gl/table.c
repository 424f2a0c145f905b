/* The texture table: a uniform block of bindless handles, which are resident while they are in use.
 */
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
    uint64_t writes; /* its texture's `unseen_writes`, when it was made resident */
    bool resident;
    bool used; /* since the last sweep */
    gso_gl_use by_view, by_sampler, among_residents;
    gso_map_link link;
    /* If the view is a table's: */
    GLuint rows;         /* a uniform buffer of its members' handles */
    uint64_t renewed_in; /* the `period` in which those were last used */
} handle;

static gso_map handles; /* by their pair */
static gso_gl_use *residents;
/* Within one period, a handle that has been used needs nothing more to be used again. */
static uint64_t period = 1;

static void make_resident(handle *wanted) {
    gso_gl.MakeTextureHandleResidentARB(wanted->value);
    gso_gl_add_use(&residents, &wanted->among_residents, wanted);
    wanted->resident = true;
    wanted->writes = wanted->of.view->texture->api.unseen_writes;
}

static void evict(handle *unwanted) {
    if (unwanted->resident) {
        gso_gl.MakeTextureHandleNonResidentARB(unwanted->value);
        gso_gl_remove_use(&unwanted->among_residents);
        unwanted->resident = false;
    }
}

/*
 * A driver looks at every resident handle in every pass, whatever the pass reads. A change of
 * residency costs it more than that, so only a handle that has been idle for a while is evicted.
 */
void gso_gl_evict_idle_handles(uint64_t serial) {
    if (serial % GSO_MAX_SUBMISSIONS != 0) {
        return;
    }
    period++;
    for (gso_gl_use *use = residents; use;) {
        handle *each = use->user;
        use = use->next;
        if (!each->used) {
            evict(each);
        }
        each->used = false;
    }
}

static handle *make_handle(gso_view *view, gso_sampler *sampler) {
    handle *made = gso_allocate(sizeof *made);
    if (!made) {
        return NULL;
    }
    gso_gl_begin_attempt();
    GLuint64 value = gso_gl.GetTextureSamplerHandleARB(view->api.name, sampler->api.name);
    if (!gso_gl_attempt_succeeded("a handle of texture", view->texture->label)) {
        gesso_free(made);
        return NULL;
    }
    *made = (handle){.of = {view, sampler}, .value = value};
    gso_gl_add_use(&view->api.handles, &made->by_view, made);
    gso_gl_add_use(&sampler->api.handles, &made->by_sampler, made);
    gso_map_add(&handles, &made->link, made, GESSO_BYTES(made->of));
    return made;
}

/* Most views meet one sampler, and then need no search. NULL on failure. */
static handle *handle_of(gso_view *view, gso_sampler *sampler) {
    handle *latest = view->api.handles ? view->api.handles->user : NULL;
    const pair wanted = {view, sampler};
    handle *found = !latest || latest->of.sampler == sampler
                        ? latest
                        : gso_map_find(&handles, GESSO_BYTES(wanted));
    return found ? found : make_handle(view, sampler);
}

void gso_gl_note_texel_write(gso_texture *texture) {
    if (gso_gl_quirks.decodes_for_handles_once &&
        gesso_format_describe(texture->format)->block_width > 1) {
        texture->api.unseen_writes++;
        period++;
    }
}

static GLuint64 use_handle(gso_view *view, gso_sampler *sampler) {
    handle *found = handle_of(view, sampler);
    if (!found) {
        return 0;
    }
    if (found->writes != view->texture->api.unseen_writes) {
        evict(found);
    }
    if (!found->resident) {
        make_resident(found);
    }
    found->used = true;
    return found->value;
}

void gso_gl_drop_handles(gso_gl_use **list) {
    while (*list) {
        handle *dropped = (*list)->user;
        gso_gl_remove_use(&dropped->by_view);
        gso_gl_remove_use(&dropped->by_sampler);
        gso_map_remove(&handles, &dropped->link);
        evict(dropped);
        if (dropped->rows) {
            gso_gl.DeleteBuffers(1, &dropped->rows);
        }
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
        rows[i][0] = use_handle(entries[i].view, entries[i].sampler);
        rows[i][1] = shape_of(entries[i].view);
    }
    gso_buffer_span span = {0};
    if (gso_stage_uniforms((gesso_bytes){rows, count * sizeof *rows}, &span)) {
        gso_gl.BindBufferRange(GL_UNIFORM_BUFFER, GSO_TEXTURE_TABLE_BLOCK, span.buffer->api.name,
                               (GLintptr)span.offset, sizeof rows);
    }
}

/* A handle keeps its value, so the rows are written only once. */
static bool renew_members(handle *table) {
    static GLuint64 rows[GSO_MAX_TABLE_TEXTURES][2];
    const gso_view *view = table->of.view;
    for (uint32_t i = 0; i < view->texture->width; i++) {
        rows[i][0] = use_handle(view->members[i], table->of.sampler);
        rows[i][1] = shape_of(view->members[i]);
        if (!rows[i][0]) {
            return false;
        }
    }
    if (!table->rows) {
        table->rows = gso_gl_make_buffer(GL_UNIFORM_BUFFER, GSO_GL_MEMORY_DEVICE, sizeof rows,
                                         view->texture->label);
        if (!table->rows) {
            return false;
        }
        gso_gl.BufferSubData(GL_UNIFORM_BUFFER, 0,
                             (GLsizeiptr)(view->texture->width * sizeof *rows), rows);
    }
    table->renewed_in = period;
    return true;
}

void gso_gl_activate_members(uint32_t slot, gso_view *table, gso_sampler *sampler) {
    handle *found = handle_of(table, sampler);
    if (found && (found->renewed_in == period || renew_members(found))) {
        gso_gl.BindBufferBase(GL_UNIFORM_BUFFER, GSO_FIRST_TABLE_BLOCK + slot, found->rows);
    }
}
