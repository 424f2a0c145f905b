/**
 * @file
 * Textures, and views of them.
 *
 * The first row of texels is the top of the picture. A level is a mip level, and level 0, the
 * largest, is called the top level. Two formats are sRGB twins if they differ only in being sRGB or
 * not.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_TEXTURE_H
#define GESSO_TEXTURE_H

#include <gesso/format.h>
#include <gesso/sampler.h>

/** The shape of a texture or a view. */
typedef enum gesso_texture_kind {
    /** 2D, or a cube if it is made of faces. A view has its texture's kind. */
    GESSO_TEXTURE_DEFAULT = 0,
    /** One image, for a `sampler2D`. */
    GESSO_TEXTURE_2D = 1,
    /** Layers of one size, for a `sampler2DArray`. */
    GESSO_TEXTURE_ARRAY = 2,
    /** Six square layers, in the order +X, -X, +Y, -Y, +Z, -Z. */
    GESSO_TEXTURE_CUBE = 3,
    /** Six layers for each cube. It needs gesso_caps.cube_arrays. */
    GESSO_TEXTURE_CUBE_ARRAY = 4,
    /** A volume. Its slices count as layers, and halve with each level. */
    GESSO_TEXTURE_3D = 5,
    /** The number of values above. */
    GESSO_TEXTURE_KIND_COUNT = 6
} gesso_texture_kind;

/** The bits of gesso_texture_desc.usage. No bit is needed to sample or copy a texture. */
enum {
    /** A pass can draw to it. Depth and multisampled textures always have this. */
    GESSO_TEXTURE_TARGET = 1,
    /** It can be bound with gesso_storage_image_activate. */
    GESSO_TEXTURE_STORAGE = 2
};

enum {
    GESSO_CUBE_FACES = 6 /**< The layers of one cube. */
};

/** As gesso_texture_desc.mips, it asks for every level down to one texel. */
#define GESSO_MIPS_ALL UINT32_MAX

/** The most bytes in a texture's top level, with all its layers and samples: 1 GiB. */
#define GESSO_MAX_TEXTURE_BYTES 0x40000000U

/** Whether a texture keeps a copy of its texels in host memory, which gesso_texture_lock needs. */
typedef enum gesso_texel_policy {
    /**
     * A texture that is made with `data` cannot be locked. Any other can, and keeps a copy from its
     * first lock on.
     */
    GESSO_TEXELS_DEFAULT = 0,
    /** It keeps a copy, so it can always be locked, and gesso_recover can restore it. */
    GESSO_TEXELS_KEEP = 1,
    /**
     * It keeps no copy. Once `data` or one lock has given it texels, it cannot be locked.
     * gesso_texture_write still works.
     */
    GESSO_TEXELS_SET_ONLY = 2,
    /** The number of values above. */
    GESSO_TEXEL_POLICY_COUNT = 3
} gesso_texel_policy;

