/*
 * A type's fields, declared once for defaults, loading and saving. Part of gesso::scene. Nothing
 * here needs a device, and calls belong to the registry's thread. docs/scene-files.md shows how
 * each kind is written in a file.
 *
 *     static const gesso_field STATE[] = {
 *         GESSO_FIELD(tree, position, {0, 0, 0}),
 *         GESSO_FIELD(tree, age, 1),
 *     };
 *     static const gesso_schema SCHEMA = {.state = GESSO_LIST(STATE)};
 */
#ifndef GESSO_FIELDS_H
#define GESSO_FIELDS_H

#include <gesso/base.h>

#include <string.h>

enum { GESSO_MAX_FIELDS = 256 /* in one table */ };

/*
 * Strings, lists and maps belong to the object or prototype that holds them. In a state, change
 * them only with the functions at the foot of this file. A string is never NULL.
 */
typedef struct gesso_numbers {
    const double *items;
    size_t count;
} gesso_numbers;

typedef struct gesso_strings {
    const char *const *items;
    size_t count;
} gesso_strings;

typedef struct gesso_map_entry {
    const char *key;
    double value;
} gesso_map_entry;

/* Sorted by the bytes of its keys. */
typedef struct gesso_map {
    const gesso_map_entry *items;
    size_t count;
} gesso_map;

/* A quaternion, which is not normalised. A file can also give three angles. */
typedef struct gesso_rotation {
    float x, y, z, w;
} gesso_rotation;

/* A file can give one number for all three. */
typedef struct gesso_scale {
    float x, y, z;
} gesso_scale;

typedef enum gesso_field_kind {
    GESSO_FIELD_BOOL = 1,
    GESSO_FIELD_INT32,
    GESSO_FIELD_UINT32,
    GESSO_FIELD_INT64,
    GESSO_FIELD_UINT64,
    GESSO_FIELD_FLOAT,
    GESSO_FIELD_DOUBLE,
    GESSO_FIELD_VEC2, /* float[2] */
    GESSO_FIELD_VEC3,
    GESSO_FIELD_VEC4,
    GESSO_FIELD_COLOR,
    GESSO_FIELD_ROTATION,
    GESSO_FIELD_SCALE,
    GESSO_FIELD_STRING, /* const char * */
    GESSO_FIELD_NUMBERS,
    GESSO_FIELD_STRINGS,
    GESSO_FIELD_MAP,
    GESSO_FIELD_KIND_COUNT
} gesso_field_kind;

typedef struct gesso_field {
    const char *name;
    gesso_field_kind kind;
    size_t offset;
    const void *initial;     /* a structure with the default at `offset`; NULL for zero or empty */
    const char *former_name; /* is read as this field too */
} gesso_field;

/* A row for a member of a structure, with its default. The member's C type gives the kind. */
#define GESSO_FIELD(type, member, ...) GESSO_RENAMED_FIELD(NULL, type, member, __VA_ARGS__)

/* The same, for a member that older files know by the string `former_name`. */
#define GESSO_RENAMED_FIELD(former_name, type, member, ...) \
    { \
        GESSO_QUOTED(member), GESSO_KIND_OF(type, member), offsetof(type, member), \
            GESSO_INITIAL(type, member, __VA_ARGS__), former_name \
    }

