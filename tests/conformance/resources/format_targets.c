/* Every format that the device reports, as something that the GPU writes. */
#include "support/depth.h"
#include "support/model.h"
#include "texel_fill.glsl.h"
#include "texel_store.glsl.h"

#include <math.h>
#include <string.h>

enum { WIDTH = 5, HEIGHT = 3, TEXELS = WIDTH * HEIGHT };

static const extent canvas = {WIDTH, HEIGHT, 1};

/* Values that the format holds exactly. */
static texel *values_for(gesso_format format, uint32_t seed) {
    return decode_image(format, make_image(format, canvas, seed).data, canvas);
}

static void set_values(gesso_pass pass, gesso_format format, const texel *values) {
    texel_fill_values block;
    for (int i = 0; i < TEXELS * 4; i++) {
        double value = values[i / 4].channel[i % 4];
        float single = (float)value;
        uint32_t *bits = &block.bits[i / 4][i % 4];
        memcpy(bits, &single, sizeof single);
        if (is_integer(format)) {
            *bits = (uint32_t)(int64_t)value;
        }
    }
    gesso_uniforms_set(pass, TEXEL_FILL_VALUES, GESSO_BYTES(block));
}

static gesso_bytes fill_shader(gesso_format format) {
    return shader_by_type(gesso_format_describe(format)->type, texel_fill_shader,
                          texel_fill_shader_unsigned, texel_fill_shader_signed);
}

static void draw_values(gesso_color_attachment attachment, gesso_pipeline pipeline,
                        const texel *values) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.color[0] = attachment});
    gesso_pipeline_activate(pass, pipeline);
    set_values(pass, gesso_texture_describe(attachment.texture).format, values);
    draw_cover(pass, GESSO_NO_BYTES);
    REQUIRE(gesso_pass_end(pass));
}

static texel *read_values(gesso_texture texture) {
    gesso_format format = gesso_texture_describe(texture).format;
    return decode_image(format, read_texels(texture, (gesso_region){0}), canvas);
}

/* No error at all, but for the step that encoding sRGB may cost. */
static margin exact_margin(gesso_format format) {
    return (margin){.steps = gesso_format_describe(format)->srgb ? 1.1 : 0};
}

static bool visit_color_target(gesso_format format) {
    return visit_format(format) && gesso_format_query(format).render &&
           !gesso_format_describe(format)->depth;
}

static void expect_clear(gesso_texture target, gesso_format format) {
    const texel_layout *layout = texel_layout_of(format);
    gesso_color color =
        is_integer(format) ? (gesso_color){7, 100, 0, 3} : (gesso_color){0.25F, 0.75F, 0.125F, 1};
    REQUIRE(gesso_pass_end(
        gesso_pass_begin(&(gesso_pass_desc){.color[0] = {.texture = target, .clear = color}})));
    texel expected = {{color.r, color.g, color.b, color.a}};
    for (int c = 0; c < 4; c++) {
        expected.channel[c] = layout->bits[c] > 0 ? expected.channel[c] : c == 3;
    }
    margin allowed = {.steps = is_integer(format) ? 0 : 1};
    EXPECT_TEXELS(format, &read_values(target)[TEXELS - 1], &expected, 1, allowed);
}

CASE(formats, rendering) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        if (visit_color_target(format)) {
            gesso_texture target = make_target(format, WIDTH, HEIGHT);
            expect_clear(target, format);
            const texel *values = values_for(format, format);
            draw_values((gesso_color_attachment){.texture = target},
                        kept_pipeline(fill_shader(format)), values);
            EXPECT_TEXELS(format, read_values(target), values, TEXELS, exact_margin(format));
        }
    }
}

static gesso_pipeline adding_pipeline(gesso_bytes shader) {
    return gesso_pipeline_create(&(gesso_pipeline_desc){.shader = gesso_shader_create(shader),
                                                        .color[0].blend = GESSO_BLEND_ADDITIVE});
}

/* A sum has no factor for the device to round, so one margin serves every format. */
static void expect_sum(const model *target, gesso_pipeline add) {
    gesso_format format = target->info.format;
    const texel *values = values_for(format, 1);
    draw_values((gesso_color_attachment){.texture = target->texture, .load = GESSO_LOAD_KEEP}, add,
                values);
    texel *expected = decode_image(format, target->levels[0], canvas);
    const texel_layout *layout = texel_layout_of(format);
    for (int i = 0; i < TEXELS; i++) {
        for (int c = 0; c < 4; c++) {
            double sum = expected[i].channel[c] + values[i].channel[c];
            bool unbounded = layout->type == GESSO_TYPE_FLOAT && layout->bits[c] > 0;
            expected[i].channel[c] = unbounded ? sum : fmin(fmax(sum, -1), 1);
        }
    }
    EXPECT_TEXELS(format, read_values(target->texture), expected, TEXELS,
                  arithmetic_margin(format, 1.5));
}

