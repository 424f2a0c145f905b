/* Random programs. */
#ifndef DIFFERENTIAL_GENERATE_H
#define DIFFERENTIAL_GENERATE_H

#include "model/program.h"

/* One in which find_doubt finds nothing. It lasts until the next is made. */
program *generate_program(uint32_t seed, rules in_force);

#endif
