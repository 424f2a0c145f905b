/* Direct3D 11's part of each object. Interfaces are only named, so common never sees windows.h. */
#ifndef GSO_API_TYPES_H
#define GSO_API_TYPES_H

#include "common/seam/shader_blob.h"
#include "d3d/dxgi/swap_chain.h"

typedef struct api_buffer {
    struct ID3D11Buffer *buffer;
    struct gso_storage_views *views; /* of a storage buffer */
    uint8_t *host;                   /* in place of `buffer`: see constants.c */
    bool mappable;
} api_buffer;

typedef struct api_texture {
    struct ID3D11Resource *resource;
    uint32_t hidden_levels; /* above level 0: see texture.c */
    bool sampled;           /* ever */
} api_texture;

typedef struct api_view {
    union { /* by the view's purpose and format */
        struct ID3D11ShaderResourceView *sampled;
        struct ID3D11UnorderedAccessView *storage;
        struct ID3D11RenderTargetView *color;
        struct ID3D11DepthStencilView *depth;
        struct ID3D11View *any;
    };
} api_view;

typedef struct api_sampler {
    struct ID3D11SamplerState *state;
} api_sampler;

typedef struct api_download {
    struct ID3D11Resource *staging;
    uint32_t hidden_levels;
} api_download;

typedef enum gso_d3d11_stage {
    GSO_D3D11_VERTEX,
    GSO_D3D11_PIXEL,
    GSO_D3D11_COMPUTE,
    GSO_D3D11_STAGES
} gso_d3d11_stage;

/* Each slot of every kind is one bit of a set. These are where the kinds start. */
enum {
    GSO_D3D11_UNIFORM_BITS = 0,
    GSO_D3D11_TEXTURE_BITS = 16,
    GSO_D3D11_SAMPLER_BITS = 32,
    GSO_D3D11_STORAGE_BITS = 48
};

typedef struct api_program {
    struct ID3D11VertexShader *vertex;
    struct ID3D11PixelShader *pixel;
    struct ID3D11ComputeShader *compute;
    void *vertex_code; /* which input layouts are checked against */
    size_t vertex_code_size;
    uint64_t slots[GSO_D3D11_STAGES];              /* the set that each stage uses */
    uint16_t constants[GSO_UNIFORM_SLOTS];         /* how many to bind in each uniform slot */
    struct ID3D11Buffer *tables[GSO_D3D11_STAGES]; /* or NULL: see GSO_HLSL_TABLES_SLOT */
    bool reads_typed_buffers;                      /* in place of raw ones */
} api_program;

typedef struct api_pipeline {
    struct ID3D11InputLayout *layout;
    struct ID3D11RasterizerState *rasterizer;
    struct ID3D11BlendState *blend;
    struct ID3D11DepthStencilState *depth_stencil;
} api_pipeline;

typedef struct api_query {
    struct ID3D11Query *query;
    struct ID3D11Query *clock; /* borrowed: the disjoint query round the latest timestamp */
} api_query;

typedef gso_swap_chain api_surface;

#endif
