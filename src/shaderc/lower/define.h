/*
 * Gives one meaning to what GLSL leaves to the driver, before any language's own lowering. The
 * table in docs/shaders.md lists the meanings.
 */
#ifndef GSO_SHADERC_DEFINE_H
#define GSO_SHADERC_DEFINE_H

#include "shaderc/lower/lower.h"
#include "shaderc/spirv/bounds.h"

/* define_maths.c: division, shifts, conversions, and the functions that drivers get inexact. */
void gso_define_maths(gso_module *module, const gso_bounds *bounds);

/* halves.c: it comes before that. */
void gso_widen_halves(gso_module *module);

/* define_indices.c */
void gso_clamp_indices(gso_module *module, const gso_bounds *bounds);

/* define_discard.c */
void gso_define_discard(gso_module *module, const gso_bounds *bounds, const gso_target *target);
/* Whether a derivative, or a lookup that takes one, can follow a discard. */
bool gso_derives_after_discard(const gso_module *module);
/* Lets OpenGL stop a discarded fragment early, where it has the extension for that. */
const char *gso_demote_in_glsl(gso_job *job, const char *glsl);

/* define_variables.c */
/* Locals, shared memory, and the result of a function that reaches its end. */
void gso_zero_variables(gso_module *module, const uint32_t group_size[3]);
/* Apart, since it is to come after the passes that turn outputs into globals. */
void gso_zero_globals(gso_module *module);
/* For HLSL, in which a long array of zeros to copy from would take as many registers again. */
void gso_zero_arrays_in_loops(gso_module *module);

#endif
