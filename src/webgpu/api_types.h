/* What WebGPU adds to each of Gesso's objects. */
#ifndef GSO_WEBGPU_API_TYPES_H
#define GSO_WEBGPU_API_TYPES_H

#include "common/seam/shader_blob.h"
#include "webgpu_functions.h"

/* Names an object in the keys of bind groups. Unlike a handle's address, none comes twice. */
typedef uint64_t gso_wgpu_id;

typedef struct api_buffer {
    WGPUBuffer handle;
    gso_wgpu_id id;
    bool encoded; /* some command has named it, which a write to the queue could overtake */
} api_buffer;

typedef struct api_texture {
    WGPUTexture handle;
    uint32_t hidden_levels; /* above level 0: see texture.c */
    bool encoded;           /* as a buffer is */
} api_texture;

typedef struct api_view {
    WGPUTextureView handle;
    gso_wgpu_id id;
    bool unfilterable; /* so a slot of floats needs another layout for it */
} api_view;

typedef struct api_sampler {
    WGPUSampler handle;
    gso_wgpu_id id;
} api_sampler;

/* A buffer that the host reads. It is mapped as its submission is sent. */
typedef struct gso_wgpu_readable {
    WGPUBuffer handle;
    size_t size; /* that is mapped */
    enum { GSO_WGPU_UNMAPPED, GSO_WGPU_UNSENT, GSO_WGPU_MAPPED } state;
    const uint8_t *data; /* once it has been asked for */
    struct gso_wgpu_readable *next_unsent;
} gso_wgpu_readable;

typedef struct api_download {
    gso_wgpu_readable room;
    size_t start; /* of a buffer's span, which is read in whole words */
    size_t row_pitch, layer_pitch;
} api_download;

/* The outputs of a fragment stage that a pipeline may have no use for. */
enum { GSO_WGPU_DEPTH = 1, GSO_WGPU_SECOND_SOURCE = 2, GSO_WGPU_OUTPUT_SETS = 4 };

typedef struct api_program {
    WGPUShaderModule modules[GSO_STAGE_COUNT];
    WGPUShaderModule without[GSO_WGPU_OUTPUT_SETS]; /* the fragment stage, less those outputs */
    uint32_t float_slots;                           /* the textures that it may filter */
} api_program;

enum { GSO_WGPU_UNIFORM_GROUP, GSO_WGPU_RESOURCE_GROUP, GSO_WGPU_GROUPS };

/* What a WebGPU pipeline fixes, and Gesso learns only from a draw. */
typedef struct gso_wgpu_usage {
    uint32_t unfilterable_slots;
    bool long_indices; /* of a strip */
} gso_wgpu_usage;

/* A pipeline as it is built for one usage. */
typedef struct gso_wgpu_build {
    gso_wgpu_usage usage;
    gso_wgpu_id id;
    WGPURenderPipeline render;
    WGPUComputePipeline compute;
    uint32_t group_count;
    struct gso_wgpu_layout *layouts[GSO_WGPU_GROUPS];
    struct gso_wgpu_build *next;
} gso_wgpu_build;

typedef struct api_pipeline {
    gso_wgpu_build usual; /* and the others after it */
    /* The stream of each vertex buffer, since not every implementation allows gaps among them. */
    uint8_t streams[GESSO_MAX_VERTEX_STREAMS + 1];
    uint32_t stream_count;
} api_pipeline;

typedef struct api_query {
    struct gso_wgpu_results *results; /* NULL if it is void */
    uint32_t index;
} api_query;

typedef struct api_surface {
    WGPUSurface handle;
    WGPUSurfaceConfiguration configured; /* its width is 0 until then */
    WGPUTextureFormat format;
    bool has_10_bits;
    WGPUPresentMode fastest_mode, unpaced_mode;
    WGPUBindGroupLayout layout;
    WGPURenderPipeline pipeline; /* which draws a picture to it */
    WGPUTexture current;         /* during a present */
} api_surface;

#endif
