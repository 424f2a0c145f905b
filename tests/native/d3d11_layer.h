/*
 * A layer between Gesso and Direct3D 11, under every case. It fails the case on a call that
 * Microsoft's documentation forbids and Wine forgives, and can make calls fail.
 */
#ifndef NATIVE_D3D11_LAYER_H
#define NATIVE_D3D11_LAYER_H

#include "harness/harness.h"

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
#include <d3d11_1.h>

typedef void method(void);

/* Changes an entry in an interface's table of methods, and returns what it held. */
method *replace_method(const void *entry, method *replacement);

/*
 * The next creation or map that comes by a new path through the code fails with `result`, and so
 * do all after it. So what Gesso makes only once is still refused before it is made.
 */
void fail_new_native_call(HRESULT result);
/* Ends that. If a call failed, gives its device for the caller to release. */
ID3D11Device *take_native_failure(void);
/* Makes every path new again. */
void forget_native_calls(void);

/* ---- d3d11_rules.c: each says whether the documentation allows the call ---- */

typedef struct hardware {
    D3D_FEATURE_LEVEL level;
    bool has_options; /* those of Direct3D 11.1, for constant buffers and appending */
} hardware;

bool allows_buffer(hardware on, const D3D11_BUFFER_DESC *desc);
bool allows_texture(hardware on, const D3D11_TEXTURE2D_DESC *desc);
bool allows_sampled_view(hardware on, ID3D11Resource *resource,
                         const D3D11_SHADER_RESOURCE_VIEW_DESC *desc);
bool allows_depth_view(hardware on, const D3D11_DEPTH_STENCIL_VIEW_DESC *desc);
bool allows_blend(hardware on, const D3D11_BLEND_DESC *desc);
bool allows_shader(hardware on, const void *code);
bool allows_map(hardware on, ID3D11Resource *resource, D3D11_MAP kind);
bool allows_update(hardware on, ID3D11Resource *target, UINT subresource, const D3D11_BOX *box);

typedef struct copy_call {
    ID3D11Resource *target, *source;
    UINT target_subresource, source_subresource;
    UINT x, y, z;
    const D3D11_BOX *box;
} copy_call;

bool allows_copy(hardware on, const copy_call *copy);

#endif
