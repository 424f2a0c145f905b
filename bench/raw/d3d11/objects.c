#include "objects.h"

#include "shaders.h"
#include "support.h"

#include <gesso/device.h>

#include <dxgi.h>
#include <string.h>

enum { MAX_OBJECTS = 2 * (SCENE_MAX_MESHES + SCENE_MAX_TEXTURES) + 4 * SCENE_MAX_PIPELINES + 32 };

static ID3D11Device *device;
static IUnknown *owned[MAX_OBJECTS];
static size_t owned_count;

void require(HRESULT result, const char *action) {
    if (FAILED(result)) {
        fail("raw Direct3D could not %s: HRESULT 0x%08lx", action, (unsigned long)result);
    }
}

/* Returns `object`, which objects_release will release. */
static void *own(void *object) {
    owned[owned_count++] = object;
    return object;
}

void objects_release(void) {
    while (owned_count > 0) {
        IUnknown *object = owned[--owned_count];
        IUnknown_Release(object);
    }
}

static IDXGIAdapter *find_adapter(const char *wanted) {
    IDXGIFactory1 *factory = NULL;
    IDXGIAdapter *adapter = NULL;
    require(CreateDXGIFactory1(&IID_IDXGIFactory1, (void **)&factory), "list the adapters");
    own(factory);
    for (UINT i = 0; SUCCEEDED(IDXGIFactory1_EnumAdapters(factory, i, &adapter)); i++) {
        DXGI_ADAPTER_DESC desc;
        char name[GESSO_ADAPTER_NAME_BYTES] = "";
        require(IDXGIAdapter_GetDesc(adapter, &desc), "describe an adapter");
        WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, name, sizeof name - 1, NULL, NULL);
        if (strcmp(name, wanted) == 0) {
            return own(adapter);
        }
        IDXGIAdapter_Release(adapter);
    }
    fail("raw Direct3D finds no adapter named '%s'", wanted);
}

static ID3D11DeviceContext *create_device(void) {
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    ID3D11DeviceContext *context = NULL;
    require(D3D11CreateDevice(find_adapter(gesso_get_caps()->adapter.name), D3D_DRIVER_TYPE_UNKNOWN,
                              NULL, D3D11_CREATE_DEVICE_SINGLETHREADED, &level, 1,
                              D3D11_SDK_VERSION, &device, NULL, &context),
            "create a device");
    own(device);
    return own(context);
}

/* Immutable if it has data, else for the CPU to rewrite. */
static ID3D11Buffer *create_buffer(size_t size, UINT binding, const void *data) {
    const D3D11_BUFFER_DESC desc = {
        .ByteWidth = (UINT)size,
        .Usage = data ? D3D11_USAGE_IMMUTABLE : D3D11_USAGE_DYNAMIC,
        .BindFlags = binding,
        .CPUAccessFlags = data ? 0 : D3D11_CPU_ACCESS_WRITE,
    };
    const D3D11_SUBRESOURCE_DATA contents = {.pSysMem = data};
    ID3D11Buffer *made = NULL;
    require(ID3D11Device_CreateBuffer(device, &desc, data ? &contents : NULL, &made),
            "create a buffer");
    return own(made);
}

static raw_mesh create_mesh(const scene_mesh *mesh) {
    return (raw_mesh){
        .vertices = create_buffer(mesh->vertex_count * sizeof(scene_vertex),
                                  D3D11_BIND_VERTEX_BUFFER, mesh->vertices),
        .indices = create_buffer((size_t)mesh->index_count * mesh->index_size,
                                 D3D11_BIND_INDEX_BUFFER, mesh->indices),
        .index_count = mesh->index_count,
        .index_format = mesh->index_size == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT,
    };
}

/* Without a binding, it is for the CPU to read. */
static ID3D11Resource *create_image(UINT size, UINT levels, UINT binding,
                                    const D3D11_SUBRESOURCE_DATA *data) {
    const D3D11_USAGE usage = data ? D3D11_USAGE_IMMUTABLE : D3D11_USAGE_DEFAULT;
    const D3D11_TEXTURE2D_DESC desc = {
        .Width = size,
        .Height = size,
        .MipLevels = levels,
        .ArraySize = 1,
        .Format = binding == D3D11_BIND_DEPTH_STENCIL ? DXGI_FORMAT_D32_FLOAT
                                                      : DXGI_FORMAT_R8G8B8A8_UNORM,
        .SampleDesc.Count = 1,
        .Usage = binding ? usage : D3D11_USAGE_STAGING,
        .BindFlags = binding,
        .CPUAccessFlags = binding ? 0 : D3D11_CPU_ACCESS_READ,
    };
    ID3D11Texture2D *made = NULL;
    require(ID3D11Device_CreateTexture2D(device, &desc, data, &made), "create a texture");
    return own(made);
}

static ID3D11ShaderResourceView *create_texture(const scene_texture *texture) {
    D3D11_SUBRESOURCE_DATA levels[SCENE_MAX_LEVELS];
    for (uint32_t level = 0; level < texture->levels; level++) {
        levels[level] = (D3D11_SUBRESOURCE_DATA){
            .pSysMem = texture->texels + texture->offsets[level],
            .SysMemPitch = (texture->size >> level) * SCENE_TEXEL_BYTES,
        };
    }
    ID3D11Resource *image =
        create_image(texture->size, texture->levels, D3D11_BIND_SHADER_RESOURCE, levels);
    ID3D11ShaderResourceView *made = NULL;
    require(ID3D11Device_CreateShaderResourceView(device, image, NULL, &made), "view a texture");
    return own(made);
}

