/* Rules from the documentation of Direct3D 11 that only Windows enforces. */
#include "d3d11_layer.h"

#include <string.h>

enum { BLOCK = 4, CONSTANT_BYTES = 16 };

/* One subresource of any resource. A buffer is a row of bytes. */
typedef struct shape {
    D3D11_RESOURCE_DIMENSION dimension;
    UINT width, height, depth;
    UINT block, samples;
    UINT binds, flags;
} shape;

static bool is_level_11_format(DXGI_FORMAT format) {
    return format >= DXGI_FORMAT_BC6H_TYPELESS && format <= DXGI_FORMAT_BC7_UNORM_SRGB;
}

static UINT block_of(DXGI_FORMAT format) {
    bool early = format >= DXGI_FORMAT_BC1_TYPELESS && format <= DXGI_FORMAT_BC5_SNORM;
    return early || is_level_11_format(format) ? BLOCK : 1;
}

/* What is stored of a side: whole blocks. */
static UINT stored_side(UINT top, UINT level, UINT block) {
    UINT side = top >> level ? top >> level : 1;
    return (side + block - 1) / block * block;
}

static shape shape_of(ID3D11Resource *resource, UINT subresource) {
    shape found = {.height = 1, .depth = 1, .block = 1, .samples = 1};
    ID3D11Resource_GetType(resource, &found.dimension);
    if (found.dimension == D3D11_RESOURCE_DIMENSION_BUFFER) {
        D3D11_BUFFER_DESC desc;
        ID3D11Buffer_GetDesc((ID3D11Buffer *)resource, &desc);
        found.width = desc.ByteWidth;
        found.binds = desc.BindFlags;
    } else if (found.dimension == D3D11_RESOURCE_DIMENSION_TEXTURE3D) {
        D3D11_TEXTURE3D_DESC desc;
        ID3D11Texture3D_GetDesc((ID3D11Texture3D *)resource, &desc);
        found.block = block_of(desc.Format);
        found.width = stored_side(desc.Width, subresource, found.block);
        found.height = stored_side(desc.Height, subresource, found.block);
        found.depth = stored_side(desc.Depth, subresource, 1);
    } else {
        D3D11_TEXTURE2D_DESC desc;
        ID3D11Texture2D_GetDesc((ID3D11Texture2D *)resource, &desc);
        found.block = block_of(desc.Format);
        found.width = stored_side(desc.Width, subresource % desc.MipLevels, found.block);
        found.height = stored_side(desc.Height, subresource % desc.MipLevels, found.block);
        found.samples = desc.SampleDesc.Count;
        found.binds = desc.BindFlags;
        found.flags = desc.MiscFlags;
    }
    return found;
}

/* Asking for a library that is not there is slow. */
static bool is_wined3d(void) {
    static int known = -1;
    if (known < 0) {
        known = GetModuleHandleW(L"wined3d.dll") != NULL;
    }
    return known;
}

static D3D11_BOX all_of(const shape *whole) {
    return (D3D11_BOX){.right = whole->width, .bottom = whole->height, .back = whole->depth};
}

static bool is_all_of(const shape *whole, const D3D11_BOX *box) {
    D3D11_BOX all = all_of(whole);
    return memcmp(box, &all, sizeof all) == 0;
}

/* Wine's own Direct3D wants a box to stop at the level's edge, so there it need not end a block. */
static bool holds(const shape *whole, const D3D11_BOX *box) {
    UINT ends = is_wined3d() ? 0 : box->right | box->bottom;
    return box->right <= whole->width && box->bottom <= whole->height &&
           box->back <= whole->depth && (box->left | box->top | ends) % whole->block == 0;
}

bool allows_buffer(hardware on, const D3D11_BUFFER_DESC *desc) {
    if (desc->BindFlags & D3D11_BIND_CONSTANT_BUFFER) {
        UINT constants = desc->ByteWidth / CONSTANT_BYTES;
        return desc->BindFlags == D3D11_BIND_CONSTANT_BUFFER &&
               desc->ByteWidth % CONSTANT_BYTES == 0 &&
               (on.has_options || constants <= D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT);
    }
    return on.level >= D3D_FEATURE_LEVEL_11_0 ||
           !((desc->BindFlags & D3D11_BIND_UNORDERED_ACCESS) ||
             (desc->MiscFlags & (D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS |
                                 D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS)));
}

static bool fits_level_10_0(const D3D11_TEXTURE2D_DESC *desc) {
    UINT both = D3D11_BIND_DEPTH_STENCIL | D3D11_BIND_SHADER_RESOURCE;
    return (desc->SampleDesc.Count == 1 || (desc->BindFlags & both) != both) &&
           (!(desc->MiscFlags & D3D11_RESOURCE_MISC_TEXTURECUBE) ||
            desc->ArraySize == GESSO_CUBE_FACES);
}

static bool fits_level_10_1(const D3D11_TEXTURE2D_DESC *desc) {
    return desc->Width <= D3D10_REQ_TEXTURE2D_U_OR_V_DIMENSION &&
           desc->Height <= D3D10_REQ_TEXTURE2D_U_OR_V_DIMENSION &&
           desc->ArraySize <= D3D10_REQ_TEXTURE2D_ARRAY_AXIS_DIMENSION &&
           !(desc->BindFlags & D3D11_BIND_UNORDERED_ACCESS) && !is_level_11_format(desc->Format);
}

