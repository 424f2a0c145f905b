/* Passes that draw to several layers, among which the vertex shader picks. */
#include "cascades.vert.h"
#include "layered.glsl.h"
#include "support/buffers.h"
#include "support/depth.h"
#include "support/model.h"
#include "support/show.h"

#include <string.h>

static gesso_texture_desc layers_of(gesso_texture_kind kind, gesso_format format) {
    return (gesso_texture_desc){.kind = kind,
                                .format = format,
                                .width = 8,
                                .height = 8,
                                .layers = GESSO_CUBE_FACES,
                                .mips = 2,
                                .manual_mips = true,
                                .usage = GESSO_TEXTURE_TARGET,
                                .label = "stack"};
}

static void skip_without_layers(void) {
    if (gesso_get_caps()->max_pass_layers > 1) {
        return;
    }
    const gesso_texture_desc desc = layers_of(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_RGBA8);
    const gesso_pass_desc pass = {.color[0].texture = gesso_texture_create(&desc), .layers = 2};
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "several layers", gesso_pass_begin(&pass).id);
    bool built = strcmp(gesso_backend(), "gles") != 0 && strcmp(gesso_backend(), "webgpu") != 0;
    EXPECT_REFUSED(built ? GESSO_ERROR_UNSUPPORTED : GESSO_ERROR_SHADER,
                   built ? "gl_Layer" : gesso_backend(), gesso_shader_create(layered_shader).id);
    SKIP("the device has no passes with several layers");
}

static void draw_layers(gesso_pass pass, gesso_mesh square, int32_t first, uint32_t count) {
    const layered_draw data = {.first_layer = first};
    gesso_draw_with(pass, &(gesso_draw_desc){.geometry.mesh = square,
                                             .instances = GESSO_SET(count),
                                             .data = GESSO_BYTES(data)});
}

/* What a pass from `first` on should have drawn in its layer number `drawn`. */
static void paint_layer(model *subject, uint32_t level, uint32_t first, uint32_t drawn) {
    uint32_t side = subject->info.width >> level;
    model_paint(subject, (gesso_region){level, 0, 0, side / 2, side, first + drawn, 1, true},
                RGBA(drawn, 0, 0, 255));
}

CASE(layered_passes, draw_a_whole_cube_with_its_depth) {
    skip_without_layers();
    model cube = filled_model(layers_of(GESSO_TEXTURE_CUBE, GESSO_FORMAT_RGBA8), 1);
    const gesso_texture_desc depth_desc = layers_of(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_DEPTH32F);
    gesso_texture depth = gesso_texture_create(&depth_desc);
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = cube.texture, .clear = color_of(BLUE)},
                           .depth.texture = depth,
                           .layers = GESSO_CUBE_FACES});
    gesso_pipeline_activate(pass, gesso_pipeline_create(&(gesso_pipeline_desc){
                                      .shader = gesso_shader_create(layered_shader),
                                      .depth = {.test = GESSO_LESS, .write = true}}));
    draw_layers(pass, square_mesh(), 0, GESSO_CUBE_FACES);
    EXPECT(gesso_pass_end(pass));
    model_paint(&cube, whole_level(&cube, 0), BLUE);
    for (uint32_t face = 0; face < GESSO_CUBE_FACES; face++) {
        paint_layer(&cube, 0, 0, face);
        const texel *depths = read_depth(depth, (gesso_region){.layer = face});
        EXPECT_NEAR(depths[0].channel[0], face / 16.0, DEPTH_TOLERANCE);
        EXPECT_NEAR(depths[7].channel[0], 1, 0);
    }
    EXPECT_HOLDS(&cube);
    EXPECT_SAMPLES(&cube);
}

CASE(layered_passes, merge_and_split_within_some_layers_of_a_level) {
    skip_without_layers();
    model stack = filled_model(layers_of(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_RGBA8), 1);
    gesso_mesh square = square_mesh();
    end_frame();
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = stack.texture, .level = 1, .layer = 1, .load = GESSO_LOAD_KEEP},
        .layers = 4});
    gesso_pipeline_activate(pass, make_pipeline(layered_shader));
    draw_layers(pass, square, 3, 1);
    draw_layers(pass, square, 0, 1);
    paint_layer(&stack, 1, 1, 3);
    paint_layer(&stack, 1, 1, 0);
    EXPECT_HOLDS(&stack);
    draw_layers(pass, square, 2, 1);
    paint_layer(&stack, 1, 1, 2);
    EXPECT(gesso_pass_end(pass));
    EXPECT_HOLDS(&stack);
    EXPECT_EQ(end_frame().api_draws, 2);
}

