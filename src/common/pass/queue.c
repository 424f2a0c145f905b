#include "common/pass/queue.h"

#include "common/device/device.h"
#include "common/device/jobs.h"
#include "common/pass/record.h"
#include "common/pass/replay.h"

/* Splits count in the bits below. */
enum { EPOCH_SHIFT = 24 };

static gso_pass *first;
static gso_pass *last;
static uint64_t last_epoch;
static size_t forked_passes;

_Thread_local uint64_t gso_newest_epoch;

static void mark_attachments(gso_pass *pass) {
    for (uint32_t i = 0; i < pass->attachments.count; i++) {
        const gso_attached *image = &pass->attachments.images[i];
        gso_mark_use(&image->owner->object, pass->epoch, !image->read_only);
    }
}

void gso_queue_add(gso_pass *pass) {
    last_epoch += (uint64_t)1 << EPOCH_SHIFT;
    pass->epoch = gso_newest_epoch = last_epoch;
    *(first ? &last->next : &first) = pass;
    last = pass;
    if (pass == first) {
        gso_set_oldest_epoch(pass->epoch);
    }
    mark_attachments(pass);
}

static void free_first_pass(void) {
    gso_pass *pass = first;
    first = pass->next;
    forked_passes -= pass->parts != NULL;
    gso_set_oldest_epoch(first ? first->epoch : GSO_NO_EPOCH);
    gso_pass_free(pass);
}

/* It stays in the queue while it runs, which keeps what it uses from being recycled. */
bool gso_queue_run(void) {
    bool ran = true;
    while (first && first->ended) {
        ran &= gso_replay(first, NULL);
        gso_device.stats.passes++;
        free_first_pass();
    }
    return gso_replay_settle() && ran;
}

bool gso_queue_is_empty(void) {
    return first == NULL;
}

void gso_queue_abandon(void) {
    while (first) {
        gso_replay_close_groups(first);
        free_first_pass();
    }
}

void gso_queue_add_part(gso_pass *root, gso_pass *part) {
    forked_passes += root->parts == NULL;
    part->next = root->parts;
    root->parts = part;
    root->open_parts++;
}

static bool check_parts_ended(const gso_pass *pass) {
    return pass->open_parts == 0 ||
           gso_fail(GESSO_ERROR_THREAD,
                    "other threads are recording pass \"%s\"; end their parts first",
                    gso_label(&pass->object));
}

bool gso_check_no_parts(void) {
    const gso_pass *pass = first;
    while (pass && check_parts_ended(pass)) {
        pass = pass->next;
    }
    return pass == NULL;
}

bool gso_check_no_passes(void) {
    return !first ||
           gso_fail(GESSO_ERROR_STATE, "pass \"%s\" has not ended", gso_label(&first->object));
}

static bool split_first_pass(void) {
    gso_pass *pass = first;
    if (!gso_chain_break(pass)) {
        return false;
    }
    bool ran = gso_replay(pass, pass->segment);
    /* Where the bits for splits run out the epoch stays, which only costs needless splits. */
    if (pass == last) {
        pass->epoch++;
        last_epoch = gso_newest_epoch = GSO_MAX(last_epoch, pass->epoch);
    } else if (pass->epoch + 1 < pass->next->epoch) {
        pass->epoch++;
    }
    gso_set_oldest_epoch(pass->epoch);
    mark_attachments(pass);
    gso_device.stats.pass_splits++;
    return gso_replay_settle() && ran;
}

bool gso_run_passes_to(uint64_t epoch, const gso_object *object, bool *blocked) {
    if (!first || epoch < first->epoch) {
        return true;
    }
    if (blocked && forked_passes > 0 && (epoch > first->epoch || first->open_parts > 0)) {
        *blocked = true;
        return true;
    }
    if (epoch > first->epoch) {
        return gso_fail(GESSO_ERROR_STATE,
                        "\"%s\" is used by a pass that must wait for pass \"%s\" to end",
                        gso_label(object), gso_label(&first->object));
    }
    if (!check_parts_ended(first)) {
        return false;
    }
    /* The thread that holds the pass may not be this one. */
    if (!gso_claim_pass(first)) {
        gso_report_busy(first);
        return false;
    }
    bool split = split_first_pass();
    gso_leave_pass(first);
    return split;
}
