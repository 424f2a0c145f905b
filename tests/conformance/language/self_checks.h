/* Running the shaders that hold their own checks. Each call ends its pass. */
#ifndef LANGUAGE_SELF_CHECKS_H
#define LANGUAGE_SELF_CHECKS_H

#include "harness/harness.h"

gesso_buffer storage_buffer(size_t size);
gesso_buffer storage_holding(gesso_bytes data);
void activate_storage(gesso_pass pass, uint32_t slot, gesso_buffer buffer);

/* For a compute shader with checks.inc, whose threads make `count` checks in all. */
void run_checks_in_groups(gesso_pass pass, gesso_bytes shader, uint32_t groups, uint32_t count,
                          gesso_bytes data);
void run_checks(gesso_pass pass, gesso_bytes shader, uint32_t count, gesso_bytes data);

typedef struct fragment_checks {
    gesso_pass pass;
    gesso_texture target;
} fragment_checks;

/* For a variant of language_fragment.glsl. Its textures can be activated between the two. */
fragment_checks begin_fragment_checks(gesso_bytes shader);
void run_fragment_checks(fragment_checks begun, uint32_t count);

#endif
