/* --out: no window and a fixed time step. Two views lie side by side in the picture. */
#include "shell/run.h"

#include <gesso/image.h>

#include <inttypes.h>
#include <stdlib.h>

enum { PIXEL_BYTES = 4, MAX_PIXELS = 1 << 27 };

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
    context->camera.yaw += frame > 0 ? context->camera.drift * STEP : 0;
    aim_view(context);

    if (shown->update) {
        shown->update(context);
    }
    for (uint32_t i = 0; i < context->view_count && !context->write; i++) {
        shown->draw(context, &context->views[i]);
    }
    gesso_frame_end();
}

static void write_views(const sample_context *context, const char *path) {
    size_t row = (size_t)context->width * PIXEL_BYTES;
    size_t size = row * context->height;
    uint8_t *pixels = malloc(size);
    if (!pixels) {
        gesso_report(GESSO_ERROR_MEMORY, "", "cannot write '%s': out of memory", path);
        return;
    }
    size_t left = 0;
    for (uint32_t i = 0; i < context->view_count; i++) {
        gesso_texture_read(context->views[i].color, &(gesso_read_desc){
                                                        .output = {pixels + left, size - left},
                                                        .pitch.row = row,
                                                    });
        left += (size_t)context->views[i].width * PIXEL_BYTES;
    }
    if (!run_failed()) {
        gesso_png_desc desc = {.width = context->width, .height = context->height};
        gesso_png_write(path, &desc, (gesso_bytes){pixels, size});
    }
    free(pixels);
}

static bool check_size(const char *path, uint32_t width, uint32_t height) {
    uint32_t limit = gesso_get_caps()->max_texture_size;
    if (width <= limit && height <= limit && (uint64_t)width * height <= MAX_PIXELS) {
        return true;
    }
    return gesso_report(GESSO_ERROR_LIMIT, "",
                        "cannot write '%s': %" PRIu32 "x%" PRIu32
                        " is too large; the limit is %" PRIu32 " pixels each way and %d in all",
                        path, width, height, limit, MAX_PIXELS);
}

static void add_views(const options *chosen, sample_context *context) {
    if (context->write) {
        context->views[0] = (sample_view){.width = context->width, .height = context->height};
        context->view_count = 1;
    } else if (check_size(chosen->out, context->width, context->height)) {
        uint32_t second_width = chosen->sample->second_view ? context->width / 3 : 0;
        add_view(context, context->width - second_width);
        if (second_width > 0) {
            add_view(context, second_width);
        }
    }
}

void run_to_file(const options *chosen, sample_context *context) {
    add_views(chosen, context);
    context->step = STEP;
    uint32_t frames = chosen->frames ? chosen->frames : 1;
    for (uint32_t frame = 0; frame < frames && !run_failed(); frame++) {
        if (frame > 0) {
            lose_device_if_asked(chosen, frame);
        }
        draw_frame(chosen->sample, context, frame);
    }
    if (!run_failed()) {
        (context->write ? context->write : write_views)(context, chosen->out);
    }
}
