/* Random programs. */
#ifndef DIFFERENTIAL_GENERATE_H
#define DIFFERENTIAL_GENERATE_H

#include "model/program.h"

/* Those that the seed's program has on a device with all of them. */
uint32_t features_of_seed(uint32_t seed);
/* One in which find_doubt finds nothing. It lasts until the next is made. */
program *generate_program(uint32_t seed, rules in_force, uint32_t allowed_features);

#endif
