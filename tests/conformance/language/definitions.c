/* One answer on every backend, where GLSL gives none or a compiler is known to give another. */
#include "self_checks.h"

#include "language_definitions.glsl.h"
#include "language_fragment.glsl.h"

static void run_in_both_stages(gesso_bytes fragment, gesso_bytes compute, uint32_t count) {
    run_fragment_checks(begin_fragment_checks(fragment), count);
    if (device_has(COMPUTE)) {
        run_checks(gesso_compute_begin(NULL), compute, count, GESSO_NO_BYTES);
    }
}

CASE(language, arithmetic_at_the_edges) {
    run_in_both_stages(language_fragment_shader_arithmetic, language_definitions_shader, 76);
}

CASE(language, operands_that_a_driver_folds) {
    run_in_both_stages(language_fragment_shader_folding, language_definitions_shader_folding, 24);
}

CASE(language, unset_variables_are_zero) {
    run_in_both_stages(language_fragment_shader_unset, language_definitions_shader_unset, 13);
}

CASE(language, indices_are_clamped) {
    run_in_both_stages(language_fragment_shader_indexing, language_definitions_shader_indexing, 18);
}

CASE(language, awkward_loops_and_switches) {
    run_in_both_stages(language_fragment_shader_flow, language_definitions_shader_flow, 12);
}

CASE(language, many_returns_and_long_chains_of_ifs) {
    run_in_both_stages(language_fragment_shader_branches, language_definitions_shader_branches, 7);
}

CASE(language, arguments_are_evaluated_from_the_left) {
    run_in_both_stages(language_fragment_shader_order, language_definitions_shader_order, 15);
}

CASE(language, long_arrays_are_passed_by_value) {
    run_in_both_stages(language_fragment_shader_arrays, language_definitions_shader_arrays, 14);
}
