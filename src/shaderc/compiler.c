#include "shaderc/compiler.h"

#include "shaderc/emit/c_code.h"
#include "shaderc/front/frontend.h"
#include "shaderc/front/shader_limits.h"
#include "shaderc/lower/lower.h"

#include "os/isolation.h"

#include <string.h>

/* glslang and SPIRV-Cross recurse on the shape of the code, which the limits keep within this. */
enum { STACK_BYTES = 128 << 20 };

typedef struct compilation {
    const gso_compile_desc *desc;
    gso_program program;
    size_t instructions;
    gso_compiled *result;
} compilation;

/* Of all that it allocates, only the outline and the SPIR-V remain. */
static void read_text(gso_job *job, gso_source *source, const gso_macro_set *macros,
                      gso_unit *unit) {
    struct gso_allocation *before = job->memory;
    gso_stage_text text = gso_preprocess(job, source, macros, unit->stage);
    gso_check_tokens(job, &text.tokens);
    gso_limit_syntax(job, text.tokens);
    gso_limit_calls(job, text.tokens);
    gso_limit_values(job, text.tokens);
    unit->spirv = gso_compile_glsl(job, source, &text);

    struct gso_allocation *before_outline = job->memory;
    gso_place start = {source->files[0].path, source->stage_lines[unit->stage]};
    unit->tokens = gso_outline_of(job, text.tokens, start);
    gso_job_keep(job, before_outline);
    gso_job_rewind(job, before, unit->spirv.data);
}

static void read_variant(gso_job *job, compilation *run, gso_variant *variant) {
    gso_source *source = &run->program.source;
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (!source->stage_lines[stage]) {
            continue;
        }
        gso_unit *unit = &variant->units[stage];
        unit->stage = stage;
        read_text(job, source, variant->macros, unit);
        unit->module = gso_module_parse(job, source, unit->spirv);
        gso_limit_code(job, unit, &run->instructions);
        gso_find_resources(job, unit);
        gso_find_ports(job, unit);
        gso_check_code(job, unit);
    }
    if (source->stage_lines[GSO_STAGE_COMPUTE]) {
        gso_find_group(job, variant);
    }
    gso_link_varyings(job, variant);
    variant->fallback_stages = gso_find_fallback_stages(variant);
}

static void hand_over(gso_job *job, const gso_program *program, gso_compiled *result) {
    const gso_source *source = &program->source;
    gso_compiled_variant *variants = GSO_NEW(job, gso_compiled_variant, source->variant_count);
    for (size_t i = 0; i < source->variant_count; i++) {
        variants[i] = (gso_compiled_variant){source->variants[i].name, program->variants[i].blob};
    }
    const char **files = GSO_NEW(job, const char *, source->file_count);
    size_t file_count = 0;
    for (size_t i = 0; i < source->file_count; i++) {
        if (!source->files[i].built_in) {
            files[file_count++] = source->files[i].path;
        }
    }
    gso_c_code code = job->desc->generate_c ? gso_write_c(job, program) : (gso_c_code){0};
    *result = (gso_compiled){.variants = variants,
                             .variant_count = source->variant_count,
                             .files = files,
                             .file_count = file_count,
                             .header = code.header,
                             .source = code.source};
}

/* NULL if none was named. */
static const gso_variant *find_chosen(gso_job *job, const gso_program *program) {
    const char *name = job->desc->variant;
    for (size_t i = 0; name && i < program->source.variant_count; i++) {
        if (strcmp(program->source.variants[i].name, name) == 0) {
            return &program->variants[i];
        }
    }
    if (name) {
        gso_job_fail(job, program->source.variants[0].place, "it has no variant named '%s'", name);
    }
    return NULL;
}

static void compile(gso_job *job, void *argument) {
    compilation *run = argument;
    gso_program *program = &run->program;
    gso_source_start(job, &program->source);
    size_t count = program->source.variant_count;
    program->variants = GSO_NEW(job, gso_variant, count);
    const gso_variant *chosen = find_chosen(job, program);
    /* Slots depend on every variant, so each is read even if only one is built. */
    for (size_t i = 0; i < count; i++) {
        program->variants[i].macros = &program->source.variants[i];
        job->variant = program->source.variants[i].name;
        read_variant(job, run, &program->variants[i]);
    }
    gso_assign_slots(job, program);
    gso_plan_merging(job, program);
    for (size_t i = 0; i < count; i++) {
        job->variant = program->source.variants[i].name;
        if (!chosen || chosen == &program->variants[i] || job->desc->generate_c) {
            gso_build_blob(job, program, &program->variants[i]);
        }
    }
    job->variant = NULL;
    hand_over(job, program, run->result);
    run->result->chosen = chosen ? chosen->blob : (gesso_bytes){0};
}

static void run_job(void *argument) {
    compilation *run = argument;
    gso_compiled *compiled = run->result;
    gso_job job = {.desc = run->desc, .error = &compiled->error};
    gso_job_try(&job, compile, run);
    compiled->later_errors = job.later_errors;
    compiled->later_error_count = job.later_error_count;
    gso_job_keep(&job, NULL);
    compiled->memory = job.kept;
}

bool gso_compile(const gso_compile_desc *desc, gso_compiled *compiled) {
    *compiled = (gso_compiled){0};
    compilation run = {.desc = desc, .result = compiled};
    if (!gso_run_isolated(run_job, &run, STACK_BYTES)) {
        compiled->error = (gso_diagnostic){desc->path, 1, "out of memory"};
    }
    return compiled->variant_count > 0;
}

void gso_compiled_release(gso_compiled *compiled) {
    gso_job job = {.memory = compiled->memory};
    gso_job_rewind(&job, NULL, NULL);
    *compiled = (gso_compiled){0};
}
