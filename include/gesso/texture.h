/* Textures and views. Row 0 is the top. Writes and copies are ordered as buffer.h says. */
#ifndef GESSO_TEXTURE_H
#define GESSO_TEXTURE_H

#include <gesso/format.h>

typedef enum gesso_texture_kind {
    GESSO_TEXTURE_DEFAULT, /* 2D; a cube if made of faces; for a view, that of its texture */
    GESSO_TEXTURE_2D,
    GESSO_TEXTURE_ARRAY,
    GESSO_TEXTURE_CUBE, /* layers in the order +X, -X, +Y, -Y, +Z, -Z */
    GESSO_TEXTURE_CUBE_ARRAY,
    GESSO_TEXTURE_3D,
    GESSO_TEXTURE_KIND_COUNT
} gesso_texture_kind;

/* Every texture can be sampled and copied. Depth and multisampled ones are always targets. */
enum { GESSO_TEXTURE_TARGET = 1, GESSO_TEXTURE_STORAGE = 2 };

enum { GESSO_CUBE_FACES = 6 };

#define GESSO_MIPS_ALL UINT32_MAX

/* Of the top level with all its layers and samples: 1 GiB, which every API can hold with mips. */
#define GESSO_MAX_TEXTURE_BYTES 0x40000000U

typedef enum gesso_texel_policy {
    GESSO_TEXELS_DEFAULT,  /* SET_ONLY if it is made with its data, else KEEP from its first lock */
    GESSO_TEXELS_KEEP,     /* it has a copy in host memory, for locks and for gesso_recover */
    GESSO_TEXELS_SET_ONLY, /* it is given its texels once, by `data` or one lock, and keeps none */
    GESSO_TEXEL_POLICY_COUNT
} gesso_texel_policy;

typedef struct gesso_texture_desc {
    gesso_texture_kind kind;
    gesso_format format; /* default RGBA8 */
    uint32_t width;
    uint32_t height;
    /* Array layers, 3D slices, or six for each cube. Default: 1, or 6 for cubes. */
    uint32_t layers;
    uint32_t mips;    /* levels, or GESSO_MIPS_ALL; default 1 */
    uint32_t samples; /* default 1; more only for 2D with one level */
    uint32_t usage;   /* GESSO_TEXTURE_TARGET and GESSO_TEXTURE_STORAGE bits */
    /*
     * The program supplies the lower levels. Otherwise Gesso makes them from the top level at
     * creation and at each finalize, which needs a format with `generate_mips`.
     */
    bool manual_mips;
    /*
     * The top level, layer after layer. With `manual_mips`, every level in turn, tightly packed.
     * Without data the texture reads as zero.
     */
    gesso_bytes data;
    size_t row_pitch; /* of the top level in `data`; default: tightly packed */
    gesso_texel_policy texels;
    /*
     * On a device that cannot index textures, a small one drawn from a per_draw slot is copied into
     * a shared array, so that its draws merge. This saves that memory, and ends a batch instead.
     */
    bool no_copy;
    /*
     * Makes a cube of six square 2D textures of one size and format, which it takes from them.
     * They hold its texels: edit, write or draw to a face, and the cube follows. With
     * `manual_mips` it takes their lower levels too.
     */
    gesso_texture faces[GESSO_CUBE_FACES];
    const char *label;
} gesso_texture_desc;

typedef enum gesso_aspect {
    GESSO_ASPECT_DEFAULT, /* colour or depth */
    GESSO_ASPECT_STENCIL, /* sampled through a usampler, in the red channel */
    GESSO_ASPECT_COUNT
} gesso_aspect;

typedef struct gesso_view_desc {
    gesso_texture texture;
    /*
     * ARRAY can view any texture but a 3D or multisampled one. Otherwise a kind views only its
     * own, except that CUBE and CUBE_ARRAY view each other. A CUBE view starts at layer 0.
     */
    gesso_texture_kind kind;
    gesso_format format; /* the texture's, by default, or its sRGB twin */
    gesso_aspect aspect;
    uint32_t first_level;
    uint32_t levels;      /* default: the rest */
    uint32_t first_layer; /* a 3D view has every slice */
    uint32_t layers;      /* default: the rest */
    const char *label;
} gesso_view_desc;

