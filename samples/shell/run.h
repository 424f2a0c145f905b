/*
 * The two ways to run a sample that has started, on a device that is ready. Each stops at the
 * first error.
 */
#ifndef SHELL_RUN_H
#define SHELL_RUN_H

#include "shell/options.h"

void run_in_windows(const options *chosen, sample_context *context);
void run_to_file(const options *chosen, sample_context *context);

/* For a sample that has lost only targets, which each frame draws anew. */
static inline void resupply_nothing(const gesso_lost_contents *lost, void *user) {
    (void)lost;
    (void)user;
}

/* Between frames. With keep_copies all that is lost is what the GPU made. */
static inline void lose_device_if_asked(const options *chosen, uint32_t frames_done) {
    if (frames_done == chosen->lose_after) {
        gesso_lose_device();
        gesso_lost_handler *resupply = chosen->sample->resupply;
        gesso_recover(resupply ? resupply : resupply_nothing, NULL);
    }
}

/* Gives the first view the context's camera, as it is at this time. */
static inline void aim_view(sample_context *context) {
    sample_view *view = &context->views[0];
    view->frame = orbit_frame(&context->camera, view->width, view->height);
    view->camera = orbit_block(&context->camera, view->width, view->height, context->time);
}

#endif
