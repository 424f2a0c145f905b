/* Buffers, and the views through which shaders see ranges of them as storage. */
#include "internal.h"

#include <string.h>

enum { KEPT_VIEWS = 32 };

typedef struct storage_view {
    size_t offset, size;
    ID3D11ShaderResourceView *raw, *typed;
    ID3D11UnorderedAccessView *written;
} storage_view;

typedef struct gso_storage_views {
    storage_view kept[KEPT_VIEWS];
    size_t oldest; /* the next to be replaced */
} gso_storage_views;

static UINT bind_flags(const gso_buffer *buffer) {
    UINT flags = 0;
    flags |= buffer->usage & GESSO_BUFFER_VERTEX ? D3D11_BIND_VERTEX_BUFFER : 0;
    flags |= buffer->usage & GESSO_BUFFER_INDEX ? D3D11_BIND_INDEX_BUFFER : 0;
    if ((buffer->usage & GSO_BUFFER_UNIFORM) && gso_d3d11.binds_constant_spans) {
        flags |= D3D11_BIND_CONSTANT_BUFFER;
    }
    if (buffer->usage & GESSO_BUFFER_STORAGE) {
        bool written = !buffer->ring && gso_d3d11.level >= D3D_FEATURE_LEVEL_11_0;
        flags |= D3D11_BIND_SHADER_RESOURCE | (written ? D3D11_BIND_UNORDERED_ACCESS : 0U);
    }
    return flags;
}

/* Appending by a map needs NO_OVERWRITE, which is optional for shader resources. */
static bool can_append(UINT flags) {
    return flags & D3D11_BIND_SHADER_RESOURCE ? gso_d3d11.appends_to_storage : flags != 0;
}

bool gso_create_api_buffer(gso_buffer *buffer) {
    api_buffer *api = &buffer->api;
    if (buffer->ring && (buffer->usage & GSO_BUFFER_UNIFORM) && !gso_d3d11.binds_constant_spans) {
        api->host = gso_allocate(buffer->size);
        return api->host != NULL;
    }
    D3D11_BUFFER_DESC desc = {.ByteWidth = (UINT)buffer->size, .BindFlags = bind_flags(buffer)};
    api->mappable = buffer->ring && can_append(desc.BindFlags);
    if (api->mappable) {
        desc.Usage = D3D11_USAGE_DYNAMIC;
        desc.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
    }
    if (!buffer->ring && (buffer->usage & GESSO_BUFFER_INDIRECT)) {
        desc.MiscFlags |= D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS;
    }
    if ((buffer->usage & GESSO_BUFFER_STORAGE) && gso_d3d11.level >= D3D_FEATURE_LEVEL_11_0) {
        desc.MiscFlags |= D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS;
    }
    if (buffer->usage & GESSO_BUFFER_STORAGE) {
        api->views = gso_allocate(sizeof *api->views);
        if (!api->views) {
            return false;
        }
    }
    HRESULT result = ID3D11Device_CreateBuffer(gso_d3d11.device, &desc, NULL, &api->buffer);
    if (!gso_com_check(result, "create buffer", buffer->label)) {
        gso_destroy_api_buffer(buffer);
        return false;
    }
    gso_d3d11_name(api->buffer, buffer->label);
    return true;
}

static void release_view(storage_view *view) {
    gso_com_release(view->raw);
    gso_com_release(view->typed);
    gso_com_release(view->written);
}

void gso_destroy_api_buffer(gso_buffer *buffer) {
    for (size_t i = 0; buffer->api.views && i < KEPT_VIEWS; i++) {
        release_view(&buffer->api.views->kept[i]);
    }
    gesso_free(buffer->api.views);
    gesso_free(buffer->api.host);
    gso_com_release(buffer->api.buffer);
    buffer->api = (api_buffer){0};
}

bool gso_fill_api_ring(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    if (buffer->api.host) {
        memcpy(buffer->api.host + offset, data.data, data.size);
        return true;
    }
    if (!buffer->api.mappable) {
        return gso_write_api_buffer(buffer, offset, data);
    }
    ID3D11Resource *resource = gso_d3d11_buffer_resource(buffer);
    D3D11_MAP kind = offset == 0 ? D3D11_MAP_WRITE_DISCARD : D3D11_MAP_WRITE_NO_OVERWRITE;
    D3D11_MAPPED_SUBRESOURCE mapped;
    HRESULT result = ID3D11DeviceContext1_Map(gso_d3d11.context, resource, 0, kind, 0, &mapped);
    if (!gso_com_check(result, "map buffer", buffer->label)) {
        return false;
    }
    memcpy((uint8_t *)mapped.pData + offset, data.data, data.size);
    ID3D11DeviceContext1_Unmap(gso_d3d11.context, resource, 0);
    return true;
}

