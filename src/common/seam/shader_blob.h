/*
 * The compiled shader, or blob: what gesso-shaderc writes and gesso_shader_create reads. This
 * header gives its format, what the code in it expects of a backend, and its loaded form.
 *
 * A blob has three parts, and every number in them is a little-endian 32-bit word:
 *
 *   gso_blob_header                    what this is, its size, and how many sections it has
 *   data                               the sections' data, and the names that they point to
 *   gso_blob_section[section_count]    for each section, a tag and the span of its data
 *
 * The sections come in any order. A reader takes those that it knows, and passes over any with a
 * tag, language, path or stage that it does not know. So a new language or kind of data needs a new
 * number and no new version, and the numbers written out below never change. The version goes up
 * only when a known section changes its layout or meaning, and a reader refuses any other version.
 */
#ifndef GSO_SHADER_BLOB_H
#define GSO_SHADER_BLOB_H

#include "common/base/hash.h"

#include <gesso/pipeline.h>
#include <gesso/texture.h>

/* ---- The format ---- */

enum { GSO_BLOB_MAGIC = 0x424F5347 /* "GSOB" */, GSO_BLOB_VERSION = 5 };

typedef struct gso_blob_header {
    uint32_t magic;
    uint32_t version;
    uint32_t size;     /* of the whole blob */
    uint32_t checksum; /* gso_blob_checksum */
    uint32_t section_count;
} gso_blob_header;

/*
 * Bytes of the data, counted from the start of the blob. They start on a multiple of 4, and are
 * followed by a zero byte that `size` leaves out, so text is a C string. A size of 0 is absent.
 */
typedef struct gso_blob_span {
    uint32_t offset;
    uint32_t size;
} gso_blob_span;

/* Each reads as four letters in a dump of the blob. */
typedef enum gso_blob_tag {
    /* "DESC", which every blob has: the fields of gso_blob that come before `code`. */
    GSO_TAG_DESCRIPTION = 0x43534544,
    /* "CODE": one stage of one path, in one language. */
    GSO_TAG_CODE = 0x45444F43,
    /* "FALL": the same, for a device that cannot run that code. See GSO_LANGUAGE_DXBC_FALLBACK. */
    GSO_TAG_FALLBACK_CODE = 0x4C4C4146,
    /* "TABL": the constant tables of one stage. See GSO_HLSL_TABLES_SLOT. */
    GSO_TAG_TABLES = 0x4C424154
} gso_blob_tag;

/*
 * No two sections agree in all of the first four fields, which are 0 where the tag has no use for
 * them. None is empty. Two may share one span, but spans may not overlap in any other way.
 */
typedef struct gso_blob_section {
    uint32_t tag;      /* gso_blob_tag */
    uint32_t language; /* gso_language */
    uint32_t path;     /* gso_path */
    uint32_t stage;    /* gso_stage */
    gso_blob_span span;
} gso_blob_section;

/* The list that ends a blob. The blob is aligned for words, and its header is sound. */
static inline const gso_blob_section *gso_blob_sections(const void *blob) {
    const gso_blob_header *header = blob;
    const void *end = (const char *)blob + header->size;
    return (const gso_blob_section *)end - header->section_count;
}

/* Of all that follows the checksum field. It finds damage, not malice. */
static inline uint32_t gso_blob_checksum(const void *blob, size_t size) {
    size_t start = offsetof(gso_blob_header, section_count);
    return (uint32_t)gso_hash(0, (gesso_bytes){(const uint8_t *)blob + start, size - start});
}

/* ---- The code ---- */

/*
 * A graphics shader is built for each path, with an invariant gl_Position so that all agree bit for
 * bit. A compute shader has only the direct path, and so has one that reads gl_PrimitiveID or
 * leaves no attribute or varying free.
 */
typedef enum gso_path {
    /* Per-draw data is the uniform block at GSO_SLOT_DRAW_DATA, with its bytes where C has them. */
    GSO_PATH_DIRECT = 0,
    /*
     * Each instance is one of the user's draws: see gso_merging. gl_InstanceIndex reads as 0. A
     * per-draw texture is a sampler2DArray in its own slot, and the texture row gives its layer.
     */
    GSO_PATH_MERGED = 1,
    /*
     * As the merged path, with the same locations, but per-draw textures have no slot: the texture
     * row indexes the texture table. Only in GLSL and SPIR-V, and with a per-draw texture.
     */
    GSO_PATH_INDEXED = 2,
    GSO_PATH_COUNT
} gso_path;

