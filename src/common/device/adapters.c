#include "common/device/adapters.h"

#include "common/device/device.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct adapter_list {
    gesso_adapter adapters[GSO_MAX_ADAPTERS];
    size_t count;
    size_t order[GSO_MAX_ADAPTERS]; /* the fastest kind first */
} adapter_list;

static bool device_is_open;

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

static bool find_adapter(const adapter_list *list, const char *name, size_t *found) {
    for (size_t rank = 0; name && rank < list->count; rank++) {
        *found = list->order[rank];
        if (strcmp(list->adapters[*found].name, name) == 0) {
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

bool gso_check_adapter(const gesso_desc *desc) {
    adapter_list list;
    if (!open_api(desc, &list)) {
        return false;
    }
    size_t adapter = 0;
    bool found = choose_adapter(&list, desc->adapter, &adapter);
    gso_close_api();
    return found;
}

bool gso_open_device(const gesso_desc *desc, const char *preferred, gso_device_info *info) {
    adapter_list list;
    if (!open_api(desc, &list)) {
        return false;
    }
    size_t adapter = 0;
    *info = (gso_device_info){0};
    device_is_open = (find_adapter(&list, preferred, &adapter) ||
                      choose_adapter(&list, desc->adapter, &adapter)) &&
                     gso_create_api_device(desc, adapter, info);
    if (!device_is_open) {
        gso_close_api();
        return false;
    }
    if (info->caps.adapter.name[0] == '\0') {
        info->caps.adapter = list.adapters[adapter];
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
    adapter_list list;
    if (!gso_enter_without_device(__func__) ||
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
