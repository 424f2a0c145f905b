/* Making the device, and shutting it down. */
#include "common/base/cache.h"
#include "common/device/adapters.h"
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/submissions.h"
#include "common/pass/bundle.h"
#include "common/pass/queue.h"
#include "common/runtime/frames.h"
#include "common/runtime/modules.h"
#include "common/shader/warming.h"
#include "common/texture/texture.h"

#include <stdio.h>

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 2,
    DEFAULT_STREAMING_BUDGET = 8 << 20,
    LARGE_DRAW_IN_SOFTWARE = 1 << 10,
    LARGE_DRAW_IN_HARDWARE = 1 << 15
};

static char wanted_adapter[GESSO_ADAPTER_NAME_BYTES];

static bool resolve_desc(gesso_desc *desc) {
    if (desc->frames_in_flight > GESSO_MAX_FRAMES_IN_FLIGHT) {
        return gso_fail(GESSO_ERROR_LIMIT, "frames_in_flight is %u; the limit is %d",
                        desc->frames_in_flight, GESSO_MAX_FRAMES_IN_FLIGHT);
    }
    desc->frames_in_flight = gso_or_default(desc->frames_in_flight, DEFAULT_FRAMES_IN_FLIGHT);
    if (desc->streaming_budget == 0) {
        desc->streaming_budget = DEFAULT_STREAMING_BUDGET;
    }
    gesso_display_kind kind = desc->display.kind;
    bool connects =
        kind == GESSO_DISPLAY_X11 || kind == GESSO_DISPLAY_XCB || kind == GESSO_DISPLAY_WAYLAND;
    return gso_check_enum("display.kind", kind, GESSO_DISPLAY_COUNT) &&
           gso_check_enum("feature_level", desc->feature_level, GESSO_FEATURE_LEVEL_COUNT) &&
           (!connects || gso_check_pointer("display.connection", desc->display.connection));
}

/* On success the cache is open. */
static bool begin_opening(const char *call, const gesso_desc *desc, gesso_desc *resolved) {
    *resolved = desc ? *desc : (gesso_desc){0};
    return gso_enter_without_device(call) && resolve_desc(resolved) &&
           gso_cache_open(resolved->cache_folder, gso_backend_name);
}

bool gesso_probe(const gesso_desc *desc) {
    gesso_desc resolved;
    gso_mute_errors(true);
    bool works = begin_opening(__func__, desc, &resolved);
    if (works) {
        works = gso_check_adapter(&resolved);
        gso_cache_close();
    }
    gso_mute_errors(false);
    return works;
}

static void describe_device(const gesso_desc *desc, const gso_device_info *info) {
    bool software = info->caps.adapter.kind == GESSO_ADAPTER_SOFTWARE;
    gso_device = (gso_device_state){
        .desc = *desc,
        .caps = info->caps,
        .traits = info->traits,
        .large_draw = software ? LARGE_DRAW_IN_SOFTWARE : LARGE_DRAW_IN_HARDWARE,
    };
    snprintf(wanted_adapter, sizeof wanted_adapter, "%s", desc->adapter ? desc->adapter : "");
    gso_device.desc.adapter = desc->adapter ? wanted_adapter : NULL;
    gso_device.desc.cache_folder = NULL;
    gso_formats_init(info->formats);
}

bool gesso_init(const gesso_desc *desc) {
    gesso_desc resolved;
    gso_device_info info;
    if (!begin_opening(__func__, desc, &resolved)) {
        return false;
    }
    if (!gso_open_device(&resolved, NULL, &info)) {
        gso_cache_close();
        return false;
    }
    describe_device(&resolved, &info);
    gso_set_loss(GSO_NOT_LOST);
    gso_set_has_device(true);
    if (!gso_modules_open()) {
        gesso_shutdown();
        return false;
    }
    gso_admit_calls();
    return true;
}

static bool is_leaked(const gso_object *object) {
    bool of_surface =
        object->class->kind == GSO_TEXTURE && ((const gso_texture_object *)object)->of_surface;
    /* A recording is reported as its bundle. */
    bool records = object->class->kind == GSO_PASS && ((const gso_pass *)object)->script;
    return gso_has_handle(object) && !of_surface && !records;
}

/* Reports each object that has a label, and counts the others. */
static void report_leaks(gso_kind kind) {
    const char *name = gso_kind_name(kind);
    const char *fate = kind == GSO_PASS ? "ended" : "destroyed";
    size_t unlabelled = 0;
    GSO_EACH_OBJECT (gso_object, object, kind) {
        if (is_leaked(object) && object->label) {
            gso_report(GESSO_ERROR_LEAK, "%s \"%s\" was never %s", name, object->label, fate);
        } else {
            unlabelled += is_leaked(object);
        }
    }
    if (unlabelled > 0) {
        gso_report(GESSO_ERROR_LEAK, "%zu unlabelled %s %s never %s", unlabelled, name,
                   unlabelled == 1 ? "object was" : "objects were", fate);
    }
}

void gesso_shutdown(void) {
    if (!gso_has_device() || !gso_enter_even_if_lost(__func__) || !gso_check_no_parts() ||
        !gso_check_not_recovering() || !gso_check_no_recorders()) {
        return;
    }
    gso_refuse_calls();
    /* One may have begun meanwhile. */
    if (!gso_check_no_recorders()) {
        gso_admit_calls();
        return;
    }
    gso_cut_frame_short();
    for (gso_kind kind = 0; kind < GSO_KIND_COUNT && !gso_device.desc.ignore_leaks; kind++) {
        report_leaks(kind);
    }
    gso_queue_abandon();
    gso_warming_close();
    gso_submissions_drain();
    gso_set_has_device(false);
    gso_objects_free_all();
    gso_modules_close();
    gso_modules_stop();
}
