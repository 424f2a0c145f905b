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

static void draw_singly(const scene_pass *pass) {
    if (pass->kind == PASS_STREAMED) {
        single_draw_streamed(pass);
    } else if (pass->kind == PASS_INDIRECT) {
        single_draw_indirect(pass);
    } else {
        single_draw_objects(pass);
    }
}

static void draw_single(void) {
    if (work->uploads) {
        single_create_textures();
    }
    frames_begin();
    for (const scene_pass *pass = work->passes; pass < work->passes + work->pass_count; pass++) {
        frames_begin_pass(pass);
        draw_singly(pass);
        frames_end_pass();
    }
    frames_end();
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
    for (uint32_t i = 0; i < plan.list_count; i++) {
        if (plan.lists[i].pass->recorded) {
            batched_fill(i, 0);
        }
    }
}

static void unload_batched(void) {
    batched_unload();
    batcher_destroy(&plan);
}

static void draw_batched(void) {
    const uint32_t slot = frames_begin();
    uint32_t list = 0;
    for (const scene_pass *pass = work->passes; pass < work->passes + work->pass_count; pass++) {
        frames_begin_pass(pass);
        if (!is_batched(pass)) {
            draw_singly(pass);
        } else if (pass->recorded) {
            batched_draw(list++, 0);
        } else {
            batched_fill(list, slot);
            batched_draw(list++, slot);
        }
        frames_end_pass();
    }
    frames_end();
}

const renderer renderer_batched_by_hand = {
    .name = "the raw API batched by hand",
    .enter = context_enter,
    .leave = context_leave,
    .load = load_batched,
    .unload = unload_batched,
    .draw_frame = draw_batched,
    .finish = frames_finish,
    .read = frames_read,
};
