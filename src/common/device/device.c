#include "common/device/device.h"

#include "common/device/jobs.h"
#include "common/device/upward.h"

gso_device_state gso_device;

static atomic_bool live;
static _Thread_local bool on_device_thread;

void gso_set_has_device(bool has) {
    on_device_thread = has;
    live = has;
}

bool gso_has_device(void) {
    return live;
}

bool gso_fail_for_no_device(void) {
    return gso_fail(GESSO_ERROR_STATE, "there is no device: call gesso_init first");
}

bool gso_check_device(void) {
    return live || gso_fail_for_no_device();
}

bool gso_on_device_thread(void) {
    return on_device_thread;
}

bool gso_check_not_recovering(void) {
    return !gso_device.recovering ||
           gso_fail(GESSO_ERROR_STATE, "this cannot be called from the handler of gesso_recover");
}

bool gso_enter_even_if_lost(const char *call) {
    gso_name_call(call);
    return on_device_thread ||
           (gso_check_device() &&
            gso_fail(GESSO_ERROR_THREAD, "this call belongs to the thread that made the device"));
}

bool gso_enter(const char *call) {
    return gso_enter_even_if_lost(call) && gso_check_not_lost();
}

bool gso_enter_without_device(const char *call) {
    gso_name_call(call);
    return !live || gso_fail(GESSO_ERROR_STATE, "there is a device: call gesso_shutdown first");
}

bool gso_enter_caught_up(const char *call) {
    if (!gso_enter_even_if_lost(call)) {
        return false;
    }
    gso_catch_up();
    return gso_check_not_lost();
}

bool gso_enter_between_passes(const char *call) {
    return gso_enter_caught_up(call) && gso_check_no_passes();
}

const char *gesso_version(void) {
    return GESSO_VERSION;
}

const char *gesso_backend(void) {
    return gso_backend_name;
}

const gesso_caps *gesso_get_caps(void) {
    static const gesso_caps none;
    return live ? &gso_device.caps : &none;
}
