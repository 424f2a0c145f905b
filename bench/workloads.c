#include "workloads.h"

#include "support.h"

#include <string.h>

enum { TARGET_SIZE = 256, QUAD_COUNT = 20000, SMALL_TEXTURE_SIZE = 8, LARGE_TEXTURE_SIZE = 512 };

static const scene_pipeline opaque = {.shading = SHADING_PLAIN, .cull = true, .depth = true};

static scene_rect pixel_of(const scene *work, uint32_t draw) {
    return (scene_rect){(int32_t)(draw % work->width), (int32_t)(draw / work->width), 1, 1};
}

/* Each draw has a pixel to itself and each mesh a texel, so any one wrong draw shows. */
static scene *one_pixel_quads(uint32_t count, uint32_t meshes, uint32_t textures) {
    const float texel = 1.0f / SMALL_TEXTURE_SIZE;
    const uint32_t size = count > TARGET_SIZE * TARGET_SIZE ? 4 * TARGET_SIZE : TARGET_SIZE;
    scene *work = scene_create(size, size, count);
    work->batchable = true;
    for (uint32_t i = 0; i < meshes; i++) {
        const uint32_t column = i % SMALL_TEXTURE_SIZE;
        const uint32_t row = i / SMALL_TEXTURE_SIZE;
        scene_add_grid(work, 2, 2, (scene_area){(float)column * texel, (float)row * texel, texel});
    }
    for (uint32_t i = 0; i < textures; i++) {
        scene_add_texture(work, SMALL_TEXTURE_SIZE, 1);
    }
    work->pipelines[work->pipeline_count++] = opaque;
    for (uint32_t i = 0; i < count; i++) {
        scene_place(work, i, pixel_of(work, i), 0.5f);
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
    return one_pixel_quads(QUAD_COUNT, 1, 1);
}

static scene *many_meshes(bool software) {
    (void)software;
    return one_pixel_quads(QUAD_COUNT, SCENE_MAX_MESHES, 1);
}

static scene *many_textures(bool software) {
    (void)software;
    return one_pixel_quads(QUAD_COUNT, 1, SCENE_MAX_TEXTURES);
}

static scene *mixed(bool software) {
    (void)software;
    scene *work = one_pixel_quads(QUAD_COUNT, SCENE_MAX_MESHES, SCENE_MAX_TEXTURES);
    change_pipeline_every(work, 10);
    return work;
}

/* Its pipelines must not blend, so those that did differ by their shaders instead. */
static scene *mixed_any_order(bool software) {
    scene *work = mixed(software);
    work->any_order = true;
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        scene_pipeline *pipeline = &work->pipelines[i];
        if (pipeline->blend) {
            pipeline->shading =
                pipeline->shading == SHADING_PLAIN ? SHADING_REVERSED : SHADING_ROTATED;
            pipeline->blend = false;
        }
    }
    return work;
}

/* One texel a pixel, so that a pixel's three samples come from levels 0, 1 and 2. */
static scene *fill_bound(bool software) {
    enum { LAYERS = 16 };
    const int32_t size = software ? 512 : 2048;
    scene *work = scene_create((uint32_t)size, (uint32_t)size, LAYERS);
    scene_add_grid(work, 2, 2, (scene_area){.size = (float)size / LARGE_TEXTURE_SIZE});
    work->pipelines[work->pipeline_count++] =
        (scene_pipeline){.shading = SHADING_DETAILED, .blend = true};
    for (uint32_t i = 0; i < LAYERS; i++) {
        scene_add_texture(work, LARGE_TEXTURE_SIZE, SCENE_MAX_LEVELS);
        scene_place(work, i, (scene_rect){0, 0, size, size}, 0.5f);
        work->draws[i].texture = i;
    }
    return work;
}

/* Small tiles, which overlap at two depths so that the picture depends on the depth test. */
static scene *vertex_bound(bool software) {
    enum { ACROSS = 8, PITCH = 31, TILE = 34 };
    scene *work = scene_create(TARGET_SIZE, TARGET_SIZE, ACROSS * ACROSS);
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
    scene *work = one_pixel_quads(QUAD_COUNT, 1, 1);
    change_pipeline_every(work, 1);
    scene_add_states(work);
    work->batchable = false;
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_rect pixel = pixel_of(work, i);
        work->states[i].scissor = pixel;
        scene_place(work, i, (scene_rect){pixel.x, pixel.y, 2, 1}, 0.5f);
    }
    return work;
}

