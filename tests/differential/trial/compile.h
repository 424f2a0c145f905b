/* From a program to a shader that the runners can create. */
#ifndef DIFFERENTIAL_COMPILE_H
#define DIFFERENTIAL_COMPILE_H

#include "verdict.h"

typedef struct compiler_choice {
    const char *command; /* a gesso-shaderc, in place of the compiler that is linked in */
    const char *dxbc_compiler;
    const char *tint; /* or NULL */
} compiler_choice;

void choose_compiler(compiler_choice choice);
/* True if it ended well. It holds copies of the runners' pipes, so it must stop before them. */
bool stop_compiler(void);

/* The bit of the language that a backend takes, from text that starts with its name. */
uint32_t language_of(const char *backend);
/* The shader lasts until the next is compiled. */
bool compile(const program *subject, uint32_t languages, gesso_bytes *shader, verdict *result);

#endif
