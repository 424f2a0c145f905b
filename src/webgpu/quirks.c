#include "internal.h"

#include <stdlib.h>

gso_wgpu_quirk_set gso_wgpu_quirks;

/* 0 if it is not told, as in a browser. */
static long mesa_version(WGPUStringView description) {
    static const char mesa[] = "Mesa ";
    char text[GESSO_ADAPTER_NAME_BYTES];
    gso_wgpu_copy_text(text, sizeof text, description);
    const char *found = strstr(text, mesa);
    return found ? strtol(found + strlen(mesa), NULL, 10) : 0;
}

static bool is_swiftshader(WGPUStringView architecture) {
    char text[GESSO_ADAPTER_NAME_BYTES];
    gso_wgpu_copy_text(text, sizeof text, architecture);
    return strcmp(text, "swiftshader") == 0;
}

void gso_wgpu_find_driver_quirks(WGPUAdapter adapter) {
    enum { MESA_THAT_RESOLVES = 25, VENDOR_GOOGLE = 0x1AE0 };
    WGPUAdapterInfo info = {0};
    if (wgpuAdapterGetInfo(adapter, &info) != WGPUStatus_Success) {
        return;
    }
    bool software = info.adapterType == WGPUAdapterType_CPU;
    bool swiftshader =
        is_swiftshader(info.architecture) || (software && info.vendorID == VENDOR_GOOGLE);
    /* That is lavapipe's fault, and a browser may not say which software it has. */
    gso_wgpu_quirks.resolves_ignore_views =
        software && !swiftshader && mesa_version(info.description) < MESA_THAT_RESOLVES;
    gso_wgpu_quirks.decodes_before_views = swiftshader;
    gso_wgpu_quirks.misreads_signed_eac = swiftshader;
    gso_wgpu_quirks.misgathers_ones = swiftshader;
    wgpuAdapterInfoFreeMembers(info);
}
