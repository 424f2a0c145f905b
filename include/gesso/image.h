/*
 * Texture files: PNG, JPEG, TGA, BMP, Radiance HDR, DDS, KTX and KTX 2. This is gesso::image.
 * Paths are UTF-8. Calls that take or make a texture belong to the device thread; the others work
 * on any thread, at any time.
 */
#ifndef GESSO_IMAGE_H
#define GESSO_IMAGE_H

#include <gesso/texture.h>

/* Limits on a file. Its top level, once decoded, is also at most GESSO_MAX_TEXTURE_BYTES. */
enum {
    GESSO_MAX_IMAGE_SIZE = 65536, /* texels each way */
    GESSO_MAX_IMAGE_LAYERS = 16384,
    GESSO_MAX_FILE_BYTES = 0x60000000 /* 1.5 GiB */
};

/*
 * Decoded texels. A picture is RGBA8, or RGBA16 from a 16-bit PNG, or RGBA32F from an HDR file.
 * DDS and KTX files keep their format where Gesso has it, and are widened where it does not.
 */
typedef struct gesso_image {
    gesso_texture_kind kind;
    gesso_format format;
    uint32_t width, height;
    uint32_t layers; /* array layers, 3D slices, or six for each cube */
    uint32_t mips;
    /* Every level in turn, each with all its layers, tightly packed. NULL if loading failed. */
    void *data;
    size_t size;
    /*
     * Texels are put upright and into their channels on loading, but compressed blocks are left as
     * they are. These say what the program must still do when it samples them.
     */
    bool bottom_up;     /* use 1 - v */
    bool right_to_left; /* use 1 - u */
    /*
     * Where red, green, blue and alpha come from: "rgba", "rrr1". In "agz1", blue completes a unit
     * normal. The packed floats, R11G11B10F and RGB9E5, also keep their swizzle here.
     */
    char swizzle[5];

    bool premultiplied; /* the file says that its colours have been multiplied by alpha */
    bool wants_mips;    /* the file asks for its lower levels to be generated */
} gesso_image;

typedef enum gesso_image_encoding {
    GESSO_IMAGE_AS_STORED, /* the image's own format */
    /* Colours, which sample as linear light. 16-bit ones, with no sRGB format, are converted. */
    GESSO_IMAGE_SRGB,
    GESSO_IMAGE_LINEAR, /* data such as normals, which samples as the numbers stored */
    GESSO_IMAGE_ENCODING_COUNT
} gesso_image_encoding;

typedef enum gesso_image_mips {
    GESSO_IMAGE_MIPS_STORED, /* the file's levels, or generated ones if it asks for that */
    GESSO_IMAGE_MIPS_ALL,    /* the file's; if it has one, generated where the format allows */
    GESSO_IMAGE_MIPS_NONE,   /* the top level alone */
    GESSO_IMAGE_MIPS_COUNT
} gesso_image_mips;

typedef struct gesso_image_texture_desc {
    gesso_image_encoding encoding;
    gesso_image_mips mips;
    uint32_t usage; /* these two as in gesso_texture_desc */
    gesso_texel_policy texels;
    const char *label;
} gesso_image_texture_desc;

/*
 * Reads a file, whose content decides its format. On failure `image` is all zero. Errors: FILE,
 * LIMIT, MEMORY, UNSUPPORTED with the name of a format that Gesso does not decode.
 */
GESSO_API bool gesso_image_load(gesso_image *image, const char *path);

/* The same from memory. `name` stands for the file in errors, and can be NULL. */
GESSO_API bool gesso_image_decode(gesso_image *image, gesso_bytes file, const char *name);

/* Frees the texels of a loaded image, and zeroes it. A zero image is left alone. */
GESSO_API void gesso_image_free(gesso_image *image);

/* One layer, face or slice of one level, inside `image->data`. Errors: RANGE. */
GESSO_API gesso_bytes gesso_image_texels(const gesso_image *image, uint32_t level, uint32_t layer);

/*
 * Makes a texture, after which the image can be freed. `desc` can be NULL. Errors: UNSUPPORTED with
 * the name of a format that the device lacks, and those of gesso_texture_create.
 */
GESSO_API gesso_texture gesso_image_texture(const gesso_image *image,
                                            const gesso_image_texture_desc *desc);

/* Loads, makes a texture labelled with the path by default, and frees. */
GESSO_API gesso_texture gesso_texture_load(const char *path, const gesso_image_texture_desc *desc);

/* Each way. It is libpng's default limit, so that common programs can open the file. */
enum { GESSO_MAX_PNG_SIZE = 1000000 };

typedef struct gesso_png_desc {
    gesso_format format; /* RGBA8, the default; RGBA8_SRGB, RGBA16, or R8 or R16 as grey */
    uint32_t width, height;
} gesso_png_desc;

/*
 * Writes tightly packed rows, from the top down, with their values as they are. If that fails, what
 * was at `path` is as it was. Errors: FILE, SIZE, LIMIT, MEMORY, UNSUPPORTED for another format.
 */
GESSO_API bool gesso_png_write(const char *path, const gesso_png_desc *desc, gesso_bytes pixels);

/*
 * Waits for the GPU, and writes the first layer of a texture's top level as a PNG file. Errors:
 * those of gesso_texture_read and gesso_png_write.
 */
GESSO_API bool gesso_texture_save(gesso_texture texture, const char *path);

/* gesso_png_write in steps, for a picture that is never all in memory. One thread at a time. */
typedef struct gesso_png_writer gesso_png_writer;

/* NULL on failure, which the next two calls accept and fail on with no further error. */
GESSO_API gesso_png_writer *gesso_png_begin(const char *path, const gesso_png_desc *desc);

/* Any number of whole rows. After a failure it does nothing. Errors: FILE, SIZE. */
GESSO_API bool gesso_png_add_rows(gesso_png_writer *writer, gesso_bytes rows);

/*
 * Puts the file in place and frees the writer. With rows missing it abandons the file, and returns
 * false with no error of its own. Errors: FILE.
 */
GESSO_API bool gesso_png_end(gesso_png_writer *writer);

#endif
