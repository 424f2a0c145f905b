/* One picture in fifteen formats. Where the API lacks a classic one, Gesso converts it. */
#include "shell/drawing.h"
#include "shell/maths.h"

#include "formats.glsl.h"

#include <gesso/canvas.h>
#include <stb_dxt.h>

enum { SIZE = 96, BLOCK = 4, COLUMNS = 5, ROWS = 3 };

/* Where red, green, blue and alpha lie in a little-endian word. A compressed format has no bits. */
static const struct encoding {
    gesso_format format;
    uint8_t bits[4], shift[4];
} ENCODINGS[COLUMNS * ROWS] = {
    {GESSO_FORMAT_RGBA8_SNORM, {7, 7, 7, 7}, {0, 8, 16, 24}},
    {GESSO_FORMAT_RGBA8, {8, 8, 8, 8}, {0, 8, 16, 24}},
    {GESSO_FORMAT_A8R8G8B8, {8, 8, 8, 8}, {16, 8, 0, 24}},
    {GESSO_FORMAT_RGB10A2, {10, 10, 10, 2}, {0, 10, 20, 30}},
    {GESSO_FORMAT_R8G8B8, {8, 8, 8, 0}, {16, 8, 0, 0}},
    {GESSO_FORMAT_R5G6B5, {5, 6, 5, 0}, {11, 5, 0, 0}},
    {GESSO_FORMAT_A1R5G5B5, {5, 5, 5, 1}, {10, 5, 0, 15}},
    {GESSO_FORMAT_A4R4G4B4, {4, 4, 4, 4}, {8, 4, 0, 12}},
    {GESSO_FORMAT_R3G3B2, {3, 3, 2, 0}, {5, 2, 0, 0}},
    {GESSO_FORMAT_A8, {0, 0, 0, 8}, {0}},
    {GESSO_FORMAT_R8, {8, 0, 0, 0}, {0}},
    {GESSO_FORMAT_RG8, {8, 8, 0, 0}, {0, 8, 0, 0}},
    {.format = GESSO_FORMAT_BC1},
    {.format = GESSO_FORMAT_BC3},
    {.format = GESSO_FORMAT_BC5},
};

static gesso_texture textures[COUNT_OF(ENCODINGS)];
static gesso_sampler sampler;
static gesso_pipeline pipeline;
static gesso_canvas *labels;

/* A sunset over hills, which fades out at the corners. */
static vec4s paint(int column, int row) {
    float x = ((float)column + 0.5F) / SIZE;
    float y = ((float)row + 0.5F) / SIZE;
    float from_sun = hypotf(x - 0.6F, y - 0.48F);
    vec3s color = glms_vec3_lerp((vec3s){{0.2F, 0.2F, 0.6F}}, (vec3s){{1, 0.5F, 0.3F}}, 1.6F * y);
    color = glms_vec3_lerpc(color, (vec3s){{1, 0.95F, 0.7F}},
                            0.7F * expf(-7 * from_sun) + glm_clamp_zo((0.12F - from_sun) * SIZE));
    for (int i = 0; i < 3; i++) {
        float near = (float)i;
        float crest = 0.6F + 0.11F * near + 0.05F * sinf(x * (9 - 2 * near) + 2.5F * near);
        vec3s hill = {{0.6F - 0.28F * near, 0.27F - 0.04F * near, 0.45F - 0.05F * near}};
        color = glms_vec3_lerpc(color, hill, (y - crest) * SIZE);
    }
    float alpha = glm_smoothstep(0, 0.16F, 0.6F - hypotf(x - 0.5F, y - 0.5F));
    return glms_vec4_clamp(glms_vec4(color, alpha), 0, 1);
}

static void pack_texel(uint8_t *out, const struct encoding *encoding, vec4s color) {
    uint64_t word = 0;
    for (int i = 0; i < 4; i++) {
        float largest = (float)((1 << encoding->bits[i]) - 1);
        word |= (uint64_t)lroundf(color.raw[i] * largest) << encoding->shift[i];
    }
    for (uint32_t i = 0; i < gesso_format_describe(encoding->format)->block_bytes; i++) {
        out[i] = (uint8_t)(word >> 8 * i);
    }
}