bool gso_write_api_buffer(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    D3D11_BOX box = gso_d3d11_buffer_box(offset, data.size);
    /* Only the 11.1 call can write part of a constant buffer. */
    ID3D11DeviceContext1_UpdateSubresource1(gso_d3d11.context, gso_d3d11_buffer_resource(buffer), 0,
                                            &box, data.data, 0, 0, 0);
    return true;
}

void gso_copy_api_buffer(gso_buffer *target, size_t offset, gso_buffer_span source) {
    D3D11_BOX box = gso_d3d11_buffer_box(source.offset, source.size);
    ID3D11DeviceContext1_CopySubresourceRegion(gso_d3d11.context, gso_d3d11_buffer_resource(target),
                                               0, (UINT)offset, 0, 0,
                                               gso_d3d11_buffer_resource(source.buffer), 0, &box);
}

/* The context holds a reference of its own, so a view can be replaced while it is bound. */
static storage_view *find_view(gso_buffer_span span) {
    gso_storage_views *views = span.buffer->api.views;
    for (size_t i = 0; i < KEPT_VIEWS; i++) {
        if (views->kept[i].offset == span.offset && views->kept[i].size == span.size) {
            return &views->kept[i];
        }
    }
    storage_view *view = &views->kept[views->oldest];
    views->oldest = (views->oldest + 1) % KEPT_VIEWS;
    release_view(view);
    *view = (storage_view){.offset = span.offset, .size = span.size};
    return view;
}

static UINT words(size_t bytes) {
    return (UINT)(bytes / sizeof(uint32_t));
}

static D3D11_SHADER_RESOURCE_VIEW_DESC describe_read_view(gso_buffer_span span, bool typed) {
    if (typed) {
        return (D3D11_SHADER_RESOURCE_VIEW_DESC){
            .Format = DXGI_FORMAT_R32_UINT,
            .ViewDimension = D3D11_SRV_DIMENSION_BUFFER,
            .Buffer = {.FirstElement = words(span.offset), .NumElements = words(span.size)}};
    }
    return (D3D11_SHADER_RESOURCE_VIEW_DESC){
        .Format = DXGI_FORMAT_R32_TYPELESS,
        .ViewDimension = D3D11_SRV_DIMENSION_BUFFEREX,
        .BufferEx = {words(span.offset), words(span.size), D3D11_BUFFEREX_SRV_FLAG_RAW}};
}

ID3D11ShaderResourceView *gso_d3d11_read_view(gso_buffer_span span, bool typed) {
    storage_view *view = find_view(span);
    ID3D11ShaderResourceView **read = typed ? &view->typed : &view->raw;
    if (!*read) {
        D3D11_SHADER_RESOURCE_VIEW_DESC desc = describe_read_view(span, typed);
        HRESULT result = ID3D11Device_CreateShaderResourceView(
            gso_d3d11.device, gso_d3d11_buffer_resource(span.buffer), &desc, read);
        gso_com_check(result, "create a view of buffer", span.buffer->label);
    }
    return *read;
}

ID3D11UnorderedAccessView *gso_d3d11_written_view(gso_buffer_span span) {
    storage_view *view = find_view(span);
    if (!view->written) {
        D3D11_UNORDERED_ACCESS_VIEW_DESC desc = {
            .Format = DXGI_FORMAT_R32_TYPELESS,
            .ViewDimension = D3D11_UAV_DIMENSION_BUFFER,
            .Buffer = {words(span.offset), words(span.size), D3D11_BUFFER_UAV_FLAG_RAW}};
        HRESULT result = ID3D11Device_CreateUnorderedAccessView(
            gso_d3d11.device, gso_d3d11_buffer_resource(span.buffer), &desc, &view->written);
        gso_com_check(result, "create a view of buffer", span.buffer->label);
    }
    return view->written;
}

/* Only an unordered access view can be cleared. */
bool gso_clear_api_buffer(gso_buffer_span span, uint32_t value) {
    bool viewable = bind_flags(span.buffer) & D3D11_BIND_UNORDERED_ACCESS &&
                    span.offset % D3D11_RAW_UAV_SRV_BYTE_ALIGNMENT == 0 &&
                    words(span.size) <= 1U << D3D11_REQ_BUFFER_RESOURCE_TEXEL_COUNT_2_TO_EXP;
    ID3D11UnorderedAccessView *view = viewable ? gso_d3d11_written_view(span) : NULL;
    if (view) {
        const UINT values[4] = {value, value, value, value};
        ID3D11DeviceContext1_ClearUnorderedAccessViewUint(gso_d3d11.context, view, values);
    }
    return view != NULL;
}

bool gso_d3d11_create_constants(gso_buffer *buffer, const char *label) {
    static const uint8_t zeros[GSO_D3D11_CONSTANT_STEP];
    *buffer = (gso_buffer){.size = sizeof zeros, .usage = GSO_BUFFER_UNIFORM, .label = label};
    return gso_create_api_buffer(buffer) && gso_write_api_buffer(buffer, 0, GESSO_BYTES(zeros));
}
