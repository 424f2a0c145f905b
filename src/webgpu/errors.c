/* WebGPU tells of errors, and of a lost device, in callbacks. They wait here to be reported. */
#include "internal.h"

#include <ctype.h>

enum { MESSAGE_BYTES = 1024 };

/* In a browser, to ask is to wait for another process. Less than this is seldom refused. */
enum { WATCHED_ALLOCATION_BYTES = 16 << 20 };

static struct {
    gesso_error_code code; /* of the first error since the last check, or 0 */
    char message[MESSAGE_BYTES];
    bool lost;
    bool in_scope;
} told;

/* Gesso's messages are one line. */
static void keep_message(WGPUStringView message) {
    gso_wgpu_copy_text(told.message, sizeof told.message, message);
    char *end = told.message;
    for (const char *at = told.message; *at; at++) {
        if (!isspace((unsigned char)*at)) {
            *end++ = *at;
        } else if (at[1] && !isspace((unsigned char)at[1])) {
            *end++ = ' ';
        }
    }
    *end = '\0';
}

/* Later errors mostly follow from the first. */
static void note_error(WGPUErrorType type, WGPUStringView message) {
    if (!gso_wgpu_has_error()) {
        told.code = type == WGPUErrorType_OutOfMemory ? GESSO_ERROR_MEMORY : GESSO_ERROR_DRIVER;
        keep_message(message);
    }
}

void gso_wgpu_note_loss(WGPUStringView why) {
    if (!told.lost) {
        told.lost = true;
        keep_message(why);
    }
}

static void take_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                       void *number, void *unused) {
    (void)device;
    (void)unused;
    if ((uintptr_t)number == gso_wgpu.devices_made) {
        note_error(type, message);
    }
}

static void take_loss(const WGPUDevice *device, WGPUDeviceLostReason reason, WGPUStringView message,
                      void *number, void *unused) {
    (void)device;
    (void)reason;
    (void)unused;
    if ((uintptr_t)number == gso_wgpu.devices_made) {
        gso_wgpu_note_loss(message);
    }
}

void gso_wgpu_listen(WGPUDeviceDescriptor *device) {
    void *number = (void *)gso_wgpu.devices_made;
    told.code = 0;
    told.lost = false;
    device->uncapturedErrorCallbackInfo =
        (WGPUUncapturedErrorCallbackInfo){.callback = take_error, .userdata1 = number};
    device->deviceLostCallbackInfo = (WGPUDeviceLostCallbackInfo){
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = take_loss, .userdata1 = number};
}

bool gso_wgpu_is_lost(void) {
    return told.lost;
}

bool gso_wgpu_has_error(void) {
    return told.code || told.lost;
}

bool gso_wgpu_check(const char *action, const char *label) {
    gesso_error_code code = told.code;
    told.code = 0;
    if (told.lost) {
        return gso_fail(GESSO_ERROR_DEVICE_LOST, "the device was lost: %s", told.message);
    }
    if (code && label) {
        return gso_fail(code, "WebGPU could not %s \"%s\": %s", action, label, told.message);
    }
    return !code || gso_fail(code, "WebGPU could not %s: %s", action, told.message);
}

void gso_wgpu_begin_allocation(uint64_t size) {
    told.in_scope = size >= WATCHED_ALLOCATION_BYTES;
    if (told.in_scope) {
        wgpuDevicePushErrorScope(gso_wgpu.device, WGPUErrorFilter_OutOfMemory);
    }
}

static void leave_scope(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message,
                        void *done, void *unused) {
    (void)unused;
    if (status == WGPUPopErrorScopeStatus_Success && type != WGPUErrorType_NoError) {
        note_error(type, message);
    }
    *(bool *)done = true;
}

bool gso_wgpu_end_allocation(const char *action, const char *label) {
    if (told.in_scope) {
        bool done = false;
        const WGPUPopErrorScopeCallbackInfo callback = {.mode = WGPUCallbackMode_AllowProcessEvents,
                                                        .callback = leave_scope,
                                                        .userdata1 = &done};
        gso_wgpu_await(wgpuDevicePopErrorScope(gso_wgpu.device, callback), &done);
    }
    return gso_wgpu_check(action, label);
}
