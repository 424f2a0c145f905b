/**
 * @file
 * Reflection: what a shader takes, by name, for a program that has no generated header for it.
 *
 * docs/hot-reload.md shows how a material inspector uses it.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_REFLECTION_H
#define GESSO_REFLECTION_H

#include <gesso/pipeline.h>
#include <gesso/texture.h>

/** What one number of a shader is. Each takes four bytes. */
typedef enum gesso_scalar {
    GESSO_SCALAR_FLOAT = 0, /**< `float` */
    GESSO_SCALAR_UINT = 1,  /**< `uint`, and a `bool` in a block. */
    GESSO_SCALAR_INT = 2,   /**< `int` */
    GESSO_SCALAR_BOOL = 3   /**< `bool`, as a specialisation constant. */
} gesso_scalar;

/** A scalar, vector or matrix in a block, or an array of those. */
typedef struct gesso_reflected_member {
    /** As the shader would write it. Structs are taken apart, as in "lights[2].color". */
    const char *name;
    /** The type of its numbers. */
    gesso_scalar scalar;
    /** A `vec3` has three rows and one column, and a `mat2x4` has four rows and two columns. */
    uint32_t rows, columns;
    /** In bytes from the start of the block. */
    uint32_t offset;
    /** The number of its elements, or 0 if it is no array. */
    uint32_t array_length;
    /** The bytes from one element to the next, or 0 if it is no array. */
    uint32_t array_stride;
    /** The bytes from one column to the next, or with `row_major` one row. 0 if it is no matrix. */
    uint32_t matrix_stride;
    /** It is a matrix that lies row after row. */
    bool row_major;
} gesso_reflected_member;

/** A uniform block, or the per-draw data. */
typedef struct gesso_reflected_block {
    const char *name;                      /**< The block's own name, or NULL if there is none. */
    uint32_t size;                         /**< The bytes to pass, padded to a multiple of 16. */
    bool used;                             /**< Some stage reads it. */
    const gesso_reflected_member *members; /**< In order of declaration. */
    size_t member_count;                   /**< The length of `members`. */
} gesso_reflected_block;

/** A texture slot. */
typedef struct gesso_reflected_texture {
    const char *name;        /**< Such as "albedo" or "maps[2]", or NULL if the slot is free. */
    gesso_texture_kind kind; /**< The kind of texture to bind. */
    gesso_scalar scalar;     /**< The type that a lookup gives. */
    bool shadow;             /**< It needs a depth texture, and a sampler that compares. */
    bool multisampled;       /**< It is a `sampler2DMS`. */
    bool used;               /**< Some stage reads it. */
} gesso_reflected_texture;

/** A storage slot, which takes a buffer or an image. */
typedef struct gesso_reflected_storage {
    const char *name;        /**< Of the block or the image, or NULL if the slot is free. */
    gesso_texture_kind kind; /**< Of an image. It is 0 for a buffer. */
    gesso_format format;     /**< Of an image. It is 0 for a buffer. */
    uint32_t min_size;       /**< The fewest bytes of a buffer that can be bound. */
    bool written;            /**< It is not `readonly`. */
    bool used;               /**< Some stage reads or writes it. */
} gesso_reflected_storage;

/** One location of the vertex inputs or the fragment outputs. A matrix or an array has several. */
typedef struct gesso_reflected_port {
    const char *name;    /**< NULL unless the shader uses the location. */
    gesso_scalar scalar; /**< The type of its numbers. */
    uint32_t components; /**< From 1 to 4. */
} gesso_reflected_port;

/** A specialisation constant. */
typedef struct gesso_reflected_constant {
    const char *name;    /**< For gesso_constant.name. It is NULL after the last one. */
    gesso_scalar scalar; /**< Its type. */
    double value;        /**< Its default. */
    bool is_length;      /**< It is an array's length, so it can be only from 1 to `value`. */
} gesso_reflected_constant;

/** All that a shader takes and gives. What it points to lasts until gesso_reflection_free. */
typedef struct gesso_reflection {
    gesso_reflected_block blocks[GESSO_MAX_UNIFORM_SLOTS];     /**< By slot. */
    gesso_reflected_block draw_data;                           /**< The `push_constant` block. */
    gesso_reflected_texture textures[GESSO_MAX_TEXTURE_SLOTS]; /**< By slot. */
    gesso_reflected_storage storage[GESSO_MAX_STORAGE_SLOTS];  /**< By slot. */
    gesso_reflected_port inputs[GESSO_MAX_VERTEX_ATTRIBUTES];  /**< By location. */
    gesso_reflected_port outputs[GESSO_MAX_COLOR_TARGETS];     /**< By location. */
    gesso_reflected_constant constants[GESSO_MAX_CONSTANTS];   /**< From the first entry on. */
    uint32_t group_size[3]; /**< Of a compute shader. It is all zero for any other. */
} gesso_reflection;

/**
 * Describes a shader's present code, and returns a result to give to gesso_reflection_free.
 *
 * The result is a copy, which stays as it is when the shader is replaced or destroyed. It is NULL
 * on failure.
 *
 * Threads: any.
 */
GESSO_API gesso_reflection *gesso_shader_reflect(gesso_shader shader);

/**
 * Frees a reflection, and all that it points to. NULL is ignored.
 *
 * Threads: any, with or without a device.
 */
GESSO_API void gesso_reflection_free(gesso_reflection *reflection);

/**
 * Returns the slot of the uniform block, texture, buffer or image that has this name.
 *
 * It returns -1 if there is none, or if either pointer is NULL.
 *
 * Threads: any, with or without a device.
 */
GESSO_API int32_t gesso_reflection_slot(const gesso_reflection *reflection, const char *name);

/**
 * Returns the member of a block that has this name.
 *
 * It returns NULL if there is none, or if either pointer is NULL.
 *
 * Threads: any, with or without a device.
 */
GESSO_API const gesso_reflected_member *gesso_reflection_member(const gesso_reflected_block *block,
                                                                const char *name);

#endif
