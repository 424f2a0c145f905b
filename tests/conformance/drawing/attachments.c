/* What a pass draws to: loads, stores, multisampling, and the rules that attachments keep. */
#include "support.h"

#include <math.h>

static void run_empty_pass(gesso_pass_desc desc) {
    EXPECT(gesso_pass_end(gesso_pass_begin(&desc)));
}

static void draw_in_pass(gesso_pass_desc desc, gesso_pipeline pipeline, solid shape) {
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(pass, pipeline);
    draw_solid(pass, shape);
    EXPECT(gesso_pass_end(pass));
}

CASE(attachments, colour_loads_and_stores) {
    gesso_pipeline pipeline = plain_pipeline();
    gesso_texture target = usual_target();
    gesso_pass_desc desc = {.color[0] = {.texture = target, .clear = color_of(0x20406080)}};
    run_empty_pass(desc);
    EXPECT_FILLED(read_picture(target), 0x20406080);

    desc.color[0].load = GESSO_LOAD_KEEP;
    draw_in_pass(desc, pipeline, solid_at(LEFT_HALF, RED, 0));
    EXPECT_HALVES(read_picture(target), RED, 0x20406080);

    desc.color[0].load = GESSO_LOAD_DISCARD;
    draw_in_pass(desc, pipeline, solid_at(WHOLE, GREEN, 0));
    EXPECT_FILLED(read_picture(target), GREEN);

    desc.color[0].load = GESSO_LOAD_KEEP;
    desc.color[0].store = GESSO_STORE_DISCARD;
    draw_in_pass(desc, pipeline, solid_at(LEFT_HALF, BLUE, 0));
    EXPECT_FILLED(read_picture(target), NOTHING);

    draw_in_pass(desc, pipeline, solid_at(WHOLE, BLUE, 0));
    desc.color[0].store = GESSO_STORE_KEEP;
    draw_in_pass(desc, pipeline, solid_at(LEFT_HALF, CYAN, 0));
    EXPECT_HALVES(read_picture(target), CYAN, NOTHING);
}

CASE(attachments, depth_alone_loads_and_stores) {
    gesso_pipeline pipeline =
        solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_ALWAYS, .write = true}});
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE);
    run_empty_pass((gesso_pass_desc){.depth.texture = depth});
    EXPECT_NEAR(depth_at(depth, 0, 0), 1, 0);

    gesso_pass_desc desc = {.depth = {.texture = depth, .load = GESSO_LOAD_KEEP}};
    draw_in_pass(desc, pipeline, solid_at(ROW(0), RED, 0.25F));
    EXPECT_NEAR(depth_at(depth, 0, 0), 0.25, 0);
    EXPECT_NEAR(depth_at(depth, 0, 1), 1, 0);

    desc.depth.store = GESSO_STORE_DISCARD;
    run_empty_pass(desc);
    EXPECT_NEAR(depth_at(depth, 0, 0), 0, 0);
    EXPECT_NEAR(depth_at(depth, 0, 1), 0, 0);
}

CASE(attachments, clears_take_the_nearest_value) {
    const gesso_color wild = {300, -200, 6.6F, -1.4F};
    gesso_texture uints = make_target(GESSO_FORMAT_RGBA8_UINT, SIDE, SIDE);
    gesso_texture sints = make_target(GESSO_FORMAT_RGBA8_SINT, SIDE, SIDE);
    gesso_texture unorms = usual_target();
    bool has_floats = gesso_format_query(GESSO_FORMAT_RGBA32F).render;
    gesso_texture floats = {0};
    if (has_floats) {
        floats = make_target(GESSO_FORMAT_RGBA32F, SIDE, SIDE);
    } else {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "RGBA32F",
                       make_target(GESSO_FORMAT_RGBA32F, 1, 1).id);
    }
    run_empty_pass((gesso_pass_desc){.color = {{.texture = uints, .clear = wild},
                                               {.texture = sints, .clear = wild},
                                               {.texture = unorms, .clear = wild},
                                               {.texture = floats, .clear = wild}}});
    static const uint8_t as_uints[] = {255, 0, 7, 0};
    static const int8_t as_sints[] = {127, -128, 7, -1};
    EXPECT_BYTES(read_texels(uints, (gesso_region){0}), as_uints, 4);
    EXPECT_BYTES(read_texels(sints, (gesso_region){0}), as_sints, 4);
    EXPECT_FILLED(read_picture(unorms), RGBA(255, 0, 255, 0));
    if (has_floats) {
        expect_value(HERE, value_at(floats, 5, 5), wild, 0);
    }
}

