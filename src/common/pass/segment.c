#include "common/pass/segment.h"

#include "common/device/submissions.h"
#include "os/os.h"

static gso_mutex mutex = GSO_MUTEX_INIT;
static gso_segment *spares; /* the most recently used first */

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
        for (size_t i = 0; i < GSO_SEGMENT_ARRAYS; i++) {
            gso_recycle_array(&(*link)->arrays[i]);
        }
        (*link)->copied_bases = 0;
        (*link)->has_multi_draw = false;
        (*link)->recorded = (gso_recorded){0};
        gso_clear_table((*link)->table);
        (*link)->released_at = gso_current_submission();
    }
    gso_mutex_lock(&mutex);
    *link = spares;
    spares = first;
    gso_mutex_unlock(&mutex);
}

static void free_segments(gso_segment **link) {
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

void gso_segments_trim(void) {
    gso_mutex_lock(&mutex);
    gso_segment **link = &spares;
    while (*link && gso_current_submission() - (*link)->released_at <= GSO_IDLE_SUBMISSIONS) {
        link = &(*link)->next;
    }
    free_segments(link);
    gso_mutex_unlock(&mutex);
}

void gso_segments_shutdown(void) {
    free_segments(&spares);
}