/* A tile for each texture. Six meshes make the tiles show levels 0 to 5. */
static scene *upload(bool software) {
    enum { TILE = 16, ACROSS = TARGET_SIZE / TILE, LEVELS_SHOWN = 6 };
    (void)software;
    scene *work = scene_create(TARGET_SIZE, TARGET_SIZE, SCENE_MAX_TEXTURES);
    work->uploads = true;
    work->pipelines[work->pipeline_count++] = opaque;
    for (int level = 0; level < LEVELS_SHOWN; level++) {
        scene_add_grid(work, 2, 2,
                       (scene_area){.size = (float)(TILE << level) / LARGE_TEXTURE_SIZE});
    }
    for (uint32_t i = 0; i < SCENE_MAX_TEXTURES; i++) {
        const scene_rect cell = {(int32_t)(i % ACROSS * TILE), (int32_t)(i / ACROSS * TILE), TILE,
                                 TILE};
        scene_add_texture(work, LARGE_TEXTURE_SIZE, SCENE_MAX_LEVELS);
        scene_place(work, i, cell, 0.5f);
        work->draws[i].mesh = i % LEVELS_SHOWN;
        work->draws[i].texture = i;
    }
    return work;
}

/* One draw of a mesh that the caller adds, with its unit square over `pixels`. */
static scene *one_draw(uint32_t width, uint32_t height, scene_rect pixels) {
    scene *work = scene_create(width, height, 1);
    work->pipelines[work->pipeline_count++] = opaque;
    scene_add_texture(work, SMALL_TEXTURE_SIZE, 1);
    scene_place(work, 0, pixels, 0.5f);
    return work;
}

static scene *streamed_sprites(uint32_t count, uint32_t height) {
    scene *work = one_draw(TARGET_SIZE, height, (scene_rect){0, 0, 1, 1});
    work->streams = true;
    work->items = count;
    scene_add_sprites(work, count);
    return work;
}

static scene *stream(bool software) {
    (void)software;
    return streamed_sprites(50000, TARGET_SIZE);
}

scene *scene_of_canvas(void) {
    scene *work = streamed_sprites(100000, 2 * TARGET_SIZE);
    work->pipelines[0] = (scene_pipeline){.shading = SHADING_PLAIN, .blend = true};
    return work;
}

/* Little is drawn, so that the time is the reading's. */
static scene *readback(bool software) {
    (void)software;
    scene *work = one_draw(1920, 1080, (scene_rect){1600, 100, 256, 256});
    work->delivered = allocate(scene_picture_bytes(work), 1);
    scene_add_grid(work, 2, 2, (scene_area){.size = 1});
    return work;
}

static scene *first_pixel(bool software) {
    (void)software;
    scene *work = one_draw(1, 1, (scene_rect){0, 0, 1, 1});
    scene_add_sprites(work, 1);
    return work;
}

static scene *draws_10(bool software) {
    (void)software;
    return one_pixel_quads(10, 1, 1);
}

static scene *draws_1000(bool software) {
    (void)software;
    return one_pixel_quads(1000, 1, 1);
}

static scene *draws_1000000(bool software) {
    (void)software;
    return one_pixel_quads(1000000, 1, 1);
}

scene *scene_of_pipelines(void) {
    scene *work = one_pixel_quads(SCENE_MAX_PIPELINES, 1, 1);
    change_pipeline_every(work, 1);
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        work->pipelines[i].shading = (scene_shading)(i % SHADING_COUNT);
    }
    return work;
}

const workload workloads[] = {
    {"same-mesh", same_mesh, WORKLOAD_FRAMES},
    {"many-meshes", many_meshes, WORKLOAD_FRAMES},
    {"many-textures", many_textures, WORKLOAD_FRAMES},
    {"mixed", mixed, WORKLOAD_FRAMES},
    {"mixed-any-order", mixed_any_order, WORKLOAD_FRAMES},
    {"fill-bound", fill_bound, WORKLOAD_GPU},
    {"vertex-bound", vertex_bound, WORKLOAD_GPU},
    {"unmergeable", unmergeable, WORKLOAD_FRAMES},
    {"upload", upload, WORKLOAD_FRAMES},
    {"stream", stream, WORKLOAD_FRAMES},
    {"canvas", stream, WORKLOAD_CANVAS},
    {"readback", readback, WORKLOAD_GPU},
    {"first-pixel", first_pixel, WORKLOAD_START},
    {"draws-10", draws_10, WORKLOAD_EXTRA},
    {"draws-1000", draws_1000, WORKLOAD_EXTRA},
    {"draws-1000000", draws_1000000, WORKLOAD_EXTRA},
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
