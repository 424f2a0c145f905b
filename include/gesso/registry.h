/*
 * Types that register themselves, and their objects. Part of gesso::scene. Calls belong to one
 * thread at a time, and need no device unless a type's own functions do.
 *
 * A class is what a program asks for ("tree"). A type is one implementation of it, in a group
 * ("winter"). A class is served by the highest version in the selected group, or else by the
 * highest in the default group. Of equal versions, the unique name that sorts first wins.
 */
#ifndef GESSO_REGISTRY_H
#define GESSO_REGISTRY_H

#include <gesso/renderer.h>

#define GESSO_DEFAULT_GROUP "default"

GESSO_HANDLE(gesso_object);

/* A type's prototype fields and state fields. The registry works without one. */
struct gesso_schema;

/* Only the two names are needed. Each function's `state` is that of one object. */
typedef struct gesso_type {
    const char *class_name;
    const char *group; /* default GESSO_DEFAULT_GROUP */
    const char *name;  /* unique among all types */
    uint32_t version;
    size_t state_size; /* it starts as zero, or as the schema says, and never moves */
    const struct gesso_schema *schema;
    const void *methods; /* whatever else the users of the class agree on */

    /* Before the type's first object and after its last, for what they share. */
    bool (*start)(void);
    void (*stop)(void);

    /* One that returns false has reported why and freed what it took; `destroy` is not called. */
    bool (*create)(void *state);
    bool (*clone)(void *state, const void *original); /* `state` is already a copy of the bytes */
    void (*destroy)(void *state);

    void (*update)(void *state, float seconds);
    gesso_render_function *draw; /* its `self` is the state */
} gesso_type;

/* What GESSO_REGISTER_TYPE makes. */
typedef struct gesso_registration {
    const gesso_type *type;
    const char *file;
    int line;
    struct gesso_registration *next;
} gesso_registration;

/*
 * At the foot of a source file, with the fields of a gesso_type:
 *
 *     GESSO_REGISTER_TYPE(.class_name = "tree", .name = "oak", .draw = draw_oak);
 *
 * It takes effect before main, or when its plug-in is loaded. A static library that holds types
 * is linked with CMake's gesso_link_types. In C++, give the fields in the order of the structure.
 */
#define GESSO_REGISTER_TYPE(...) GESSO_REGISTER_ON_LINE(__LINE__, __VA_ARGS__)
#define GESSO_REGISTER_ON_LINE(line, ...) GESSO_REGISTER_AS(line, __VA_ARGS__)
#define GESSO_REGISTER_AS(line, ...) \
    GESSO_DEFINE_TYPE(gesso_type_##line, __VA_ARGS__) \
    GESSO_BEFORE_MAIN(gesso_register_##line) { \
        static gesso_registration registration = {&gesso_type_##line, __FILE__, line, NULL}; \
        gesso_register(&registration); \
    } \
    GESSO_STATIC_ASSERT(1, "takes the semicolon")

/* Before C++20, designators are an extension. Fields that are left out are meant to be zero. */
/* clang-format off */
#if defined(__cplusplus) && (defined(__GNUC__) || defined(__clang__))
#define GESSO_DEFINE_TYPE(name, ...) \
    _Pragma("GCC diagnostic push") \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"") \
    __extension__ static const gesso_type name = {__VA_ARGS__}; \
    _Pragma("GCC diagnostic pop")
#else
#define GESSO_DEFINE_TYPE(name, ...) static const gesso_type name = {__VA_ARGS__};
#endif
/* clang-format on */

/* For GESSO_REGISTER_TYPE. It cannot fail; faults show in gesso_types_check. */
GESSO_API void gesso_register(gesso_registration *registration);

/*
 * Whether every registration is sound. Errors: ARGUMENT for a missing name, or for two types of
 * one unique name, with the file and line of each. Neither of those two can be found or created.
 * The first call that uses the registry reports such a fault too.
 */
GESSO_API bool gesso_types_check(void);

/*
 * Each fills its array with up to `capacity` entries, sorted by name, and returns how many there
 * are. Types and names last until their plug-in is unloaded. A NULL `class_name` means any.
 */
GESSO_API size_t gesso_classes(const char **names, size_t capacity);
GESSO_API size_t gesso_groups(const char **names, size_t capacity);
GESSO_API size_t gesso_types(const char *class_name, const gesso_type **types, size_t capacity);

/*
 * Chooses the group that serves classes from now on; NULL is the default. Objects keep their
 * types. When a group's last type is unloaded, the default returns. Errors: ARGUMENT if no type is
 * in the group.
 */
GESSO_API bool gesso_select_group(const char *group);
GESSO_API const char *gesso_selected_group(void);

/* The type that serves a class, and the type of a unique name. Errors: ARGUMENT if none does. */
GESSO_API const gesso_type *gesso_type_of_class(const char *class_name);
GESSO_API const gesso_type *gesso_type_named(const char *name);

/* Errors: those of the two calls above, and of the type's `start` and `create`. */
GESSO_API gesso_object gesso_object_create(const char *class_name);
GESSO_API gesso_object gesso_object_create_named(const char *name);

/* The long form. `prototype` is shared, can be NULL, and must outlive the object. */
GESSO_API gesso_object gesso_object_create_with(const gesso_type *type, const void *prototype);

/*
 * An object of the same type, prototype and state, subscribed to no renderer. Errors: USAGE if the
 * type has `destroy` but no `clone`, and those of its `clone`.
 */
GESSO_API gesso_object gesso_object_clone(gesso_object object);

/* It leaves every renderer. An object can be destroyed from inside a draw, even its own. */
GESSO_API void gesso_object_destroy(gesso_object object);

/* Reports nothing. */
GESSO_API bool gesso_object_exists(gesso_object object);

/* NULL on failure. The state stays where it is until the object is destroyed. */
GESSO_API const gesso_type *gesso_object_type(gesso_object object);
GESSO_API void *gesso_object_state(gesso_object object);

/* Calls the type's `update`, if it has one. */
GESSO_API void gesso_object_update(gesso_object object, float seconds);

/* As the renderer's own calls, with the type's `draw`. Errors: USAGE, to subscribe without one. */
GESSO_API bool gesso_object_subscribe(gesso_object object, gesso_renderer renderer);
GESSO_API void gesso_object_unsubscribe(gesso_object object, gesso_renderer renderer);
GESSO_API bool gesso_object_has_subscribed(gesso_object object, gesso_renderer renderer);

/* What lies just before each state, for the two functions below. */
typedef struct gesso_object_header {
    gesso_object object;
    const void *prototype;
} gesso_object_header;

static inline gesso_object gesso_object_of(const void *state) {
    return ((const gesso_object_header *)state - 1)->object;
}

static inline const void *gesso_prototype_of(const void *state) {
    return ((const gesso_object_header *)state - 1)->prototype;
}

#endif
