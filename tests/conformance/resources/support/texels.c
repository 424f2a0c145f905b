#include "texels.h"

#include "reference/blocks.h"

#include <math.h>
#include <string.h>

bool is_compressed(gesso_format format) {
    return format >= GESSO_FORMAT_BC1;
}

bool is_integer(gesso_format format) {
    gesso_format_type type = gesso_format_describe(format)->type;
    return type == GESSO_TYPE_UINT || type == GESSO_TYPE_SINT;
}

bool visit_format(gesso_format format) {
    note("%s", gesso_format_describe(format)->name);
    return gesso_format_query(format).sample;
}

gesso_format some_block_format(void) {
    static const gesso_format formats[] = {GESSO_FORMAT_BC1, GESSO_FORMAT_ETC2_RGB8};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (gesso_format_query(formats[i]).sample) {
            return formats[i];
        }
        const gesso_texture_desc desc = {.format = formats[i], .width = 4, .height = 4};
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, gesso_format_describe(formats[i])->name,
                       gesso_texture_create(&desc).id);
    }
    return GESSO_FORMAT_NONE;
}

gesso_bytes noise_bytes(size_t size, uint32_t seed) {
    void *bytes = scratch(size);
    fill_noise(bytes, size, seed);
    return (gesso_bytes){bytes, size};
}

static const known_block *known_blocks(gesso_format format) {
    known_block *blocks = scratch(BLOCK_VARIANTS * sizeof *blocks);
    for (uint32_t variant = 0; variant < BLOCK_VARIANTS; variant++) {
        make_known_block(format, variant, &blocks[variant]);
    }
    return blocks;
}

gesso_bytes make_image(gesso_format format, extent size, uint32_t seed) {
    size_t total = gesso_format_size(format, size.width, size.height, size.depth);
    uint8_t *bytes = scratch(total);
    if (!is_compressed(format)) {
        fill_texels(format, bytes, volume_of(size), seed);
        return (gesso_bytes){bytes, total};
    }
    const known_block *blocks = known_blocks(format);
    size_t block_bytes = gesso_format_describe(format)->block_bytes;
    for (size_t i = 0; i < total / block_bytes; i++) {
        /* Any five blocks in a row have every variant, and the order shifts every seven. */
        memcpy(bytes + i * block_bytes, blocks[(seed + i + i / 7) % BLOCK_VARIANTS].bytes,
               block_bytes);
    }
    return (gesso_bytes){bytes, total};
}

static const known_block *find_block(const known_block *blocks, const uint8_t *bytes, size_t size) {
    size_t variant = 0;
    while (memcmp(blocks[variant].bytes, bytes, size) != 0) {
        variant++;
        REQUIRE(variant < BLOCK_VARIANTS);
    }
    return &blocks[variant];
}

texel *decode_image(gesso_format format, const void *bytes, extent size) {
    const gesso_format_info *info = gesso_format_describe(format);
    const known_block *blocks = is_compressed(format) ? known_blocks(format) : NULL;
    size_t row_bytes = gesso_format_size(format, size.width, 1, 1);
    size_t layer_bytes = gesso_format_size(format, size.width, size.height, 1);
    texel *texels = scratch(volume_of(size) * sizeof *texels);
    for (size_t i = 0; i < volume_of(size); i++) {
        size_t x = i % size.width;
        size_t y = i / size.width % size.height;
        const uint8_t *at = (const uint8_t *)bytes + i / size.width / size.height * layer_bytes +
                            y / info->block_height * row_bytes +
                            x / info->block_width * info->block_bytes;
        size_t within = y % info->block_height * info->block_width + x % info->block_width;
        texels[i] = blocks ? find_block(blocks, at, info->block_bytes)->texels[within]
                           : texel_decode(format, at);
    }
    return texels;
}

margin sampling_margin(gesso_format format) {
    const texel_layout *layout = texel_layout_of(format);
    if (is_compressed(format)) {
        return (margin){.fixed = known_blocks(format)->tolerance};
    }
    /* A channel of fewer than eight bits may be widened to eight on its way. */
    if (layout->bits[0] > 0 && layout->bits[0] < 8) {
        return (margin){.fixed = 1.0 / 255};
    }
    return (margin){.steps = layout->srgb ? 1 : 0.25};
}

margin arithmetic_margin(gesso_format format, double steps) {
    const double single_precision = 1e-5;
    if (texel_layout_of(format)->type != GESSO_TYPE_FLOAT) {
        return (margin){steps, single_precision};
    }
    /* Values can cancel, so a float's error follows the largest input and not the result. */
    texel largest = {{3, 3, 3, 3}};
    double step = fmax(texel_step(format, largest, 0), texel_step(format, largest, 2));
    return (margin){.fixed = steps * step + single_precision};
}

texel texel_of(rgba color) {
    gesso_color value = color_of(color);
    return (texel){{value.r, value.g, value.b, value.a}};
}

bool expect_texels(source_line line, gesso_format format, const texel *actual,
                   const texel *expected, size_t count, margin allowed) {
    for (size_t i = 0; i < count; i++) {
        count_check();
        for (int c = 0; c < 4; c++) {
            double tolerance = allowed.steps * texel_step(format, expected[i], c) + allowed.fixed;
            if (!(fabs(actual[i].channel[c] - expected[i].channel[c]) <= tolerance)) {
                return fail_at(line, "%c of texel %zu of %zu is %.9g, expected %.9g within %g",
                               "RGBA"[c], i, count, actual[i].channel[c], expected[i].channel[c],
                               tolerance);
            }
        }
    }
    return true;
}

bool expect_color(source_line line, texel actual, rgba color, double steps) {
    texel expected = texel_of(color);
    return expect_texels(line, GESSO_FORMAT_RGBA8, &actual, &expected, 1, (margin){steps, 1e-4});
}

bool expect_all_red(source_line line, const texel *texels, size_t count, double value,
                    double tolerance) {
    for (size_t i = 0; i < count; i++) {
        if (!expect_near(line, "a texel's red", texels[i].channel[0], value, tolerance)) {
            return false;
        }
    }
    return true;
}
