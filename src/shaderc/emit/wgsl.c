/* WGSL, by Tint, with the changes that only its text can take. */
#include "shaderc/lower/lower.h"

#include <string.h>

/* WebGPU refuses a value for a constant that a stage does not declare. */
static const char *declare_all_constants(gso_job *job, const gso_variant *variant,
                                         const char *wgsl) {
    for (uint32_t i = 0; i < variant->constants.count; i++) {
        if (!strstr(wgsl, gso_job_format(job, "@id(%u)", i))) {
            wgsl =
                gso_job_format(job, "%s\n@id(%u) override gso_unused_%u : u32 = 0u;\n", wgsl, i, i);
        }
    }
    return wgsl;
}

/* Tint writes the stand-in of lower/wgsl.c only if there is a vote. This puts it out of the way. */
static const char *define_announcement(gso_job *job, const char *wgsl) {
    static const char head[] = "fn gso_announce(";
    const char *stand_in = strstr(wgsl, head);
    if (!stand_in) {
        return wgsl;
    }
    return gso_job_format(job,
                          "%.*svar<workgroup> gso_announced : bool;\n\n"
                          "%sresult : bool) -> bool {\n"
                          "  if (gso_thread == 0u) {\n"
                          "    gso_announced = result;\n"
                          "  }\n"
                          "  return workgroupUniformLoad(&gso_announced);\n"
                          "}\n\n"
                          "fn gso_stand_in(%s",
                          (int)(stand_in - wgsl), wgsl, head, stand_in + strlen(head));
}

static const char *translate(gso_module *module, const gso_target *target, const char **wgsl) {
    const gso_compile_desc *desc = module->job->desc;
    gso_lower_for_wgsl(module, target);
    return desc->translate ? desc->translate(desc->context, gso_module_write(module), wgsl)
                           : "there is no Tint";
}

const char *gso_write_wgsl(gso_module *module, const gso_target *target) {
    gso_job *job = module->job;
    const char *wgsl = NULL;
    const char *problem = translate(module, target, &wgsl);
    if (problem && strstr(problem, "uniform control flow")) {
        gso_target in_lockstep = *target;
        in_lockstep.lockstep = true;
        problem = translate(gso_lower(job, &in_lockstep), &in_lockstep, &wgsl);
    }
    if (problem) {
        /* Its first line may only say that there are errors. */
        const char *error = strstr(problem, "error: ");
        problem = error && error[strlen("error: ")] != '\n' ? error + strlen("error: ") : problem;
        gso_job_fail(job, target->unit->tokens.start.place,
                     "the %s stage cannot be turned into WGSL: %.*s", gso_stage_name(target->stage),
                     (int)strcspn(problem, "\r\n"), problem);
    }
    return declare_all_constants(job, target->variant, define_announcement(job, wgsl));
}
