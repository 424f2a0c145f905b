/*
 * Some draws need the host to read their indices or commands, and mapping a buffer waits for the
 * GPU. So a buffer that is read once gets a mirror, which the host's later writes go to as well.
 */
#include "es_internal.h"

#include <string.h>

enum { SUBMISSIONS_A_SWEEP = 16 };

typedef struct gso_es_mirror {
    uint8_t *bytes;              /* NULL while it is idle */
    size_t stale_from, stale_to; /* spans all that the buffer holds and `bytes` do not */
    bool used;                   /* since the last sweep */
    gso_gl_use among_filled;
} mirror;

static gso_gl_use *filled;

static bool is_mirrored(const api_buffer *api) {
    return api->mirror && api->mirror->bytes && !api->exported;
}

void gso_gl_note_write(gso_buffer_span span, const void *data) {
    api_buffer *api = &span.buffer->api;
    mirror *copy = api->mirror;
    api->written_to = GSO_MAX(api->written_to, span.offset + span.size);
    if (is_mirrored(api) && data) {
        memcpy(copy->bytes + span.offset, data, span.size);
    } else if (is_mirrored(api)) {
        bool first = copy->stale_from == copy->stale_to;
        copy->stale_from = first ? span.offset : GSO_MIN(copy->stale_from, span.offset);
        copy->stale_to = GSO_MAX(copy->stale_to, span.offset + span.size);
    }
}

/* A refusal costs only time. */
static void add_mirror(gso_buffer *buffer) {
    api_buffer *api = &buffer->api;
    api->mirror = api->mirror ? api->mirror : gesso_allocate(1, sizeof *api->mirror);
    uint8_t *bytes = api->mirror ? gesso_allocate(1, buffer->size) : NULL;
    if (bytes) {
        *api->mirror = (mirror){.bytes = bytes, .stale_to = api->written_to};
        gso_gl_add_use(&filled, &api->mirror->among_filled, api->mirror);
    }
}

static void empty(mirror *copy) {
    if (copy && copy->bytes) {
        gso_gl_remove_use(&copy->among_filled);
        gesso_free(copy->bytes);
        copy->bytes = NULL;
    }
}

void gso_gl_drop_buffer_mirror(gso_buffer *buffer) {
    empty(buffer->api.mirror);
    gesso_free(buffer->api.mirror);
}

void gso_gl_free_idle_mirrors(uint64_t serial) {
    for (gso_gl_use *use = serial % SUBMISSIONS_A_SWEEP == 0 ? filled : NULL; use;) {
        mirror *each = use->user;
        use = use->next;
        if (!each->used) {
            empty(each);
        }
        each->used = false;
    }
}

static bool catch_up(GLuint buffer, mirror *copy) {
    size_t size = copy->stale_to - copy->stale_from;
    const void *mapping = gso_gl_map_buffer(buffer, copy->stale_from, size, GL_MAP_READ_BIT);
    if (!mapping) {
        return false;
    }
    memcpy(copy->bytes + copy->stale_from, mapping, size);
    copy->stale_from = copy->stale_to = 0;
    return gso_gl_unmap_buffer(buffer);
}

const void *gso_es_begin_reading(gso_buffer_span span) {
    const api_buffer *api = &span.buffer->api;
    if (!is_mirrored(api) && !api->exported) {
        add_mirror(span.buffer);
    }
    if (!is_mirrored(api)) {
        return gso_gl_map_buffer(api->name, span.offset, span.size, GL_MAP_READ_BIT);
    }
    mirror *copy = api->mirror;
    copy->used = true;
    bool stale =
        GSO_MAX(span.offset, copy->stale_from) < GSO_MIN(span.offset + span.size, copy->stale_to);
    return !stale || catch_up(api->name, copy) ? copy->bytes + span.offset : NULL;
}

bool gso_es_end_reading(const gso_buffer *buffer) {
    return is_mirrored(&buffer->api) || gso_gl_unmap_buffer(buffer->api.name);
}