/** How to make a texture. Only `width` and `height` are needed, or else `faces`. */
typedef struct gesso_texture_desc {
    /** 0 means 2D, or a cube if `faces` is given. */
    gesso_texture_kind kind;
    /** 0 means GESSO_FORMAT_RGBA8. */
    gesso_format format;
    /** Of the top level, in texels. */
    uint32_t width;
    /** Of the top level, in texels. */
    uint32_t height;
    /** The number of array layers or 3D slices, or six for each cube. 0 means 1, or 6 for cubes. */
    uint32_t layers;
    /** The number of levels, or GESSO_MIPS_ALL. 0 means 1. */
    uint32_t mips;
    /**
     * Samples in each texel. 0 means 1. With more, it must be 2D, with one level and no storage
     * usage.
     */
    uint32_t samples;
    /** GESSO_TEXTURE_TARGET and GESSO_TEXTURE_STORAGE bits. 0 means neither. */
    uint32_t usage;
    /**
     * The program supplies the lower levels. Otherwise Gesso makes them from the top level, at
     * creation and in gesso_texture_finalize, which needs gesso_format_features.generate_mips.
     */
    bool manual_mips;
    /**
     * The texels of the top level, layer after layer. With `manual_mips` it holds every level in
     * turn, tightly packed. Without data the texture reads as zero.
     */
    gesso_bytes data;
    /**
     * Bytes from one row of `data` to the next. 0 means tightly packed. It must be 0 if `data`
     * holds several levels.
     */
    size_t row_pitch;
    /** Whether it keeps a copy in host memory, and so whether it can be locked. */
    gesso_texel_policy texels;
    /**
     * Saves memory, at the cost of merging, where a shader marks the texture's slot with
     * `#pragma gesso per_draw`. On a device whose shaders cannot pick a texture by index, Gesso
     * copies each such texture of up to 65,536 texels into a shared array, so that draws with
     * different textures merge. This forbids the copy.
     */
    bool no_copy;
    /**
     * Six square 2D textures of one size and format, to make a cube of. All zero means none. The
     * cube takes its size and format from them, and has no `data` or `usage`. They hold its texels:
     * lock, write or draw to a face, and the cube follows. With `manual_mips` it takes their lower
     * levels too.
     */
    gesso_texture faces[GESSO_CUBE_FACES];
    /** Names it in errors. NULL means none. */
    const char *label;
} gesso_texture_desc;

/** Which half of a texture with depth and stencil a view samples. */
typedef enum gesso_aspect {
    GESSO_ASPECT_DEFAULT = 0, /**< The depth, or the colour of a colour texture. */
    GESSO_ASPECT_STENCIL = 1, /**< The stencil, in the red channel of a `usampler2D` or its kin. */
    GESSO_ASPECT_COUNT = 2    /**< The number of values above. */
} gesso_aspect;

/** What a shader samples in one channel of a view. */
typedef enum gesso_swizzle {
    GESSO_SWIZZLE_SAME = 0, /**< That channel of the texture. */
    GESSO_SWIZZLE_R = 1,    /**< The texture's red. */
    GESSO_SWIZZLE_G = 2,    /**< Its green. */
    GESSO_SWIZZLE_B = 3,    /**< Its blue. */
    GESSO_SWIZZLE_A = 4,    /**< Its alpha. */
    GESSO_SWIZZLE_ZERO = 5, /**< The number 0. */
    GESSO_SWIZZLE_ONE = 6,  /**< The number 1. */
    GESSO_SWIZZLE_COUNT = 7 /**< The number of values above. */
} gesso_swizzle;

/** How to make a view. Only `texture` is needed. */
typedef struct gesso_view_desc {
    /** A texture, or another view, from whose first level and layer this one then counts. */
    gesso_texture texture;
    /**
     * 0 means the texture's own kind. Any texture but a 3D or multisampled one can also be viewed
     * as an array, or one layer of it as 2D. A cube and a cube array can be viewed as each other. A
     * cube view starts at layer 0.
     */
    gesso_texture_kind kind;
    /** The texture's format or its sRGB twin. 0 means the texture's. */
    gesso_format format;
    /** 0 means colour or depth. */
    gesso_aspect aspect;
    /** The level that becomes the view's level 0. */
    uint32_t first_level;
    /** How many levels it has. 0 means all the rest. */
    uint32_t levels;
    /**
     * The layer that becomes the view's layer 0. A 3D view has every slice, so leave this and
     * `layers` 0.
     */
    uint32_t first_layer;
    /** How many layers it has. 0 means all the rest, or 1 for 2D, or 6 for a cube. */
    uint32_t layers;
    /** Names it in errors. NULL means the texture's label. */
    const char *label;
    /**
     * What a shader samples as red, green, blue and alpha. All zero changes nothing. It is for
     * colour with one sample, and has no effect on an attachment or a storage image. What the view
     * shows of GESSO_WRAP_BORDER's colour depends on the device.
     */
    gesso_swizzle swizzle[4];
} gesso_view_desc;

