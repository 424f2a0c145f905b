/*
 * Registrations arrive before main, when nothing can be reported, so they wait in a list. The
 * first call that needs them turns them into records.
 */
#include "scene/types.h"

#include <gesso/error.h>

#include <stdio.h>
#include <string.h>

enum { LIST_BYTES = 400 };

static gesso_registration *waiting; /* the newest first */
static const gesso_registration *oldest_waiting;
static bool has_had_rivals;
static const gesso_registration *nameless;
static const char *selected = GESSO_DEFAULT_GROUP; /* the text is that of one of its types */

static bool has_names(const gesso_type *type) {
    return type && type->name && type->name[0] && type->class_name && type->class_name[0];
}

static const char *file_of(const gesso_registration *registration) {
    return registration->file ? registration->file : "?";
}

/* `plugin` is the path of the one that is being refused for this fault, or NULL. */
static bool report_fault(const char *call, const char *plugin, const gesso_registration *faulty,
                         const gesso_registration *rival) {
    const char *before = plugin ? "cannot load '" : "";
    const char *after = plugin ? "': " : "";
    plugin = plugin ? plugin : "";
    if (!rival) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call,
                            "%s%s%sthe type at %s:%d needs both a class_name and a name", before,
                            plugin, after, file_of(faulty), faulty->line);
    }
    return gesso_report(GESSO_ERROR_ARGUMENT, call,
                        "%s%s%stwo types are named \"%s\": class \"%s\" at %s:%d, and class \"%s\" "
                        "at %s:%d",
                        before, plugin, after, faulty->type->name, faulty->type->class_name,
                        file_of(faulty), faulty->line, rival->type->class_name, file_of(rival),
                        rival->line);
}

static gso_type_record *add_record(const char *call, const gesso_registration *registration,
                                   const void *owner) {
    gso_type_record *record = gso_records_add(registration, owner);
    if (!record) {
        gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
    }
    return record;
}

static const gso_type_record *first_with(gso_type_key *key, const char *value) {
    gso_record_list found = gso_records_list(key, value);
    return found.count ? found.items[0] : NULL;
}

static bool admit(const char *call, const gesso_registration *registration) {
    if (!has_names(registration->type)) {
        nameless = registration;
        return true;
    }
    gso_type_record *rival = gso_records_find_named(registration->type->name);
    gso_type_record *record = add_record(call, registration, NULL);
    if (record && rival) {
        record->rival = rival->registration;
        rival->rival = registration;
        has_had_rivals = true;
    }
    return record != NULL;
}

static bool check_all(const char *call) {
    while (waiting) {
        gesso_registration *next = waiting->next;
        if (!admit(call, waiting)) {
            return false;
        }
        waiting->next = NULL;
        waiting = next;
    }
    gso_record_list all =
        has_had_rivals ? gso_records_list(gso_type_name_of, NULL) : (gso_record_list){0};
    for (size_t i = 0; i < all.count; i++) {
        if (all.items[i]->rival) {
            return report_fault(call, NULL, all.items[i]->registration, all.items[i]->rival);
        }
    }
    return !nameless || report_fault(call, NULL, nameless, NULL);
}

static void catch_up(const char *call) {
    if (waiting) {
        check_all(call);
    }
}

static bool is_waiting(const gesso_registration *registration) {
    return waiting && (registration->next || registration == oldest_waiting);
}

void gesso_register(gesso_registration *registration) {
    if (registration && !is_waiting(registration) && !gso_records_find(registration->type)) {
        oldest_waiting = waiting ? oldest_waiting : registration;
        registration->next = waiting;
        waiting = registration;
    }
}

bool gesso_types_check(void) {
    return check_all(__func__);
}

/* Takes the records with the first value of `key` off a sorted list, and gives that, or NULL. */
static const char *take_value(gso_record_list *list, gso_type_key *key) {
    const char *value = list->count ? key(list->items[0]->pool.type) : NULL;
    while (list->count && strcmp(key(list->items[0]->pool.type), value) == 0) {
        list->items++;
        list->count--;
    }
    return value;
}

static size_t list_values(gso_type_key *key, const char **values, size_t capacity) {
    gso_record_list rest = gso_records_list(key, NULL);
    size_t count = 0;
    for (const char *value; (value = take_value(&rest, key)); count++) {
        if (values && count < capacity) {
            values[count] = value;
        }
    }
    return count;
}

size_t gesso_classes(const char **names, size_t capacity) {
    catch_up(__func__);
    return list_values(gso_class_of, names, capacity);
}

size_t gesso_groups(const char **names, size_t capacity) {
    catch_up(__func__);
    return list_values(gso_group_of, names, capacity);
}

size_t gesso_types(const char *class_name, const gesso_type **types, size_t capacity) {
    catch_up(__func__);
    gso_record_list found =
        gso_records_list(class_name ? gso_class_of : gso_type_name_of, class_name);
    for (size_t i = 0; types && i < found.count && i < capacity; i++) {
        types[i] = found.items[i]->pool.type;
    }
    return found.count;
}

/* Reports a name that no type has, with those that there are. */
static bool report_unknown(const char *call, const char *what, gso_type_key *key,
                           const char *wanted) {
    if (!wanted) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "the %s is null", what);
    }
    char list[LIST_BYTES] = "none";
    size_t length = 0;
    gso_record_list rest = gso_records_list(key, NULL);
    const char *value = take_value(&rest, key);
    for (; value && length + strlen(value) + 2 < sizeof list; value = take_value(&rest, key)) {
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", length ? ", " : "",
                                   value);
    }
    return gesso_report(GESSO_ERROR_ARGUMENT, call, "there is no %s \"%s\"; registered: %s%s", what,
                        wanted, list, value ? " and more" : "");
}

