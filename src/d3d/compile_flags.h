/* How HLSL is compiled, by gesso-shaderc at build time and by the backend at run time. */
#ifndef GSO_D3D_COMPILE_FLAGS_H
#define GSO_D3D_COMPILE_FLAGS_H

#include <d3dcompiler.h>

/*
 * The compiler's optimiser gives wrong values for a few in a hundred of the differential test's
 * shaders, and never finishes some. Each driver optimises DXBC anyway.
 * D3DCOMPILE_IEEE_STRICTNESS is left out, since it forbids a GPU to fuse operations.
 */
enum { GSO_HLSL_COMPILE_FLAGS = D3DCOMPILE_SKIP_OPTIMIZATION };

#endif
