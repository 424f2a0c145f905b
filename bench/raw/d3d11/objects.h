/* A Direct3D 11 device beside Gesso's, on the same adapter, with the scene's objects. */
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
    ID3D11PixelShader *shader;
    ID3D11BlendState *blend;
    ID3D11RasterizerState *rasterizer;
    ID3D11DepthStencilState *depth;
} raw_pipeline;

typedef struct raw_objects {
    ID3D11DeviceContext *context;
    ID3D11Resource *color, *staging;
    ID3D11RenderTargetView *color_view;
    ID3D11DepthStencilView *depth_view;
    ID3D11VertexShader *vertex_shader;
    ID3D11InputLayout *layout;
    ID3D11SamplerState *sampler;
    ID3D11Buffer *uniforms, *data;
    ID3D11Query *fences[FRAMES_IN_FLIGHT];
    raw_mesh meshes[SCENE_MAX_MESHES];
    ID3D11ShaderResourceView *textures[SCENE_MAX_TEXTURES];
    raw_pipeline pipelines[SCENE_MAX_PIPELINES];
} raw_objects;

/* Ends the program if `result` is a failure. */
void require(HRESULT result, const char *action);

void objects_create(raw_objects *made, const scene *work);
void objects_release(void);

#endif
