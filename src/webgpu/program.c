/* Shader modules. */
#include "internal.h"

#include <stdio.h>

/* WebGPU draws to colour attachments only with a fragment stage, even if it writes none. */
static WGPUShaderModule empty_fragment;

WGPUShaderModule gso_wgpu_create_module(const char *wgsl, const char *label) {
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                   .code = gso_wgpu_text(wgsl)};
    WGPUShaderModule module = wgpuDeviceCreateShaderModule(
        gso_wgpu.device,
        &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain, .label = gso_wgpu_text(label)});
    if (!gso_wgpu_check("compile shader", label)) {
        wgpuShaderModuleRelease(module);
        return NULL;
    }
    return module;
}

static void release(WGPUShaderModule *module) {
    if (*module) {
        wgpuShaderModuleRelease(*module);
        *module = NULL;
    }
}

bool gso_create_api_program(gso_program *program) {
    for (size_t stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        const char *wgsl = program->code[stage].data;
        if (wgsl && !(program->api.modules[stage] = gso_wgpu_create_module(wgsl, program->label))) {
            gso_destroy_api_program(program);
            return false;
        }
    }
    for (uint32_t slot = 0; slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        const gso_blob_texture *texture = &program->blob->textures[slot];
        bool floats = program->texture_stages[slot] && texture->scalar == GSO_SCALAR_FLOAT &&
                      !texture->shadow && !texture->multisampled;
        program->api.float_slots |= (uint32_t)floats << slot;
    }
    return true;
}

bool gso_advance_api_program(gso_program *program) {
    (void)program;
    return true;
}

void gso_destroy_api_program(gso_program *program) {
    for (size_t stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        release(&program->api.modules[stage]);
    }
    release(&program->api.without_depth);
}

/*
 * WebGPU refuses a stage that writes depth where there is none, but not one with a colour output
 * that has no attachment. So the depth becomes the last of those.
 */
static WGPUShaderModule create_without_depth(const gso_program *program, size_t at, size_t length) {
    gesso_bytes code = program->code[GSO_STAGE_FRAGMENT];
    uint32_t location = GESSO_MAX_COLOR_TARGETS - 1;
    while (location > 0 && program->blob->outputs[location].components) {
        location--;
    }
    char *wgsl = gso_allocate(code.size + 1);
    if (!wgsl) {
        return NULL;
    }
    const char *text = code.data;
    snprintf(wgsl, code.size + 1, "%.*s@location(%u)%s", (int)at, text, location,
             text + at + length);
    WGPUShaderModule module = gso_wgpu_create_module(wgsl, program->label);
    gesso_free(wgsl);
    return module;
}

WGPUShaderModule gso_wgpu_fragment_module(gso_program *program, const gso_target_formats *target) {
    static const char depth_output[] = "@builtin(frag_depth)";
    const char *wgsl = program->code[GSO_STAGE_FRAGMENT].data;
    if (!wgsl) {
        if (!empty_fragment) {
            empty_fragment = gso_wgpu_create_module("@fragment fn main() {}", "gesso no colour");
        }
        return empty_fragment;
    }
    const char *depth = target->depth ? NULL : strstr(wgsl, depth_output);
    if (depth && !program->api.without_depth) {
        program->api.without_depth =
            create_without_depth(program, (size_t)(depth - wgsl), sizeof depth_output - 1);
    }
    return depth ? program->api.without_depth : program->api.modules[GSO_STAGE_FRAGMENT];
}

void gso_wgpu_stop_programs(void) {
    release(&empty_fragment);
}
