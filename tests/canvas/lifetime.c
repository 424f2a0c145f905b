/* The atlas as it grows and is emptied, a lost device, and memory that runs out. */
#include "support.h"

#include "harness/ledger.h"
#include "os/os.h"

static void add_unseen_glyphs(gesso_canvas *canvas, float size) {
    gesso_canvas_text(canvas, 1000, 0, size, GESSO_WHITE, "abcdefghijklmnopqrstuvwxyz");
}

CASE(canvas, glyphs_stay_right_while_the_atlas_grows) {
    start_canvas(64, 20);
    picture expected = text_picture(NULL, 16, "one two");
    finish_canvas();
    gesso_canvas *canvas = start_canvas(64, 20);
    text_picture(NULL, 16, "one");
    uint64_t before = end_frame().texture_memory;
    for (int size = 17; size < 80; size += 3) {
        add_unseen_glyphs(canvas, (float)size);
    }
    gesso_canvas_text(canvas, 36, 0, 16, GESSO_WHITE, "t");
    shown();
    EXPECT(end_frame().texture_memory > before);
    gesso_canvas_text(canvas, 45, 0, 16, GESSO_WHITE, "wo");
    EXPECT_PICTURE(shown(), expected);
    EXPECT(end_frame().bytes_uploaded < 200000);
    finish_canvas();
}

CASE(canvas, new_glyphs_do_not_split_the_pass_that_drew_the_old) {
    gesso_canvas *canvas = start_canvas(64, 20);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 64, 20);
    gesso_pass pass = begin_clearing(target);
    gesso_canvas_text(canvas, 0, 0, 16, GESSO_WHITE, "one");
    gesso_canvas_draw(canvas, pass);
    begin_picture((gesso_canvas_view){0});
    gesso_canvas_text(canvas, 36, 0, 16, GESSO_WHITE, "two");
    gesso_canvas_draw(canvas, pass);
    picture image = end_and_read(pass, target);
    EXPECT_EQ(end_frame().pass_splits, 0);
    EXPECT_PICTURE(image, text_picture(NULL, 16, "one two"));
    finish_canvas();
}

typedef struct worker {
    gesso_pass part;
    gesso_sprite sprite;
} worker;

/* The second picture has new glyphs, and the third makes the atlas grow. */
static void draw_three_pictures(void *argument) {
    static const char *const WORDS[] = {"a", "b", "c"};
    const worker *job = argument;
    gesso_canvas *canvas = gesso_canvas_create();
    for (int i = 0; i < 3; i++) {
        gesso_canvas_begin(canvas, &(gesso_canvas_view){.width = 64, .height = 20});
        gesso_canvas_sprite(canvas, &job->sprite, UNITS(60, 0, 4, 4), 0, GESSO_WHITE);
        add_unseen_glyphs(canvas, i == 2 ? 200 : 0);
        gesso_canvas_text(canvas, (float)(9 * i), 0, 16, GESSO_WHITE, WORDS[i]);
        gesso_canvas_draw(canvas, job->part);
    }
    gesso_canvas_destroy(canvas);
    gesso_pass_end(job->part);
}

CASE(canvas, another_thread_makes_one_and_draws_it_into_a_part) {
    skip_without_threads();
    start_canvas(64, 20);
    picture expected = text_picture(NULL, 16, "abc");
    paint(expected, AREA(60, 0, 4, 4), RED);
    finish_canvas();
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 64, 20);
    worker job = {.sprite.texture = solid_texture(RED)};
    gesso_pass pass = begin_clearing(target);
    job.part = gesso_pass_fork(pass);
    gso_thread thread = {.run = draw_three_pictures, .argument = &job};
    start_thread(&thread);
    gso_thread_join(&thread);
    EXPECT_PICTURE(end_and_read(pass, target), expected);
}

CASE(canvas, a_full_atlas_is_reported_and_then_emptied) {
    gesso_canvas *canvas = start_canvas(64, 20);
    picture expected = text_picture(NULL, 16, "one");
    uint64_t before = end_frame().texture_memory;
    /* Each of these glyphs takes a quarter of a million texels or more. */
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "atlas",
                 gesso_canvas_text(canvas, -100, -500, 1000, GESSO_WHITE,
                                   "|!\"#$%&'()*+,-./0123456789:;<=>?[\\]^_`abcdefghijklmnopqrst"));
    EXPECT_PICTURE(shown(), expected);
    EXPECT_PICTURE(text_picture(NULL, 16, "one"), expected);
    gesso_finish();
    EXPECT_EQ(end_frame().texture_memory, before);
    finish_canvas();
}

