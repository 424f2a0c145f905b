/* The changes to ESSL that SPIR-V cannot express, made in SPIRV-Cross's text. */
#include "shaderc/lower/lower.h"

#include <string.h>

/* Those that need GL_NV_image_formats, of which SPIRV-Cross knows nothing. */
static const char *const extra_formats[] = {
    [SpvImageFormatRg32f] = "rg32f",
    [SpvImageFormatRg16f] = "rg16f",
    [SpvImageFormatR11fG11fB10f] = "r11f_g11f_b10f",
    [SpvImageFormatR16f] = "r16f",
    [SpvImageFormatRgba16] = "rgba16",
    [SpvImageFormatRgb10A2] = "rgb10_a2",
    [SpvImageFormatRg16] = "rg16",
    [SpvImageFormatRg8] = "rg8",
    [SpvImageFormatR16] = "r16",
    [SpvImageFormatR8] = "r8",
    [SpvImageFormatRgba16Snorm] = "rgba16_snorm",
    [SpvImageFormatRg16Snorm] = "rg16_snorm",
    [SpvImageFormatRg8Snorm] = "rg8_snorm",
    [SpvImageFormatR16Snorm] = "r16_snorm",
    [SpvImageFormatR8Snorm] = "r8_snorm",
    [SpvImageFormatRg32i] = "rg32i",
    [SpvImageFormatRg16i] = "rg16i",
    [SpvImageFormatRg8i] = "rg8i",
    [SpvImageFormatR16i] = "r16i",
    [SpvImageFormatR8i] = "r8i",
    [SpvImageFormatRg32ui] = "rg32ui",
    [SpvImageFormatRg16ui] = "rg16ui",
    [SpvImageFormatRg8ui] = "rg8ui",
    [SpvImageFormatR16ui] = "r16ui",
    [SpvImageFormatR8ui] = "r8ui",
};

static const struct {
    SpvImageFormat format;
    const char *name;
} stand_ins[] = {
    [GSO_SCALAR_FLOAT] = {SpvImageFormatRgba32f, "rgba32f"},
    [GSO_SCALAR_UINT] = {SpvImageFormatRgba32ui, "rgba32ui"},
    [GSO_SCALAR_SINT] = {SpvImageFormatRgba32i, "rgba32i"},
};

static const char *extra_format(const gso_instruction *type) {
    bool listed = type->op == SpvOpTypeImage &&
                  type->operands[GSO_IMAGE_FORMAT] < GSO_COUNT_OF(extra_formats);
    return listed ? extra_formats[type->operands[GSO_IMAGE_FORMAT]] : NULL;
}

static gso_scalar scalar_of(const gso_module *module, const gso_instruction *image) {
    return gso_layout_of(module, image->operands[GSO_IMAGE_SCALAR], (gso_place){0})->scalar;
}

static void hide_formats(gso_module *module) {
    GSO_EACH(type, module->globals) {
        if (extra_format(type)) {
            type->operands[GSO_IMAGE_FORMAT] = stand_ins[scalar_of(module, type)].format;
        }
    }
}

static const char *restore_formats(gso_job *job, const gso_unit *unit, const char *essl) {
    bool restored = false;
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *image = &unit->resources[i];
        const gso_instruction *type = gso_pointee(unit->module, image->variable);
        if (image->used && extra_format(type)) {
            const char *stand_in = stand_ins[scalar_of(unit->module, type)].name;
            essl = gso_replace_all(
                job, essl, gso_job_format(job, "binding = %u, %s)", image->slot, stand_in),
                gso_job_format(job, "binding = %u, %s)", image->slot, extra_format(type)));
            restored = true;
        }
    }
    return restored ? gso_add_directives(job, essl, "#extension GL_NV_image_formats : require\n")
                    : essl;
}

static const char *require_for(gso_job *job, const char *essl, const char *word,
                               const char *extension) {
    const char *line = gso_job_format(job, "#extension %s : require\n", extension);
    return strstr(essl, word) && !strstr(essl, line) ? gso_add_directives(job, essl, line) : essl;
}

const char *gso_cross_compile_essl(gso_module *module, const gso_target *target) {
    gso_job *job = module->job;
    gso_lower_for_essl(module, target);
    hide_formats(module);
    const char *essl = gso_cross_compile(module, target);
    essl = require_for(job, essl, "samplerCubeArray", "GL_EXT_texture_cube_map_array");
    essl = require_for(job, essl, "gl_PrimitiveID", "GL_EXT_geometry_shader");
    essl = require_for(job, essl, "gl_ClipDistance", "GL_EXT_clip_cull_distance");
    essl = require_for(job, essl, "index = 1)", "GL_EXT_blend_func_extended");
    return restore_formats(job, target->unit, essl);
}
