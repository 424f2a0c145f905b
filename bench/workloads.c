#include "workloads.h"

#include "game.h"
#include "support.h"

#include <string.h>

enum {
    TARGET_SIZE = 256,
    QUAD_COUNT = 20000,
    MESHES = 64,
    TEXTURES = 256,
    PIPELINES = 8,
    SMALL_TEXTURE_SIZE = 8,
    LARGE_TEXTURE_SIZE = 512
};

static const scene_pipeline opaque = {.shading = SHADING_PLAIN, .cull = true, .depth = true};

static scene_rect pixel_of(const scene *work, uint32_t draw) {
    return (scene_rect){(int32_t)(draw % work->width), (int32_t)(draw / work->width), 1, 1};
}

/* One pass, whose draws are the items. */
static scene *objects(uint32_t size, uint32_t count, scene_pipeline pipeline) {
    scene *work = scene_create(size, size);
    work->items = count;
    scene_add_pipeline(work, pipeline);
    scene_add_pass(work, PASS_OBJECTS, count)->depth = pipeline.depth ? TARGET_DEPTH : SCENE_NONE;
    return work;
}

/* Each draw has a pixel to itself and each mesh a texel, so any one wrong draw shows. */
static scene *one_pixel_quads(uint32_t count, uint32_t meshes, uint32_t textures) {
    const float texel = 1.0f / SMALL_TEXTURE_SIZE;
    const uint32_t size = count > TARGET_SIZE * TARGET_SIZE ? 4 * TARGET_SIZE : TARGET_SIZE;
    scene *work = objects(size, count, opaque);
    work->batchable = true;
    work->per_draw_textures = textures > 1;
    for (uint32_t i = 0; i < meshes; i++) {
        const uint32_t column = i % SMALL_TEXTURE_SIZE;
        const uint32_t row = i / SMALL_TEXTURE_SIZE;
        scene_add_grid(work, 2, 2, (scene_area){(float)column * texel, (float)row * texel, texel});
    }
    for (uint32_t i = 0; i < textures; i++) {
        scene_add_texture(work, SMALL_TEXTURE_SIZE, 1);
    }
    for (uint32_t i = 0; i < count; i++) {
        scene_draw *draw = &work->passes[0].draws[i];
        scene_place(draw, pixel_of(work, i), 0.5f);
        draw->mesh = i % meshes;
        draw->texture = i % textures;
    }
    return work;
}

/* Goes round eight pipelines, of which neighbours never share a shader. */
static void change_pipeline_every(scene *work, uint32_t draws) {
    work->pipeline_count = PIPELINES;
    for (uint32_t i = 0; i < PIPELINES; i++) {
        work->pipelines[i] = (scene_pipeline){
            .shading = i & 1 ? SHADING_SWAPPED : SHADING_PLAIN,
            .blend = i & 2,
            .cull = i & 4,
            .depth = true,
        };
    }
    for (uint32_t i = 0; i < work->passes[0].draw_count; i++) {
        work->passes[0].draws[i].pipeline = i / draws % PIPELINES;
    }
}

static scene *same_mesh(workload_scale scale) {
    (void)scale;
    return one_pixel_quads(QUAD_COUNT, 1, 1);
}

static scene *many_meshes(workload_scale scale) {
    (void)scale;
    return one_pixel_quads(QUAD_COUNT, MESHES, 1);
}

static scene *many_textures(workload_scale scale) {
    (void)scale;
    return one_pixel_quads(QUAD_COUNT, 1, TEXTURES);
}

static scene *mixed(workload_scale scale) {
    (void)scale;
    scene *work = one_pixel_quads(QUAD_COUNT, MESHES, TEXTURES);
    change_pipeline_every(work, 10);
    return work;
}

/* Its pipelines must not blend, so those that did differ by their shaders instead. */
static scene *mixed_any_order(workload_scale scale) {
    scene *work = mixed(scale);
    work->passes[0].any_order = true;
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
static scene *fill_bound(workload_scale scale) {
    enum { LAYERS = 16 };
    const int32_t size = scale == SCALE_GPU ? 2048 : 512;
    scene *work = objects((uint32_t)size, LAYERS,
                          (scene_pipeline){.shading = SHADING_DETAILED, .blend = true});
    work->per_draw_textures = true;
    scene_add_grid(work, 2, 2, (scene_area){.size = (float)size / LARGE_TEXTURE_SIZE});
    for (uint32_t i = 0; i < LAYERS; i++) {
        scene_draw *draw = &work->passes[0].draws[i];
        draw->texture = scene_add_texture(work, LARGE_TEXTURE_SIZE, SCENE_MAX_LEVELS);
        scene_place(draw, (scene_rect){0, 0, size, size}, 0.5f);
    }
    return work;
}

/* Small tiles, which overlap at two depths so that the picture depends on the depth test. */
static scene *vertex_bound(workload_scale scale) {
    enum { ACROSS = 8, PITCH = 31, TILE = 34 };
    const bool full = scale == SCALE_GPU;
    scene *work = objects(TARGET_SIZE, ACROSS * ACROSS, opaque);
    scene_add_grid(work, full ? 1000 : 200, full ? 600 : 150, (scene_area){.size = 1});
    scene_add_texture(work, SMALL_TEXTURE_SIZE, 1);
    for (int32_t i = 0; i < ACROSS * ACROSS; i++) {
        const scene_rect tile = {i % ACROSS * PITCH, i / ACROSS * PITCH, TILE, TILE};
        const float depth = (i % 2 ? 0.5f : 0.25f) + (float)i / 1024;
        scene_place(&work->passes[0].draws[i], tile, depth);
    }
    return work;
}

/* Each quad also covers the next pixel, which only its scissor keeps it from. */
static scene *unmergeable(workload_scale scale) {
    (void)scale;
    scene *work = one_pixel_quads(QUAD_COUNT, 1, 1);
    scene_pass *pass = &work->passes[0];
    change_pipeline_every(work, 1);
    scene_add_states(pass);
    work->batchable = false;
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_rect pixel = pixel_of(work, i);
        pass->states[i].scissor = pixel;
        scene_place(&pass->draws[i], (scene_rect){pixel.x, pixel.y, 2, 1}, 0.5f);
    }
    return work;
}

