/* What a timing is made of, and the stage that most of them draw white dots on. */
#ifndef BENCH_TIMINGS_PROBE_H
#define BENCH_TIMINGS_PROBE_H

#include "dot.glsl.h"

#include <gesso/gesso.h>

enum { STAGE_SIZE = 256 };

typedef struct probe {
    const char *name;
    const char *item;   /* what a frame does `items` of */
    uint32_t counts[2]; /* of the items: a small one, and a large one or 0 */
    void (*prepare)(void);
    /* One frame's work. It may return its last pass still open, so that recording is timed apart.
     */
    gesso_pass (*frame)(uint32_t items);
    /* Whether the last frame did its work. NULL if that leaves nothing to see. */
    bool (*check)(uint32_t items);
    /* Optional. It comes before each frame, and does not count as recording. */
    void (*ready)(void);
} probe;

/* Each list ends with a probe that has no name. */
extern const probe drawing_probes[], bundle_probes[], lifetime_probes[], transfer_probes[],
    character_probes[];

typedef struct stage {
    gesso_texture target;
    gesso_pipeline pipeline;
} stage;

stage stage_create(gesso_bytes shader);
gesso_pass stage_begin(const stage *on, gesso_load load);
uint32_t count_white_pixels(gesso_texture texture, uint32_t level);

/* One pixel, for dot.glsl and its like. */
gesso_mesh create_quad(void);

static inline dot_draw place_dot(uint32_t index) {
    const uint32_t row = index / STAGE_SIZE;
    return (dot_draw){.pixel = {(float)(index % STAGE_SIZE), (float)row}};
}

/* A square texture with every bit set. */
gesso_texture create_white_texture(gesso_format format, uint32_t size, uint32_t mips);

#endif
