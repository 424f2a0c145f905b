/* How HLSL is compiled, by gesso-shaderc at build time and by the backend at run time. */
#ifndef GSO_D3D_COMPILE_FLAGS_H
#define GSO_D3D_COMPILE_FLAGS_H

#include "common/seam/shader_blob.h"

#include <d3dcompiler.h>
#include <string.h>

/* D3DCOMPILE_IEEE_STRICTNESS is left out, since it forbids a GPU to fuse operations. */
static inline UINT gso_hlsl_compile_flags(const char *hlsl) {
    bool optimises = strncmp(hlsl, GSO_HLSL_UNOPTIMISED, strlen(GSO_HLSL_UNOPTIMISED)) != 0;
    return optimises ? D3DCOMPILE_OPTIMIZATION_LEVEL3 : D3DCOMPILE_SKIP_OPTIMIZATION;
}

#endif