static void create_targets(raw_objects *made, UINT size) {
    ID3D11Resource *depth = create_image(size, 1, D3D11_BIND_DEPTH_STENCIL, NULL);
    made->color = create_image(size, 1, D3D11_BIND_RENDER_TARGET, NULL);
    made->staging = create_image(size, 1, 0, NULL);
    require(ID3D11Device_CreateRenderTargetView(device, made->color, NULL, &made->color_view),
            "view the colour target");
    require(ID3D11Device_CreateDepthStencilView(device, depth, NULL, &made->depth_view),
            "view the depth target");
    own(made->color_view);
    own(made->depth_view);
}

static void create_vertex_stage(raw_objects *made) {
    const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(scene_vertex, position), 0, 0},
        {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, 0, offsetof(scene_vertex, uv), 0, 0},
    };
    const gesso_bytes code = raw_vertex_shader;
    require(
        ID3D11Device_CreateVertexShader(device, code.data, code.size, NULL, &made->vertex_shader),
        "create a vertex shader");
    require(ID3D11Device_CreateInputLayout(device, elements, COUNT_OF(elements), code.data,
                                           code.size, &made->layout),
            "create an input layout");
    own(made->vertex_shader);
    own(made->layout);
}

static ID3D11PixelShader *create_pixel_shader(gesso_bytes code) {
    ID3D11PixelShader *made = NULL;
    require(ID3D11Device_CreatePixelShader(device, code.data, code.size, NULL, &made),
            "create a pixel shader");
    return own(made);
}

static ID3D11SamplerState *create_sampler(void) {
    const D3D11_SAMPLER_DESC desc = {
        .Filter = D3D11_FILTER_MIN_MAG_MIP_LINEAR,
        .AddressU = D3D11_TEXTURE_ADDRESS_WRAP,
        .AddressV = D3D11_TEXTURE_ADDRESS_WRAP,
        .AddressW = D3D11_TEXTURE_ADDRESS_WRAP,
        .ComparisonFunc = D3D11_COMPARISON_NEVER,
        .MaxLOD = D3D11_FLOAT32_MAX,
    };
    ID3D11SamplerState *made = NULL;
    require(ID3D11Device_CreateSamplerState(device, &desc, &made), "create a sampler");
    return own(made);
}

/* Direct3D gives equal descriptions the same object, so pointers tell which binds to skip. */
static raw_pipeline create_states(const scene_pipeline *pipeline, bool scissored) {
    const D3D11_BLEND_DESC blend = {
        .RenderTarget[0] = {pipeline->blend, D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_INV_SRC_ALPHA,
                            D3D11_BLEND_OP_ADD, D3D11_BLEND_ONE, D3D11_BLEND_INV_SRC_ALPHA,
                            D3D11_BLEND_OP_ADD, D3D11_COLOR_WRITE_ENABLE_ALL},
    };
    const D3D11_RASTERIZER_DESC rasterizer = {
        .FillMode = D3D11_FILL_SOLID,
        .CullMode = pipeline->cull ? D3D11_CULL_BACK : D3D11_CULL_NONE,
        .FrontCounterClockwise = TRUE,
        .DepthClipEnable = TRUE,
        .ScissorEnable = scissored,
    };
    const D3D11_DEPTH_STENCIL_DESC depth = {
        .DepthEnable = pipeline->depth,
        .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
        .DepthFunc = D3D11_COMPARISON_LESS,
    };
    raw_pipeline made = {0};
    require(ID3D11Device_CreateBlendState(device, &blend, &made.blend), "create a blend state");
    require(ID3D11Device_CreateRasterizerState(device, &rasterizer, &made.rasterizer),
            "create a rasterizer state");
    require(ID3D11Device_CreateDepthStencilState(device, &depth, &made.depth),
            "create a depth state");
    own(made.blend);
    own(made.rasterizer);
    own(made.depth);
    return made;
}

static void create_pipelines(raw_objects *made, const scene *work) {
    ID3D11PixelShader *shaders[SHADING_COUNT];
    for (uint32_t i = 0; i < SHADING_COUNT; i++) {
        shaders[i] = create_pixel_shader(raw_fragment_shaders[i]);
    }
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        made->pipelines[i] = create_states(&work->pipelines[i], work->states != NULL);
        made->pipelines[i].shader = shaders[work->pipelines[i].shading];
    }
}

static ID3D11Query *create_fence(void) {
    const D3D11_QUERY_DESC desc = {.Query = D3D11_QUERY_EVENT};
    ID3D11Query *made = NULL;
    require(ID3D11Device_CreateQuery(device, &desc, &made), "create a query");
    return own(made);
}

void objects_create(raw_objects *made, const scene *work) {
    made->context = create_device();
    create_targets(made, work->size);
    create_vertex_stage(made);
    create_pipelines(made, work);
    made->sampler = create_sampler();
    made->uniforms = create_buffer(sizeof(scene_constants), D3D11_BIND_CONSTANT_BUFFER, NULL);
    made->data = create_buffer(sizeof(scene_constants), D3D11_BIND_CONSTANT_BUFFER, NULL);
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        made->fences[i] = create_fence();
    }
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        made->meshes[i] = create_mesh(&work->meshes[i]);
    }
    for (uint32_t i = 0; i < work->texture_count; i++) {
        made->textures[i] = create_texture(&work->textures[i]);
    }
}