CASE(layered_passes, clear_and_discard_each_layer_and_no_other) {
    skip_without_layers();
    model stack = filled_model(layers_of(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_RGBA8_UINT), 1);
    gesso_pass_desc desc = {
        .color[0] = {.texture = stack.texture, .layer = 2, .clear = {1, 2, 3, 4}}, .layers = 3};
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(pass, make_pipeline(layered_shader_unsigned));
    draw_layers(pass, square_mesh(), 1, 1);
    EXPECT(gesso_pass_end(pass));
    model_paint(&stack, (gesso_region){.layer = 2, .layers = 3}, RGBA(1, 2, 3, 4));
    paint_layer(&stack, 0, 2, 1);
    EXPECT_HOLDS(&stack);

    desc.color[0].layer = 0;
    desc.color[0].store = GESSO_STORE_DISCARD;
    EXPECT(gesso_pass_end(gesso_pass_begin(&desc)));
    model_paint(&stack, (gesso_region){.layers = 3}, NOTHING);
    EXPECT_HOLDS(&stack);
}

/* Layers 0 and 3 of the pass come from a bundle, and layer 2 from the GPU's own command. */
static void draw_cascades(gesso_pass pass) {
    gesso_mesh square = square_mesh();
    gesso_mesh_range range;
    gesso_mesh group =
        gesso_mesh_group(&(gesso_mesh_group_desc){.meshes = &square, .count = 1, .ranges = &range});
    const gesso_indexed_draw_command command = {.count = range.count,
                                                .instances = 3,
                                                .first = range.first,
                                                .base_vertex = range.base_vertex,
                                                .first_instance = 1};
    gesso_pipeline pipeline =
        gesso_pipeline_create(&(gesso_pipeline_desc){.shader = gesso_shader_create(cascades_shader),
                                                     .depth = {.test = GESSO_LESS, .write = true}});
    gesso_pass recording = gesso_bundle_begin(NULL);
    gesso_pipeline_activate(recording, pipeline);
    gesso_draw_with(recording, &(gesso_draw_desc){.geometry.mesh = square,
                                                  .instances = GESSO_SET(4),
                                                  .data = GESSO_BYTES((cascades_draw){.mask = 9})});
    gesso_bundle_draw(pass, gesso_bundle_end(recording));
    gesso_pipeline_activate(pass, pipeline);
    gesso_draw_indirect(
        pass, &(gesso_indirect_desc){
                  .geometry.mesh = group,
                  .commands = all_of(make_buffer(GESSO_BUFFER_INDIRECT, &command, sizeof command)),
                  .data = GESSO_BYTES((cascades_draw){.mask = 5})});
}

CASE_NEEDING(layered_passes, draw_only_depth_to_a_view_from_a_bundle_and_a_buffer, INDIRECT_DRAWS) {
    static const double left[] = {0, 0, 1, 2 / 16.0, 3 / 16.0, 0};
    static const double right[] = {0, 1, 1, 1, 1, 0};
    skip_without_layers();
    const gesso_texture_desc desc = layers_of(GESSO_TEXTURE_CUBE, GESSO_FORMAT_DEPTH16);
    gesso_texture depth = gesso_texture_create(&desc);
    gesso_texture view = gesso_texture_view(&(gesso_view_desc){
        .texture = depth, .kind = GESSO_TEXTURE_ARRAY, .first_level = 1, .first_layer = 1});
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.depth.texture = view, .layers = 4});
    draw_cascades(pass);
    EXPECT(gesso_pass_end(pass));
    for (uint32_t face = 0; face < GESSO_CUBE_FACES; face++) {
        note("face %u", face);
        const texel *row = read_depth(depth, (gesso_region){.level = 1, .layer = face});
        EXPECT_NEAR(row[1].channel[0], left[face], DEPTH_TOLERANCE);
        EXPECT_NEAR(row[2].channel[0], right[face], 0);
    }
}

#define PASS_REFUSED(code, words, ...) \
    EXPECT_REFUSED(GESSO_ERROR_##code, words, gesso_pass_begin(&(gesso_pass_desc){__VA_ARGS__}).id)

CASE(layered_passes, that_do_not_fit_are_refused) {
    skip_without_layers();
    gesso_texture stack = make_model(layers_of(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_RGBA8)).texture;
    gesso_texture volume = make_model(layers_of(GESSO_TEXTURE_3D, GESSO_FORMAT_RGBA8)).texture;
    PASS_REFUSED(LIMIT, "layers", .color[0].texture = stack,
                 .layers = gesso_get_caps()->max_pass_layers + 1);
    PASS_REFUSED(RANGE, "stack 3 4 6", .color[0] = {.texture = stack, .layer = 4}, .layers = 3);
    PASS_REFUSED(MISMATCH, "3D", .color[0].texture = volume, .layers = 2);
    PASS_REFUSED(FEEDBACK, "stack", .color = {{.texture = stack}, {.texture = stack, .layer = 2}},
                 .layers = 3);

    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = stack, .layers = 3});
    gesso_view_desc view = {.texture = stack, .first_layer = 2};
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "stack",
                 show_texture(pass, WHOLE, gesso_texture_view(&view)));
    view.first_layer = 3;
    show_texture(pass, WHOLE, gesso_texture_view(&view));
    EXPECT(gesso_pass_end(pass));
}
