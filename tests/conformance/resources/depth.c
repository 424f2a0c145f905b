/* Depth and stencil as textures. */
#include "support/depth.h"

#include "show.glsl.h"
#include "support/model.h"

static gesso_texture depth_texture(gesso_format format, gesso_texture_kind kind, uint32_t layers) {
    return gesso_texture_create(&(gesso_texture_desc){.kind = kind,
                                                      .format = format,
                                                      .width = 8,
                                                      .height = 8,
                                                      .layers = layers,
                                                      .mips = 2,
                                                      .manual_mips = true,
                                                      .label = "depth"});
}

/* The step is in the last layer of level 1, and every other image is zero. */
static void expect_step_in_last_image(gesso_texture depth) {
    uint32_t layers = gesso_texture_describe(depth).layers;
    const extent size = {4, 4, 1};
    size_t before = (layers - 1) * volume_of(size);
    const texel *read = read_depth(depth, (gesso_region){.level = 1, .layers = layers});
    const texel *sampled = sample_level(depth, 1);
    EXPECT_STEP(read + before, size, NEAR_DEPTH, FAR_DEPTH);
    EXPECT_STEP(sampled + before, size, NEAR_DEPTH, FAR_DEPTH);
    EXPECT_ALL_RED(read, before, 0, 0);
    EXPECT_ALL_RED(sampled, before, 0, 0);
    EXPECT_ALL_RED(read_depth(depth, (gesso_region){.layer = layers - 1}), 64, 0, 0);
}

static void expect_step_in_copy(gesso_texture depth) {
    gesso_texture_info info = gesso_texture_describe(depth);
    gesso_texture copy = make_target(info.format, 4, 4);
    EXPECT(gesso_texture_copy(&(gesso_copy_desc){
        .source = depth, .region = {.level = 1, .layer = info.layers - 1}, .target = copy}));
    const extent size = {4, 4, 1};
    EXPECT_STEP(read_depth(copy, (gesso_region){0}), size, NEAR_DEPTH, FAR_DEPTH);
    if (gesso_format_describe(info.format)->stencil) {
        gesso_view_desc view = {.texture = copy, .aspect = GESSO_ASPECT_STENCIL};
        EXPECT_STEP(sample_stencil(gesso_texture_view(&view)), size, NEAR_STENCIL, FAR_STENCIL);
    }
}

CASE(depth_textures, any_level_and_layer_is_drawn_read_and_copied) {
    static const gesso_format formats[] = {GESSO_FORMAT_DEPTH16, GESSO_FORMAT_DEPTH32F,
                                           GESSO_FORMAT_DEPTH24_STENCIL8,
                                           GESSO_FORMAT_DEPTH32F_STENCIL8};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        /* Each format meets two of the four kinds. */
        for (gesso_texture_kind kind = GESSO_TEXTURE_2D + i % 2; kind < GESSO_TEXTURE_3D;
             kind += 2) {
            note("%s, kind %d", gesso_format_describe(formats[i])->name, kind);
            if (kind == GESSO_TEXTURE_CUBE_ARRAY && !device_has(CUBE_ARRAYS)) {
                continue;
            }
            uint32_t layers = small_texture(kind).layers;
            gesso_texture depth = depth_texture(formats[i], kind, layers);
            draw_depth_step(depth, 1, layers - 1);
            expect_step_in_last_image(depth);
            if (device_has(DEPTH_COPIES)) {
                expect_step_in_copy(depth);
            }
        }
    }
}

CASE(depth_textures, every_face_of_a_cube_reads_back_upright) {
    gesso_texture cube = depth_texture(GESSO_FORMAT_DEPTH32F, GESSO_TEXTURE_CUBE, GESSO_CUBE_FACES);
    const extent size = {8, 8, 1};
    for (uint32_t face = 0; face < GESSO_CUBE_FACES; face++) {
        note("face %u", face);
        EXPECT_ALL_RED(read_depth(cube, (gesso_region){.layer = face}), 64, 0, 0);
        draw_depth_step(cube, 0, face);
        EXPECT_STEP(read_depth(cube, (gesso_region){.layer = face}), size, NEAR_DEPTH, FAR_DEPTH);
    }
}

