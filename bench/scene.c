#include "scene.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

/* The same bytes on every system, which rand() would not give. */
static uint32_t random_bits(void) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return state;
}

/* Bright enough that a missing draw cannot pass for the background. */
static void pick_color(float color[4]) {
    for (int channel = 0; channel < 4; channel++) {
        color[channel] = 0.5f + (float)(random_bits() >> 24) / 510.0f;
    }
}

static void fill_with_noise(scene_texture *texture) {
    uint8_t *texels = texture->texels;
    const size_t bytes = texture->offsets[texture->levels];
    for (size_t i = 0; i < bytes; i += sizeof(uint32_t)) {
        const uint32_t noise = random_bits();
        const uint32_t texel = (noise ^ noise >> 16) | 0x80808080u;
        memcpy(texels + i, &texel, sizeof texel);
    }
}

scene *scene_create(uint32_t width, uint32_t height, uint32_t draw_count) {
    const float x = 2.0f / (float)width;
    const float y = -2.0f / (float)height;
    scene *work = allocate(1, sizeof *work);
    work->width = width;
    work->height = height;
    work->items = draw_count;
    work->draw_count = draw_count;
    work->draws = allocate(draw_count, sizeof *work->draws);
    work->uniforms = (scene_constants){
        .matrix = {[0] = x, [5] = y, [10] = 1, [12] = -1, [13] = 1, [15] = 1},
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
    free(work->delivered);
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

void scene_add_sprites(scene *work, uint32_t count) {
    const uint32_t corners[] = {0, 2, 1, 1, 2, 3};
    scene_mesh *mesh = &work->meshes[work->mesh_count++];
    mesh->index_size = sizeof(uint32_t);
    mesh->vertices = allocate(count, 4 * sizeof *mesh->vertices);
    mesh->indices = allocate(count, sizeof corners);
    for (uint32_t sprite = 0; sprite < count; sprite++) {
        for (size_t i = 0; i < COUNT_OF(corners); i++) {
            append_index(mesh, mesh->vertex_count + corners[i]);
        }
        for (uint32_t corner = 0; corner < 4; corner++) {
            const uint32_t x = sprite % work->width + corner % 2;
            const uint32_t y = sprite / work->width + corner / 2;
            mesh->vertices[mesh->vertex_count++] =
                (scene_vertex){{(float)x, (float)y, 0}, {(float)x / 8, (float)y / 8}};
        }
    }
}

void scene_add_texture(scene *work, uint32_t size, uint32_t levels) {
    scene_texture *texture = &work->textures[work->texture_count++];
    *texture = (scene_texture){.size = size, .levels = levels};
    for (uint32_t level = 0; level < levels; level++) {
        const size_t side = size >> level;
        texture->offsets[level + 1] = texture->offsets[level] + side * side * SCENE_TEXEL_BYTES;
    }
    texture->texels = allocate(texture->offsets[levels], 1);
    fill_with_noise(texture);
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
    const scene_rect whole = {0, 0, (int32_t)work->width, (int32_t)work->height};
    work->states = allocate(work->draw_count, sizeof *work->states);
    for (uint32_t i = 0; i < work->draw_count; i++) {
        work->states[i] = (scene_state){work->uniforms, whole};
        pick_color(work->states[i].uniforms.color);
    }
}

void scene_alter(scene *work) {
    for (uint32_t i = 0; i < work->draw_count; i++) {
        pick_color(work->draws[i].data.color);
    }
    for (uint32_t i = 0; work->states && i < work->draw_count; i++) {
        pick_color(work->states[i].uniforms.color);
    }
    for (uint32_t i = 0; work->uploads && i < work->texture_count; i++) {
        fill_with_noise(&work->textures[i]);
    }
    for (uint32_t i = 0; work->streams && i < work->meshes[0].vertex_count; i++) {
        work->meshes[0].vertices[i].uv[0] += 0.125f;
    }
}
