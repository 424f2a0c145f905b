/**
 * @file
 * Reading PNG, JPEG, WebP, TGA, BMP, Radiance HDR, DDS, KTX and KTX 2 files, and writing PNG files.
 *
 * Link `gesso::image`. Paths are UTF-8, and errors are reported as gesso.h says.
 * docs/texture-files.md lists what is read of each format.
 *
 * **Threads.** gesso_texture_save must be called on the device thread. The other calls work on any
 * thread, and only those that make a texture need a device.
 */
#ifndef GESSO_IMAGE_H
#define GESSO_IMAGE_H

#include <gesso/texture.h>
#include <gesso/warning.h>

/** Limits on a file. Its top level, once decoded, is also at most GESSO_MAX_TEXTURE_BYTES. */
enum {
    GESSO_MAX_IMAGE_SIZE = 65536,     /**< Texels along each side. */
    GESSO_MAX_IMAGE_LAYERS = 16384,   /**< Layers in one image. */
    GESSO_MAX_FILE_BYTES = 0x60000000 /**< Bytes in the file: 1.5 GiB. */
};

/**
 * The texels of a file, in host memory.
 *
 * Texels are put upright and into their channels as they are loaded, but compressed blocks are left
 * as they are. `bottom_up`, `right_to_left` and `swizzle` say what a shader must then still do.
 */
typedef struct gesso_image {
    /** 2D, unless a DDS or KTX file holds an array, cubes or a volume. */
    gesso_texture_kind kind;
    /**
     * GESSO_FORMAT_RGBA8 for most pictures, GESSO_FORMAT_RGBA16 for a 16-bit PNG, and
     * GESSO_FORMAT_RGBA32F for an HDR file. DDS and KTX files keep their format if Gesso has it,
     * and are otherwise widened to one that holds it. Basis Universal becomes the best compressed
     * format that the device has, or GESSO_FORMAT_RGBA8 if there is no device.
     */
    gesso_format format;
    /** Of the top level, in texels. */
    uint32_t width, height;
    /** The number of array layers or 3D slices, or six for each cube. */
    uint32_t layers;
    /** The number of mip levels, which is at least 1. */
    uint32_t mips;
    /**
     * Every level in turn, each with all its layers, tightly packed. It is NULL if loading failed.
     */
    void *data;
    /** The bytes in `data`. */
    size_t size;
    /** The picture is upside down, so sample it at 1 - v. */
    bool bottom_up;
    /** The picture is mirrored, so sample it at 1 - u. */
    bool right_to_left;
    /**
     * A string that says where red, green, blue and alpha come from. "rgba" needs no change, and
     * "rrr1" is opaque grey from the red channel. In "agz1", z means that blue must be worked out
     * to complete a unit normal. GESSO_FORMAT_R11G11B10F and GESSO_FORMAT_RGB9E5 images also keep
     * their swizzle here.
     */
    char swizzle[5];

    /** The file says that its colours have been multiplied by alpha. */
    bool premultiplied;
    /** The file asks for its lower levels to be generated. */
    bool wants_mips;

    /** What was wrong with a file that could still be read. It is NULL if nothing was. */
    const gesso_warning *warnings;
    /** The number of `warnings`. */
    uint32_t warning_count;
} gesso_image;

/** Whether an image's texels are sRGB colours or plain numbers. */
typedef enum gesso_image_encoding {
    /** The image's own format decides. PNG, JPEG, TGA and BMP files are then not sRGB. */
    GESSO_IMAGE_AS_STORED = 0,
    /**
     * They are colours, and sample as linear light. An uncompressed format that has no sRGB twin,
     * such as a 16-bit one, is converted.
     */
    GESSO_IMAGE_SRGB = 1,
    /** They are data such as normals, and sample as the numbers that are stored. */
    GESSO_IMAGE_LINEAR = 2,
    /** The number of values above. */
    GESSO_IMAGE_ENCODING_COUNT = 3
} gesso_image_encoding;

/** Which mip levels a texture gets from an image. */
typedef enum gesso_image_mips {
    /** The file's levels, or generated ones if the file asks for that. */
    GESSO_IMAGE_MIPS_STORED = 0,
    /** The file's levels. If it has only one, the rest are generated where the format allows. */
    GESSO_IMAGE_MIPS_ALL = 1,
    /** The top level alone. */
    GESSO_IMAGE_MIPS_NONE = 2,
    /** The number of values above. */
    GESSO_IMAGE_MIPS_COUNT = 3
} gesso_image_mips;

/** How to make a texture from an image. */
typedef struct gesso_image_texture_desc {
    /** 0 keeps the image's format. Colours want GESSO_IMAGE_SRGB. */
    gesso_image_encoding encoding;
    /** 0 takes the levels that the file has or asks for. */
    gesso_image_mips mips;
    /** As gesso_texture_desc.usage. 0 means neither a target nor storage. */
    uint32_t usage;
    /** As gesso_texture_desc.texels. With 0 it cannot be locked. */
    gesso_texel_policy texels;
    /** Names it in errors. NULL means none, or the path in gesso_texture_load. */
    const char *label;
    /**
     * Is called with each of the image's warnings, on the calling thread, once the texture is
     * made. The warning lasts only until it returns. NULL passes over them.
     */
    void (*on_warning)(const gesso_warning *warning, void *user);
    /** Is passed to `on_warning`. */
    void *user;
} gesso_image_texture_desc;

