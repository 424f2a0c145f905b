/* --out: no window and a fixed time step. Two views lie side by side in the picture. */
#include "shell/picture.h"
#include "shell/run.h"

#include <stdlib.h>

static const float STEP = 1.0F / 60;

static void add_view(sample_context *context, uint32_t width) {
    sample_view view = {.index = context->view_count, .width = width, .height = context->height};
    gesso_texture_desc desc = {
        .format = context->format,
        .width = view.width,
        .height = view.height,
        .usage = GESSO_TEXTURE_TARGET,
        .label = "output",
    };
    view.color = gesso_texture_create(&desc);
    context->views[context->view_count++] = view;
}

static void draw_frame(const sample *shown, sample_context *context, uint32_t frame) {
    context->time = (float)frame * STEP;
    orbit camera = shown->camera;
    camera.yaw += camera.drift * context->time;
    sample_view *first = &context->views[0];
    first->camera = orbit_block(&camera, first->width, first->height, context->time);

    if (shown->update) {
        shown->update(context);
    }
    for (uint32_t i = 0; i < context->view_count; i++) {
        shown->draw(context, &context->views[i]);
    }
    gesso_frame_end();
}

static void write_views(const sample_context *context, const char *path) {
    size_t row = (size_t)context->width * PICTURE_PIXEL_BYTES;
    size_t size = row * context->height;
    picture all = {.width = context->width, .height = context->height, .pixels = malloc(size)};
    if (!all.pixels) {
        gesso_report(GESSO_ERROR_MEMORY, "", "cannot write '%s': out of memory", path);
        return;
    }
    size_t left = 0;
    for (uint32_t i = 0; i < context->view_count; i++) {
        gesso_texture_read(context->views[i].color, &(gesso_read_desc){
                                                        .output = {all.pixels + left, size - left},
                                                        .pitch.row = row,
                                                    });
        left += (size_t)context->views[i].width * PICTURE_PIXEL_BYTES;
    }
    if (!run_failed()) {
        picture_write(&all, path);
    }
    free(all.pixels);
}

void run_to_file(const options *chosen) {
    const sample *shown = chosen->sample;
    sample_context context = {
        .file = chosen->file,
        .width = chosen->width,
        .height = chosen->height,
        .format = GESSO_FORMAT_RGBA8_SRGB,
        .step = STEP,
    };
    shown->start(&context);
    if (run_failed() || !picture_check_size("write", chosen->out, context.width, context.height)) {
        return;
    }

    uint32_t second_width = shown->second_view ? context.width / 3 : 0;
    add_view(&context, context.width - second_width);
    if (second_width > 0) {
        add_view(&context, second_width);
    }

    uint32_t frames = chosen->frames ? chosen->frames : 1;
    for (uint32_t frame = 0; frame < frames && !run_failed(); frame++) {
        draw_frame(shown, &context, frame);
    }
    if (!run_failed()) {
        write_views(&context, chosen->out);
    }
}
