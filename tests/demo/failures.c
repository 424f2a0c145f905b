/* A failure is one line on stderr that names the cause, and status 1, or 2 for wrong usage. */
#include "inputs.h"
#include "png_file.h"
#include "programs.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

DEMO_SUITE(failures);

enum { FAILED = 1, WRONG_USAGE = 2 };

#define TRIANGLE_TO(path) WORDS("triangle", "--size", "16x16", "--out", path)

static void expect_refusal(const char *backend, const char *const *arguments, int status,
                           const char *cause) {
    expect_failure(&(launch){.backend = backend, .arguments = arguments}, status, cause);
}

static size_t count_files(const char *pattern) {
    glob_t files = {0};
    size_t count = glob(pattern, 0, NULL, &files) == 0 ? files.gl_pathc : 0;
    globfree(&files);
    return count;
}

EACH_BACKEND(failures, wrong_usage) {
    expect_refusal(backend, WORDS("teapot"), WRONG_USAGE, "no sample 'teapot'");
    expect_refusal(backend, WORDS("two\nlines"), WRONG_USAGE, "no sample 'two");
    expect_refusal(backend, WORDS("--fast"), WRONG_USAGE, "no option '--fast'");
    expect_refusal(backend, WORDS("image"), WRONG_USAGE, "image needs a FILE");
    expect_refusal(backend, WORDS("image", "a.png", "b.png"), WRONG_USAGE,
                   "'b.png' is one argument too many");
    expect_refusal(backend, WORDS("crowd", "a.png"), WRONG_USAGE,
                   "'a.png' is one argument too many");
    expect_refusal(backend, WORDS("--out"), WRONG_USAGE, "--out needs a value");
    expect_refusal(backend, WORDS("--out", "--stats"), WRONG_USAGE, "--out needs a value");
    expect_refusal(backend, WORDS("crowd", "--list"), WRONG_USAGE, "--list stands alone");
    outcome help = demo_succeeds(backend, WORDS("--help"));
    cr_expect(strstr(help.out, "--no-merge"), "%s", help.out);
}

EACH_BACKEND(failures, bad_numbers) {
    for (const char *const *size = WORDS("64", "0x64", "64x", "64x-1", "64x64x1", "4294967297x1");
         *size; size++) {
        expect_refusal(backend, WORDS("--size", *size), WRONG_USAGE, "--size is");
    }
    for (const char *const *frames = WORDS("0", "-1", "1.5", "99999999999999999999"); *frames;
         frames++) {
        expect_refusal(backend, WORDS("--frames", *frames), WRONG_USAGE, "--frames is");
    }
    expect_refusal(backend, WORDS("triangle", "--size", "4294967295x1", "--out", "out.png"), FAILED,
                   "too large");
    expect_refusal(backend, WORDS("triangle", "--size", "16384x16384", "--out", "out.png"), FAILED,
                   "too large");
    cr_expect(count_files("*") == 0);
}

EACH_BACKEND(failures, no_driver) {
    /* Wine's Direct3D runs on OpenGL, through GLX. */
    expect_failure(
        &(launch){
            .backend = backend,
            .arguments = TRIANGLE_TO("out.png"),
            .environment =
                WORDS("__EGL_VENDOR_LIBRARY_FILENAMES=absent.json", "VK_DRIVER_FILES=absent.json",
                      "VK_ICD_FILENAMES=absent.json", "WINEDLLOVERRIDES=opengl32="),
        },
        FAILED, "gesso_init");
    expect_refusal(backend, WORDS("--adapter", "Abacus", "--out", "out.png"), FAILED, "Abacus");
    cr_expect(count_files("*") == 0);
}

/* Windows always has a display. */
Test(failures, no_display) {
    skip_without_native_backend();
    for (int i = 0; i < BACKEND_COUNT; i++) {
        if (!backend_is_chosen(BACKENDS[i]) || backend_is_windows(BACKENDS[i])) {
            continue;
        }
        launch how = {.backend = BACKENDS[i],
                      .arguments = WORDS("triangle"),
                      .environment = WORDS("DISPLAY", "WAYLAND_DISPLAY")};
        expect_failure(&how, FAILED, "no display");
        how.arguments = TRIANGLE_TO("out.png");
        outcome run = program_run(&how);
        cr_expect(run.status == 0 && !run.err[0], "--out needs no display, but: %s", run.err);
    }
}