static gesso_pass_desc resolving(gesso_texture target, gesso_texture resolved) {
    return (gesso_pass_desc){.color[0] = {.texture = target, .resolve.texture = resolved}};
}

/* With the standard pattern, two of a pixel's four samples lie in each half of it. */
CASE_NEEDING(multisampling, resolves_to_the_mean, MULTISAMPLING) {
    gesso_texture resolved = usual_target();
    gesso_pass_desc desc = resolving(multisampled_target(GESSO_FORMAT_RGBA8), resolved);
    desc.color[0].clear = color_of(BLUE);
    desc.color[0].store = GESSO_STORE_DISCARD;
    draw_in_pass(desc, plain_pipeline(),
                 (solid){.area = {0, 0, 4.5F, 6.5F}, .color = {1, 0, 0, 1}});

    picture expected = blank_picture(SIDE, SIDE, BLUE);
    paint(expected, AREA(0, 0, 5, 7), RGBA(128, 0, 128, 255));
    paint(expected, AREA(0, 0, 4, 6), RED);
    paint(expected, AREA(4, 6, 1, 1), RGBA(64, 0, 191, 255));
    EXPECT_PICTURE_NEAR(read_picture(resolved), expected, 1);
}

CASE_NEEDING(multisampling, keeps_samples_and_their_depth_between_passes, MULTISAMPLING) {
    gesso_pipeline pipeline =
        solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_LESS, .write = true}});
    gesso_pass_desc desc = {.color[0].texture = multisampled_target(GESSO_FORMAT_RGBA8),
                            .depth.texture = multisampled_target(GESSO_FORMAT_DEPTH32F)};
    draw_in_pass(desc, pipeline, (solid){{0, 0, 4.5F, SIDE}, color_of(RED), {0.25F}});

    gesso_texture resolved = usual_target();
    desc.color[0].load = desc.depth.load = GESSO_LOAD_KEEP;
    desc.color[0].resolve.texture = resolved;
    draw_in_pass(desc, pipeline, solid_at(WHOLE, GREEN, 0.5F));
    picture image = read_picture(resolved);
    EXPECT_AREA(image, COLUMN(3), RED);
    EXPECT_AREA_NEAR(image, COLUMN(4), RGBA(128, 128, 0, 255), 1);
    EXPECT_AREA(image, COLUMN(5), GREEN);
}

/* The scissor starts at 0, 0: with several samples, llvmpipe 22 leaks over its top and left. */
CASE_NEEDING(multisampling, resolves_whole_to_a_level_and_layer_of_each_target,
             MULTISAMPLING | UNWRITTEN_TARGETS) {
    gesso_texture array =
        gesso_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY,
                                                   .width = 2 * SIDE,
                                                   .height = 2 * SIDE,
                                                   .layers = 3,
                                                   .mips = 2,
                                                   .usage = GESSO_TEXTURE_TARGET});
    gesso_pass_desc desc = {0};
    for (uint32_t i = 0; i < 2; i++) {
        desc.color[i] = (gesso_color_attachment){.texture = multisampled_target(GESSO_FORMAT_RGBA8),
                                                 .clear = color_of(nth_color(i)),
                                                 .resolve = {array, 1, i + 1}};
    }
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(pass, plain_pipeline());
    gesso_scissor_set(pass, ROW(0));
    draw_area(pass, WHOLE, RED);
    EXPECT(gesso_pass_end(pass));
    EXPECT_FILLED(read_region(array, (gesso_region){.level = 1}), NOTHING);
    EXPECT_ONLY(read_region(array, (gesso_region){.level = 1, .layer = 1}), ROW(0), RED,
                nth_color(0));
    EXPECT_FILLED(read_region(array, (gesso_region){.level = 1, .layer = 2}), nth_color(1));
    EXPECT_FILLED(read_region(array, (gesso_region){.layer = 1}), NOTHING);
}

CASE_NEEDING(multisampling, alpha_becomes_coverage, MULTISAMPLING) {
    gesso_pipeline pipeline = solid_pipeline((gesso_pipeline_desc){
        .alpha_to_coverage = true, .color[0].masked_channels = GESSO_CHANNEL_A});
    gesso_texture resolved = usual_target();
    gesso_pass_desc desc = resolving(multisampled_target(GESSO_FORMAT_RGBA8), resolved);
    draw_in_pass(desc, pipeline, solid_at(WHOLE, RGBA(255, 0, 0, 0), 0));
    EXPECT_FILLED(read_picture(resolved), NOTHING);
    draw_in_pass(desc, pipeline, solid_at(WHOLE, RED, 0));
    EXPECT_FILLED(read_picture(resolved), RGBA(255, 0, 0, 0));

    /* A driver may dither, so only the mean is certain. */
    draw_in_pass(desc, pipeline, (solid){.area = {0, 0, SIDE, SIDE}, .color = {1, 0, 0, 0.5F}});
    picture image = read_picture(resolved);
    double red = 0;
    for (int32_t n = 0; n < SIDE * SIDE; n++) {
        red += image.pixels[n] >> 24;
    }
    EXPECT_NEAR(red / (SIDE * SIDE), 128, 16);

    note("with one sample");
    draw_in_pass((gesso_pass_desc){.color[0].texture = resolved}, pipeline,
                 solid_at(WHOLE, RGBA(255, 0, 0, 0), 0));
    EXPECT_FILLED(read_picture(resolved), RGBA(255, 0, 0, 0));
}

