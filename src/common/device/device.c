#include "common/device/device.h"

#include "common/base/cache.h"
#include "common/base/interned.h"
#include "common/base/loss.h"
#include "common/device/adapters.h"
#include "common/device/formats.h"
#include "common/device/objects.h"
#include "common/device/streams.h"
#include "common/device/submissions.h"
#include "common/pass/indirect_bases.h"
#include "common/pass/pass_memory.h"
#include "common/pass/query.h"
#include "common/pass/queue.h"
#include "common/pass/segment.h"
#include "common/runtime/frames.h"
#include "common/runtime/leaks.h"
#include "common/runtime/surface.h"
#include "common/texture/mips.h"
#include "common/texture/readback.h"
#include "common/texture/sampler.h"
#include "common/texture/streaming.h"
#include "common/texture/transfer.h"

#include <stdio.h>

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 2,
    DEFAULT_STREAMING_BUDGET = 8 << 20,
    LARGE_DRAW_IN_SOFTWARE = 1 << 10,
    LARGE_DRAW_IN_HARDWARE = 1 << 15
};

gso_device_state gso_device;

static char wanted_adapter[GESSO_ADAPTER_NAME_BYTES];
static atomic_bool live;
static _Thread_local bool on_device_thread;

bool gso_has_device(void) {
    return live;
}

bool gso_check_device(void) {
    return live || gso_fail(GESSO_ERROR_STATE, "there is no device: call gesso_init first");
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

static bool resolve_desc(gesso_desc *desc) {
    if (desc->frames_in_flight > GESSO_MAX_FRAMES_IN_FLIGHT) {
        return gso_fail(GESSO_ERROR_LIMIT, "frames_in_flight is %u; the limit is %d",
                        desc->frames_in_flight, GESSO_MAX_FRAMES_IN_FLIGHT);
    }
    desc->frames_in_flight = gso_or_default(desc->frames_in_flight, DEFAULT_FRAMES_IN_FLIGHT);
    if (desc->streaming_budget == 0) {
        desc->streaming_budget = DEFAULT_STREAMING_BUDGET;
    }
    return gso_check_enum("display.kind", desc->display.kind, GESSO_DISPLAY_COUNT) &&
           gso_check_enum("feature_level", desc->feature_level, GESSO_FEATURE_LEVEL_COUNT) &&
           (desc->display.kind != GESSO_DISPLAY_X11 ||
            gso_check_pointer("display.connection", desc->display.connection));
}

static bool create_device(const gesso_desc *desc) {
    gso_device_info info;
    if (!gso_open_device(desc, NULL, &info)) {
        return false;
    }
    bool software = info.caps.adapter.kind == GESSO_ADAPTER_SOFTWARE;
    gso_device = (gso_device_state){
        .desc = *desc,
        .caps = info.caps,
        .traits = info.traits,
        .large_draw = software ? LARGE_DRAW_IN_SOFTWARE : LARGE_DRAW_IN_HARDWARE,
    };
    snprintf(wanted_adapter, sizeof wanted_adapter, "%s", desc->adapter ? desc->adapter : "");
    gso_device.desc.adapter = desc->adapter ? wanted_adapter : NULL;
    gso_device.desc.cache_folder = NULL;
    gso_set_loss(GSO_NOT_LOST);
    gso_formats_init(info.formats);
    gso_submissions_init();
    gso_frames_init();
    return true;
}

const char *gesso_version(void) {
    return GESSO_VERSION;
}

const char *gesso_backend(void) {
    return gso_backend_name;
}

/* On success the cache is open. */
static bool begin_opening(const char *call, const gesso_desc *desc, gesso_desc *resolved) {
    *resolved = desc ? *desc : (gesso_desc){0};
    return gso_enter_without_device(call) && resolve_desc(resolved) &&
           gso_cache_open(resolved->cache_folder);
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

bool gesso_init(const gesso_desc *desc) {
    gesso_desc resolved;
    if (!begin_opening(__func__, desc, &resolved)) {
        return false;
    }
    if (!create_device(&resolved)) {
        gso_cache_close();
        return false;
    }
    on_device_thread = true;
    live = true;
    if (!gso_samplers_init()) {
        gesso_shutdown();
        return false;
    }
    return true;
}

void gesso_shutdown(void) {
    if (!live || !gso_enter_even_if_lost(__func__) || !gso_check_no_parts() ||
        !gso_check_not_recovering()) {
        return;
    }
    gso_frames_shutdown();
    if (!gso_device.desc.ignore_leaks) {
        gso_report_leaks();
    }
    gso_queue_shutdown();
    gso_submissions_drain();
    live = false;
    on_device_thread = false;

    gso_streaming_shutdown();
    gso_queries_shutdown();
    gso_objects_shutdown();
    gso_surfaces_shutdown();
    gso_readbacks_shutdown();
    gso_indirect_bases_shutdown();
    gso_mips_shutdown();
    gso_transfers_shutdown();
    gso_pass_memory_shutdown();
    gso_segments_shutdown();
    gso_streams_shutdown();
    gso_interned_shutdown();

    gso_close_device();
    gso_cache_close();
}

const gesso_caps *gesso_get_caps(void) {
    static const gesso_caps none;
    return live ? &gso_device.caps : &none;
}
