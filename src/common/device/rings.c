#include "common/device/rings.h"

#include "common/device/device.h"
#include "common/device/submissions.h"

/* Blocks start small, since some drivers clear all that they allocate, and are then sized to last
 * a few submissions each. */
enum { FIRST_BLOCK_BYTES = 64 << 10, LEAST_LIFE = 2, USUAL_LIFE = 3, LONGEST_LIFE = 8 };

typedef struct block {
    gso_buffer buffer;
    bool made; /* the API has `buffer` */
    size_t capacity;
    size_t used;
    uint64_t first_submission;
    uint64_t last_submission; /* 0 until it is known */
    struct block *next;
} block;

typedef struct ring_state {
    size_t capacity;           /* of the next ordinary block, or 0 at first */
    uint64_t keeps_size_until; /* a submission, so that large frames that recur find large blocks */
    size_t last_size;          /* that was asked of an ordinary block */
    block *current;
    block *full;
    block *spare; /* the most recently used first */
} ring_state;

static const struct ring_kind {
    const char *label;
    uint32_t usage;
    size_t block_size;
    size_t alignment;
    size_t slack; /* after the last byte, so that a binding of fixed size fits anywhere */
} kinds[GSO_RING_COUNT] = {
    [GSO_RING_INSTANCES] = {"gesso per-draw data", GESSO_BUFFER_VERTEX, 4 << 20, 64, 0},
    [GSO_RING_LEASED] = {"gesso per-draw data", GESSO_BUFFER_VERTEX, 4 << 20, 64, 0},
    [GSO_RING_UNIFORMS] = {"gesso uniforms", GSO_BUFFER_UNIFORM, 2 << 20, 256,
                           GESSO_MAX_UNIFORM_BYTES},
    [GSO_RING_COMMANDS] = {"gesso multi-draws", GESSO_BUFFER_INDIRECT, 1 << 20, 16, 0},
    [GSO_RING_STORAGE] = {"gesso appended storage", GESSO_BUFFER_STORAGE, 2 << 20,
                          GESSO_STORAGE_ALIGNMENT, 0},
    [GSO_RING_TRANSIENT] = {"gesso transient geometry", GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX,
                            4 << 20, 16, 0},
    [GSO_RING_QUEUED] = {"gesso transient geometry", GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX,
                         4 << 20, 16, 0},
    [GSO_RING_STAGING] = {"gesso uploads", GSO_BUFFER_STAGING, 4 << 20, 16, 0},
};

static ring_state rings[GSO_RING_COUNT];
static bool backend_maps; /* some block has had a mapping */

static void link_block(block **list, block *added) {
    added->next = *list;
    *list = added;
}

static block *unlink_block(block **link) {
    block *removed = *link;
    *link = removed->next;
    return removed;
}

static bool make_block(block *wanted) {
    wanted->made = gso_create_api_buffer(&wanted->buffer);
    backend_maps |= wanted->buffer.mapped != NULL;
    gso_device.stats.stream_memory += wanted->made ? wanted->buffer.size : 0;
    return wanted->made;
}

static block *create_block(gso_ring ring, size_t capacity) {
    const struct ring_kind *kind = &kinds[ring];
    block *created = gso_allocate(sizeof *created);
    if (!created) {
        return NULL;
    }
    created->capacity = capacity;
    created->buffer = (gso_buffer){
        .size = capacity + kind->slack, .usage = kind->usage, .ring = true, .label = kind->label};
    if (!gso_allow_device_memory(created->buffer.size, kind->label) ||
        (ring != GSO_RING_QUEUED && !make_block(created))) {
        gesso_free(created);
        return NULL;
    }
    return created;
}

static void destroy_block(block *destroyed) {
    if (destroyed->made) {
        gso_device.stats.stream_memory -= destroyed->buffer.size;
        gso_destroy_api_buffer(&destroyed->buffer);
    }
    gesso_free(destroyed);
}

/* Few sizes, so that a block fits again when the next frame asks for a little more or less. */
static size_t capacity_for(size_t size) {
    size_t capacity = FIRST_BLOCK_BYTES;
    while (capacity < size) {
        capacity *= 2;
    }
    return GSO_MIN(capacity, gso_align(gso_device.caps.max_buffer_size, 16));
}

static uint64_t life_of(const block *current) {
    return gso_current_submission() - current->first_submission;
}

static void retire_current(gso_ring ring) {
    ring_state *state = &rings[ring];
    uint64_t life = life_of(state->current);
    if (life < LEAST_LIFE) {
        state->keeps_size_until = gso_current_submission() + GSO_IDLE_SUBMISSIONS;
    }
    if (life < LEAST_LIFE ||
        (life > LONGEST_LIFE && gso_current_submission() > state->keeps_size_until)) {
        size_t wanted = state->current->used * USUAL_LIFE / (size_t)GSO_MAX(life, 1);
        state->capacity = GSO_MIN(capacity_for(wanted), kinds[ring].block_size);
    }
    link_block(&state->full, state->current);
    state->current = NULL;
}

static block *take_block(gso_ring ring, size_t capacity) {
    for (block **link = &rings[ring].spare; *link; link = &(*link)->next) {
        if ((*link)->capacity == capacity) {
            block *reused = unlink_block(link);
            reused->used = 0;
            reused->last_submission = 0;
            return reused;
        }
    }
    return create_block(ring, capacity);
}