#define BEGIN(...) gesso_pass_begin(&(gesso_pass_desc){__VA_ARGS__}).id

CASE(attachments, must_be_targets_of_the_right_kind) {
    gesso_texture color = usual_target();
    gesso_texture depth = make_target(GESSO_FORMAT_DEPTH16, SIDE, SIDE);
    run_empty_pass((gesso_pass_desc){.color[0] = {.texture = color, .clear = color_of(GREEN)}});

    const gesso_error_code argument = GESSO_ERROR_ARGUMENT;
    EXPECT_REFUSED(argument, "empty", BEGIN(.label = "empty"));
    EXPECT_REFUSED(argument, "", BEGIN(.color[1].texture = color));
    EXPECT_REFUSED(argument, "", BEGIN(.color[0] = {.texture = color, .load = GESSO_LOAD_COUNT}));
    EXPECT_REFUSED(argument, "", BEGIN(.color[0] = {.texture = color, .store = GESSO_STORE_COUNT}));
    EXPECT_REFUSED(argument, "", BEGIN(.depth = {.texture = depth, .load = GESSO_LOAD_COUNT}));
    EXPECT_REFUSED(argument, "", BEGIN(.depth = {.texture = depth, .store = GESSO_STORE_COUNT}));
    EXPECT_REFUSED(argument, "",
                   BEGIN(.depth = {.texture = depth, .stencil_load = GESSO_LOAD_COUNT}));
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "swatch", BEGIN(.color[0].texture = solid_texture(RED)));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "canvas DEPTH16", BEGIN(.color[0].texture = depth));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "canvas RGBA8", BEGIN(.depth.texture = color));

    const gesso_error_code range = GESSO_ERROR_RANGE;
    EXPECT_REFUSED(range, "canvas level 1", BEGIN(.color[0] = {.texture = color, .level = 1}));
    EXPECT_REFUSED(range, "canvas layer 1", BEGIN(.color[0] = {.texture = color, .layer = 1}));
    EXPECT_REFUSED(range, "canvas level 1", BEGIN(.depth = {.texture = depth, .level = 1}));
    const float clears[] = {-0.01F, 1.01F, NAN};
    for (size_t i = 0; i < COUNT_OF(clears); i++) {
        EXPECT_REFUSED(range, "clear",
                       BEGIN(.color[0].texture = color,
                             .depth = {.texture = depth, .clear = GESSO_SET(clears[i])}));
    }
    EXPECT_FILLED(read_picture(color), GREEN);
    EXPECT_EQ(end_frame().passes, 1);
}

CASE(attachments, must_fit_one_another) {
    gesso_texture color = usual_target();
    gesso_texture shorter = make_target(GESSO_FORMAT_RGBA8, SIDE, SIDE - 1);
    gesso_texture wider_depth = make_target(GESSO_FORMAT_DEPTH16, SIDE + 1, SIDE);
    run_empty_pass((gesso_pass_desc){.color[0] = {.texture = color, .clear = color_of(GREEN)}});

    const gesso_error_code mismatch = GESSO_ERROR_MISMATCH;
    EXPECT_REFUSED(mismatch, "15 16", BEGIN(.color = {{.texture = color}, {.texture = shorter}}));
    EXPECT_REFUSED(mismatch, "17 16",
                   BEGIN(.color[0].texture = color, .depth.texture = wider_depth));
    EXPECT_REFUSED(GESSO_ERROR_FEEDBACK, "canvas",
                   BEGIN(.color = {{.texture = color}, {.texture = color}}));
    EXPECT_FILLED(read_picture(color), GREEN);
}

