/* A frame in slices. Those that lie side by side are gathered into a band of whole rows. */
#include "scene/renderer.h"

#include <gesso/gesso.h>

#include <inttypes.h>
#include <string.h>

enum { DEFAULT_SAMPLES_A_SLICE = 1 << 22 };

static const char CALL[] = "gesso_renderer_draw_sliced";

/* One of the two targets, and the read of what was last drawn on it. */
typedef struct target {
    gesso_texture texture;
    gesso_readback readback;
    gesso_slice slice;
} target;

typedef struct slicer {
    gso_renderer *renderer;
    const gesso_frame *frame;
    gesso_slicing how; /* with its defaults filled in */
    target targets[2];
    gesso_texture multisampled, depth;
    size_t pixel_bytes;
    uint8_t *band;
    uint8_t *tile; /* NULL if a slice is as wide as the band */
} slicer;

static uint32_t smaller(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static gesso_slicing with_defaults(gesso_slicing how, const gesso_frame *frame) {
    uint32_t largest = gesso_get_caps()->max_texture_size;
    how.format = how.format ? how.format : GESSO_FORMAT_RGBA8_SRGB;
    how.depth_format = how.depth_format ? how.depth_format : GESSO_FORMAT_DEPTH32F;
    how.samples = how.samples ? how.samples : 1;
    how.width = smaller(how.width ? how.width : largest, smaller(frame->width, largest));
    if (how.height == 0) {
        uint32_t rows = DEFAULT_SAMPLES_A_SLICE / how.samples / frame->width;
        how.height = rows ? rows : 1;
    }
    how.height = smaller(how.height, smaller(frame->height, largest));
    return how;
}

static bool make_texture(const slicer *job, gesso_texture *texture, gesso_format format,
                         uint32_t samples) {
    *texture = gesso_texture_create(&(gesso_texture_desc){
        .format = format,
        .width = job->how.width,
        .height = job->how.height,
        .samples = samples,
        .usage = GESSO_TEXTURE_TARGET,
        .label = "slice",
    });
    return texture->id != 0;
}

static bool make_room(slicer *job) {
    const gesso_slicing *how = &job->how;
    if (!make_texture(job, &job->targets[0].texture, how->format, 1) ||
        !make_texture(job, &job->targets[1].texture, how->format, 1) ||
        !make_texture(job, &job->depth, how->depth_format, how->samples) ||
        (how->samples > 1 && !make_texture(job, &job->multisampled, how->format, how->samples))) {
        return false;
    }
    job->pixel_bytes = gesso_format_describe(how->format)->block_bytes;
    size_t column_bytes = job->pixel_bytes * how->height;
    bool tiled = how->width < job->frame->width;
    job->band = gesso_allocate(job->frame->width, column_bytes);
    job->tile = tiled ? gesso_allocate(how->width, column_bytes) : NULL;
    if (!job->band || (tiled && !job->tile)) {
        return gesso_report(GESSO_ERROR_MEMORY, CALL,
                            "out of memory for %" PRIu32 " rows of %" PRIu32 " pixels", how->height,
                            job->frame->width);
    }
    return true;
}

static void free_room(slicer *job) {
    for (int i = 0; i < 2; i++) {
        gesso_readback_destroy(job->targets[i].readback);
        gesso_texture_destroy(job->targets[i].texture);
    }
    gesso_texture_destroy(job->multisampled);
    gesso_texture_destroy(job->depth);
    gesso_free(job->band);
    gesso_free(job->tile);
}

static gesso_pass begin_pass(const slicer *job, gesso_texture texture) {
    gesso_pass_desc desc = {
        .color[0] = {.texture = texture, .clear = job->how.clear},
        .depth = {.texture = job->depth,
                  .store = GESSO_STORE_DISCARD,
                  .clear = job->how.clear_depth},
        .label = "slice",
    };
    if (job->multisampled.id) {
        desc.color[0].texture = job->multisampled;
        desc.color[0].resolve.texture = texture;
        desc.color[0].store = GESSO_STORE_DISCARD;
    }
    return gesso_pass_begin(&desc);
}

/* Sends a slice to the GPU, with the request to read it. */
static bool draw_slice(const slicer *job, target *onto, uint32_t x, uint32_t y) {
    gesso_slice slice = {
        .pass = begin_pass(job, onto->texture),
        .x = x,
        .y = y,
        .width = smaller(job->how.width, job->frame->width - x),
        .height = smaller(job->how.height, job->frame->height - y),
        .frame = job->frame,
    };
    if (!slice.pass.id) {
        return false;
    }
    gesso_viewport_set(slice.pass, (gesso_viewport){.width = (int32_t)slice.width,
                                                    .height = (int32_t)slice.height});
    gso_frame_draw(job->renderer, slice);
    if (!gesso_pass_end(slice.pass)) {
        return false;
    }
    onto->slice = slice;
    onto->readback = gesso_texture_request(
        onto->texture, (gesso_region){.width = slice.width, .height = slice.height});
    return onto->readback.id && gesso_frame_end();
}

/* Takes what a target holds, if anything, and gives the sink a band that this completes. */
static bool deliver(const slicer *job, target *from) {
    if (!from->readback.id) {
        return true;
    }
    const gesso_slice *slice = &from->slice;
    size_t row = slice->width * job->pixel_bytes;
    size_t pitch = job->frame->width * job->pixel_bytes;
    gesso_readback readback = from->readback;
    from->readback = (gesso_readback){0};
    if (!gesso_readback_take(
            readback, (gesso_output){job->tile ? job->tile : job->band, row * slice->height})) {
        return false;
    }
    for (uint32_t y = 0; job->tile && y < slice->height; y++) {
        memcpy(job->band + y * pitch + slice->x * job->pixel_bytes, job->tile + y * row, row);
    }
    gesso_rows rows = {.y = slice->y, .count = slice->height, .pitch = pitch, .pixels = job->band};
    return slice->x + slice->width < job->frame->width || job->how.sink(&rows, job->how.user);
}

static bool draw_slices(slicer *job) {
    int turn = 0;
    for (uint64_t y = 0; y < job->frame->height; y += job->how.height) {
        for (uint64_t x = 0; x < job->frame->width; x += job->how.width) {
            if (!draw_slice(job, &job->targets[turn], (uint32_t)x, (uint32_t)y) ||
                !deliver(job, &job->targets[!turn])) {
                return false;
            }
            turn = !turn;
        }
    }
    return deliver(job, &job->targets[!turn]);
}

bool gesso_renderer_draw_sliced(gesso_renderer renderer, const gesso_frame *frame,
                                const gesso_slicing *slicing) {
    if (!slicing || !slicing->sink) {
        return gesso_report(GESSO_ERROR_ARGUMENT, CALL, "the slicing or its sink is null");
    }
    /* This fails with no device, on another thread, or in a pass: before anything is drawn. */
    if (!gesso_poll()) {
        return false;
    }
    slicer job = {.renderer = gso_frame_begin(CALL, renderer, frame), .frame = frame};
    if (!job.renderer) {
        return false;
    }
    job.how = with_defaults(*slicing, frame);
    bool drawn = make_room(&job) && draw_slices(&job);
    free_room(&job);
    gso_frame_end(job.renderer);
    return drawn;
}
