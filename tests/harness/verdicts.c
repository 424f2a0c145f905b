/* A case for each way of ending, which verdicts.sh runs. Some fail, so no suite holds them. */
#include "harness/harness.h"

CASE_WITHOUT_DEVICE(verdicts, checks) {
    EXPECT(gesso_backend() != NULL);
}

CASE_WITHOUT_DEVICE(verdicts, skips) {
    SKIP("no %s", "abacus");
}

CASE_WITHOUT_DEVICE(verdicts, fails_and_skips) {
    FAIL("the wrong pixel");
    SKIP("too late");
}

CASE(verdicts, only_uses_fixtures) {
    gesso_texture target = usual_target();
    end_and_read(begin_clearing(target), target);
}

/* On an idle GPU, only the first of these passes. */
static void read_a_picture(void) {
    gesso_texture target = usual_target();
    EXPECT_FILLED(end_and_read(begin_clearing(target), target), RED);
}

CASE(idle, wrong_pixels) {
    read_a_picture();
}

CASE(idle, wrong_value_before_a_read) {
    EXPECT_EQ(gesso_frame_stats().bytes_uploaded, 1);
    read_a_picture();
}

CASE(idle, error_after_a_read) {
    read_a_picture();
    gesso_texture_create(NULL);
}

CASE(idle, missing_error_after_a_read) {
    read_a_picture();
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "", usual_target());
}

/* Every API guarantees less than all of these. */
enum { MUCH = COMPUTE | INDIRECT_DRAWS | CUBE_ARRAYS | STORAGE_IN_DRAWS };

CASE_WITH(verdicts, returns_quietly, .minimum_caps = true) {
    if (device_has(MUCH)) {
        EXPECT(gesso_get_caps()->compute);
    }
}

CASE_NEEDING(verdicts, needs_much, MUCH) {
    EXPECT(gesso_get_caps()->compute);
}
