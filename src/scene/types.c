/*
 * Registrations arrive before main, when nothing can be reported, so they wait in a list. The
 * first call that needs them turns them into records.
 */
#include "scene/types.h"

#include <gesso/error.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LIST_BYTES = 400 };

typedef const char *type_key(const gesso_type *type);

static gesso_registration *waiting;
static gso_type_record **records; /* sorted by unique name */
static size_t record_count;
static const gesso_registration *nameless;
static const char *selected = GESSO_DEFAULT_GROUP; /* the text is that of one of its types */

static const char *name_of(const gesso_type *type) {
    return type->name;
}

static const char *class_of(const gesso_type *type) {
    return type->class_name;
}

static const char *group_of(const gesso_type *type) {
    return type->group && type->group[0] ? type->group : GESSO_DEFAULT_GROUP;
}

static const gesso_type *type_at(size_t index) {
    return records[index]->pool.type;
}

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

static gso_type_record *find_by(type_key *key, const char *wanted) {
    for (size_t i = 0; i < record_count; i++) {
        if (strcmp(key(type_at(i)), wanted) == 0) {
            return records[i];
        }
    }
    return NULL;
}

static gso_type_record *find_type(const gesso_type *type) {
    static size_t latest; /* objects tend to be made in runs of one type */
    for (size_t tried = 0; tried < record_count; tried++, latest++) {
        latest = latest < record_count ? latest : 0;
        if (type_at(latest) == type) {
            return records[latest];
        }
    }
    return NULL;
}

static gso_type_record *add_record(const char *call, const gesso_registration *registration,
                                   const void *owner) {
    gso_type_record **grown = realloc(records, (record_count + 1) * sizeof *grown);
    records = grown ? grown : records;
    gso_type_record *record = grown ? malloc(sizeof *record) : NULL;
    if (!record) {
        gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
        return NULL;
    }
    *record = (gso_type_record){registration, owner, .pool.type = registration->type};
    size_t index = record_count++;
    for (; index > 0 && strcmp(type_at(index - 1)->name, registration->type->name) > 0; index--) {
        records[index] = records[index - 1];
    }
    records[index] = record;
    return record;
}

static bool admit(const char *call, const gesso_registration *registration) {
    if (!has_names(registration->type)) {
        nameless = registration;
        return true;
    }
    gso_type_record *rival = find_by(name_of, registration->type->name);
    gso_type_record *record = add_record(call, registration, NULL);
    if (record && rival) {
        record->rival = rival->registration;
        rival->rival = registration;
    }
    return record != NULL;
}

static bool check_all(const char *call) {
    for (; waiting; waiting = waiting->next) {
        if (!admit(call, waiting)) {
            return false;
        }
    }
    for (size_t i = 0; i < record_count; i++) {
        if (records[i]->rival) {
            return report_fault(call, NULL, records[i]->registration, records[i]->rival);
        }
    }
    return !nameless || report_fault(call, NULL, nameless, NULL);
}

static void catch_up(const char *call) {
    if (waiting) {
        check_all(call);
    }
}

void gesso_register(gesso_registration *registration) {
    bool known = !registration || find_type(registration->type);
    for (const gesso_registration *each = waiting; each && !known; each = each->next) {
        known = each == registration;
    }
    if (!known) {
        registration->next = waiting;
        waiting = registration;
    }
}

bool gesso_types_check(void) {
    return check_all(__func__);
}

/* The first value of `key` that sorts after `previous`, or NULL. */
static const char *next_value(type_key *key, const char *previous) {
    const char *next = NULL;
    for (size_t i = 0; i < record_count; i++) {
        const char *value = key(type_at(i));
        if (strcmp(value, previous) > 0 && (!next || strcmp(value, next) < 0)) {
            next = value;
        }
    }
    return next;
}

static size_t list_values(type_key *key, const char **values, size_t capacity) {
    size_t count = 0;
    for (const char *value = next_value(key, ""); value; value = next_value(key, value), count++) {
        if (values && count < capacity) {
            values[count] = value;
        }
    }
    return count;
}

size_t gesso_classes(const char **names, size_t capacity) {
    catch_up(__func__);
    return list_values(class_of, names, capacity);
}

size_t gesso_groups(const char **names, size_t capacity) {
    catch_up(__func__);
    return list_values(group_of, names, capacity);
}

