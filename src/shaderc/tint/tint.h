/* Tint, the program that turns SPIR-V into WGSL. */
#ifndef GSO_SHADERC_TINT_H
#define GSO_SHADERC_TINT_H

#include <gesso/base.h>

/*
 * `program` can be NULL, for the one in GESSO_TINT or else in PATH. `*text` is then the WGSL, or
 * why there is none, for the caller to free. It is NULL if memory ran out.
 */
bool gso_run_tint(const char *program, gesso_bytes spirv, char **text);

#endif
