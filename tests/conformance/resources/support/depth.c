#include "depth.h"

gesso_texture make_depth_layers(gesso_texture_kind kind, gesso_format format, uint32_t layers) {
    return gesso_texture_create(&(gesso_texture_desc){
        .kind = kind, .format = format, .width = 4, .height = 4, .layers = layers});
}

void draw_depth_step(gesso_texture texture, uint32_t level, uint32_t layer) {
    gesso_pipeline_desc state = {.depth = {.test = GESSO_LESS, .write = true}};
    gesso_depth_attachment depth = {
        .texture = texture, .level = level, .layer = layer, .clear = GESSO_SET(FAR_DEPTH)};
    if (gesso_format_describe(gesso_texture_describe(texture).format)->stencil) {
        state.stencil.front.test = GESSO_ALWAYS;
        state.stencil.front.on_pass = GESSO_STENCIL_REPLACE;
        depth.stencil_clear = FAR_STENCIL;
    }
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.depth = depth});
    gesso_pipeline_activate(pass, solid_pipeline(state));
    gesso_stencil_reference_set(pass, NEAR_STENCIL);
    draw_solid(pass, solid_at(AREA(0, 0, SIDE / 2, SIDE / 2), WHITE, NEAR_DEPTH));
    REQUIRE(gesso_pass_end(pass));
}

texel *read_depth(gesso_texture texture, gesso_region region) {
    extent size = level_extent(gesso_texture_describe(texture), region.level);
    if (region.width > 0) {
        size = (extent){region.width, region.height, 1};
    }
    size.depth = region.layers > 0 ? region.layers : 1;
    return decode_image(GESSO_FORMAT_R32F, read_texels(texture, region), size);
}

bool expect_step(source_line line, const texel *texels, extent size, double inside,
                 double outside) {
    for (size_t i = 0; i < volume_of(size); i++) {
        size_t x = i % size.width;
        size_t y = i / size.width % size.height;
        double expected = x < size.width / 2 && y < size.height / 2 ? inside : outside;
        if (!expect_near(line, "the step", texels[i].channel[0], expected, DEPTH_TOLERANCE)) {
            return fail_at(line, "that was texel %zu, at (%zu, %zu)", i, x, y);
        }
    }
    return true;
}
