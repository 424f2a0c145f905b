#include "scene/files/read.h"

#include "scene/values.h"

#include <gesso/memory.h>

#include <math.h>

/* The least double that rounds to an infinite float, and the last before whole ones have gaps. */
static const double FLOAT_OVERFLOW = 0x1.ffffffp127;
static const double LAST_EXACT_WHOLE = 0x1p53 - 1;
static const double HALF_DEGREE = 3.14159265358979323846 / 360;

static const char *const EXPECTED[GESSO_FIELD_KIND_COUNT] = {
    [GESSO_FIELD_BOOL] = "true or false",
    [GESSO_FIELD_INT32] = "a whole number from -2147483648 to 2147483647",
    [GESSO_FIELD_UINT32] = "a whole number from 0 to 4294967295",
    [GESSO_FIELD_INT64] = "a whole number from -9223372036854775808 to 9223372036854775807",
    [GESSO_FIELD_UINT64] = "a whole number from 0 to 18446744073709551615",
    [GESSO_FIELD_FLOAT] = "a number",
    [GESSO_FIELD_DOUBLE] = "a number",
    [GESSO_FIELD_VEC2] = "a list of 2 numbers",
    [GESSO_FIELD_VEC3] = "a list of 3 numbers",
    [GESSO_FIELD_VEC4] = "a list of 4 numbers",
    [GESSO_FIELD_COLOR] = "a list of 3 or 4 numbers",
    [GESSO_FIELD_ROTATION] = "a list of 3 angles in degrees, or the 4 numbers of a quaternion",
    [GESSO_FIELD_SCALE] = "a number or a list of 3 numbers",
    [GESSO_FIELD_STRING] = "a string",
    [GESSO_FIELD_NUMBERS] = "a list of numbers",
    [GESSO_FIELD_STRINGS] = "a list of strings",
    [GESSO_FIELD_MAP] = "an object whose values are numbers",
};

/* One key of an object, on its way into a field. */
typedef struct entry {
    gso_source *source;
    yyjson_val *key, *value;
    gesso_field_kind kind;
    void *field;
} entry;

static bool is_number(yyjson_val *value) {
    return yyjson_is_num(value) || yyjson_is_raw(value);
}

/* `found` is the value, or the element of it, that is wrong. */
static bool refuse(const entry *at, yyjson_val *found) {
    char count[sizeof " of 18446744073709551615"] = "";
    if (yyjson_is_arr(found)) {
        snprintf(count, sizeof count, " of %zu", yyjson_arr_size(found));
    }
    return gso_source_fail(at->source, at->key, "\"%s\" must be %s, %s %s%s",
                           gso_json_text(at->key), EXPECTED[at->kind],
                           found == at->value ? "not" : "but it holds", gso_json_kind(found),
                           count);
}

static bool refuse_size(const entry *at) {
    return gso_source_fail(at->source, at->key, "\"%s\" has a number that is too large",
                           gso_json_text(at->key));
}

static bool read_double(const entry *at, yyjson_val *value, double *number) {
    /* Raw text is a whole number past 64 bits, or one past any double. */
    yyjson_val parsed;
    if (yyjson_is_raw(value)) {
        if (!yyjson_read_number(yyjson_get_raw(value), &parsed, 0, NULL, NULL)) {
            return refuse_size(at);
        }
        value = &parsed;
    }
    *number = yyjson_get_num(value);
    return yyjson_is_num(value) || refuse(at, value);
}

static bool read_float(const entry *at, yyjson_val *value, float *number) {
    double wide = 0;
    if (!read_double(at, value, &wide)) {
        return false;
    }
    if (fabs(wide) >= FLOAT_OVERFLOW) {
        return refuse_size(at);
    }
    *number = (float)wide;
    return true;
}

static bool read_floats(const entry *at, float *numbers, size_t fewest, size_t most) {
    size_t count = yyjson_arr_size(at->value);
    if (count < fewest || count > most) {
        return refuse(at, at->value);
    }
    yyjson_arr_iter items = yyjson_arr_iter_with(at->value);
    for (size_t i = 0; i < count; i++) {
        if (!read_float(at, yyjson_arr_iter_next(&items), &numbers[i])) {
            return false;
        }
    }
    return true;
}

/* Its bits in two's complement, if it is whole and from `least` to `most`. 3.0 and 1e3 are. */
static bool whole_within(yyjson_val *value, int64_t least, uint64_t most, uint64_t *bits) {
    double real = yyjson_get_num(value);
    if (yyjson_is_int(value)) {
        *bits = yyjson_get_uint(value);
    } else if (yyjson_is_real(value) && real == floor(real) && fabs(real) <= LAST_EXACT_WHOLE) {
        *bits = (uint64_t)(int64_t)real;
    } else {
        return false;
    }
    return real < 0 ? (int64_t)*bits >= least : *bits <= most;
}