static block *next_block(gso_ring ring, size_t size) {
    ring_state *state = &rings[ring];
    bool ordinary = size <= kinds[ring].block_size;
    if (ordinary && state->current) {
        retire_current(ring);
    }
    block *taken = take_block(ring, capacity_for(GSO_MAX(size, state->capacity)));
    if (taken && ordinary) {
        taken->first_submission = gso_current_submission();
        state->current = taken;
        state->capacity = taken->capacity;
    } else if (taken) {
        link_block(&state->full, taken);
    }
    return taken;
}

static inline block *block_with_room(gso_ring ring, size_t size) {
    block *current = rings[ring].current;
    rings[ring].last_size = size <= kinds[ring].block_size ? size : 0;
    return current && size <= current->capacity - current->used ? current : next_block(ring, size);
}

bool gso_ring_reserve(gso_ring ring, size_t size, gso_buffer_span *span) {
    block *room = block_with_room(ring, size);
    if (!room) {
        return false;
    }
    *span = (gso_buffer_span){&room->buffer, room->used, size};
    room->used += gso_align(size, kinds[ring].alignment);
    return true;
}

bool gso_ring_reserve_on(gso_ring ring, size_t size, uint32_t step, gso_buffer_span *span) {
    block *room = block_with_room(ring, size + step - 1);
    if (!room) {
        return false;
    }
    size_t offset = (room->used + step - 1) / step * step;
    *span = (gso_buffer_span){&room->buffer, offset, size};
    room->used = gso_align(offset + size, kinds[ring].alignment);
    return true;
}

bool gso_ring_fill(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    block *filled = (block *)buffer;
    return (filled->made || make_block(filled)) &&
           (data.size == 0 || gso_fill_api_ring(buffer, offset, data));
}

bool gso_ring_push(gso_ring ring, gesso_bytes data, gso_buffer_span *span) {
    return gso_ring_reserve(ring, data.size, span) &&
           gso_ring_fill(span->buffer, span->offset, data);
}

/* Most of a lease is given back, so its blocks have the full size however little is used. */
bool gso_ring_lease(size_t size, gso_buffer_span *span) {
    const struct ring_kind *kind = &kinds[GSO_RING_LEASED];
    ring_state *state = &rings[GSO_RING_LEASED];
    if (state->current && size > state->current->capacity - state->current->used) {
        retire_current(GSO_RING_LEASED);
    }
    state->capacity = kind->block_size;
    return backend_maps &&
           (state->current || state->spare ||
            gso_offers_device_memory(kind->block_size, kind->label)) &&
           gso_ring_reserve(GSO_RING_LEASED, size, span) && span->buffer->mapped;
}

void gso_ring_end_lease(const gso_buffer_span *span, size_t used) {
    block *leased = (block *)span->buffer;
    if (leased->used == span->offset + span->size) {
        leased->used = span->offset + gso_align(used, kinds[GSO_RING_LEASED].alignment);
    }
}

/* A block that the same request would not fit again is full now, and so is free one frame sooner.
 */
void gso_ring_submitted(gso_ring ring, uint64_t serial) {
    const block *current = rings[ring].current;
    if (current && rings[ring].last_size > current->capacity - current->used) {
        retire_current(ring);
    }
    for (block *full = rings[ring].full; full && !full->last_submission; full = full->next) {
        full->last_submission = serial;
    }
}

void gso_rings_of_passes_submitted(uint64_t serial) {
    for (gso_ring ring = GSO_RING_INSTANCES; ring <= GSO_RING_STORAGE; ring++) {
        gso_ring_submitted(ring, serial);
    }
}

static void reclaim_full_blocks(ring_state *state, uint64_t finished) {
    for (block **link = &state->full; *link;) {
        if ((*link)->last_submission && (*link)->last_submission <= finished) {
            link_block(&state->spare, unlink_block(link));
        } else {
            link = &(*link)->next;
        }
    }
}

/* While the ring is in use one ordinary block stays: small frames take long to need the next. */
static void trim_spare_blocks(ring_state *state, uint64_t finished) {
    bool kept_one = !state->current;
    for (block **link = &state->spare; *link;) {
        bool ordinary = (*link)->capacity == state->capacity;
        bool idle = finished - (*link)->last_submission > GSO_IDLE_SUBMISSIONS;
        if (idle && (kept_one || !ordinary)) {
            destroy_block(unlink_block(link));
        } else {
            kept_one |= ordinary;
            link = &(*link)->next;
        }
    }
    if (!state->current && !state->full && !state->spare) {
        state->capacity = 0;
    }
}

void gso_rings_collect(uint64_t finished) {
    gso_lock();
    for (gso_ring ring = 0; ring < GSO_RING_COUNT; ring++) {
        const block *current = rings[ring].current;
        if (current && current->capacity > FIRST_BLOCK_BYTES &&
            life_of(current) > GSO_IDLE_SUBMISSIONS) {
            retire_current(ring);
        }
        reclaim_full_blocks(&rings[ring], finished);
        trim_spare_blocks(&rings[ring], finished);
    }
    gso_unlock();
}

void gso_rings_close(void) {
    backend_maps = false;
    for (ring_state *state = rings; state < rings + GSO_RING_COUNT; state++) {
        if (state->current) {
            destroy_block(state->current);
        }
        while (state->full) {
            destroy_block(unlink_block(&state->full));
        }
        while (state->spare) {
            destroy_block(unlink_block(&state->spare));
        }
        *state = (ring_state){0};
    }
}
