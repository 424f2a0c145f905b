/* `image FILE --out` gives back what the file holds. */
#include "inputs.h"
#include "png_file.h"
#include "programs.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

DEMO_SUITE(image);

static raster round_trip(const char *backend, const char *input, const char *output) {
    demo_succeeds(backend, WORDS("image", input, "--out", output));
    return raster_read(output);
}

static void expect_known_pixels(const char *backend, const char *input, const char *output,
                                uint32_t width, uint32_t height) {
    make_png(input, width, height);
    raster copy = round_trip(backend, input, output);
    size_t wrong = copy.width != width || copy.height != height;
    for (size_t i = 0; i < (size_t)copy.width * copy.height * 4; i++) {
        wrong += copy.values[i] != png_value(i) * STEP;
    }
    free(copy.values);
    cr_expect(wrong == 0, "%ux%u came back as %ux%u with %zu wrong values", width, height,
              copy.width, copy.height, wrong);
}

EACH_BACKEND(image, png_is_exact) {
    expect_known_pixels(backend, "in.png", "out.png", 1, 1);
    expect_known_pixels(backend, "in.png", "out.png", 257, 131);
    expect_known_pixels(backend, "in.png", "out.png", 16383, 2);
}

EACH_BACKEND(image, paths_are_utf8) {
    expect_known_pixels(backend, "größe 絵 %s 🎨.png", "выход ❤ %n.png", 3, 5);
}

EACH_BACKEND(image, jpeg_is_upright) {
    /* For each orientation, the stored quarter that shows in each place, as EXIF defines them. */
    static const int SHOWN[8][4] = {{0, 1, 2, 3}, {1, 0, 3, 2}, {3, 2, 1, 0}, {2, 3, 0, 1},
                                    {0, 2, 1, 3}, {2, 0, 3, 1}, {3, 1, 2, 0}, {1, 3, 0, 2}};
    for (uint8_t orientation = 1; orientation <= 8; orientation++) {
        make_jpeg("in.jpg", orientation, orientation % 2 ? 'I' : 'M');
        raster copy = round_trip(backend, "in.jpg", "out.png");
        cr_assert(copy.width == (orientation > 4 ? JPEG_HEIGHT : JPEG_WIDTH));
        cr_assert(copy.height == (orientation > 4 ? JPEG_WIDTH : JPEG_HEIGHT));
        for (size_t place = 0; place < 4; place++) {
            size_t x = place % 2 * (copy.width - 1);
            size_t y = place / 2 * (copy.height - 1);
            for (size_t channel = 0; channel < 3; channel++) {
                int found = copy.values[4 * (y * copy.width + x) + channel] / STEP;
                int expected = JPEG_QUARTERS[SHOWN[orientation - 1][place]][channel];
                cr_expect(abs(found - expected) <= 3, "orientation %d, corner %zu: %d, not %d",
                          orientation, place, found, expected);
            }
        }
        free(copy.values);
    }
}

/* Two cubes of 2x2 with two levels, in R8_SNORM. Each byte is its own place in the data. */
static void make_cubes(const char *path) {
    enum { HEADER_WORDS = 37, TEXELS = 60 };
    uint32_t file[HEADER_WORDS + TEXELS / 4] = {[1] = 124, [3] = 2,   [4] = 2,  [7] = 2,  [19] = 32,
                                                [20] = 4,  [32] = 63, [33] = 3, [34] = 4, [35] = 2};
    uint8_t *bytes = (uint8_t *)file;
    memcpy(file, (char[]){'D', 'D', 'S', ' '}, 4);
    memcpy(file + 21, (char[]){'D', 'X', '1', '0'}, 4);
    for (size_t i = 0; i < TEXELS; i++) {
        bytes[sizeof file - TEXELS + i] = (uint8_t)i;
    }
    write_file(path, file, sizeof file);
}

EACH_BACKEND(image, level_layer_and_face_are_chosen) {
    make_cubes("cubes");
    demo_succeeds(backend, WORDS("image", "cubes", "--level", "1", "--layer", "1", "--face", "-y",
                                 "--out", "out.png"));
    raster copy = raster_read("out.png");
    /* The fifth byte of the tenth face is 49, and signed values are spread over the grey scale. */
    const uint16_t grey = (128 + 49) * STEP;
    cr_expect(copy.width == 1 && copy.height == 1);
    cr_expect(memcmp(copy.values, (uint16_t[]){grey, grey, grey, UINT16_MAX}, 8) == 0);
    free(copy.values);
    expect_failure(
        &(launch){.backend = backend,
                  .arguments = WORDS("image", "cubes", "--layer", "2", "--out", "x.png")},
        1, "'cubes' has no layer 2");
}

/* The reference of FOLDER/NAME, less its last `suffix_bytes`, is FOLDER/ref/NAME.png. */
static void expect_references(const char *backend, const char *files_in_corpus, size_t suffix_bytes,
                              int steps) {
    char path[OUTPUT_BYTES];
    snprintf(path, sizeof path, "%s/%s", setting("GESSO_CORPUS", CORPUS), files_in_corpus);
    glob_t files;
    if (glob(path, 0, NULL, &files) != 0) {
        cr_skip_test("nothing matches %s", path);
    }
    size_t usual_stride = backend_is_windows(backend) ? 12 : 3;
    for (size_t i = 0; i < files.gl_pathc; i += getenv("GESSO_DEMO_ALL") ? 1 : usual_stride) {
        const char *file = files.gl_pathv[i];
        const char *name = strrchr(file, '/') + 1;
        snprintf(path, sizeof path, "%.*sref/%.*s.png", (int)(name - file), file,
                 (int)(strlen(name) - suffix_bytes), name);
        raster reference = raster_read(path);
        raster copy = round_trip(backend, file, "out.png");
        cr_expect(raster_agreement(&reference, &copy, steps) == 1, "%s differs", file);
        free(reference.values);
        free(copy.values);
    }
    globfree(&files);
}

/* Only some of the files, unless GESSO_DEMO_ALL is set. */
EACH_BACKEND(image, corpus_matches_its_references) {
    expect_references(backend, "dds/formats/*.dds", strlen(".dds"), 3);
    expect_references(backend, "tga/*.tga", strlen("_bl_raw.tga"), 0);
}

/*
 * The PNG files of the corpus in GESSO_CORPUS, which is not part of the project. Starting Wine is
 * slow, so Direct3D takes every tenth file unless GESSO_DEMO_ALL is set.
 */
EACH_BACKEND(image, corpus_matches_libpng) {
    char pattern[OUTPUT_BYTES];
    snprintf(pattern, sizeof pattern, "%s/png/*/*.png", setting("GESSO_CORPUS", CORPUS));
    glob_t files;
    if (glob(pattern, 0, NULL, &files) != 0) {
        cr_skip_test("nothing matches %s", pattern);
    }
    size_t stride = backend_is_windows(backend) && !getenv("GESSO_DEMO_ALL") ? 10 : 1;
    for (size_t i = 0; i < files.gl_pathc; i += stride) {
        raster original = raster_read(files.gl_pathv[i]);
        raster copy = round_trip(backend, files.gl_pathv[i], "out.png");
        cr_expect(raster_agreement(&original, &copy, 0) == 1, "%s differs", files.gl_pathv[i]);
        free(original.values);
        free(copy.values);
    }
    globfree(&files);
}