static void compress_block(uint8_t *out, gesso_format format, int left, int top) {
    int channels = format == GESSO_FORMAT_BC5 ? 2 : 4;
    uint8_t texels[BLOCK * BLOCK * 4];
    for (int i = 0; i < BLOCK * BLOCK; i++) {
        vec4s color = paint(left + i % BLOCK, top + i / BLOCK);
        for (int channel = 0; channel < channels; channel++) {
            texels[i * channels + channel] = to_byte(color.raw[channel]);
        }
    }
    if (format == GESSO_FORMAT_BC5) {
        stb_compress_bc5_block(out, texels);
    } else {
        stb_compress_dxt_block(out, texels, format == GESSO_FORMAT_BC3, STB_DXT_HIGHQUAL);
    }
}

static gesso_texture create_texture(const struct encoding *encoding) {
    static uint8_t bytes[SIZE * SIZE * 8];
    const gesso_format_info *info = gesso_format_describe(encoding->format);
    size_t size = 0;
    for (int y = 0; y < SIZE; y += (int)info->block_height) {
        for (int x = 0; x < SIZE; x += (int)info->block_width) {
            if (info->block_width == BLOCK) {
                compress_block(bytes + size, encoding->format, x, y);
            } else {
                pack_texel(bytes + size, encoding, paint(x, y));
            }
            size += info->block_bytes;
        }
    }
    return gesso_texture_create(&(gesso_texture_desc){
        .format = encoding->format,
        .width = SIZE,
        .height = SIZE,
        .data = {bytes, size},
        .label = info->name,
    });
}

static void start(sample_context *context) {
    (void)context;
    for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
        if (gesso_format_query(ENCODINGS[i].format).filter) {
            textures[i] = create_texture(&ENCODINGS[i]);
        }
    }
    sampler = gesso_sampler_create(&(gesso_sampler_desc){
        .wrap_u = GESSO_WRAP_CLAMP,
        .wrap_v = GESSO_WRAP_CLAMP,
    });
    pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(formats_shader),
    });
    labels = gesso_canvas_create();
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    int width = (int)view->width;
    int height = (int)view->height;
    int cell = width / COLUMNS < height / ROWS ? width / COLUMNS : height / ROWS;
    int side = cell * 3 / 4;

    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .clear = {0.008F, 0.01F, 0.022F, 1}},
    });
    gesso_pipeline_activate(pass, pipeline);
    gesso_canvas_begin(labels, &(gesso_canvas_view){.width = view->width, .height = view->height});
    gesso_canvas_align(labels, 0.5F, 0);
    for (int i = 0; i < COLUMNS * ROWS; i++) {
        int middle = (width - cell * COLUMNS + cell) / 2 + i % COLUMNS * cell;
        int top = (height - cell * ROWS) / 2 + i / COLUMNS * cell + cell / 14;
        if (textures[i].id && side > 0) {
            gesso_viewport_set(
                pass,
                (gesso_viewport){.x = middle - side / 2, .y = top, .width = side, .height = side});
            gesso_texture_activate(pass, FORMATS_TILE, textures[i], sampler);
            draw_screen(pass, GESSO_NO_BYTES);
        }
        gesso_canvas_text(labels, (float)middle, (float)(top + side), fmaxf((float)cell / 10, 11),
                          GESSO_WHITE, gesso_format_describe(ENCODINGS[i].format)->name);
    }
    gesso_canvas_draw(labels, pass);
    gesso_pass_end(pass);
}

static void stop(void) {
    gesso_canvas_destroy(labels);
}

REGISTER_SAMPLE(formats, .summary = "one picture in fifteen texel formats", .on_demand = true,
                .start = start, .draw = draw, .stop = stop);
