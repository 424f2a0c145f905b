#include "common/pass/queue.h"

#include "common/device/device.h"
#include "common/pass/record.h"
#include "common/pass/replay.h"

/* Splits count in the bits below. */
enum { EPOCH_SHIFT = 24 };

static gso_pass *first;
static gso_pass *last;
static uint64_t last_epoch;

static void mark_attachments(gso_pass *pass) {
    for (uint32_t i = 0; i < pass->attachments.count; i++) {
        const gso_attached *image = &pass->attachments.images[i];
        gso_mark_use(&image->owner->object, pass->epoch, !image->read_only);
    }
}

void gso_queue_add(gso_pass *pass) {
    last_epoch += (uint64_t)1 << EPOCH_SHIFT;
    pass->epoch = last_epoch;
    *(first ? &last->next : &first) = pass;
    last = pass;
    mark_attachments(pass);
}

/* It stays in the queue while it runs, which keeps what it uses from being recycled. */
bool gso_queue_run(void) {
    bool ran = true;
    while (first && first->ended) {
        gso_pass *pass = first;
        ran &= gso_replay(pass, NULL);
        first = pass->next;
        gso_device.stats.passes++;
        gso_pass_free(pass);
    }
    return gso_replay_settle() && ran;
}

bool gso_queue_is_empty(void) {
    return first == NULL;
}

void gso_queue_abandon(void) {
    while (first) {
        gso_pass *pass = first;
        first = pass->next;
        gso_replay_close_groups(pass);
        gso_pass_free(pass);
    }
}

void gso_queue_open_part(gso_pass *root) {
    root->open_parts++;
    gso_open_parts++;
}

/* The root can be freed as soon as its count falls, and a transfer can follow that at once. */
void gso_queue_close_part(gso_pass *root) {
    gso_open_parts--;
    root->open_parts--;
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
        last_epoch = GSO_MAX(last_epoch, pass->epoch);
    } else if (pass->epoch + 1 < pass->next->epoch) {
        pass->epoch++;
    }
    mark_attachments(pass);
    gso_device.stats.pass_splits++;
    return gso_replay_settle() && ran;
}

bool gso_order_transfer(gso_object *written, gso_object *read) {
    uint64_t used_in = written ? written->used_in : 0;
    uint64_t written_in = read ? read->written_in : 0;
    uint64_t epoch = GSO_MAX(used_in, written_in);
    if (!first || epoch < first->epoch) {
        return true;
    }
    if (epoch > first->epoch) {
        return gso_fail(
            GESSO_ERROR_STATE, "\"%s\" is used by a pass that must wait for pass \"%s\" to end",
            gso_label(written && used_in == epoch ? written : read), gso_label(&first->object));
    }
    return gso_check_no_parts() && split_first_pass();
}

void gso_queue_forget_meshes(void) {
    for (gso_pass *pass = first; pass; pass = pass->next) {
        gso_close_run(pass);
    }
}
