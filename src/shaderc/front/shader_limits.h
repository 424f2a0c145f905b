/*
 * How large a shader can be. glslang and SPIRV-Cross cannot be interrupted, and take a crash or
 * hours over some small texts, so what they are given is measured first. docs/shaders.md has these.
 */
#ifndef GSO_SHADERC_SHADER_LIMITS_H
#define GSO_SHADERC_SHADER_LIMITS_H

#include "shaderc/reflect/shader.h"

enum {
    /* The text of a stage, as it is preprocessed. */
    GSO_MAX_INCLUDE_DEPTH = 32,
    GSO_MAX_INCLUDES = 1024,
    GSO_MAX_STAGE_BYTES = 4 * GSO_MAX_SOURCE_BYTES,
    GSO_MAX_TOKENS = 1 << 18,
    GSO_MAX_TOKEN_BYTES = 1024,
    GSO_MAX_MACRO_TOKENS = 1 << 20, /* all that expansion copies, on the way to its result too */
    GSO_MAX_MACRO_PARAMETERS = 256,
    GSO_MAX_NESTING = 256, /* of brackets, of #if, and of macros in arguments */

    /* limit_syntax.c */
    GSO_MAX_OPERATORS = 4096,   /* in an expression, where each item of a list is one */
    GSO_MAX_LIST_ITEMS = 4096,  /* arguments or initialisers */
    GSO_MAX_BRANCH_DEPTH = 512, /* each "else if" is one deeper */
    GSO_MAX_CASES = 1024,
    GSO_MAX_DIFFERENT_NUMBERS = 20000, /* glslang looks for each among all before it */

    /* limit_calls.c */
    GSO_MAX_FUNCTIONS = 4096,
    GSO_MAX_PROTOTYPES = 256,
    GSO_MAX_CALL_PAIRS = 4096,

    /* limit_values.c. An element is a scalar, a vector or a column: a register of Direct3D. */
    GSO_MAX_TYPE_DEPTH = 16,
    GSO_MAX_MEMBERS = 4096, /* with those of the structs inside */
    GSO_MAX_ELEMENTS = 4096,
    GSO_MAX_COPIED_NUMBERS = 1 << 17,
    GSO_MAX_UNKNOWN_LENGTH = 256,

    /* reflect/limit_code.c */
    GSO_MAX_PARAMETERS = 255, /* SPIR-V's own */
    /* In a function. SPIRV-Cross takes time by the square of these. */
    GSO_MAX_BRANCHES = 2048,
    GSO_MAX_LOCALS = 16384,
    GSO_MAX_INLINED_INSTRUCTIONS = 1 << 20,
    GSO_MAX_PROGRAM_INSTRUCTIONS = 1 << 21,
    /*
     * Only when DXBC is made, and with calls inlined. Microsoft's compiler takes time by the square
     * of the first, and up to twice as long for each one more of the second.
     */
    GSO_MAX_DXBC_INSTRUCTIONS = 1 << 16,
    GSO_MAX_DXBC_LOOP_DEPTH = 16
};

/* Bounds the depth of the syntax tree, and gives each opening bracket its `extent`. */
void gso_limit_syntax(gso_job *job, gso_tokens tokens);

/* The next two follow gso_limit_syntax. */
void gso_limit_calls(gso_job *job, gso_tokens tokens);
/* Bounds the arrays and structs that glslang would take apart. */
void gso_limit_values(gso_job *job, gso_tokens tokens);
/* The limit that glslang was left to check, if its message is about that; or else NULL. */
const char *gso_explain_guard(gso_job *job, const char *message);

/* Bounds what a driver has once it inlines. `instructions` counts those of all units so far. */
void gso_limit_code(gso_job *job, const gso_unit *unit, size_t *instructions);

#endif
