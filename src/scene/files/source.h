/* A JSON file that is being read, and messages that name a place in it. */
#ifndef GSO_SCENE_SOURCE_H
#define GSO_SCENE_SOURCE_H

#include <gesso/error.h>

#include <stdio.h>
#include <string.h>
#include <yyjson.h>

enum { GSO_MESSAGE_BYTES = 1024 };

/* Has yyjson take its memory as Gesso does. */
extern const yyjson_alc gso_json_allocator;

typedef struct gso_source {
    const char *call;
    const char *path;
    FILE *file;
    char *text; /* parsed in place, so each string and key lies where the file had it */
    size_t size;
    char *original; /* read again for the first message */
    yyjson_doc *document;

    /* The keys of the top-level lists. */
    yyjson_val *prototypes, *objects;
    /* The key of the one that is being read, and the element. */
    yyjson_val *list;
    size_t index;
} gso_source;

/*
 * Parses a file and checks its version and top-level keys; "objects" is one if `is_level`.
 * `named_by` and `name` are the place that asks for the file, or NULL. Close it in either case.
 */
bool gso_source_open(gso_source *source, bool is_level, gso_source *named_by, yyjson_val *name);
void gso_source_close(gso_source *source);

/* "file:line:column: list[index]: message". `at` is a key or a string, or NULL for the list. */
void gso_source_describe(gso_source *source, yyjson_val *at, char message[GSO_MESSAGE_BYTES],
                         const char *format, ...) GESSO_PRINTF(4, 5);

/* Reports such a message, and returns false. */
bool gso_source_fail(gso_source *source, yyjson_val *at, const char *format, ...)
    GESSO_PRINTF(3, 4);

bool gso_source_out_of_memory(const gso_source *source);

/* "a string", "a list" and so on. */
const char *gso_json_kind(yyjson_val *value);

/* The key with this name, or NULL. */
yyjson_val *gso_json_key(yyjson_val *object, const char *name);

/* The key under which an element of a list gives a name; or else it reports, and gives NULL. */
yyjson_val *gso_source_name_key(gso_source *source, yyjson_val *element, const char *name);

static inline yyjson_val *gso_json_value(yyjson_val *key) {
    return yyjson_obj_iter_get_val(key);
}

static inline const char *gso_json_text(yyjson_val *string) {
    return unsafe_yyjson_get_str(string);
}

/* Whether it is a string that C can hold: one with no \u0000 in it. */
static inline bool gso_json_is_text(yyjson_val *value) {
    return yyjson_is_str(value) && strlen(gso_json_text(value)) == yyjson_get_len(value);
}

#endif
