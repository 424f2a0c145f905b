#include "common/device/adapters.h"

#include "common/device/device.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct ranking {
    gso_adapter_list listed;
    size_t order[GSO_MAX_ADAPTERS]; /* the fastest kind first */
} ranking;

/* The search for an adapter that starts. */
typedef struct choice {
    const gesso_desc *desc;
    ranking ranked;
    bool tried[GSO_MAX_ADAPTERS];
    size_t adapter;      /* the one that started, or else the first that would not */
    const char *refusal; /* why that first one would not */
    bool passed_over_hardware;
} choice;

typedef bool name_test(const char *name, const char *wanted);

static bool device_is_open;

/* Two cards of one model must have a name each, or the second could not be chosen. */
static void number_namesakes(gso_adapter_list *list) {
    enum { SUFFIX_BYTES = 24 };
    for (size_t i = list->count; i-- > 0;) {
        char *name = list->adapters[i].name;
        size_t number = 1;
        for (size_t earlier = 0; earlier < i; earlier++) {
            number += strcmp(list->adapters[earlier].name, name) == 0;
        }
        if (number > 1) {
            snprintf(name + GSO_MIN(strlen(name), GESSO_ADAPTER_NAME_BYTES - SUFFIX_BYTES),
                     SUFFIX_BYTES, " #%zu", number);
        }
    }
}

static bool open_api(const gesso_desc *desc, ranking *ranked) {
    *ranked = (ranking){0};
    gso_adapter_list *list = &ranked->listed;
    if ((desc->display.kind != GESSO_DISPLAY_NONE && !gso_check_display(desc->display)) ||
        !gso_open_api(desc, list)) {
        return false;
    }
    number_namesakes(list);
    size_t rank = 0;
    for (size_t slowness = 0; rank < list->count; slowness++) {
        for (size_t i = 0; i < list->count; i++) {
            if (gso_slowness(list->adapters[i].kind) == slowness) {
                ranked->order[rank++] = i;
            }
        }
    }
    return true;
}

static bool is_named(const char *name, const char *wanted) {
    return wanted && strcmp(name, wanted) == 0;
}

static bool contains_in_any_case(const char *name, const char *part) {
    for (; part && *name; name++) {
        size_t same = 0;
        while (part[same] && tolower((uint8_t)name[same]) == tolower((uint8_t)part[same])) {
            same++;
        }
        if (!part[same]) {
            return true;
        }
    }
    return !part;
}

static bool is_allowed(const gesso_desc *desc, const gesso_adapter *adapter) {
    return adapter->kind != GESSO_ADAPTER_SOFTWARE || !desc->hardware_only;
}

/* Starts the fastest adapter that passes the test and that will start. */
static bool start_one(choice *search, name_test *test, const char *wanted) {
    const gso_adapter_list *list = &search->ranked.listed;
    for (size_t rank = 0; rank < list->count; rank++) {
        size_t index = search->ranked.order[rank];
        bool software = list->adapters[index].kind == GESSO_ADAPTER_SOFTWARE;
        if (search->tried[index] || !test(list->adapters[index].name, wanted) ||
            !is_allowed(search->desc, &list->adapters[index])) {
            continue;
        }
        search->tried[index] = true;
        const char *refusal = gso_start_api_adapter(search->desc, index);
        if (!refusal || !search->refusal) {
            search->adapter = index;
            search->refusal = refusal;
        }
        if (!refusal) {
            return true;
        }
        search->passed_over_hardware |= !software;
    }
    return false;
}

/* Whether the wanted adapter exists only without a display, which is then reported. */
static bool explain_headless(const gesso_desc *desc, const char *others) {
    ranking headless;
    if (!open_api(&(gesso_desc){.minimum_caps = desc->minimum_caps}, &headless)) {
        return true;
    }
    gso_close_api();
    for (size_t i = 0; i < headless.listed.count; i++) {
        const gesso_adapter *adapter = &headless.listed.adapters[i];
        if (contains_in_any_case(adapter->name, desc->adapter) && is_allowed(desc, adapter)) {
            gso_report(GESSO_ERROR_DISPLAY,
                       "the adapter \"%s\" cannot show windows on this display; there is also %s",
                       adapter->name, others);
            return true;
        }
    }
    return false;
}

