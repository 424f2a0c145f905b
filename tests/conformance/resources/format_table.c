/* What formats are, which ones a device must have, and that it refuses what it does not report. */
#include "support/model.h"

#include <stdio.h>
#include <string.h>

enum {
    FILTER = 1,
    RENDER = 2,
    BLEND = 4,
    STORAGE = 8,
    VOLUME = 16,
    MIPS = 32,
    FOUR_SAMPLES = 64,
    USUAL = 128, /* desktop devices have it, but not every API guarantees it */
    IMAGE = FILTER | VOLUME | MIPS,
    CANVAS = IMAGE | RENDER | BLEND | FOUR_SAMPLES,
    COUNTER = RENDER | VOLUME
};

/* The formats from `first` to `last` can be sampled, and have `needs` as well. */
typedef struct requirement {
    gesso_format first, last;
    uint32_t needs;
    const char *backend; /* NULL for all */
} requirement;

#define FORMATS(first, last) GESSO_FORMAT_##first, GESSO_FORMAT_##last

static const requirement requirements[] = {
    {FORMATS(R8, R8), CANVAS, NULL},
    {FORMATS(R8_SNORM, R8_SNORM), FILTER | VOLUME, NULL},
    {FORMATS(R8_UINT, R8_SINT), COUNTER, NULL},
    {FORMATS(RG8, RG8), CANVAS, NULL},
    {FORMATS(RG8_SNORM, RG8_SNORM), FILTER | VOLUME, NULL},
    {FORMATS(RG8_UINT, RG8_SINT), COUNTER, NULL},
    {FORMATS(RGBA8, RGBA8), CANVAS | STORAGE, NULL},
    {FORMATS(RGBA8_SRGB, RGBA8_SRGB), CANVAS, NULL},
    {FORMATS(RGBA8_SNORM, RGBA8_SNORM), FILTER | VOLUME | STORAGE, NULL},
    {FORMATS(RGBA8_UINT, RGBA8_SINT), COUNTER | STORAGE, NULL},
    {FORMATS(BGRA8, BGRA8_SRGB), CANVAS, NULL},
    {FORMATS(R16, R16), USUAL | CANVAS, NULL},
    {FORMATS(R16_SNORM, R16_SNORM), USUAL | FILTER | VOLUME, NULL},
    {FORMATS(R16_UINT, R16_SINT), COUNTER, NULL},
    {FORMATS(R16F, R16F), CANVAS, NULL},
    {FORMATS(RG16, RG16), USUAL | CANVAS, NULL},
    {FORMATS(RG16_SNORM, RG16_SNORM), USUAL | FILTER | VOLUME, NULL},
    {FORMATS(RG16_UINT, RG16_SINT), COUNTER, NULL},
    {FORMATS(RG16F, RG16F), CANVAS, NULL},
    {FORMATS(RGBA16, RGBA16), USUAL | CANVAS, NULL},
    {FORMATS(RGBA16_SNORM, RGBA16_SNORM), USUAL | FILTER | VOLUME, NULL},
    {FORMATS(RGBA16_UINT, RGBA16_SINT), COUNTER | STORAGE, NULL},
    {FORMATS(RGBA16F, RGBA16F), CANVAS | STORAGE, NULL},
    {FORMATS(R32_UINT, R32F), COUNTER | STORAGE, NULL},
    {FORMATS(RG32_UINT, RG32F), COUNTER, NULL},
    {FORMATS(RGBA32_UINT, RGBA32F), COUNTER | STORAGE, NULL},
    {FORMATS(RGB10A2, RGB10A2), CANVAS, NULL},
    {FORMATS(R11G11B10F, R11G11B10F), USUAL | CANVAS, NULL},
    {FORMATS(R11G11B10F, RGB9E5), FILTER | VOLUME, NULL},
    {FORMATS(R3G3B2, A8), IMAGE, NULL},
    {FORMATS(DEPTH16, DEPTH32F_STENCIL8), RENDER | FOUR_SAMPLES, NULL},
    {FORMATS(BC1, BC7_SRGB), USUAL | FILTER, NULL},
    {FORMATS(ETC2_RGB8, EAC_RG11_SNORM), FILTER, "gl"},
    {FORMATS(ETC2_RGB8, EAC_RG11_SNORM), FILTER, "gles"},
};

