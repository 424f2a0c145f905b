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
    size_t faulty_tokens; /* of the stages that had errors */
    gso_compiled *result;
} compilation;

/* Of all that it allocates, only the outline and the SPIR-V remain. An error leaves no SPIR-V. */
static void read_text(gso_job *job, compilation *run, const gso_macro_set *macros, gso_unit *unit) {
    gso_source *source = &run->program.source;
    struct gso_allocation *before = job->memory;
    gso_stage_text text = gso_preprocess(job, source, macros, unit->stage);
    gso_limit_syntax(job, text.tokens);
    gso_drop_unused_refusals(job, &text);
    gso_verdict verdict = gso_check_tokens(job, text.tokens);
    if (verdict != GSO_UNREADABLE) {
        gso_limit_calls(job, text.tokens);
        gso_limit_values(job, text.tokens);
        gso_loosen_constants(job, text.tokens);
        unit->spirv = gso_compile_glsl(job, source, &text);
    }
    if (verdict != GSO_ALLOWED || !unit->spirv.size) {
        unit->spirv = (gesso_bytes){0};
        run->faulty_tokens += text.tokens.count;
    }

    struct gso_allocation *before_outline = job->memory;
    unit->tokens = gso_outline_of(job, text.tokens, gso_stage_start(source, unit->stage));
    gso_job_keep(job, before_outline);
    gso_job_rewind(job, before, unit->spirv.data);
}

static void read_variant(gso_job *job, compilation *run, gso_variant *variant) {
    gso_source *source = &run->program.source;
    /* The search for more errors must not take longer than one large shader would. */
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT && run->faulty_tokens < GSO_MAX_TOKENS;
         stage++) {
        gso_unit *unit = &variant->units[stage];
        unit->stage = stage;
        if (source->stage_lines[stage]) {
            read_text(job, run, variant->macros, unit);
        }
        if (!unit->spirv.size) {
            continue;
        }
        unit->module = gso_module_parse(job, source, unit->spirv);
        unit->constants = gso_expand_constants(unit->module);
        gso_limit_code(job, unit, &run->instructions);
        gso_texture_parts parts = gso_split_textures(unit->module);
        gso_flatten_cube_images(unit->module);
        gso_find_resources(job, unit, parts);
        gso_find_ports(job, unit);
        gso_check_code(job, unit);
        if (stage == GSO_STAGE_COMPUTE) {
            gso_find_group(job, variant);
        }
    }
}

static void stop_if_faulty(gso_job *job) {
    if (job->error_count) {
        gso_job_fail_again(job);
    }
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

static void take_in_hand(gso_job *job, const gso_macro_set *variant, uint32_t file_languages) {
    job->variant = variant->name;
    job->languages = file_languages & (variant->named_languages ? variant->named_languages : ~0U);
}

static void compile(gso_job *job, void *argument) {
    compilation *run = argument;
    gso_program *program = &run->program;
    gso_source_start(job, &program->source);
    gso_check_pragmas(job, &program->source);
    uint32_t languages = job->languages;
    size_t count = program->source.variant_count;
    program->variants = GSO_NEW(job, gso_variant, count);
    const gso_variant *chosen = find_chosen(job, program);
    /* Slots depend on every variant, so each is read even if only one is built. */
    for (size_t i = 0; i < count; i++) {
        program->variants[i].macros = &program->source.variants[i];
        take_in_hand(job, &program->source.variants[i], languages);
        read_variant(job, run, &program->variants[i]);
    }
    stop_if_faulty(job);
    gso_link_ports(job, program);
    gso_link_constants(job, program);
    gso_assign_slots(job, program);
    stop_if_faulty(job);
    gso_plan_merging(job, program);
    for (size_t i = 0; i < count; i++) {
        take_in_hand(job, &program->source.variants[i], languages);
        program->variants[i].fallback_stages = gso_find_fallback_stages(&program->variants[i]);
        if (!chosen || chosen == &program->variants[i] || job->desc->generate_c) {
            gso_build_blob(job, program, &program->variants[i]);
        }
    }
    job->variant = NULL;
    hand_over(job, program, run->result);
    run->result->chosen = chosen ? chosen->blob : (gesso_bytes){0};
}

static void hand_over_later_errors(gso_job *job, void *argument) {
    gso_compiled *compiled = argument;
    size_t count = job->error_count - 1;
    compiled->later_errors = gso_job_copy(job, job->errors + 1, count * sizeof *job->errors);
    compiled->later_error_count = count;
}

static void run_job(void *argument) {
    compilation *run = argument;
    gso_compiled *compiled = run->result;
    gso_diagnostic errors[GSO_MAX_ERRORS];
    gso_job job = {.desc = run->desc, .errors = errors, .languages = run->desc->languages};
    if (!gso_job_try(&job, compile, run)) {
        gso_job_try(&job, hand_over_later_errors, compiled);
        compiled->error = errors[0];
    }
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
