/* Both stages read the same per-draw bytes, whichever way those reach them. */
#include "harness/harness.h"

#include "language_draw_data.glsl.h"

enum { WIDTH = 64, LINES = 4, SOME_VALUES = 35, ALL_VALUES = 55 };

static float value(int line, int k) {
    /* Value 33 is value 22 again, by way of a whole matrix. */
    return (float)(60 * line + (k == 33 ? 22 : k) + 1);
}

/* The inverse of the shader's all_of_it(). */
static language_draw_data_draw data_for(int line) {
    language_draw_data_draw data = {
        .line = line, .flag = true, .large = 0xFFFFFF00U + (uint32_t)value(line, 34)};
    for (int i = 0; i < 3; i++) {
        data.first[i] = value(line, i);
    }
    for (int i = 0; i < 5; i++) {
        data.tight[i] = value(line, 3 + i);
    }
    for (int i = 0; i < 9; i++) {
        data.turn[i / 3 * 4 + i % 3] = value(line, 8 + i);
    }
    for (int i = 0; i < 6; i++) {
        data.across[i % 3 * 2 + i / 3] = value(line, 17 + i);
    }
    for (int i = 0; i < 8; i++) {
        data.parts[i / 4].at[i / 2 % 2][i % 2] = value(line, 23 + i);
    }
    data.parts[0].weight = value(line, 31);
    data.parts[1].weight = value(line, 32);
    for (int i = 0; i < 20; i++) {
        data.rest[i / 4][i % 4] = value(line, 35 + i);
    }
    return data;
}

static void expect_values(gesso_bytes shader, int in_vertex, int in_fragment, uint64_t api_draws) {
    language_draw_data_vertex points[ALL_VALUES];
    for (int k = 0; k < ALL_VALUES; k++) {
        points[k].column = (float)k;
    }
    gesso_mesh mesh = gesso_mesh_create(
        &(gesso_mesh_desc){.layout = language_draw_data_layout, .vertices = GESSO_BYTES(points)});
    gesso_texture target = make_target(GESSO_FORMAT_RG32_UINT, WIDTH, LINES);
    gesso_pipeline pipeline = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(shader), .topology = GESSO_POINTS});

    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, pipeline);
    for (int line = 0; line < LINES; line++) {
        language_draw_data_draw data = data_for(line);
        gesso_draw(pass, mesh, GESSO_BYTES(data));
    }
    gesso_pass_end(pass);
    EXPECT_EQ(end_frame().api_draws, api_draws);

    float(*seen)[WIDTH][2] = read_texels(target, (gesso_region){0});
    for (int line = 0; line < LINES; line++) {
        for (int k = 0; k < in_vertex; k++) {
            note("value %d of draw %d, with %d and %d values read", k, line, in_vertex,
                 in_fragment);
            EXPECT_NEAR(seen[line][k][0], value(line, k), 0);
            if (k < in_fragment) {
                EXPECT_NEAR(seen[line][k][1], value(line, k), 0);
            }
        }
        EXPECT_NEAR(seen[line][ALL_VALUES][0], 0, 0); /* gl_PointSize is ignored */
    }
}

static void expect_each_variant(uint64_t api_draws) {
    expect_values(language_draw_data_shader, SOME_VALUES, SOME_VALUES, api_draws);
    expect_values(language_draw_data_shader_table, ALL_VALUES, SOME_VALUES, api_draws);
    expect_values(language_draw_data_shader_fragment_table, ALL_VALUES, ALL_VALUES, api_draws);
}

CASE(language, draw_data_merged) {
    expect_each_variant(1);
}

CASE_WITH(language, draw_data_direct, .no_merge = true) {
    expect_each_variant(LINES);
}
