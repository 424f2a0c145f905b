#include "scene.h"

#include "support.h"

#include <stdlib.h>

const float scene_background[4] = {0.0f, 0.0f, 0.2f, 1.0f};

/* The same bytes on every system, which rand() would not give. */
static uint8_t random_byte(void) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return (uint8_t)(state >> 24);
}

/* Bright enough that a missing draw cannot pass for the background. */
static void pick_color(float color[4]) {
    for (int channel = 0; channel < 4; channel++) {
        color[channel] = 0.5f + (float)random_byte() / 510.0f;
    }
}

scene *scene_create(uint32_t size, uint32_t draw_count) {
    const float scale = 2.0f / (float)size;
    scene *work = allocate(1, sizeof *work);
    work->size = size;
    work->draw_count = draw_count;
    work->draws = allocate(draw_count, sizeof *work->draws);
    work->uniforms = (scene_constants){
        .matrix = {[0] = scale, [5] = -scale, [10] = 1, [12] = -1, [13] = 1, [15] = 1},
        .color = {1, 1, 1, 1},
    };
    return work;
}

void scene_destroy(scene *work) {
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        free(work->meshes[i].vertices);
        free(work->meshes[i].indices);
    }
    for (uint32_t i = 0; i < work->texture_count; i++) {
        free(work->textures[i].texels);
    }
    free(work->draws);
    free(work->states);
    free(work);
}

static void append_index(scene_mesh *mesh, uint32_t index) {
    if (mesh->index_size == sizeof(uint16_t)) {
        ((uint16_t *)mesh->indices)[mesh->index_count++] = (uint16_t)index;
    } else {
        ((uint32_t *)mesh->indices)[mesh->index_count++] = index;
    }
}

static void index_grid(scene_mesh *mesh, uint32_t columns, uint32_t rows) {
    const uint32_t corners[] = {0, columns, 1, 1, columns, columns + 1};
    const size_t cells = (size_t)(columns - 1) * (rows - 1);
    mesh->index_size = mesh->vertex_count < UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
    mesh->indices = allocate(cells * COUNT_OF(corners), mesh->index_size);
    for (uint32_t row = 0; row + 1 < rows; row++) {
        for (uint32_t column = 0; column + 1 < columns; column++) {
            for (size_t i = 0; i < COUNT_OF(corners); i++) {
                append_index(mesh, row * columns + column + corners[i]);
            }
        }
    }
}

void scene_add_grid(scene *work, uint32_t columns, uint32_t rows, scene_area area) {
    scene_mesh *mesh = &work->meshes[work->mesh_count++];
    mesh->vertex_count = columns * rows;
    mesh->vertices = allocate(mesh->vertex_count, sizeof *mesh->vertices);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const float x = (float)column / (float)(columns - 1);
            const float y = (float)row / (float)(rows - 1);
            mesh->vertices[row * columns + column] = (scene_vertex){
                .position = {x, y, 0},
                .uv = {area.u + x * area.size, area.v + y * area.size},
            };
        }
    }
    index_grid(mesh, columns, rows);
}

void scene_add_texture(scene *work, uint32_t size, uint32_t levels) {
    scene_texture *texture = &work->textures[work->texture_count++];
    *texture = (scene_texture){.size = size, .levels = levels};
    for (uint32_t level = 0; level < levels; level++) {
        const size_t side = size >> level;
        texture->offsets[level + 1] = texture->offsets[level] + side * side * SCENE_TEXEL_BYTES;
    }
    texture->texels = allocate(texture->offsets[levels], 1);
    for (size_t i = 0; i < texture->offsets[levels]; i++) {
        texture->texels[i] = (uint8_t)(128 + random_byte() / 2);
    }
}

void scene_place(scene *work, uint32_t draw, scene_rect pixels, float depth) {
    scene_constants *data = &work->draws[draw].data;
    data->matrix[0] = (float)pixels.width;
    data->matrix[5] = (float)pixels.height;
    data->matrix[10] = 1;
    data->matrix[12] = (float)pixels.x;
    data->matrix[13] = (float)pixels.y;
    data->matrix[14] = depth;
    data->matrix[15] = 1;
    pick_color(data->color);
}

void scene_add_states(scene *work) {
    const scene_rect whole = {0, 0, (int32_t)work->size, (int32_t)work->size};
    work->states = allocate(work->draw_count, sizeof *work->states);
    for (uint32_t i = 0; i < work->draw_count; i++) {
        work->states[i] = (scene_state){work->uniforms, whole};
        pick_color(work->states[i].uniforms.color);
    }
}

size_t scene_picture_bytes(const scene *work) {
    return (size_t)work->size * work->size * SCENE_TEXEL_BYTES;
}
