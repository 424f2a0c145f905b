/* HLSL, with the changes that only its text can take, and DXBC from that. */
#include "shaderc/lower/lower.h"

#include <stdlib.h>
#include <string.h>

/*
 * Direct3D links stages by register, so SV_Position has to follow the varyings at once in both,
 * ahead of the values that the rasteriser makes.
 */
static const char *place_position(gso_job *job, const char *text) {
    static const char position[] = "    float4 gl_FragCoord : SV_Position;\n";
    text = gso_replace_all(job, text, position, "");
    const char *inputs = strstr(text, "struct SPIRV_Cross_Input");
    if (!inputs) {
        return text;
    }
    const char *at = strstr(inputs, "};");
    const char *first_system_value = strstr(inputs, " : SV_");
    if (first_system_value && first_system_value < at) {
        for (at = first_system_value; at[-1] != '\n';) {
            at--;
        }
    }
    return gso_job_format(job, "%.*s%s%s", (int)(at - text), text, position, at);
}

/*
 * Left to zero a global array of floats or ints itself, the compiler converts a zero for each
 * number, and keeps all of those in registers.
 */
static const char *zero_arrays(gso_job *job, const char *text, const char *scalar) {
    const char *start = gso_job_format(job, "\nstatic %s", scalar);
    gso_text out = gso_text_new(job);
    for (const char *line; (line = strstr(text, start)) != NULL;) {
        const char *type = line + strlen("\nstatic ");
        const char *end = strchr(type, ';');
        gso_text_add(&out, text, (size_t)(end - text));
        if (end[-1] == ']') {
            const char *lengths = strchr(type, '[');
            gso_text_print(&out, " = (%.*s%.*s)(%s)0", (int)gso_word_length(type), type,
                           (int)(end - lengths), lengths, scalar);
        }
        text = end;
    }
    gso_text_add(&out, text, strlen(text));
    return out.data;
}

#define GATHERED "gso_gathered_"

/* SPIRV-Cross cannot write GatherCmp, which takes the same arguments as SampleCmp. */
static void disguise_shadow_gathers(gso_module *module) {
    GSO_EACH(gather, module->code) {
        if (gather->op == SpvOpImageDrefGather) {
            gather->op = SpvOpImageSampleDrefImplicitLod;
            gso_set_name(module, gather->id,
                         gso_job_format(module->job, GATHERED "%u", gather->id));
        }
    }
}

/* Each result is a temporary, so it has a line of its own. */
static const char *restore_shadow_gathers(gso_job *job, const char *text) {
    static const char method[] = "SampleCmp";
    char *edited = gso_job_copy(job, text, strlen(text));
    for (char *name = strstr(edited, GATHERED); name; name = strstr(name + 1, GATHERED)) {
        if (gso_starts_with(name + gso_word_length(name), " = ")) {
            memcpy(strstr(name, method), "GatherCmp", sizeof method - 1);
        }
    }
    return edited;
}

/* SPIRV-Cross refuses it in a vertex stage. It goes last, so that no other output moves. */
static const char *output_layer(gso_job *job, const char *text) {
    const char *end = strstr(strstr(text, "struct SPIRV_Cross_Output"), "};");
    text = gso_job_format(job, "%.*s    uint layer : SV_RenderTargetArrayIndex;\n%s",
                          (int)(end - text), text, end);
    return gso_replace_all(job, text, "return stage_output;",
                           "stage_output.layer = gso_layer;\n    return stage_output;");
}

static const char *cross_compile(gso_module *module, const gso_target *target) {
    disguise_shadow_gathers(module);
    const char *text = restore_shadow_gathers(module->job, gso_cross_compile(module, target));
    text = zero_arrays(module->job, zero_arrays(module->job, text, "float"), "int");
    /* The same instruction, but the compiler does not overlook a return that follows it. */
    text = gso_replace_all(module->job, text, "discard;", "clip(-1);");
    if (gso_find_builtin(target->unit->module, SpvBuiltInLayer)) {
        text = output_layer(module->job, text);
    }
    if (target->fallback) {
        text = gso_edit_fallback(module->job, target->unit, text);
    }
    text = gso_job_format(module->job, "%s%s", GSO_HLSL_UNOPTIMISED, text);
    return target->stage == GSO_STAGE_FRAGMENT ? place_position(module->job, text) : text;
}

/* Text gets no second try, so a compute stage runs in lockstep if it has room for the vote. */
const char *gso_write_hlsl(gso_module *module, const gso_target *target) {
    gso_target safest = *target;
    safest.lockstep =
        target->stage == GSO_STAGE_COMPUTE && target->variant->shared_memory < GSO_MAX_SHARED_BYTES;
    gso_lower_for_hlsl(module, &safest);
    return cross_compile(module, target);
}

static const char mark[] = "//line ";

typedef struct places {
    gso_place *items;
    size_t count;
} places;

/* Has SPIRV-Cross write a #line, whose number is an index of the result, before each user's line.
 */
static places mark_lines(gso_module *module) {
    places marked = {0};
    gso_place last = {0};
    SpvId name =
        gso_give_id(module, gso_insert(module, &module->preamble, SpvOpString, 0, GSO_WORDS(0)));
    GSO_EACH(at, module->code) {
        bool computes = at->op == SpvOpStore || at->op == SpvOpControlBarrier ||
                        at->op == SpvOpImageWrite ||
                        (at->type && at->op != SpvOpFunction && at->op != SpvOpFunctionParameter &&
                         at->op != SpvOpVariable);
        if (computes && at->place.file &&
            (at->place.line != last.line || at->place.file != last.file)) {
            gso_insert(module, at, SpvOpLine, 0, GSO_WORDS(name, (uint32_t)marked.count, 0));
            *GSO_APPEND(module->job, marked.items, marked.count) = last = at->place;
        }
    }
    return marked;
}

