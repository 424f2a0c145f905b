#include "common/pass/segment.h"

#include "common/device/submissions.h"
#include "common/pass/lease.h"
#include "os/os.h"

#include <string.h>

static gso_mutex mutex = GSO_MUTEX_INIT;
/* Both have the most recently used first. */
static gso_segment *spares;
static gso_pass_memory *spare_memory;

gso_segment *gso_segment_take(void) {
    gso_mutex_lock(&mutex);
    gso_segment *segment = spares;
    if (segment) {
        spares = segment->next;
        segment->next = NULL;
    }
    gso_mutex_unlock(&mutex);
    return segment ? segment : gso_allocate(sizeof *segment);
}

/* The chain keeps its order, so the next frame finds each array as large as it needs. */
void gso_segments_give(gso_segment *first) {
    gso_segment **link = &first;
    for (; *link; link = &(*link)->next) {
        (*link)->last_row_bytes = (*link)->arrays[GSO_DRAW_DATA].size;
        if ((*link)->rows_are == GSO_ROWS_LEASED) {
            gso_end_lease(*link);
            (*link)->arrays[GSO_DRAW_DATA] = (*link)->host_rows;
        }
        (*link)->rows_are = GSO_ROWS_FEW;
        for (size_t i = 0; i < GSO_SEGMENT_ARRAYS; i++) {
            gso_recycle_array(&(*link)->arrays[i]);
        }
        (*link)->copied_bases = 0;
        (*link)->has_multi_draw = false;
        (*link)->has_bundles = false;
        (*link)->needs_refresh = false;
        (*link)->recorded = (gso_recorded){0};
        gso_clear_table((*link)->table);
        (*link)->released_at = gso_current_submission();
    }
    gso_mutex_lock(&mutex);
    *link = spares;
    spares = first;
    gso_mutex_unlock(&mutex);
}

void gso_segments_free(gso_segment **link) {
    while (*link) {
        gso_segment *segment = *link;
        *link = segment->next;
        for (size_t i = 0; i < GSO_SEGMENT_ARRAYS; i++) {
            gso_array_free(&segment->arrays[i]);
        }
        gesso_free(segment->table);
        gesso_free(segment);
    }
}

static bool copy_array(gso_array *copy, const gso_array *original) {
    if (original->size == 0) {
        return true;
    }
    void *data = gso_array_push(copy, original->size);
    return data && memcpy(data, original->data, original->size);
}

static bool copy_memory(gso_pass_memory *copy, const gso_pass_memory *original) {
    bool copied = true;
    for (size_t slot = 0; slot < GESSO_MAX_UNIFORM_SLOTS; slot++) {
        copied = copied && copy_array(&copy->uniforms[slot], &original->uniforms[slot]);
    }
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        copied = copied &&
                 copy_array(&copy->appended[slot].elements, &original->appended[slot].elements);
    }
    return copied;
}

gso_pass_memory *gso_pass_memory_take(const gso_pass_memory *original) {
    gso_mutex_lock(&mutex);
    gso_pass_memory *memory = spare_memory;
    spare_memory = memory ? memory->next : NULL;
    gso_mutex_unlock(&mutex);
    memory = memory ? memory : gso_allocate(sizeof *memory);
    if (memory && original && !copy_memory(memory, original)) {
        gso_pass_memory_give(memory);
        return NULL;
    }
    return memory;
}

void gso_forget_lanes(gso_pass_memory *memory) {
    if (memory->lane_count > 0) {
        memory->lane_count = 0;
        memset(memory->lanes, 0, sizeof memory->lanes);
    }
}

void gso_pass_memory_give(gso_pass_memory *memory) {
    if (!memory) {
        return;
    }
    for (size_t slot = 0; slot < GESSO_MAX_UNIFORM_SLOTS; slot++) {
        memory->uniforms[slot].size = 0;
    }
    for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
        gso_appended *appended = &memory->appended[slot];
        if (appended->elements.data) {
            gso_recycle_array(&appended->elements);
            appended->room = (gso_buffer_span){0};
            appended->uploaded = 0;
        }
    }
    gso_recycle_array(&memory->awaited);
    gso_forget_lanes(memory);
    memory->released_at = gso_current_submission();
    gso_mutex_lock(&mutex);
    memory->next = spare_memory;
    spare_memory = memory;
    gso_mutex_unlock(&mutex);
}

static void free_memory(gso_pass_memory **link) {
    while (*link) {
        gso_pass_memory *memory = *link;
        *link = memory->next;
        for (size_t slot = 0; slot < GESSO_MAX_UNIFORM_SLOTS; slot++) {
            gso_array_free(&memory->uniforms[slot]);
        }
        for (size_t slot = 0; slot < GESSO_MAX_STORAGE_SLOTS; slot++) {
            gso_array_free(&memory->appended[slot].elements);
        }
        gso_array_free(&memory->awaited);
        gesso_free(memory);
    }
}

void gso_segments_collect(uint64_t finished) {
    gso_mutex_lock(&mutex);
    gso_segment **segment = &spares;
    while (*segment && finished < (*segment)->released_at + GSO_IDLE_SUBMISSIONS) {
        segment = &(*segment)->next;
    }
    gso_segments_free(segment);
    gso_pass_memory **memory = &spare_memory;
    while (*memory && finished < (*memory)->released_at + GSO_IDLE_SUBMISSIONS) {
        memory = &(*memory)->next;
    }
    free_memory(memory);
    gso_mutex_unlock(&mutex);
}

void gso_segments_close(void) {
    gso_mutex_lock(&mutex);
    gso_segments_free(&spares);
    free_memory(&spare_memory);
    gso_mutex_unlock(&mutex);
}