/* clang-format off */
#define GESSO_QUOTED(word) #word
#define GESSO_EACH_KIND(row) \
    row(bool *, GESSO_FIELD_BOOL) \
    row(int32_t *, GESSO_FIELD_INT32) \
    row(uint32_t *, GESSO_FIELD_UINT32) \
    row(int64_t *, GESSO_FIELD_INT64) \
    row(uint64_t *, GESSO_FIELD_UINT64) \
    row(float *, GESSO_FIELD_FLOAT) \
    row(double *, GESSO_FIELD_DOUBLE) \
    row(float(*)[2], GESSO_FIELD_VEC2) \
    row(float(*)[3], GESSO_FIELD_VEC3) \
    row(float(*)[4], GESSO_FIELD_VEC4) \
    row(gesso_color *, GESSO_FIELD_COLOR) \
    row(gesso_rotation *, GESSO_FIELD_ROTATION) \
    row(gesso_scale *, GESSO_FIELD_SCALE) \
    row(const char **, GESSO_FIELD_STRING) \
    row(gesso_numbers *, GESSO_FIELD_NUMBERS) \
    row(gesso_strings *, GESSO_FIELD_STRINGS) \
    row(gesso_map *, GESSO_FIELD_MAP)

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are types. */
#ifdef __cplusplus
#define GESSO_KIND_ROW(pointer, kind) \
    extern "C++" constexpr gesso_field_kind gesso_kind_at(pointer) { return kind; }
GESSO_EACH_KIND(GESSO_KIND_ROW)
#define GESSO_KIND_OF(type, member) gesso_kind_at(decltype(&static_cast<type *>(nullptr)->member){})
#define GESSO_INITIAL(type, member, ...) \
    []() -> const void * { \
        static type gesso_whole{}; \
        const decltype(gesso_whole.member) gesso_value = __VA_ARGS__; \
        memcpy(&gesso_whole.member, &gesso_value, sizeof gesso_value); \
        return &gesso_whole; \
    }()
#else
#define GESSO_KIND_ROW(pointer, kind) , pointer: kind
#define GESSO_KIND_OF(type, member) _Generic(&((type *)0)->member GESSO_EACH_KIND(GESSO_KIND_ROW))
#define GESSO_INITIAL(type, member, ...) &(const type){.member = __VA_ARGS__}
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/* An array as the initialiser of a table, a list or a map. */
#define GESSO_LIST(array) \
    { (array), sizeof(array) / sizeof((array)[0]) }

typedef struct gesso_fields {
    const gesso_field *items;
    size_t count;
} gesso_fields;

/* Why a type refuses what was read. The loader adds the file and the place. */
typedef struct gesso_fault {
    const char *field; /* optional */
    char reason[512];
} gesso_fault;

/* Members that no table names start as zero, and are neither read nor saved. */
typedef struct gesso_schema {
    size_t prototype_size;
    gesso_fields prototype; /* none is named "id" or "type" */
    gesso_fields state;     /* none is named "prototype" */
    gesso_strings retired;  /* state fields that it once had: kept, without a notice */

    /*
     * Checks a new prototype, and fills its other members. `file` is the one that it came from, or
     * NULL for the defaults alone. A reload moves the bytes, so none may point into the structure.
     */
    bool (*prepare)(void *prototype, const char *file, gesso_fault *fault);
    void (*release)(void *prototype); /* frees what a `prepare` that succeeded took */

    /* Runs once a file's values are in a state, which is after the type's `create`. */
    bool (*loaded)(void *state, gesso_fault *fault);
} gesso_schema;

/* Fills `fault` and returns false. */
GESSO_API bool gesso_refuse(gesso_fault *fault, const char *field, const char *reason);

/*
 * The path that `file` means by `path`, to be given to gesso_path_free. Either slash separates its
 * parts. With no `file` it is a copy. Errors: MEMORY.
 */
GESSO_API char *gesso_path_from(const char *file, const char *path);
GESSO_API void gesso_path_free(char *path);

/* Each gives a field of a state a copy of the value. Errors: MEMORY, which changes nothing. */
GESSO_API bool gesso_string_set(const char **field, const char *text);
GESSO_API bool gesso_numbers_set(gesso_numbers *field, gesso_numbers value);
GESSO_API bool gesso_strings_set(gesso_strings *field, gesso_strings value);
GESSO_API bool gesso_map_set(gesso_map *field, const char *key, double value);

/* A key that is not there is ignored. */
GESSO_API void gesso_map_remove(gesso_map *field, const char *key);

/* 0 for a key that is not there. */
GESSO_API double gesso_map_get(gesso_map map, const char *key);

#endif
