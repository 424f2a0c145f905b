/* A picture is a list of quads, in pixels of the view, cut into batches that are one draw each. */
#ifndef GSO_CANVAS_H
#define GSO_CANVAS_H

#include "canvas/atlas.h"

#include <gesso/canvas.h>
#include <gesso/gesso.h>
#include <math.h>
#include <string.h>

enum { GSO_MOST_SAVES = 32 };

/* Gives a float the exponent bits of a half float. */
#define GSO_TO_HALF 0x1p-112F

typedef struct gso_point {
    float x, y;
} gso_point;

/* A parallelogram, and so also the affine transform that takes the unit square to it. */
typedef struct gso_frame {
    gso_point origin, across, down;
} gso_frame;

/* What a quad's `source` is, and so which shader draws it. */
typedef enum gso_shading {
    GSO_SHADING_PLAIN,  /* texels of the batch's texture, all in the batch's tint */
    GSO_SHADING_SPRITE, /* the same, each quad in a tint of its own */
    GSO_SHADING_INK,    /* texels of the atlas for a glyph, or else a shape that spans -1 to 1 */
    GSO_SHADING_WORLD,  /* across, a line that spans -1 to 1; down, its depth */
    GSO_SHADING_COUNT
} gso_shading;

typedef struct gso_corner {
    gso_point position, source;
} gso_corner;

/*
 * The quad of GSO_SHADING_PLAIN. An instance would be smaller, but takes a software driver up to
 * twice as long, and bare OpenGL ES cannot read such records from storage.
 */
typedef struct gso_quad {
    gso_corner corners[4];
} gso_quad;

/* The quad of every other shading. */
typedef struct gso_tinted_quad {
    struct {
        gso_corner corner;
        uint64_t tint; /* four half floats; a glyph has a negative alpha */
    } corners[4];
} gso_tinted_quad;

typedef struct gso_batch {
    gso_shading shading;
    gesso_rect clip;
    size_t start; /* of its quads' bytes, which end where the next batch's start */
    /* The rest is for sprites. */
    gesso_texture texture;
    gesso_sampler sampler;
    gesso_sprite_blend blend;
    gso_point size;   /* of the texture */
    gesso_color tint; /* of the first */
} gso_batch;

/* What gesso_canvas_save remembers. */
typedef struct gso_canvas_state {
    gso_frame transform;
    gesso_rect clip;
    gesso_font *font;
    gso_point align;
} gso_canvas_state;

struct gesso_canvas {
    gesso_canvas_view view; /* with its scale filled in */
    gso_canvas_state state, saved[GSO_MOST_SAVES];
    size_t save_count;

    uint8_t *quads;
    size_t quad_bytes, quad_capacity;
    gesso_buffer indices; /* of the triangles of at least the longest batch so far */
    size_t indexed_quads;
    gso_batch *batches;
    size_t batch_count, batch_capacity;
    gso_atlas atlas;

    gesso_mesh plain_layout, tinted_layout;
    gesso_sampler sampler;
    gesso_pipeline pipelines[GSO_SHADING_COUNT][GESSO_COMPARE_COUNT];
};

/* Each function that takes `call` reports its own failure, under that name. */

static inline bool gso_canvas_given(const char *call, const char *name, const void *pointer) {
    if (!pointer) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "%s is NULL", name);
    }
    return pointer != NULL;
}

static inline float gso_canvas_value_or(gesso_optional_float optional, float otherwise) {
    return optional.set || optional.value != 0 ? optional.value : otherwise;
}

/* A sum is finite only if all of its terms are. */
static inline bool gso_canvas_finite(const char *call, float sum) {
    return isfinite(sum) ||
           gesso_report(GESSO_ERROR_ARGUMENT, call, "a number is not finite, or is too large");
}

bool gso_canvas_check_length(const char *call, const char *name, float length);

/* Has the quads that follow drawn as `batch` says, under the present clip. */
bool gso_canvas_start_batch(const char *call, gesso_canvas *canvas, gso_batch batch);

/* The last batch, if it has the present clip. */
static inline gso_batch *gso_canvas_open_batch(const gesso_canvas *canvas) {
    if (canvas->batch_count == 0) {
        return NULL;
    }
    gso_batch *last = &canvas->batches[canvas->batch_count - 1];
    return memcmp(&last->clip, &canvas->state.clip, sizeof last->clip) == 0 ? last : NULL;
}

bool gso_canvas_grow_quads(const char *call, gesso_canvas *canvas, size_t more);

static inline float gso_sum_of_color(gesso_color color) {
    return color.r + color.g + color.b + color.a;
}

static inline float gso_sum_of_frame(gso_frame frame) {
    return (frame.origin.x + frame.origin.y) + (frame.across.x + frame.across.y) +
           (frame.down.x + frame.down.y);
}

static inline float gso_clamp(float value, float least, float most) {
    float raised = value > least ? value : least;
    return raised < most ? raised : most;
}

static inline uint64_t gso_half_of(float value, float most) {
    float scaled = gso_clamp(value, 0, most) * GSO_TO_HALF;
    uint32_t bits;
    memcpy(&bits, &scaled, sizeof bits);
    return (bits + 0x1000) >> 13;
}