/* Points `selected` at the group's name in a type that is registered. */
static bool select_if_present(const char *group) {
    const gso_type_record *member = first_with(gso_group_of, group);
    if (member) {
        selected = gso_group_of(member->pool.type);
    }
    return member != NULL;
}

bool gesso_select_group(const char *group) {
    catch_up(__func__);
    if (!group || strcmp(group, GESSO_DEFAULT_GROUP) == 0) {
        selected = GESSO_DEFAULT_GROUP;
        return true;
    }
    return select_if_present(group) || report_unknown(__func__, "group", gso_group_of, group);
}

const char *gesso_selected_group(void) {
    return selected;
}

static gso_type_record *serving(const char *class_name) {
    gso_type_record *record = gso_records_find_newest(selected, class_name);
    return record ? record : gso_records_find_newest(GESSO_DEFAULT_GROUP, class_name);
}

static gso_type_record *if_usable(const char *call, gso_type_record *record) {
    if (record->rival) {
        report_fault(call, NULL, record->registration, record->rival);
        return NULL;
    }
    return record;
}

gso_type_record *gso_record_of_class(const char *call, const char *class_name) {
    catch_up(call);
    gso_type_record *record = class_name ? serving(class_name) : NULL;
    if (record) {
        return if_usable(call, record);
    }
    const gso_type_record *elsewhere = class_name ? first_with(gso_class_of, class_name) : NULL;
    if (elsewhere) {
        gesso_report(GESSO_ERROR_ARGUMENT, call,
                     "class \"%s\" is in group \"%s\", which is not selected", class_name,
                     gso_group_of(elsewhere->pool.type));
    } else {
        report_unknown(call, "class", gso_class_of, class_name);
    }
    return NULL;
}

gso_type_record *gso_record_named(const char *call, const char *name) {
    catch_up(call);
    gso_type_record *record = name ? gso_records_find_named(name) : NULL;
    if (!record) {
        report_unknown(call, "type", gso_type_name_of, name);
        return NULL;
    }
    return if_usable(call, record);
}

gso_type_record *gso_record_of_type(const char *call, const gesso_type *type) {
    catch_up(call);
    gso_type_record *record = gso_records_find(type);
    if (!record) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "the type is %s",
                     type ? "not registered, or its plug-in has been unloaded" : "null");
        return NULL;
    }
    return if_usable(call, record);
}

const gesso_type *gesso_type_of_class(const char *class_name) {
    const gso_type_record *record = gso_record_of_class(__func__, class_name);
    return record ? record->pool.type : NULL;
}

const gesso_type *gesso_type_named(const char *name) {
    const gso_type_record *record = gso_record_named(__func__, name);
    return record ? record->pool.type : NULL;
}

const gesso_type *gso_type_serving(const char *class_name) {
    catch_up("gesso_type_of_class");
    const gso_type_record *record = serving(class_name);
    return record ? record->pool.type : NULL;
}

void gso_type_hold(const gesso_type *type) {
    gso_type_record *record = gso_records_find(type);
    if (record) {
        record->holds++;
    }
}

void gso_type_release(const gesso_type *type) {
    gso_type_record *record = gso_records_find(type);
    if (record) {
        record->holds--;
    }
}

static bool add_from_plugin(const char *call, const char *path, const gesso_registration *added,
                            const void *owner) {
    if (!has_names(added->type)) {
        return report_fault(call, path, added, NULL);
    }
    const gso_type_record *rival = gso_records_find_named(added->type->name);
    if (rival) {
        return report_fault(call, path, added, rival->registration);
    }
    return add_record(call, added, owner) != NULL;
}

bool gso_types_add(const char *call, const char *path, const gesso_registration *first,
                   const void *owner) {
    catch_up(call);
    for (const gesso_registration *each = first; each; each = each->next) {
        if (!add_from_plugin(call, path, each, owner)) {
            gso_types_remove(owner);
            return false;
        }
    }
    return true;
}

const gso_type_record *gso_types_in_use(const void *owner) {
    gso_record_list all = gso_records_list(gso_type_name_of, NULL);
    for (size_t i = 0; i < all.count; i++) {
        const gso_type_record *record = all.items[i];
        if (record->owner == owner && (record->pool.live || record->holds)) {
            return record;
        }
    }
    return NULL;
}

/* A name that the program shared with a plug-in is the program's alone once the plug-in goes. */
static void renew_rivals(void) {
    gso_record_list all = gso_records_list(gso_type_name_of, NULL);
    for (size_t i = 0; i < all.count; i++) {
        gso_type_record *record = all.items[i];
        record->rival = NULL;
        if (i > 0 && strcmp(all.items[i - 1]->pool.type->name, record->pool.type->name) == 0) {
            record->rival = all.items[i - 1]->registration;
            all.items[i - 1]->rival = record->registration;
        }
    }
}

void gso_types_remove(const void *owner) {
    gso_records_remove(owner);
    renew_rivals();
    if (!select_if_present(selected)) {
        selected = GESSO_DEFAULT_GROUP;
    }
}
