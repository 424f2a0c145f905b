#include "common/shader/constants.h"

#include "common/base/interned.h"
#include "common/device/device.h"
#include "common/shader/fit.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* The number of constants, if there is none of that name. */
static uint32_t index_of(const gso_blob *blob, const char *name) {
    uint32_t index = 0;
    while (index < gso_constant_count(blob) &&
           strcmp(gso_blob_text(blob, gso_constant_at(blob, index)->name), name) != 0) {
        index++;
    }
    return index;
}

static bool fits_type(const gso_blob_constant *constant, double value) {
    if (constant->scalar == GSO_SCALAR_FLOAT) {
        return fabs(value) <= (double)FLT_MAX || fabs(value) == HUGE_VAL;
    }
    bool is_signed = constant->scalar == GSO_SCALAR_SINT;
    double lowest = is_signed ? INT32_MIN : 0;
    double highest = constant->is_bool ? 1 : is_signed ? (double)INT32_MAX : (double)UINT32_MAX;
    return value >= lowest && value <= highest && value == (double)(int64_t)value;
}

static bool check_value(const gso_shader *shader, uint32_t index, gesso_constant given) {
    const gso_blob_constant *constant = gso_constant_at(shader->blob, index);
    const char *label = gso_label(&shader->object);
    if (!fits_type(constant, given.value)) {
        return gso_fail_field(GESSO_ERROR_MISMATCH,
                              "the %s constant \"%s\" of shader \"%s\" cannot be %.10g",
                              constant->is_bool ? "bool" : gso_scalar_name(constant->scalar),
                              given.name, label, given.value);
    }
    return !constant->is_length || (given.value >= 1 && given.value <= constant->value) ||
           gso_fail_field(GESSO_ERROR_RANGE,
                          "the constant \"%s\" of shader \"%s\" is an array's length, so it can be "
                          "from 1 to its default of %u, and not %.0f",
                          given.name, label, constant->value, given.value);
}

static bool check_entry(const gso_shader *shader, const gesso_constant *given, size_t entry) {
    const char *name = given[entry].name;
    for (size_t earlier = 0; earlier < entry; earlier++) {
        if (given[earlier].name && strcmp(given[earlier].name, name) == 0) {
            return gso_fail_field(GESSO_ERROR_ARGUMENT, "the constant \"%s\" is given twice", name);
        }
    }
    uint32_t index = index_of(shader->blob, name);
    return index < gso_constant_count(shader->blob)
               ? check_value(shader, index, given[entry])
               : gso_fail_field(GESSO_ERROR_MISMATCH, "shader \"%s\" has no constant \"%s\"",
                                gso_label(&shader->object), name);
}

bool gso_check_constants(const gso_shader *shader, const gesso_constant *given) {
    for (size_t i = 0; i < GESSO_MAX_CONSTANTS; i++) {
        if (!given[i].name && given[i].value != 0) {
            return gso_fail_field(GESSO_ERROR_ARGUMENT, "constants[%zu] has a value, but no name",
                                  i);
        }
        if (given[i].name && !check_entry(shader, given, i)) {
            return false;
        }
    }
    return true;
}

bool gso_specialise(const gesso_constant *given, gso_specialisation **made) {
    *made = NULL;
    for (size_t i = 0; i < GESSO_MAX_CONSTANTS; i++) {
        if (!given[i].name) {
            continue;
        }
        *made = *made ? *made : gso_allocate(sizeof **made);
        const char *name = *made ? gso_intern(given[i].name, strlen(given[i].name) + 1) : NULL;
        if (!name) {
            gesso_free(*made);
            *made = NULL;
            return false;
        }
        (*made)->given[i] = (gesso_constant){name, given[i].value};
    }
    return true;
}

static uint32_t bits_of(const gso_blob_constant *constant, double value) {
    if (constant->scalar != GSO_SCALAR_FLOAT) {
        return (uint32_t)(int64_t)value;
    }
    float single = (float)value;
    uint32_t bits;
    memcpy(&bits, &single, sizeof bits);
    return bits;
}

bool gso_apply_constants(const gso_shader *shader, gso_specialisation *own) {
    const gso_blob *blob = shader->blob;
    own->blob = *blob;
    for (const gesso_constant *given = own->given; given < own->given + GESSO_MAX_CONSTANTS;
         given++) {
        uint32_t index = given->name ? index_of(blob, given->name) : gso_constant_count(blob);
        if (index == gso_constant_count(blob)) {
            continue;
        }
        if (!check_value(shader, index, *given)) {
            return false;
        }
        own->blob.constant_values[index] = bits_of(gso_constant_at(blob, index), given->value);
    }
    own->programs.blob = &own->blob;
    return true;
}
