#include "workloads.h"

#include "support.h"

#include <string.h>

enum { TARGET_SIZE = 256, QUAD_COUNT = 20000, SMALL_TEXTURE_SIZE = 8 };

static const scene_pipeline opaque = {.shading = SHADING_PLAIN, .cull = true, .depth = true};

static scene_rect pixel_of(uint32_t draw) {
    return (scene_rect){(int32_t)(draw % TARGET_SIZE), (int32_t)(draw / TARGET_SIZE), 1, 1};
}

/* Each draw has a pixel to itself and each mesh a texel, so any one wrong draw shows. */
static scene *one_pixel_quads(uint32_t meshes, uint32_t textures) {
    const float texel = 1.0f / SMALL_TEXTURE_SIZE;
    scene *work = scene_create(TARGET_SIZE, QUAD_COUNT);
    for (uint32_t i = 0; i < meshes; i++) {
        const uint32_t column = i % SMALL_TEXTURE_SIZE;
        const uint32_t row = i / SMALL_TEXTURE_SIZE;
        scene_add_grid(work, 2, 2, (scene_area){(float)column * texel, (float)row * texel, texel});
    }
    for (uint32_t i = 0; i < textures; i++) {
        scene_add_texture(work, SMALL_TEXTURE_SIZE, 1);
    }
    work->pipelines[work->pipeline_count++] = opaque;
    for (uint32_t i = 0; i < QUAD_COUNT; i++) {
        scene_place(work, i, pixel_of(i), 0.5f);
        work->draws[i].mesh = i % meshes;
        work->draws[i].texture = i % textures;
    }
    return work;
}

/* Goes round eight pipelines, of which neighbours never share a shader. */
static void change_pipeline_every(scene *work, uint32_t draws) {
    work->pipeline_count = SCENE_MAX_PIPELINES;
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        work->pipelines[i] = (scene_pipeline){
            .shading = i & 1 ? SHADING_SWAPPED : SHADING_PLAIN,
            .blend = i & 2,
            .cull = i & 4,
            .depth = true,
        };
    }
    for (uint32_t i = 0; i < work->draw_count; i++) {
        work->draws[i].pipeline = i / draws % work->pipeline_count;
    }
}

static scene *same_mesh(bool software) {
    (void)software;
    return one_pixel_quads(1, 1);
}

static scene *many_meshes(bool software) {
    (void)software;
    return one_pixel_quads(SCENE_MAX_MESHES, 1);
}

static scene *many_textures(bool software) {
    (void)software;
    return one_pixel_quads(1, SCENE_MAX_TEXTURES);
}

static scene *mixed(bool software) {
    (void)software;
    scene *work = one_pixel_quads(SCENE_MAX_MESHES, SCENE_MAX_TEXTURES);
    change_pipeline_every(work, 10);
    return work;
}

/* One texel a pixel, so that a pixel's three samples come from levels 0, 1 and 2. */
static scene *fill_bound(bool software) {
    enum { LAYERS = 16, TEXTURE_SIZE = 512 };
    const int32_t size = software ? 512 : 2048;
    scene *work = scene_create((uint32_t)size, LAYERS);
    scene_add_grid(work, 2, 2, (scene_area){.size = (float)size / TEXTURE_SIZE});
    work->pipelines[work->pipeline_count++] =
        (scene_pipeline){.shading = SHADING_DETAILED, .blend = true};
    for (uint32_t i = 0; i < LAYERS; i++) {
        scene_add_texture(work, TEXTURE_SIZE, SCENE_MAX_LEVELS);
        scene_place(work, i, (scene_rect){0, 0, size, size}, 0.5f);
        work->draws[i].texture = i;
    }
    return work;
}

/* Small tiles, which overlap at two depths so that the picture depends on the depth test. */
static scene *vertex_bound(bool software) {
    enum { ACROSS = 8, PITCH = 31, TILE = 34 };
    scene *work = scene_create(TARGET_SIZE, ACROSS * ACROSS);
    scene_add_grid(work, software ? 200 : 1000, software ? 150 : 600, (scene_area){.size = 1});
    scene_add_texture(work, SMALL_TEXTURE_SIZE, 1);
    work->pipelines[work->pipeline_count++] = opaque;
    for (int32_t i = 0; i < ACROSS * ACROSS; i++) {
        const scene_rect tile = {i % ACROSS * PITCH, i / ACROSS * PITCH, TILE, TILE};
        const float depth = (i % 2 ? 0.5f : 0.25f) + (float)i / 1024;
        scene_place(work, (uint32_t)i, tile, depth);
    }
    return work;
}

/* Each quad also covers the next pixel, which only its scissor keeps it from. */
static scene *unmergeable(bool software) {
    (void)software;
    scene *work = one_pixel_quads(1, 1);
    change_pipeline_every(work, 1);
    scene_add_states(work);
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_rect pixel = pixel_of(i);
        work->states[i].scissor = pixel;
        scene_place(work, i, (scene_rect){pixel.x, pixel.y, 2, 1}, 0.5f);
    }
    return work;
}

const workload workloads[] = {
    {"same-mesh", same_mesh},         {"many-meshes", many_meshes},
    {"many-textures", many_textures}, {"mixed", mixed},
    {"fill-bound", fill_bound},       {"vertex-bound", vertex_bound},
    {"unmergeable", unmergeable},
};

const size_t workload_count = COUNT_OF(workloads);

const workload *workload_named(const char *name) {
    for (size_t i = 0; i < workload_count; i++) {
        if (strcmp(name, workloads[i].name) == 0) {
            return &workloads[i];
        }
    }
    return NULL;
}
