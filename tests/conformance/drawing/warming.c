/* Pipelines that are built in the background. */
#include "support.h"

#include "os/os.h"

enum { PIPELINES = 6 };

typedef struct warmed {
    gesso_mesh mesh;
    gesso_pipeline pipelines[PIPELINES];
} warmed;

static void warm_all(void *argument) {
    warmed *set = argument;
    set->mesh = quad_mesh(LEFT_HALF, GREEN);
    const gesso_warm_desc desc = {set->mesh, {GESSO_FORMAT_RGBA8}, .background = true};
    for (size_t i = 0; i < PIPELINES; i++) {
        set->pipelines[i] = colored_pipeline(GESSO_TRIANGLES);
        EXPECT(gesso_pipeline_warm(set->pipelines[i], &desc));
    }
}

/* Returns how many pipelines the frame built. */
static uint64_t draw_with_all(const warmed *set) {
    for (size_t i = 0; i < PIPELINES; i++) {
        canvas open = open_canvas(set->pipelines[i]);
        draw_in_place(open.pass, set->mesh);
        EXPECT_HALVES(close_canvas(open), GREEN, NOTHING);
    }
    return end_frame().pipelines_built;
}

static void expect_frames_build_all(const warmed *set) {
    uint64_t built = 0;
    for (size_t i = 0; i < PIPELINES; i++) {
        while (!gesso_pipeline_ready(set->pipelines[i])) {
            built += end_frame().pipelines_built;
            gso_thread_sleep(GSO_NAP_NS);
        }
    }
    EXPECT_EQ(built + end_frame().pipelines_built, 2 * PIPELINES);
    EXPECT_EQ(draw_with_all(set), 0);
}

CASE(warming, frames_move_it_on_until_draws_build_nothing) {
    warmed set;
    warm_all(&set);
    expect_frames_build_all(&set);
}

CASE(warming, another_thread_can_ask_for_it) {
    warmed set;
    run_on_thread(warm_all, &set);
    EXPECT(!gesso_pipeline_ready(set.pipelines[0]));
    expect_frames_build_all(&set);
}

CASE(warming, a_draw_can_come_too_early) {
    warmed set;
    warm_all(&set);
    draw_with_all(&set);
    EXPECT(gesso_finish());
    EXPECT(gesso_pipeline_ready(set.pipelines[PIPELINES - 1]));
}

CASE(warming, starts_again_on_a_new_device) {
    start_device((gesso_desc){.keep_copies = true});
    warmed set;
    run_on_thread(warm_all, &set);
    gesso_lose_device();
    EXPECT(gesso_recover(NULL, NULL));
    expect_frames_build_all(&set);
}

CASE(warming, can_be_cut_short_by_anything) {
    warmed set;
    warm_all(&set);
    EXPECT(gesso_poll());
    gesso_pipeline_destroy(set.pipelines[PIPELINES - 1]);
    gesso_lose_device();
    EXPECT(gesso_recover(ignore_lost_contents, NULL));
    warm_all(&set);
    EXPECT(gesso_poll());
    gesso_shutdown();
}

static void warm_badly(void *argument) {
    const warmed *set = argument;
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "colour",
                   gesso_pipeline_warm(
                       set->pipelines[0],
                       &(gesso_warm_desc){.mesh = set->mesh, .color = {GESSO_FORMAT_DEPTH16}}));
    EXPECT(gesso_pipeline_ready(set->pipelines[0]));
}

CASE(warming, a_bad_description_is_refused_at_once) {
    run_on_thread(warm_badly,
                  &(warmed){quad_mesh(WHOLE, RED), {colored_pipeline(GESSO_TRIANGLES)}});
}