static bool read_whole(const entry *at, int64_t least, uint64_t most) {
    uint64_t bits = 0;
    if (!is_number(at->value)) {
        return refuse(at, at->value);
    }
    if (!whole_within(at->value, least, most, &bits)) {
        return gso_source_fail(at->source, at->key, "\"%s\" must be %s", gso_json_text(at->key),
                               EXPECTED[at->kind]);
    }
    if (most <= UINT32_MAX) {
        *(uint32_t *)at->field = (uint32_t)bits;
    } else {
        *(uint64_t *)at->field = bits;
    }
    return true;
}

/* About the world's x, then its y, then its z. */
static gesso_rotation from_angles(const float degrees[3]) {
    double sines[3];
    double cosines[3];
    for (int i = 0; i < 3; i++) {
        sines[i] = sin(degrees[i] * HALF_DEGREE);
        cosines[i] = cos(degrees[i] * HALF_DEGREE);
    }
    return (gesso_rotation){
        (float)(sines[0] * cosines[1] * cosines[2] - cosines[0] * sines[1] * sines[2]),
        (float)(cosines[0] * sines[1] * cosines[2] + sines[0] * cosines[1] * sines[2]),
        (float)(cosines[0] * cosines[1] * sines[2] - sines[0] * sines[1] * cosines[2]),
        (float)(cosines[0] * cosines[1] * cosines[2] + sines[0] * sines[1] * sines[2]),
    };
}

/* A colour or a rotation. */
static bool read_three_or_four(const entry *at) {
    float numbers[4] = {0, 0, 0, 1};
    if (!read_floats(at, numbers, 3, 4)) {
        return false;
    }
    if (at->kind == GESSO_FIELD_ROTATION && yyjson_arr_size(at->value) == 3) {
        *(gesso_rotation *)at->field = from_angles(numbers);
    } else {
        memcpy(at->field, numbers, sizeof numbers);
    }
    return true;
}

static bool read_scale(const entry *at) {
    float numbers[3] = {0};
    bool even = is_number(at->value);
    bool sound = even ? read_float(at, at->value, numbers) : read_floats(at, numbers, 3, 3);
    *(gesso_scale *)at->field =
        (gesso_scale){numbers[0], numbers[even ? 0 : 1], numbers[even ? 0 : 2]};
    return sound;
}

static bool read_text(const entry *at, yyjson_val *value, const char **text) {
    *text = yyjson_get_str(value);
    return gso_json_is_text(value) || refuse(at, value);
}

static bool store(const entry *at, const void *value) {
    return gso_value_set(at->kind, at->field, value) || gso_source_out_of_memory(at->source);
}

static bool read_numbers(const entry *at, double *items, size_t count) {
    yyjson_arr_iter values = yyjson_arr_iter_with(at->value);
    for (size_t i = 0; i < count; i++) {
        if (!read_double(at, yyjson_arr_iter_next(&values), &items[i])) {
            return false;
        }
    }
    return store(at, &(gesso_numbers){items, count});
}

static bool read_strings(const entry *at, const char **items, size_t count) {
    yyjson_arr_iter values = yyjson_arr_iter_with(at->value);
    for (size_t i = 0; i < count; i++) {
        if (!read_text(at, yyjson_arr_iter_next(&values), &items[i])) {
            return false;
        }
    }
    return store(at, &(gesso_strings){items, count});
}

static bool read_map(const entry *at, gesso_map_entry *items, size_t count) {
    yyjson_obj_iter keys = yyjson_obj_iter_with(at->value);
    for (size_t i = 0; i < count; i++) {
        yyjson_val *key = yyjson_obj_iter_next(&keys);
        if (!read_text(at, key, &items[i].key) ||
            !read_double(at, gso_json_value(key), &items[i].value)) {
            return false;
        }
    }
    if (!store(at, &(gesso_map){items, count})) {
        return false;
    }
    const gesso_map_entry *sorted = ((gesso_map *)at->field)->items;
    for (size_t i = 1; i < count; i++) {
        if (strcmp(sorted[i - 1].key, sorted[i].key) == 0) {
            return gso_source_fail(at->source, gso_json_key(at->value, sorted[i].key),
                                   "\"%.80s\" is given twice in \"%s\"", sorted[i].key,
                                   gso_json_text(at->key));
        }
    }
    return true;
}

static bool read_collection(const entry *at) {
    if (at->kind == GESSO_FIELD_MAP ? !yyjson_is_obj(at->value) : !yyjson_is_arr(at->value)) {
        return refuse(at, at->value);
    }
    size_t count = yyjson_get_len(at->value);
    void *items = gesso_allocate(count + 1, sizeof(gesso_map_entry)); /* the largest of the three */
    if (!items) {
        return gso_source_out_of_memory(at->source);
    }
    bool sound = false;
    if (at->kind == GESSO_FIELD_NUMBERS) {
        sound = read_numbers(at, items, count);
    } else if (at->kind == GESSO_FIELD_STRINGS) {
        sound = read_strings(at, items, count);
    } else {
        sound = read_map(at, items, count);
    }
    gesso_free(items);
    return sound;
}

