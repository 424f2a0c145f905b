/* Futures, each of which is a promise of the browser's with a callback in C. */
#ifndef GSO_WEBGPU_FUTURES_H
#define GSO_WEBGPU_FUTURES_H

#include "webgpu_functions.h"

#include <stdbool.h>

typedef struct gso_outcome {
    enum { GSO_FULFILLED, GSO_REJECTED, GSO_CANCELLED } end;
    void *value;            /* a handle, which the receiver keeps or releases */
    WGPUStringView message; /* that of the value or of the failure */
} gso_outcome;

typedef struct gso_future {
    /* Calls the program's callback. */
    void (*finish)(const struct gso_future *future, gso_outcome outcome);
    union {
        WGPURequestAdapterCallbackInfo adapter;
        WGPURequestDeviceCallbackInfo device;
        WGPUPopErrorScopeCallbackInfo scope;
        WGPUQueueWorkDoneCallbackInfo work;
        WGPUBufferMapCallbackInfo map;
    };
    /* A request for a device passes these on to the future of that device's loss. */
    WGPUDeviceLostCallbackInfo lost;
    WGPUUncapturedErrorCallbackInfo errors;
    WGPUDevice losing; /* only that future has one */

    /* The rest belongs to futures.c. */
    struct gso_future *next;
    uint64_t id;
    void *watched;
} gso_future;

/* It takes the promise. */
WGPUFuture gso_await_promise(void *promise, gso_future future);
/* Cancels the future of its loss, after which nothing is heard of the device. */
void gso_forget_device(WGPUDevice device);

/* Of a GPUError, or of an exception. */
WGPUErrorType gso_js_error_type(const void *error);

#endif