bool allows_texture(hardware on, const D3D11_TEXTURE2D_DESC *desc) {
    return (desc->Width | desc->Height) % block_of(desc->Format) == 0 &&
           (on.level >= D3D_FEATURE_LEVEL_11_0 || fits_level_10_1(desc)) &&
           (on.level >= D3D_FEATURE_LEVEL_10_1 || fits_level_10_0(desc));
}

bool allows_sampled_view(hardware on, ID3D11Resource *resource,
                         const D3D11_SHADER_RESOURCE_VIEW_DESC *desc) {
    bool cube = shape_of(resource, 0).flags & D3D11_RESOURCE_MISC_TEXTURECUBE;
    return on.level >= D3D_FEATURE_LEVEL_10_1 || !cube || !desc ||
           desc->ViewDimension == D3D11_SRV_DIMENSION_TEXTURECUBE;
}

bool allows_depth_view(hardware on, const D3D11_DEPTH_STENCIL_VIEW_DESC *desc) {
    return on.level >= D3D_FEATURE_LEVEL_11_0 || !desc || desc->Flags == 0;
}

bool allows_blend(hardware on, const D3D11_BLEND_DESC *desc) {
    bool alike = true;
    for (size_t i = 1; desc->IndependentBlendEnable && i < COUNT_OF(desc->RenderTarget); i++) {
        const D3D11_RENDER_TARGET_BLEND_DESC *one = &desc->RenderTarget[0];
        const D3D11_RENDER_TARGET_BLEND_DESC *other = &desc->RenderTarget[i];
        alike = alike && one->SrcBlend == other->SrcBlend && one->DestBlend == other->DestBlend &&
                one->BlendOp == other->BlendOp && one->SrcBlendAlpha == other->SrcBlendAlpha &&
                one->DestBlendAlpha == other->DestBlendAlpha &&
                one->BlendOpAlpha == other->BlendOpAlpha;
    }
    return alike || on.level >= D3D_FEATURE_LEVEL_10_1;
}

static uint32_t word_at(const void *bytes, size_t offset) {
    uint32_t word;
    memcpy(&word, (const uint8_t *)bytes + offset, sizeof word);
    return word;
}

/* The code's chunk starts with its model, as two hexadecimal digits. */
bool allows_shader(hardware on, const void *code) {
    enum { CHUNK_COUNT = 28, CHUNK_OFFSETS = 32, CHUNK_HEADER = 8 };
    uint32_t best = on.level >= D3D_FEATURE_LEVEL_11_0   ? 0x50
                    : on.level == D3D_FEATURE_LEVEL_10_1 ? 0x41
                                                         : 0x40;
    for (size_t i = 0; i < word_at(code, CHUNK_COUNT); i++) {
        const uint8_t *chunk = (const uint8_t *)code + word_at(code, CHUNK_OFFSETS + i * 4);
        if (memcmp(chunk, "SHDR", 4) == 0 || memcmp(chunk, "SHEX", 4) == 0) {
            return chunk[CHUNK_HEADER] <= best;
        }
    }
    return false;
}

bool allows_map(hardware on, ID3D11Resource *resource, D3D11_MAP kind) {
    UINT optional = D3D11_BIND_CONSTANT_BUFFER | D3D11_BIND_SHADER_RESOURCE;
    return on.has_options || kind != D3D11_MAP_WRITE_NO_OVERWRITE ||
           !(shape_of(resource, 0).binds & optional);
}

static bool can_write(hardware on, const shape *target, const D3D11_BOX *box) {
    return holds(target, box) && (on.has_options || is_all_of(target, box) ||
                                  !(target->binds & D3D11_BIND_CONSTANT_BUFFER));
}

bool allows_update(hardware on, ID3D11Resource *target, UINT subresource, const D3D11_BOX *box) {
    shape whole = shape_of(target, subresource);
    return whole.samples == 1 && !(whole.binds & D3D11_BIND_DEPTH_STENCIL) &&
           (!box || can_write(on, &whole, box));
}

/* Gesso has depth targets of its own only under Wine, which copies depth at any level. */
static bool is_stand_in(ID3D11Resource *resource) {
    char name[sizeof "gesso target"] = "";
    UINT size = sizeof name - 1;
    ID3D11Resource_GetPrivateData(resource, &WKPDID_D3DDebugObjectName, &size, name);
    return strcmp(name, "gesso target") == 0 && is_wined3d();
}

bool allows_copy(hardware on, const copy_call *copy) {
    shape source = shape_of(copy->source, copy->source_subresource);
    shape target = shape_of(copy->target, copy->target_subresource);
    D3D11_BOX from = copy->box ? *copy->box : all_of(&source);
    D3D11_BOX to = {.left = copy->x,
                    .top = copy->y,
                    .front = copy->z,
                    .right = copy->x + from.right - from.left,
                    .bottom = copy->y + from.bottom - from.top,
                    .back = copy->z + from.back - from.front};
    bool only_whole =
        (source.binds | target.binds) & D3D11_BIND_DEPTH_STENCIL || source.samples > 1;
    bool copies_depth = on.level >= D3D_FEATURE_LEVEL_10_1 ||
                        (only_whole && (is_stand_in(copy->source) || is_stand_in(copy->target)));
    if (only_whole && (copy->box || !is_all_of(&target, &to) || !copies_depth)) {
        return false;
    }
    return source.dimension == target.dimension && source.samples == target.samples &&
           (copy->source != copy->target || copy->source_subresource != copy->target_subresource) &&
           holds(&source, &from) && can_write(on, &target, &to);
}