static bool read_entry(const entry *at) {
    const char *text = NULL;
    switch (at->kind) {
    case GESSO_FIELD_BOOL:
        *(bool *)at->field = yyjson_is_true(at->value);
        return yyjson_is_bool(at->value) || refuse(at, at->value);
    case GESSO_FIELD_INT32:
        return read_whole(at, INT32_MIN, INT32_MAX);
    case GESSO_FIELD_UINT32:
        return read_whole(at, 0, UINT32_MAX);
    case GESSO_FIELD_INT64:
        return read_whole(at, INT64_MIN, INT64_MAX);
    case GESSO_FIELD_UINT64:
        return read_whole(at, 0, UINT64_MAX);
    case GESSO_FIELD_FLOAT:
        return read_float(at, at->value, at->field);
    case GESSO_FIELD_DOUBLE:
        return read_double(at, at->value, at->field);
    case GESSO_FIELD_VEC2:
        return read_floats(at, at->field, 2, 2);
    case GESSO_FIELD_VEC3:
        return read_floats(at, at->field, 3, 3);
    case GESSO_FIELD_VEC4:
        return read_floats(at, at->field, 4, 4);
    case GESSO_FIELD_COLOR:
    case GESSO_FIELD_ROTATION:
        return read_three_or_four(at);
    case GESSO_FIELD_SCALE:
        return read_scale(at);
    case GESSO_FIELD_STRING:
        return read_text(at, at->value, &text) && store(at, &text);
    default:
        return read_collection(at);
    }
}

/* Its row, or `fields.count`. Keys tend to come in the table's order, so `likely` is tried first.
 */
static size_t find_field(const gso_reading *reading, yyjson_val *key, size_t likely) {
    gesso_fields fields = reading->fields;
    if (likely < fields.count && yyjson_equals_str(key, fields.items[likely].name)) {
        return likely;
    }
    size_t former = fields.count;
    for (size_t i = 0; i < fields.count; i++) {
        if (yyjson_equals_str(key, fields.items[i].name)) {
            return i;
        }
        former = yyjson_equals_str(key, fields.items[i].former_name) ? i : former;
    }
    /* Beside the present name, a former one is only a key that an earlier save kept. */
    bool outdone =
        former < fields.count && gso_json_key(reading->object, fields.items[former].name);
    return outdone ? fields.count : former;
}

static bool is_taken(const gso_reading *reading, const yyjson_val *key) {
    return key == reading->taken[0] || key == reading->taken[1];
}

static bool is_given(const gso_reading *reading, size_t row) {
    return reading->given[row / 64] >> row % 64 & 1;
}

bool gso_read_fields(gso_reading *reading) {
    yyjson_obj_iter keys = yyjson_obj_iter_with(reading->object);
    size_t likely = 0;
    for (yyjson_val *key; (key = yyjson_obj_iter_next(&keys));) {
        if (is_taken(reading, key)) {
            continue;
        }
        size_t row = find_field(reading, key, likely);
        bool known = row < reading->fields.count;
        if (known
                ? is_given(reading, row)
                : yyjson_equals(key, reading->taken[0]) || yyjson_equals(key, reading->taken[1])) {
            return gso_source_fail(reading->source, key, "\"%s\" is given twice",
                                   known ? reading->fields.items[row].name : gso_json_text(key));
        }
        if (!known) {
            reading->unknown_keys++;
            continue;
        }
        const gesso_field *field = &reading->fields.items[row];
        if (!read_entry(&(entry){reading->source, key, gso_json_value(key), field->kind,
                                 (char *)reading->values + field->offset})) {
            return false;
        }
        reading->given[row / 64] |= (uint64_t)1 << row % 64;
        likely = row + 1;
    }
    return true;
}

yyjson_val *gso_next_unknown_key(const gso_reading *reading, yyjson_obj_iter *keys) {
    yyjson_val *key = yyjson_obj_iter_next(keys);
    while (key && (is_taken(reading, key) || find_field(reading, key, 0) < reading->fields.count)) {
        key = yyjson_obj_iter_next(keys);
    }
    return key;
}

gso_nearest gso_nearest_field(const gso_reading *reading, yyjson_val *key, bool only_absent) {
    gso_nearest nearest = {.wanted = gso_json_text(key)};
    for (size_t i = 0; i < reading->fields.count; i++) {
        if (!only_absent || !is_given(reading, i)) {
            gso_nearest_consider(&nearest, reading->fields.items[i].name);
        }
    }
    return nearest;
}

bool gso_report_fault(const gso_reading *reading, const gesso_fault *fault) {
    yyjson_val *key = gso_json_key(reading->object, fault->field);
    key = key ? key : reading->taken[0];
    if (!fault->field) {
        return gso_source_fail(reading->source, key, "%s", fault->reason);
    }
    return gso_source_fail(reading->source, key, "\"%s\": %s", fault->field, fault->reason);
}
