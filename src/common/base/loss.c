#include "common/base/loss.h"

#include "common/base/error.h"

#include <stdatomic.h>

static _Atomic gso_loss loss;

gso_loss gso_get_loss(void) {
    return atomic_load_explicit(&loss, memory_order_relaxed);
}

void gso_set_loss(gso_loss now) {
    loss = now;
}

bool gso_fail_for_loss(const char *message) {
    return gesso_report(GESSO_ERROR_DEVICE_LOST, gso_running_call(), "%s", message);
}

bool gso_check_not_lost(void) {
    return !gso_get_loss() || gso_fail_for_loss("the device was lost: call gesso_recover");
}

void gso_pretend_loss(void) {
    gso_loss expected = GSO_NOT_LOST;
    atomic_compare_exchange_strong(&loss, &expected, GSO_LOSS_PRETENDED);
}
