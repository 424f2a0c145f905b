/* What a timing is made of, and the stage that most of them draw white dots on. */
#ifndef BENCH_TIMINGS_PROBE_H
#define BENCH_TIMINGS_PROBE_H

#include <gesso/gesso.h>

enum { STAGE_SIZE = 256 };

typedef struct probe {
    const char *name;
    const char *item; /* what a frame does `items` of */
    uint32_t items;
    void (*prepare)(void);
    /* One frame's work. It may return its last pass still open, so that recording is timed apart.
     */
    gesso_pass (*frame)(uint32_t items);
    /* Whether the last frame did its work. */
    bool (*check)(uint32_t items);
    /* Optional. It comes before each frame, and does not count as recording. */
    void (*ready)(void);
} probe;

extern const probe data_16_probe, data_256_probe, mixed_textures_probe, small_passes_probe,
    one_thread_probe, two_threads_probe, meshes_probe, buffer_writes_probe, texture_writes_probe,
    mips_probe, conversion_probe, characters_probe;

typedef struct stage {
    gesso_texture target;
    gesso_pipeline pipeline;
} stage;

stage stage_create(gesso_bytes shader);
gesso_pass stage_begin(const stage *on, gesso_load load);
uint32_t count_white_pixels(gesso_texture texture, uint32_t level);

/* A square texture with every bit set. */
gesso_texture create_white_texture(gesso_format format, uint32_t size, uint32_t mips);

#endif
