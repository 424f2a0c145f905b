/* Creating, writing and destroying on any thread, and the order in which that takes effect. */
#include "support.h"

#include "draw_bound.glsl.h"
#include "harness/ledger.h"
#include "os/os.h"

#include <stdatomic.h>

/* The default device has `debug`, which sends every draw the long way round. */
#define CASE_WITH_AND_WITHOUT_DEBUG(title) \
    static void title(void); \
    CASE(any_thread, title) { \
        title(); \
    } \
    CASE_WITHOUT_DEVICE(any_thread, title##_without_debug) { \
        REQUIRE(gesso_init(&(gesso_desc){.ignore_leaks = true})); \
        title(); \
    } \
    static void title(void)

typedef struct errand {
    gesso_pass pass;
    gesso_mesh mesh;
    gesso_buffer buffer;
    gesso_texture texture;
    gesso_pipeline pipeline;
    gesso_rect area;
    rgba color;
} errand;

static void make_everything_and_draw(void *argument) {
    const errand *self = argument;
    const uint8_t texels[2][8] = {{0, 255, 0, 255}, {0, 255, 0, 255}};
    gesso_shader shader = gesso_shader_create(draw_bound_shader);
    gesso_pipeline pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){
        .width = 1, .height = 2, .mips = 2, .data = GESSO_BYTES(texels), .row_pitch = 8});
    gesso_texture view =
        gesso_texture_view(&(gesso_view_desc){.texture = texture, .first_level = 1});
    gesso_sampler sampler =
        gesso_sampler_create(&(gesso_sampler_desc){.wrap_u = GESSO_WRAP_MIRROR});
    gesso_mesh square = square_mesh();
    gesso_shader_destroy(shader);
    gesso_texture_destroy(texture);
    gesso_pipeline_activate(self->pass, pipeline);
    gesso_texture_activate(self->pass, DRAW_BOUND_IMAGE, view, sampler);
    bind_tint(self->pass, WHITE);
    draw_bound(self->pass, square, LEFT_HALF, 0);
    gesso_pipeline_destroy(pipeline);
    gesso_texture_destroy(view);
    gesso_sampler_destroy(sampler);
    gesso_mesh_destroy(square);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "stale", gesso_mesh_destroy(square));

    const quad corners = quad_over(RIGHT_HALF, BLUE);
    gesso_buffer indices = buffer_of(GESSO_BYTES(quad_indices), 0);
    gesso_pipeline_activate(self->pass, self->pipeline);
    draw_unshifted(self->pass, (gesso_draw_desc){
                                   .geometry = {.mesh = self->mesh,
                                                .streams = {gesso_transient(GESSO_BYTES(corners))},
                                                .indices.buffer = indices}});
    gesso_buffer_destroy(indices);
    EXPECT(gesso_pass_end(self->pass));
}

CASE(any_thread, what_it_makes_can_be_drawn_and_destroyed_at_once) {
    skip_without_threads();
    errand work = {.mesh = layout_mesh(), .pipeline = colored_pipeline(GESSO_TRIANGLES)};
    for (int frame = 0; frame < 3; frame++) {
        canvas open = open_canvas(work.pipeline);
        work.pass = gesso_pass_fork(open.pass);
        run_on_thread(make_everything_and_draw, &work);
        EXPECT_HALVES(close_canvas(open), GREEN, BLUE);
        EXPECT_EQ(end_frame().pass_splits, 0);
    }
}

static void move_quad(void *argument) {
    const errand *self = argument;
    const quad moved = quad_over(self->area, self->color);
    EXPECT(gesso_mesh_write_vertices(self->mesh, 0, 0, GESSO_BYTES(moved)));
}

static void move_quad_elsewhere(gesso_mesh mesh, gesso_rect area, rgba color) {
    run_on_thread(move_quad, &(errand){.mesh = mesh, .area = area, .color = color});
}

CASE_WITH_AND_WITHOUT_DEBUG(each_draw_sees_the_writes_before_it) {
    gesso_mesh mesh = quad_mesh(WHOLE, RED);
    gesso_mesh other = quad_mesh(AREA(0, 0, 0, 0), RED);
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int x = 0; x < 6; x++) {
        move_quad_elsewhere(mesh, COLUMN(x), nth_color((uint32_t)x));
        if (x % 2) {
            draw_in_place(open.pass, other);
        }
        draw_in_place(open.pass, mesh);
        draw_in_place(open.pass, mesh);
        paint(expected, COLUMN(x), nth_color((uint32_t)x));
    }
    EXPECT_PICTURE(close_canvas(open), expected);
    EXPECT_EQ(end_frame().pass_splits, 5);
}

CASE(any_thread, a_write_that_no_later_draw_needs_waits_for_the_pass) {
    gesso_mesh mesh = quad_mesh(LEFT_HALF, GREEN);
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    canvas first = open_canvas(pipeline);
    draw_in_place(first.pass, mesh);
    move_quad_elsewhere(mesh, RIGHT_HALF, BLUE);
    canvas second = open_canvas(pipeline);
    draw_in_place(second.pass, mesh);
    EXPECT_HALVES(close_canvas(first), GREEN, NOTHING);
    EXPECT_HALVES(close_canvas(second), NOTHING, BLUE);
    EXPECT_EQ(end_frame().pass_splits, 0);
}

