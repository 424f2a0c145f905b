/*
 * From a level or a save to a world. A key that an object's type does not know is a slip if it is
 * very like a field that the object lacks, and is refused. Otherwise it is taken for a field that
 * the type has lost, and is noticed and kept. A type that swaps a field for one of nearly the
 * same name says so in its schema.
 */
#include "os/files.h"
#include "os/os.h"
#include "scene/files/folder.h"
#include "scene/files/paths.h"
#include "scene/files/read.h"
#include "scene/files/sets.h"

#include <gesso/memory.h>

#include <errno.h>

enum { MOST_NOTICES = 32 };

static const char RETIRED_HINT[] = " (if the type once had it, its schema can list it as retired)";

typedef struct loader {
    gso_source source;
    gesso_world_options options;
    gso_world *world;
    bool has_marks; /* in the name of any prototype file */
    struct {
        const gesso_type *type;
        yyjson_val *key;
    } noticed[MOST_NOTICES];
    size_t notices;
} loader;

static void notify(const loader *load, const char *message) {
    if (load->options.notice) {
        load->options.notice(message, load->options.user);
    } else {
        gesso_report(GESSO_ERROR_FILE, load->source.call, "%s", message);
    }
}

/* Once for each key of each type. */
static void notice(loader *load, const gso_reading *reading, const gesso_type *type,
                   yyjson_val *key) {
    if (load->notices > MOST_NOTICES) {
        return;
    }
    for (size_t i = 0; i < load->notices; i++) {
        if (load->noticed[i].type == type && yyjson_equals(load->noticed[i].key, key)) {
            return;
        }
    }
    char message[GSO_MESSAGE_BYTES];
    if (load->notices == MOST_NOTICES) {
        gso_source_describe(&load->source, key, message,
                            "from here on, more unknown keys are kept without a notice");
    } else {
        load->noticed[load->notices].type = type;
        load->noticed[load->notices].key = key;
        gso_nearest nearest = gso_nearest_field(reading, key, false);
        gso_source_describe(&load->source, key, message,
                            "type \"%s\" has no field \"%.80s\", so it is kept but not used%s",
                            type->class_name, nearest.wanted, gso_nearest_hint(&nearest));
    }
    load->notices++;
    notify(load, message);
}

static bool is_retired(const gesso_type *type, yyjson_val *key) {
    for (size_t i = 0; i < type->schema->retired.count; i++) {
        if (yyjson_equals_str(key, type->schema->retired.items[i])) {
            return true;
        }
    }
    return false;
}

static bool nests_within(yyjson_val *value, int depth) {
    if (!yyjson_is_ctn(value)) {
        return true;
    }
    /* An object's children are its keys and values in turn. */
    size_t children = yyjson_get_len(value) * (yyjson_is_obj(value) ? 2 : 1);
    yyjson_val *child = unsafe_yyjson_get_first(value);
    for (; depth > 0 && children > 0 && nests_within(child, depth - 1); children--) {
        child = unsafe_yyjson_get_next(child);
    }
    return depth > 0 && children == 0;
}

static bool admit(loader *load, const gso_reading *reading, const gesso_type *type,
                  yyjson_val *key) {
    const char *name = gso_json_text(key);
    if (!gso_json_is_text(key)) {
        return gso_source_fail(&load->source, key, "a key cannot be %s", gso_json_kind(key));
    }
    if (gso_json_key(reading->object, name) != key) {
        return gso_source_fail(&load->source, key, "\"%.80s\" is given twice", name);
    }
    if (!nests_within(gso_json_value(key), GESSO_MAX_SCENE_NESTING)) {
        return gso_source_fail(&load->source, key, "\"%.80s\" is nested more than %d deep", name,
                               GESSO_MAX_SCENE_NESTING);
    }
    if (is_retired(type, key)) {
        return true;
    }
    gso_nearest nearest = gso_nearest_field(reading, key, !load->options.strict);
    if (load->options.strict || gso_nearest_is_slip(&nearest)) {
        return gso_source_fail(&load->source, key, "type \"%s\" has no field \"%.80s\"%s%s",
                               type->class_name, name, gso_nearest_hint(&nearest), RETIRED_HINT);
    }
    notice(load, reading, type, key);
    return true;
}

