/*
 * Batching by hand, the part that no API shapes. Meshes share one pair of buffers, textures of one
 * size are the layers of an array, materials are one table, the shader applies scissors, and each
 * draw becomes an instance. The work is done again for every frame, unless the pass is `recorded`.
 */
#ifndef BENCH_RAW_BATCHES_H
#define BENCH_RAW_BATCHES_H

#include "scene.h"

/* Attributes of four floats each. A pipeline takes as much of it as its shading needs. */
typedef struct batch_row {
    scene_constants data;
    float layer, material, unused[2];
    float scissor[4];
} batch_row;

enum { FIRST_ROW_LOCATION = 2, ROW_ATTRIBUTE_BYTES = 16, MAX_ROW_ATTRIBUTES = 7 };
enum { MAX_TEXTURE_ARRAYS = 8 };

/* Consecutive commands under one pipeline and texture array. */
typedef struct batch {
    uint32_t pipeline, array, first, count;
} batch;

/* The batches of one pass. */
typedef struct batch_list {
    const scene_pass *pass;
    uint32_t row_bytes;
    uint32_t *order;
    scene_command *commands;
    batch *batches;
    uint32_t command_count, batch_count;
} batch_list;

typedef struct texture_place {
    uint32_t array;
    float layer;
} texture_place;

typedef struct batcher {
    const scene *work;
    scene_mesh geometry; /* of every mesh */
    scene_command meshes[SCENE_MAX_MESHES];
    scene_texture arrays[MAX_TEXTURE_ARRAYS];
    texture_place places[SCENE_MAX_TEXTURES];
    batch_list lists[SCENE_MAX_PASSES]; /* for each pass that is_batched */
    uint32_t array_count, list_count;
    uint32_t *sort_starts;
} batcher;

/* One draw has nothing to be batched with. */
static inline bool is_batched(const scene_pass *pass) {
    return pass->draw_count > 1;
}

uint32_t row_bytes_of(scene_shading shading);

/* How many floats of a row lie in the attribute at `offset`. */
static inline uint32_t floats_at(uint32_t offset, uint32_t row_bytes) {
    return row_bytes - offset < ROW_ATTRIBUTE_BYTES ? (row_bytes - offset) / 4 : 4;
}

void batcher_create(batcher *made, const scene *work);
void batcher_destroy(const batcher *done);

/* Writes a row for each draw, and sets the list's commands and batches. */
void batcher_run(const batcher *plan, batch_list *list, uint8_t *rows);

#endif
