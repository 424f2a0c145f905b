/* What a schema gives an object: default state, and a hold on its prototype. */
#include "scene/state.h"

#include "scene/prototype.h"
#include "scene/types.h"
#include "scene/values.h"

#include <gesso/error.h>
#include <gesso/memory.h>

#include <string.h>

static gso_index prototypes; /* by the address of their values */

gso_prototype *gso_prototype_at(const void *values) {
    return gso_index_find(&prototypes, (uintptr_t)values);
}

static const char *field_fault(gesso_fields fields, size_t index, size_t size, bool of_state) {
    const gesso_field *field = &fields.items[index];
    size_t bytes = gso_field_size(field->kind);
    if (!field->name || !bytes) {
        return "needs a name and a kind";
    }
    if (bytes > size || field->offset > size - bytes) {
        return of_state ? "lies outside state_size" : "lies outside prototype_size";
    }
    if (of_state ? strcmp(field->name, "prototype") == 0
                 : strcmp(field->name, "id") == 0 || strcmp(field->name, "type") == 0) {
        return "has a name that the files use themselves";
    }
    for (size_t i = 0; i < index; i++) {
        if (strcmp(fields.items[i].name, field->name) == 0 ||
            fields.items[i].offset == field->offset) {
            return "is declared twice";
        }
    }
    return index < GESSO_MAX_FIELDS ? NULL : "is past the 256 that a table can have";
}

static bool check_fields(const char *call, const gesso_type *type, bool of_state) {
    gesso_fields fields = of_state ? type->schema->state : type->schema->prototype;
    size_t size = of_state ? type->state_size : type->schema->prototype_size;
    for (size_t i = 0; i < fields.count; i++) {
        const char *fault = field_fault(fields, i, size, of_state);
        if (fault) {
            return gesso_report(GESSO_ERROR_ARGUMENT, call, "field \"%s\" of type \"%s\" %s",
                                fields.items[i].name ? fields.items[i].name : "", type->name,
                                fault);
        }
    }
    return true;
}

static bool report_memory(const char *call, const gesso_type *type) {
    return gesso_report(GESSO_ERROR_MEMORY, call, "out of memory for the fields of type \"%s\"",
                        type->name);
}

gso_prototype *gso_prototype_create(const char *call, const gesso_type *type, const char *id) {
    if (!check_fields(call, type, false) || !check_fields(call, type, true)) {
        return NULL;
    }
    gso_prototype *made = gesso_allocate(1, sizeof *made + type->schema->prototype_size);
    char *copy = id ? gso_text_copy(id) : NULL;
    if (!made || (id && !copy) || !gso_values_init(type->schema->prototype, made->values)) {
        gesso_free(made);
        gesso_free(copy);
        report_memory(call, type);
        return NULL;
    }
    *made = (gso_prototype){.type = type, .id = copy, .holds = 1};
    gso_index_add(&prototypes, &made->by_values, (uintptr_t)made->values, made);
    gso_type_hold(type);
    return made;
}

bool gso_prototype_prepare(gso_prototype *prototype, const char *file, gesso_fault *fault) {
    const gesso_schema *schema = prototype->type->schema;
    gesso_refuse(fault, NULL, "its type refuses it");
    prototype->prepared = !schema->prepare || schema->prepare(prototype->values, file, fault);
    return prototype->prepared;
}

void gso_prototype_release(gso_prototype *prototype) {
    if (!prototype || --prototype->holds > 0) {
        return;
    }
    gso_index_remove(&prototypes, &prototype->by_values);
    if (!prototype->id) {
        gso_record_of_type("gesso_object_destroy", prototype->type)->defaults = NULL;
    }

    const gesso_schema *schema = prototype->type->schema;
    if (prototype->prepared && schema->release) {
        schema->release(prototype->values);
    }
    gso_values_free(schema->prototype, prototype->values);
    gso_type_release(prototype->type);
    gesso_free(prototype->id);
    gesso_free(prototype);
}

void gso_prototype_swap(gso_prototype *a, gso_prototype *b) {
    for (size_t i = 0; i < a->type->schema->prototype_size; i++) {
        unsigned char byte = a->values[i];
        a->values[i] = b->values[i];
        b->values[i] = byte;
    }
}

static gso_prototype *hold_defaults(const char *call, const gesso_type *type) {
    gso_type_record *record = gso_record_of_type(call, type);
    if (record->defaults) {
        record->defaults->holds++;
        return record->defaults;
    }
    gso_prototype *made = gso_prototype_create(call, type, NULL);
    gesso_fault fault;
    if (made && !gso_prototype_prepare(made, NULL, &fault)) {
        gesso_report(GESSO_ERROR_USAGE, call, "type \"%s\" needs a prototype: by default, %s%s%s",
                     type->name, fault.field ? fault.field : "", fault.field ? ": " : "",
                     fault.reason);
        gso_prototype_release(made);
        return NULL;
    }
    record->defaults = made;
    return made;
}

/* A prototype that a program made for itself is the program's to keep alive. */
static bool hold(const char *call, const gesso_type *type, const void *values) {
    gso_prototype *prototype = gso_prototype_at(values);
    if (!prototype) {
        return check_fields(call, type, true);
    }
    if (prototype->type != type) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call,
                            "the prototype is for type \"%s\", not \"%s\"", prototype->type->name,
                            type->name);
    }
    prototype->holds++;
    return true;
}

static bool give_up(const char *call, const gesso_type *type, const void *values) {
    gso_prototype_release(gso_prototype_at(values));
    return report_memory(call, type);
}

bool gso_state_init(const char *call, const gesso_type *type, void *state, const void **prototype) {
    if (!*prototype) {
        gso_prototype *defaults = hold_defaults(call, type);
        if (!defaults) {
            return false;
        }
        *prototype = defaults->values;
    } else if (!hold(call, type, *prototype)) {
        return false;
    }
    return gso_values_init(type->schema->state, state) || give_up(call, type, *prototype);
}

bool gso_state_copy(const char *call, const gesso_type *type, void *state) {
    const void *values = gesso_prototype_of(state);
    return hold(call, type, values) &&
           (gso_values_own(type->schema->state, state) || give_up(call, type, values));
}

void gso_state_free(const gesso_type *type, void *state) {
    gso_values_free(type->schema->state, state);
    gso_prototype_release(gso_prototype_at(gesso_prototype_of(state)));
}
