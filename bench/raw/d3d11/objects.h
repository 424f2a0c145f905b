/* A single-threaded Direct3D 11 device of the baseline's own, and the objects that it makes. */
#ifndef BENCH_RAW_D3D11_OBJECTS_H
#define BENCH_RAW_D3D11_OBJECTS_H

#include "renderer.h"

#define COBJMACROS
#include <d3d11.h>

typedef struct raw_mesh {
    ID3D11Buffer *vertices, *indices;
    UINT index_count;
    DXGI_FORMAT index_format;
} raw_mesh;

typedef struct raw_pipeline {
    ID3D11VertexShader *vertex_shader;
    ID3D11InputLayout *layout;
    ID3D11PixelShader *pixel_shader;
    ID3D11BlendState *blend;
    ID3D11RasterizerState *rasterizer;
    ID3D11DepthStencilState *depth;
} raw_pipeline;

/* A view that it has no use for is NULL. */
typedef struct raw_target {
    ID3D11Resource *image;
    ID3D11ShaderResourceView *sampled_view;
    ID3D11RenderTargetView *color_view;
    ID3D11DepthStencilView *depth_view;
} raw_target;

extern ID3D11DeviceContext *context;

/* Ends the program if `result` is a failure. */
void require(HRESULT result, const char *action);

void create_device(const char *adapter);

/* Objects are released newest first, down to an earlier count of them. The device is the oldest. */
size_t count_objects(void);
void release_objects(size_t remaining);

/* Immutable if it has data, else for the CPU to rewrite. */
ID3D11Buffer *create_buffer(size_t size, UINT binding, const void *data);
ID3D11Buffer *create_commands(const scene_pass *pass);
raw_mesh create_mesh(const scene_mesh *mesh);
ID3D11ShaderResourceView *create_texture(const scene_texture *texture);
raw_target create_target(const scene *work, uint32_t target);
ID3D11Resource *create_staging_picture(const scene *work);
ID3D11SamplerState *create_sampler(bool compares);
ID3D11Query *create_fence(void);

/* If `batched`, they take a batch_row an instance from slot 1. SHADING_PLACED takes a float there.
 */
void create_pipelines(raw_pipeline *made, const scene *work, bool batched);

#endif
