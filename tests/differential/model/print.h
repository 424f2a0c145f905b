/* A program as GLSL. */
#ifndef DIFFERENTIAL_PRINT_H
#define DIFFERENTIAL_PRINT_H

#include "program.h"

void print_program(FILE *stream, const program *subject);
/* What the blocks hold in one run, as a comment. */
void print_inputs(FILE *stream, const program *subject, uint32_t run);

/* print_code.c */
void print_value(FILE *stream, const type *of, const cell *value);
void print_expression(FILE *stream, const expression *subject);
/* In a ported program, small literals become built-in variables and specialisation constants. */
void print_body(FILE *stream, const statement *first, const program *whole);
/* Each name ends with its value. The odd ones default to 0, and the runner sets them. */
void print_special_constants(FILE *stream);

#endif
