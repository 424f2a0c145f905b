/* The rules for queries. */
#include "harness/harness.h"

CASE(query_errors, kinds_order_and_handles) {
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_query_create(NULL).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "kind",
                   gesso_query_create(&(gesso_query_desc){.kind = GESSO_QUERY_KIND_COUNT}).id);
    gesso_query counter = gesso_query_create(&(gesso_query_desc){.label = "counter"});
    gesso_query second = gesso_query_create(&(gesso_query_desc){.label = "second"});
    EXPECT_ERROR(GESSO_ERROR_USAGE, "counter", gesso_timestamp(counter));

    gesso_pass pass = begin_clearing(usual_target());
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_occlusion_begin(pass, (gesso_query){0}));
    EXPECT_ERROR(GESSO_ERROR_STATE, "", gesso_occlusion_end(pass));
    gesso_occlusion_begin(pass, counter);
    draw_area(pass, AREA(0, 0, 2, 2), RED);
    EXPECT_ERROR(GESSO_ERROR_STATE, "", gesso_occlusion_begin(pass, second));
    EXPECT_REFUSED(GESSO_ERROR_STATE, "", gesso_pass_fork(pass).id);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "", gesso_pass_end(pass));
    draw_area(pass, AREA(4, 4, 3, 1), RED);
    gesso_occlusion_end(pass);
    REQUIRE(gesso_pass_end(pass));

    if (device_has(COMPUTE)) {
        pass = gesso_compute_begin(NULL);
        EXPECT_ERROR(GESSO_ERROR_MISMATCH, "", gesso_occlusion_begin(pass, second));
        REQUIRE(gesso_pass_end(pass));
    }

    REQUIRE(gesso_finish());
    uint64_t result = 0;
    EXPECT(gesso_query_result(counter, &result));
    EXPECT(!gesso_query_result(second, &result));
    EXPECT(gesso_get_caps()->exact_occlusion ? result == 7 : result > 0);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_query_result(counter, NULL));

    gesso_query_destroy(counter);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_query_result(counter, &result));
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_query_destroy(counter));
    gesso_query_destroy((gesso_query){0});
}

CASE(query_errors, timestamps) {
    const gesso_query_desc desc = {GESSO_QUERY_TIMESTAMP, "clock"};
    if (!gesso_get_caps()->timestamps) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "timestamps", gesso_query_create(&desc).id);
        return;
    }
    gesso_query clock = gesso_query_create(&desc);
    gesso_pass pass = begin_clearing(usual_target());
    EXPECT_ERROR(GESSO_ERROR_STATE, "", gesso_timestamp(clock));
    EXPECT_ERROR(GESSO_ERROR_USAGE, "clock", gesso_occlusion_begin(pass, clock));
    REQUIRE(gesso_pass_end(pass) && gesso_finish());
    uint64_t result = 0;
    EXPECT(!gesso_query_result(clock, &result));
    gesso_query_destroy(clock);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_timestamp(clock));
}