/*
 * How the merged paths find their per-draw data, which they see as rows of one uvec4 each. With a
 * per-draw texture, the texture row follows the last of the user's rows, read or not. Its component
 * k is for the kth slot that is `per_draw`.
 */
typedef enum gso_merging {
    /* Each row that a stage reads is an instanced attribute; flat varyings carry some further. */
    GSO_MERGE_ATTRIBUTES = 0,
    /*
     * For data that does not fit those: GSO_SLOT_DRAW_DATA is `uvec4 rows[GSO_TABLE_ROWS]`, and
     * one instanced uint attribute says which draw of that table this is.
     */
    GSO_MERGE_TABLE = 1
} gso_merging;

enum {
    GSO_ROW_BYTES = 16,
    GSO_MAX_PER_DRAW_TEXTURES = 4,
    GSO_MAX_ROWS = GESSO_MAX_DRAW_DATA_BYTES / GSO_ROW_BYTES + 1, /* and the texture row */
    GSO_TABLE_ROWS = GESSO_MAX_UNIFORM_BYTES / GSO_ROW_BYTES,
    GSO_MAX_CLIP_DISTANCES = 8,
    GSO_NO_LOCATION = 0xFF
};

/* Uniform slots after the user's. */
enum {
    GSO_SLOT_DRAW_DATA = GESSO_MAX_UNIFORM_SLOTS,
    /*
     * One ivec4, for a vertex shader that reads gl_VertexIndex or gl_InstanceIndex: x and y are
     * added to the API's own vertex and instance ids to give what the user's call would on Vulkan.
     * Likewise z is added to the API's gl_DrawID, which is 0 in ESSL, HLSL and WGSL.
     * A compute shader in HLSL reads gl_NumWorkGroups from xyz.
     */
    GSO_SLOT_BASES,
    GSO_UNIFORM_SLOTS
};

/*
 * Where a slot lands in each language.
 *
 *                     GLSL, ESSL     SPIR-V set, binding   HLSL register
 *   uniform block     slot           0, slot               b(slot)
 *   texture           slot           1, slot               t(slot), s(slot)
 *   read-only buffer  slot           1, 16 + slot          t(16 + slot), raw
 *   written buffer    slot           1, 16 + slot          u(slot), raw
 *   storage image     slot           1, 16 + slot          u(slot)
 *
 * In HLSL the vertex input at location N has the semantic TEXCOORD with index N. Direct3D keeps
 * stencil in green, which the HLSL for a usampler allows for: see GSO_HLSL_STENCIL_SLOT.
 *
 * WGSL has SPIR-V's sets as its groups, and the same bindings. A texture of floats that is not
 * multisampled can also have a sampler, in group 1 at 32 + slot.
 */
enum { GSO_STORAGE_BINDING_BASE = GESSO_MAX_TEXTURE_SLOTS, GSO_WGSL_SAMPLER_BINDING_BASE = 32 };

/*
 * The texture table of the indexed path. In SPIR-V it is an array of combined samplers,
 * indexed non-uniformly. In GLSL it is a std140 block of uvec4, each with a bindless handle in xy,
 * the view's width | height << 16 in z, and its number of levels in w.
 */
enum {
    GSO_TEXTURE_TABLE_SIZE = 1024,
    GSO_TEXTURE_TABLE_SET = 2, /* its own, so that no other binding rewrites it */
    GSO_TEXTURE_TABLE_BINDING = GSO_STORAGE_BINDING_BASE + GESSO_MAX_STORAGE_SLOTS,
    GSO_TEXTURE_TABLE_BLOCK = GSO_UNIFORM_SLOTS
};

/*
 * A program's own table has that form too, but is longer, and in GLSL its block is this one plus
 * its slot. The slot itself has a texture that is as wide as the table is long.
 */
enum { GSO_MAX_TABLE_TEXTURES = 4096, GSO_FIRST_TABLE_BLOCK = GSO_TEXTURE_TABLE_BLOCK + 1 };

/*
 * HLSL with a usampler reads one uint from this constant buffer register, with a bit for each
 * texture slot that holds a stencil view, and moves green to red for those.
 */