static bool append(char **text, const char *separator, yyjson_val *value) {
    char *json = yyjson_val_write_opts(value, 0, &gso_json_allocator, NULL, NULL);
    size_t length = *text ? strlen(*text) : 0;
    size_t added = json ? strlen(separator) + strlen(json) + 1 : 0;
    char *grown = json ? gesso_reallocate(*text, length + added) : NULL;
    if (grown) {
        snprintf(grown + length, added, "%s%s", separator, json);
        *text = grown;
    }
    gesso_free(json);
    return grown != NULL;
}

static bool keep_unknown(loader *load, const gso_reading *reading, gesso_object object) {
    gso_world *world = load->world;
    if (reading->unknown_keys > GESSO_MAX_FIELDS) {
        return gso_source_fail(&load->source, reading->taken[0],
                               "it has %zu unknown keys; the limit is %d", reading->unknown_keys,
                               GESSO_MAX_FIELDS);
    }
    gso_kept *kept = gso_world_add_kept(world, object);
    if (!kept) {
        return gso_source_out_of_memory(&load->source);
    }
    yyjson_obj_iter keys = yyjson_obj_iter_with(reading->object);
    for (yyjson_val *key; (key = gso_next_unknown_key(reading, &keys));) {
        if (!admit(load, reading, gesso_object_type(object), key)) {
            return false;
        }
        if (!append(&kept->text, ", ", key) || !append(&kept->text, ": ", gso_json_value(key))) {
            return gso_source_out_of_memory(&load->source);
        }
    }
    return true;
}

static const gso_prototype *find_prototype(loader *load, yyjson_val *id) {
    const gso_catalogue *catalogue = &load->world->set->catalogue;
    const gso_listing *listing = gso_catalogue_find(catalogue, gso_json_text(id));
    if (!listing) {
        char message[GSO_MESSAGE_BYTES];
        gso_catalogue_describe_unknown(catalogue, gso_json_text(id), message);
        gso_source_fail(&load->source, id, "%s", message);
    }
    return listing ? listing->prototype : NULL;
}

static bool run_loaded(const gesso_schema *schema, const gso_reading *reading) {
    gesso_fault fault;
    gesso_refuse(&fault, NULL, "its type refuses it");
    return schema->loaded(reading->values, &fault) || gso_report_fault(reading, &fault);
}

static bool load_object(loader *load, yyjson_val *element) {
    yyjson_val *key = gso_source_name_key(&load->source, element, "prototype");
    const gso_prototype *prototype = key ? find_prototype(load, gso_json_value(key)) : NULL;
    if (!prototype) {
        return false;
    }
    gesso_object object = gesso_object_create_with(prototype->type, prototype->values);
    if (!object.id) {
        return gso_source_fail(&load->source, key, "an object of \"%.80s\" could not be made",
                               prototype->id);
    }
    load->world->objects[load->world->count++] = object;

    const gesso_schema *schema = prototype->type->schema;
    gso_reading reading = {.source = &load->source,
                           .object = element,
                           .fields = schema->state,
                           .values = gesso_object_state(object),
                           .taken = {key}};
    return gso_read_fields(&reading) &&
           (!reading.unknown_keys || keep_unknown(load, &reading, object)) &&
           (!schema->loaded || run_loaded(schema, &reading));
}

static bool has_marked_name(const gso_source *source) {
    yyjson_arr_iter names = yyjson_arr_iter_with(gso_json_value(source->prototypes));
    for (yyjson_val *name; (name = yyjson_arr_iter_next(&names));) {
        if (yyjson_is_str(name) && gso_marked_part(gso_json_text(name))) {
            return true;
        }
    }
    return false;
}

static bool has_file(const loader *load, const char *path) {
    char *resolved = gso_full_path(path);
    bool has = gso_catalogue_has_file(&load->world->set->catalogue, resolved);
    gesso_free(resolved);
    return has;
}

