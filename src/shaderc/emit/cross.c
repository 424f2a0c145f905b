#include "shaderc/lower/define.h"

#include <spirv_cross_c.h>
#include <string.h>

typedef struct setting {
    spvc_compiler_option option;
    unsigned value;
} setting;

static const setting glsl_settings[] = {
    {SPVC_COMPILER_OPTION_GLSL_VERSION, 430},
    {SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, false},
    {SPVC_COMPILER_OPTION_UNKNOWN, 0},
};

static const setting essl_settings[] = {
    {SPVC_COMPILER_OPTION_GLSL_VERSION, 310},
    {SPVC_COMPILER_OPTION_GLSL_ES, true},
    {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_FLOAT_PRECISION_HIGHP, true},
    {SPVC_COMPILER_OPTION_GLSL_ES_DEFAULT_INT_PRECISION_HIGHP, true},
    {SPVC_COMPILER_OPTION_GLSL_SUPPORT_NONZERO_BASE_INSTANCE, false},
    {SPVC_COMPILER_OPTION_UNKNOWN, 0},
};

/* For the lower shader models too: what they lack is in the code only if the source has it. */
static const setting hlsl_settings[] = {
    {SPVC_COMPILER_OPTION_HLSL_SHADER_MODEL, 50},
    {SPVC_COMPILER_OPTION_EMIT_LINE_DIRECTIVES, true},
    /* So that each operation stands under the mark of its own line. */
    {SPVC_COMPILER_OPTION_FORCE_TEMPORARY, true},
    {SPVC_COMPILER_OPTION_UNKNOWN, 0},
};

static const struct dialect {
    const char *name;
    spvc_backend backend;
    const setting *settings;
} dialects[GSO_LANGUAGE_COUNT] = {
    [GSO_LANGUAGE_GLSL] = {"GLSL", SPVC_BACKEND_GLSL, glsl_settings},
    [GSO_LANGUAGE_ESSL] = {"ESSL", SPVC_BACKEND_GLSL, essl_settings},
    [GSO_LANGUAGE_HLSL] = {"HLSL", SPVC_BACKEND_HLSL, hlsl_settings},
};

typedef struct crossing {
    const gso_target *target;
    gesso_bytes spirv;
    spvc_context context;
    const char *text;
} crossing;

static void cross(gso_job *job, void *argument) {
    crossing *run = argument;
    const struct dialect *dialect = &dialects[run->target->language];
    spvc_parsed_ir parsed = NULL;
    spvc_compiler compiler = NULL;
    spvc_compiler_options options = NULL;
    bool failed = spvc_context_parse_spirv(run->context, run->spirv.data,
                                           run->spirv.size / sizeof(SpvId), &parsed) ||
                  spvc_context_create_compiler(run->context, dialect->backend, parsed,
                                               SPVC_CAPTURE_MODE_TAKE_OWNERSHIP, &compiler) ||
                  spvc_compiler_create_compiler_options(compiler, &options);
    for (const setting *next = dialect->settings; next->option; next++) {
        failed = failed || spvc_compiler_options_set_uint(options, next->option, next->value);
    }
    const char *text = NULL;
    if (failed || spvc_compiler_install_compiler_options(compiler, options) ||
        spvc_compiler_compile(compiler, &text)) {
        const gso_unit *unit = run->target->unit;
        gso_job_fail(job, unit->tokens.start.place, "the %s stage cannot be put into %s: %s",
                     gso_stage_name(unit->stage), dialect->name,
                     spvc_context_get_last_error_string(run->context));
    }
    run->text = gso_job_copy(job, text, strlen(text));
}

const char *gso_cross_compile(gso_module *module, const gso_target *target) {
    crossing run = {.target = target, .spirv = gso_module_write(module)};
    if (spvc_context_create(&run.context) != SPVC_SUCCESS) {
        gso_job_out_of_memory(module->job);
    }
    bool crossed = gso_job_try(module->job, cross, &run);
    spvc_context_destroy(run.context);
    if (!crossed) {
        gso_job_fail_again(module->job);
    }
    return run.text;
}

