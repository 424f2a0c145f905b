/* The rules for samplers, and for pairing them with textures and shaders. */
#include "probe.glsl.h"
#include "support/model.h"

#include <math.h>

#define CREATE(...) gesso_sampler_create(&(gesso_sampler_desc){__VA_ARGS__, .label = "lens"}).id
#define REFUSED(code, words, ...) EXPECT_REFUSED(GESSO_ERROR_##code, words, CREATE(__VA_ARGS__))

CASE(sampler_errors, creation) {
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_sampler_create(NULL).id);
    REFUSED(ARGUMENT, "min_filter", .min_filter = GESSO_FILTER_COUNT);
    REFUSED(ARGUMENT, "mag_filter", .mag_filter = GESSO_FILTER_COUNT);
    REFUSED(ARGUMENT, "mip_filter", .mip_filter = GESSO_FILTER_COUNT);
    REFUSED(ARGUMENT, "wrap_u", .wrap_u = GESSO_WRAP_COUNT);
    REFUSED(ARGUMENT, "wrap_v", .wrap_v = GESSO_WRAP_COUNT);
    REFUSED(ARGUMENT, "wrap_w", .wrap_w = (gesso_wrap)-1);
    REFUSED(ARGUMENT, "border", .border = GESSO_BORDER_COUNT);
    REFUSED(ARGUMENT, "compare", .compare = GESSO_COMPARE_COUNT);

    REFUSED(LIMIT, "lens 17 16", .anisotropy = 17);
    EXPECT(CREATE(.anisotropy = 16) != 0);
    REFUSED(ARGUMENT, "lens linear", .anisotropy = 2, .mip_filter = GESSO_FILTER_NEAREST);
    EXPECT(CREATE(.anisotropy = 1, NEAREST_FILTERS) != 0);

    REFUSED(ARGUMENT, "lens min_lod", .min_lod = -0.5F);
    REFUSED(ARGUMENT, "lens min_lod", .min_lod = NAN);
    REFUSED(ARGUMENT, "lens max_lod", .max_lod = GESSO_SET(NAN));
    REFUSED(ARGUMENT, "lens 2.5 2", .min_lod = 2.5F, .max_lod = GESSO_SET(2));
    EXPECT(CREATE(.min_lod = 2, .max_lod = GESSO_SET(2)) != 0);

    gesso_sampler sampler = {CREATE(.max_lod = GESSO_SET(INFINITY))};
    gesso_sampler_destroy(sampler);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_sampler_destroy(sampler));
    gesso_sampler_destroy(GESSO_DEFAULT_SAMPLER);
}

static void draw_probe(gesso_bytes shader, gesso_texture texture, gesso_sampler_desc sampler) {
    const probe_points points = {0};
    const probe_draw draw = {0};
    gesso_pass pass = begin_clearing(make_target(GESSO_FORMAT_RGBA32_UINT, 1, 1));
    gesso_pipeline_activate(pass, kept_pipeline(shader));
    gesso_uniforms_set(pass, PROBE_POINTS, GESSO_BYTES(points));
    sampler.label = "lens";
    gesso_texture_activate(pass, PROBE_SOURCE, texture, gesso_sampler_create(&sampler));
    draw_cover(pass, GESSO_BYTES(draw));
    REQUIRE(gesso_pass_end(pass));
}

#define MISMATCHED(...) EXPECT_ERROR(GESSO_ERROR_MISMATCH, "source", draw_probe(__VA_ARGS__))

CASE(sampler_errors, what_the_shader_does_not_expect) {
    const gesso_sampler_desc plain = {NEAREST_FILTERS};
    const gesso_sampler_desc comparing = {NEAREST_FILTERS, .compare = GESSO_LESS};
    gesso_texture color = solid_texture(RED);
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH24_STENCIL8, 1, 1);
    gesso_texture stencil =
        gesso_texture_view(&(gesso_view_desc){.texture = depth, .aspect = GESSO_ASPECT_STENCIL});
    gesso_texture counts = make_target(GESSO_FORMAT_R8_UINT, 1, 1);

    MISMATCHED(probe_shader_shadow, depth, plain);
    MISMATCHED(probe_shader_shadow, color, comparing);
    MISMATCHED(probe_shader, depth, comparing);
    MISMATCHED(probe_shader, counts, plain);
    MISMATCHED(probe_shader, stencil, plain);
    MISMATCHED(probe_shader_signed, counts, plain);
    MISMATCHED(probe_shader_unsigned, color, plain);
    if (device_has(MULTISAMPLING | SHADER_MODEL_4_1)) {
        gesso_texture_desc smooth = {.width = 1, .height = 1, .samples = 4};
        MISMATCHED(probe_shader, gesso_texture_create(&smooth), plain);
        MISMATCHED(probe_shader_samples, color, plain);
    }
    MISMATCHED(probe_shader_array, color, plain);
    if (device_has(CUBE_ARRAYS)) {
        MISMATCHED(probe_shader_cube, make_model(small_texture(GESSO_TEXTURE_CUBE_ARRAY)).texture,
                   plain);
    }
    MISMATCHED(probe_shader_volume, make_model(small_texture(GESSO_TEXTURE_ARRAY)).texture, plain);
    EXPECT_EQ(end_frame().draws, 0);

    draw_probe(probe_shader_shadow, depth, comparing);
    draw_probe(probe_shader, depth, plain);
    draw_probe(probe_shader_unsigned, stencil, plain);
    EXPECT_EQ(end_frame().draws, 3);
}