CASE(depth_textures, part_of_one_reads_back_with_a_pitch) {
    for (gesso_format format = GESSO_FORMAT_DEPTH16; format <= GESSO_FORMAT_DEPTH32F_STENCIL8;
         format++) {
        visit_format(format);
        gesso_texture depth = make_target(format, 8, 8);
        draw_depth_step(depth, 0, 0);
        float found[5] = {[2] = -1};
        EXPECT(gesso_texture_read(
            depth, &(gesso_read_desc){.region = {.x = 3, .y = 3, .width = 2, .height = 2},
                                      .output = GESSO_OUTPUT(found),
                                      .pitch.row = sizeof(float[3])}));
        const float expected[] = {NEAR_DEPTH, FAR_DEPTH, -1, FAR_DEPTH, FAR_DEPTH};
        for (size_t i = 0; i < COUNT_OF(found); i++) {
            EXPECT_NEAR(found[i], expected[i], DEPTH_TOLERANCE);
        }
    }
}

CASE(depth_textures, part_of_any_level_of_several_layers_reads_back) {
    for (gesso_texture_kind kind = GESSO_TEXTURE_ARRAY; kind <= GESSO_TEXTURE_CUBE; kind++) {
        note("kind %d", kind);
        gesso_texture depth = depth_texture(GESSO_FORMAT_DEPTH16, kind, GESSO_CUBE_FACES);
        draw_depth_step(depth, 1, 5);
        const gesso_region part = {
            .level = 1, .x = 1, .y = 1, .width = 3, .height = 1, .layer = 4, .layers = 2};
        float found[6] = {-1, -1, -1};
        EXPECT(gesso_texture_read(
            depth, &(gesso_read_desc){.region = part, .output = GESSO_OUTPUT(found)}));
        const float expected[] = {0, 0, 0, NEAR_DEPTH, FAR_DEPTH, FAR_DEPTH};
        for (size_t i = 0; i < COUNT_OF(found); i++) {
            EXPECT_NEAR(found[i], expected[i], DEPTH_TOLERANCE);
        }
    }
}

/* Shows the depth texture wherever a surface at 0.5 passes the test against it. */
static picture show_while_testing(gesso_texture depth, gesso_pipeline_desc state) {
    gesso_texture target = usual_target();
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = target, .depth = {.texture = depth, .read_only = true}});
    state.shader = gesso_shader_create(show_shader);
    gesso_pipeline_activate(pass, gesso_pipeline_create(&state));
    gesso_stencil_reference_set(pass, NEAR_STENCIL);
    gesso_texture_activate(pass, SHOW_SOURCE, depth,
                           gesso_sampler_create(&(gesso_sampler_desc){NEAREST_FILTERS}));
    show_draw draw = {.depth = 0.5F};
    draw_cover(pass, GESSO_BYTES(draw));
    return end_and_read(pass, target);
}

CASE(depth_textures, are_tested_and_sampled_at_once) {
    const gesso_rect near = AREA(0, 0, SIDE / 2, SIDE / 2);
    for (gesso_format format = GESSO_FORMAT_DEPTH16; format <= GESSO_FORMAT_DEPTH32F_STENCIL8;
         format++) {
        visit_format(format);
        gesso_texture depth = make_target(format, SIDE, SIDE);
        draw_depth_step(depth, 0, 0);
        if (!gesso_get_caps()->read_only_depth_sampling) {
            EXPECT_ERROR(GESSO_ERROR_UNSUPPORTED, "canvas read-only",
                         show_while_testing(depth, (gesso_pipeline_desc){0}));
            continue;
        }
        EXPECT_ONLY(show_while_testing(depth, (gesso_pipeline_desc){.depth.test = GESSO_LESS}),
                    near, NOTHING, RGBA(191, 0, 0, 255));
        if (gesso_format_describe(format)->stencil) {
            gesso_pipeline_desc state = {.stencil.front.test = GESSO_EQUAL};
            EXPECT_ONLY(show_while_testing(depth, state), near, RGBA(64, 0, 0, 255), NOTHING);
        }
        const extent size = {SIDE, SIDE, 1};
        EXPECT_STEP(read_depth(depth, (gesso_region){0}), size, NEAR_DEPTH, FAR_DEPTH);
    }
}

