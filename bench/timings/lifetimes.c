/* Timings of making many objects of one kind, all alive at once, and then destroying them. */
#include "probe.h"

#include "support.h"

#include "os/os.h"

#include <stdlib.h>

enum { SMALL_BYTES = 256, SMALL_SIDE = 8, LARGE_SIDE = 512, LARGE_BYTES = 1 << 20 };

typedef union object {
    gesso_buffer buffer;
    gesso_mesh mesh;
    gesso_texture texture;
    gesso_sampler sampler;
    gesso_pipeline pipeline;
} object;

/* Objects of different numbers differ, so that none can be shared. */
typedef struct kind {
    object (*create)(uint32_t number);
    void (*destroy)(object done);
} kind;

typedef struct share {
    uint32_t first, count;
} share;

static uint8_t zeros[LARGE_BYTES];
static gesso_shader shader;
static kind chosen;

static object small_buffer(uint32_t number) {
    (void)number;
    return (object){.buffer =
                        gesso_buffer_create(&(gesso_buffer_desc){.data = {zeros, SMALL_BYTES}})};
}

static object large_buffer(uint32_t number) {
    (void)number;
    return (object){.buffer =
                        gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(zeros)})};
}

static object small_mesh(uint32_t number) {
    (void)number;
    return (object){.mesh = create_quad()};
}

static object large_mesh(uint32_t number) {
    (void)number;
    const gesso_bytes half = {zeros, LARGE_BYTES / 2};
    return (object){.mesh = gesso_mesh_create(&(gesso_mesh_desc){
                        .layout = dot_layout, .vertices = half, .indices = half})};
}

static object texture_of(uint32_t side) {
    const gesso_texture_desc desc = {
        .width = side, .height = side, .data = {zeros, (size_t)side * side * 4}};
    return (object){.texture = gesso_texture_create(&desc)};
}

static object small_texture(uint32_t number) {
    (void)number;
    return texture_of(SMALL_SIDE);
}

static object large_texture(uint32_t number) {
    (void)number;
    return texture_of(LARGE_SIDE);
}

static object sampler(uint32_t number) {
    const gesso_sampler_desc desc = {.min_lod = (float)number / 1024};
    return (object){.sampler = gesso_sampler_create(&desc)};
}

/* Nothing draws with it, so the driver builds nothing. The start timings cover that. */
static object pipeline(uint32_t number) {
    const gesso_pipeline_desc desc = {.shader = shader, .depth.bias = (int32_t)number};
    return (object){.pipeline = gesso_pipeline_create(&desc)};
}

static void destroy_buffer(object done) {
    gesso_buffer_destroy(done.buffer);
}

static void destroy_mesh(object done) {
    gesso_mesh_destroy(done.mesh);
}

static void destroy_texture(object done) {
    gesso_texture_destroy(done.texture);
}

static void destroy_sampler(object done) {
    gesso_sampler_destroy(done.sampler);
}

static void destroy_pipeline(object done) {
    gesso_pipeline_destroy(done.pipeline);
}

static void make_and_destroy(void *argument) {
    const share *part = argument;
    object *objects = allocate(part->count, sizeof *objects);
    for (uint32_t i = 0; i < part->count; i++) {
        objects[i] = chosen.create(part->first + i);
    }
    for (uint32_t i = 0; i < part->count; i++) {
        chosen.destroy(objects[i]);
    }
    free(objects);
}

static gesso_pass one_thread(uint32_t count) {
    make_and_destroy(&(share){0, count});
    return (gesso_pass){0};
}

static gesso_pass two_threads(uint32_t count) {
    gso_thread worker = {.run = make_and_destroy, .argument = &(share){count / 2, count / 2}};
    if (!gso_thread_start(&worker)) {
        fail("cannot start a thread");
    }
    one_thread(count / 2);
    gso_thread_join(&worker);
    return (gesso_pass){0};
}

static void choose_buffers(void) {
    chosen = (kind){small_buffer, destroy_buffer};
}

static void choose_large_buffers(void) {
    chosen = (kind){large_buffer, destroy_buffer};
}

static void choose_meshes(void) {
    chosen = (kind){small_mesh, destroy_mesh};
}

static void choose_large_meshes(void) {
    chosen = (kind){large_mesh, destroy_mesh};
}

static void choose_textures(void) {
    chosen = (kind){small_texture, destroy_texture};
}

static void choose_large_textures(void) {
    chosen = (kind){large_texture, destroy_texture};
}

static void choose_samplers(void) {
    chosen = (kind){sampler, destroy_sampler};
}

static void choose_pipelines(void) {
    shader = gesso_shader_create(dot_shader);
    chosen = (kind){pipeline, destroy_pipeline};
}

const probe lifetime_probes[] = {
    {"buffers", "buffer", {200, 4000}, choose_buffers, one_thread, NULL, NULL},
    {"buffers-threaded", "buffer", {200, 4000}, choose_buffers, two_threads, NULL, NULL},
    {"meshes", "mesh", {1000, 100000}, choose_meshes, one_thread, NULL, NULL},
    {"meshes-threaded", "mesh", {1000, 100000}, choose_meshes, two_threads, NULL, NULL},
    {"textures", "texture", {100, 2000}, choose_textures, one_thread, NULL, NULL},
    {"textures-threaded", "texture", {100, 2000}, choose_textures, two_threads, NULL, NULL},
    {"samplers", "sampler", {200, 2000}, choose_samplers, one_thread, NULL, NULL},
    {"samplers-threaded", "sampler", {200, 2000}, choose_samplers, two_threads, NULL, NULL},
    {"pipelines", "pipeline", {200, 4000}, choose_pipelines, one_thread, NULL, NULL},
    {"pipelines-threaded", "pipeline", {200, 4000}, choose_pipelines, two_threads, NULL, NULL},
    {"large-buffers", "buffer", {16}, choose_large_buffers, one_thread, NULL, NULL},
    {"large-meshes", "mesh", {16}, choose_large_meshes, one_thread, NULL, NULL},
    {"large-textures", "texture", {16}, choose_large_textures, one_thread, NULL, NULL},
    {0},
};