CASE(any_thread, the_device_thread_writes_and_destroys_while_parts_are_open) {
    const quad moved = quad_over(RIGHT_HALF, BLUE);
    gesso_mesh mesh = quad_mesh(LEFT_HALF, GREEN);
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    canvas open = open_canvas(pipeline);
    gesso_pass parts[] = {gesso_pass_fork(open.pass), gesso_pass_fork(open.pass)};
    draw_in_place(parts[0], mesh);
    EXPECT(gesso_mesh_write_vertices(mesh, 0, 0, GESSO_BYTES(moved)));
    draw_in_place(parts[1], mesh);
    gesso_mesh_destroy(mesh);
    gesso_pipeline_destroy(pipeline);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "stale", draw_in_place(parts[1], mesh));
    EXPECT(gesso_pass_end(parts[1]) && gesso_pass_end(parts[0]));
    EXPECT_HALVES(close_canvas(open), GREEN, BLUE);
    EXPECT_EQ(end_frame().pass_splits, 1);
}

static void stream_quad(void *argument) {
    const errand *self = argument;
    const quad moved = quad_over(self->area, self->color);
    EXPECT(gesso_mesh_stream_vertices(self->mesh, 0, 0, staged(GESSO_BYTES(moved))));
}

CASE(any_thread, a_draw_that_awaits_a_write_sees_no_stream_behind_it) {
    gesso_mesh mesh = quad_mesh(LEFT_HALF, GREEN);
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    canvas open = open_canvas(pipeline);
    draw_in_place(open.pass, mesh);
    move_quad_elsewhere(mesh, RIGHT_HALF, BLUE);
    draw_in_place(open.pass, mesh);
    run_on_thread(stream_quad, &(errand){.mesh = mesh, .area = WHOLE, .color = RED});
    EXPECT_HALVES(close_canvas(open), GREEN, BLUE);
    EXPECT(!gesso_mesh_ready(mesh));
    end_frame();
    open = open_canvas(pipeline);
    draw_in_place(open.pass, mesh);
    EXPECT_FILLED(close_canvas(open), RED);
}

CASE(any_thread, each_of_many_waiting_passes_sees_the_write_before_it) {
    enum { PASSES = SIDE * SIDE };
    gesso_mesh mesh = quad_mesh(CELL(0), nth_color(0));
    gesso_pipeline pipeline = colored_pipeline(GESSO_TRIANGLES);
    canvas first = open_canvas(pipeline);
    gesso_pass part = gesso_pass_fork(first.pass);
    for (uint32_t n = 1; n <= PASSES; n++) {
        gesso_pass later = begin_keeping(first.target);
        gesso_pipeline_activate(later, pipeline);
        draw_in_place(later, mesh);
        const quad next = quad_over(CELL(n), nth_color(n));
        EXPECT(gesso_mesh_write_vertices(mesh, 0, 0, GESSO_BYTES(next)) && gesso_pass_end(later));
    }
    EXPECT(gesso_pass_end(part));
    EXPECT_CELLS(close_canvas(first), 0);
    EXPECT(gesso_mesh_ready(mesh));
    EXPECT_EQ(end_frame().pass_splits, 0);
}

static void paint_texel(void *argument) {
    const errand *self = argument;
    uint8_t texel[4];
    store_color(texel, self->color);
    gesso_write_desc write = {.region = {.width = 1, .height = 1}, .data = GESSO_BYTES(texel)};
    EXPECT(gesso_texture_write(self->texture, &write));
}

CASE_WITH_AND_WITHOUT_DEBUG(a_bound_texture_and_a_target_can_be_written) {
    gesso_mesh square = square_mesh();
    gesso_texture image = solid_texture(RED);
    canvas open = open_canvas(make_pipeline(draw_bound_shader));
    bind_image(open.pass, image);
    bind_tint(open.pass, WHITE);
    draw_bound(open.pass, square, LEFT_HALF, 0);
    run_on_thread(paint_texel, &(errand){.texture = image, .color = GREEN});
    draw_bound(open.pass, square, RIGHT_HALF, 0);
    run_on_thread(paint_texel, &(errand){.texture = open.target, .color = BLUE});
    picture expected = blank_picture(SIDE, SIDE, GREEN);
    paint(expected, LEFT_HALF, RED);
    paint(expected, CELL(0), BLUE);
    EXPECT_PICTURE(close_canvas(open), expected);
}

static void stream_texel(void *argument) {
    const errand *self = argument;
    uint8_t texel[4];
    store_color(texel, self->color);
    gesso_stream_desc stream = {.region = GESSO_REGION((uint32_t)self->area.x, 0, 1, 1),
                                .staging = staged(GESSO_BYTES(texel))};
    EXPECT(gesso_texture_stream(self->texture, &stream));
}