/* OpenGL compares what has the same name in two stages, so no uniform's name is in both. */
static void name_uniforms(gso_module *module, gso_stage stage) {
    GSO_EACH(global, module->globals) {
        bool block = gso_is_variable(global, SpvStorageClassUniform);
        if (!block && !gso_is_variable(global, SpvStorageClassUniformConstant)) {
            continue;
        }
        const char *name =
            gso_job_format(module->job, "gso_%s_%u", gso_stage_name(stage), global->id);
        gso_set_name(module, global->id, name);
        if (block) {
            gso_set_name(module, gso_pointee(module, global->id)->id,
                         gso_job_format(module->job, "%s_block", name));
        }
    }
}

const char *gso_add_directives(gso_job *job, const char *glsl, const char *directives) {
    const char *second_line = strchr(glsl, '\n') + 1;
    return gso_job_format(job, "%.*s%s%s", (int)(second_line - glsl), glsl, directives,
                          second_line);
}

/* For a driver that defines the macro: see GSO_LANGUAGE_GLSL. */
static const char *offer_long_multiplication(gso_job *job, const char *glsl) {
    static const char functions[] =
        "#ifdef GSO_LONG_MULTIPLICATION\n"
        "#define GSO_MULTIPLY(U, I) "
        "void gso_umul(highp U a, highp U b, out highp U high, out highp U low) { "
        "highp U first = (a >> 16) * (b & 65535u) + ((a & 65535u) * (b & 65535u) >> 16); "
        "highp U second = (a & 65535u) * (b >> 16) + (first & 65535u); "
        "high = (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16); low = a * b; } "
        "void gso_imul(highp I a, highp I b, out highp I high, out highp I low) { "
        "highp U top, bottom; gso_umul(U(a), U(b), top, bottom); "
        "high = I(top) - (a >> 31 & b) - (b >> 31 & a); low = I(bottom); }\n"
        "GSO_MULTIPLY(uint, int) GSO_MULTIPLY(uvec2, ivec2)\n"
        "GSO_MULTIPLY(uvec3, ivec3) GSO_MULTIPLY(uvec4, ivec4)\n"
        "#define umulExtended gso_umul\n"
        "#define imulExtended gso_imul\n"
        "#endif\n";
    if (!strstr(glsl, "mulExtended(")) {
        return glsl;
    }
    /* The first empty line follows the extensions. */
    const char *code = strstr(glsl, "\n\n") + 1;
    return gso_job_format(job, "%.*s%s%s", (int)(code - glsl), glsl, functions, code);
}

/* Renames main, for a new one that calls it and then runs `ending`. */
static const char *end_with(gso_job *job, const char *glsl, const char *ending) {
    static const char number_draw[] =
        "#ifdef GSO_DRAW_ID\n    gso_draw_id = GSO_DRAW_ID;\n#endif\n";
    return gso_job_format(job, "%svoid main()\n{\n%s    gso_main();\n%s}\n",
                          gso_replace_all(job, glsl, "void main()", "void gso_main()"),
                          strstr(glsl, "gso_draw_id") ? number_draw : "", ending);
}

const char *gso_write_glsl(gso_module *module, const gso_target *target) {
    static const char convert_position[] =
        "    gl_Position.y = -gl_Position.y;\n"
        "#ifndef GSO_CLIP_CONTROL\n"
        "    gl_Position.z = 2.0 * gl_Position.z - gl_Position.w;\n"
        "#endif\n";
    /* Only OpenGL ignores the mask on a target with one sample. */
    static const char obey_mask[] =
        "    if (gl_NumSamples <= 1 && (gl_SampleMask[0] & 1) == 0) discard;\n";
    gso_lower_continues(module);
    gso_pad_blocks(module, target->unit);
    name_uniforms(module, target->stage);
    const char *text = target->language == GSO_LANGUAGE_ESSL
                           ? gso_cross_compile_essl(module, target)
                           : gso_cross_compile(module, target);
    text = gso_demote_in_glsl(module->job, offer_long_multiplication(module->job, text));
    /* Older versions of SPIRV-Cross do not ask for it. */
    if (gso_find_builtin(module, SpvBuiltInLayer)) {
        text = gso_add_directives(module->job, text,
                                  "#extension GL_ARB_shader_viewport_layer_array : require\n");
    }
    if (target->path == GSO_PATH_INDEXED) {
        text = gso_make_bindless(module, target, text);
    }
    text = gso_make_table_bindless(module, text);
    if (gso_find_builtin(target->unit->module, SpvBuiltInSampleMask)) {
        return end_with(module->job, text, obey_mask);
    }
    return target->stage == GSO_STAGE_VERTEX ? end_with(module->job, text, convert_position) : text;
}
