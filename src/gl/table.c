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
    uint64_t writes; /* to its texture, when it was made resident */
    bool resident;
    bool used; /* since the last sweep */
    gso_gl_use by_view, by_sampler, among_residents;
    gso_map_link link;
} handle;

static gso_map handles; /* by their pair */
static gso_gl_use *residents;

static void make_resident(handle *wanted) {
    gso_gl.MakeTextureHandleResidentARB(wanted->value);
    gso_gl_add_use(&residents, &wanted->among_residents, wanted);
    wanted->resident = true;
    wanted->writes = wanted->of.view->texture->api.writes;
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
    for (gso_gl_use *use = serial % GSO_MAX_SUBMISSIONS == 0 ? residents : NULL; use;) {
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

/* Most views meet one sampler, and then need no search. */
static handle *find_handle(gso_view *view, gso_sampler *sampler) {
    handle *latest = view->api.handles ? view->api.handles->user : NULL;
    const pair wanted = {view, sampler};
    return !latest || latest->of.sampler == sampler ? latest
                                                    : gso_map_find(&handles, GESSO_BYTES(wanted));
}

static bool misses_writes(const handle *known) {
    const gso_texture *texture = known->of.view->texture;
    return gso_gl_quirks.decodes_for_handles_once && known->writes != texture->api.writes &&
           gesso_format_describe(texture->format)->block_width > 1;
}

static GLuint64 use_handle(gso_view *view, gso_sampler *sampler) {
    handle *found = find_handle(view, sampler);
    found = found ? found : make_handle(view, sampler);
    if (!found) {
        return 0;
    }
    if (misses_writes(found)) {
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

void gso_gl_activate_members(uint32_t slot, const gso_view *table, gso_sampler *sampler) {
    static GLuint64 rows[GSO_MAX_TABLE_TEXTURES][2];
    for (uint32_t i = 0; i < table->texture->width; i++) {
        rows[i][0] = use_handle(table->members[i], sampler);
        rows[i][1] = shape_of(table->members[i]);
    }
    /* The ring promises less room after an offset than the block has, so it is given all of it. */
    gso_buffer_span span = {0};
    if (gso_stage_uniforms(GESSO_BYTES(rows), &span)) {
        gso_gl.BindBufferRange(GL_UNIFORM_BUFFER, GSO_FIRST_TABLE_BLOCK + slot,
                               span.buffer->api.name, (GLintptr)span.offset, sizeof rows);
    }
}
