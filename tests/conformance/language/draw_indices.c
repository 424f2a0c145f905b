/* An index out of range stays in its own array, and so never reaches the data of another draw. */
#include "harness/harness.h"

#include "language_draw_indices.glsl.h"

enum { WIDTH = 32, LINES = 4, LOWEST_INDEX = -8, ROWS = 13 };

/* Each word differs from every other, in its own draw and the others. */
static language_draw_indices_draw data_for(int line) {
    language_draw_indices_draw data = {.line = line};
    int next = 64 * line + 1;
    for (int i = 0; i < 3; i++) {
        data.numbers[i] = next++;
    }
    for (int i = 0; i < 4; i++) {
        data.vector[i] = next++;
        data.matrix[i] = (float)next++;
    }
    for (int i = 0; i < 4 * ROWS; i++) {
        data.rows[i / 4][i % 4] = next++;
    }
    return data;
}

static size_t clamped(int index, int length) {
    return (size_t)(index < 0 ? 0 : index < length ? index : length - 1);
}

static void expect_point(const int32_t seen[4], int line, int index, bool reads_rows) {
    language_draw_indices_draw data = data_for(line);
    int32_t small = data.numbers[clamped(index, 3)] | data.vector[clamped(index, 4)] << 8 |
                    (int32_t)data.matrix[2 * clamped(index, 2) + 1] << 16;
    size_t as_unsigned = index < 0 ? ROWS - 1 : clamped(index, ROWS);
    int32_t row =
        data.rows[clamped(index, ROWS)][clamped(index, 4)] + 256 * data.rows[as_unsigned][0];
    const int32_t expected[] = {small, reads_rows ? row : 0, small, reads_rows ? row : 0};
    note("index %d of draw %d, %s the rows", index, line, reads_rows ? "with" : "without");
    EXPECT_BYTES(seen, expected, sizeof expected);
}

static void expect_clamped(gesso_bytes shader, bool reads_rows, uint64_t api_draws) {
    language_draw_indices_vertex points[WIDTH];
    for (int k = 0; k < WIDTH; k++) {
        points[k].column = (float)k;
    }
    gesso_mesh mesh = gesso_mesh_create(&(gesso_mesh_desc){.layout = language_draw_indices_layout,
                                                           .vertices = GESSO_BYTES(points)});
    gesso_texture target = make_target(GESSO_FORMAT_RGBA32_UINT, WIDTH, LINES);
    gesso_pipeline pipeline = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(shader), .topology = GESSO_POINTS});

    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, pipeline);
    for (int line = 0; line < LINES; line++) {
        language_draw_indices_draw data = data_for(line);
        gesso_draw(pass, mesh, GESSO_BYTES(data));
    }
    gesso_pass_end(pass);
    EXPECT_EQ(end_frame().api_draws, api_draws);

    const int32_t(*seen)[4] = read_texels(target, (gesso_region){0});
    for (int i = 0; i < WIDTH * LINES; i++) {
        expect_point(seen[i], i / WIDTH, LOWEST_INDEX + i % WIDTH, reads_rows);
    }
}

/* Three rows travel as attributes. Sixteen fit neither those nor the varyings. */
CASE(language, draw_data_indices_are_clamped_when_merged) {
    expect_clamped(language_draw_indices_shader, false, 1);
    expect_clamped(language_draw_indices_shader_table, true, 1);
}

CASE_WITH(language, draw_data_indices_are_clamped_when_direct, .no_merge = true) {
    expect_clamped(language_draw_indices_shader_table, true, LINES);
}