/*
 * Sets `*found` if the file that `name` means is in the prototype folder. A guess must not pass off
 * one of the program's files as a missing one from elsewhere, such as a mod's. So there is none in
 * a save that marks the program's, and none at a file that is already loaded.
 */
static bool look_in_folder(loader *load, yyjson_val *name, const char *as_written, char **found) {
    const char *marked = gso_marked_part(gso_json_text(name));
    if (marked) {
        return gso_folder_find(marked, found) || gso_source_out_of_memory(&load->source);
    }
    if (load->has_marks || gso_is_plain_file(as_written)) {
        return true;
    }
    if (!gso_folder_guess(gso_json_text(name), found)) {
        return gso_source_out_of_memory(&load->source);
    }
    if (*found && has_file(load, *found)) {
        gesso_free(*found);
        *found = NULL;
    }
    if (*found && load->options.notice) {
        char message[GSO_MESSAGE_BYTES];
        gso_source_describe(&load->source, name, message,
                            "'%.250s' is not there, so '%.250s' is used", as_written, *found);
        notify(load, message);
    }
    return true;
}

static bool read_prototype_file(loader *load, yyjson_val *name, const char *path) {
    gso_source *source = &load->source;
    /* Opening a pipe, or reading a terminal, would wait for ever. */
    errno = 0;
    if (!gso_is_plain_file(path)) {
        const char *cause = errno ? gso_file_fault(errno) : "it is not a plain file";
        const char *marked = gso_marked_part(gso_json_text(name));
        if (marked && gso_prototype_folder()) {
            return gso_source_fail(
                source, name, "there is no file '%.200s' in '%.200s', and cannot read '%s': %s",
                marked, gso_prototype_folder(), path, cause);
        }
        return gso_source_fail(source, name, "cannot read '%s': %s", path, cause);
    }
    gso_request request = {.call = source->call, .path = path, .named_by = source, .name = name};
    return gso_catalogue_read(&load->world->set->catalogue, &request);
}

static bool load_prototype_file(loader *load, yyjson_val *name) {
    gso_source *source = &load->source;
    if (!gso_json_is_text(name) || !yyjson_get_len(name)) {
        return gso_source_fail(source, name, "expected the path of a prototype file, not %s",
                               yyjson_equals_str(name, "") ? "nothing" : gso_json_kind(name));
    }
    char *level = gso_full_path(source->path);
    if (!level) {
        return gso_source_fail(source, name, "cannot find its folder: %s", strerror(errno));
    }
    char *path = gesso_path_from(level, gso_json_text(name));
    char *found = NULL;
    bool sound = path && look_in_folder(load, name, path, &found) &&
                 read_prototype_file(load, name, found ? found : path);
    gesso_free(found);
    gesso_free(path);
    gesso_free(level);
    return sound;
}

static bool load_each(loader *load, yyjson_val *key, bool (*load_one)(loader *, yyjson_val *)) {
    gso_source *source = &load->source;
    source->list = key;
    yyjson_arr_iter elements = yyjson_arr_iter_with(gso_json_value(key));
    for (source->index = 0; yyjson_arr_iter_has_next(&elements); source->index++) {
        if (!load_one(load, yyjson_arr_iter_next(&elements))) {
            return false;
        }
    }
    return true;
}

gesso_world gesso_world_load(const char *path, const gesso_world_options *options) {
    if (!path) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the path is null");
        return (gesso_world){0};
    }
    loader load = {.source = {.call = __func__, .path = path},
                   .options = options ? *options : (gesso_world_options){0},
                   .world = gso_world_create(__func__)};
    if (!load.world) {
        return (gesso_world){0};
    }
    gso_source *source = &load.source;
    bool sound = gso_source_open(source, true, NULL, NULL);
    load.has_marks = sound && has_marked_name(source);
    sound =
        sound && load_each(&load, source->prototypes, load_prototype_file) &&
        gso_world_reserve(__func__, load.world, yyjson_arr_size(gso_json_value(source->objects))) &&
        load_each(&load, source->objects, load_object);
    gso_source_close(source);
    if (!sound) {
        gso_world_destroy(load.world);
        return (gesso_world){0};
    }
    return (gesso_world){load.world->set->id};
}