CASE(depth_textures, comparison_samplers) {
    /* Whether a reference below, at and above the stored depth passes. */
    static const bool passes[GESSO_COMPARE_COUNT][3] = {
        [GESSO_NEVER] = {0, 0, 0},         [GESSO_LESS] = {1, 0, 0},
        [GESSO_EQUAL] = {0, 1, 0},         [GESSO_LESS_EQUAL] = {1, 1, 0},
        [GESSO_GREATER] = {0, 0, 1},       [GESSO_NOT_EQUAL] = {1, 0, 1},
        [GESSO_GREATER_EQUAL] = {0, 1, 1}, [GESSO_ALWAYS] = {1, 1, 1},
    };
    const point points[] = {
        {0.9F, 0.9F, 0.5F, 0}, {0.9F, 0.9F, FAR_DEPTH, 0}, {0.1F, 0.1F, 0.5F, 0}};
    probe source = {.texture = make_target(GESSO_FORMAT_DEPTH32F, 4, 4),
                    .sampler = {NEAREST_FILTERS}};
    draw_depth_step(source.texture, 0, 0);
    for (gesso_compare compare = GESSO_NEVER; compare < GESSO_COMPARE_COUNT; compare++) {
        note("comparison %d", compare);
        source.sampler.compare = compare;
        const texel *found = sample_points(source, points, COUNT_OF(points));
        for (size_t i = 0; i < COUNT_OF(points); i++) {
            EXPECT_NEAR(found[i].channel[0], passes[compare][i], 0);
        }
    }

    note("filtered, where one near and three far texels meet");
    source.sampler = (gesso_sampler_desc){.compare = GESSO_LESS};
    EXPECT_NEAR(sample_point(source, (point){0.5F, 0.5F, 0.5F, 0}).channel[0], 0.75, 1.0 / 255);

    if (!device_has(BORDER_WRAP)) {
        return;
    }
    note("a white border is far away");
    source.sampler.wrap_u = GESSO_WRAP_BORDER;
    source.sampler.border = GESSO_BORDER_WHITE;
    EXPECT_NEAR(sample_point(source, (point){1.25F, 0.25F, 0.9F, 0}).channel[0], 1, 0);
}

CASE(depth_textures, arrays_and_cubes_are_shadow_maps) {
    enum { LAYER = 2 };
    probe source = {.sampler = {NEAREST_FILTERS, .compare = GESSO_LESS, .max_lod = GESSO_SET(0)}};
    const point in_array[] = {
        {0.2F, 0.2F, LAYER, 0.5F}, {0.8F, 0.2F, LAYER, 0.5F}, {0.8F, 0.2F, 1, 0.5F}};
    point in_cube[COUNT_OF(in_array)];
    for (size_t i = 0; i < COUNT_OF(in_array); i++) {
        in_cube[i] = cube_direction((uint32_t)in_array[i].z, in_array[i].x, in_array[i].y);
        in_cube[i].w = in_array[i].w;
    }
    for (gesso_texture_kind kind = GESSO_TEXTURE_ARRAY; kind <= GESSO_TEXTURE_CUBE; kind++) {
        note_kind(kind);
        if (kind == GESSO_TEXTURE_ARRAY && !device_has(SHADER_MODEL_4_1)) {
            continue;
        }
        source.texture = depth_texture(GESSO_FORMAT_DEPTH16, kind, GESSO_CUBE_FACES);
        draw_depth_step(source.texture, 0, LAYER);
        const texel *lit = sample_points(source, kind == GESSO_TEXTURE_CUBE ? in_cube : in_array,
                                         COUNT_OF(in_array));
        EXPECT_NEAR(lit[0].channel[0], 0, 0);
        EXPECT_NEAR(lit[1].channel[0], 1, 0);
        EXPECT_NEAR(lit[2].channel[0], 0, 0);
    }
}
