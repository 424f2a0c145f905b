/**
 * @file
 * A type's fields, declared once for its defaults, for loading and for saving.
 *
 * A field is a member of a C structure that files can hold. A type has two such structures: the
 * prototype, which its objects share, and the state, which each has to itself. docs/scene-files.md
 * shows how each kind of field is written in a file.
 *
 *     static const gesso_field STATE[] = {
 *         GESSO_FIELD(tree, position, {0, 0, 0}),
 *         GESSO_FIELD(tree, age, 1),
 *     };
 *     static const gesso_schema SCHEMA = {.state = GESSO_LIST(STATE)};
 *
 * Strings, lists and maps belong to the object or prototype that holds them. In a state, change
 * them only with gesso_string_set and the functions after it, never by assignment. A string field
 * is never NULL.
 *
 * This is part of `gesso::scene`, and scene.h has its rules for errors and threads.
 */
#ifndef GESSO_FIELDS_H
#define GESSO_FIELDS_H

#include <gesso/base.h>

#include <string.h>

enum {
    GESSO_MAX_FIELDS = 256 /**< The most fields in a prototype, or in a state. */
};

/** A list of numbers. All zero is an empty one. */
typedef struct gesso_numbers {
    const double *items; /**< The numbers, in the file's order. */
    size_t count;        /**< The length of `items`. */
} gesso_numbers;

/** A list of strings. All zero is an empty one. */
typedef struct gesso_strings {
    const char *const *items; /**< The strings, in UTF-8. */
    size_t count;             /**< The length of `items`. */
} gesso_strings;

/** One entry of a gesso_map. */
typedef struct gesso_map_entry {
    const char *key; /**< In UTF-8, and unique in its map. */
    double value;    /**< What gesso_map_get returns for the key. */
} gesso_map_entry;

/** A map from strings to numbers. All zero is an empty one. */
typedef struct gesso_map {
    const gesso_map_entry *items; /**< The entries, sorted by the bytes of their keys. */
    size_t count;                 /**< The length of `items`. */
} gesso_map;

/** A quaternion. A file can also give it as three angles in degrees. */
typedef struct gesso_rotation {
    float x, y, z, w; /**< Gesso does not normalise them. (0, 0, 0, 1) is no rotation. */
} gesso_rotation;

/** A scale. A file can also give one number for all three axes. */
typedef struct gesso_scale {
    float x, y, z; /**< The factor along each axis. 1 keeps the size. */
} gesso_scale;

/** The C type of a field. GESSO_FIELD works it out, and 0 is no kind. */
typedef enum gesso_field_kind {
    GESSO_FIELD_BOOL = 1,       /**< `bool` */
    GESSO_FIELD_INT32 = 2,      /**< `int32_t` */
    GESSO_FIELD_UINT32 = 3,     /**< `uint32_t` */
    GESSO_FIELD_INT64 = 4,      /**< `int64_t` */
    GESSO_FIELD_UINT64 = 5,     /**< `uint64_t` */
    GESSO_FIELD_FLOAT = 6,      /**< `float` */
    GESSO_FIELD_DOUBLE = 7,     /**< `double` */
    GESSO_FIELD_VEC2 = 8,       /**< `float[2]` */
    GESSO_FIELD_VEC3 = 9,       /**< `float[3]` */
    GESSO_FIELD_VEC4 = 10,      /**< `float[4]` */
    GESSO_FIELD_COLOR = 11,     /**< gesso_color */
    GESSO_FIELD_ROTATION = 12,  /**< gesso_rotation */
    GESSO_FIELD_SCALE = 13,     /**< gesso_scale */
    GESSO_FIELD_STRING = 14,    /**< `const char *` */
    GESSO_FIELD_NUMBERS = 15,   /**< gesso_numbers */
    GESSO_FIELD_STRINGS = 16,   /**< gesso_strings */
    GESSO_FIELD_MAP = 17,       /**< gesso_map */
    GESSO_FIELD_KIND_COUNT = 18 /**< One more than the last kind. */
} gesso_field_kind;

/** One field. GESSO_FIELD fills this in. */
typedef struct gesso_field {
    /** Its key in files. */
    const char *name;
    /** The member's C type. */
    gesso_field_kind kind;
    /** Of the member, in bytes from the start of its structure. */
    size_t offset;
    /** A whole structure that has the default at `offset`. NULL means zero or empty. */
    const void *initial;
    /** A key that is read as this field too. NULL means none. */
    const char *former_name;
} gesso_field;

/**
 * Initialises a gesso_field for `member` of the structure `type`. The last argument is its default.
 *
 * The member's name is its key, and its C type must be one that gesso_field_kind lists.
 */
#define GESSO_FIELD(type, member, ...) GESSO_RENAMED_FIELD(NULL, type, member, __VA_ARGS__)

/** Works as GESSO_FIELD does, for a member that older files know by the string `former_name`. */
#define GESSO_RENAMED_FIELD(former_name, type, member, ...) \
    { \
        GESSO_QUOTED(member), GESSO_KIND_OF(type, member), offsetof(type, member), \
            GESSO_INITIAL(type, member, __VA_ARGS__), former_name \
    }