/* A tile for each texture. Six meshes make the tiles show levels 0 to 5. */
static scene *upload(workload_scale scale) {
    enum { TILE = 16, ACROSS = TARGET_SIZE / TILE, LEVELS_SHOWN = 6 };
    (void)scale;
    scene *work = objects(TARGET_SIZE, TEXTURES, opaque);
    work->uploads = true;
    work->per_draw_textures = true;
    for (int level = 0; level < LEVELS_SHOWN; level++) {
        scene_add_grid(work, 2, 2,
                       (scene_area){.size = (float)(TILE << level) / LARGE_TEXTURE_SIZE});
    }
    for (int32_t i = 0; i < TEXTURES; i++) {
        scene_draw *draw = &work->passes[0].draws[i];
        draw->texture = scene_add_texture(work, LARGE_TEXTURE_SIZE, SCENE_MAX_LEVELS);
        draw->mesh = (uint32_t)i % LEVELS_SHOWN;
        scene_place(draw, (scene_rect){i % ACROSS * TILE, i / ACROSS * TILE, TILE, TILE}, 0.5f);
    }
    return work;
}

/* One draw of a mesh that the caller adds, with its unit square over `pixels`. */
static scene *one_draw(uint32_t width, uint32_t height, scene_pass_kind kind, scene_rect pixels) {
    scene *work = scene_create(width, height);
    scene_add_pipeline(work, opaque);
    scene_add_texture(work, SMALL_TEXTURE_SIZE, 1);
    scene_place(scene_add_pass(work, kind, 1)->draws, pixels, 0.5f);
    return work;
}

/* What a compute shader would leave: a command for each object, of no instances if it is hidden. */
static scene *culled(workload_scale scale) {
    enum { COMMANDS = 10000 };
    (void)scale;
    scene *work = one_draw(TARGET_SIZE, TARGET_SIZE, PASS_INDIRECT, (scene_rect){0, 0, 1, 1});
    scene_pass *pass = &work->passes[0];
    const scene_mesh *parts = &work->meshes[scene_add_sprites(work, MESHES)];
    for (uint32_t i = 0; i < parts->vertex_count; i++) {
        parts->vertices[i].position[0] = (float)(i % 2);
    }
    work->batchable = true;
    work->pipelines[0].shading = SHADING_PLACED;
    pass->command_count = COMMANDS;
    pass->commands = allocate(COMMANDS, sizeof *pass->commands);
    for (uint32_t i = 0; i < COMMANDS; i++) {
        pass->commands[i] = (scene_command){
            .count = 6, .instances = i % 5 != 0, .first = i % MESHES * 6, .first_instance = i};
    }
    return work;
}

static scene *streamed_sprites(uint32_t count, uint32_t height) {
    scene *work = one_draw(TARGET_SIZE, height, PASS_STREAMED, (scene_rect){0, 0, 1, 1});
    work->items = count;
    scene_add_sprites(work, count);
    return work;
}

static scene *stream(workload_scale scale) {
    (void)scale;
    return streamed_sprites(50000, TARGET_SIZE);
}

scene *scene_of_canvas(void) {
    scene *work = streamed_sprites(100000, 2 * TARGET_SIZE);
    work->pipelines[0] = (scene_pipeline){.shading = SHADING_PLAIN, .blend = true};
    return work;
}

/* Little is drawn, so that the time is the reading's. */
static scene *readback(workload_scale scale) {
    (void)scale;
    scene *work = one_draw(1920, 1080, PASS_OBJECTS, (scene_rect){1600, 100, 256, 256});
    work->delivered = allocate(scene_picture_bytes(work), 1);
    scene_add_grid(work, 2, 2, (scene_area){.size = 1});
    return work;
}

static scene *first_pixel(workload_scale scale) {
    (void)scale;
    scene *work = one_draw(1, 1, PASS_OBJECTS, (scene_rect){0, 0, 1, 1});
    scene_add_sprites(work, 1);
    return work;
}

static scene *draws_10(workload_scale scale) {
    (void)scale;
    return one_pixel_quads(10, 1, 1);
}

static scene *draws_1000(workload_scale scale) {
    (void)scale;
    return one_pixel_quads(1000, 1, 1);
}

static scene *draws_1000000(workload_scale scale) {
    (void)scale;
    return one_pixel_quads(1000000, 1, 1);
}

const workload workloads[] = {
    {"same-mesh", same_mesh, WORKLOAD_FRAMES},
    {"many-meshes", many_meshes, WORKLOAD_FRAMES},
    {"many-textures", many_textures, WORKLOAD_FRAMES},
    {"mixed", mixed, WORKLOAD_FRAMES},
    {"mixed-any-order", mixed_any_order, WORKLOAD_FRAMES},
    {"game", game_frame, WORKLOAD_FRAMES},
    {"game-bundled", game_bundled, WORKLOAD_FRAMES},
    {"post-chain", game_post_chain, WORKLOAD_FRAMES},
    {"interface", game_interface, WORKLOAD_FRAMES},
    {"culled", culled, WORKLOAD_FRAMES},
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
