/* A size that a program works out to be zero means nothing, and never everything. */
#include "support.h"

#include "draw_bound.glsl.h"

static gesso_buffer_range none_of(gesso_buffer buffer) {
    return (gesso_buffer_range){buffer, 0, GESSO_SET(0)};
}

CASE_NEEDING(zeros, an_empty_range_of_commands_draws_nothing, INDIRECT_DRAWS) {
    const triangle_pair pair = triangles_over(WHOLE, RED);
    const gesso_draw_command command = {6, 1, 0, 0};
    gesso_indirect_desc desc = {
        .geometry = {.mesh = layout_mesh(), .streams[0].buffer = buffer_of(GESSO_BYTES(pair), 0)},
        .commands = none_of(buffer_of(GESSO_BYTES(command), GESSO_BUFFER_INDIRECT)),
        .data = GESSO_BYTES(no_shift)};
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    gesso_draw_indirect(open.pass, &desc);
    EXPECT_FILLED(read_picture(open.target), NOTHING);
    desc.commands.length.set = false;
    gesso_draw_indirect(open.pass, &desc);
    EXPECT_FILLED(close_canvas(open), RED);
}

CASE(zeros, empty_vertices_or_indices_draw_nothing) {
    const quad corners = quad_over(WHOLE, RED);
    const gesso_buffer_range nothing = gesso_transient(GESSO_NO_BYTES);
    const gesso_buffer_range vertices = gesso_transient(GESSO_BYTES(corners));
    const gesso_geometry empty[] = {
        {.mesh = layout_mesh(), .streams[0] = nothing},
        {.mesh = layout_mesh(), .streams[0] = gesso_transient(GESSO_NO_BYTES)},
        {.mesh = layout_mesh(), .streams[0] = none_of(buffer_of(GESSO_BYTES(corners), 0))},
        {.mesh = layout_mesh(), .streams[0] = vertices, .indices = nothing},
        {.mesh = quad_mesh(WHOLE, RED), .indices = nothing},
    };
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        draw_unshifted(open.pass, (gesso_draw_desc){.geometry = empty[i]});
    }
    EXPECT_FILLED(close_canvas(open), NOTHING);
    EXPECT_EQ(end_frame().draws, 0);
}

CASE(zeros, a_copy_of_no_bytes_copies_nothing) {
    gesso_buffer source = buffer_of(GESSO_BYTES("new"), 0);
    gesso_buffer target = buffer_of(GESSO_BYTES("old"), 0);
    char held[4];
    EXPECT(gesso_buffer_copy(target, 0, none_of(source)));
    EXPECT(gesso_buffer_copy(target, 4, (gesso_buffer_range){source, 4, GESSO_SET(0)}));
    EXPECT(gesso_buffer_read(target, 0, GESSO_OUTPUT(held)));
    EXPECT_TEXT(held, "old");
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "empty", gesso_buffer_request(none_of(source)).id);
}

CASE(zeros, an_empty_region_moves_no_texel) {
    const gesso_region empty[] = {GESSO_REGION(0, 0, 0, 0),
                                  GESSO_REGION(1, 0, 0, 1),
                                  {.width = 1, .height = 1, .exact = true}};
    gesso_texture red = solid_texture(RED);
    gesso_texture green = solid_texture(GREEN);
    for (size_t i = 0; i < COUNT_OF(empty); i++) {
        uint8_t texel[4] = {1, 2, 3, 4};
        gesso_region region = empty[i];
        EXPECT(gesso_texture_copy(
            &(gesso_copy_desc){.source = red, .region = region, .target = green}));
        EXPECT(gesso_texture_write(green, &(gesso_write_desc){.region = region}));
        EXPECT(gesso_texture_stream(
            green, &(gesso_stream_desc){.region = region, .staging = gesso_staging_create(4)}));
        EXPECT(gesso_texture_read(
            red, &(gesso_read_desc){.region = region, .output = GESSO_OUTPUT(texel)}));
        EXPECT_BYTES(texel, "\1\2\3\4", sizeof texel);
        EXPECT_REFUSED(GESSO_ERROR_RANGE, "empty", gesso_texture_request(red, region).id);
    }
    EXPECT_FILLED(read_picture(green), GREEN);
}

CASE_NEEDING(zeros, appending_tells_failure_from_the_first_element, STORAGE_IN_DRAWS) {
    const gesso_color green = color_of(GREEN);
    gesso_mesh square = square_mesh();
    canvas open = open_canvas(make_pipeline(draw_bound_shader_stored));
    bind_image(open.pass, solid_texture(WHITE));
    bind_tint(open.pass, WHITE);
    uint32_t first = 7;
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "stride",
                   gesso_storage_append(open.pass, 0, GESSO_BYTES(green), 12, &first));
    EXPECT_EQ(first, 7);
    gesso_storage_activate(open.pass, DRAW_BOUND_PALETTE,
                           none_of(buffer_of(GESSO_BYTES(green), GESSO_BUFFER_STORAGE)));
    EXPECT_ERROR(GESSO_ERROR_SIZE, "0 Palette", draw_bound(open.pass, square, WHOLE, 0));
    EXPECT_EQ(append_colors(open.pass, GESSO_NO_BYTES), 0);
    EXPECT_ERROR(GESSO_ERROR_SIZE, "0 Palette", draw_bound(open.pass, square, WHOLE, 0));
    EXPECT_EQ(append_colors(open.pass, GESSO_BYTES(green)), 0);
    EXPECT_EQ(append_colors(open.pass, GESSO_NO_BYTES), 1);
    draw_bound(open.pass, square, WHOLE, 0);
    EXPECT_FILLED(close_canvas(open), GREEN);
}
