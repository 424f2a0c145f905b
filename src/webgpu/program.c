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
    for (size_t set = 0; set < GSO_WGPU_OUTPUT_SETS; set++) {
        release(&program->api.without[set]);
    }
}

/* ---- Outputs that have no use ---- */

/* As Tint spells them. */
static const char depth_output[] = "@builtin(frag_depth)";
static const char first_source[] = "@location(0u) @blend_src(0u)";
static const char second_source[] = "@location(0u) @blend_src(1u)";

static void move_output(char *wgsl, const char *output, uint32_t location) {
    char *at = strstr(wgsl, output);
    if (at) {
        char moved[sizeof second_source];
        size_t length = (size_t)snprintf(moved, sizeof moved, "@location(%u)",
                                         location % GESSO_MAX_COLOR_TARGETS);
        memset(at, ' ', strlen(output));
        memcpy(at, moved, length);
    }
}

static uint32_t free_location_below(const gso_blob *blob, uint32_t location) {
    do {
        location--;
    } while (location > 1 && blob->outputs[location].components);
    return location;
}

/*
 * WebGPU refuses a stage that writes depth where there is none, and wgpu-native one with a second
 * source that nothing blends by. A colour output may have no attachment, so each becomes one.
 */
static WGPUShaderModule create_without(const gso_program *program, uint32_t unused) {
    gesso_bytes code = program->code[GSO_STAGE_FRAGMENT];
    char *wgsl = gso_allocate(code.size + 1);
    if (!wgsl) {
        return NULL;
    }
    memcpy(wgsl, code.data, code.size);
    uint32_t last = free_location_below(program->blob, GESSO_MAX_COLOR_TARGETS);
    if (unused & GSO_WGPU_DEPTH) {
        move_output(wgsl, depth_output, last);
    }
    if (unused & GSO_WGPU_SECOND_SOURCE) {
        move_output(wgsl, first_source, 0);
        move_output(wgsl, second_source, free_location_below(program->blob, last));
    }
    WGPUShaderModule module = gso_wgpu_create_module(wgsl, program->label);
    gesso_free(wgsl);
    return module;
}

static bool blends_by_second_source(const gso_color_state *color) {
    const gesso_blend *blend = &color->blend;
    return color->blended &&
           GSO_MAX(GSO_MAX(blend->color.source, blend->color.target),
                   GSO_MAX(blend->alpha.source, blend->alpha.target)) >= GESSO_FACTOR_SECOND_COLOR;
}

WGPUShaderModule gso_wgpu_fragment_module(const gso_pipeline *pipeline) {
    gso_program *program = pipeline->program;
    const char *wgsl = program->code[GSO_STAGE_FRAGMENT].data;
    if (!wgsl) {
        if (!empty_fragment) {
            empty_fragment = gso_wgpu_create_module("@fragment fn main() {}", "gesso no colour");
        }
        return empty_fragment;
    }
    bool spare_depth = !pipeline->target.depth && strstr(wgsl, depth_output);
    bool spare_source =
        program->blob->has_second_source && !blends_by_second_source(&pipeline->color[0]);
    uint32_t unused =
        (spare_depth ? GSO_WGPU_DEPTH : 0U) | (spare_source ? GSO_WGPU_SECOND_SOURCE : 0U);
    if (unused && !program->api.without[unused]) {
        program->api.without[unused] = create_without(program, unused);
    }
    return unused ? program->api.without[unused] : program->api.modules[GSO_STAGE_FRAGMENT];
}

void gso_wgpu_stop_programs(void) {
    release(&empty_fragment);
}
