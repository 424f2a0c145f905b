#include "scene.h"

#include "support.h"

#include <stdlib.h>
#include <string.h>

static uint32_t random_bits(void) {
    static uint32_t state = 1;
    state = state * 1664525u + 1013904223u;
    return state;
}

uint32_t scene_random(uint32_t limit) {
    return (uint32_t)((uint64_t)random_bits() * limit >> 32);
}

/* Bright enough that a missing draw cannot pass for the background. */
static void pick_color(float color[4]) {
    for (int channel = 0; channel < 4; channel++) {
        color[channel] = 0.5f + (float)(random_bits() >> 24) / 510.0f;
    }
}

static void fill_with_noise(scene_texture *texture) {
    uint8_t *texels = texture->texels;
    const size_t bytes = scene_texel_bytes(texture);
    for (size_t i = 0; i < bytes; i += sizeof(uint32_t)) {
        const uint32_t noise = random_bits();
        const uint32_t texel = (noise ^ noise >> 16) | 0x80808080u;
        memcpy(texels + i, &texel, sizeof texel);
    }
}

scene *scene_create(uint32_t width, uint32_t height) {
    scene *work = allocate(1, sizeof *work);
    work->width = width;
    work->height = height;
    work->target_count = TARGET_SHADOWS;
    work->items = 1;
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
    for (uint32_t i = 0; i < work->pass_count; i++) {
        free(work->passes[i].draws);
        free(work->passes[i].states);
        free(work->passes[i].commands);
    }
    free(work->delivered);
    free(work);
}

static scene_mesh *add_mesh(scene *work, uint32_t vertices, uint32_t quads) {
    scene_mesh *mesh = &work->meshes[work->mesh_count++];
    mesh->vertex_count = vertices;
    mesh->vertices = allocate(vertices, sizeof *mesh->vertices);
    mesh->index_size = vertices < UINT16_MAX ? sizeof(uint16_t) : sizeof(uint32_t);
    mesh->indices = allocate((size_t)quads * 6, mesh->index_size);
    return mesh;
}

/* `below` is how many vertices after the top left corner the bottom left one comes. */
static void index_quad(scene_mesh *mesh, uint32_t top_left, uint32_t below) {
    const uint32_t corners[] = {0, below, 1, 1, below, below + 1};
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        if (mesh->index_size == sizeof(uint16_t)) {
            ((uint16_t *)mesh->indices)[mesh->index_count++] = (uint16_t)(top_left + corners[i]);
        } else {
            ((uint32_t *)mesh->indices)[mesh->index_count++] = top_left + corners[i];
        }
    }
}

uint32_t scene_add_grid(scene *work, uint32_t columns, uint32_t rows, scene_area area) {
    scene_mesh *mesh = add_mesh(work, columns * rows, (columns - 1) * (rows - 1));
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t column = 0; column < columns; column++) {
            const float x = (float)column / (float)(columns - 1);
            const float y = (float)row / (float)(rows - 1);
            mesh->vertices[row * columns + column] = (scene_vertex){
                .position = {x, y, 0},
                .uv = {area.u + x * area.size, area.v + y * area.size},
            };
            if (row + 1 < rows && column + 1 < columns) {
                index_quad(mesh, row * columns + column, columns);
            }
        }
    }
    return work->mesh_count - 1;
}

uint32_t scene_add_sprites(scene *work, uint32_t count) {
    scene_mesh *mesh = add_mesh(work, 4 * count, count);
    for (uint32_t sprite = 0; sprite < count; sprite++) {
        index_quad(mesh, 4 * sprite, 2);
        for (uint32_t corner = 0; corner < 4; corner++) {
            const uint32_t x = sprite % work->width + corner % 2;
            const uint32_t y = sprite / work->width + corner / 2;
            mesh->vertices[4 * sprite + corner] =
                (scene_vertex){{(float)x, (float)y, 0}, {(float)x / 8, (float)y / 8}};
        }
    }
    return work->mesh_count - 1;
}

uint32_t scene_add_texture(scene *work, uint32_t size, uint32_t levels) {
    scene_texture *texture = &work->textures[work->texture_count];
    *texture = (scene_texture){.size = size, .levels = levels};
    for (uint32_t level = 0; level < levels; level++) {
        const size_t side = size >> level;
        texture->offsets[level + 1] = texture->offsets[level] + side * side * SCENE_TEXEL_BYTES;
    }
    texture->texels = allocate(scene_texel_bytes(texture), 1);
    fill_with_noise(texture);
    return work->texture_count++;
}

void scene_add_material(scene *work, uint32_t size) {
    scene_material *material = &work->materials[work->material_count++];
    for (uint32_t i = 0; i < MATERIAL_TEXTURES; i++) {
        scene_add_texture(work, size, 1);
        pick_color(material->tints[i]);
    }
}

uint32_t scene_add_pipeline(scene *work, scene_pipeline pipeline) {
    work->pipelines[work->pipeline_count] = pipeline;
    return work->pipeline_count++;
}

scene_pass *scene_add_pass(scene *work, scene_pass_kind kind, uint32_t draw_count) {
    const float x = 2.0f / (float)work->width;
    const float y = -2.0f / (float)work->height;
    scene_pass *pass = &work->passes[work->pass_count++];
    *pass = (scene_pass){
        .kind = kind,
        .color = TARGET_PICTURE,
        .depth = TARGET_DEPTH,
        .input = SCENE_NONE,
        .uniforms.matrix = {[0] = x, [5] = y, [10] = 1, [12] = -1, [13] = 1, [15] = 1},
        .uniforms.color = {1, 1, 1, 1},
        .draws = allocate(draw_count, sizeof *pass->draws),
        .draw_count = draw_count,
    };
    return pass;
}

void scene_place(scene_draw *draw, scene_rect pixels, float depth) {
    scene_constants *data = &draw->data;
    data->matrix[0] = (float)pixels.width;
    data->matrix[5] = (float)pixels.height;
    data->matrix[10] = 1;
    data->matrix[12] = (float)pixels.x;
    data->matrix[13] = (float)pixels.y;
    data->matrix[14] = depth;
    data->matrix[15] = 1;
    pick_color(data->color);
}

void scene_add_states(scene_pass *pass) {
    pass->states = allocate(pass->draw_count, sizeof *pass->states);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        pass->states[i].uniforms = pass->uniforms;
        pick_color(pass->states[i].uniforms.color);
    }
}

static void alter_draws(scene *work, scene_pass *pass) {
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        scene_mesh *mesh = &work->meshes[pass->draws[i].mesh];
        pick_color(pass->draws[i].data.color);
        if (pass->states) {
            pick_color(pass->states[i].uniforms.color);
        }
        for (uint32_t k = 0; pass->kind == PASS_STREAMED && k < mesh->vertex_count; k++) {
            mesh->vertices[k].uv[0] += 0.125f;
        }
    }
}

/* Filters stay white, or twelve of them would leave nothing to see. */
void scene_alter(scene *work) {
    for (scene_pass *pass = work->passes; pass < work->passes + work->pass_count; pass++) {
        if (pass->kind == PASS_SHADOW) {
            pass->uniforms.matrix[12] += pass->uniforms.matrix[0]; /* a pixel to the right */
        } else if (pass->recorded) {
            pick_color(pass->uniforms.color);
        } else if (pass->kind != PASS_FILTER) {
            alter_draws(work, pass);
        }
    }
    for (uint32_t i = 0; work->uploads && i < work->texture_count; i++) {
        fill_with_noise(&work->textures[i]);
    }
}
