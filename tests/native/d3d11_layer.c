/* The layer's methods, which take the place of the device's and the context's. */
#include "d3d11_layer.h"

#include <gesso/native_d3d11.h>
#include <string.h>

static ID3D11DeviceVtbl real_device;
static ID3D11DeviceContext1Vtbl real_context;

/* Private data that only a device with `minimum_caps` has. */
static const GUID minimum_mark = {0x6765, 0x73, 0x736F, "minimum"};

enum { MAX_PATHS = 256, MAX_FRAMES = 48 };

static ULONG failed_paths[MAX_PATHS]; /* hashes of the stack */
static size_t path_count;
static HRESULT planned_failure;
static ID3D11Device *failed;

method *replace_method(const void *entry, method *replacement) {
    void *writable = (void *)entry;
    DWORD protection = 0;
    REQUIRE(VirtualProtect(writable, sizeof replacement, PAGE_EXECUTE_READWRITE, &protection));
    method *original = NULL;
    memcpy(&original, entry, sizeof original);
    memcpy(writable, &replacement, sizeof replacement);
    VirtualProtect(writable, sizeof replacement, protection, &protection);
    return original;
}

void forget_native_calls(void) {
    path_count = 0;
}

void fail_new_native_call(HRESULT result) {
    planned_failure = result;
    failed = NULL;
}

ID3D11Device *take_native_failure(void) {
    planned_failure = S_OK;
    return failed;
}

static bool comes_by_new_path(void) {
    void *frames[MAX_FRAMES];
    ULONG hash = 0;
    USHORT depth = CaptureStackBackTrace(0, MAX_FRAMES, frames, NULL);
    for (USHORT i = 0; i < depth; i++) {
        hash = hash * 31 + (ULONG)(uintptr_t)frames[i];
    }
    for (size_t i = 0; i < path_count; i++) {
        if (failed_paths[i] == hash) {
            return false;
        }
    }
    REQUIRE(path_count < MAX_PATHS);
    failed_paths[path_count++] = hash;
    return true;
}

static bool fails_now(ID3D11Device *device) {
    if (planned_failure != S_OK && !failed && comes_by_new_path()) {
        ID3D11Device_AddRef(device);
        failed = device;
    }
    return planned_failure != S_OK && failed;
}

static hardware hardware_of(ID3D11Device *device) {
    UINT size = 0;
    ID3D11Device_GetPrivateData(device, &minimum_mark, &size, NULL);
    return (hardware){.level = ID3D11Device_GetFeatureLevel(device), .has_options = size == 0};
}

static ID3D11Device *device_of(ID3D11DeviceContext1 *context) {
    ID3D11Device *device = NULL;
    ID3D11DeviceContext1_GetDevice(context, &device);
    ID3D11Device_Release(device); /* Gesso still holds it */
    return device;
}

static void check(bool allowed, const char *call) {
    if (!allowed) {
        FAIL("Windows would refuse this %s", call);
    }
}

/* ---- The device ---- */

#define LIST(...) __VA_ARGS__
#define CREATION(name, result, parameters, arguments, allowed) \
    static HRESULT STDMETHODCALLTYPE on_##name(ID3D11Device *device, LIST parameters, \
                                               ID3D11##result **made) { \
        check(allowed, #name); \
        if (fails_now(device)) { \
            *made = NULL; \
            return planned_failure; \
        } \
        return real_device.name(device, LIST arguments, made); \
    }
#define RESOURCE(result, desc_type, allowed) \
    CREATION(Create##result, result, (const desc_type *desc, const D3D11_SUBRESOURCE_DATA *data), \
             (desc, data), allowed)
#define VIEW(result, desc_type, allowed) \
    CREATION(Create##result, result, (ID3D11Resource * resource, const desc_type *desc), \
             (resource, desc), allowed)
