#include "common/device/submissions.h"

#include "common/device/rings.h"
#include "common/device/upward.h"

enum { PACE_BYTES = 32 << 20, PACED_IN_FLIGHT = 2, UPLOAD_PACE_BYTES = 8 << 20 };
enum { ALWAYS_KEPT_BYTES = 64 << 10 };

static struct {
    _Atomic uint64_t current;
    uint64_t finished;
    size_t unsent_bytes;
} state;

bool gso_submissions_open(void) {
    state.current = 1;
    state.finished = 0;
    state.unsent_bytes = 0;
    return true;
}

uint64_t gso_current_submission(void) {
    return state.current;
}

void gso_recycle_array(gso_array *array) {
    if (array->capacity <= ALWAYS_KEPT_BYTES || array->size > array->capacity / 4) {
        array->needed_at = state.current;
    } else if (state.current - array->needed_at > GSO_IDLE_SUBMISSIONS) {
        gso_array_free(array);
    }
    array->size = 0;
}

/* Waits for submissions up to `needed`, and takes note of later ones that happen to be done. */
static bool catch_up(uint64_t needed) {
    uint64_t before = state.finished;
    bool finished = true;
    while (finished && state.finished + 1 < state.current) {
        uint64_t next = state.finished + 1;
        if (!gso_check_submission(next, next <= needed, &finished)) {
            return false;
        }
        state.finished += finished;
    }
    if (state.finished != before) {
        gso_modules_collect(state.finished);
    }
    return true;
}

/* Whether the submission after the current one can begin without a wait. */
static bool has_room(void) {
    return state.current + 1 - state.finished <= GSO_MAX_SUBMISSIONS;
}

static bool send_current(gso_surface *const *surfaces, size_t count) {
    if (!has_room() && !catch_up(state.finished + 1)) {
        return false;
    }
    uint64_t serial = state.current++;
    state.unsent_bytes = 0;
    gso_ring_submitted(GSO_RING_STAGING, serial);
    if (gso_queue_is_empty()) {
        gso_rings_of_passes_submitted(serial);
        gso_objects_submitted(serial);
    }
    return count ? gso_present(serial, surfaces, count) : gso_submit(serial);
}

bool gso_send_submission(gso_surface *const *surfaces, size_t count) {
    return gso_check_not_lost() && send_current(surfaces, count);
}

bool gso_wait_for_submission(uint64_t serial) {
    return gso_check_not_lost() && (serial < state.current || gso_send_submission(NULL, 0)) &&
           catch_up(serial);
}

void gso_submissions_drain(void) {
    if (gso_get_loss() != GSO_LOSS_REAL) {
        send_current(NULL, 0);
    }
    if (gso_get_loss() != GSO_LOSS_REAL) {
        catch_up(state.current);
    }
}

bool gso_poll_submission(uint64_t serial, bool *finished) {
    if (!gso_check_not_lost() || !catch_up(0)) {
        return false;
    }
    if (serial == state.current && has_room() && !(gso_send_submission(NULL, 0) && catch_up(0))) {
        return false;
    }
    *finished = serial <= state.finished;
    return true;
}

void gso_count_unsent(size_t bytes) {
    state.unsent_bytes += GSO_MAX(bytes, GSO_COMMAND_BYTES);
}

bool gso_pace(size_t bytes) {
    gso_count_unsent(bytes);
    if (state.unsent_bytes < PACE_BYTES) {
        return true;
    }
    uint64_t sent = state.current;
    return gso_send_submission(NULL, 0) && catch_up(sent - GSO_MIN(sent, PACED_IN_FLIGHT));
}

/* Sending waits by itself once GSO_MAX_SUBMISSIONS are in flight, which bounds the memory. */
bool gso_pace_upload(size_t bytes) {
    return gso_pace(bytes) && (state.unsent_bytes < UPLOAD_PACE_BYTES ||
                               (gso_send_submission(NULL, 0) && catch_up(0)));
}
