#include "scene/files/write.h"

#include "scene/files/source.h"

#include "scene/values.h"

#include <gesso/memory.h>
#include <gesso/prototypes.h>

#include <errno.h>
#include <math.h>
#include <string.h>
#include <yyjson.h>

/* Powers of ten are exact doubles up to this one. */
enum { MOST_DECIMALS = 22 };

static void refuse_value(gso_writer *writer, const char *reason) {
    if (!writer->fault) {
        writer->fault = reason;
        writer->value_is_at_fault = true;
    }
}

void gso_write_text(gso_writer *writer, const char *text) {
    if (writer->fault) {
        return;
    }
    size_t length = strlen(text);
    writer->size += length;
    if (writer->size > GESSO_MAX_SCENE_FILE_BYTES) {
        writer->fault = "it would be too large to load; the limit is 1 GiB";
    } else if (fwrite(text, 1, length, writer->stream) != length) {
        writer->fault = strerror(errno);
    }
}

static void write_scalar(gso_writer *writer, const yyjson_mut_val *value) {
    yyjson_write_err error;
    char *text = yyjson_mut_val_write_opts(value, 0, &gso_json_allocator, NULL, &error);
    if (text) {
        gso_write_text(writer, text);
    } else if (error.code == YYJSON_WRITE_ERROR_NAN_OR_INF) {
        refuse_value(writer, "has a number that is not finite");
    } else if (error.code == YYJSON_WRITE_ERROR_INVALID_STRING) {
        refuse_value(writer, "has text that is not UTF-8");
    } else if (!writer->fault) {
        writer->fault = error.msg;
    }
    gesso_free(text);
}

void gso_write_string(gso_writer *writer, const char *text) {
    yyjson_mut_val value = {0};
    yyjson_mut_set_str(&value, text ? text : "");
    write_scalar(writer, &value);
}

static void write_double(gso_writer *writer, double number) {
    yyjson_mut_val value = {0};
    yyjson_mut_set_real(&value, number);
    write_scalar(writer, &value);
}

static void write_signed(gso_writer *writer, int64_t number) {
    yyjson_mut_val value = {0};
    yyjson_mut_set_sint(&value, number);
    write_scalar(writer, &value);
}

static void write_unsigned(gso_writer *writer, uint64_t number) {
    yyjson_mut_val value = {0};
    yyjson_mut_set_uint(&value, number);
    write_scalar(writer, &value);
}

/* With the fewest decimals that give the same float: 0.1, and not 0.10000000149011612. */
static void write_float(gso_writer *writer, float number) {
    double power = 1;
    for (int decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
        double rounded = round(number * power) / power;
        if ((float)rounded == number) {
            write_double(writer, rounded);
            return;
        }
        power *= 10;
    }
    write_double(writer, number);
}

static void write_floats(gso_writer *writer, const void *field, size_t size) {
    float numbers[4];
    memcpy(numbers, field, size);
    for (size_t i = 0; i < size / sizeof(float); i++) {
        gso_write_text(writer, i ? ", " : "[");
        write_float(writer, numbers[i]);
    }
    gso_write_text(writer, "]");
}

static void write_numbers(gso_writer *writer, const gesso_numbers *list) {
    gso_write_text(writer, "[");
    for (size_t i = 0; i < list->count; i++) {
        gso_write_text(writer, i ? ", " : "");
        write_double(writer, list->items[i]);
    }
    gso_write_text(writer, "]");
}

static void write_strings(gso_writer *writer, const gesso_strings *list) {
    gso_write_text(writer, "[");
    for (size_t i = 0; i < list->count; i++) {
        gso_write_text(writer, i ? ", " : "");
        gso_write_string(writer, list->items[i]);
    }
    gso_write_text(writer, "]");
}

static void write_map(gso_writer *writer, const gesso_map *map) {
    gso_write_text(writer, "{");
    for (size_t i = 0; i < map->count; i++) {
        if (i && strcmp(map->items[i - 1].key, map->items[i].key) == 0) {
            refuse_value(writer, "has a key twice");
        }
        gso_write_text(writer, i ? ", " : "");
        gso_write_string(writer, map->items[i].key);
        gso_write_text(writer, ": ");
        write_double(writer, map->items[i].value);
    }
    gso_write_text(writer, "}");
}

void gso_write_field(gso_writer *writer, const gesso_field *field, const void *values) {
    const void *value = (const char *)values + field->offset;
    gso_write_string(writer, field->name);
    gso_write_text(writer, ": ");
    switch (field->kind) {
    case GESSO_FIELD_BOOL:
        gso_write_text(writer, *(const bool *)value ? "true" : "false");
        break;
    case GESSO_FIELD_INT32:
        write_signed(writer, *(const int32_t *)value);
        break;
    case GESSO_FIELD_UINT32:
        write_unsigned(writer, *(const uint32_t *)value);
        break;
    case GESSO_FIELD_INT64:
        write_signed(writer, *(const int64_t *)value);
        break;
    case GESSO_FIELD_UINT64:
        write_unsigned(writer, *(const uint64_t *)value);
        break;
    case GESSO_FIELD_FLOAT:
        write_float(writer, *(const float *)value);
        break;
    case GESSO_FIELD_DOUBLE:
        write_double(writer, *(const double *)value);
        break;
    case GESSO_FIELD_STRING:
        gso_write_string(writer, *(const char *const *)value);
        break;
    case GESSO_FIELD_NUMBERS:
        write_numbers(writer, value);
        break;
    case GESSO_FIELD_STRINGS:
        write_strings(writer, value);
        break;
    case GESSO_FIELD_MAP:
        write_map(writer, value);
        break;
    default:
        write_floats(writer, value, gso_field_size(field->kind));
    }
}
