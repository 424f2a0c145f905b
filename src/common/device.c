#include "common/device.h"

#include "common/cache.h"
#include "common/formats.h"
#include "common/frames.h"
#include "common/indirect_bases.h"
#include "common/interned.h"
#include "common/mips.h"
#include "common/objects.h"
#include "common/pass_memory.h"
#include "common/query.h"
#include "common/queue.h"
#include "common/readback.h"
#include "common/sampler.h"
#include "common/segment.h"
#include "common/streaming.h"
#include "common/streams.h"
#include "common/submissions.h"
#include "common/surface.h"
#include "common/transfer.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_FRAMES_IN_FLIGHT = 2,
    DEFAULT_STREAMING_BUDGET = 8 << 20,
    LARGE_DRAW_IN_SOFTWARE = 1 << 10,
    LARGE_DRAW_IN_HARDWARE = 1 << 15
};

typedef struct adapter_list {
    gesso_adapter adapters[GSO_MAX_ADAPTERS];
    size_t count;
    size_t order[GSO_MAX_ADAPTERS]; /* the fastest kind first */
} adapter_list;

gso_device_state gso_device;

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

bool gso_enter(const char *call) {
    gso_name_call(call);
    return on_device_thread ||
           (gso_check_device() &&
            gso_fail(GESSO_ERROR_THREAD, "this call belongs to the thread that made the device"));
}

static bool enter_without_device(const char *call) {
    gso_name_call(call);
    return !live || gso_fail(GESSO_ERROR_STATE, "there is a device: call gesso_shutdown first");
}

static bool open_api(const gesso_desc *desc, adapter_list *list) {
    static const gesso_adapter_kind fastest_first[] = {
        GESSO_ADAPTER_DISCRETE, GESSO_ADAPTER_UNKNOWN, GESSO_ADAPTER_INTEGRATED,
        GESSO_ADAPTER_SOFTWARE};
    *list = (adapter_list){0};
    if (!gso_open_api(desc, list->adapters, &list->count)) {
        return false;
    }
    size_t ranked = 0;
    for (size_t kind = 0; kind < GSO_COUNT_OF(fastest_first); kind++) {
        for (size_t i = 0; i < list->count; i++) {
            if (list->adapters[i].kind == fastest_first[kind]) {
                list->order[ranked++] = i;
            }
        }
    }
    return true;
}

static bool contains_in_any_case(const char *text, const char *part) {
    for (; *text; text++) {
        size_t same = 0;
        while (part[same] && tolower((uint8_t)text[same]) == tolower((uint8_t)part[same])) {
            same++;
        }
        if (!part[same]) {
            return true;
        }
    }
    return false;
}

static bool choose_adapter(const adapter_list *list, const char *wanted, size_t *chosen) {
    char names[2 * GESSO_ADAPTER_NAME_BYTES] = "";
    for (size_t rank = 0; rank < list->count; rank++) {
        const char *name = list->adapters[list->order[rank]].name;
        if (!wanted || contains_in_any_case(name, wanted)) {
            *chosen = list->order[rank];
            return true;
        }
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s\"%s\"", rank ? ", " : "", name);
    }
    return gso_fail(GESSO_ERROR_NO_DEVICE, "no adapter has \"%s\" in its name; there is %s", wanted,
                    names);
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

static bool create_device(const gesso_desc *desc, const adapter_list *list) {
    size_t adapter = 0;
    gso_device_info info = {0};
    if (!choose_adapter(list, desc->adapter, &adapter) ||
        !gso_create_api_device(desc, adapter, &info)) {
        return false;
    }
    if (info.caps.adapter.name[0] == '\0') {
        info.caps.adapter = list->adapters[adapter];
    }
    bool software = info.caps.adapter.kind == GESSO_ADAPTER_SOFTWARE;
    gso_device = (gso_device_state){
        .desc = *desc,
        .caps = info.caps,
        .traits = info.traits,
        .large_draw = software ? LARGE_DRAW_IN_SOFTWARE : LARGE_DRAW_IN_HARDWARE,
    };
    gso_device.desc.adapter = NULL;
    gso_device.desc.cache_folder = NULL;
    gso_formats_init(info.formats);
    gso_submissions_init();
    gso_frames_init();
    return true;
}

static bool open_device(const gesso_desc *desc) {
    adapter_list list;
    if (!open_api(desc, &list)) {
        return false;
    }
    if (!create_device(desc, &list)) {
        gso_close_api();
        return false;
    }
    return true;
}

const char *gesso_backend(void) {
    return gso_backend_name;
}

size_t gesso_adapters(gesso_adapter *adapters, size_t capacity) {
    adapter_list list;
    if (!enter_without_device(__func__) ||
        (capacity > 0 && !gso_check_pointer("adapters", adapters)) ||
        !open_api(&(gesso_desc){0}, &list)) {
        return 0;
    }
    for (size_t rank = 0; rank < list.count && rank < capacity; rank++) {
        adapters[rank] = list.adapters[list.order[rank]];
    }
    gso_close_api();
    return list.count;
}

bool gesso_init(const gesso_desc *desc) {
    gesso_desc resolved = desc ? *desc : (gesso_desc){0};
    if (!enter_without_device(__func__) || !resolve_desc(&resolved) ||
        !gso_cache_open(resolved.cache_folder)) {
        return false;
    }
    if (!open_device(&resolved)) {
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
    if (!live || !gso_enter(__func__) || !gso_check_no_parts()) {
        return;
    }
    gso_queue_shutdown();
    gso_frames_shutdown();
    gso_submissions_shutdown();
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

    gso_destroy_api_device();
    gso_close_api();
    gso_cache_close();
}

const gesso_caps *gesso_get_caps(void) {
    static const gesso_caps none;
    return live ? &gso_device.caps : &none;
}