/* A box of texels in one level. In a compressed format it is whole blocks, or ends at the edge. */
typedef struct gesso_region {
    uint32_t level;
    uint32_t x, y;
    uint32_t width, height; /* with x, y, width and height all 0: the level's whole area */
    uint32_t layer;         /* or cube face, or 3D slice */
    uint32_t layers;        /* default 1 */
} gesso_region;

/* How an image lies in memory. Any pitch will do, and the last row needs no padding. */
typedef struct gesso_pitch {
    size_t row;   /* bytes from one row of texels or blocks to the next; default: tight */
    size_t layer; /* default: rows times `row` */
} gesso_pitch;

typedef struct gesso_write_desc {
    gesso_region region;
    gesso_bytes data;
    gesso_pitch pitch;
} gesso_write_desc;

typedef struct gesso_copy_desc {
    gesso_texture source;
    gesso_region region; /* of the source */
    gesso_texture target;
    uint32_t level, x, y, layer; /* where the region's corner lands */
} gesso_copy_desc;

/* What a texture or view is, with every default filled in. */
typedef struct gesso_texture_info {
    gesso_texture_kind kind;
    gesso_format format;
    uint32_t width, height, layers, mips, samples, usage;
} gesso_texture_info;

/* The top level of a locked texture, tightly packed. */
typedef struct gesso_texels {
    void *data; /* NULL if the lock failed */
    size_t size;
    gesso_pitch pitch;
} gesso_texels;

/*
 * Errors: LIMIT, SIZE for short data, USAGE for data with depth or several samples, UNSUPPORTED,
 * MISMATCH for faces that differ.
 */
GESSO_API gesso_texture gesso_texture_create(const gesso_texture_desc *desc);

/*
 * Names part of a texture. A view is bound, attached and destroyed like a texture, and keeps the
 * texels alive; transfers take the texture itself. Errors: RANGE, MISMATCH, UNSUPPORTED.
 */
GESSO_API gesso_texture gesso_texture_view(const gesso_view_desc *desc);

/*
 * Work and views that already use it keep its texels. Errors: THREAD while other threads record,
 * USAGE for a surface's.
 */
GESSO_API void gesso_texture_destroy(gesso_texture texture);

/* All zero on failure. Also on a thread that records. */
GESSO_API gesso_texture_info gesso_texture_describe(gesso_texture texture);

/*
 * Replaces one region, and leaves other levels as they are. Errors: RANGE, SIZE, STATE while it is
 * locked, USAGE for a view, depth, multisampling or a cube made of faces.
 */
GESSO_API bool gesso_texture_write(gesso_texture texture, const gesso_write_desc *desc);

/*
 * Copies between textures of one format, or of sRGB twins. Depth is copied a whole area at a
 * time. Errors: RANGE, MISMATCH, FEEDBACK within one layer of one level (or one 3D level), STATE if
 * the target is locked, USAGE for a view, multisampling or a target made of faces, UNSUPPORTED
 * for depth without gesso_caps.depth_copies.
 */
GESSO_API bool gesso_texture_copy(const gesso_copy_desc *desc);

/*
 * Makes every lower level from the top one. Each texel is the mean, in linear light, of the area
 * that it covers in the level above. Errors: USAGE for a view or with `manual_mips`.
 */
GESSO_API bool gesso_texture_generate_mips(gesso_texture texture);

/*
 * Gives the top level's texels to edit, as they now are. Locks nest. Draws see the old texels
 * until the last finalize. Errors: USAGE for a set-only texture that has its texels, and as for
 * gesso_texture_write.
 */
GESSO_API gesso_texels gesso_texture_lock(gesso_texture texture);

/*
 * Ends one lock. The last sends the texels to the device, and makes fresh mips unless they are
 * manual. Errors: STATE if it is not locked.
 */
GESSO_API bool gesso_texture_finalize(gesso_texture texture);

#endif
