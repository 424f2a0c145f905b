#include "objects.h"

#include "raw/batches.h"
#include "raw/shaders.h"
#include "support.h"

#include <dxgi.h>
#include <string.h>

enum { MAX_OBJECTS = 4 * (SCENE_MAX_MESHES + SCENE_MAX_TEXTURES) };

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

static ID3D11Buffer *create_described(const D3D11_BUFFER_DESC *desc, const void *data) {
    const D3D11_SUBRESOURCE_DATA contents = {.pSysMem = data};
    ID3D11Buffer *made = NULL;
    require(ID3D11Device_CreateBuffer(device, desc, data ? &contents : NULL, &made),
            "create a buffer");
    return own(made);
}

ID3D11Buffer *create_buffer(size_t size, UINT binding, const void *data) {
    const D3D11_BUFFER_DESC desc = {
        .ByteWidth = (UINT)size,
        .Usage = data ? D3D11_USAGE_IMMUTABLE : D3D11_USAGE_DYNAMIC,
        .BindFlags = binding,
        .CPUAccessFlags = data ? 0 : D3D11_CPU_ACCESS_WRITE,
    };
    return create_described(&desc, data);
}

ID3D11Buffer *create_commands(const scene_pass *pass) {
    const D3D11_BUFFER_DESC desc = {
        .ByteWidth = (UINT)scene_command_bytes(pass),
        .BindFlags = D3D11_BIND_UNORDERED_ACCESS,
        .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS,
    };
    return create_described(&desc, pass->commands);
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
        .Format = binding & D3D11_BIND_DEPTH_STENCIL ? DXGI_FORMAT_R32_TYPELESS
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

static ID3D11ShaderResourceView *view_of(ID3D11Resource *image,
                                         const D3D11_SHADER_RESOURCE_VIEW_DESC *desc) {
    ID3D11ShaderResourceView *made = NULL;
    require(ID3D11Device_CreateShaderResourceView(device, image, desc, &made), "view a texture");
    return own(made);
}

static ID3D11ShaderResourceView *create_array(const scene_texture *texture) {
    const UINT size = texture->size;
    const size_t layer_bytes = scene_texel_bytes(texture) / texture->layers;
    const D3D11_SHADER_RESOURCE_VIEW_DESC desc = {
        .Format = DXGI_FORMAT_R8G8B8A8_UNORM,
        .ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
        .Texture2DArray = {.MipLevels = 1, .ArraySize = texture->layers},
    };
    D3D11_SUBRESOURCE_DATA layers[SCENE_MAX_TEXTURES];
    for (uint32_t i = 0; i < texture->layers; i++) {
        layers[i] = (D3D11_SUBRESOURCE_DATA){texture->texels + i * layer_bytes,
                                             size * SCENE_TEXEL_BYTES, 0};
    }
    return view_of(create_image(size, size, 1, texture->layers, D3D11_BIND_SHADER_RESOURCE, layers),
                   &desc);
}

ID3D11ShaderResourceView *create_texture(const scene_texture *texture) {
    if (texture->layers) {
        return create_array(texture);
    }
    D3D11_SUBRESOURCE_DATA levels[SCENE_MAX_LEVELS];
    for (uint32_t level = 0; level < texture->levels; level++) {
        levels[level] = (D3D11_SUBRESOURCE_DATA){
            .pSysMem = texture->texels + texture->offsets[level],
            .SysMemPitch = (texture->size >> level) * SCENE_TEXEL_BYTES,
        };
    }
    return view_of(create_image(texture->size, texture->size, texture->levels, 1,
                                D3D11_BIND_SHADER_RESOURCE, levels),
                   NULL);
}

raw_target create_target(const scene *work, uint32_t target) {
    static const D3D11_DEPTH_STENCIL_VIEW_DESC as_depth = {
        .Format = DXGI_FORMAT_D32_FLOAT, .ViewDimension = D3D11_DSV_DIMENSION_TEXTURE2D};
    static const D3D11_SHADER_RESOURCE_VIEW_DESC as_shadow_map = {.Format = DXGI_FORMAT_R32_FLOAT,
                                                                  .ViewDimension =
                                                                      D3D11_SRV_DIMENSION_TEXTURE2D,
                                                                  .Texture2D.MipLevels = 1};
    const bool depth = scene_is_depth(target);
    const UINT sampled = target >= TARGET_SHADOWS ? D3D11_BIND_SHADER_RESOURCE : 0;
    const UINT drawn = depth ? D3D11_BIND_DEPTH_STENCIL : D3D11_BIND_RENDER_TARGET;
    raw_target made = {.image =
                           create_image(work->width, work->height, 1, 1, drawn | sampled, NULL)};
    if (depth) {
        require(
            ID3D11Device_CreateDepthStencilView(device, made.image, &as_depth, &made.depth_view),
            "view a depth target");
        own(made.depth_view);
    } else {
        require(ID3D11Device_CreateRenderTargetView(device, made.image, NULL, &made.color_view),
                "view a colour target");
        own(made.color_view);
    }
    if (sampled) {
        made.sampled_view = view_of(made.image, depth ? &as_shadow_map : NULL);
    }
    return made;
}

ID3D11Resource *create_staging_picture(const scene *work) {
    return create_image(work->width, work->height, 1, 1, 0, NULL);
}

static void create_vertex_stage(raw_pipeline *made, gesso_bytes code, UINT row_bytes) {
    static const DXGI_FORMAT floats[] = {DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R32G32_FLOAT,
                                         DXGI_FORMAT_R32G32B32_FLOAT,
                                         DXGI_FORMAT_R32G32B32A32_FLOAT};
    D3D11_INPUT_ELEMENT_DESC elements[FIRST_ROW_LOCATION + MAX_ROW_ATTRIBUTES] = {
        {"POSITION", 0, floats[2], 0, offsetof(scene_vertex, position), 0, 0},
        {"TEXCOORD", 0, floats[1], 0, offsetof(scene_vertex, uv), 0, 0},
    };
    UINT attributes = FIRST_ROW_LOCATION;
    for (UINT offset = 0; offset < row_bytes; offset += ROW_ATTRIBUTE_BYTES) {
        const UINT index = offset / ROW_ATTRIBUTE_BYTES;
        const DXGI_FORMAT format = floats[floats_at(offset, row_bytes) - 1];
        elements[attributes++] = (D3D11_INPUT_ELEMENT_DESC){
            "ROW", index, format, 1, offset, D3D11_INPUT_PER_INSTANCE_DATA, 1};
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

ID3D11SamplerState *create_sampler(bool compares) {
    const D3D11_SAMPLER_DESC desc = {
        .Filter =
            compares ? D3D11_FILTER_COMPARISON_MIN_MAG_MIP_LINEAR : D3D11_FILTER_MIN_MAG_MIP_LINEAR,
        .AddressU = D3D11_TEXTURE_ADDRESS_WRAP,
        .AddressV = D3D11_TEXTURE_ADDRESS_WRAP,
        .AddressW = D3D11_TEXTURE_ADDRESS_WRAP,
        .ComparisonFunc = compares ? D3D11_COMPARISON_LESS : D3D11_COMPARISON_NEVER,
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

/* Pipelines share each stage for which they have the same code. */
static void add_stages(raw_pipeline *made, const scene *work, uint32_t index, bool batched) {
    const raw_shaders *code = batched ? batched_shaders : single_shaders;
    const scene_shading shading = work->pipelines[index].shading;
    raw_pipeline *next = &made[index];
    for (uint32_t i = 0; i < index; i++) {
        const scene_shading earlier = work->pipelines[i].shading;
        if (code[earlier].vertex.data == code[shading].vertex.data) {
            next->vertex_shader = made[i].vertex_shader;
            next->layout = made[i].layout;
        }
        if (earlier == shading) {
            next->pixel_shader = made[i].pixel_shader;
        }
    }
    if (!next->vertex_shader) {
        const UINT row_bytes = batched ? row_bytes_of(shading) : 0;
        create_vertex_stage(next, code[shading].vertex,
                            shading == SHADING_PLACED && !batched ? sizeof(float) : row_bytes);
    }
    if (!next->pixel_shader && shading != SHADING_DEPTH) {
        next->pixel_shader = create_pixel_shader(code[shading].fragment);
    }
}

void create_pipelines(raw_pipeline *made, const scene *work, bool batched) {
    const bool scissored = !batched && work->passes[work->pass_count - 1].states;
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        made[i] = create_states(&work->pipelines[i], scissored);
        add_stages(made, work, i, batched);
    }
}

ID3D11Query *create_fence(void) {
    const D3D11_QUERY_DESC desc = {.Query = D3D11_QUERY_EVENT};
    ID3D11Query *made = NULL;
    require(ID3D11Device_CreateQuery(device, &desc, &made), "create a query");
    return own(made);
}