static void expect_only_the_target(const gesso_lost_contents *lost, void *user) {
    (void)user;
    EXPECT(lost->texture.id && gesso_texture_describe(lost->texture).usage == GESSO_TEXTURE_TARGET);
}

CASE(canvas, a_picture_survives_a_lost_device) {
    gesso_canvas *canvas = start_canvas(64, 20);
    text_picture(NULL, 16, "one");
    gesso_canvas_text(canvas, 36, 0, 16, GESSO_WHITE, "tw");
    gesso_canvas_line(canvas, 0, 0, 64, 20, 1, color_of(RED));
    shown();
    gesso_lose_device();
    gesso_canvas_text(canvas, 54, 0, 16, GESSO_WHITE, "y");
    REQUIRE(gesso_recover(expect_only_the_target, NULL));
    picture recovered = finish_canvas();

    canvas = start_canvas(64, 20);
    text_picture(NULL, 16, "one tw");
    gesso_canvas_line(canvas, 0, 0, 64, 20, 1, color_of(RED));
    gesso_canvas_text(canvas, 54, 0, 16, GESSO_WHITE, "y");
    gesso_rect bounds = bounds_of(recovered);
    EXPECT_EQ(bounds.width, 64);
    EXPECT_PICTURE(recovered, finish_canvas());
}

static size_t memory_errors;

static void count_memory_errors(const gesso_error *error, void *user) {
    (void)user;
    memory_errors++;
    EXPECT_EQ(error->code, GESSO_ERROR_MEMORY);
}

static void collect(gesso_canvas *canvas) {
    gesso_canvas_begin(canvas, &(gesso_canvas_view){.width = SIDE, .height = SIDE});
    gesso_canvas_rect(canvas, UNITS(0, 0, 3, 3), color_of(RED));
    gesso_canvas_printf(canvas, 0, 0, 12, GESSO_WHITE, "%d", 42);
}

static picture drawn(gesso_canvas *canvas, gesso_texture target) {
    gesso_pass pass = begin_clearing(target);
    gesso_canvas_draw(canvas, pass);
    return end_and_read(pass, target);
}

CASE_WITHOUT_DEVICE(canvas, each_failed_allocation_is_reported_and_leaves_it_usable) {
    REQUIRE(ledger_open());
    start_device((gesso_desc){0});
    gesso_texture target = usual_target();
    collect(start_canvas(SIDE, SIDE));
    picture expected = finish_canvas();
    bool struck = true;
    for (size_t at = 0; struck; at++) {
        note("allocation %zu", at);
        gesso_canvas *canvas = gesso_canvas_create();
        memory_errors = 0;
        gesso_set_error_handler(count_memory_errors, NULL);
        ledger_plan(FAULT_HOST, at);
        collect(canvas);
        struck = ledger_struck();
        ledger_plan(FAULT_NONE, 0);
        watch_errors();
        EXPECT_EQ(memory_errors, struck);
        collect(canvas);
        EXPECT_PICTURE(drawn(canvas, target), expected);
        gesso_canvas_destroy(canvas);
    }
    gesso_shutdown();
    EXPECT_EQ(ledger_blocks(), 0);
    gesso_set_allocator(NULL);
}

static void expect_no_device(const gesso_error *error, void *user) {
    (void)user;
    EXPECT_EQ(error->code, GESSO_ERROR_STATE);
}

CASE_WITHOUT_DEVICE(canvas, one_that_outlives_its_device_says_so) {
    start_device((gesso_desc){.ignore_leaks = true});
    gesso_canvas *canvas = gesso_canvas_create();
    gesso_shutdown();
    EXPECT_REFUSED(GESSO_ERROR_STATE, "no device", gesso_canvas_create());
    EXPECT_REFUSED(GESSO_ERROR_STATE, "no device",
                   gesso_canvas_begin(canvas, &(gesso_canvas_view){.width = 1, .height = 1}));
    gesso_set_error_handler(expect_no_device, NULL);
    gesso_canvas_destroy(canvas);
}