enum { GSO_HLSL_STENCIL_SLOT = GSO_UNIFORM_SLOTS };

/*
 * Shader model 4 cannot ask a buffer its size, so a stage that measures storage reads one
 * uint4 for each storage slot here: a buffer's bytes, or an image's width, height and layers.
 */
enum { GSO_HLSL_SIZES_SLOT = GSO_HLSL_STENCIL_SLOT + 1 };

/*
 * A stage in HLSL reads the constant arrays that it indexes from its `tables`, bound here. They
 * start with room for the specialisation constants, which the backend fills in.
 */
enum { GSO_HLSL_TABLES_SLOT = GSO_HLSL_SIZES_SLOT + 1, GSO_MAX_CONSTANT_ROWS = 4096 };

/*
 * ESSL cannot ask a texture how many levels it has, so a shader that `counts_levels` reads them
 * from the plain uniform at this location: an array with an int for each texture slot.
 */
enum { GSO_ESSL_LEVELS_LOCATION = 0 };

/*
 * The first line of the HLSL. The optimiser of Microsoft's compiler gives wrong values for a few in
 * a hundred of the differential test's shaders, and each driver optimises DXBC anyway.
 */
#define GSO_HLSL_UNOPTIMISED "// Compile this without optimisation.\n"

/* Direct3D's, each of which also runs the ones before it. */
enum { GSO_SHADER_MODEL_4_0 = 40, GSO_SHADER_MODEL_4_1 = 41, GSO_SHADER_MODEL_5_0 = 50 };

typedef enum gso_language {
    /*
     * Text, whose first line is its #version. The vertex stage ends by negating gl_Position.y, so
     * that row 0 is the top, and by mapping z to -w..w unless GSO_CLIP_CONTROL is defined. With
     * GSO_LONG_MULTIPLICATION, the code does not use the driver's umulExtended and imulExtended.
     * GSO_DRAW_ID is the driver's gl_DrawID, if it has one.
     */
    GSO_LANGUAGE_GLSL = 0,
    /*
     * As GLSL, in version 310 es, and the vertex stage also writes gl_PointSize = 1. It requires an
     * extension only for cube arrays, gl_PrimitiveID, gl_ClipDistance, sample variables, a second
     * source, image atomics, and image formats that OpenGL ES lacks.
     */
    GSO_LANGUAGE_ESSL = 1,
    GSO_LANGUAGE_SPIRV = 2,
    GSO_LANGUAGE_DXBC = 3, /* in the path's `shader_model`, or in 5.0 if it has a fallback */
    GSO_LANGUAGE_HLSL = 4, /* text with the entry point `main`, if no DXBC compiler was at hand */
    /*
     * Text with the entry point `main`. Each fragment output has four components. A storage image
     * is `read_write` if it is both `written` and `loaded`, `write` if only `written`, and
     * otherwise `read`. A buffer that is not `measured` needs its `min_size` in whole rows.
     */
    GSO_LANGUAGE_WGSL = 5,
    GSO_LANGUAGE_COUNT,
    /*
     * A second copy of DXBC and HLSL, for feature level 10 and for Wine's own Direct3D. Only a
     * shader whose usual code would not work there has one. In it, the buffers that a vertex or
     * fragment stage reads are Buffer<uint>. These numbers exist only in memory: a blob has the
     * usual language under GSO_TAG_FALLBACK_CODE.
     */
    GSO_LANGUAGE_DXBC_FALLBACK = GSO_LANGUAGE_COUNT + GSO_LANGUAGE_DXBC,
    GSO_LANGUAGE_HLSL_FALLBACK = GSO_LANGUAGE_COUNT + GSO_LANGUAGE_HLSL,
    GSO_CODE_COUNT = 2 * GSO_LANGUAGE_COUNT
} gso_language;

static inline gso_language gso_fallback_of(gso_language usual) {
    return (gso_language)(GSO_LANGUAGE_COUNT + usual);
}

static inline bool gso_is_fallback(gso_language language) {
    return language >= GSO_LANGUAGE_COUNT;
}

/* The language itself, or the one that it is the fallback of. */
static inline gso_language gso_usual_of(gso_language language) {
    return (gso_language)(language % GSO_LANGUAGE_COUNT);
}