CASE(formats, blending) {
    gesso_pipeline floats = adding_pipeline(texel_fill_shader);
    gesso_pipeline uints = adding_pipeline(texel_fill_shader_unsigned);
    gesso_pipeline sints = adding_pipeline(texel_fill_shader_signed);
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        if (!visit_color_target(format)) {
            continue;
        }
        gesso_texture_desc desc = {
            .format = format, .width = WIDTH, .height = HEIGHT, .usage = GESSO_TEXTURE_TARGET};
        model target = filled_model(desc, format);
        if (gesso_format_query(format).blend) {
            expect_sum(&target, floats);
            continue;
        }
        gesso_pipeline integers = texel_layout_of(format)->type == GESSO_TYPE_UINT ? uints : sints;
        gesso_color_attachment kept = {.texture = target.texture, .load = GESSO_LOAD_KEEP};
        EXPECT_ERROR(
            GESSO_ERROR_MISMATCH, gesso_format_describe(format)->name,
            draw_values(kept, is_integer(format) ? integers : floats, values_for(format, 1)));
        EXPECT_HOLDS(&target);
    }
}

static const gesso_bytes *const store_shaders[GESSO_FORMAT_COUNT] = {
    [GESSO_FORMAT_R8] = &texel_store_shader_r8,
    [GESSO_FORMAT_R8_SNORM] = &texel_store_shader_r8_snorm,
    [GESSO_FORMAT_R16] = &texel_store_shader_r16,
    [GESSO_FORMAT_R16_SNORM] = &texel_store_shader_r16_snorm,
    [GESSO_FORMAT_R16F] = &texel_store_shader_r16f,
    [GESSO_FORMAT_R32F] = &texel_store_shader_r32f,
    [GESSO_FORMAT_R8_UINT] = &texel_store_shader_r8ui,
    [GESSO_FORMAT_R8_SINT] = &texel_store_shader_r8i,
    [GESSO_FORMAT_R16_UINT] = &texel_store_shader_r16ui,
    [GESSO_FORMAT_R16_SINT] = &texel_store_shader_r16i,
    [GESSO_FORMAT_R32_UINT] = &texel_store_shader_r32ui,
    [GESSO_FORMAT_R32_SINT] = &texel_store_shader_r32i,
    [GESSO_FORMAT_RG8] = &texel_store_shader_rg8,
    [GESSO_FORMAT_RG8_SNORM] = &texel_store_shader_rg8_snorm,
    [GESSO_FORMAT_RG16] = &texel_store_shader_rg16,
    [GESSO_FORMAT_RG16_SNORM] = &texel_store_shader_rg16_snorm,
    [GESSO_FORMAT_RG16F] = &texel_store_shader_rg16f,
    [GESSO_FORMAT_RG32F] = &texel_store_shader_rg32f,
    [GESSO_FORMAT_RG8_UINT] = &texel_store_shader_rg8ui,
    [GESSO_FORMAT_RG8_SINT] = &texel_store_shader_rg8i,
    [GESSO_FORMAT_RG16_UINT] = &texel_store_shader_rg16ui,
    [GESSO_FORMAT_RG16_SINT] = &texel_store_shader_rg16i,
    [GESSO_FORMAT_RG32_UINT] = &texel_store_shader_rg32ui,
    [GESSO_FORMAT_RG32_SINT] = &texel_store_shader_rg32i,
    [GESSO_FORMAT_RGBA8] = &texel_store_shader_rgba8,
    [GESSO_FORMAT_RGBA8_SNORM] = &texel_store_shader_rgba8_snorm,
    [GESSO_FORMAT_RGBA16] = &texel_store_shader_rgba16,
    [GESSO_FORMAT_RGBA16_SNORM] = &texel_store_shader_rgba16_snorm,
    [GESSO_FORMAT_RGBA16F] = &texel_store_shader_rgba16f,
    [GESSO_FORMAT_RGBA32F] = &texel_store_shader,
    [GESSO_FORMAT_RGBA8_UINT] = &texel_store_shader_rgba8ui,
    [GESSO_FORMAT_RGBA8_SINT] = &texel_store_shader_rgba8i,
    [GESSO_FORMAT_RGBA16_UINT] = &texel_store_shader_rgba16ui,
    [GESSO_FORMAT_RGBA16_SINT] = &texel_store_shader_rgba16i,
    [GESSO_FORMAT_RGBA32_UINT] = &texel_store_shader_rgba32ui,
    [GESSO_FORMAT_RGBA32_SINT] = &texel_store_shader_rgba32i,
    [GESSO_FORMAT_RGB10A2] = &texel_store_shader_rgb10_a2,
    [GESSO_FORMAT_R11G11B10F] = &texel_store_shader_r11f_g11f_b10f,
};