/* clang-format off */
/** A step of GESSO_FIELD, not for direct use: it turns a member's name into a string. */
#define GESSO_QUOTED(word) #word

/** A step of GESSO_FIELD, not for direct use: it gives each C type and its kind to a macro. */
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
/** A step of GESSO_FIELD, not for direct use: it ties one C type to its kind. */
#define GESSO_KIND_ROW(pointer, kind) , pointer: kind
/** A step of GESSO_FIELD, not for direct use: it gives a member's kind. */
#define GESSO_KIND_OF(type, member) _Generic(&((type *)0)->member GESSO_EACH_KIND(GESSO_KIND_ROW))
/** A step of GESSO_FIELD, not for direct use: it makes a structure that holds a default. */
#define GESSO_INITIAL(type, member, ...) &(const type){.member = __VA_ARGS__}
#endif
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

/** Initialises a gesso_fields, gesso_numbers, gesso_strings or gesso_map from an array. */
#define GESSO_LIST(array) \
    { (array), sizeof(array) / sizeof((array)[0]) }

/** The fields of one structure. All zero is none. Initialise it with GESSO_LIST. */
typedef struct gesso_fields {
    const gesso_field *items; /**< At most GESSO_MAX_FIELDS, with no name or member twice. */
    size_t count;             /**< The length of `items`. */
} gesso_fields;

/** Why a type refuses the values that were read. The loader adds the file and the place in it. */
typedef struct gesso_fault {
    const char *field; /**< The name of the field that is at fault, or NULL. */
    char reason[512];  /**< What is wrong, ending in a zero byte. */
} gesso_fault;

/**
 * What files hold for a type. Any of its functions may be NULL.
 *
 * Members that are not listed as fields start as zero, and are neither read nor saved.
 */
typedef struct gesso_schema {
    /** The size of the prototype's structure. It may be 0. */
    size_t prototype_size;
    /** The fields of the prototype. None may be named "id" or "type". */
    gesso_fields prototype;
    /** The fields of an object's state. None may be named "prototype". */
    gesso_fields state;
    /**
     * The names of state fields that the type once had. Where a file has one, it is kept for the
     * next save, with no notice and no error.
     */
    gesso_strings retired;

    /**
     * Checks a new prototype, and fills its other members. To refuse it, return gesso_refuse.
     * `file` is the file that it came from, or NULL if it holds only the defaults. A reload moves
     * the bytes, so no member may point into the structure.
     */
    bool (*prepare)(void *prototype, const char *file, gesso_fault *fault);
    /** Frees what a `prepare` that succeeded took. */
    void (*release)(void *prototype);

    /**
     * Runs once a file's values are in an object's state, which is after the type's `create`. To
     * refuse them, return gesso_refuse.
     */
    bool (*loaded)(void *state, gesso_fault *fault);
} gesso_schema;

/**
 * Fills `fault` and returns false, for a schema's `prepare` or `loaded` to return.
 *
 * `reason` is copied. `field` is not, and may be NULL. `fault` and `reason` must not be NULL.
 */
GESSO_API bool gesso_refuse(gesso_fault *fault, const char *field, const char *reason);

/**
 * Returns the path that the file `file` means by `path`. Free it with gesso_path_free.
 *
 * A relative path is joined to the folder of `file`. An absolute one is only copied, as is any if
 * `file` is NULL. Backslashes in `path` become slashes. It returns NULL on failure.
 */
GESSO_API char *gesso_path_from(const char *file, const char *path);

/** Frees a path from gesso_path_from. NULL is ignored. */
GESSO_API void gesso_path_free(char *path);

/**
 * Gives a string field of a state a copy of `text`, and frees what it held. NULL means empty.
 *
 * Errors: GESSO_ERROR_MEMORY, after which the field is as it was.
 */
GESSO_API bool gesso_string_set(const char **field, const char *text);

/**
 * Gives a list field of a state a copy of `value`, and frees what it held.
 *
 * Errors: GESSO_ERROR_MEMORY, after which the field is as it was.
 */
GESSO_API bool gesso_numbers_set(gesso_numbers *field, gesso_numbers value);

/**
 * Gives a list field of a state a copy of `value` and of its strings, and frees what it held.
 *
 * Errors: GESSO_ERROR_MEMORY, after which the field is as it was.
 */
GESSO_API bool gesso_strings_set(gesso_strings *field, gesso_strings value);

/**
 * Sets the value of a key in a map field of a state. A new key is copied and added.
 *
 * The entries are kept sorted, so adding or removing a key moves those that come after it. Add many
 * keys in rising order.
 *
 * Errors: GESSO_ERROR_MEMORY, after which the field is as it was.
 */
GESSO_API bool gesso_map_set(gesso_map *field, const char *key, double value);

/** Removes a key from a map field of a state. A key that is not there is ignored. */
GESSO_API void gesso_map_remove(gesso_map *field, const char *key);

/** Returns the value of a key, or 0 if it is not there. */
GESSO_API double gesso_map_get(gesso_map map, const char *key);

#endif