static inline bool gso_is_text(gso_language language) {
    gso_language usual = gso_usual_of(language);
    return usual != GSO_LANGUAGE_SPIRV && usual != GSO_LANGUAGE_DXBC;
}

typedef enum gso_stage {
    GSO_STAGE_VERTEX = 0,
    GSO_STAGE_POINT_VERTEX = 1, /* SPIR-V only: the vertex stage, also writing gl_PointSize = 1 */
    GSO_STAGE_FRAGMENT = 2,     /* absent from a shader that only draws depth */
    GSO_STAGE_COMPUTE = 3,
    GSO_STAGE_COUNT
} gso_stage;

enum {
    GSO_IN_VERTEX = 1 << GSO_STAGE_VERTEX,
    GSO_IN_FRAGMENT = 1 << GSO_STAGE_FRAGMENT,
    GSO_IN_COMPUTE = 1 << GSO_STAGE_COMPUTE,
    GSO_IN_ANY_STAGE = GSO_IN_VERTEX | GSO_IN_FRAGMENT | GSO_IN_COMPUTE
};

/* ---- The description, and the loaded blob ---- */

typedef enum gso_scalar {
    GSO_SCALAR_FLOAT = 0,
    GSO_SCALAR_UINT = 1,
    GSO_SCALAR_SINT = 2
} gso_scalar;

/* A vertex input or a fragment output. A matrix or an array fills several locations. */
typedef struct gso_blob_port {
    gso_blob_span name;
    uint32_t components; /* 0 if the shader does not use the location */
    uint32_t scalar;     /* gso_scalar */
} gso_blob_port;

/* A scalar, vector or matrix in a block, or an array of them, named as in "lights[2].color". */
typedef struct gso_blob_member {
    gso_blob_span name;
    uint32_t offset;
    uint32_t scalar;
    uint32_t rows, columns;
    uint32_t array_length; /* 0 if it is no array */
    uint32_t array_stride, matrix_stride;
    uint32_t row_major;
} gso_blob_member;

/* In each kind of slot, `stages` holds the GSO_IN_ bits of the stages that really use it. */
typedef struct gso_blob_block {
    gso_blob_span name;
    uint32_t stages;
    uint32_t size;         /* to the end of the last member, with no padding after it */
    gso_blob_span members; /* of gso_blob_member */
    uint32_t signature;    /* a hash of the members' names, types and offsets */
} gso_blob_block;

typedef struct gso_blob_texture {
    gso_blob_span name;
    uint32_t stages;
    uint32_t kind; /* gesso_texture_kind */
    uint32_t scalar;
    uint32_t shadow;
    uint32_t multisampled;
    uint32_t per_draw; /* it is marked so, a stage uses it, and the shader has a merged path */
    uint32_t table;    /* see GSO_MAX_TABLE_TEXTURES. A shader has one, or else per_draw textures */
} gso_blob_texture;

/* The vertex stage has only buffers that no stage writes. */
typedef struct gso_blob_storage {
    gso_blob_span name;
    uint32_t stages;
    uint32_t written;      /* it is not readonly, and if it is a draw's buffer, is stored to */
    uint32_t image_kind;   /* gesso_texture_kind, or DEFAULT for a buffer */
    uint32_t image_format; /* gesso_format */
    uint32_t min_size;     /* of a buffer: its fixed part and one element of an open array */
    uint32_t measured;     /* the shader asks its size: see GSO_HLSL_SIZES_SLOT */
    uint32_t loaded;       /* an image that it reads, by imageLoad or an atomic */
    uint32_t signature;    /* of a buffer, as of a block */
} gso_blob_storage;

/*
 * A specialisation constant. The code takes each as the bits of a uint, by its index in the list:
 * that is its SpecId in SPIR-V, the N of the macro SPIRV_CROSS_CONSTANT_ID_N in GLSL and ESSL, its
 * word of the tables in HLSL, and its @id in WGSL, where every stage declares them all.
 */
typedef struct gso_blob_constant {
    gso_blob_span name;
    uint32_t scalar;    /* gso_scalar */
    uint32_t is_bool;   /* and so a uint, of 0 or 1 */
    uint32_t is_length; /* of an array, which has room for `value` elements */
    uint32_t value;     /* the bits of its default */
} gso_blob_constant;

