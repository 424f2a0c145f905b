/* webgpu.h, with each function that Gesso calls as a pointer that gso_load_webgpu fills. */
#ifndef GSO_WEBGPU_FUNCTIONS_H
#define GSO_WEBGPU_FUNCTIONS_H

#define WGPU_SKIP_DECLARATIONS
#include <webgpu/webgpu.h>
#include <webgpu_names.h>

#define X(name) extern WGPUProc##name gso_wgpu##name;
#include "webgpu/functions.def"
#include "webgpu/native/functions.def"
#undef X

#endif
