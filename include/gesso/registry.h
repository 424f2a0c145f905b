/**
 * @file
 * Types that register themselves, and their objects.
 *
 * A class is a name that a program asks for, such as "tree". A type is one implementation of a
 * class. It has a unique name such as "oak", a version, and a group such as "winter". A class is
 * served by its type of the highest version in the selected group, or else by that in the default
 * group. Of equal versions, the unique name that sorts first wins.
 *
 * An object is an instance of a type. Its state is memory of its own, and its prototype is
 * read-only data that it shares with other objects. No call here needs a device unless a type's own
 * functions do.
 *
 * This is part of `gesso::scene`, and scene.h has its rules for errors and threads.
 */
#ifndef GESSO_REGISTRY_H
#define GESSO_REGISTRY_H

#include <gesso/renderer.h>

/** The group of each type that names none, and the one that is selected at first. */
#define GESSO_DEFAULT_GROUP "default"

/** Names an instance of a type. */
GESSO_HANDLE(gesso_object);

/* Defined in fields.h, which the registry does not need. */
struct gesso_schema;

/**
 * One implementation of a class. Only `class_name` and `name` are needed.
 *
 * Any of the functions may be NULL. Their `state` is that of one object. One that returns false
 * should first report why, with gesso_report, and free what it took.
 */
typedef struct gesso_type {
    /** The class that it implements. */
    const char *class_name;
    /** NULL or empty means GESSO_DEFAULT_GROUP. */
    const char *group;
    /** It must be unique among all types. */
    const char *name;
    /** Within a group, the highest version serves the class. */
    uint32_t version;
    /**
     * The bytes of each object's state, which may be 0. A state starts as zero, or with the
     * schema's defaults, and never moves.
     */
    size_t state_size;
    /** The fields that files hold for it (see fields.h). With NULL it cannot be named in a file. */
    const struct gesso_schema *schema;
    /** Anything else that the users of the class agree on. Gesso does not read it. */
    const void *methods;

    /** Runs before the type's first object is made, to make what its objects share. */
    bool (*start)(void);
    /** Runs after the type's last object is destroyed. A later object starts the type again. */
    void (*stop)(void);

    /**
     * Sets up a new object. If it returns false, there is no object and `destroy` is not called.
     */
    bool (*create)(void *state);
    /**
     * Takes the place of `create` for a clone, whose `state` is already a copy of the original's
     * bytes. A type that has `destroy` cannot be cloned without it.
     */
    bool (*clone)(void *state, const void *original);
    /** Frees what an object owns, before its state is freed. */
    void (*destroy)(void *state);

    /** Is called by gesso_object_update. */
    void (*update)(void *state, float seconds);
    /** Is called by each renderer that the object has subscribed to, with the state as `self`. */
    gesso_render_function *draw;
} gesso_type;

/** What GESSO_REGISTER_TYPE gives to gesso_register. */
typedef struct gesso_registration {
    const gesso_type *type;          /**< The type to register. */
    const char *file;                /**< The source file that errors name. It may be NULL. */
    int line;                        /**< The line that errors name. */
    struct gesso_registration *next; /**< Gesso's own. Leave it NULL. */
} gesso_registration;

/**
 * Defines and registers a type. Write it outside any function, with the fields of a gesso_type.
 *
 *     GESSO_REGISTER_TYPE(.class_name = "tree", .name = "oak", .draw = draw_oak);
 *
 * It takes effect before main, or when its plug-in is loaded. Nothing refers to such a type, so
 * link a static library that holds types with CMake's `gesso_link_types`. In C++, give the fields
 * in the order of the structure.
 */
#define GESSO_REGISTER_TYPE(...) GESSO_REGISTER_ON_LINE(__LINE__, __VA_ARGS__)

/** A step of GESSO_REGISTER_TYPE, not for direct use: it expands the line number. */
#define GESSO_REGISTER_ON_LINE(line, ...) GESSO_REGISTER_AS(line, __VA_ARGS__)

