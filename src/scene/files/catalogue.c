#include "scene/files/catalogue.h"

#include "scene/files/paths.h"
#include "scene/files/read.h"
#include "scene/types.h"
#include "scene/values.h"

#include <gesso/memory.h>
#include <gesso/prototypes.h>

enum { FIRST_CAPACITY = 16 };

/* The id's slot, or the empty one that it would take. */
static uint32_t *slot_of(const gso_catalogue *catalogue, const char *id) {
    for (size_t index = (size_t)gso_text_key(id);; index++) {
        uint32_t *slot = &catalogue->slots[index & (2 * catalogue->capacity - 1)];
        if (!*slot || strcmp(catalogue->listings[*slot - 1].prototype->id, id) == 0) {
            return slot;
        }
    }
}

gso_listing *gso_catalogue_find(const gso_catalogue *catalogue, const char *id) {
    uint32_t slot = catalogue && catalogue->count ? *slot_of(catalogue, id) : 0;
    return slot ? &catalogue->listings[slot - 1] : NULL;
}

static bool make_room(gso_catalogue *catalogue) {
    if (catalogue->count < catalogue->capacity) {
        return true;
    }
    size_t capacity = catalogue->capacity ? 2 * catalogue->capacity : FIRST_CAPACITY;
    gso_listing *listings = gesso_reallocate(catalogue->listings, capacity * sizeof *listings);
    catalogue->listings = listings ? listings : catalogue->listings;
    uint32_t *slots = listings ? gesso_allocate(2 * capacity, sizeof *slots) : NULL;
    if (!slots) {
        return false;
    }
    gesso_free(catalogue->slots);
    catalogue->slots = slots;
    catalogue->capacity = capacity;
    for (uint32_t i = 0; i < catalogue->count; i++) {
        *slot_of(catalogue, listings[i].prototype->id) = i + 1;
    }
    return true;
}

/* The newest go first, so no other id's search ever passed through a slot that is emptied. */
static void keep_only(gso_catalogue *catalogue, size_t count, size_t file_count) {
    while (catalogue->count > count) {
        gso_prototype *prototype = catalogue->listings[--catalogue->count].prototype;
        *slot_of(catalogue, prototype->id) = 0;
        gso_prototype_release(prototype);
    }
    while (catalogue->file_count > file_count) {
        gesso_free(catalogue->files[--catalogue->file_count]);
    }
}

void gso_catalogue_free(gso_catalogue *catalogue) {
    keep_only(catalogue, 0, 0);
    gesso_free(catalogue->files);
    gesso_free(catalogue->listings);
    gesso_free(catalogue->slots);
    *catalogue = (gso_catalogue){0};
}

void gso_catalogue_describe_unknown(const gso_catalogue *catalogue, const char *id,
                                    char message[GSO_MESSAGE_BYTES]) {
    gso_nearest nearest = {.wanted = id};
    for (size_t i = 0; i < catalogue->count; i++) {
        gso_nearest_consider(&nearest, catalogue->listings[i].prototype->id);
    }
    snprintf(message, GSO_MESSAGE_BYTES, "unknown prototype \"%.80s\"%s", id,
             nearest.name ? gso_nearest_hint(&nearest) : "; there are none");
}

static void report_unknown_class(gso_source *source, yyjson_val *name) {
    gso_nearest nearest = {.wanted = gso_json_text(name)};
    const gesso_type *elsewhere = NULL;
    size_t count = gesso_types(NULL, NULL, 0);
    const gesso_type **types = gesso_allocate(count + 1, sizeof *types);
    count = types ? gesso_types(NULL, types, count) : 0;
    for (size_t i = 0; i < count; i++) {
        if (types[i]->schema) {
            gso_nearest_consider(&nearest, types[i]->class_name);
            elsewhere = strcmp(types[i]->class_name, nearest.wanted) == 0 ? types[i] : elsewhere;
        }
    }
    gesso_free(types);
    if (elsewhere) {
        gso_source_fail(source, name, "type \"%s\" is in group \"%s\", which is not selected",
                        nearest.wanted, elsewhere->group);
    } else {
        gso_source_fail(source, name, "unknown type \"%.80s\"%s", nearest.wanted,
                        gso_nearest_hint(&nearest));
    }
}

