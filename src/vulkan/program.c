/* Shader modules. */
#include "layouts.h"

static VkResult create_module(gso_program *program, gso_stage stage) {
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = program->code[stage].size,
        .pCode = program->code[stage].data,
    };
    VkShaderModule module;
    VkResult result = vkCreateShaderModule(gso_vk.device, &info, NULL, &module);
    if (result == VK_SUCCESS) {
        program->api.modules[stage] = module;
        gso_vk_name(VK_OBJECT_TYPE_SHADER_MODULE, (uint64_t)module, program->label);
    }
    return result;
}

bool gso_create_api_program(gso_program *program) {
    program->api.layout = gso_vk_layout_of(program);
    if (!program->api.layout) {
        return false;
    }
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (program->code[stage].size &&
            !gso_vk_check(create_module(program, stage), "load the shader", program->label)) {
            gso_destroy_api_program(program);
            return false;
        }
    }
    return true;
}

bool gso_advance_api_program(gso_program *program) {
    (void)program;
    return true;
}

void gso_destroy_api_program(gso_program *program) {
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        vkDestroyShaderModule(gso_vk.device, program->api.modules[stage], NULL);
    }
    program->api = (api_program){0};
}
