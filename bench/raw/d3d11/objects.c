#include "objects.h"

#include "raw/batches.h"
#include "raw/shaders.h"
#include "support.h"

#include <dxgi.h>
#include <string.h>

enum { MAX_OBJECTS = 2 * (SCENE_MAX_MESHES + SCENE_MAX_TEXTURES) + 8 * SCENE_MAX_PIPELINES + 64 };

ID3D11DeviceContext *context;

static ID3D11Device *device;
static IUnknown *owned[MAX_OBJECTS];
static size_t owned_count;

void require(HRESULT result, const char *action) {
    if (FAILED(result)) {
        fail("raw Direct3D could not %s: HRESULT 0x%08lx", action, (unsigned long)result);
    }
}

/* Returns `object`, which release_objects will release. */
static void *own(void *object) {
    owned[owned_count++] = object;
    return object;
}

size_t count_objects(void) {
    return owned_count;
}

void release_objects(size_t remaining) {
    while (owned_count > remaining) {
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
        char name[sizeof desc.Description * 2] = "";
        require(IDXGIAdapter_GetDesc(adapter, &desc), "describe an adapter");
        WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, name, sizeof name - 1, NULL, NULL);
        if (strcmp(name, wanted) == 0) {
            return own(adapter);
        }
        IDXGIAdapter_Release(adapter);
    }
    fail("raw Direct3D finds no adapter named '%s'", wanted);
}

void create_device(const char *adapter) {
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;

    require(D3D11CreateDevice(find_adapter(adapter), D3D_DRIVER_TYPE_UNKNOWN, NULL,
                              D3D11_CREATE_DEVICE_SINGLETHREADED, &level, 1, D3D11_SDK_VERSION,
                              &device, NULL, &context),
            "create a device");
    own(device);
    own(context);
}

