/* Samplers. */
#include "internal.h"

#include <string.h>

static const D3D11_TEXTURE_ADDRESS_MODE wraps[GESSO_WRAP_COUNT] = {
    [GESSO_WRAP_REPEAT] = D3D11_TEXTURE_ADDRESS_WRAP,
    [GESSO_WRAP_CLAMP] = D3D11_TEXTURE_ADDRESS_CLAMP,
    [GESSO_WRAP_MIRROR] = D3D11_TEXTURE_ADDRESS_MIRROR,
    [GESSO_WRAP_BORDER] = D3D11_TEXTURE_ADDRESS_BORDER,
};

static const float borders[GESSO_BORDER_COUNT][4] = {
    [GESSO_BORDER_TRANSPARENT] = {0, 0, 0, 0},
    [GESSO_BORDER_BLACK] = {0, 0, 0, 1},
    [GESSO_BORDER_WHITE] = {1, 1, 1, 1},
};

/* The filters are a bit field, in which these are the single bits. */
static D3D11_FILTER filter_of(const gesso_sampler_desc *desc) {
    UINT bits = desc->anisotropy > 1 ? D3D11_FILTER_ANISOTROPIC : 0;
    bits |= desc->min_filter == GESSO_FILTER_LINEAR ? D3D11_FILTER_MIN_LINEAR_MAG_MIP_POINT : 0;
    bits |=
        desc->mag_filter == GESSO_FILTER_LINEAR ? D3D11_FILTER_MIN_POINT_MAG_LINEAR_MIP_POINT : 0;
    bits |= desc->mip_filter == GESSO_FILTER_LINEAR ? D3D11_FILTER_MIN_MAG_POINT_MIP_LINEAR : 0;
    bits |= desc->compare != GESSO_COMPARE_NONE ? D3D11_FILTER_COMPARISON_MIN_MAG_MIP_POINT : 0;
    return (D3D11_FILTER)bits;
}

bool gso_create_api_sampler(gso_sampler *sampler) {
    const gesso_sampler_desc *wanted = &sampler->desc;
    D3D11_SAMPLER_DESC desc = {.Filter = filter_of(wanted),
                               .AddressU = wraps[wanted->wrap_u],
                               .AddressV = wraps[wanted->wrap_v],
                               .AddressW = wraps[wanted->wrap_w],
                               .MipLODBias = wanted->lod_bias,
                               .MaxAnisotropy = GSO_MAX(wanted->anisotropy, 1),
                               .ComparisonFunc = gso_d3d11_comparison(wanted->compare),
                               .MinLOD = wanted->min_lod,
                               .MaxLOD = wanted->max_lod.value};
    memcpy(desc.BorderColor, borders[wanted->border], sizeof desc.BorderColor);
    HRESULT result = ID3D11Device_CreateSamplerState(gso_d3d11.device, &desc, &sampler->api.state);
    if (!gso_com_check(result, "create sampler", wanted->label)) {
        return false;
    }
    gso_d3d11_name(sampler->api.state, wanted->label);
    return true;
}

void gso_destroy_api_sampler(gso_sampler *sampler) {
    gso_com_release(sampler->api.state);
}
