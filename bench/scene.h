/*
 * One frame's work as plain data, which Gesso, the raw API, SDL3 and the CPU each draw.
 *
 * Targets are RGBA8 or 32-bit float depth, and are cleared to scene_background or 1. Conventions
 * are Gesso's. Textures are RGBA8, repeat, and are filtered trilinearly.
 */
#ifndef BENCH_SCENE_H
#define BENCH_SCENE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SCENE_NONE UINT32_MAX

enum {
    SCENE_MAX_MESHES = 768,
    SCENE_MAX_TEXTURES = 1024,
    SCENE_MAX_MATERIALS = 300,
    SCENE_MAX_PIPELINES = 18,
    SCENE_MAX_PASSES = 18,
    SCENE_MAX_LEVELS = 10,
    SCENE_TEXEL_BYTES = 4,
    MATERIAL_TEXTURES = 3,
    SHADOW_MAPS = 4,
    FILTERS = 12
};

/* A scene has the first two targets, or all. Only the later ones can be sampled. */
enum {
    TARGET_PICTURE,
    TARGET_DEPTH,
    TARGET_SHADOWS,
    TARGET_FILTERED = TARGET_SHADOWS + SHADOW_MAPS,
    SCENE_MAX_TARGETS = TARGET_FILTERED + FILTERS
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
    uint32_t layers;                      /* 0 unless it is an array, which has one level */
    uint8_t *texels;                      /* level after level */
    size_t offsets[SCENE_MAX_LEVELS + 1]; /* of each level, and then of the end */
} scene_texture;

/* A uniform block. Material m has the textures from m * MATERIAL_TEXTURES on, with a tint each. */
typedef struct scene_material {
    float tints[MATERIAL_TEXTURES][4];
} scene_material;

/* What a pipeline's shaders multiply by the colour. raw/shaders.cmake has the same list. */
typedef enum scene_shading {
    SHADING_PLAIN,    /* one sample */
    SHADING_SWAPPED,  /* one sample, with red and blue exchanged */
    SHADING_REVERSED, /* one sample, with its four channels in reverse */
    SHADING_ROTATED,  /* one sample, with each channel taking the next */
    SHADING_DETAILED, /* the mean of samples at 1, 2 and 4 times the coordinates */
    SHADING_LIT, /* the mean of a material's textures. Shadow map n, where drawn, halves channel n
                  */
    SHADING_LIT_SWAPPED,
    SHADING_LIT_ROTATED,
    SHADING_CLIPPED, /* as SHADING_PLAIN, for draws that each have a scissor */
    SHADING_PLACED,  /* as SHADING_PLAIN, moved to the pixel that the instance's index numbers */
    SHADING_DEPTH,   /* there is no fragment shader, and the per-draw data is only the matrix */
    SHADING_COUNT
} scene_shading;

typedef struct scene_pipeline {
    scene_shading shading;
    bool blend; /* as GESSO_BLEND_ALPHA */
    bool cull;  /* back faces */
    bool depth; /* test for less, and write. Its pass has a depth target only if so. */
} scene_pipeline;

/* An object's own 80 bytes, and also the uniform block: both matrices and both colours apply. */
typedef struct scene_constants {
    float matrix[16];
    float color[4];
} scene_constants;

typedef struct scene_draw {
    scene_constants data;
    uint32_t mesh, pipeline;
    uint32_t texture; /* the first of its material in a lit pass, or SCENE_NONE */
} scene_draw;

typedef struct scene_rect {
    int32_t x, y, width, height;
} scene_rect;

typedef struct scene_state {
    scene_constants uniforms;
    scene_rect scissor;
} scene_state;

/* As every API lays out an indexed indirect draw. */
typedef struct scene_command {
    uint32_t count, instances, first;
    int32_t base_vertex;
    uint32_t first_instance;
} scene_command;

typedef enum scene_pass_kind {
    PASS_OBJECTS, /* draws with a texture each */
    PASS_SHADOW,  /* draws of depth alone */
    PASS_LIT,     /* draws with a material each, which read the shadow maps */
    PASS_FILTER,  /* one draw, whose texture is the target `input` */
    /* Draws of one pipeline, whose vertices are sent again in each frame. Their meshes have the
       same indices. They take only the scissors of `states`. A scene has at most one such pass. */
    PASS_STREAMED,
    PASS_INDIRECT /* one draw, of the parts of its mesh that `commands` name */
} scene_pass_kind;

