/* Every sample draws the same picture on every backend, merged or not, and after a lost device. */
#include "png_file.h"
#include "programs.h"

#include <stdlib.h>
#include <string.h>

DEMO_SUITE(samples);

static const double AGREEMENT = 0.99;
enum { TOLERANCE = 3, FEWEST_COLORS = 100 };

/* Blank pictures would agree too. */
static void expect_detail(const raster *image, const char *backend) {
    bool seen[1 << 15] = {false};
    int colors = 0;
    bool opaque = true;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        const uint16_t *pixel = image->values + 4 * i;
        int color = pixel[0] >> 11 << 10 | pixel[1] >> 11 << 5 | pixel[2] >> 11;
        colors += !seen[color];
        seen[color] = true;
        opaque = opaque && pixel[3] == UINT16_MAX;
    }
    cr_expect(colors >= FEWEST_COLORS, "on %s it has only %d colours", backend, colors);
    cr_expect(opaque, "on %s it is not opaque", backend);
}

typedef void stats_check(const outcome *merged, const char *backend);

static void expect_agreement(const char *name, const char *const *options, stats_check *check) {
    raster pictures[2 * BACKEND_COUNT] = {0};
    for (int i = 0; i < 2 * BACKEND_COUNT; i++) {
        const char *backend = BACKENDS[i / 2];
        bool merged = i % 2 == 0;
        if (!backend_is_chosen(backend)) {
            continue;
        }
        /* The unmerged run also loses its device, if it has a second frame. */
        outcome run =
            demo_succeeds(backend, WORDS(name, "--out", "out.png", "--debug", "--stats", options[0],
                                         options[1], options[2], options[3],
                                         merged ? NULL : "--no-merge", "--lose-device", "1"));
        if (!merged) {
            cr_expect(statistic(&run, "api_draws") >= statistic(&run, "draws"), "%s", run.out);
        } else if (check) {
            check(&run, backend);
        }

        pictures[i] = raster_read("out.png");
        expect_detail(&pictures[i], backend);
        for (int other = 0; other < i; other++) {
            double share = pictures[other].values
                               ? raster_agreement(&pictures[other], &pictures[i], TOLERANCE)
                               : 1;
            cr_expect(share >= AGREEMENT, "%s%s and %s%s agree on %.2f%% of pixels", backend,
                      merged ? "" : " unmerged", BACKENDS[other / 2], other % 2 ? " unmerged" : "",
                      100 * share);
        }
    }
    for (int i = 0; i < 2 * BACKEND_COUNT; i++) {
        free(pictures[i].values);
    }
}

#define SMALL(frames) WORDS("--size", "480x270", "--frames", frames)

/* Without multi-draw, which is optional in OpenGL ES, different meshes cannot merge. */
static bool may_lack_multi_draw(const char *backend) {
    return strcmp(backend, "gl") != 0 && strcmp(backend, "vulkan") != 0;
}

static void check_crowd(const outcome *run, const char *backend) {
    cr_expect(statistic(run, "draws") >= 20000, "%s", run->out);
    cr_expect(statistic(run, "api_draws") <= 50 || may_lack_multi_draw(backend), "%s", run->out);
}

static void check_particles(const outcome *run, const char *backend) {
    cr_expect(statistic(run, "dispatches") == 1, "on %s: %s", backend, run->out);
}

static void check_sprites(const outcome *run, const char *backend) {
    cr_expect(statistic(run, "pass_splits") > 0, "on %s: %s", backend, run->out);
}

Test(samples, crowd) {
    expect_agreement("crowd", WORDS("--size", "1280x720", "--frames", "1"), check_crowd);
}

Test(samples, triangle) {
    expect_agreement("triangle", SMALL("30"), NULL);
}

Test(samples, ball) {
    expect_agreement("ball", SMALL("2"), NULL);
}

Test(samples, formats) {
    expect_agreement("formats", SMALL("1"), NULL);
}

Test(samples, cubemap) {
    expect_agreement("cubemap", SMALL("2"), NULL);
}

Test(samples, shadows) {
    expect_agreement("shadows", SMALL("2"), NULL);
}

Test(samples, deferred) {
    expect_agreement("deferred", SMALL("2"), NULL);
}

static void check_glass(const outcome *run, const char *backend) {
    cr_expect(statistic(run, "pass_splits") == 1, "on %s: %s", backend, run->out);
}

Test(samples, glass) {
    expect_agreement("glass", SMALL("2"), check_glass);
}

