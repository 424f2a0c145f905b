/* An expectation that cannot fail would pass every case, so each is shown failing here. */
#include "harness/harness.h"
#include "harness/report.h"

#include <math.h>

/* The statement fails once, quietly. */
#define EXPECT_FAILS(...) (hush_failures(), (void)(__VA_ARGS__), expect_one_hushed(HERE))

static void expect_one_hushed(source_line line) {
    expect_equal(line, "the number of failures", take_hushed_failures(), 1);
}

CASE_WITHOUT_DEVICE(harness, values_can_fail) {
    const double zero = 0;
    EXPECT_FAILS(EXPECT(zero > 0));
    EXPECT_FAILS(EXPECT_EQ(1ULL << 40, 0));
    EXPECT_FAILS(EXPECT_NEAR(1.5, 1, 0.25));
    EXPECT_FAILS(EXPECT_NEAR(NAN, 1, 1e9));
    EXPECT_FAILS(EXPECT_BYTES("abc", "abd", 3));
    EXPECT_FAILS(EXPECT_TEXT("abc", "ab"));
}

CASE_WITHOUT_DEVICE(harness, pictures_can_fail) {
    picture image = blank_picture(3, 2, RED);
    paint(image, AREA(2, 1, 1, 1), RED - 2);
    EXPECT_FILLED_NEAR(image, RED, 2);
    EXPECT_FAILS(EXPECT_FILLED_NEAR(image, RED, 1));
    EXPECT_FAILS(EXPECT_PIXEL(image, 2, 1, RED));
    EXPECT_FAILS(EXPECT_AREA(image, AREA(1, 1, 0, 1), RED));
    EXPECT_FAILS(EXPECT_ONLY(image, AREA(1, 1, 2, 1), RED - 2, RED));
    EXPECT_FAILS(EXPECT_PICTURE(blank_picture(2, 3, RED), blank_picture(3, 2, RED)));
}

static bool report(gesso_error_code code) {
    return gesso_report(code, "call", "one two");
}

CASE_WITHOUT_DEVICE(harness, errors_can_fail) {
    const gesso_error_code size = GESSO_ERROR_SIZE;
    EXPECT_REFUSED(size, "call two one", report(size));
    EXPECT_FAILS(report(GESSO_ERROR_DRIVER));
    EXPECT_FAILS(EXPECT_ERROR(size, "", gesso_backend()));
    EXPECT_FAILS(EXPECT_ERROR(size, "", report(GESSO_ERROR_RANGE)));
    EXPECT_FAILS(EXPECT_ERROR(size, "one three", report(size)));
    EXPECT_FAILS(EXPECT_ERROR(size, "", report(size) || report(size)));
    EXPECT_FAILS(EXPECT_REFUSED(size, "", !report(size)));
}