ID3D11Buffer *create_buffer(size_t size, UINT binding, const void *data) {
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

raw_mesh create_mesh(const scene_mesh *mesh) {
    return (raw_mesh){
        .vertices =
            create_buffer(scene_vertex_bytes(mesh), D3D11_BIND_VERTEX_BUFFER, mesh->vertices),
        .indices = create_buffer(scene_index_bytes(mesh), D3D11_BIND_INDEX_BUFFER, mesh->indices),
        .index_count = mesh->index_count,
        .index_format = mesh->index_size == 2 ? DXGI_FORMAT_R16_UINT : DXGI_FORMAT_R32_UINT,
    };
}

/* Without a binding, it is for the CPU to read. */
static ID3D11Resource *create_image(UINT width, UINT height, UINT levels, UINT layers, UINT binding,
                                    const D3D11_SUBRESOURCE_DATA *data) {
    const D3D11_USAGE usage = data ? D3D11_USAGE_IMMUTABLE : D3D11_USAGE_DEFAULT;
    const D3D11_TEXTURE2D_DESC desc = {
        .Width = width,
        .Height = height,
        .MipLevels = levels,
        .ArraySize = layers,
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

ID3D11ShaderResourceView *create_texture(const scene_texture *texture) {
    D3D11_SUBRESOURCE_DATA levels[SCENE_MAX_LEVELS];
    for (uint32_t level = 0; level < texture->levels; level++) {
        levels[level] = (D3D11_SUBRESOURCE_DATA){
            .pSysMem = texture->texels + texture->offsets[level],
            .SysMemPitch = (texture->size >> level) * SCENE_TEXEL_BYTES,
        };
    }
    ID3D11Resource *image = create_image(texture->size, texture->size, texture->levels, 1,
                                         D3D11_BIND_SHADER_RESOURCE, levels);
    ID3D11ShaderResourceView *made = NULL;
    require(ID3D11Device_CreateShaderResourceView(device, image, NULL, &made), "view a texture");
    return own(made);
}

ID3D11ShaderResourceView *create_texture_array(const scene *work) {
    const UINT size = work->textures[0].size;
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {
        .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
        .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
        .Texture2DArray = {.MipLevels = 1, .ArraySize = work->texture_count},
    };
    D3D11_SUBRESOURCE_DATA layers[SCENE_MAX_TEXTURES];
    for (uint32_t i = 0; i < work->texture_count; i++) {
        layers[i] = (D3D11_SUBRESOURCE_DATA){work->textures[i].texels, size * SCENE_TEXEL_BYTES, 0};
    }
    ID3D11Resource *image =
        create_image(size, size, 1, work->texture_count, D3D11_BIND_SHADER_RESOURCE, layers);
    ID3D11ShaderResourceView *made = NULL;
    require(ID3D11Device_CreateShaderResourceView(device, image, &desc, &made), "view an array");
    return own(made);
}

raw_target create_target(const scene *work) {
    ID3D11Resource *depth =
        create_image(work->width, work->height, 1, 1, D3D11_BIND_DEPTH_STENCIL, NULL);
    raw_target made = {
        .color = create_image(work->width, work->height, 1, 1, D3D11_BIND_RENDER_TARGET, NULL),
    };
    require(ID3D11Device_CreateRenderTargetView(device, made.color, NULL, &made.color_view),
            "view the colour target");
    require(ID3D11Device_CreateDepthStencilView(device, depth, NULL, &made.depth_view),
            "view the depth target");
    own(made.color_view);
    own(made.depth_view);
    return made;
}

ID3D11Resource *create_staging_picture(const scene *work) {
    return create_image(work->width, work->height, 1, 1, 0, NULL);
}

static void create_vertex_stage(raw_pipelines *made, gesso_bytes code, UINT attributes) {
    D3D11_INPUT_ELEMENT_DESC elements[FIRST_ROW_LOCATION + ROW_ATTRIBUTES] = {
        {"POSITION", 0, DXGI_FORMAT_R32G32B32_FLOAT, 0, offsetof(scene_vertex, position), 0, 0},
        {"TEXCOORD", 0, DXGI_FORMAT_R32G32_FLOAT, 0, offsetof(scene_vertex, uv), 0, 0},
    };
    for (UINT i = 0; i < ROW_ATTRIBUTES; i++) {
        const DXGI_FORMAT format =
            i + 1 < ROW_ATTRIBUTES ? DXGI_FORMAT_R32G32B32A32_FLOAT : DXGI_FORMAT_R32_FLOAT;
        elements[FIRST_ROW_LOCATION + i] = (D3D11_INPUT_ELEMENT_DESC){
            "ROW", i, format, 1, i * ROW_ATTRIBUTE_BYTES, D3D11_INPUT_PER_INSTANCE_DATA, 1};
    }
    require(
        ID3D11Device_CreateVertexShader(device, code.data, code.size, NULL, &made->vertex_shader),
        "create a vertex shader");
    require(ID3D11Device_CreateInputLayout(device, elements, attributes, code.data, code.size,
                                           &made->layout),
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

ID3D11SamplerState *create_sampler(void) {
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

raw_pipelines create_pipelines(const scene *work, bool batched) {
    const raw_shaders *code = batched ? &batched_shaders : &single_shaders;
    ID3D11PixelShader *shaders[SHADING_COUNT] = {0};
    raw_pipelines made = {0};
    create_vertex_stage(&made, code->vertex, FIRST_ROW_LOCATION + (batched ? ROW_ATTRIBUTES : 0));
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        const scene_shading shading = work->pipelines[i].shading;
        if (!shaders[shading]) {
            shaders[shading] = create_pixel_shader(code->fragments[shading]);
        }
        made.each[i] = create_states(&work->pipelines[i], work->states != NULL);
        made.each[i].shader = shaders[shading];
    }
    return made;
}

ID3D11Query *create_fence(void) {
    const D3D11_QUERY_DESC desc = {.Query = D3D11_QUERY_EVENT};
    ID3D11Query *made = NULL;
    require(ID3D11Device_CreateQuery(device, &desc, &made), "create a query");
    return own(made);
}
