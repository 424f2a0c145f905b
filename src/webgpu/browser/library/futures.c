/* The instance, which runs every callback from within its own two functions for that. */
#include "futures.h"

#include "script.h"

#include <stdlib.h>

static gso_future *pending; /* oldest first */
static uint64_t last_id;
static unsigned instances;

WGPUFuture gso_await_promise(void *promise, gso_future future) {
    future.id = ++last_id;
    gso_future *kept = malloc(sizeof *kept);
    if (!kept) {
        gso_js_release(promise);
        future.finish(&future,
                      (gso_outcome){GSO_REJECTED, NULL, gso_view_of("out of host memory")});
        return (WGPUFuture){future.id};
    }
    future.watched = gso_js_watch(promise);
    *kept = future;
    gso_future **link = &pending;
    while (*link) {
        link = &(*link)->next;
    }
    *link = kept;
    return (WGPUFuture){future.id};
}

static bool has_settled(const gso_future *future) {
    return gso_js_get_number(future->watched, "settled", 0) != 0;
}

static void finish(gso_future **link, bool cancelled) {
    gso_future *future = *link;
    *link = future->next;
    void *failure = gso_js_get(future->watched, "failure");
    gso_outcome outcome = {.end = GSO_CANCELLED};
    char *message = NULL;
    if (!cancelled) {
        message = gso_js_get_text(future->watched, failure ? "failure.message" : "value.message");
        outcome = (gso_outcome){failure ? GSO_REJECTED : GSO_FULFILLED,
                                gso_js_get(future->watched, "value"), gso_view_of(message)};
    }
    future->finish(future, outcome);
    free(message);
    gso_js_release(failure);
    gso_js_release(future->watched);
    free(future);
}

void gso_forget_device(WGPUDevice device) {
    for (gso_future **link = &pending; *link; link = &(*link)->next) {
        if ((*link)->losing == device) {
            finish(link, true);
            return;
        }
    }
}

WGPUErrorType gso_js_error_type(const void *error) {
    char *name = gso_js_get_text(error, "constructor.name");
    WGPUErrorType type = WGPUErrorType_Validation;
    if (!name || strcmp(name, "GPUOutOfMemoryError") == 0) {
        type = WGPUErrorType_OutOfMemory;
    } else if (strcmp(name, "GPUInternalError") == 0) {
        type = WGPUErrorType_Internal;
    }
    free(name);
    return type;
}

static void deliver_errors(const gso_future *loss) {
    const WGPUUncapturedErrorCallbackInfo *errors = &loss->errors;
    for (void *error; (error = gso_js_next_error(loss->losing)) != NULL; gso_js_release(error)) {
        char *message = gso_js_get_text(error, "message");
        if (errors->callback) {
            errors->callback(&loss->losing, gso_js_error_type(error), gso_view_of(message),
                             errors->userdata1, errors->userdata2);
        }
        free(message);
    }
}

/* A callback can change the list, so each search starts anew. */
static bool finish_one(void) {
    for (gso_future **link = &pending; *link; link = &(*link)->next) {
        if ((*link)->losing) {
            deliver_errors(*link);
        }
        if (has_settled(*link)) {
            finish(link, false);
            return true;
        }
    }
    return false;
}

void wgpuInstanceProcessEvents(WGPUInstance instance) {
    (void)instance;
    while (finish_one()) {
    }
}

static bool mark_completed(WGPUFutureWaitInfo *futures, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        const gso_future *future = pending;
        while (future && future->id != futures[i].future.id) {
            future = future->next;
        }
        futures[i].completed = !future;
        any |= !future;
    }
    return any;
}

/* The time limit starts again whenever another future completes. */
WGPUWaitStatus wgpuInstanceWaitAny(WGPUInstance instance, size_t futureCount,
                                   WGPUFutureWaitInfo *futures, uint64_t timeoutNS) {
    wgpuInstanceProcessEvents(instance);
    while (!mark_completed(futures, futureCount)) {
        if (timeoutNS > 0) {
            gso_js_wait((double)timeoutNS / 1e6);
        }
        if (!finish_one()) {
            return WGPUWaitStatus_TimedOut;
        }
        wgpuInstanceProcessEvents(instance); /* several can settle in one wait */
    }
    return WGPUWaitStatus_Success;
}

/* All instances share the futures. */
WGPUInstance wgpuCreateInstance(const WGPUInstanceDescriptor *descriptor) {
    (void)descriptor;
    instances++;
    return gso_js_get(NULL, "navigator");
}

void wgpuInstanceRelease(WGPUInstance instance) {
    gso_js_release(instance);
    for (instances--; instances == 0 && pending;) {
        finish(&pending, true);
    }
}