CASE(any_thread, a_stream_to_a_target_keeps_its_place_among_the_draws) {
    skip_without_threads();
    canvas open = open_canvas(plain_pipeline());
    draw_area(open.pass, WHOLE, GREEN);
    run_on_thread(stream_texel, &(errand){.texture = open.target, .area = CELL(0), .color = BLUE});
    gesso_pass part = gesso_pass_fork(open.pass);
    stream_texel(&(errand){.texture = open.target, .area = CELL(1), .color = CYAN});
    stream_texel(&(errand){.texture = open.target, .area = CELL(2), .color = CYAN});
    draw_area(part, CELL(2), RED);
    EXPECT(gesso_pass_end(part));
    picture expected = blank_picture(SIDE, SIDE, GREEN);
    paint(expected, CELL(0), BLUE);
    paint(expected, CELL(1), CYAN);
    paint(expected, CELL(2), RED);
    EXPECT_PICTURE(close_canvas(open), expected);
}

static void destroy_mesh(void *argument) {
    gesso_mesh_destroy(((const errand *)argument)->mesh);
}

CASE_WITH_AND_WITHOUT_DEBUG(a_mesh_that_was_just_drawn_goes_stale) {
    errand work = {.mesh = quad_mesh(LEFT_HALF, GREEN)};
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, work.mesh);
    draw_in_place(open.pass, work.mesh);
    run_on_thread(destroy_mesh, &work);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "stale", draw_in_place(open.pass, work.mesh));
    EXPECT_HALVES(close_canvas(open), GREEN, NOTHING);
}

static void make_mistakes(void *argument) {
    const errand *self = argument;
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "width", make_target(GESSO_FORMAT_RGBA8, 0, 1).id);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "outside",
                   gesso_buffer_write(self->buffer, 1, GESSO_BYTES(no_shift)));
    EXPECT_REFUSED(GESSO_ERROR_SHADER, "", gesso_shader_create(GESSO_BYTES(no_shift)).id);
    ledger_plan(FAULT_DEVICE, 0);
    EXPECT_REFUSED(GESSO_ERROR_MEMORY, "", usual_target().id);
}

CASE_WITHOUT_DEVICE(any_thread, mistakes_and_refusals_are_reported_at_once) {
    REQUIRE(ledger_open());
    start_device((gesso_desc){0});
    run_on_thread(make_mistakes, &(errand){.buffer = buffer_of(GESSO_BYTES(no_shift), 0)});
    EXPECT(gesso_frame_end());
    gesso_shutdown();
    EXPECT(gesso_set_allocator(NULL));
}

static void make_quad_and_texture(void *argument) {
    errand *self = argument;
    self->mesh = quad_mesh(LEFT_HALF, GREEN);
    self->texture = solid_texture(CYAN);
}

/* Giving the mesh's arena its buffer takes host memory, on the device thread. */
CASE_WITHOUT_DEVICE(any_thread, what_the_device_cannot_make_is_reported_and_goes_stale) {
    REQUIRE(ledger_open());
    start_device((gesso_desc){.keep_copies = true});
    errand made = {0};
    run_on_thread(make_quad_and_texture, &made);
    ledger_plan(FAULT_HOST, 0);
    EXPECT_ERROR(GESSO_ERROR_MEMORY, "gesso_mesh_create", EXPECT(gesso_frame_end()));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "could not be made", gesso_mesh_ready(made.mesh));
    EXPECT_FILLED(read_picture(made.texture), CYAN);
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, quad_mesh(RIGHT_HALF, BLUE));
    EXPECT_HALVES(close_canvas(open), NOTHING, BLUE);
    gesso_shutdown();
    EXPECT(gesso_set_allocator(NULL));
}

CASE(any_thread, what_is_made_while_the_device_is_lost_arrives_with_the_next) {
    errand made = {0};
    gesso_lose_device();
    run_on_thread(make_quad_and_texture, &made);
    EXPECT(gesso_recover(NULL, NULL));
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(open.pass, made.mesh);
    EXPECT_HALVES(close_canvas(open), GREEN, NOTHING);
    EXPECT_FILLED(read_picture(made.texture), CYAN);
}

static void count_other_errors(const gesso_error *error, void *user) {
    *(atomic_int *)user += error->code != GESSO_ERROR_STATE;
}

static void create_until_refused(void *argument) {
    atomic_int *made = argument;
    while (gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(no_shift)}).id) {
        ++*made;
        gso_thread_sleep(GSO_NAP_NS);
    }
}

CASE(any_thread, shutdown_waits_for_calls_and_refuses_later_ones) {
    atomic_int made = 0;
    atomic_int other_errors = 0;
    gesso_set_error_handler(count_other_errors, &other_errors);
    gso_thread creator = {.run = create_until_refused, .argument = &made};
    start_thread(&creator);
    while (made < 100) {
        gesso_poll();
    }
    gesso_shutdown();
    gso_thread_join(&creator);
    watch_errors();
    EXPECT_EQ(other_errors, 0);
}
