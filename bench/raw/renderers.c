/* What the baselines do alike on every API. */
#include "raw/baseline.h"

static const scene *work;
static batcher plan;

static void load_single(const scene *loaded, const char *adapter) {
    work = loaded;
    single_load(work, adapter);
    if (!work->uploads) {
        single_create_textures();
    }
}

static void draw_single(void) {
    if (work->uploads) {
        single_create_textures();
    }
    single_draw_frame();
    if (work->uploads) {
        frames_finish();
        single_release_textures();
    }
}

const renderer renderer_on_raw_api = {
    .name = "the raw API",
    .enter = context_enter,
    .leave = context_leave,
    .load = load_single,
    .unload = single_unload,
    .draw_frame = draw_single,
    .finish = frames_finish,
    .read = frames_read,
};

static void load_batched(const scene *loaded, const char *adapter) {
    (void)adapter;
    batcher_create(&plan, loaded);
    batched_load(&plan);
}

static void unload_batched(void) {
    batched_unload();
    batcher_destroy(&plan);
}

const renderer renderer_batched_by_hand = {
    .name = "the raw API batched by hand",
    .enter = context_enter,
    .leave = context_leave,
    .load = load_batched,
    .unload = unload_batched,
    .draw_frame = batched_draw_frame,
    .finish = frames_finish,
    .read = frames_read,
};
