#include "batches.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

static void join_meshes(batcher *made, const scene *work) {
    scene_mesh *all = &made->geometry;
    *all = (scene_mesh){.index_size = work->meshes[0].index_size};
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        made->meshes[i] = (batch_command){
            .count = work->meshes[i].index_count,
            .first = all->index_count,
            .base_vertex = (int32_t)all->vertex_count,
        };
        all->index_count += work->meshes[i].index_count;
        all->vertex_count += work->meshes[i].vertex_count;
    }
    all->vertices = allocate(all->vertex_count, sizeof *all->vertices);
    all->indices = allocate(all->index_count, all->index_size);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        const scene_mesh *mesh = &work->meshes[i];
        memcpy(all->vertices + made->meshes[i].base_vertex, mesh->vertices,
               scene_vertex_bytes(mesh));
        memcpy((uint8_t *)all->indices + (size_t)made->meshes[i].first * all->index_size,
               mesh->indices, scene_index_bytes(mesh));
    }
}

void batcher_create(batcher *made, const scene *work) {
    *made = (batcher){
        .work = work,
        .order = allocate(work->draw_count, sizeof *made->order),
        .commands = allocate(work->draw_count, sizeof *made->commands),
        .batches = allocate(work->draw_count, sizeof *made->batches),
    };
    join_meshes(made, work);
    for (uint32_t i = 0; i < work->draw_count; i++) {
        made->order[i] = i;
    }
}

void batcher_destroy(const batcher *done) {
    free(done->geometry.vertices);
    free(done->geometry.indices);
    free(done->order);
    free(done->commands);
    free(done->batches);
}

static uint32_t sort_key(const scene_draw *draw) {
    return draw->pipeline * SCENE_MAX_MESHES + draw->mesh;
}

/* A counting sort. */
static void sort_draws(const scene *work, uint32_t *order) {
    uint32_t starts[SCENE_MAX_PIPELINES * SCENE_MAX_MESHES + 1] = {0};
    for (uint32_t i = 0; i < work->draw_count; i++) {
        starts[sort_key(&work->draws[i]) + 1]++;
    }
    for (size_t key = 1; key < COUNT_OF(starts); key++) {
        starts[key] += starts[key - 1];
    }
    for (uint32_t i = 0; i < work->draw_count; i++) {
        order[starts[sort_key(&work->draws[i])]++] = i;
    }
}

void batcher_run(batcher *frame, batch_row *rows) {
    const scene *work = frame->work;
    uint32_t commands = 0;
    uint32_t batches = 0;
    uint32_t last_key = UINT32_MAX;
    if (work->any_order) {
        sort_draws(work, frame->order);
    }
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[frame->order[i]];
        if (sort_key(draw) != last_key) {
            if (draw->pipeline != last_key / SCENE_MAX_MESHES) {
                frame->batches[batches++] = (batch){.pipeline = draw->pipeline, .first = commands};
            }
            frame->batches[batches - 1].count++;
            frame->commands[commands] = frame->meshes[draw->mesh];
            frame->commands[commands++].first_instance = i;
            last_key = sort_key(draw);
        }
        frame->commands[commands - 1].instances++;
        rows[i].data = draw->data;
        rows[i].layer = (float)draw->texture;
    }
    frame->command_count = commands;
    frame->batch_count = batches;
}
