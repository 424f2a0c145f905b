/* Resolving a multisampled depth attachment. */
#include "support/depth.h"

static const extent whole_size = {SIDE, SIDE, 1};

static gesso_texture sampled_depth(gesso_format format) {
    return gesso_texture_create(&(gesso_texture_desc){
        .format = format, .width = SIDE, .height = SIDE, .samples = 4, .label = "samples"});
}

static gesso_pass begin_with(gesso_depth_attachment depth) {
    return gesso_pass_begin(&(gesso_pass_desc){.depth = depth});
}

/* The step of draw_depth_step. */
static gesso_pass begin_step(gesso_depth_attachment depth) {
    depth.clear = (gesso_optional_float)GESSO_SET(FAR_DEPTH);
    gesso_pass pass = begin_with(depth);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){.depth.write = true}));
    draw_solid(pass, solid_at(AREA(0, 0, SIDE / 2, SIDE / 2), WHITE, NEAR_DEPTH));
    return pass;
}

CASE_NEEDING(depth_resolves, reach_any_level_and_layer_in_every_format,
             MULTISAMPLING | DEPTH_COPIES) {
    for (gesso_format format = 1; format < GESSO_FORMAT_COUNT; format++) {
        if (!gesso_format_describe(format)->depth || !visit_format(format) ||
            !(gesso_format_query(format).sample_counts & 4)) {
            continue;
        }
        gesso_texture samples = sampled_depth(format);
        gesso_texture layers =
            gesso_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY,
                                                       .format = format,
                                                       .width = 2 * SIDE,
                                                       .height = 2 * SIDE,
                                                       .layers = 2,
                                                       .mips = 2,
                                                       .manual_mips = true});
        EXPECT(gesso_pass_end(begin_step((gesso_depth_attachment){
            .texture = samples, .store = GESSO_STORE_DISCARD, .resolve = {layers, 1, 1}})));
        EXPECT_STEP(read_depth(layers, (gesso_region){.level = 1, .layer = 1}), whole_size,
                    NEAR_DEPTH, FAR_DEPTH);
        EXPECT_ALL_RED(read_depth(layers, (gesso_region){.level = 1}), volume_of(whole_size), 0, 0);
        EXPECT_ALL_RED(sample_level(samples, 0), 4 * volume_of(whole_size), 0, 0);
    }
}

CASE_NEEDING(depth_resolves, take_the_first_sample_and_clear_stencil,
             MULTISAMPLING | DEPTH_COPIES) {
    gesso_texture samples = sampled_depth(GESSO_FORMAT_DEPTH24_STENCIL8);
    gesso_texture resolved = make_target(GESSO_FORMAT_DEPTH24_STENCIL8, SIDE, SIDE);
    draw_depth_step(resolved, 0, 0);
    gesso_pass pass = begin_with((gesso_depth_attachment){.texture = samples});
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){.depth.write = true}));
    solid slope = solid_at(WHOLE, WHITE, 0);
    slope.depth[1] = 1;
    draw_solid(pass, slope);
    EXPECT(gesso_pass_end(pass));
    EXPECT(gesso_pass_end(begin_with((gesso_depth_attachment){
        .texture = samples, .read_only = true, .resolve.texture = resolved})));

    const texel *each = sample_level(samples, 0);
    const texel *found = read_depth(resolved, (gesso_region){0});
    EXPECT(each[0].channel[0] != each[volume_of(whole_size)].channel[0]);
    for (size_t i = 0; i < volume_of(whole_size); i++) {
        EXPECT_NEAR(found[i].channel[0], each[i].channel[0], DEPTH_TOLERANCE);
    }
    gesso_texture stencil =
        gesso_texture_view(&(gesso_view_desc){.texture = resolved, .aspect = GESSO_ASPECT_STENCIL});
    EXPECT_ALL_RED(sample_stencil(stencil), volume_of(whole_size), 0, 0);
}

CASE_NEEDING(depth_resolves, come_only_at_the_end_of_a_split_pass, MULTISAMPLING | DEPTH_COPIES) {
    gesso_texture resolved = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE);
    gesso_pass pass = begin_step((gesso_depth_attachment){
        .texture = sampled_depth(GESSO_FORMAT_DEPTH32F), .resolve.texture = resolved});
    EXPECT_ALL_RED(read_depth(resolved, (gesso_region){0}), volume_of(whole_size), 0, 0);
    EXPECT(gesso_pass_end(pass));
    EXPECT_STEP(read_depth(resolved, (gesso_region){0}), whole_size, NEAR_DEPTH, FAR_DEPTH);
}

#define RESOLVE_REFUSED(code, words, from, to) \
    EXPECT_REFUSED( \
        GESSO_ERROR_##code, words, \
        begin_with((gesso_depth_attachment){.texture = (from), .resolve.texture = (to)}).id)

CASE_NEEDING(depth_resolves, that_do_not_fit_are_refused, MULTISAMPLING) {
    gesso_texture samples = sampled_depth(GESSO_FORMAT_DEPTH16);
    gesso_texture fitting = make_target(GESSO_FORMAT_DEPTH16, SIDE, SIDE);
    RESOLVE_REFUSED(MISMATCH, "DEPTH32F", samples, make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE));
    RESOLVE_REFUSED(MISMATCH, "RGBA8", samples, usual_target());
    RESOLVE_REFUSED(MISMATCH, "1 samples", make_target(GESSO_FORMAT_DEPTH16, SIDE, SIDE), fitting);
    RESOLVE_REFUSED(HANDLE, "", (gesso_texture){0}, fitting);
    if (gesso_get_caps()->depth_copies) {
        RESOLVE_REFUSED(MISMATCH, "1x1", samples, make_target(GESSO_FORMAT_DEPTH16, 1, 1));
    } else {
        RESOLVE_REFUSED(UNSUPPORTED, "resolves of depth", samples, fitting);
    }
}
