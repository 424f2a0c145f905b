/* Recording on several threads, and the calls that threads may not make. */
#include "support.h"

#include "draw_bound.glsl.h"
#include "os/os.h"

enum { WORKERS = 4, ROWS_EACH = SIDE / WORKERS, ROUNDS = 20 };

typedef struct worker {
    gso_thread thread;
    uint32_t number;
    gesso_pass part;
    gesso_pipeline pipeline;
    gesso_mesh square;
} worker;

/* They start last first, so that the picture's order cannot come from the threads'. */
static void start_workers(worker *workers, void (*run)(void *)) {
    for (uint32_t i = WORKERS; i-- > 0;) {
        workers[i].number = i;
        workers[i].thread = (gso_thread){.run = run, .argument = &workers[i]};
        start_thread(&workers[i].thread);
    }
}

static void join_workers(worker *workers) {
    for (uint32_t i = 0; i < WORKERS; i++) {
        gso_thread_join(&workers[i].thread);
    }
}

/* Spoils the rows of every later worker, and then draws its own. */
static void draw_own_rows(void *argument) {
    const worker *self = argument;
    uint32_t top = self->number * ROWS_EACH;
    if (self->pipeline.id) {
        gesso_pipeline_activate(self->part, self->pipeline);
    }
    for (int round = 0; round < ROUNDS; round++) {
        draw_area(self->part, AREA(0, top, SIDE, SIDE), RED);
        for (uint32_t n = top * SIDE; n < (top + ROWS_EACH) * SIDE; n++) {
            draw_area(self->part, CELL(n), nth_color(n));
        }
        gso_thread_sleep(GSO_NAP_NS);
    }
    EXPECT(gesso_pass_end(self->part));
}

CASE(threads, parts_run_in_the_order_in_which_they_were_opened) {
    skip_without_threads();
    gesso_pipeline pipeline = plain_pipeline();
    for (int frame = 0; frame < 4; frame++) {
        canvas open = open_canvas(pipeline);
        worker workers[WORKERS] = {0};
        for (size_t i = 0; i < WORKERS; i++) {
            workers[i].part = gesso_pass_fork(open.pass);
        }
        start_workers(workers, draw_own_rows);
        join_workers(workers);
        EXPECT_CELLS(close_canvas(open), 0);
        gesso_stats stats = end_frame();
        EXPECT_EQ(stats.draws, ROUNDS * (SIDE * SIDE + WORKERS));
        EXPECT_EQ(stats.api_draws, WORKERS);
    }
}

CASE(threads, record_whole_passes_while_the_device_thread_creates) {
    skip_without_threads();
    gesso_pipeline pipeline = plain_pipeline();
    gesso_texture target = usual_target();
    gesso_pass passes[WORKERS];
    worker workers[WORKERS] = {0};
    for (size_t i = 0; i < WORKERS; i++) {
        passes[i] = begin_keeping(target);
        workers[i] = (worker){.part = gesso_pass_fork(passes[i]), .pipeline = pipeline};
    }
    start_workers(workers, draw_own_rows);
    for (int i = 0; i < 3000; i++) {
        EXPECT(square_mesh().id);
    }
    join_workers(workers);
    for (size_t i = WORKERS; i-- > 0;) {
        EXPECT(gesso_pass_end(passes[i]));
    }
    EXPECT_CELLS(read_picture(target), 0);
}

static void draw_own_rows_from_palette(void *argument) {
    const worker *self = argument;
    for (uint32_t i = 0; i < ROWS_EACH * SIDE; i++) {
        uint32_t n = self->number * ROWS_EACH * SIDE + i;
        gesso_color color = color_of(nth_color(n));
        draw_bound(self->part, self->square, CELL(n),
                   append_colors(self->part, GESSO_BYTES(color)));
    }
    EXPECT(gesso_pass_end(self->part));
}

CASE_NEEDING(threads, parts_inherit_bindings_and_append_storage_of_their_own, STORAGE_IN_DRAWS) {
    skip_without_threads();
    gesso_mesh square = square_mesh();
    canvas open = open_canvas(make_pipeline(draw_bound_shader_stored));
    bind_image(open.pass, solid_texture(WHITE));
    bind_tint(open.pass, WHITE);
    worker workers[WORKERS];
    for (size_t i = 0; i < WORKERS; i++) {
        workers[i] = (worker){.part = gesso_pass_fork(open.pass), .square = square};
    }
    bind_tint(open.pass, RED);
    start_workers(workers, draw_own_rows_from_palette);
    join_workers(workers);
    EXPECT_CELLS(close_canvas(open), 0);
}

CASE_NEEDING(threads, a_part_runs_at_its_point_and_keeps_its_state_to_itself, STORAGE_IN_DRAWS) {
    const gesso_color colors[] = {color_of(RED), color_of(GREEN), color_of(BLUE)};
    gesso_mesh square = square_mesh();
    canvas open = open_canvas(make_pipeline(draw_bound_shader_stored));
    bind_image(open.pass, solid_texture(WHITE));
    bind_tint(open.pass, WHITE);
    gesso_storage_append(open.pass, DRAW_BOUND_PALETTE, GESSO_BYTES(colors), sizeof *colors, NULL);
    gesso_scissor_set(open.pass, AREA(0, 0, SIDE, 8));
    draw_bound(open.pass, square, WHOLE, 0);
    gesso_pass part = gesso_pass_fork(open.pass);
    draw_bound(open.pass, square, RIGHT_HALF, 2);

    draw_bound(part, square, AREA(4, 0, SIDE, SIDE), 1);
    gesso_scissor_set(part, AREA(0, 0, 0, 0));
    bind_tint(part, BLACK);
    draw_bound(part, square, WHOLE, 0);
    EXPECT(gesso_pass_end(part));

    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, AREA(0, 0, 4, 8), RED);
    paint(expected, AREA(4, 0, 4, 8), GREEN);
    paint(expected, AREA(8, 0, 8, 8), BLUE);
    EXPECT_PICTURE(close_canvas(open), expected);
}

