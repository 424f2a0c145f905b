#include "self_checks.h"

#include "language_floats.glsl.h"
#include "language_fragment.glsl.h"

gesso_buffer storage_buffer(size_t size) {
    return gesso_buffer_create(&(gesso_buffer_desc){.size = size, .usage = GESSO_BUFFER_STORAGE});
}

gesso_buffer storage_holding(gesso_bytes data) {
    gesso_buffer buffer = storage_buffer(data.size);
    gesso_buffer_write(buffer, 0, data);
    return buffer;
}

void activate_storage(gesso_pass pass, uint32_t slot, gesso_buffer buffer) {
    gesso_storage_activate(pass, slot, (gesso_buffer_range){.buffer = buffer});
}

void run_checks_in_groups(gesso_pass pass, gesso_bytes shader, uint32_t groups, uint32_t count,
                          gesso_bytes data) {
    language_floats_report report = {0};
    gesso_buffer buffer = storage_buffer(sizeof report);
    gesso_pipeline_activate(pass, kept_pipeline(shader));
    activate_storage(pass, LANGUAGE_FLOATS_REPORT, buffer);
    gesso_dispatch(pass, groups, 1, 1, data);
    gesso_pass_end(pass);

    REQUIRE(gesso_buffer_read(buffer, 0, GESSO_OUTPUT(report)));
    EXPECT_EQ(report.checks, count);
    for (size_t i = 0; i < report.failures && i < COUNT_OF(report.lines); i++) {
        if (i == 0 || report.lines[i] != report.lines[i - 1]) {
            FAIL("the check on line %u of the shader failed", report.lines[i]);
        }
    }
}

void run_checks(gesso_pass pass, gesso_bytes shader, uint32_t count, gesso_bytes data) {
    run_checks_in_groups(pass, shader, 1, count, data);
}

fragment_checks begin_fragment_checks(gesso_bytes shader) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA32_UINT, 1, 1);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(shader));
    return (fragment_checks){pass, target};
}

void run_fragment_checks(fragment_checks begun, uint32_t count) {
    enum { CHECKS, FAILURES, LINE };
    language_fragment_report report = {0};
    language_fragment_draw data = {.numbers = {3, -7, 12, -1}};
    gesso_uniforms_set(begun.pass, LANGUAGE_FRAGMENT_REPORT, GESSO_BYTES(report));
    draw_cover(begun.pass, GESSO_BYTES(data));
    gesso_pass_end(begun.pass);

    const uint32_t *result = read_texels(begun.target, (gesso_region){0});
    EXPECT_EQ(result[CHECKS], count);
    if (result[FAILURES] > 0) {
        FAIL("%u checks failed in a fragment, the last on line %u", result[FAILURES], result[LINE]);
    }
}