CASE_NEEDING(attachments, samples_and_resolves_must_fit, MULTISAMPLING) {
    gesso_texture color = usual_target();
    gesso_texture shorter = make_target(GESSO_FORMAT_RGBA8, SIDE, SIDE - 1);
    gesso_texture srgb = make_target(GESSO_FORMAT_RGBA8_SRGB, SIDE, SIDE);
    gesso_texture fourfold = multisampled_target(GESSO_FORMAT_RGBA8);
    gesso_texture another = multisampled_target(GESSO_FORMAT_RGBA8);
    gesso_texture no_target =
        gesso_texture_create(&(gesso_texture_desc){.width = SIDE, .height = SIDE, .label = "mere"});
    run_empty_pass((gesso_pass_desc){.color[0] = {.texture = color, .clear = color_of(GREEN)}});

    const gesso_error_code mismatch = GESSO_ERROR_MISMATCH;
    EXPECT_REFUSED(mismatch, "4 1", BEGIN(.color = {{.texture = color}, {.texture = fourfold}}));
    const gesso_pass_desc resolves[] = {resolving(fourfold, shorter), resolving(fourfold, srgb),
                                        resolving(fourfold, another),
                                        resolving(usual_target(), color)};
    for (unsigned i = 0; i < COUNT_OF(resolves); i++) {
        note("resolve %u", i);
        EXPECT_REFUSED(mismatch, "", gesso_pass_begin(&resolves[i]).id);
    }
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "mere",
                   BEGIN(.color[0] = {.texture = fourfold, .resolve.texture = no_target}));
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "canvas",
                   BEGIN(.color[0] = {.texture = fourfold, .resolve = {color, 0, 1}}));
    EXPECT_REFUSED(GESSO_ERROR_FEEDBACK, "canvas",
                   BEGIN(.color = {{.texture = fourfold, .resolve.texture = color},
                                   {.texture = another, .resolve.texture = color}}));
    EXPECT_FILLED(read_picture(color), GREEN);
}

CASE_NEEDING(attachments, a_resolve_needs_a_source_and_a_flat_target, MULTISAMPLING) {
    gesso_texture volume = gesso_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_3D,
                                                                      .width = SIDE,
                                                                      .height = SIDE,
                                                                      .usage = GESSO_TEXTURE_TARGET,
                                                                      .label = "fog"});
    gesso_pass_desc desc = {.color[0].resolve.texture = volume,
                            .depth.texture = multisampled_target(GESSO_FORMAT_DEPTH32F)};
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "zero", gesso_pass_begin(&desc).id);
    desc.color[0].texture = multisampled_target(GESSO_FORMAT_RGBA8);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "fog 3D", gesso_pass_begin(&desc).id);
    desc.color[0].resolve.texture = usual_target();
    EXPECT(gesso_pass_end(gesso_pass_begin(&desc)));
}

static gesso_texture target_of_kind(gesso_texture_kind kind, gesso_format format) {
    return gesso_texture_create(&(gesso_texture_desc){.kind = kind,
                                                      .format = format,
                                                      .width = SIDE,
                                                      .height = SIDE,
                                                      .layers = kind == GESSO_TEXTURE_2D ? 1 : 6,
                                                      .usage = GESSO_TEXTURE_TARGET});
}

static void draw_to_kinds(gesso_pipeline pipeline, gesso_texture_kind of_color,
                          gesso_texture_kind of_depth) {
    note("colour of kind %d, depth of kind %d", of_color, of_depth);
    gesso_pass_desc desc = {
        .color[0] = {target_of_kind(of_color, GESSO_FORMAT_RGBA8),
                     .layer = of_color == GESSO_TEXTURE_2D ? 0 : 2},
        .depth = {target_of_kind(of_depth, GESSO_FORMAT_DEPTH32F),
                  .layer = of_depth == GESSO_TEXTURE_2D ? 0 : 3},
    };
    draw_in_pass(desc, pipeline, solid_at(LEFT_HALF, RED, 0.25F));
    desc.color[0].load = desc.depth.load = GESSO_LOAD_KEEP;
    draw_in_pass(desc, pipeline, solid_at(WHOLE, GREEN, 0.5F));
    gesso_region drawn = {.layer = desc.color[0].layer};
    EXPECT_HALVES(read_region(desc.color[0].texture, drawn), RED, GREEN);
}

CASE(attachments, of_different_kinds_share_a_pass) {
    const gesso_texture_kind kinds[] = {GESSO_TEXTURE_2D, GESSO_TEXTURE_ARRAY, GESSO_TEXTURE_CUBE,
                                        GESSO_TEXTURE_3D};
    gesso_pipeline pipeline =
        solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_LESS, .write = true}});
    for (size_t color = 0; color < COUNT_OF(kinds); color++) {
        for (size_t depth = 0; kinds[depth] != GESSO_TEXTURE_3D; depth++) {
            draw_to_kinds(pipeline, kinds[color], kinds[depth]);
        }
    }
}