static inline uint64_t gso_halves_of(gesso_color color) {
    const float most = 65504;
    return gso_half_of(color.r, most) | gso_half_of(color.g, most) << 16 |
           gso_half_of(color.b, most) << 32 | gso_half_of(color.a, 1) << 48;
}

/* Writes a quad's corners, `stride` bytes apart. Every number goes into the sum that it returns. */
static inline float gso_place_corners(void *quad, size_t stride, gso_frame frame,
                                      gesso_area source) {
    gso_point first = frame.origin;
    gso_point second = {first.x + frame.across.x, first.y + frame.across.y};
    gso_point third = {first.x + frame.down.x, first.y + frame.down.y};
    gso_point last = {second.x + frame.down.x, second.y + frame.down.y};
    gso_point end = {source.x + source.width, source.y + source.height};
    uint8_t *bytes = quad;
    *(gso_corner *)bytes = (gso_corner){first, {source.x, source.y}};
    *(gso_corner *)(bytes + stride) = (gso_corner){second, {end.x, source.y}};
    *(gso_corner *)(bytes + 2 * stride) = (gso_corner){third, {source.x, end.y}};
    *(gso_corner *)(bytes + 3 * stride) = (gso_corner){last, end};
    return (last.x + end.x) + (last.y + end.y);
}

/* The end of the picture, with room for `bytes` more, or NULL. */
static inline void *gso_canvas_room(const char *call, gesso_canvas *canvas, size_t bytes) {
    bool fits = bytes <= canvas->quad_capacity - canvas->quad_bytes;
    return fits || gso_canvas_grow_quads(call, canvas, bytes) ? canvas->quads + canvas->quad_bytes
                                                              : NULL;
}

/* Adds a quad to the last batch, or returns NULL. It is inline for the sake of sprites. */
static inline gso_tinted_quad *gso_canvas_push(const char *call, gesso_canvas *canvas,
                                               gso_frame frame, gesso_area source,
                                               gesso_color color) {
    gso_tinted_quad *quad = gso_canvas_room(call, canvas, sizeof *quad);
    if (!quad || !gso_canvas_finite(call, gso_place_corners(quad, sizeof *quad / 4, frame, source) +
                                              gso_sum_of_color(color))) {
        return NULL;
    }
    uint64_t tint = gso_halves_of(color);
    for (int i = 0; i < 4; i++) {
        quad->corners[i].tint = tint;
    }
    canvas->quad_bytes += sizeof *quad;
    return quad;
}

/* The same for anything but a sprite, in a new batch if the last does not suit. */
static inline gso_tinted_quad *gso_canvas_add(const char *call, gesso_canvas *canvas,
                                              gso_shading shading, gso_frame frame,
                                              gesso_area source, gesso_color color) {
    const gso_batch *open = gso_canvas_open_batch(canvas);
    bool has_batch = (open && open->shading == shading) ||
                     gso_canvas_start_batch(call, canvas, (gso_batch){.shading = shading});
    return has_batch ? gso_canvas_push(call, canvas, frame, source, color) : NULL;
}

static inline gso_point gso_vector_in(const gso_frame *frame, float x, float y) {
    return (gso_point){frame->across.x * x + frame->down.x * y,
                       frame->across.y * x + frame->down.y * y};
}

static inline gso_point gso_point_in(const gso_frame *frame, float x, float y) {
    gso_point vector = gso_vector_in(frame, x, y);
    return (gso_point){frame->origin.x + vector.x, frame->origin.y + vector.y};
}

static inline gso_frame gso_area_in(const gso_frame *frame, gesso_area area) {
    return (gso_frame){
        gso_point_in(frame, area.x, area.y),
        {frame->across.x * area.width, frame->across.y * area.width},
        {frame->down.x * area.height, frame->down.y * area.height},
    };
}

static inline float gso_length_of(gso_point vector) {
    return hypotf(vector.x, vector.y);
}

/* `first` is never negative, so the conversion rounds down. */
static inline int32_t gso_nearest_pixel(float position, int32_t first, int32_t count) {
    return (int32_t)gso_clamp(position + 0.5F, (float)first, (float)(first + count));
}

static inline float gso_below_zero(float value) {
    return value < 0 ? value : 0;
}

static inline float gso_above_zero(float value) {
    return value > 0 ? value : 0;
}

/* The whole pixels that are nearest to the box around `frame`, and lie in `limit`. */
static inline gesso_rect gso_pixels_of(gso_frame frame, gesso_rect limit) {
    gso_point low = {frame.origin.x + gso_below_zero(frame.across.x) + gso_below_zero(frame.down.x),
                     frame.origin.y + gso_below_zero(frame.across.y) +
                         gso_below_zero(frame.down.y)};
    gso_point high = {
        frame.origin.x + gso_above_zero(frame.across.x) + gso_above_zero(frame.down.x),
        frame.origin.y + gso_above_zero(frame.across.y) + gso_above_zero(frame.down.y)};
    int32_t left = gso_nearest_pixel(low.x, limit.x, limit.width);
    int32_t top = gso_nearest_pixel(low.y, limit.y, limit.height);
    return (gesso_rect){left, top, gso_nearest_pixel(high.x, limit.x, limit.width) - left,
                        gso_nearest_pixel(high.y, limit.y, limit.height) - top};
}

#endif