static void expect_features(gesso_format_features has, uint32_t needs) {
    EXPECT(has.sample);
    EXPECT(has.filter || !(needs & FILTER));
    EXPECT(has.render || !(needs & RENDER));
    EXPECT(has.blend || !(needs & BLEND));
    EXPECT(has.storage || !(needs & STORAGE));
    EXPECT(has.volume || !(needs & VOLUME));
    EXPECT(has.generate_mips || !(needs & MIPS));
    EXPECT((has.sample_counts & 4) || !(needs & FOUR_SAMPLES));
    EXPECT(has.sample_counts & 1);
}

/* Direct3D below feature level 11_0. */
static bool is_level_10(void) {
    return gesso_get_caps()->shader_model == 40 || gesso_get_caps()->shader_model == 41;
}

/*
 * Level 10_0 need not multisample at all, and neither level has storage images. OpenGL ES 3.1 need
 * not draw to floats.
 */
static uint32_t excused(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    bool bare_es = device_limits.minimum_caps && strcmp(gesso_backend(), "gles") == 0;
    bool floats = info->type == GESSO_TYPE_FLOAT && !info->depth;
    return (is_level_10() ? STORAGE : 0U) |
           (gesso_get_caps()->shader_model == 40 ? FOUR_SAMPLES : 0U) |
           (bare_es && floats ? RENDER | BLEND | MIPS | FOUR_SAMPLES : 0U);
}

static bool is_webgpu(void) {
    return strcmp(gesso_backend(), "webgpu") == 0;
}

/* WebGPU has 16-bit normalised colour only in a feature that cannot filter it, or not at all. */
static bool is_optional(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    bool normalised_16 = format >= GESSO_FORMAT_R16 && format <= GESSO_FORMAT_RGBA16_SNORM &&
                         (info->type == GESSO_TYPE_UNORM || info->type == GESSO_TYPE_SNORM);
    return is_webgpu() && normalised_16;
}

CASE(formats, required_ones_are_reported) {
    for (size_t i = 0; i < COUNT_OF(requirements); i++) {
        const requirement *row = &requirements[i];
        if ((row->backend && strcmp(row->backend, gesso_backend()) != 0) ||
            (device_limits.minimum_caps && (row->needs & USUAL))) {
            continue;
        }
        for (gesso_format format = row->first; format <= row->last; format++) {
            bool of_level_11 =
                format >= GESSO_FORMAT_BC6H_UFLOAT && format <= GESSO_FORMAT_BC7_SRGB;
            if (of_level_11 && is_level_10()) {
                EXPECT(!visit_format(format));
                continue;
            }
            visit_format(format);
            if (!is_optional(format)) {
                expect_features(gesso_format_query(format), row->needs & ~excused(format));
            }
        }
    }
    note("capabilities");
    const gesso_caps *caps = gesso_get_caps();
    if (!device_limits.minimum_caps && !is_level_10()) {
        EXPECT(caps->compute && caps->indirect && caps->vertex_storage);
        EXPECT(caps->cube_arrays && caps->timestamps);
        EXPECT_EQ(caps->border_wrap, !is_webgpu());
    }
    EXPECT(!gesso_format_query(GESSO_FORMAT_NONE).sample);
    EXPECT(!gesso_format_query(GESSO_FORMAT_COUNT).sample);
}

static void expect_plain_description(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    const texel_layout *layout = texel_layout_of(format);
    EXPECT_EQ(info->type, layout->type);
    EXPECT_EQ(info->block_bytes, layout->bytes);
    EXPECT_EQ(info->block_width * info->block_height, 1);
    for (int c = 0; c < 4; c++) {
        EXPECT_EQ(info->channels >> c & 1, layout->bits[c] > 0);
    }
}

static void expect_block_description(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    if (format >= GESSO_FORMAT_ASTC_4X4) {
        char name[sizeof "ASTC_4294967295X4294967295_SRGB"];
        snprintf(name, sizeof name, "ASTC_%uX%u%s", info->block_width, info->block_height,
                 info->srgb ? "_SRGB" : "");
        EXPECT_TEXT(info->name, name);
    } else {
        EXPECT(info->block_width == 4 && info->block_height == 4);
    }
    bool small = strstr(info->name, "BC1") || strstr(info->name, "BC4") ||
                 strstr(info->name, "ETC2_RGB8") || strstr(info->name, "EAC_R11");
    EXPECT_EQ(info->block_bytes, small ? 8 : 16);
}

