/* In a browser the functions are linked: from library/, or from emdawnwebgpu. */
#ifndef GSO_WEBGPU_FUNCTIONS_H
#define GSO_WEBGPU_FUNCTIONS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* Dawn's copy of the header refuses Emscripten, for which it expects to have no functions. */
#pragma push_macro("__EMSCRIPTEN__")
#undef __EMSCRIPTEN__
#include <webgpu/webgpu.h>
#pragma pop_macro("__EMSCRIPTEN__")

#endif