Test(samples, glass_on_a_lesser_device) {
    expect_agreement("glass", WORDS("--size", "480x270", "--weighted", "--weighted"), NULL);
}

Test(samples, particles) {
    expect_agreement("particles", SMALL("2"), check_particles);
}

static void check_culling(const outcome *run, const char *backend) {
    cr_expect(statistic(run, "draws") == 1, "on %s: %s", backend, run->out);
}

Test(samples, culling) {
    expect_agreement("culling", SMALL("2"), check_culling);
}

Test(samples, sprites) {
    expect_agreement("sprites", SMALL("1"), check_sprites);
}

Test(samples, model) {
    expect_agreement("model", SMALL("2"), NULL);
}

/* The sheep are one API draw in each cascade, and one in the view. */
static void check_meadow(const outcome *run, const char *backend) {
    cr_expect(statistic(run, "api_draws") <= 50, "on %s: %s", backend, run->out);
}

Test(samples, meadow) {
    expect_agreement("meadow", SMALL("2"), check_meadow);
}

Test(samples, picking) {
    expect_agreement("picking", SMALL("2"), NULL);
}

Test(samples, factory) {
    expect_agreement("factory", SMALL("2"), NULL);
}

Test(samples, level) {
    expect_agreement("level", SMALL("1"), NULL);
}

Test(samples, voxels) {
    expect_agreement("voxels", SMALL("3"), NULL);
}

static outcome fly_over_voxels(const char *backend, const char *frames) {
    return demo_succeeds(backend, WORDS("voxels", "--size", "32x18", "--frames", frames, "--stats",
                                        "--out", "out.png"));
}

/* A flight of 600 frames replaces every chunk. A small arena grows by doubling. */
Test(samples, voxels_stay_merged_and_their_memory_stays_flat) {
    for (int i = 0; i < BACKEND_COUNT; i++) {
        const char *backend = BACKENDS[i];
        bool long_flight = getenv("GESSO_DEMO_ALL") != NULL;
        if (!backend_is_chosen(backend) || (!long_flight && strcmp(backend, "gl") != 0)) {
            continue;
        }
        outcome early = fly_over_voxels(backend, "60");
        outcome late = fly_over_voxels(backend, long_flight ? "10000" : "600");
        cr_expect(10 * statistic(&late, "chunks_made") >= 18 * statistic(&early, "chunks_made"));
        cr_expect(statistic(&late, "most_device_memory") <=
                      2 * statistic(&early, "most_device_memory"),
                  "%s, and later %s", early.out, late.out);
        cr_expect(statistic(&late, "most_api_draws") <= 50 || may_lack_multi_draw(backend), "%s",
                  late.out);
    }
}

/* A new sample fails here until it has a test above. */
EACH_BACKEND(samples, list_is_the_tested_samples) {
    outcome run = demo_succeeds(backend, WORDS("--list"));
    const char *const *name =
        WORDS("ball", "crowd", "cubemap", "culling", "deferred", "factory", "formats", "glass",
              "image", "level", "meadow", "model", "particles", "picking", "shadows", "sprites",
              "triangle", "voxels");
    for (char *line = strtok(run.out, "\n"); line; line = strtok(NULL, "\n"), name++) {
        line[strcspn(line, " ")] = '\0';
        cr_assert(*name && strcmp(line, *name) == 0, "it lists %s", line);
    }
    cr_expect(!*name, "it does not list %s", *name);
}

EACH_BACKEND(samples, time_steps_are_fixed) {
    const char *const *frames = WORDS("40", "40", "1");
    raster pictures[3];
    for (int i = 0; i < 3; i++) {
        demo_succeeds(backend, WORDS("triangle", "--size", "65x33", "--frames", frames[i], "--out",
                                     "out.png"));
        pictures[i] = raster_read("out.png");
    }
    cr_expect(pictures[0].width == 65 && pictures[0].height == 33);
    cr_expect(raster_agreement(&pictures[0], &pictures[1], 0) == 1);
    cr_expect(raster_agreement(&pictures[0], &pictures[2], TOLERANCE) < 0.95);
    for (int i = 0; i < 3; i++) {
        free(pictures[i].values);
    }
}

EACH_BACKEND(samples, default_is_crowd_at_1280x720) {
    outcome run = demo_succeeds(backend, WORDS("--stats", "--size", "1x1", "--out", "out.png"));
    check_crowd(&run, backend);
    demo_succeeds(backend, WORDS("triangle", "--out", "out.png"));
    raster picture = raster_read("out.png");
    cr_expect(picture.width == 1280 && picture.height == 720);
    free(picture.values);
}
