/**
 * @file
 * Handles, byte ranges, and the limits that are the same on every device.
 */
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
/** Begins the declaration of a public function, and gives it C linkage in C++. */
#define GESSO_API extern
/** Begins a temporary structure in a way that both C and C++ accept. */
#define GESSO_LITERAL(type) (type)
/** The static assertion of C or of C++. */
#define GESSO_STATIC_ASSERT _Static_assert
#endif

/** Lets the compiler check a printf-style call, given where its format and first value are. */
#if defined(__clang__)
#define GESSO_PRINTF(text, first) __attribute__((format(printf, text, first)))
#elif defined(__GNUC__)
#define GESSO_PRINTF(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define GESSO_PRINTF(text, first)
#endif

/**
 * Begins a function, private to its file, that runs before main or when its library is loaded. It
 * compiles with GCC, Clang and MSVC, and in C++ with any compiler. In C, MSVC's whole-program
 * optimisation (/GL) can remove the function.
 */
#if defined(__GNUC__) || defined(__clang__)
#define GESSO_BEFORE_MAIN(name) __attribute__((constructor)) static void name(void)
#elif defined(__cplusplus)
#define GESSO_BEFORE_MAIN(name) \
    static void name(void); \
    static const bool name##_ran = (name(), true); \
    static void name(void)
#elif defined(_MSC_VER)
/*
 * The start-up code calls each pointer in this section. The compiler would drop a static one that
 * nothing uses, so a global, which other files may define too, holds its address.
 */