CASE(threads, a_pass_ends_only_after_its_parts) {
    gesso_mesh mesh = quad_mesh(LEFT_HALF, GREEN);
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    gesso_pass parts[] = {gesso_pass_fork(open.pass), gesso_pass_fork(open.pass)};
    EXPECT_REFUSED(GESSO_ERROR_STATE, "part", gesso_pass_fork(parts[0]).id);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        EXPECT_ERROR(GESSO_ERROR_THREAD, "gesso_shutdown", gesso_shutdown());
        EXPECT_REFUSED(GESSO_ERROR_THREAD, "part", gesso_pass_end(open.pass));
        draw_in_place(parts[i], mesh);
        EXPECT(gesso_pass_end(parts[i]));
        EXPECT_ERROR(GESSO_ERROR_HANDLE, "", draw_in_place(parts[i], mesh));
    }
    EXPECT_HALVES(close_canvas(open), GREEN, NOTHING);
}

typedef struct intrusion {
    gesso_pass pass;
    gesso_mesh mesh;
    int refused;
} intrusion;

static void intrude(void *argument) {
    intrusion *self = argument;
    solid shape = solid_at(WHOLE, RED, 0);
    gesso_draw(self->pass, self->mesh, GESSO_BYTES(shape));
    self->refused += gesso_last_error().code == GESSO_ERROR_THREAD;
    gesso_clear_error();
    gesso_scissor_set(self->pass, AREA(0, 0, 0, 0));
    self->refused += gesso_last_error().code == GESSO_ERROR_THREAD;
}

/* The handler keeps one call in the pass for as long as the other thread needs. */
static void intrude_during_error(const gesso_error *error, void *user) {
    if (error->code == GESSO_ERROR_LIMIT) {
        run_on_thread(intrude, user);
    }
}

CASE(threads, two_on_one_pass_are_reported) {
    canvas open = open_canvas(plain_pipeline());
    intrusion other = {.pass = open.pass, .mesh = square_mesh()};
    solid shape = solid_at(LEFT_HALF, GREEN, 0);
    gesso_draw(open.pass, other.mesh, GESSO_BYTES(shape));
    gesso_set_error_handler(intrude_during_error, &other);
    gesso_scissor_set(open.pass, AREA(0, 0, -1, 1));
    watch_errors();
    EXPECT_EQ(other.refused, 2);
    draw_area(open.pass, RIGHT_HALF, BLUE);
    EXPECT_HALVES(close_canvas(open), GREEN, BLUE);
}

CASE(threads, no_part_opens_inside_a_query) {
    gesso_pass pass = begin_clearing(usual_target());
    gesso_occlusion_begin(pass, gesso_query_create(&(gesso_query_desc){0}));
    EXPECT_REFUSED(GESSO_ERROR_STATE, "query", gesso_pass_fork(pass).id);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "query", gesso_pass_end(pass));
    gesso_occlusion_end(pass);
    EXPECT(gesso_pass_end(gesso_pass_fork(pass)));
    EXPECT(gesso_pass_end(pass));
}

static void trespass(void *argument) {
    const canvas *open = argument;
    const gesso_error_code thread = GESSO_ERROR_THREAD;
    EXPECT_REFUSED(thread, "gesso_texture_lock", gesso_texture_lock(open->target).data);
    EXPECT_REFUSED(thread, "gesso_texture_request",
                   gesso_texture_request(open->target, (gesso_region){0}).id);
    EXPECT_REFUSED(thread, "gesso_pass_begin", begin_clearing(open->target).id);
    EXPECT_REFUSED(thread, "gesso_pass_end", gesso_pass_end(open->pass));
    EXPECT_REFUSED(thread, "gesso_frame_end", gesso_frame_end());
    EXPECT_REFUSED(thread, "gesso_finish", gesso_finish());
    EXPECT_ERROR(thread, "gesso_group_begin", gesso_group_begin("elsewhere"));
    EXPECT_ERROR(thread, "gesso_shutdown", gesso_shutdown());
    EXPECT(gesso_get_caps()->max_texture_size > 0);
    EXPECT(gesso_format_query(GESSO_FORMAT_RGBA8).render);
}

CASE(threads, device_calls_elsewhere_are_refused) {
    canvas open = open_canvas(plain_pipeline());
    draw_area(open.pass, LEFT_HALF, RED);
    run_on_thread(trespass, &open);
    draw_area(open.pass, RIGHT_HALF, GREEN);
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
}

static void own_a_device(void *texel) {
    if (EXPECT(gesso_init(&(gesso_desc){.ignore_leaks = true, .debug = true}))) {
        gesso_read_desc read = {.output = {texel, 4}};
        EXPECT(gesso_texture_read(solid_texture(RGBA(1, 2, 3, 4)), &read));
        gesso_shutdown();
    }
}

CASE_WITHOUT_DEVICE(threads, any_can_be_the_device_thread) {
    uint8_t texel[4] = {0};
    run_on_thread(own_a_device, texel);
    EXPECT_BYTES(texel, "\1\2\3\4", sizeof texel);
}
