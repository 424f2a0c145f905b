/* Sliced frames, posters, and options that belong to one sample. */
#include "png_file.h"
#include "programs.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

DEMO_SUITE(ball);

enum { WRONG_USAGE = 2, LINE_BYTES = 4096 };

static raster draw_ball(const char *backend, const char *size, const char *rows, long slices) {
    outcome run =
        demo_succeeds(backend, WORDS("ball", "--size", size, "--frames", "9", "--stats", "--out",
                                     "out.png", rows ? "--slice-height" : NULL, rows));
    cr_expect(statistic(&run, "slices") == slices, "%s", run.out);
    return raster_read("out.png");
}

static void expect_match(const raster *whole, raster sliced) {
    double share = raster_agreement(whole, &sliced, 2);
    cr_expect(share >= 0.995, "slices agree with the whole on %.3f%% of pixels", 100 * share);
    free(sliced.values);
}

EACH_BACKEND(ball, slices_match_the_whole_frame) {
    raster whole = draw_ball(backend, "480x270", NULL, 1);
    expect_match(&whole, draw_ball(backend, "480x270", "8", 34));
    expect_match(&whole, draw_ball(backend, "480x270", "37", 8));
    free(whole.values);
}

Test(ball, is_written_wider_than_any_texture) {
    const char *backend = native_backend();
    demo_succeeds(backend, WORDS("ball", "--size", "70000x3", "--out", "out.png"));
    raster poster = raster_read("out.png");
    cr_expect(poster.width == 70000 && poster.height == 3);
    free(poster.values);

    write_file("out.png", "old", 3);
    expect_failure(&(launch){.backend = backend,
                             .arguments = WORDS("ball", "--slice-height", "8", "--out", "out.png"),
                             .environment = WORDS("MESA_SHADER_CACHE_DISABLE=true"),
                             .file_size_limit = 50000},
                   1, "cannot write 'out.png'");
    char kept[8];
    read_file("out.png", kept, sizeof kept);
    cr_expect_str_eq(kept, "old");
    expect_failure(
        &(launch){.backend = backend,
                  .arguments = WORDS("ball", "--size", "4294967295x1", "--out", "o.png")},
        1, "too large");
}

/* This process has no other children, so their peak is the poster's. */
Test(ball, writes_a_poster_in_little_memory) {
    if (!getenv("GESSO_DEMO_ALL")) {
        cr_skip_test("set GESSO_DEMO_ALL to draw 400 million pixels");
    }
    demo_succeeds(native_backend(), WORDS("ball", "--size", "20000x20000", "--out", "out.png"));
    struct rusage usage;
    cr_assert(getrusage(RUSAGE_CHILDREN, &usage) == 0);
    cr_expect(usage.ru_maxrss * 1024 < 400000000, "the peak is %ld KiB", usage.ru_maxrss);
}

/* Every other run shows that there is no bar where stderr is not a terminal. */
Test(ball, shows_progress_on_a_terminal) {
    char line[LINE_BYTES];
    snprintf(line, sizeof line,
             "\"$BIN\"/gesso-demo-%s ball --size 64x64 --slice-height 16 --out out.png",
             native_backend());
    setenv("BIN", setting("GESSO_BIN", NATIVE_BIN), 1);
    outcome run = program_run(&(launch){.arguments = WORDS("script", "-qec", line, "/dev/null")});
    cr_expect(run.status == 0 && strstr(run.out, "# ") && strstr(run.out, "]  25%\r") &&
                  strstr(run.out, "#] 100%\r\n"),
              "%s", run.out);
}

Test(ball, has_an_option_of_its_own) {
    launch how = {.backend = native_backend()};
    cr_expect(strstr(demo_succeeds(how.backend, WORDS("--help")).out, "--slice-height N"));
    outcome run = demo_succeeds(how.backend, WORDS("--slice-height", "2", "ball", "--size", "8x8",
                                                   "--stats", "--out", "out.png"));
    cr_expect(statistic(&run, "slices") == 4, "%s", run.out);

    how.arguments = WORDS("ball", "--slice-height", "0");
    expect_failure(&how, WRONG_USAGE, "--slice-height is '0'");
    how.arguments = WORDS("ball", "--slice-height");
    expect_failure(&how, WRONG_USAGE, "--slice-height needs a value");
    how.arguments = WORDS("triangle", "--slice-height", "8");
    expect_failure(&how, WRONG_USAGE, "--slice-height is an option of ball, not of triangle");
}