EACH_BACKEND(failures, unwritable_output) {
    expect_refusal(backend, TRIANGLE_TO("absent/out.png"), FAILED,
                   "cannot write 'absent/out.png': No such file");
    cr_assert(mkdir("folder", 0700) == 0);
    expect_refusal(backend, TRIANGLE_TO("folder"), FAILED, "cannot write 'folder'");
    cr_expect(count_files("*") == 1 && count_files("folder/*") == 0);
}

EACH_BACKEND(failures, full_disk_keeps_the_old_file) {
    make_png("in.png", 256, 256);
    demo_succeeds(backend, WORDS("image", "in.png", "--out", "whole.png"));
    struct stat whole;
    cr_assert(stat("whole.png", &whole) == 0);

    /* The disk fills early on, or at the last byte, which only closing the file shows. */
    const size_t limits[] = {(size_t)whole.st_size / 2, (size_t)whole.st_size - 1};
    for (int i = 0; i < 2; i++) {
        write_file("old.png", "old", 3);
        expect_failure(
            &(launch){
                .backend = backend,
                .arguments = WORDS("image", "in.png", "--out", "old.png"),
                .environment = WORDS("MESA_SHADER_CACHE_DISABLE=true"),
                .file_size_limit = limits[i],
            },
            FAILED, "cannot write 'old.png'");
        char kept[8];
        read_file("old.png", kept, sizeof kept);
        cr_expect_str_eq(kept, "old");
        cr_expect(count_files("*") == 3, "a partial file is left");
    }
}

Test(failures, links_and_pipes_are_not_replaced) {
    skip_without_native_backend();
    for (int i = 0; i < BACKEND_COUNT; i++) {
        if (!backend_is_chosen(BACKENDS[i]) || backend_is_windows(BACKENDS[i])) {
            continue;
        }
        write_file("real.png", "old", 3);
        cr_assert(symlink("real.png", "link.png") == 0 && mkfifo("pipe", 0600) == 0);
        demo_succeeds(BACKENDS[i], TRIANGLE_TO("link.png"));
        free(raster_read("real.png").values);

        int reader = open("pipe", O_RDONLY | O_NONBLOCK);
        demo_succeeds(BACKENDS[i], TRIANGLE_TO("pipe"));
        char start[4];
        cr_expect(read(reader, start, 4) == 4 && memcmp(start, "\x89PNG", 4) == 0);
        close(reader);
        cr_assert(remove("link.png") == 0 && remove("pipe") == 0);
    }
}

static void expect_bad_image(const char *backend, const void *bytes, size_t size,
                             const char *cause) {
    write_file("bad", bytes, size);
    expect_refusal(backend, WORDS("image", "bad", "--out", "out.png"), FAILED, cause);
}

EACH_BACKEND(failures, bad_images) {
    enum { END_CHUNK_BYTES = 12 };
    expect_refusal(backend, WORDS("image", "absent.png", "--out", "out.png"), FAILED,
                   "'absent.png': No such file");
    expect_refusal(backend, WORDS("image", ".", "--out", "out.png"), FAILED, "cannot read '.'");
    expect_bad_image(backend, "", 0, "'bad': the file is empty");
    expect_bad_image(backend, "Dear diary", 10, "not a PNG, JPEG");

    uint8_t bytes[OUTPUT_BYTES];
    make_png("in.png", 16, 16);
    size_t size = read_file("in.png", bytes, sizeof bytes);
    expect_bad_image(backend, bytes, size / 2, "truncated");
    expect_bad_image(backend, bytes, size - END_CHUNK_BYTES - 1, "truncated");
    bytes[size / 2] ^= 1;
    expect_bad_image(backend, bytes, size, "damaged");

    make_jpeg("in.jpg", 1, 'I');
    size = read_file("in.jpg", bytes, sizeof bytes);
    expect_bad_image(backend, bytes, size - 20, "truncated");
    expect_bad_image(backend, "\xFF\xD8\xFF\xD9", 4, "damaged");

    make_png("wide.png", 70000, 1);
    expect_refusal(backend, WORDS("image", "wide.png", "--out", "out.png"), FAILED,
                   "70000x1 is too large");
    cr_expect(count_files("out*") == 0);
}
