/* gl_ClipDistance, point sprites and gl_DrawID. */
#include "harness/harness.h"

#include "language_clipped.glsl.h"
#include "language_draw_id.glsl.h"
#include "language_sized_points.glsl.h"
#include "language_sprites.glsl.h"

#include <string.h>

static bool is_refused_without(bool feature, const char *words, gesso_bytes shader) {
    if (!feature) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, words, gesso_shader_create(shader).id);
    }
    return !feature;
}

static void expect_clipping(void) {
    if (is_refused_without(gesso_get_caps()->clip_distances, "gl_ClipDistance",
                           language_clipped_shader)) {
        return;
    }
    const language_clipped_draw left = {{-1, 0, 0, -0.5F}, {1, 0}};
    const language_clipped_draw right = {{1, 0, 0, -0.75F}, {0, 1}};
    const language_clipped_draw further = {{-1, 0, 0, -0.75F}, {1, 1}};
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(language_clipped_shader_many));
    draw_cover(pass, GESSO_BYTES(left));
    draw_cover(pass, GESSO_BYTES(right));
    gesso_pipeline_activate(pass, make_pipeline(language_clipped_shader));
    draw_cover(pass, GESSO_BYTES(further));
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, AREA(7, 0, 2, SIDE), RED);

    picture wanted = blank_picture(SIDE, SIDE, NOTHING);
    paint(wanted, AREA(0, 4, 4, 10), MAGENTA);
    paint(wanted, AREA(14, 4, 2, 10), CYAN);
    paint(wanted, AREA(0, 0, 2, SIDE), WHITE);
    paint(wanted, AREA(7, 0, 2, SIDE), RED);
    EXPECT_PICTURE(end_and_read(pass, target), wanted);
}

CASE(vertex_builtins, clip_distances_cut_merged_draws) {
    expect_clipping();
}

CASE_WITH(vertex_builtins, clip_distances_cut_direct_draws, .no_merge = true) {
    expect_clipping();
}

static gesso_pipeline point_pipeline(gesso_bytes shader) {
    return gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(shader), .topology = GESSO_POINTS});
}

static void draw_sprite(gesso_pass pass, float x, float y, float size) {
    const language_sprites_draw sprite = {.centre = {x, y}, .size = size};
    gesso_draw_with(pass, &(gesso_draw_desc){.count = GESSO_SET(1), .data = GESSO_BYTES(sprite)});
}

CASE(vertex_builtins, sprites_have_a_size_and_start_at_their_top_left) {
    if (strcmp(gesso_backend(), "d3d11") == 0 || strcmp(gesso_backend(), "webgpu") == 0) {
        EXPECT_EQ(gesso_get_caps()->max_point_size, 0);
        EXPECT_REFUSED(GESSO_ERROR_SHADER, gesso_backend(),
                       gesso_shader_create(language_sprites_shader).id);
        return;
    }
    if (is_refused_without(gesso_get_caps()->max_point_size, "point sprites",
                           language_sprites_shader)) {
        return;
    }
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, point_pipeline(language_sprites_shader));
    draw_sprite(pass, 2, 3, 4);
    draw_sprite(pass, 13.5F, 1.5F, -1);
    gesso_pipeline_activate(pass, point_pipeline(language_sized_points_shader));
    gesso_draw_with(pass, &(gesso_draw_desc){.count = GESSO_SET(1)});
    /* With neither gl_PointCoord nor the pragma, the size is ignored. */
    gesso_pipeline_activate(pass, point_pipeline(language_sprites_shader_blank));
    draw_sprite(pass, 2.5F, 13.5F, 5);

    picture drawn = end_and_read(pass, target);
    picture wanted = blank_picture(SIDE, SIDE, NOTHING);
    for (int i = 0; i < 16; i++) {
        paint(wanted, AREA(i % 4, 1 + i / 4, 1, 1), RGBA(i % 4 * 60, i / 4 * 60, 0, 255));
    }
    /* Its one pixel is at the very middle of gl_PointCoord, where the colour changes. */
    EXPECT_PIXEL_NEAR(drawn, 13, 1, RGBA(90, 90, 0, 255), 30);
    paint(wanted, AREA(13, 1, 1, 1), pixel_at(drawn, 13, 1));
    paint(wanted, AREA(5, 5, 6, 6), WHITE);
    paint(wanted, AREA(2, 13, 1, 1), WHITE);
    EXPECT_PICTURE(drawn, wanted);
}

