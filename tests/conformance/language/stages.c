/*
 * Stages as they are written for Vulkan alone: a file each, with sets, with locations left out, and
 * with blocks that each stage declares only its own part of.
 */
#include "harness/harness.h"

#include "language_stages.frag.h"

enum { COLUMNS = 4 };

static gesso_mesh column_mesh(void) {
    const float corners[][2] = {{0, -1}, {1, -1}, {0, 1}, {0, 1}, {1, -1}, {1, 1}};
    language_stages_vertex vertices[COUNT_OF(corners)];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        vertices[i] = (language_stages_vertex){
            .corner = {corners[i][0], corners[i][1]}, .weight = 2, .turn = {1, 2, 3, 4}};
    }
    return gesso_mesh_create(
        &(gesso_mesh_desc){.layout = language_stages_layout, .vertices = GESSO_BYTES(vertices)});
}

static void expect_stages_to_meet(uint64_t api_draws) {
    gesso_mesh mesh = column_mesh();
    gesso_texture map = solid_texture(RGBA(0, 77, 0, 0));
    gesso_texture from_vertex = make_target(GESSO_FORMAT_RGBA32_UINT, COLUMNS, 1);
    gesso_texture from_fragment = make_target(GESSO_FORMAT_RGBA32_UINT, COLUMNS, 1);
    language_stages_scene scene = {.near = 5, .far = 6};
    language_stages_values values = {.number = 10};
    language_stages_values_fragment other_values = {.color = (gesso_color){.g = 7}};

    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color = {{.texture = from_vertex}, {.texture = from_fragment}}});
    gesso_pipeline_activate(pass, make_pipeline(language_stages_shader));
    gesso_uniforms_set(pass, LANGUAGE_STAGES_SCENE, GESSO_BYTES(scene));
    gesso_uniforms_set(pass, LANGUAGE_STAGES_VALUES, GESSO_BYTES(values));
    gesso_uniforms_set(pass, LANGUAGE_STAGES_VALUES_FRAGMENT, GESSO_BYTES(other_values));
    gesso_texture_activate(pass, LANGUAGE_STAGES_MAP, map, GESSO_DEFAULT_SAMPLER);
    for (int column = 0; column < COLUMNS; column++) {
        language_stages_draw data = {.column = (float)column, .amount = (float)(20 + column)};
        gesso_draw(pass, mesh, GESSO_BYTES(data));
    }
    gesso_pass_end(pass);
    EXPECT_EQ(end_frame().api_draws, api_draws);

    uint32_t(*first)[4] = read_texels(from_vertex, (gesso_region){0});
    uint32_t(*second)[4] = read_texels(from_fragment, (gesso_region){0});
    for (uint32_t column = 0; column < COLUMNS; column++) {
        const uint32_t wanted[2][4] = {{2 * 3 + 460, 13, 14, 5}, {7 + 430, 6, 20 + column, 77}};
        EXPECT_BYTES(first[column], wanted[0], sizeof wanted[0]);
        EXPECT_BYTES(second[column], wanted[1], sizeof wanted[1]);
    }
}

CASE(language, stages_in_two_files_merged) {
    expect_stages_to_meet(1);
}

CASE_WITH(language, stages_in_two_files_direct, .no_merge = true) {
    expect_stages_to_meet(COLUMNS);
}