typedef enum scene_load { LOAD_CLEAR, LOAD_KEEP, LOAD_DISCARD } scene_load;

typedef struct scene_pass {
    scene_pass_kind kind;
    uint32_t color, depth, input; /* targets, or SCENE_NONE */
    scene_load load;              /* for colour: depth is always cleared */
    bool any_order;               /* the draws are opaque, and may be sorted */
    bool recorded;                /* the draws never change, so they may be recorded once */
    scene_constants uniforms;
    scene_draw *draws;
    scene_state *states; /* one for each draw, or NULL. Only a scene's last pass has them. */
    scene_command *commands;
    uint32_t draw_count, command_count;
} scene_pass;

typedef struct scene {
    uint32_t width, height; /* of every target */
    uint32_t target_count, mesh_count, texture_count, material_count, pipeline_count, pass_count;
    scene_mesh meshes[SCENE_MAX_MESHES];
    scene_texture textures[SCENE_MAX_TEXTURES];
    scene_material materials[SCENE_MAX_MATERIALS];
    scene_pipeline pipelines[SCENE_MAX_PIPELINES];
    scene_pass passes[SCENE_MAX_PASSES]; /* the last draws to TARGET_PICTURE */
    uint32_t items;                      /* what a frame's time is divided by */
    bool per_draw_textures;              /* Gesso's shader marks its texture so */
    bool batchable; /* meshes have 16-bit indices, and textures one level, as batching needs */
    bool uploads;   /* each frame creates the textures, waits for its draws, and destroys them */
    uint8_t *delivered; /* where each frame's picture goes as it arrives, or NULL */
} scene;

typedef struct scene_area {
    float u, v, size;
} scene_area;

static const float scene_background[4] = {0.0f, 0.0f, 0.2f, 1.0f};

scene *scene_create(uint32_t width, uint32_t height);
void scene_destroy(scene *work);

/* The same numbers on every system, which rand() would not give. */
uint32_t scene_random(uint32_t limit);

/* Adds the unit square as a mesh of `columns` by `rows` vertices that shows `area` of a texture. */
uint32_t scene_add_grid(scene *work, uint32_t columns, uint32_t rows, scene_area area);

/* Adds a mesh of one-pixel quads, in rows from the top left, that show an 8x8 texture's texels. */
uint32_t scene_add_sprites(scene *work, uint32_t count);

/* Adds a texture of noise. Each level has its own, so that sampling the wrong one shows. */
uint32_t scene_add_texture(scene *work, uint32_t size, uint32_t levels);

/* Adds one with its textures. Materials come before any other texture. */
void scene_add_material(scene *work, uint32_t size);

uint32_t scene_add_pipeline(scene *work, scene_pipeline pipeline);

/* It draws to the picture and its depth, with uniforms that map pixels to clip space. */
scene_pass *scene_add_pass(scene *work, scene_pass_kind kind, uint32_t draw_count);

/* Stretches a draw's unit square over `pixels`, and gives it a colour of its own. */
void scene_place(scene_draw *draw, scene_rect pixels, float depth);

/* Gives every draw uniforms with a tint of its own, and a scissor that is yet to be set. */
void scene_add_states(scene_pass *pass);

/* Changes all that a frame must send afresh, to show up a renderer that kept it. */
void scene_alter(scene *work);

static inline bool scene_is_depth(uint32_t target) {
    return target >= TARGET_DEPTH && target < TARGET_FILTERED;
}

static inline bool scene_is_lit(scene_shading shading) {
    return shading >= SHADING_LIT && shading <= SHADING_LIT_ROTATED;
}

static inline size_t scene_picture_bytes(const scene *work) {
    return (size_t)work->width * work->height * SCENE_TEXEL_BYTES;
}

static inline size_t scene_vertex_bytes(const scene_mesh *mesh) {
    return mesh->vertex_count * sizeof(scene_vertex);
}

static inline size_t scene_index_bytes(const scene_mesh *mesh) {
    return (size_t)mesh->index_count * mesh->index_size;
}

static inline size_t scene_texel_bytes(const scene_texture *texture) {
    return texture->offsets[texture->levels];
}

static inline size_t scene_command_bytes(const scene_pass *pass) {
    return pass->command_count * sizeof(scene_command);
}

/* Of each draw's own data. */
static inline uint32_t scene_data_bytes(const scene_pass *pass) {
    return pass->kind == PASS_SHADOW ? offsetof(scene_constants, color) : sizeof(scene_constants);
}

#endif
