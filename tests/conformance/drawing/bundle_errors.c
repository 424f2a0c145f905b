/* Mistakes with bundles. Each is named, and changes nothing. */
#include "support.h"

#include "draw_bound.glsl.h"

#define EXPECT_NOT_RECORDED(call) EXPECT_ERROR(GESSO_ERROR_MISMATCH, "bundle walls recorded", call)

CASE(bundle_errors, a_recording_takes_only_bindings_and_draws) {
    const float word = 0;
    const triangle_pair triangles = triangles_over(WHOLE, BLUE);
    gesso_bundle empty = gesso_bundle_end(gesso_bundle_begin(NULL));
    gesso_pass recording = begin_bundle("walls", colored_pipeline(GESSO_TRIANGLES));
    EXPECT_NOT_RECORDED(gesso_scissor_set(recording, LEFT_HALF));
    EXPECT_NOT_RECORDED(gesso_viewport_set(recording, (gesso_viewport){.width = 1, .height = 1}));
    EXPECT_NOT_RECORDED(gesso_stencil_reference_set(recording, 1));
    EXPECT_NOT_RECORDED(gesso_blend_constant_set(recording, color_of(RED)));
    EXPECT_NOT_RECORDED(gesso_storage_append(recording, 0, GESSO_BYTES(word), 4, NULL));
    EXPECT_NOT_RECORDED(gesso_pass_group_begin(recording, "group"));
    EXPECT_NOT_RECORDED(gesso_occlusion_end(recording));
    EXPECT_NOT_RECORDED(gesso_dispatch(recording, 1, 1, 1, GESSO_NO_BYTES));
    EXPECT_NOT_RECORDED(gesso_bundle_draw(recording, empty));
    EXPECT_NOT_RECORDED(gesso_pass_fork(recording));
    EXPECT_NOT_RECORDED(gesso_pass_end(recording));
    gesso_geometry transient = {layout_mesh(),
                                .streams[0] = gesso_transient(GESSO_BYTES(triangles))};
    EXPECT_ERROR(GESSO_ERROR_USAGE, "transient walls",
                 draw_unshifted(recording, (gesso_draw_desc){.geometry = transient}));
    EXPECT_ERROR(GESSO_ERROR_SIZE, "per-draw",
                 gesso_draw(recording, quad_mesh(WHOLE, BLUE), GESSO_NO_BYTES));
    draw_in_place(recording, quad_mesh(LEFT_HALF, RED));
    gesso_bundle bundle = gesso_bundle_end(recording);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "walls ended", gesso_bundle_end(recording));
    EXPECT_HALVES(picture_of_bundle(bundle), RED, NOTHING);
    EXPECT_FILLED(picture_of_bundle(empty), NOTHING);

    canvas open = open_canvas(plain_pipeline());
    gesso_bundle_destroy(bundle);
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "gesso_bundle_begin", gesso_bundle_end(open.pass));
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "bundle walls destroyed",
                 gesso_bundle_draw(open.pass, bundle));
    EXPECT_FILLED(close_canvas(open), NOTHING);
}

CASE(bundle_errors, a_pass_that_does_not_fit_gets_none_of_the_draws) {
    gesso_texture target = usual_target();
    gesso_pass recording = begin_bundle("walls", plain_pipeline());
    draw_area(recording, LEFT_HALF, RED);
    gesso_pipeline_activate(recording, make_pipeline(draw_bound_shader));
    bind_image(recording, target);
    draw_bound(recording, square_mesh(), RIGHT_HALF, 0);
    gesso_bundle bound = gesso_bundle_end(recording);
    recording =
        begin_bundle("walls", solid_pipeline((gesso_pipeline_desc){.depth.test = GESSO_LESS}));
    draw_area(recording, WHOLE, RED);
    gesso_bundle deep = gesso_bundle_end(recording);

    const float word = 0;
    gesso_pass pass = begin_clearing(target);
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "depth", gesso_bundle_draw(pass, deep));
    EXPECT_ERROR(GESSO_ERROR_BINDING, "uniform slot 0 empty", gesso_bundle_draw(pass, bound));
    gesso_uniforms_set(pass, DRAW_BOUND_TINT, GESSO_BYTES(word));
    EXPECT_ERROR(GESSO_ERROR_SIZE, "uniform 4 16", gesso_bundle_draw(pass, bound));
    bind_tint(pass, WHITE);
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "bundle walls samples", gesso_bundle_draw(pass, bound));
    EXPECT_FILLED(end_and_read(pass, target), NOTHING);
}

