/* WebGPU as a shared library: wgpu-native, Dawn, or any other with the stable webgpu.h. */
#include "internal.h"
#include "wgpu_native.h"

#include "common/base/imports.h"
#include "os/os.h"

#include <stdio.h>
#include <stdlib.h>

enum { PATH_BYTES = 64 };

#define X(name) WGPUProc##name gso_wgpu##name;
#include "webgpu/functions.def"
#include "webgpu/native/functions.def"
#undef X

static const gso_import imports[] = {
#define X(name) {"wgpu" #name, &gso_wgpu##name},
#include "webgpu/functions.def"
#include "webgpu/native/functions.def"
#undef X
    {0}};

static bool load(const char *path) {
    void *library = gso_import_library(path, imports, GESSO_ERROR_NO_DEVICE);
    gso_wgpu_quirks = (gso_wgpu_quirk_set){0};
    return library && gso_adapt_to_wgpu_native(library, path);
}

bool gso_load_webgpu(void) {
    static const struct {
        const char *stem, *version;
    } names[] = {{"libwgpu_native", ""},
                 {"wgpu_native", ""},
                 {"libwebgpu_dawn", ""},
                 {"libwebgpu_dawn", ".0"},
                 {"webgpu_dawn", ""}};
    const char *chosen = getenv("GESSO_WEBGPU_LIBRARY");
    if (chosen && *chosen) {
        return load(chosen);
    }
    for (size_t i = 0; i < GSO_COUNT_OF(names); i++) {
        char path[PATH_BYTES];
        snprintf(path, sizeof path, "%s%s%s", names[i].stem, gso_library_suffix, names[i].version);
        if (gso_library_open(path)) {
            return load(path);
        }
    }
    return gso_fail(GESSO_ERROR_NO_DEVICE,
                    "neither wgpu-native nor Dawn can be loaded; install one, or give its path in "
                    "GESSO_WEBGPU_LIBRARY");
}

void gso_wait_for_future(WGPUInstance instance, WGPUFuture future) {
    wgpuInstanceWaitAny(instance, 1, &(WGPUFutureWaitInfo){.future = future}, UINT64_MAX);
}

void gso_run_due_callbacks(WGPUInstance instance) {
    wgpuInstanceProcessEvents(instance);
}

void gso_show_surfaces(gso_surface *const *surfaces, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!surfaces[i]->missed) {
            wgpuSurfacePresent(surfaces[i]->api.handle);
        }
    }
}