/** A step of GESSO_REGISTER_TYPE, not for direct use: it names its variables after the line. */
#define GESSO_REGISTER_AS(line, ...) \
    GESSO_DEFINE_TYPE(gesso_type_##line, __VA_ARGS__) \
    GESSO_BEFORE_MAIN(gesso_register_##line) { \
        static gesso_registration registration = {&gesso_type_##line, __FILE__, line, NULL}; \
        gesso_register(&registration); \
    } \
    GESSO_STATIC_ASSERT(1, "takes the semicolon")

/* clang-format off */
/**
 * A step of GESSO_REGISTER_TYPE, not for direct use: it defines the gesso_type.
 *
 * In C++ it silences the warnings about designators before C++20, and about fields that are left
 * out.
 */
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

/**
 * Registers a type. Call it from main only where GESSO_REGISTER_TYPE does not compile.
 *
 * Gesso keeps the pointer, so the registration and its type must stay alive. It cannot fail: faults
 * show in gesso_types_check.
 */
GESSO_API void gesso_register(gesso_registration *registration);

/**
 * Returns whether every registration is sound. Call it at start-up to stop on a fault.
 *
 * Otherwise the first call that uses the registry reports the fault, and goes on.
 *
 * Errors: GESSO_ERROR_ARGUMENT for a type that lacks a name or a class, or for two types of one
 * unique name, with the file and line of each. Neither of those two can be found or created.
 */
GESSO_API bool gesso_types_check(void);

/**
 * Lists the names of the classes, and returns how many there are.
 *
 * It writes up to `capacity` of them, sorted, and `names` may be NULL. Each lasts until the plug-in
 * that holds it is unloaded.
 */
GESSO_API size_t gesso_classes(const char **names, size_t capacity);

/** Lists the names of the groups that have a type, as gesso_classes lists the classes. */
GESSO_API size_t gesso_groups(const char **names, size_t capacity);

/**
 * Lists the types of a class, or with NULL of every class, and returns how many there are.
 *
 * It writes up to `capacity` of them, sorted by unique name, and `types` may be NULL. Each lasts
 * until the plug-in that holds it is unloaded.
 */
GESSO_API size_t gesso_types(const char *class_name, const gesso_type **types, size_t capacity);

/**
 * Chooses the group that serves classes from now on. NULL means GESSO_DEFAULT_GROUP.
 *
 * Objects that exist keep their types. If the group's last type is unloaded, the default group is
 * selected again.
 *
 * Errors: GESSO_ERROR_ARGUMENT if no type is in the group.
 */
GESSO_API bool gesso_select_group(const char *group);

/** Returns the name of the selected group, which is never NULL. */
GESSO_API const char *gesso_selected_group(void);

/**
 * Returns the type that now serves a class, or NULL.
 *
 * Errors: GESSO_ERROR_ARGUMENT if the class has no type in the selected group or the default one.
 */
GESSO_API const gesso_type *gesso_type_of_class(const char *class_name);

/**
 * Returns the type that has a unique name, whatever its group, or NULL.
 *
 * Errors: GESSO_ERROR_ARGUMENT if no type has that name.
 */
GESSO_API const gesso_type *gesso_type_named(const char *name);

/**
 * Makes an object of the type that now serves a class.
 *
 * If the type has a schema, the object's prototype holds the schema's defaults.
 *
 * Errors: those of gesso_type_of_class and gesso_object_create_with.
 */
GESSO_API gesso_object gesso_object_create(const char *class_name);

/**
 * Makes an object of the type that has a unique name, whatever its group.
 *
 * Errors: those of gesso_type_named and gesso_object_create_with.
 */
GESSO_API gesso_object gesso_object_create_named(const char *name);

/**
 * Makes an object of a registered type, with a prototype.
 *
 * `prototype` is not copied. One of the program's own must outlive the object, and one from
 * gesso_prototypes_find is kept alive by it. NULL means the schema's defaults, or none if the type
 * has no schema.
 *
 * Errors: whatever the type's `start` and `create` report, and these:
 * - GESSO_ERROR_ARGUMENT if the type is not registered, its schema is unsound, or the prototype was
 *   read for another type.
 * - GESSO_ERROR_USAGE if `prototype` is NULL and the schema's `prepare` refuses the defaults.
 */
GESSO_API gesso_object gesso_object_create_with(const gesso_type *type, const void *prototype);

/**
 * Makes an object with the same type and prototype, and a copy of the state.
 *
 * The clone has subscribed to no renderer.
 *
 * Errors: GESSO_ERROR_USAGE if the type has `destroy` but no `clone`, and whatever its `clone`
 * reports.
 */
GESSO_API gesso_object gesso_object_clone(gesso_object object);

/**
 * Destroys an object, and takes it out of every renderer and its world.
 *
 * An object can be destroyed from inside a draw, even its own.
 */
GESSO_API void gesso_object_destroy(gesso_object object);

/** Returns whether a handle names a live object. It reports no error for one that does not. */
GESSO_API bool gesso_object_exists(gesso_object object);

/** Returns an object's type, or NULL on failure. */
GESSO_API const gesso_type *gesso_object_type(gesso_object object);

/**
 * Returns an object's state, or NULL on failure. It stays where it is until the object is
 * destroyed.
 */
GESSO_API void *gesso_object_state(gesso_object object);

/** Calls the type's `update` with the object's state and `seconds`, if the type has one. */
GESSO_API void gesso_object_update(gesso_object object, float seconds);

/**
 * Has a renderer draw an object with its type's `draw`, as gesso_renderer_subscribe does.
 *
 * Errors: GESSO_ERROR_USAGE if the type has no `draw`.
 */
GESSO_API bool gesso_object_subscribe(gesso_object object, gesso_renderer renderer);

/** Stops a renderer from drawing an object. It does nothing if the object has not subscribed. */
GESSO_API void gesso_object_unsubscribe(gesso_object object, gesso_renderer renderer);

/** Returns whether a renderer draws an object. */
GESSO_API bool gesso_object_has_subscribed(gesso_object object, gesso_renderer renderer);

/** What lies just before each state in memory. Read it through the two functions below. */
typedef struct gesso_object_header {
    gesso_object object;   /**< The object that owns the state. */
    const void *prototype; /**< Its prototype, or NULL if it has none. */
} gesso_object_header;

/** Returns the object that owns `state`, which must be a live object's. That is not checked. */
static inline gesso_object gesso_object_of(const void *state) {
    return ((const gesso_object_header *)state - 1)->object;
}

/** Returns the prototype of the live object that owns `state`, or NULL if it has none. */
static inline const void *gesso_prototype_of(const void *state) {
    return ((const gesso_object_header *)state - 1)->prototype;
}

#endif