size_t gesso_types(const char *class_name, const gesso_type **types, size_t capacity) {
    catch_up(__func__);
    size_t count = 0;
    for (size_t i = 0; i < record_count; i++) {
        if (class_name && strcmp(class_of(type_at(i)), class_name) != 0) {
            continue;
        }
        if (types && count < capacity) {
            types[count] = type_at(i);
        }
        count++;
    }
    return count;
}

/* Reports a name that no type has, with those that there are. */
static bool report_unknown(const char *call, const char *what, type_key *key, const char *wanted) {
    if (!wanted) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "the %s is null", what);
    }
    char list[LIST_BYTES] = "none";
    size_t length = 0;
    const char *value = next_value(key, "");
    for (; value && length + strlen(value) + 2 < sizeof list; value = next_value(key, value)) {
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s", length ? ", " : "",
                                   value);
    }
    return gesso_report(GESSO_ERROR_ARGUMENT, call, "there is no %s \"%s\"; registered: %s%s", what,
                        wanted, list, value ? " and more" : "");
}

/* Points `selected` at the group's name in a type that is registered. */
static bool select_if_present(const char *group) {
    const gso_type_record *member = find_by(group_of, group);
    if (member) {
        selected = group_of(member->pool.type);
    }
    return member != NULL;
}

bool gesso_select_group(const char *group) {
    catch_up(__func__);
    if (!group || strcmp(group, GESSO_DEFAULT_GROUP) == 0) {
        selected = GESSO_DEFAULT_GROUP;
        return true;
    }
    return select_if_present(group) || report_unknown(__func__, "group", group_of, group);
}

const char *gesso_selected_group(void) {
    return selected;
}

static gso_type_record *newest_in(const char *group, const char *class_name) {
    gso_type_record *best = NULL;
    for (size_t i = 0; i < record_count; i++) {
        const gesso_type *type = type_at(i);
        if (strcmp(class_of(type), class_name) == 0 && strcmp(group_of(type), group) == 0 &&
            (!best || type->version > best->pool.type->version)) {
            best = records[i];
        }
    }
    return best;
}

static gso_type_record *serving(const char *class_name) {
    gso_type_record *record = newest_in(selected, class_name);
    return record ? record : newest_in(GESSO_DEFAULT_GROUP, class_name);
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
    const gso_type_record *elsewhere = class_name ? find_by(class_of, class_name) : NULL;
    if (elsewhere) {
        gesso_report(GESSO_ERROR_ARGUMENT, call,
                     "class \"%s\" is in group \"%s\", which is not selected", class_name,
                     group_of(elsewhere->pool.type));
    } else {
        report_unknown(call, "class", class_of, class_name);
    }
    return NULL;
}

gso_type_record *gso_record_named(const char *call, const char *name) {
    catch_up(call);
    gso_type_record *record = name ? find_by(name_of, name) : NULL;
    if (!record) {
        report_unknown(call, "type", name_of, name);
        return NULL;
    }
    return if_usable(call, record);
}

gso_type_record *gso_record_of_type(const char *call, const gesso_type *type) {
    catch_up(call);
    gso_type_record *record = find_type(type);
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
    gso_type_record *record = find_type(type);
    if (record) {
        record->holds++;
    }
}

void gso_type_release(const gesso_type *type) {
    gso_type_record *record = find_type(type);
    if (record) {
        record->holds--;
    }
}

static bool add_from_plugin(const char *call, const char *path, const gesso_registration *added,
                            const void *owner) {
    if (!has_names(added->type)) {
        return report_fault(call, path, added, NULL);
    }
    const gso_type_record *rival = find_by(name_of, added->type->name);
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
    for (size_t i = 0; i < record_count; i++) {
        if (records[i]->owner == owner && (records[i]->pool.live || records[i]->holds)) {
            return records[i];
        }
    }
    return NULL;
}

/* A name that the program shared with a plug-in is the program's alone once the plug-in goes. */
static void renew_rivals(void) {
    for (size_t i = 0; i < record_count; i++) {
        records[i]->rival = NULL;
        if (i > 0 && strcmp(type_at(i - 1)->name, type_at(i)->name) == 0) {
            records[i]->rival = records[i - 1]->registration;
            records[i - 1]->rival = records[i]->registration;
        }
    }
}

void gso_types_remove(const void *owner) {
    size_t kept = 0;
    for (size_t i = 0; i < record_count; i++) {
        if (records[i]->owner == owner) {
            free(records[i]);
        } else {
            records[kept++] = records[i];
        }
    }
    record_count = kept;
    renew_rivals();
    if (!select_if_present(selected)) {
        selected = GESSO_DEFAULT_GROUP;
    }
}