#define STATE(result, desc_type, allowed) \
    CREATION(Create##result, result, (const desc_type *desc), (desc), allowed)
#define SHADER(result) \
    CREATION(Create##result, result, (const void *code, SIZE_T size, ID3D11ClassLinkage *linkage), \
             (code, size, linkage), allows_shader(hardware_of(device), code))

RESOURCE(Buffer, D3D11_BUFFER_DESC, allows_buffer(hardware_of(device), desc))
RESOURCE(Texture2D, D3D11_TEXTURE2D_DESC, allows_texture(hardware_of(device), desc))
RESOURCE(Texture3D, D3D11_TEXTURE3D_DESC, true)
VIEW(ShaderResourceView, D3D11_SHADER_RESOURCE_VIEW_DESC,
     allows_sampled_view(hardware_of(device), resource, desc))
VIEW(UnorderedAccessView, D3D11_UNORDERED_ACCESS_VIEW_DESC, true)
VIEW(RenderTargetView, D3D11_RENDER_TARGET_VIEW_DESC, true)
VIEW(DepthStencilView, D3D11_DEPTH_STENCIL_VIEW_DESC, allows_depth_view(hardware_of(device), desc))
STATE(BlendState, D3D11_BLEND_DESC, allows_blend(hardware_of(device), desc))
STATE(DepthStencilState, D3D11_DEPTH_STENCIL_DESC, true)
STATE(RasterizerState, D3D11_RASTERIZER_DESC, true)
STATE(SamplerState, D3D11_SAMPLER_DESC, true)
STATE(Query, D3D11_QUERY_DESC, true)
SHADER(VertexShader)
SHADER(PixelShader)
SHADER(ComputeShader)
CREATION(CreateInputLayout, InputLayout,
         (const D3D11_INPUT_ELEMENT_DESC *elements, UINT count, const void *code, SIZE_T size),
         (elements, count, code, size), true)

/* ---- The context ---- */

static HRESULT STDMETHODCALLTYPE on_Map(ID3D11DeviceContext1 *context, ID3D11Resource *resource,
                                        UINT subresource, D3D11_MAP kind, UINT flags,
                                        D3D11_MAPPED_SUBRESOURCE *mapped) {
    check(allows_map(hardware_of(device_of(context)), resource, kind), "Map");
    return fails_now(device_of(context))
               ? planned_failure
               : real_context.Map(context, resource, subresource, kind, flags, mapped);
}

static void STDMETHODCALLTYPE on_UpdateSubresource(ID3D11DeviceContext1 *context,
                                                   ID3D11Resource *target, UINT subresource,
                                                   const D3D11_BOX *box, const void *data,
                                                   UINT row_pitch, UINT depth_pitch) {
    check(allows_update(hardware_of(device_of(context)), target, subresource, box),
          "UpdateSubresource");
    real_context.UpdateSubresource(context, target, subresource, box, data, row_pitch, depth_pitch);
}

static void STDMETHODCALLTYPE on_UpdateSubresource1(ID3D11DeviceContext1 *context,
                                                    ID3D11Resource *target, UINT subresource,
                                                    const D3D11_BOX *box, const void *data,
                                                    UINT row_pitch, UINT depth_pitch, UINT flags) {
    check(allows_update(hardware_of(device_of(context)), target, subresource, box),
          "UpdateSubresource1");
    real_context.UpdateSubresource1(context, target, subresource, box, data, row_pitch, depth_pitch,
                                    flags);
}

static void STDMETHODCALLTYPE on_CopySubresourceRegion(ID3D11DeviceContext1 *context,
                                                       ID3D11Resource *target, UINT to, UINT x,
                                                       UINT y, UINT z, ID3D11Resource *source,
                                                       UINT from, const D3D11_BOX *box) {
    copy_call copy = {target, source, to, from, x, y, z, box};
    check(allows_copy(hardware_of(device_of(context)), &copy), "CopySubresourceRegion");
    real_context.CopySubresourceRegion(context, target, to, x, y, z, source, from, box);
}

#define CONSTANT_RANGES(name) \
    static void STDMETHODCALLTYPE on_##name(ID3D11DeviceContext1 *context, UINT slot, UINT count, \
                                            ID3D11Buffer *const *buffers, const UINT *first, \
                                            const UINT *sizes) { \
        check(hardware_of(device_of(context)).has_options && (*first | *sizes) % 16 == 0, #name); \
        real_context.name(context, slot, count, buffers, first, sizes); \
    }

CONSTANT_RANGES(VSSetConstantBuffers1)
CONSTANT_RANGES(PSSetConstantBuffers1)
CONSTANT_RANGES(CSSetConstantBuffers1)

/* ---- Putting them in place. A table outlasts its device, so it may have them already. ---- */

#define TAKE_OVER(table, name) replace_method(&(table)->name, (method *)on_##name)

static void take_over_device(const ID3D11DeviceVtbl *table) {
    if (table->CreateBuffer == on_CreateBuffer) {
        return;
    }
    real_device = *table;
    TAKE_OVER(table, CreateBuffer);
    TAKE_OVER(table, CreateTexture2D);
    TAKE_OVER(table, CreateTexture3D);
    TAKE_OVER(table, CreateShaderResourceView);
    TAKE_OVER(table, CreateUnorderedAccessView);
    TAKE_OVER(table, CreateRenderTargetView);
    TAKE_OVER(table, CreateDepthStencilView);
    TAKE_OVER(table, CreateBlendState);
    TAKE_OVER(table, CreateDepthStencilState);
    TAKE_OVER(table, CreateRasterizerState);
    TAKE_OVER(table, CreateSamplerState);
    TAKE_OVER(table, CreateQuery);
    TAKE_OVER(table, CreateVertexShader);
    TAKE_OVER(table, CreatePixelShader);
    TAKE_OVER(table, CreateComputeShader);
    TAKE_OVER(table, CreateInputLayout);
}

static void take_over_context(const ID3D11DeviceContext1Vtbl *table) {
    if (table->Map == on_Map) {
        return;
    }
    real_context = *table;
    TAKE_OVER(table, Map);
    TAKE_OVER(table, UpdateSubresource);
    TAKE_OVER(table, UpdateSubresource1);
    TAKE_OVER(table, CopySubresourceRegion);
    TAKE_OVER(table, VSSetConstantBuffers1);
    TAKE_OVER(table, PSSetConstantBuffers1);
    TAKE_OVER(table, CSSetConstantBuffers1);
}

static void watch(const gesso_desc *desc) {
    ID3D11Device *device = gesso_d3d11_get_device();
    if (desc->minimum_caps) {
        ID3D11Device_SetPrivateData(device, &minimum_mark, sizeof(bool), &desc->minimum_caps);
    }
    take_over_device(device->lpVtbl);
    take_over_context(((ID3D11DeviceContext1 *)gesso_d3d11_get_context())->lpVtbl);
}

__attribute__((constructor)) static void start_watching(void) {
    device_watcher = watch;
}