/* `old` is the listing that a reload replaces, or NULL. */
static const gesso_type *choose_type(gso_source *source, yyjson_val *name, const gso_listing *old) {
    if (old && gso_listing_has_objects(old)) {
        const gesso_type *type = old->prototype->type;
        if (yyjson_equals_str(name, type->class_name)) {
            return type;
        }
        gso_source_fail(source, name, "\"%.80s\" has objects, so its type must stay \"%s\"",
                        old->prototype->id, type->class_name);
        return NULL;
    }
    const gesso_type *type = gso_type_serving(gso_json_text(name));
    if (!type) {
        report_unknown_class(source, name);
    } else if (!type->schema) {
        gso_source_fail(source, name, "type \"%s\" has no schema, so it cannot have prototypes",
                        type->class_name);
    }
    return type && type->schema ? type : NULL;
}

static bool fill(gso_prototype *prototype, gso_reading *reading, const char *file) {
    reading->fields = prototype->type->schema->prototype;
    reading->values = prototype->values;
    if (!gso_read_fields(reading)) {
        return false;
    }
    if (reading->unknown_keys) {
        yyjson_obj_iter keys = yyjson_obj_iter_with(reading->object);
        yyjson_val *key = gso_next_unknown_key(reading, &keys);
        gso_nearest nearest = gso_nearest_field(reading, key, false);
        return gso_source_fail(reading->source, key, "type \"%s\" has no field \"%.80s\"%s",
                               prototype->type->class_name, nearest.wanted,
                               gso_nearest_hint(&nearest));
    }
    gesso_fault fault;
    return gso_prototype_prepare(prototype, file, &fault) || gso_report_fault(reading, &fault);
}

static bool read_prototype(gso_catalogue *catalogue, gso_source *source, yyjson_val *element,
                           const gso_catalogue *previous) {
    yyjson_val *id_key = gso_source_name_key(source, element, "id");
    yyjson_val *type_key = id_key ? gso_source_name_key(source, element, "type") : NULL;
    if (!type_key) {
        return false;
    }
    const char *id = gso_json_text(gso_json_value(id_key));
    const gso_listing *twin = gso_catalogue_find(catalogue, id);
    if (twin) {
        return gso_source_fail(source, gso_json_value(id_key),
                               "duplicate id \"%.80s\"; the first is prototypes[%zu] of %s", id,
                               twin->index, catalogue->files[twin->file]);
    }
    if (!make_room(catalogue)) {
        return gso_source_out_of_memory(source);
    }
    const gesso_type *type =
        choose_type(source, gso_json_value(type_key), gso_catalogue_find(previous, id));
    gso_prototype *prototype = type ? gso_prototype_create(source->call, type, id) : NULL;
    if (!prototype) {
        return false;
    }
    size_t file = catalogue->file_count - 1;
    catalogue->listings[catalogue->count++] = (gso_listing){prototype, file, source->index};
    *slot_of(catalogue, id) = (uint32_t)catalogue->count;
    gso_reading reading = {.source = source, .object = element, .taken = {id_key, type_key}};
    return fill(prototype, &reading, catalogue->files[file]);
}

bool gso_catalogue_has_file(const gso_catalogue *catalogue, const char *resolved) {
    for (size_t i = 0; resolved && i < catalogue->file_count; i++) {
        if (strcmp(catalogue->files[i], resolved) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_source(gso_catalogue *catalogue, gso_source *source, const char *resolved,
                        const gso_catalogue *previous) {
    if (catalogue->file_count == GESSO_MAX_PROTOTYPE_FILES) {
        return gso_source_fail(source, NULL, "a set can have at most %d prototype files",
                               GESSO_MAX_PROTOTYPE_FILES);
    }
    char **files = gesso_reallocate(catalogue->files, (catalogue->file_count + 1) * sizeof *files);
    catalogue->files = files ? files : catalogue->files;
    char *copy = files && resolved ? gso_text_copy(resolved) : NULL;
    if (!copy) {
        return gso_source_out_of_memory(source);
    }
    files[catalogue->file_count++] = copy;

    source->list = source->prototypes;
    yyjson_arr_iter elements = yyjson_arr_iter_with(gso_json_value(source->list));
    for (source->index = 0; yyjson_arr_iter_has_next(&elements); source->index++) {
        if (!read_prototype(catalogue, source, yyjson_arr_iter_next(&elements), previous)) {
            return false;
        }
    }
    return true;
}

bool gso_catalogue_read(gso_catalogue *catalogue, const gso_request *request) {
    size_t count = catalogue->count;
    size_t file_count = catalogue->file_count;
    char *resolved = gso_full_path(request->path);
    gso_source source = {.call = request->call, .path = request->path};
    bool sound = gso_catalogue_has_file(catalogue, resolved) ||
                 (gso_source_open(&source, false, request->named_by, request->name) &&
                  read_source(catalogue, &source, resolved, request->previous));
    gso_source_close(&source);
    gesso_free(resolved);
    if (!sound) {
        keep_only(catalogue, count, file_count);
    }
    return sound;
}