/** What gesso_texture_table() makes a table of. */
typedef struct gesso_table_desc {
    /**
     * 2D textures or views with one sample, of any size, and of any format that is not an integer
     * one. The same one can come more than once.
     */
    const gesso_texture *textures;
    /** How many they are: from 1 to gesso_caps.max_table_textures. */
    size_t count;
    /** Names it in errors. Can be NULL. */
    const char *label;
} gesso_table_desc;

/**
 * A box of texels in one level. All zero is the whole first layer of the top level.
 *
 * Write one whose size is worked out, and so may be 0, with GESSO_REGION.
 *
 * In a compressed format it must start on a block, and be whole blocks or end at the level's edge.
 */
typedef struct gesso_region {
    /** 0 is the top level. */
    uint32_t level;
    /** Its top left corner, in texels. */
    uint32_t x, y;
    /** In texels. If these, `x` and `y` are all 0, it is the level's whole area. */
    uint32_t width, height;
    /** The first array layer, cube face or 3D slice. */
    uint32_t layer;
    /** How many of those it covers. 0 means 1. */
    uint32_t layers;
    /**
     * Takes `width`, `height` and `layers` as they are, with no default. If one is 0, the region is
     * empty, and a write, copy or read of it does nothing.
     */
    bool exact;
} gesso_region;

/** Initialises a region to exactly this rectangle of the top level's first layer, even if empty. */
#define GESSO_REGION(x, y, width, height) \
    { 0, GSO_NUMBER(x), GSO_NUMBER(y), GSO_NUMBER(width), GSO_NUMBER(height), 0, 1, true }

/**
 * How texels lie in host memory. There is no alignment to keep, and the last row needs no padding.
 */
typedef struct gesso_pitch {
    /** Bytes from one row of texels or blocks to the next. 0 means tightly packed. */
    size_t row;
    /** Bytes from one layer to the next. 0 means `row` times the number of rows. */
    size_t layer;
} gesso_pitch;

/** What gesso_texture_write writes. */
typedef struct gesso_write_desc {
    gesso_region region; /**< Zero means the whole first layer of the top level. */
    gesso_bytes data;    /**< The region's texels, in the texture's format. */
    gesso_pitch pitch;   /**< How `data` is laid out. Zero means tightly packed. */
} gesso_write_desc;

/** What gesso_texture_copy copies. */
typedef struct gesso_copy_desc {
    /** The texture to read. */
    gesso_texture source;
    /** Of the source. Zero means the whole first layer of the top level. */
    gesso_region region;
    /** The texture to write, which may be the source. */
    gesso_texture target;
    /** Where in the target the region's first texel lands. */
    uint32_t level, x, y, layer;
} gesso_copy_desc;

/** What gesso_texture_blit stretches over what. */
typedef struct gesso_blit_desc {
    /** The texture to read. */
    gesso_texture source;
    /** Of the source. Zero means the whole first layer of the top level. */
    gesso_region from;
    /** A texture made with GESSO_TEXTURE_TARGET, which may be the source. */
    gesso_texture target;
    /** Of the target, with as many layers as `from`. Zero has the same meaning. */
    gesso_region to;
    /**
     * 0 blends the four nearest texels, in any format but those of integers, which always take the
     * nearest one.
     */
    gesso_filter filter;
} gesso_blit_desc;

/** What a texture or a view is, with every default filled in. */
typedef struct gesso_texture_info {
    /** Never GESSO_TEXTURE_DEFAULT. */
    gesso_texture_kind kind;
    /** For a view, the format that it is viewed in. */
    gesso_format format;
    /**
     * As in gesso_texture_desc. For a view, they describe only the levels and layers that it shows.
     */
    uint32_t width, height, layers, mips, samples, usage;
} gesso_texture_info;

/** The top level of a locked texture, with all its layers, tightly packed. */
typedef struct gesso_texels {
    void *data;        /**< The texels to edit, or NULL if the lock failed. */
    size_t size;       /**< In bytes. */
    gesso_pitch pitch; /**< Both steps are filled in. */
} gesso_texels;