CASE_NEEDING(formats, storage, COMPUTE) {
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        if (!visit_format(format) || !gesso_format_query(format).storage) {
            continue;
        }
        if (!store_shaders[format]) {
            FAIL("it is reported as storage, but a shader cannot name it");
            continue;
        }
        gesso_texture image = gesso_texture_create(&(gesso_texture_desc){
            .format = format, .width = WIDTH, .height = HEIGHT, .usage = GESSO_TEXTURE_STORAGE});
        const texel *values = values_for(format, format);
        gesso_pass pass = gesso_compute_begin(NULL);
        gesso_pipeline_activate(pass, make_pipeline(*store_shaders[format]));
        set_values(pass, format, values);
        gesso_storage_image_activate(pass, TEXEL_STORE_TARGET, image, 0);
        gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
        REQUIRE(gesso_pass_end(pass));
        EXPECT_TEXELS(format, read_values(image), values, TEXELS, exact_margin(format));
    }
}

static void expect_multisampled(gesso_format format, uint32_t samples) {
    note("%s with %u samples", gesso_format_describe(format)->name, samples);
    gesso_color_attachment attachment = {
        .texture = gesso_texture_create(&(gesso_texture_desc){
            .format = format, .width = WIDTH, .height = HEIGHT, .samples = samples})};
    if (!is_integer(format)) {
        attachment.resolve.texture = make_target(format, WIDTH, HEIGHT);
    }
    const texel *values = values_for(format, samples);
    draw_values(attachment, kept_pipeline(fill_shader(format)), values);

    if (device_has(SHADER_MODEL_4_1)) {
        const texel *found = sample_level(attachment.texture, 0);
        margin allowed = sampling_margin(format);
        allowed.steps += exact_margin(format).steps;
        for (size_t sample = 0; sample < samples; sample++) {
            EXPECT_TEXELS(format, found + sample * TEXELS, values, TEXELS, allowed);
        }
    }
    if (!is_integer(format)) {
        EXPECT_TEXELS(format, read_values(attachment.resolve.texture), values, TEXELS,
                      arithmetic_margin(format, 1.1));
    }
}

CASE(formats, sample_counts) {
    bool any = false;
    for (gesso_format format = GESSO_FORMAT_R8; format < GESSO_FORMAT_COUNT; format++) {
        uint32_t counts = visit_color_target(format) ? gesso_format_query(format).sample_counts : 1;
        for (uint32_t samples = 2; samples <= counts; samples *= 2) {
            if (counts & samples) {
                expect_multisampled(format, samples);
                any = true;
            }
        }
    }
    if (!any) {
        SKIP("the device lacks multisampling");
    }
}

static void expect_depth_filter(gesso_texture depth, gesso_format format) {
    probe source = {.texture = depth};
    point on_the_edge = {.x = 0.5F, .y = 0.25F};
    if (gesso_format_query(format).filter) {
        EXPECT_NEAR(sample_point(source, on_the_edge).channel[0], 0.5, 1.0 / 255);
    } else {
        EXPECT_ERROR(GESSO_ERROR_MISMATCH, gesso_format_describe(format)->name,
                     sample_point(source, on_the_edge));
    }
}

static void expect_depth(gesso_format format, uint32_t samples) {
    note("%s with %u samples", gesso_format_describe(format)->name, samples);
    extent size = {6, 4, samples};
    gesso_texture depth = gesso_texture_create(&(gesso_texture_desc){
        .format = format, .width = size.width, .height = size.height, .samples = samples});
    draw_depth_step(depth, 0, 0);
    if (samples > 1 && !device_has(SHADER_MODEL_4_1)) {
        return;
    }
    const texel *sampled = sample_level(depth, 0);
    EXPECT_STEP(sampled, size, NEAR_DEPTH, FAR_DEPTH);
    EXPECT_COLOR(sampled[0], RGBA(64, 0, 0, 255), 0.5);
    gesso_view_desc view = {.texture = depth, .aspect = GESSO_ASPECT_STENCIL};
    bool stencil = gesso_format_describe(format)->stencil;
    if (stencil && samples > 1 && !gesso_get_caps()->native_views) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "multisampled stencil",
                       gesso_texture_view(&view).id);
    } else if (stencil) {
        EXPECT_STEP(sample_stencil(gesso_texture_view(&view)), size, NEAR_STENCIL, FAR_STENCIL);
    }
    if (samples == 1) {
        EXPECT_STEP(read_depth(depth, (gesso_region){0}), size, NEAR_DEPTH, FAR_DEPTH);
        expect_depth_filter(depth, format);
    }
}

CASE(formats, depth_and_stencil) {
    for (gesso_format format = GESSO_FORMAT_DEPTH16; format <= GESSO_FORMAT_DEPTH32F_STENCIL8;
         format++) {
        uint32_t counts = gesso_format_query(format).sample_counts;
        for (uint32_t samples = 1; samples <= counts; samples *= 2) {
            if (counts & samples) {
                expect_depth(format, samples);
            }
        }
    }
}
