/*
 * One frame's work as plain data, which Gesso, the raw API and the CPU each draw.
 *
 * The target is RGBA8 with 32-bit float depth, cleared to scene_background and 1. Conventions are
 * Gesso's. Textures are RGBA8, repeat, and are filtered trilinearly.
 */
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    SCENE_MAX_MESHES = 64,
    SCENE_MAX_TEXTURES = 256,
    SCENE_MAX_PIPELINES = 8,
    SCENE_MAX_LEVELS = 10,
    SCENE_TEXEL_BYTES = 4
};

typedef struct scene_vertex {
    float position[3];
    float uv[2];
} scene_vertex;

typedef struct scene_mesh {
    scene_vertex *vertices;
    void *indices; /* a list of triangles */
    uint32_t vertex_count, index_count;
    uint32_t index_size; /* 2 or 4 */
} scene_mesh;

typedef struct scene_texture {
    uint32_t size; /* of a side, a power of two */
    uint32_t levels;
    uint8_t *texels;                      /* level after level */
    size_t offsets[SCENE_MAX_LEVELS + 1]; /* of each level, and then of the end */
} scene_texture;

/* What the fragment shader multiplies by the colour. The shaders know these by number. */
typedef enum scene_shading {
    SHADING_PLAIN,    /* one sample */
    SHADING_SWAPPED,  /* one sample, with red and blue exchanged */
    SHADING_DETAILED, /* the mean of samples at 1, 2 and 4 times the coordinates */
    SHADING_REVERSED, /* one sample, with its four channels in reverse */
    SHADING_ROTATED,  /* one sample, with each channel taking the next */
    SHADING_COUNT
} scene_shading;

typedef struct scene_pipeline {
    scene_shading shading;
    bool blend; /* as GESSO_BLEND_ALPHA */
    bool cull;  /* back faces */
    bool depth; /* test for less, and write */
} scene_pipeline;

/* An object's own 80 bytes, and also the uniform block: both matrices and both colours apply. */
typedef struct scene_constants {
    float matrix[16];
    float color[4];
} scene_constants;

typedef struct scene_draw {
    scene_constants data;
    uint32_t mesh, texture, pipeline;
} scene_draw;

typedef struct scene_rect {
    int32_t x, y, width, height;
} scene_rect;

typedef struct scene_state {
    scene_constants uniforms;
    scene_rect scissor;
} scene_state;

typedef struct scene {
    uint32_t width, height; /* of the target */
    uint32_t mesh_count, texture_count, pipeline_count, draw_count;
    scene_mesh meshes[SCENE_MAX_MESHES];
    scene_texture textures[SCENE_MAX_TEXTURES];
    scene_pipeline pipelines[SCENE_MAX_PIPELINES];
    scene_draw *draws;
    scene_constants uniforms; /* for the whole frame, unless there are `states` */
    scene_state *states;      /* one for each draw, or NULL */
    uint32_t items;           /* what times are divided by: the draws, or the sprites */
    bool batchable; /* small draws, with textures of one size, which can be batched by hand */
    bool any_order; /* the draws are opaque, and may be sorted */
    bool uploads; /* each frame creates the textures, waits until they are drawn, and destroys them
                   */
    bool streams; /* each frame sends the vertices of the only mesh again */
    uint8_t *delivered; /* where each frame's picture goes as it arrives, or NULL */
} scene;

typedef struct scene_area {
    float u, v, size;
} scene_area;

static const float scene_background[4] = {0.0f, 0.0f, 0.2f, 1.0f};

/* A scene whose uniforms map pixels to clip space. Its draws are zero until they are placed. */
scene *scene_create(uint32_t width, uint32_t height, uint32_t draw_count);
void scene_destroy(scene *work);

/* Adds the unit square as a mesh of `columns` by `rows` vertices that shows `area` of a texture. */
void scene_add_grid(scene *work, uint32_t columns, uint32_t rows, scene_area area);

/* Adds a mesh of one-pixel quads, in rows from the top left, that show an 8x8 texture's texels. */
void scene_add_sprites(scene *work, uint32_t count);

/* Adds a texture of noise. Each level has its own, so that sampling the wrong one shows. */
void scene_add_texture(scene *work, uint32_t size, uint32_t levels);

/* Stretches a draw's unit square over `pixels`, and gives it a colour of its own. */
void scene_place(scene *work, uint32_t draw, scene_rect pixels, float depth);

/* Gives every draw a scissor, at first the whole target, and uniforms with a tint of its own. */
void scene_add_states(scene *work);

/* Changes all that a frame must send afresh, to show up a renderer that kept it. */
void scene_alter(scene *work);

static inline size_t scene_picture_bytes(const scene *work) {
    return (size_t)work->width * work->height * SCENE_TEXEL_BYTES;
}

static inline size_t scene_vertex_bytes(const scene_mesh *mesh) {
    return mesh->vertex_count * sizeof(scene_vertex);
}

static inline size_t scene_index_bytes(const scene_mesh *mesh) {
    return (size_t)mesh->index_count * mesh->index_size;
}

#endif