/**
 * Makes a texture. Its size and format cannot change later.
 *
 * Errors:
 * - GESSO_ERROR_LIMIT for a width or height of 0, a size past gesso_caps or
 *   GESSO_MAX_TEXTURE_BYTES, or more levels than the size allows.
 * - GESSO_ERROR_ARGUMENT for fields that conflict, such as a cube that is not square.
 * - GESSO_ERROR_SIZE if `data` or `row_pitch` is too short.
 * - GESSO_ERROR_USAGE for `data` with a depth format or several samples.
 * - GESSO_ERROR_UNSUPPORTED if the device lacks the format, or cannot use it in this way.
 *   gesso_format_query tells beforehand.
 * - GESSO_ERROR_MISMATCH for `faces` that differ, or are not square 2D textures.
 *
 * Threads: any.
 */
GESSO_API gesso_texture gesso_texture_create(const gesso_texture_desc *desc);

/**
 * Makes a view: some levels or layers of a texture, its stencil, its bytes in the sRGB twin, or its
 * channels in another order.
 *
 * A view is bound, attached and destroyed like a texture, and keeps the texels alive. Writes,
 * copies and reads take the texture itself. Only an array view makes a storage image of a layer.
 *
 * Errors:
 * - GESSO_ERROR_RANGE for levels or layers that the texture lacks.
 * - GESSO_ERROR_MISMATCH for a kind, format, aspect or swizzle that the texture cannot have.
 * - GESSO_ERROR_ARGUMENT for a 2D view of several layers, or a cube or cube array whose layers are
 *   not six for each cube.
 * - GESSO_ERROR_UNSUPPORTED as gesso_caps.native_views, gesso_caps.depth_copies and
 *   gesso_caps.cube_arrays say.
 *
 * Threads: any.
 */
GESSO_API gesso_texture gesso_texture_view(const gesso_view_desc *desc);

/**
 * Makes a table of textures, among which a shader picks by an index that it computes.
 *
 * A table is bound and destroyed like a texture, and fits a slot that is declared as
 * `uniform sampler2D name[];`. The sampler that it is bound with serves all of its textures. It
 * keeps them alive and shows what is written to them later. It has no texels of its own to write,
 * read or view. See docs/gpu-driven.md.
 *
 * Errors:
 * - GESSO_ERROR_UNSUPPORTED if gesso_caps.max_table_textures is 0.
 * - GESSO_ERROR_LIMIT for no textures, or more than that.
 * - GESSO_ERROR_MISMATCH for a texture that a `sampler2D` cannot sample.
 *
 * Threads: the device thread.
 */
GESSO_API gesso_texture gesso_texture_table(const gesso_table_desc *desc);

/**
 * Destroys a texture or a view. Work, views and cubes that already use it keep its texels.
 *
 * Errors: GESSO_ERROR_USAGE for a texture that belongs to a surface.
 *
 * Threads: any.
 */
GESSO_API void gesso_texture_destroy(gesso_texture texture);

/**
 * Returns the kind, format and size of a texture or a view, or all zero on failure.
 *
 * Threads: any.
 */
GESSO_API gesso_texture_info gesso_texture_describe(gesso_texture texture);

/**
 * Replaces one region. Other levels stay as they are: see gesso_texture_generate_mips.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the region lies outside the texture, cuts a compressed block, or is empty
 *   without being `exact`.
 * - GESSO_ERROR_SIZE if the data or a pitch is too short.
 * - GESSO_ERROR_STATE while the texture is locked.
 * - GESSO_ERROR_USAGE for a view, a depth or multisampled texture, or a cube made of faces.
 *
 * Threads: any.
 */
GESSO_API bool gesso_texture_write(gesso_texture texture, const gesso_write_desc *desc);

/**
 * Copies a region on the GPU, between textures of one format or of sRGB twins.
 *
 * The bytes are not converted or scaled. Within one texture the two regions can overlap, and the
 * target then gets what the source held before the call.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the region does not fit either texture, or is depth and not the whole area
 *   of both levels.
 * - GESSO_ERROR_MISMATCH for other formats.
 * - GESSO_ERROR_STATE while the target is locked.
 * - GESSO_ERROR_USAGE for a view, a multisampled texture, or a target made of faces.
 * - GESSO_ERROR_UNSUPPORTED for depth without gesso_caps.depth_copies.
 */
