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
/* In a ported program, small literals become the constants that the second declares. */
void print_body(FILE *stream, const statement *first, bool ported);
void print_special_constants(FILE *stream);

#endif