CASE(bundle_errors, a_write_is_whole_draws_that_it_has) {
    const solid shapes[] = {solid_at(WHOLE, BLUE, 0), solid_at(WHOLE, BLUE, 0)};
    gesso_pass recording = begin_bundle("walls", plain_pipeline());
    draw_area(recording, LEFT_HALF, RED);
    draw_area(recording, RIGHT_HALF, GREEN);
    gesso_bundle bundle = gesso_bundle_end(recording);
    EXPECT_ERROR(GESSO_ERROR_RANGE, "walls 48 96",
                 gesso_bundle_write(bundle, 1, GESSO_BYTES(shapes)));
    EXPECT_ERROR(GESSO_ERROR_RANGE, "walls 3 2", gesso_bundle_write(bundle, 3, GESSO_NO_BYTES));
    EXPECT_ERROR(GESSO_ERROR_SIZE, "walls 52 48 1",
                 gesso_bundle_write(bundle, 0, (gesso_bytes){shapes, sizeof *shapes + 4}));
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "NULL",
                 gesso_bundle_write(bundle, 0, (gesso_bytes){NULL, sizeof *shapes}));
    EXPECT(gesso_bundle_write(bundle, 2, GESSO_NO_BYTES));
    EXPECT_HALVES(picture_of_bundle(bundle), RED, GREEN);
}

static void give_restart(void *mesh) {
    const uint16_t restart = UINT16_MAX;
    EXPECT(gesso_mesh_write_indices(*(gesso_mesh *)mesh, 5, GESSO_BYTES(restart)));
}

CASE(bundle_errors, a_restart_in_its_mesh_spoils_only_later_draws_of_it) {
    gesso_mesh spoiled = quad_mesh(RIGHT_HALF, GREEN);
    gesso_pass recording = begin_bundle("walls", colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(recording, quad_mesh(LEFT_HALF, RED));
    draw_in_place(recording, spoiled);
    gesso_bundle bundle = gesso_bundle_end(recording);
    canvas open = open_canvas(plain_pipeline());
    gesso_bundle_draw(open.pass, bundle);
    run_on_thread(give_restart, &spoiled);
    for (int i = 0; i < 2; i++) {
        EXPECT_ERROR(GESSO_ERROR_MISMATCH, "draw 1 walls restart",
                     gesso_bundle_draw(open.pass, bundle));
    }
    EXPECT_HALVES(close_canvas(open), RED, GREEN);

    EXPECT(gesso_mesh_write_indices(spoiled, 0, GESSO_BYTES(quad_indices)));
    end_frame();
    EXPECT_HALVES(picture_of_bundle(bundle), RED, GREEN);
    EXPECT_EQ(end_frame().bytes_uploaded, 0);
}

CASE(bundle_errors, new_indices_are_checked_against_a_base_vertex) {
    static const uint16_t low[] = {0, 1, 2};
    static const uint16_t high[] = {1, 2, 3};
    const quad corners = quad_over(WHOLE, RED);
    gesso_mesh mesh = colored_mesh(GESSO_BYTES(corners), GESSO_BYTES(low), GESSO_INDEX_UINT16);
    gesso_pass recording = begin_bundle("walls", colored_pipeline(GESSO_TRIANGLES));
    draw_unshifted(recording, (gesso_draw_desc){.geometry.mesh = mesh, .base_vertex = 1});
    gesso_bundle bundle = gesso_bundle_end(recording);
    EXPECT_PIXEL(picture_of_bundle(bundle), SIDE - 1, SIDE - 1, RED);
    EXPECT(gesso_mesh_write_indices(mesh, 0, GESSO_BYTES(high)));
    canvas open = open_canvas(plain_pipeline());
    EXPECT_ERROR(GESSO_ERROR_RANGE, "walls base_vertex", gesso_bundle_draw(open.pass, bundle));
    EXPECT_FILLED(close_canvas(open), NOTHING);
}

static void begin_chunk(void *recording) {
    *(gesso_pass *)recording = gesso_bundle_begin("chunk");
}

CASE(bundle_errors, shutdown_is_refused_while_another_thread_records) {
    gesso_pass recording;
    run_on_thread(begin_chunk, &recording);
    EXPECT_ERROR(GESSO_ERROR_THREAD, "recording chunk", gesso_shutdown());
    EXPECT(gesso_bundle_end(recording).id != 0);
    gesso_bundle_begin("left open here");
    gesso_shutdown();
    EXPECT_EQ(gesso_get_caps()->max_texture_size, 0);
}
