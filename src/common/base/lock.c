#include "common/base/lock.h"

#include "os/os.h"

static gso_mutex mutex = GSO_MUTEX_INIT;
static _Thread_local unsigned depth;

void gso_lock(void) {
    if (depth++ == 0) {
        gso_mutex_lock(&mutex);
    }
}

void gso_unlock(void) {
    if (--depth == 0) {
        gso_mutex_unlock(&mutex);
    }
}