/* The place that is marked last above a line of the HLSL, or else `otherwise`. */
static gso_place place_of(const char *hlsl, unsigned long line, places marked,
                          gso_place otherwise) {
    gso_place place = otherwise;
    for (; line > 1 && hlsl; line--) {
        if (marked.items && gso_starts_with(hlsl, mark)) {
            place = marked.items[strtoul(hlsl + strlen(mark), NULL, 10)];
        }
        hlsl = strchr(hlsl, '\n');
        hlsl = hlsl ? hlsl + 1 : NULL;
    }
    return place;
}

/* Where level 10 has fallback code, the usual code is free to use the instructions of level 11. */
static const char *profile_of(gso_job *job, const gso_target *target) {
    static const char *const kinds[GSO_STAGE_COUNT] = {"vs", "vs", "ps", "cs"};
    uint32_t model = !target->fallback && gso_needs_fallback(target->variant, target->unit)
                         ? GSO_SHADER_MODEL_5_0
                         : gso_find_shader_model(target->variant, target->path).number;
    return gso_job_format(job, "%s_%u_%u", kinds[target->stage], model / 10, model % 10);
}

static bool is_about_barrier(const char *problem) {
    return strstr(problem, "error X3663") || strstr(problem, "error X4026");
}

static bool is_about_race(const char *problem) {
    return strstr(problem, "error X3694") || strstr(problem, "error X3695");
}

/* Where the longest of a thread's own arrays is first indexed by a variable, or else `otherwise`.
 */
static gso_place place_of_longest_array(const gso_module *module, gso_place otherwise) {
    uint32_t longest = 0;
    GSO_EACH(use, module->code) {
        const gso_instruction *chain = use->op == SpvOpLoad || use->op == SpvOpStore
                                           ? gso_definition(module, use->operands[0])
                                           : use;
        if (chain == use || chain->op != SpvOpAccessChain ||
            gso_is_constant(module, chain->operands[1])) {
            continue;
        }
        SpvStorageClass storage = gso_type_of(module, chain->id)->operands[0];
        uint32_t length = gso_part_count(module, gso_pointee(module, chain->operands[0]));
        if ((storage == SpvStorageClassFunction || storage == SpvStorageClassPrivate) &&
            length >= longest) {
            longest = length;
            otherwise = chain->place;
        }
    }
    return otherwise;
}

/*
 * On about one random shader in 5,000, the compiler breaks down without its optimiser and works
 * with it. A compute stage gets no second try, since the optimiser often reorders its stores
 * wrongly.
 */
static const char *assemble(gso_job *job, const gso_target *target, const char *hlsl,
                            gesso_bytes *dxbc) {
    const gso_compile_desc *desc = job->desc;
    if (!desc->assemble) {
        return "there is no compiler";
    }
    const char *profile = profile_of(job, target);
    const char *problem = desc->assemble(desc->context, hlsl, profile, dxbc);
    bool broke_down = problem && (strstr(problem, "internal error") || strstr(problem, "crashed"));
    if (broke_down && target->stage != GSO_STAGE_COMPUTE) {
        hlsl = gso_replace_all(job, hlsl, GSO_HLSL_UNOPTIMISED, "\n");
        problem = desc->assemble(desc->context, hlsl, profile, dxbc);
    }
    return problem;
}

/* The compiler's first error, or none, and the user's line that it is about. */
typedef struct refusal {
    const char *problem;
    gso_place place;
} refusal;

static refusal try_dxbc(gso_module *module, const gso_target *target, gesso_bytes *dxbc) {
    gso_job *job = module->job;
    gso_lower_for_hlsl(module, target);
    places marked = mark_lines(module);
    const char *hlsl = gso_replace_all(job, cross_compile(module, target), "#line ", mark);
    const char *problem = assemble(job, target, hlsl, dxbc);
    if (!problem) {
        return (refusal){0};
    }
    gso_place place = target->unit->tokens.start.place;
    if (*problem == '(') {
        place = place_of(hlsl, strtoul(problem + 1, NULL, 10), marked, place);
    }
    if (strstr(problem, "error X4505")) {
        return (refusal){"its arrays, with the copies that Direct3D makes of them, have more than "
                         "4096 elements. Move the largest into a buffer",
                         place_of_longest_array(module, place)};
    }
    return (refusal){gso_job_format(job, "%s", problem), place};
}

gesso_bytes gso_write_dxbc(gso_module *module, const gso_target *target) {
    gso_job *job = module->job;
    gesso_bytes dxbc = {0};
    refusal first = try_dxbc(module, target, &dxbc);
    refusal last = first;
    if (first.problem && (is_about_barrier(first.problem) || is_about_race(first.problem))) {
        gso_target in_lockstep = *target;
        in_lockstep.lockstep = true;
        last = try_dxbc(gso_lower(job, &in_lockstep), &in_lockstep, &dxbc);
    }
    if (!last.problem) {
        return dxbc;
    }
    if (strstr(last.problem, "error X4586")) { /* no room for the vote */
        last = first;
    }
    if (is_about_barrier(last.problem)) {
        last.problem = "every thread of the group must reach this barrier, and Direct3D needs 4 of "
                       "the 32768 shared bytes to make sure that they do";
    }
    const char *error = strstr(last.problem, "error X");
    gso_job_fail(job, last.place, "the %s stage cannot be compiled to DXBC: %s",
                 gso_stage_name(target->stage), error ? error + strlen("error ") : last.problem);
}
