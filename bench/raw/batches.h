/*
 * Batching by hand, the part that no API shapes. Meshes share one pair of buffers, textures are the
 * layers of one array, and each draw becomes an instance. The work is done again for every frame.
 */
#ifndef BENCH_RAW_BATCHES_H
#define BENCH_RAW_BATCHES_H

#include "scene.h"

typedef struct batch_row {
    scene_constants data;
    float layer;
} batch_row;

/* A row is five vec4 attributes and a float, from this location on. */
enum { FIRST_ROW_LOCATION = 2, ROW_ATTRIBUTES = 6, ROW_ATTRIBUTE_BYTES = 16 };

/* As OpenGL and Vulkan lay out an indexed indirect draw. */
typedef struct batch_command {
    uint32_t count, instances, first;
    int32_t base_vertex;
    uint32_t first_instance;
} batch_command;

/* Consecutive commands under one pipeline. */
typedef struct batch {
    uint32_t pipeline, first, count;
} batch;

typedef struct batcher {
    const scene *work;
    scene_mesh geometry; /* of every mesh */
    batch_command meshes[SCENE_MAX_MESHES];
    uint32_t *order;
    batch_command *commands;
    batch *batches;
    uint32_t command_count, batch_count;
} batcher;

void batcher_create(batcher *made, const scene *work);
void batcher_destroy(const batcher *done);

/* Writes a row for each draw, and sets the commands and batches. */
void batcher_run(batcher *frame, batch_row *rows);

#endif