GESSO_API bool gesso_texture_copy(const gesso_copy_desc *desc);

/**
 * Stretches a region of one colour texture over a region of another, layer by layer, on the GPU.
 *
 * The formats can differ. Texels are blended in linear light, and none outside `from` is read. A
 * region that shrinks to less than half loses texels, so start from a mip level near its new size.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if a region does not fit its texture.
 * - GESSO_ERROR_MISMATCH for depth, for regions with different numbers of layers, or unless a
 * shader would see the same type in both formats: floats, or unsigned or signed integers.
 * - GESSO_ERROR_STATE while the target is locked.
 * - GESSO_ERROR_USAGE for a view, a multisampled texture, or a target that was made without
 *   GESSO_TEXTURE_TARGET.
 * - GESSO_ERROR_LIMIT for a region of more than 32,768 texels along a side.
 */
GESSO_API bool gesso_texture_blit(const gesso_blit_desc *desc);

/**
 * Replaces a region with tightly packed texels from `offset` bytes into a buffer.
 *
 * The GPU does the copy, if the device has gesso_caps.native_texel_copies and the format is not
 * gesso_format_features.converted. Otherwise the call waits for the GPU.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the region does not fit the texture, or its texels do not fit the buffer.
 * - GESSO_ERROR_ARGUMENT unless `offset` is a multiple of the size of a texel or block.
 * - GESSO_ERROR_STATE while the texture is locked.
 * - GESSO_ERROR_USAGE for a view, a depth or multisampled texture, a cube made of faces, or a
 *   buffer from gesso_transient.
 */
GESSO_API bool gesso_texture_copy_from_buffer(gesso_texture texture, gesso_region region,
                                              gesso_buffer buffer, size_t offset);

/**
 * Copies the texels of a region, tightly packed, to `offset` bytes into a buffer.
 *
 * Depth becomes 32-bit floats, as when it is read back. The call waits for the GPU where
 * gesso_texture_copy_from_buffer does, and for depth.
 *
 * Errors:
 * - GESSO_ERROR_RANGE if the region does not fit the texture, or its texels do not fit the buffer.
 * - GESSO_ERROR_ARGUMENT unless `offset` is a multiple of the size of a texel or block.
 * - GESSO_ERROR_USAGE for a view, a multisampled texture, or a buffer from gesso_transient.
 */
GESSO_API bool gesso_texture_copy_to_buffer(gesso_texture texture, gesso_region region,
                                            gesso_buffer buffer, size_t offset);

/**
 * Makes every lower level from the top one, as is needed after writing or drawing to that.
 *
 * Each texel is the mean, in linear light, of the area that it covers in the level above.
 *
 * Errors: GESSO_ERROR_USAGE for a view, or a texture made with `manual_mips`.
 *
 * Threads: any.
 */
GESSO_API bool gesso_texture_generate_mips(gesso_texture texture);

/**
 * Returns the top level's texels as they now are, to edit until gesso_texture_finalize.
 *
 * If Gesso has no current copy of them in host memory, it first waits to read them back. Locks
 * nest, and draws see the old texels until the last finalize.
 *
 * Errors: GESSO_ERROR_USAGE for a view, a depth or multisampled texture, a cube made of faces, or a
 * texture whose gesso_texel_policy forbids it. By default, that is one made with `data`.
 */
GESSO_API gesso_texels gesso_texture_lock(gesso_texture texture);

/**
 * Ends one lock.
 *
 * The last sends the texels to the device, and makes the lower levels again unless the texture has
 * `manual_mips`. The pointer from the lock must not be used after that.
 *
 * Errors: GESSO_ERROR_STATE if the texture is not locked.
 */
GESSO_API bool gesso_texture_finalize(gesso_texture texture);

#endif