enum { COLUMNS = 8 };

static gesso_mesh point_at(float column) {
    return gesso_mesh_create(
        &(gesso_mesh_desc){.layout = language_draw_id_layout, .vertices = GESSO_BYTES(column)});
}

static void expect_columns(gesso_pass pass, gesso_texture target, const int32_t *wanted) {
    gesso_pass_end(pass);
    EXPECT_BYTES(read_texels(target, (gesso_region){0}), wanted, COLUMNS * sizeof *wanted);
}

CASE(vertex_builtins, draw_id_is_zero_in_draws_that_merge) {
    if (is_refused_without(gesso_get_caps()->draw_id, "gl_DrawID", language_draw_id_shader)) {
        return;
    }
    const gesso_mesh points[] = {point_at(0), point_at(1), point_at(2)};
    gesso_texture target = make_target(GESSO_FORMAT_R32_SINT, COLUMNS, 1);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, point_pipeline(language_draw_id_shader));
    for (int32_t i = 0; i < 6; i++) {
        language_draw_id_draw data = {.shift = i / 3 * 4};
        gesso_draw(pass, points[i % 3], GESSO_BYTES(data));
    }
    expect_columns(pass, target, (const int32_t[]){1, 1, 1, 0, 1, 1, 1, 0});
}

/* The draw starts at the second command, and an empty command has its number too. */
static void expect_numbered(gesso_bytes shader, const int32_t *wanted) {
    const float columns[] = {0, 1, 2};
    const gesso_draw_command commands[] = {
        {1, 1, 0, 0}, {1, 1, 2, 0}, {0, 1, 0, 0}, {1, 1, 0, 3}, {1, 1, 1, 0}};
    gesso_buffer vertices = gesso_buffer_create(
        &(gesso_buffer_desc){.data = GESSO_BYTES(columns), .usage = GESSO_BUFFER_VERTEX});
    gesso_buffer indirect = gesso_buffer_create(
        &(gesso_buffer_desc){.data = GESSO_BYTES(commands), .usage = GESSO_BUFFER_INDIRECT});
    gesso_texture target = make_target(GESSO_FORMAT_R32_SINT, COLUMNS, 1);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, point_pipeline(shader));
    language_draw_id_draw data = {.shift = 0};
    gesso_geometry geometry = {
        .mesh = gesso_mesh_create(&(gesso_mesh_desc){.layout = language_draw_id_layout}),
        .streams[0].buffer = vertices};
    gesso_indirect_desc desc = {.geometry = geometry,
                                .commands = {.buffer = indirect, .offset = sizeof *commands},
                                .data = GESSO_BYTES(data)};
    gesso_draw_indirect(pass, &desc);
    /* Each call counts from 0 again. */
    data.shift = 4;
    desc.commands.offset = 0;
    desc.count = (gesso_optional_count)GESSO_SET(2);
    gesso_draw_indirect(pass, &desc);
    data.shift = 7;
    gesso_draw_with(pass, &(gesso_draw_desc){.geometry = geometry,
                                             .count = GESSO_SET(1),
                                             .instances = GESSO_SET(2),
                                             .data = GESSO_BYTES(data)});
    expect_columns(pass, target, wanted);
}

CASE_NEEDING(vertex_builtins, draw_id_counts_the_commands_of_an_indirect_draw, INDIRECT_DRAWS) {
    if (!is_refused_without(gesso_get_caps()->draw_id, "gl_DrawID", language_draw_id_shader)) {
        expect_numbered(language_draw_id_shader, (const int32_t[]){3, 4, 1, 0, 1, 0, 2, 1});
        expect_numbered(language_draw_id_shader_indexed,
                        (const int32_t[]){303, 14, 21, 0, 1, 0, 22, 101});
    }
}
