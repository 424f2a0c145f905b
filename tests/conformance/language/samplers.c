/* Separate textures and samplers, and arrays of textures, each in the slot that the header names.
 */
#include "harness/harness.h"

#include "language_image_array.comp.h"
#include "language_samplers.glsl.h"

enum { LOOKUPS = 9 };

static gesso_sampler nearest(gesso_sampler_desc desc) {
    desc.min_filter = desc.mag_filter = desc.mip_filter = GESSO_FILTER_NEAREST;
    return gesso_sampler_create(&desc);
}

static gesso_texture texture_of(gesso_format format, uint32_t width, gesso_bytes texels) {
    return gesso_texture_create(
        &(gesso_texture_desc){.format = format, .width = width, .height = 1, .data = texels});
}

static gesso_texture half_depth(void) {
    gesso_texture map = make_target(GESSO_FORMAT_DEPTH32F, 1, 1);
    gesso_pass_end(
        gesso_pass_begin(&(gesso_pass_desc){.depth = {.texture = map, .clear = GESSO_SET(0.5F)}}));
    return map;
}

static void activate_textures(gesso_pass pass, gesso_texture depths) {
    const uint8_t red_and_green[] = {255, 0, 0, 255, 0, 255, 0, 255};
    const uint8_t numbers[] = {5, 6, 7, 8};
    gesso_texture stripes = texture_of(GESSO_FORMAT_RGBA8, 2, GESSO_BYTES(red_and_green));
    gesso_texture counts = texture_of(GESSO_FORMAT_RGBA8_UINT, 1, GESSO_BYTES(numbers));
    gesso_sampler clamped = nearest((gesso_sampler_desc){.wrap_u = GESSO_WRAP_CLAMP});
    gesso_sampler wrapping = nearest((gesso_sampler_desc){.wrap_u = GESSO_WRAP_REPEAT});
    gesso_sampler less = nearest((gesso_sampler_desc){.compare = GESSO_LESS});

    gesso_texture_activate(pass, LANGUAGE_SAMPLERS_STRIPES_CLAMPED, stripes, clamped);
    gesso_texture_activate(pass, LANGUAGE_SAMPLERS_STRIPES_WRAPPING_1, stripes, wrapping);
    gesso_texture_activate(pass, LANGUAGE_SAMPLERS_MAPS_0, solid_texture(BLUE), clamped);
    gesso_texture_activate(pass, LANGUAGE_SAMPLERS_MAPS + 2, solid_texture(YELLOW), clamped);
    gesso_texture_activate(pass, LANGUAGE_SAMPLERS_TILES_0, solid_texture(CYAN), clamped);
    gesso_texture_activate(pass, LANGUAGE_SAMPLERS_TILES_1, solid_texture(MAGENTA), clamped);
    gesso_texture_activate(pass, LANGUAGE_SAMPLERS_COUNTS, counts, clamped);
    gesso_texture_activate(pass, LANGUAGE_SAMPLERS_DEPTHS, depths, less);
}

static void expect_lookups(void) {
    const rgba shared[LOOKUPS - 1] = {GREEN, RED, BLUE, YELLOW, CYAN, MAGENTA, RGBA(5, 6, 2, 1),
                                      RED};
    const rgba decals[] = {WHITE, BLACK};
    const gesso_texture decal_textures[] = {solid_texture(decals[0]), solid_texture(decals[1])};
    gesso_texture depths = half_depth();
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, LOOKUPS, COUNT_OF(decals));
    gesso_mesh square = square_mesh();

    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(language_samplers_shader));
    activate_textures(pass, depths);
    for (int line = 0; line < 2; line++) {
        language_samplers_draw data = {.line = (float)line};
        gesso_texture_activate(pass, LANGUAGE_SAMPLERS_DECAL, decal_textures[line],
                               GESSO_DEFAULT_SAMPLER);
        gesso_draw(pass, square, GESSO_BYTES(data));
    }
    picture drawn = end_and_read(pass, target);
    for (int x = 0; x < LOOKUPS - 1; x++) {
        EXPECT_AREA(drawn, AREA(x, 0, 1, 2), shared[x]);
    }
    EXPECT_PIXEL(drawn, LOOKUPS - 1, 0, decals[0]);
    EXPECT_PIXEL(drawn, LOOKUPS - 1, 1, decals[1]);
}

CASE(language, separate_samplers_and_arrays_merged) {
    expect_lookups();
}

CASE_WITH(language, separate_samplers_and_arrays_direct, .no_merge = true) {
    expect_lookups();
}

static gesso_texture image_of(uint32_t width, gesso_bytes texels) {
    return gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_R32_UINT,
                                                      .width = width,
                                                      .height = 1,
                                                      .usage = GESSO_TEXTURE_STORAGE,
                                                      .data = texels});
}

CASE_NEEDING(language, an_array_of_images, COMPUTE) {
    const uint32_t forty = 40;
    gesso_texture source = image_of(1, GESSO_BYTES(forty));
    gesso_texture result = image_of(3, GESSO_NO_BYTES);
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(language_image_array_shader));
    gesso_storage_image_activate(pass, LANGUAGE_IMAGE_ARRAY_PLANES_0, source, 0);
    gesso_storage_image_activate(pass, LANGUAGE_IMAGE_ARRAY_PLANES_1, result, 0);
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    gesso_pass_end(pass);
    EXPECT_EQ(*(const uint32_t *)read_texels(result, (gesso_region){0}), 43);
}