/**
 * Reads a file into `image`, which must later be given to gesso_image_free.
 *
 * The file's content decides its format, not its name. A fault that leaves its meaning plain is
 * repaired, and noted in gesso_image.warnings. On failure `image` is all zero.
 *
 * Errors:
 * - GESSO_ERROR_FILE if it cannot be read, is damaged, or is not an image.
 * - GESSO_ERROR_LIMIT if it goes past GESSO_MAX_IMAGE_SIZE or one of the limits beside it.
 * - GESSO_ERROR_UNSUPPORTED, with its name, for a kind of file or an encoding that Gesso does not
 *   decode, or whose library this build lacks.
 */
GESSO_API bool gesso_image_load(gesso_image *image, const char *path);

/**
 * Decodes a file that is in memory, as gesso_image_load does and with the same errors.
 *
 * It keeps no pointer to `file`. `name` stands for the file in errors, and may be NULL.
 */
GESSO_API bool gesso_image_decode(gesso_image *image, gesso_bytes file, const char *name);

/** Frees an image's texels and warnings, and zeroes it. NULL or a zero image is ignored. */
GESSO_API void gesso_image_free(gesso_image *image);

/**
 * Returns where one layer, cube face or 3D slice of one level lies inside `image->data`.
 *
 * Errors:
 * - GESSO_ERROR_RANGE for a level or layer that the image lacks.
 * - GESSO_ERROR_ARGUMENT for an image that has not been loaded.
 * - GESSO_ERROR_SIZE if the image's `size` is too short for its shape.
 */
GESSO_API gesso_bytes gesso_image_texels(const gesso_image *image, uint32_t level, uint32_t layer);

/**
 * Makes a texture from an image, which can then be freed. A NULL `desc` takes every default.
 *
 * Errors: those of gesso_texture_create. GESSO_ERROR_UNSUPPORTED names a format that the device
 * lacks, for nothing is decompressed on the host.
 */
GESSO_API gesso_texture gesso_image_texture(const gesso_image *image,
                                            const gesso_image_texture_desc *desc);

/**
 * Makes a texture from a file, as gesso_image_load and then gesso_image_texture do.
 *
 * It does not tell of gesso_image.bottom_up, gesso_image.swizzle and the like, so use those two
 * calls for files that may need them.
 *
 * Errors: those of both calls.
 */
GESSO_API gesso_texture gesso_texture_load(const char *path, const gesso_image_texture_desc *desc);

enum {
    /**
     * The most pixels along each side of a PNG file that Gesso writes. It is libpng's default
     * limit, so that common programs can open the file.
     */
    GESSO_MAX_PNG_SIZE = 1000000
};

/** The pixels of a PNG file that is to be written. */
typedef struct gesso_png_desc {
    /**
     * Any uncompressed format. 0 means GESSO_FORMAT_RGBA8. Depth is one float for each pixel, as
     * gesso_texture_read gives it.
     */
    gesso_format format;
    /** In pixels, from 1 to GESSO_MAX_PNG_SIZE. */
    uint32_t width, height;
} gesso_png_desc;

/**
 * Writes a PNG file from tightly packed rows of pixels, the top one first.
 *
 * UNORM and sRGB values are written as they are. The whole range of an SNORM or integer format is
 * spread from black to white, and floats are clamped to 0 to 1. Red alone, or depth, becomes grey.
 * If it fails, a file that was at `path` is left as it was.
 *
 * Errors:
 * - GESSO_ERROR_FILE if the file cannot be written.
 * - GESSO_ERROR_SIZE if `pixels` is too short.
 * - GESSO_ERROR_LIMIT for a width or height of 0, or above GESSO_MAX_PNG_SIZE.
 * - GESSO_ERROR_UNSUPPORTED for a compressed format.
 */
GESSO_API bool gesso_png_write(const char *path, const gesso_png_desc *desc, gesso_bytes pixels);

/**
 * Waits for the GPU, and writes the first layer of a texture's top level as a PNG file.
 *
 * It takes any uncompressed format, and converts it as gesso_png_write does.
 *
 * Errors: those of gesso_texture_read and gesso_png_write.
 */
GESSO_API bool gesso_texture_save(gesso_texture texture, const char *path);

/**
 * A PNG file that is written in steps, for a picture that is never all in memory.
 *
 * One thread at a time may use it.
 */
typedef struct gesso_png_writer gesso_png_writer;

/**
 * Begins a PNG file, which appears at `path` only in gesso_png_end.
 *
 * It returns NULL on failure. The next two calls accept that, and return false with no further
 * error.
 *
 * Errors: those of gesso_png_write.
 */
GESSO_API gesso_png_writer *gesso_png_begin(const char *path, const gesso_png_desc *desc);

/**
 * Writes the next rows of pixels, tightly packed. After one failure it does nothing more.
 *
 * Errors:
 * - GESSO_ERROR_SIZE unless `rows` is whole rows, and no more than are left.
 * - GESSO_ERROR_FILE if they cannot be written.
 */
GESSO_API bool gesso_png_add_rows(gesso_png_writer *writer, gesso_bytes rows);

/**
 * Puts the file in place, and frees the writer whether or not that succeeds.
 *
 * If rows are missing or a step has failed, it abandons the file, and returns false with no error
 * of its own.
 *
 * Errors: GESSO_ERROR_FILE if the file cannot be put in place.
 */
GESSO_API bool gesso_png_end(gesso_png_writer *writer);

#endif
