/* EGL's devices, and what Linux knows of the GPU behind each. */
#include "egl_internal.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* The kernel's drm_amdgpu_info, and its drm_amdgpu_info_device with room to spare. */
typedef struct amd_question {
    uint64_t answer;
    uint32_t answer_size, query, unused[4];
} amd_question;

typedef struct amd_device_info {
    uint64_t before[17], flags, after[110];
} amd_device_info;

enum { AMD_INFO = 0x45, AMD_DEVICE_INFO = 0x16, AMD_SHARES_THE_PROCESSOR = 1, LINE_BYTES = 128 };

static const char *ask_device(EGLDeviceEXT device, EGLint question) {
    PFNEGLQUERYDEVICESTRINGEXTPROC query =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)gso_gl_function("eglQueryDeviceStringEXT");
    return query ? query(device, question) : NULL;
}

static bool device_has(EGLDeviceEXT device, const char *extension) {
    return gso_gl_list_has(ask_device(device, EGL_EXTENSIONS), extension);
}

static gesso_adapter_kind ask_amd_driver(const char *node) {
    amd_device_info info = {0};
    amd_question question = {(uintptr_t)&info, sizeof info, AMD_DEVICE_INFO, {0}};
    int file = open(node, O_RDWR | O_CLOEXEC);
    if (file < 0) {
        return GESSO_ADAPTER_UNKNOWN;
    }
    bool answered = ioctl(file, _IOW('d', AMD_INFO, amd_question), &question) == 0;
    close(file);
    if (!answered) {
        return GESSO_ADAPTER_UNKNOWN;
    }
    return info.flags & AMD_SHARES_THE_PROCESSOR ? GESSO_ADAPTER_INTEGRATED
                                                 : GESSO_ADAPTER_DISCRETE;
}

/* A node's minor number is in its name, and every DRM node has the major number 226. */
static void read_kernel_facts(const char *node, gso_egl_gpu *gpu) {
    char line[LINE_BYTES];
    snprintf(line, sizeof line, "/sys/dev/char/226:%s/device/uevent",
             node + strcspn(node, "0123456789"));
    FILE *facts = fopen(line, "r");
    if (!facts) {
        return;
    }
    while (fgets(line, sizeof line, facts)) {
        sscanf(line, "DRIVER=%31s", gpu->kernel_driver);
        sscanf(line, "PCI_SLOT_NAME=%31s", gpu->slot);
    }
    fclose(facts);
}

static gesso_adapter_kind kind_of(const gso_egl_gpu *gpu, const char *node) {
    const char *driver = gpu->kernel_driver;
    if (node && strcmp(driver, "amdgpu") == 0) {
        return ask_amd_driver(node);
    }
    if (driver[0] && !gpu->slot[0]) {
        return GESSO_ADAPTER_INTEGRATED; /* a part of a system on a chip */
    }
    if (strcmp(driver, "i915") == 0 || strcmp(driver, "xe") == 0) {
        return strcmp(gpu->slot, "0000:00:02.0") == 0 ? GESSO_ADAPTER_INTEGRATED
                                                      : GESSO_ADAPTER_DISCRETE;
    }
    return gpu->nvidias || strcmp(driver, "nouveau") == 0 ? GESSO_ADAPTER_DISCRETE
                                                          : GESSO_ADAPTER_UNKNOWN;
}

static gso_egl_gpu describe(EGLDeviceEXT device) {
    gso_egl_gpu gpu = {.device = device, .nvidias = device_has(device, "EGL_NV_device_cuda")};
    if (device_has(device, "EGL_MESA_device_software")) {
        gpu.kind = GESSO_ADAPTER_SOFTWARE;
        gpu.name = "llvmpipe"; /* the software driver that Mesa takes by default */
        return gpu;
    }
    const char *node = device_has(device, "EGL_EXT_device_drm_render_node")
                           ? ask_device(device, EGL_DRM_RENDER_NODE_FILE_EXT)
                           : NULL;
    if (node) {
        read_kernel_facts(node, &gpu);
    }
    gpu.kind = kind_of(&gpu, node);
    if (device_has(device, "EGL_EXT_device_query_name")) {
        gpu.name = ask_device(device, EGL_RENDERER_EXT);
    }
    return gpu;
}

size_t gso_egl_list_gpus(gso_egl_gpu gpus[GSO_MAX_ADAPTERS]) {
    PFNEGLQUERYDEVICESEXTPROC query =
        (PFNEGLQUERYDEVICESEXTPROC)gso_gl_function("eglQueryDevicesEXT");
    EGLDeviceEXT devices[GSO_MAX_ADAPTERS];
    EGLint total = 0;
    if (!query || !query(GSO_MAX_ADAPTERS, devices, &total)) {
        return 0;
    }
    size_t count = 0;
    for (EGLint i = 0; i < total; i++) {
        gso_egl_gpu gpu = describe(devices[i]);
        /* Mesa also lists a card that only NVIDIA's own driver can use. */
        if (!gpu.nvidias && strcmp(gpu.kernel_driver, "nvidia") == 0) {
            continue;
        }
        size_t place = count++;
        for (; place > 0 && gso_slowness(gpus[place - 1].kind) > gso_slowness(gpu.kind); place--) {
            gpus[place] = gpus[place - 1];
        }
        gpus[place] = gpu;
    }
    return count;
}

EGLDeviceEXT gso_egl_device_of(EGLDisplay display) {
    PFNEGLQUERYDISPLAYATTRIBEXTPROC query =
        (PFNEGLQUERYDISPLAYATTRIBEXTPROC)gso_gl_function("eglQueryDisplayAttribEXT");
    EGLAttrib device = 0;
    return query && query(display, EGL_DEVICE_EXT, &device) ? (EGLDeviceEXT)device : NULL;
}