/* A loaded blob: a copy of its description, and then where its other sections are. */
typedef struct gso_blob {
    gso_blob_span name;
    uint32_t stages; /* GSO_IN_ bits */

    gso_blob_port inputs[GESSO_MAX_VERTEX_ATTRIBUTES];
    gso_blob_port outputs[GESSO_MAX_COLOR_TARGETS];
    /*
     * The user's blocks, then the per-draw data, then the bases. The per-draw data has its size
     * even if no stage reads it. On the merged path with attributes no stage has that block.
     */
    gso_blob_block uniforms[GSO_UNIFORM_SLOTS];
    gso_blob_texture textures[GESSO_MAX_TEXTURE_SLOTS];
    gso_blob_storage storage[GESSO_MAX_STORAGE_SLOTS];
    gso_blob_span constants; /* of gso_blob_constant */

    uint32_t merging; /* gso_merging */
    /* The attribute location of each row, or GSO_NO_LOCATION. A table's index takes the first. */
    uint32_t row_locations[GSO_MAX_ROWS];
    uint32_t reads_vertex_index;
    uint32_t reads_instance_index;
    uint32_t reads_draw_id;
    uint32_t clip_distances; /* how many the vertex stage writes */
    uint32_t draws_sprites;  /* it gives gl_PointSize a value of its own in place of 1 */
    uint32_t writes_layer;
    uint32_t reads_primitive_id;
    uint32_t uses_sample_variables; /* gl_SampleID or gl_SampleMask */
    uint32_t uses_image_atomics;
    uint32_t uses_fine_derivatives;
    uint32_t uses_subgroups; /* and so its SPIR-V has version 1.3 */
    uint32_t uses_half_floats;
    uint32_t has_second_source; /* a vec4 for blending, beside its one output */
    uint32_t counts_levels;     /* it calls textureQueryLevels */
    uint32_t has_flat_varyings; /* whose values can differ between a primitive's vertices */

    uint32_t shader_model[GSO_PATH_COUNT]; /* the lowest that all stages of the path fit */
    gso_blob_span shader_model_reason;     /* what keeps the direct path above 4.0 */

    uint32_t group_size[3];
    uint32_t shared_memory; /* bytes */

    /* The description ends here. */
    gso_blob_span code[GSO_CODE_COUNT][GSO_PATH_COUNT][GSO_STAGE_COUNT];
    gso_blob_span tables[GSO_STAGE_COUNT]; /* whole rows: see GSO_HLSL_TABLES_SLOT */
    const char *bytes;                     /* the whole blob, in which every span lies */
    uint32_t size, checksum;               /* as in its header */
    /* The defaults. A pipeline that sets others has a copy of this structure for its programs. */
    uint32_t constant_values[GESSO_MAX_CONSTANTS];
} gso_blob;

enum { GSO_DESCRIPTION_BYTES = offsetof(gso_blob, code) };

/*
 * In the core. Checks every span and number that the core reads, and returns one allocation for
 * gesso_free, which does not depend on `compiled`. Otherwise it reports why, and returns NULL.
 */
gso_blob *gso_load_blob(gesso_bytes compiled);

/* The data of a span, whether text or not; "" if it is absent. */
static inline const char *gso_blob_text(const gso_blob *blob, gso_blob_span span) {
    return span.size ? blob->bytes + span.offset : "";
}

static inline const gso_blob_member *gso_member_at(const gso_blob *blob, gso_blob_span members,
                                                   size_t index) {
    const void *list = blob->bytes + members.offset;
    return (const gso_blob_member *)list + index;
}

/* An image is in a state that nothing else can share even if it is only read. */
static inline bool gso_is_exclusive(const gso_blob_storage *binding) {
    return binding->written || binding->image_kind;
}

/*
 * Direct3D counts a fragment stage's exclusive storage in the same registers as its colour targets.
 * So in HLSL that storage takes the last of those, in the order of its slots.
 */
enum { GSO_FRAGMENT_OUTPUTS = 8 };

static inline uint32_t gso_constant_count(const gso_blob *blob) {
    return blob->constants.size / (uint32_t)sizeof(gso_blob_constant);
}

static inline const gso_blob_constant *gso_constant_at(const gso_blob *blob, uint32_t index) {
    const void *list = blob->bytes + blob->constants.offset;
    return (const gso_blob_constant *)list + index;
}

#endif
