/* The baseline's objects, which it makes on Gesso's device. */
#ifndef BENCH_RAW_WEBGPU_OBJECTS_H
#define BENCH_RAW_WEBGPU_OBJECTS_H

#include "raw/batches.h"
#include "webgpu/internal.h"

/* The bind groups of objects.wgsl. */
enum { GROUP_VIEW, GROUP_DRAW, GROUP_MATERIAL, GROUP_SHADOWS, GROUP_COUNT };

/* Of uniform blocks in a buffer. */
enum { BLOCK_STRIDE = 256 };

typedef struct raw_mesh {
    WGPUBuffer vertices, indices;
    uint32_t index_count;
    WGPUIndexFormat index_format;
} raw_mesh;

typedef struct raw_texture {
    WGPUTexture image;
    WGPUTextureView view;
} raw_texture;

/* Only in the process that times a start without Gesso. It lasts until that ends. */
void create_device(void);

/* Ends the program if WebGPU has told of an error. */
void require_no_error(void);

/* Objects are released newest first, down to an earlier count of them. */
size_t count_objects(void);
void release_objects(size_t remaining);

typedef enum object_kind {
    BUFFER,
    TEXTURE,
    VIEW,
    SAMPLER,
    LAYOUT,
    GROUP,
    PIPELINE,
    BUNDLE
} object_kind;

/* Returns `object`, which release_objects will release. */
void *own(object_kind kind, void *object);

/* `data` may be NULL. */
WGPUBuffer create_buffer(size_t size, WGPUBufferUsage usage, const void *data);
raw_mesh create_mesh(const scene_mesh *mesh);
WGPUTextureView create_texture(const scene_texture *texture);
raw_texture create_target(const scene *work, uint32_t target);
WGPUSampler create_sampler(bool compares);
WGPUBindGroup create_group(WGPUBindGroupLayout layout, const WGPUBindGroupEntry *entries,
                           size_t count);

/* ---- pipelines.c ---- */

typedef struct raw_layouts {
    WGPUBindGroupLayout view, draw, shadows;
    WGPUBindGroupLayout materials[2][2]; /* by whether they are batched, and whether lit */
} raw_layouts;

extern raw_layouts layouts;

/* A material's textures come first. */
enum { TINTS_BINDING = MATERIAL_TEXTURES };

void create_layouts(void);
/* If `batched`, they take a batch_row an instance from the second vertex buffer. */
void create_pipelines(WGPURenderPipeline *made, const scene *work, bool batched);

#endif