static bool explain_failure(const choice *search) {
    const gso_adapter_list *list = &search->ranked.listed;
    const gesso_desc *desc = search->desc;
    if (search->refusal) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "no adapter can be used: \"%s\" %s",
                        list->adapters[search->adapter].name, search->refusal);
    }
    char names[2 * GESSO_ADAPTER_NAME_BYTES] = "";
    for (size_t rank = 0; rank < list->count; rank++) {
        size_t length = strlen(names);
        snprintf(names + length, sizeof names - length, "%s\"%s\"", rank ? ", " : "",
                 list->adapters[search->ranked.order[rank]].name);
    }
    if (!desc->adapter) {
        return gso_fail(GESSO_ERROR_NO_DEVICE, "no adapter is hardware; there is %s", names);
    }
    if (desc->display.kind != GESSO_DISPLAY_NONE && explain_headless(desc, names)) {
        return false;
    }
    return gso_fail(GESSO_ERROR_NO_DEVICE, "no %sadapter has \"%s\" in its name; there is %s",
                    desc->hardware_only ? "hardware " : "", desc->adapter, names);
}

/* On success the API is open. A whole name comes first, since it can be a part of another. */
static bool choose(choice *search, const gesso_desc *desc, const char *preferred) {
    *search = (choice){.desc = desc};
    if (!open_api(desc, &search->ranked)) {
        return false;
    }
    if (start_one(search, is_named, preferred) || start_one(search, is_named, desc->adapter) ||
        start_one(search, contains_in_any_case, desc->adapter)) {
        return true;
    }
    gso_close_api();
    return explain_failure(search);
}

bool gso_check_adapter(const gesso_desc *desc) {
    choice search;
    bool found = choose(&search, desc, NULL);
    if (found) {
        gso_close_api();
    }
    return found;
}

/* It is no error, since the call succeeds. With no display and no GPU, it is no surprise either. */
static void tell_of_software(const choice *search, const gesso_adapter *adapter) {
    bool has_gpu = search->passed_over_hardware || search->ranked.listed.left_out_hardware;
    if (adapter->kind == GESSO_ADAPTER_SOFTWARE && !search->desc->adapter &&
        (has_gpu || search->desc->display.kind != GESSO_DISPLAY_NONE)) {
        fprintf(stderr, "%s: drawing slowly, in software, on \"%s\": %s for %s\n",
                gso_running_call(), adapter->name,
                has_gpu ? "the GPU's driver cannot be used" : "no GPU has a driver",
                gso_backend_name);
    }
}

bool gso_open_device(const gesso_desc *desc, const char *preferred, gso_device_info *info) {
    choice search;
    if (!choose(&search, desc, preferred)) {
        return false;
    }
    *info = (gso_device_info){0};
    device_is_open = gso_create_api_device(desc, info);
    if (!device_is_open) {
        gso_close_api();
        return false;
    }
    info->caps.adapter = search.ranked.listed.adapters[search.adapter];
    if (!is_named(info->caps.adapter.name, preferred)) {
        tell_of_software(&search, &info->caps.adapter);
    }
    return true;
}

void gso_close_device(void) {
    if (device_is_open) {
        gso_destroy_api_device();
        gso_close_api();
        device_is_open = false;
    }
}

size_t gesso_adapters(gesso_adapter *adapters, size_t capacity) {
    ranking ranked;
    if (!gso_enter_without_device(__func__) ||
        (capacity > 0 && !gso_check_pointer("adapters", adapters)) ||
        !open_api(&(gesso_desc){0}, &ranked)) {
        return 0;
    }
    for (size_t rank = 0; rank < ranked.listed.count && rank < capacity; rank++) {
        adapters[rank] = ranked.listed.adapters[ranked.order[rank]];
    }
    gso_close_api();
    return ranked.listed.count;
}