CASE_WITHOUT_DEVICE(formats, descriptions) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        EXPECT(!visit_format(format));
        const gesso_format_info *info = gesso_format_describe(format);
        EXPECT_EQ(info->srgb, strstr(info->name, "_SRGB") != NULL);
        EXPECT_EQ(info->depth, strstr(info->name, "DEPTH") != NULL);
        EXPECT_EQ(info->stencil, strstr(info->name, "STENCIL") != NULL);
        if (info->srgb) {
            EXPECT_EQ(info->twin, format - 1);
            EXPECT_EQ(gesso_format_describe(format - 1)->twin, format);
        } else if (!gesso_format_describe(format + 1)->srgb) {
            EXPECT_EQ(info->twin, GESSO_FORMAT_NONE);
        }
        if (info->depth) {
            EXPECT_EQ(info->block_bytes, sizeof(float));
        } else if (is_compressed(format)) {
            expect_block_description(format);
        } else {
            expect_plain_description(format);
        }
    }
    note("outside the enum");
    EXPECT_TEXT(gesso_format_describe(GESSO_FORMAT_COUNT)->name, "NONE");
    EXPECT_TEXT(gesso_format_describe((gesso_format)-1)->name, "NONE");
}

/* A browser's size_t has 32 bits. */
static size_t if_it_fits(uint64_t size) {
    return size == (size_t)size ? (size_t)size : 0;
}

CASE_WITHOUT_DEVICE(formats, sizes) {
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_R8G8B8, 5, 3, 2), 90);
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_DEPTH16, 5, 3, 1), 60);
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_BC1, 1, 1, 1), 8);
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_BC7, 129, 66, 3), 33 * 17 * 3 * 16);
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_ASTC_10X6, 21, 12, 1), 3 * 2 * 16);
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_BC1, UINT32_MAX, 4, 1), if_it_fits((uint64_t)8 << 30));
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_RGBA32F, 1U << 30, 1U << 28, 1),
              if_it_fits((uint64_t)1 << 62));
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_RGBA32F, 1U << 30, 1U << 28, 5), 0);
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_R8, UINT32_MAX, UINT32_MAX, UINT32_MAX), 0);
    EXPECT_EQ(gesso_format_size(GESSO_FORMAT_NONE, 4, 4, 1), 0);
}

static void expect_unsupported(gesso_format format, gesso_texture_desc desc) {
    desc.format = format;
    desc.width = 4;
    desc.height = 4;
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, gesso_format_describe(format)->name,
                   gesso_texture_create(&desc).id);
}

static void expect_refusals_at_creation(gesso_format format) {
    gesso_format_features has = gesso_format_query(format);
    if (!has.render) {
        expect_unsupported(format, (gesso_texture_desc){.usage = GESSO_TEXTURE_TARGET});
    }
    if (!has.storage) {
        expect_unsupported(format, (gesso_texture_desc){.usage = GESSO_TEXTURE_STORAGE});
    }
    if (!has.volume) {
        expect_unsupported(format, (gesso_texture_desc){.kind = GESSO_TEXTURE_3D, .layers = 2});
    }
    if (!has.generate_mips) {
        expect_unsupported(format, (gesso_texture_desc){.mips = 2});
    }
    for (uint32_t samples = 2; samples <= 64; samples *= 2) {
        if (!(has.sample_counts & samples)) {
            expect_unsupported(format, (gesso_texture_desc){.samples = samples});
        }
    }
}

CASE(formats, unreported_features_are_refused) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        gesso_format_features has = gesso_format_query(format);
        if (visit_format(format)) {
            EXPECT(has.render || (!has.blend && has.sample_counts == 1));
            expect_refusals_at_creation(format);
        } else {
            EXPECT(!has.filter && !has.render && !has.blend && !has.storage && !has.volume);
            EXPECT(!has.generate_mips && !has.converted && has.sample_counts == 0);
            expect_unsupported(format, (gesso_texture_desc){0});
        }
    }
}