#pragma section(".CRT$XCU", read)
#define GESSO_BEFORE_MAIN(name) \
    static void name(void); \
    __declspec(allocate(".CRT$XCU")) static void (*const name##_entry)(void) = name; \
    __declspec(selectany) void (*const *name##_anchor)(void) = &name##_entry; \
    static void name(void)
#else
#define GESSO_BEFORE_MAIN(name) \
    GESSO_STATIC_ASSERT(0, "with this compiler, call gesso_register from main"); \
    static void name(void)
#endif

/** Limits of Gesso itself. A device may have lower ones, which gesso_caps gives. */
enum {
    GESSO_MAX_COLOR_TARGETS = 8,      /**< Colour attachments in one pass. */
    GESSO_MAX_VERTEX_ATTRIBUTES = 16, /**< Attributes in one vertex layout. */
    GESSO_MAX_VERTEX_STREAMS = 4,     /**< Vertex buffers that one draw reads. */
    GESSO_MAX_VERTEX_STRIDE = 2048,   /**< Bytes from one vertex to the next. */
    GESSO_MAX_UNIFORM_SLOTS = 6,      /**< Uniform blocks in one shader. */
    GESSO_MAX_TEXTURE_SLOTS = 16,     /**< Sampled textures in one shader. */
    GESSO_MAX_STORAGE_SLOTS = 8,      /**< Storage buffers and storage images, together. */
    GESSO_MAX_UNIFORM_BYTES = 16384,  /**< Bytes in one uniform block. */
    GESSO_MAX_DRAW_DATA_BYTES = 256,  /**< Bytes in a shader's `push_constant` block. */
    GESSO_STORAGE_ALIGNMENT = 256     /**< A storage buffer is bound at a multiple of this. */
};

/**
 * Declares a handle: a 64-bit value that names an object, and is passed and copied freely.
 *
 * A handle whose `id` is 0 names nothing, and destroying it does nothing. A handle whose object has
 * been destroyed is called stale. No id is given out twice, so a stale handle is always refused. An
 * object can be destroyed while a pass, another object or the GPU still uses it.
 */
#define GESSO_HANDLE(name) \
    typedef struct name { \
        uint64_t id; /**< 0 names nothing. */ \
    } name

/** Names a block of device memory. See buffer.h. */
GESSO_HANDLE(gesso_buffer);

/** Names vertices and indices, with their layout. See mesh.h. */
GESSO_HANDLE(gesso_mesh);

/** Names a texture, or a view of one. See texture.h. */
GESSO_HANDLE(gesso_texture);

/** Names a way of filtering and wrapping a texture. See sampler.h. */
GESSO_HANDLE(gesso_sampler);

/** Names a compiled shader, with all its stages. See shader.h. */
GESSO_HANDLE(gesso_shader);

/** Names a shader together with its blend, depth and other fixed state. See pipeline.h. */
GESSO_HANDLE(gesso_pipeline);

/** Names a pass, or a part of one, while it is being recorded. See pass.h. */
GESSO_HANDLE(gesso_pass);

/** Names an occlusion or timestamp query. See query.h. */
GESSO_HANDLE(gesso_query);

/** Names a read from the GPU whose result has not been taken yet. See readback.h. */
GESSO_HANDLE(gesso_readback);

/** Names what is drawn to in order to show a picture in a window. See surface.h. */
GESSO_HANDLE(gesso_surface);

/** Memory that a call reads. Gesso keeps no pointer to it. */
typedef struct gesso_bytes {
    const void *data; /**< It may be NULL only if `size` is 0. */
    size_t size;      /**< In bytes. 0 means no data. */
} gesso_bytes;

/** Memory that a call fills. */
typedef struct gesso_output {
    void *data;  /**< It may be NULL only if `size` is 0. */
    size_t size; /**< How many bytes there is room for. */
} gesso_output;

/** @cond */
/* GSO_SIZE_OF is sizeof, and refuses an object whose own bytes are an address and not the data. */
#if defined(__cplusplus)
extern "C++" {
#include <initializer_list>
#include <type_traits>

/* These take std::span, std::string_view, iterators and std::initializer_list. */
template <typename T> auto gso_is_view(T *view) -> decltype(view->size_bytes(), std::true_type());
template <typename T> auto gso_is_view(T *view) -> decltype(view->substr(), std::true_type());
template <typename T, typename = typename T::iterator_category> std::true_type gso_is_view(T *);
template <typename T> std::true_type gso_is_view(const std::initializer_list<T> *);
std::false_type gso_is_view(...);

template <typename T> constexpr size_t gso_size_of() {
    static_assert(!std::is_pointer<T>::value,
                  "this is a pointer: write *pointer, or give the address and the size yourself");
    static_assert(std::is_trivially_destructible<T>::value &&
                      !decltype(gso_is_view(static_cast<T *>(nullptr)))::value,
                  "this object holds its data elsewhere: for a container, use GESSO_ELEMENTS");
    return sizeof(T);
}

template <typename T> gesso_bytes gso_elements_of(const T &container) {
    using element = typename std::remove_reference<decltype(*container.data())>::type;
    return {container.data(), static_cast<size_t>(container.size()) * gso_size_of<element>()};
}

/* Braces refuse to narrow a number. A count that does not fit becomes one that is refused. */
struct gso_number {
    double value;
    constexpr operator float() const {
        return static_cast<float>(value);
    }
    constexpr operator uint32_t() const {
        return value >= 0 && value < UINT32_MAX ? static_cast<uint32_t>(value) : UINT32_MAX;
    }
    constexpr operator uint64_t() const {
        return value >= 0 && value < 9e15 ? static_cast<uint64_t>(value) : UINT64_MAX;
    }
};
}
#define GSO_SIZE_OF(object) gso_size_of<typename std::remove_reference<decltype((object))>::type>()
#define GSO_NUMBER(value) (gso_number{static_cast<double>(value)})
#elif defined(__GNUC__) || defined(__clang__)
/* An array is in the class of pointers too, but a comma changes its type. */
#define GSO_IS_POINTER(object) \
    (__builtin_classify_type(object) == __builtin_classify_type((void *)0) && \
     __builtin_types_compatible_p(__typeof__(object), __typeof__((void)0, object)))
#define GSO_SIZE_OF(object) \
    (sizeof(object) + 0 * sizeof(struct { \
                          _Static_assert(!GSO_IS_POINTER(object), \
                                         "this is a pointer: write *pointer, or give the address " \
                                         "and the size yourself"); \
                          char unused; \
                      }))
#define GSO_NUMBER(value) (value)
#else
#define GSO_SIZE_OF(object) sizeof(object)
#define GSO_NUMBER(value) (value)
#endif
/** @endcond */

/**
 * Makes a gesso_bytes of a whole variable or array. For a pointer, write `GESSO_BYTES(*pointer)`.
 *
 * A pointer itself does not compile in C++, or in C with GCC or Clang. Nor does a C++ object that
 * holds its data elsewhere, such as a `std::vector`, a `std::string`, a `std::span` or an iterator.
 */
#define GESSO_BYTES(object) (GESSO_LITERAL(gesso_bytes){&(object), GSO_SIZE_OF(object)})

/** In C++, makes a gesso_bytes of the elements of a container that has `data()` and `size()`. */
#define GESSO_ELEMENTS(container) gso_elements_of(container)

/** Makes a gesso_output of a whole variable or array. It refuses what GESSO_BYTES refuses. */
#define GESSO_OUTPUT(object) (GESSO_LITERAL(gesso_output){&(object), GSO_SIZE_OF(object)})

/** An empty gesso_bytes, as for a draw whose shader has no per-draw data. */
#define GESSO_NO_BYTES (GESSO_LITERAL(gesso_bytes){NULL, 0})

/** A number for which zero is a legal value, but not the default. Set it with GESSO_SET. */
typedef struct gesso_optional_float {
    float value; /**< Any value but 0 is used, whatever `set` is. */
    bool set;    /**< Makes a `value` of 0 mean 0, and not the default. */
} gesso_optional_float;

/** A count for which zero is a legal value, but not the default. Set it with GESSO_SET. */
typedef struct gesso_optional_count {
    uint32_t value; /**< Any value but 0 is used, whatever `set` is. */
    bool set;       /**< Makes a `value` of 0 mean 0, and not the default. */
} gesso_optional_count;

/** A size for which zero is a legal value, but not the default. Set it with GESSO_SET. */
typedef struct gesso_optional_size {
    uint64_t value; /**< Any value but 0 is used, whatever `set` is. */
    bool set;       /**< Makes a `value` of 0 mean 0, and not the default. */
} gesso_optional_size;

/** Initialises an optional field from any number, as in `.clear = GESSO_SET(0)`. */
#define GESSO_SET(value) \
    { GSO_NUMBER(value), true }

/** A colour in linear light. It is encoded on the way into an sRGB target. */
typedef struct gesso_color {
    float r, g, b, a; /**< 0 is none and 1 is full. All zero is transparent black. */
} gesso_color;

/** A colour for which all zero is legal, but not the default. Set it with GESSO_SET_COLOR. */
typedef struct gesso_optional_color {
    gesso_color value; /**< Any value but all zero is used, whatever `set` is. */
    bool set;          /**< Makes a `value` of all zero mean that, and not the default. */
} gesso_optional_color;

/** Initialises an optional colour from four numbers, as in `GESSO_SET_COLOR(1, 1, 1, fade)`. */
#define GESSO_SET_COLOR(red, green, blue, alpha) \
    { {GSO_NUMBER(red), GSO_NUMBER(green), GSO_NUMBER(blue), GSO_NUMBER(alpha)}, true }

/** How a depth test, a stencil test or a shadow sampler compares a new value with a stored one. */
typedef enum gesso_compare {
    GESSO_COMPARE_NONE = 0,  /**< There is no test. */
    GESSO_NEVER = 1,         /**< The test always fails. */
    GESSO_LESS = 2,          /**< It passes if `new < stored`. */
    GESSO_EQUAL = 3,         /**< It passes if `new == stored`. */
    GESSO_LESS_EQUAL = 4,    /**< It passes if `new <= stored`. */
    GESSO_GREATER = 5,       /**< It passes if `new > stored`. */
    GESSO_NOT_EQUAL = 6,     /**< It passes if `new != stored`. */
    GESSO_GREATER_EQUAL = 7, /**< It passes if `new >= stored`. */
    GESSO_ALWAYS = 8,        /**< The test always passes. */
    GESSO_COMPARE_COUNT = 9  /**< The number of values above. */
} gesso_compare;

#endif
