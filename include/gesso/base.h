/* Handles, byte ranges and the limits that are the same on every device. */
#ifndef GESSO_BASE_H
#define GESSO_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define GESSO_API extern "C"
#define GESSO_LITERAL(type) type
#define GESSO_STATIC_ASSERT static_assert
#else
#define GESSO_API extern
#define GESSO_LITERAL(type) (type)
#define GESSO_STATIC_ASSERT _Static_assert
#endif

/* Lets the compiler check a printf-style call. */
#if defined(__clang__)
#define GESSO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#elif defined(__GNUC__)
#define GESSO_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define GESSO_PRINTF(text, first)
#endif

/* Begins a function, private to its file, that runs before main or when its library is loaded. */
#if defined(__GNUC__) || defined(__clang__)
#define GESSO_BEFORE_MAIN(name) __attribute__((constructor)) static void name(void)
#else
#define GESSO_BEFORE_MAIN(name) \
    GESSO_STATIC_ASSERT(0, "with this compiler, call gesso_register from main"); \
    static void name(void)
#endif

enum {
    GESSO_MAX_COLOR_TARGETS = 8,
    GESSO_MAX_VERTEX_ATTRIBUTES = 16,
    GESSO_MAX_VERTEX_STREAMS = 4,
    GESSO_MAX_VERTEX_STRIDE = 2048,
    GESSO_MAX_UNIFORM_SLOTS = 6,
    GESSO_MAX_TEXTURE_SLOTS = 16,
    GESSO_MAX_STORAGE_SLOTS = 8, /* shared by storage buffers and storage images */
    GESSO_MAX_UNIFORM_BYTES = 16384,
    GESSO_MAX_DRAW_DATA_BYTES = 256,
    GESSO_STORAGE_ALIGNMENT = 256 /* of the offset at which a storage buffer is bound */
};

/*
 * A handle with id 0 names nothing. No id is ever given out twice, so a handle that outlives its
 * object is always refused. Destroying a zero handle does nothing. An object can be destroyed
 * while a pass, another object or the GPU still uses it.
 */
#define GESSO_HANDLE(name) \
    typedef struct name { \
        uint64_t id; \
    } name

GESSO_HANDLE(gesso_buffer);
GESSO_HANDLE(gesso_mesh);
GESSO_HANDLE(gesso_texture);
GESSO_HANDLE(gesso_sampler);
GESSO_HANDLE(gesso_shader);
GESSO_HANDLE(gesso_pipeline);
GESSO_HANDLE(gesso_pass);
GESSO_HANDLE(gesso_query);
GESSO_HANDLE(gesso_readback);
GESSO_HANDLE(gesso_surface);

/* Memory that a call reads. Gesso keeps no pointer to it. */
typedef struct gesso_bytes {
    const void *data;
    size_t size;
} gesso_bytes;

/* Memory that a call fills. */
typedef struct gesso_output {
    void *data;
    size_t size;
} gesso_output;

/* All the bytes of a variable or an array. */
#define GESSO_BYTES(object) (GESSO_LITERAL(gesso_bytes){&(object), sizeof(object)})
#define GESSO_OUTPUT(object) (GESSO_LITERAL(gesso_output){&(object), sizeof(object)})
#define GESSO_NO_BYTES (GESSO_LITERAL(gesso_bytes){NULL, 0})

/*
 * A field for which zero is a legal value but not the default. Write `.field = GESSO_SET(x)`.
 * A value other than zero counts as set.
 */
typedef struct gesso_optional_float {
    float value;
    bool set;
} gesso_optional_float;

typedef struct gesso_optional_count {
    uint32_t value;
    bool set;
} gesso_optional_count;

#define GESSO_SET(value) \
    { (value), true }

/* Linear values. They are encoded on the way into an sRGB target. */
typedef struct gesso_color {
    float r, g, b, a;
} gesso_color;

/* Passes when `new value  <compare>  stored value`. */
typedef enum gesso_compare {
    GESSO_COMPARE_NONE, /* no test */
    GESSO_NEVER,
    GESSO_LESS,
    GESSO_EQUAL,
    GESSO_LESS_EQUAL,
    GESSO_GREATER,
    GESSO_NOT_EQUAL,
    GESSO_GREATER_EQUAL,
    GESSO_ALWAYS,
    GESSO_COMPARE_COUNT
} gesso_compare;

#endif
