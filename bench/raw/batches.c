#include "batches.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

static void join_meshes(batcher *made, const scene *work) {
    scene_mesh *all = &made->geometry;
    *all = (scene_mesh){.index_size = work->meshes[0].index_size};
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        made->meshes[i] = (scene_command){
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

static uint32_t array_for(batcher *made, uint32_t size) {
    for (uint32_t i = 0; i < made->array_count; i++) {
        if (made->arrays[i].size == size) {
            return i;
        }
    }
    made->arrays[made->array_count] = (scene_texture){.size = size, .levels = 1};
    return made->array_count++;
}

static void join_textures(batcher *made, const scene *work) {
    for (uint32_t i = 0; i < work->texture_count; i++) {
        const uint32_t index = array_for(made, work->textures[i].size);
        made->places[i] = (texture_place){index, (float)made->arrays[index].layers++};
        made->arrays[index].offsets[1] += scene_texel_bytes(&work->textures[i]);
    }
    for (uint32_t i = 0; i < made->array_count; i++) {
        made->arrays[i].texels = allocate(scene_texel_bytes(&made->arrays[i]), 1);
    }
    for (uint32_t i = 0; i < work->texture_count; i++) {
        const texture_place place = made->places[i];
        const size_t bytes = scene_texel_bytes(&work->textures[i]);
        memcpy(made->arrays[place.array].texels + (size_t)place.layer * bytes,
               work->textures[i].texels, bytes);
    }
}

uint32_t row_bytes_of(scene_shading shading) {
    if (shading == SHADING_DEPTH) {
        return offsetof(batch_row, data.color);
    }
    if (shading == SHADING_CLIPPED) {
        return sizeof(batch_row);
    }
    return scene_is_lit(shading) ? offsetof(batch_row, unused) : offsetof(batch_row, material);
}

static void add_list(batcher *made, const scene_pass *pass) {
    batch_list *list = &made->lists[made->list_count++];
    *list = (batch_list){
        .pass = pass,
        .row_bytes = row_bytes_of(made->work->pipelines[pass->draws[0].pipeline].shading),
        .order = allocate(pass->draw_count, sizeof *list->order),
        .commands = allocate(pass->draw_count, sizeof *list->commands),
        .batches = allocate(pass->draw_count, sizeof *list->batches),
    };
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const uint32_t mesh = pass->draws[i].mesh;
        list->order[i] = i;
        if (pass->kind == PASS_STREAMED) {
            made->meshes[mesh].base_vertex = (int32_t)(i * made->work->meshes[mesh].vertex_count);
        }
    }
}

static size_t count_sort_keys(const scene *work) {
    return (size_t)work->pipeline_count * work->mesh_count;
}

void batcher_create(batcher *made, const scene *work) {
    *made = (batcher){.work = work,
                      .sort_starts = allocate(count_sort_keys(work) + 1, sizeof(uint32_t))};
    join_meshes(made, work);
    join_textures(made, work);
    for (uint32_t i = 0; i < work->pass_count; i++) {
        if (is_batched(&work->passes[i])) {
            add_list(made, &work->passes[i]);
        }
    }
}

void batcher_destroy(const batcher *done) {
    for (uint32_t i = 0; i < done->array_count; i++) {
        free(done->arrays[i].texels);
    }
    for (uint32_t i = 0; i < done->list_count; i++) {
        free(done->lists[i].order);
        free(done->lists[i].commands);
        free(done->lists[i].batches);
    }
    free(done->geometry.vertices);
    free(done->geometry.indices);
    free(done->sort_starts);
}

/* A counting sort, by pipeline and then by mesh. */
static void sort_draws(const batcher *plan, const batch_list *list) {
    const scene_draw *draws = list->pass->draws;
    const uint32_t count = list->pass->draw_count;
    const uint32_t meshes = plan->work->mesh_count;
    const size_t keys = count_sort_keys(plan->work);
    uint32_t *starts = plan->sort_starts;
    memset(starts, 0, (keys + 1) * sizeof *starts);
    for (uint32_t i = 0; i < count; i++) {
        starts[draws[i].pipeline * meshes + draws[i].mesh + 1]++;
    }
    for (size_t key = 1; key < keys; key++) {
        starts[key] += starts[key - 1];
    }
    for (uint32_t i = 0; i < count; i++) {
        list->order[starts[draws[i].pipeline * meshes + draws[i].mesh]++] = i;
    }
}

/* Returns the draw's texture array. */
static uint32_t write_row(const batcher *plan, const scene_draw *draw, uint32_t size,
                          uint8_t *row) {
    if (size < sizeof draw->data) {
        memcpy(row, draw->data.matrix, sizeof draw->data.matrix);
        return 0;
    }
    const texture_place place = plan->places[draw->texture];
    memcpy(row, &draw->data, sizeof draw->data);
    memcpy(row + offsetof(batch_row, layer), &place.layer, sizeof place.layer);
    if (size > offsetof(batch_row, material)) {
        const uint32_t material = draw->texture / MATERIAL_TEXTURES;
        memcpy(row + offsetof(batch_row, material), &(float){(float)material}, sizeof(float));
    }
    return place.array;
}

static void write_scissors(const scene_pass *pass, batch_row *rows) {
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_rect to = pass->states[i].scissor;
        const float scissor[] = {(float)to.x, (float)to.y, (float)to.width, (float)to.height};
        memcpy(rows[i].scissor, scissor, sizeof scissor);
    }
}

void batcher_run(const batcher *plan, batch_list *list, uint8_t *rows) {
    const batch_list to = *list;
    const scene_pass pass = *to.pass;
    uint32_t commands = 0;
    uint32_t batches = 0;
    uint32_t mesh = SCENE_NONE;
    batch open = {.pipeline = SCENE_NONE};
    if (pass.any_order) {
        sort_draws(plan, list);
    }
    for (uint32_t i = 0; i < pass.draw_count; i++) {
        const scene_draw *draw = &pass.draws[to.order[i]];
        const uint32_t array = write_row(plan, draw, to.row_bytes, rows + (size_t)i * to.row_bytes);
        if (draw->pipeline != open.pipeline || array != open.array) {
            open = (batch){.pipeline = draw->pipeline, .array = array, .first = commands};
            to.batches[batches++] = open;
            mesh = SCENE_NONE;
        }
        if (draw->mesh != mesh) {
            mesh = draw->mesh;
            to.batches[batches - 1].count++;
            to.commands[commands] = plan->meshes[mesh];
            to.commands[commands++].first_instance = i;
        }
        to.commands[commands - 1].instances++;
    }
    if (pass.states) {
        write_scissors(&pass, (batch_row *)rows);
    }
    list->command_count = commands;
    list->batch_count = batches;
}
