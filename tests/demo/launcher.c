/* --probe, and the launcher: before the real demos, and before stand-ins that misbehave. */
#include "programs.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

DEMO_SUITE(probe);
DEMO_SUITE(launcher);

#define NO_OPENGL "__EGL_VENDOR_LIBRARY_FILENAMES=absent.json"
#define NO_VULKAN "VK_DRIVER_FILES=absent.json", "VK_ICD_FILENAMES=absent.json"
/* Wine shows its debugger's box, whatever the launcher has asked. */
#define VULKAN_CRASHES "PROBE_vulkan=crashes", "WINEDLLOVERRIDES=winedbg.exe="
#define FOLDER "my größe 日本"

/* Heads a body that is two tests, of the native launcher and of the one for Windows. */
#define EACH_SYSTEM(name) \
    static void name(bool windows); \
    Test(launcher, name##_natively) { \
        name(false); \
    } \
    Test(launcher, name##_on_windows) { \
        if (!backend_is_chosen("d3d11")) { \
            cr_skip_test("GESSO_DEMO_BACKENDS leaves Windows out"); \
        } \
        name(true); \
    } \
    static void name(bool windows)

EACH_BACKEND(probe, answers_by_its_status) {
    outcome run = demo_succeeds(backend, WORDS("--probe"));
    cr_expect_str_empty(run.out);
    launch how = {.backend = backend, .arguments = WORDS("--probe", "--adapter", "Abacus")};
    expect_failure(&how, 1, "Abacus");

    how.arguments = WORDS("--probe");
    how.environment = WORDS(NO_OPENGL, NO_VULKAN, "WINEDLLOVERRIDES=opengl32=");
    expect_failure(&how, 1, "gesso_probe");
}

/* Lavapipe 22 cannot be made to claim an older Vulkan. */
Test(probe, a_version_too_low_is_refused) {
    launch how = {.backend = "gl",
                  .arguments = WORDS("--probe"),
                  .environment =
                      WORDS("MESA_GL_VERSION_OVERRIDE=3.0", "MESA_GLES_VERSION_OVERRIDE=3.0")};
    expect_failure(&how, 1, "4.3");
    if (backend_is_chosen("gles")) {
        how.backend = "gles";
        expect_failure(&how, 1, "3.1");
    }
    for (const char *const *backend = WORDS("gl", "d3d11"); *backend && backend_is_chosen("d3d11");
         backend++) {
        how.backend = *backend;
        how.for_windows = true;
        expect_failure(&how, 1, "no adapter");
    }
}

Test(probe, needs_no_display) {
    outcome run = program_run(
        &(launch){.backend = "gl", .arguments = WORDS("--probe"), .environment = WORDS("DISPLAY")});
    cr_expect(run.status == 0 && !run.err[0], "it ended with %d: %s", run.status, run.err);
}

static const char *path_of(const char *folder, const char *name, bool windows) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s%s", folder, name, windows ? ".exe" : "");
    return path;
}

static outcome run_launcher(const char *folder, bool windows, launch how) {
    enum { MAX_WORDS = 24 };
    const char *words[MAX_WORDS] = {"wine", path_of(folder, "gesso-launcher", windows)};
    for (int i = 0; how.arguments && how.arguments[i] && i < MAX_WORDS - 3; i++) {
        words[i + 2] = how.arguments[i];
    }
    how.arguments = words + !windows;
    return program_run(&how);
}

static outcome launch_demo(bool windows, const char *const *environment) {
    return run_launcher(
        program_folder(windows), windows,
        (launch){.arguments = WORDS("triangle", "--size", "8x8", "--stats", "--out", "a é.png"),
                 .environment = environment});
}

static void expect_demo(bool windows, const char *const *environment, const char *first_line) {
    remove("a é.png");
    outcome run = launch_demo(windows, environment);
    cr_expect(run.status == 0, "it ended with %d: %s", run.status, run.err);
    cr_expect(!run.err[0] || strstr(run.err, "in software"), "%s", run.err);
    cr_expect(strncmp(run.out, first_line, strlen(first_line)) == 0, "%s is not %s", run.out,
              first_line);
    cr_expect(access("a é.png", R_OK) == 0);
}

EACH_SYSTEM(starts_the_first_demo_that_works) {
    if (windows) {
        expect_demo(true, NULL, "backend: d3d11");
        expect_demo(true, WORDS("WINEDLLOVERRIDES=d3d11="), "backend: vulkan");
    } else {
        expect_demo(false, NULL, "backend: vulkan\n");
    }
    expect_demo(windows, WORDS("WINEDLLOVERRIDES=d3d11=", NO_VULKAN), "backend: gl");

    outcome run =
        launch_demo(windows, WORDS("WINEDLLOVERRIDES=opengl32,d3d11=", NO_OPENGL, NO_VULKAN));
    cr_expect(run.status == 1 && !run.out[0], "it ended with %d: %s", run.status, run.out);
    cr_expect(strstr(run.err, "no graphics API works") &&
                  strstr(run.err, "  gesso-demo-vulkan: gesso_probe: ") &&
                  strstr(run.err, "  gesso-demo-gl: gesso_probe: "),
              "%s", run.err);
}

static void install(const char *program, const char *name, bool windows) {
    char source[PATH_MAX];
    snprintf(source, sizeof source, "%s", path_of(program_folder(windows), program, windows));
    outcome run =
        program_run(&(launch){.arguments = WORDS("cp", source, path_of(FOLDER, name, windows))});
    cr_assert(run.status == 0, "%s", run.err);
}

static void install_stand_ins(bool windows) {
    cr_assert(mkdir(FOLDER, 0700) == 0);
    install("gesso-launcher", "gesso-launcher", windows);
    install("gesso-stand-in", "gesso-demo-vulkan", windows);
    install("gesso-stand-in", "gesso-demo-gl", windows);
}

EACH_SYSTEM(passes_arguments_input_and_status_on) {
    install_stand_ins(windows);
    write_file("input", "typed", 5);
    outcome run =
        run_launcher(FOLDER, windows,
                     (launch){.arguments = WORDS("a  b", "", "say \"hi\"", "end\\", "\\\"",
                                                 "größe 日本", "*", "%PATH% $HOME", "'", "--probe"),
                              .environment = WORDS("PROBE_vulkan=works", "PROBE_gl=works"),
                              .input = open("input", O_RDONLY)});
    cr_expect_str_eq(run.out, "vulkan [a  b] [] [say \"hi\"] [end\\] [\\\"] [größe 日本] [*] "
                              "[%PATH% $HOME] ['] [--probe] <typed>");
    cr_expect(run.status == 42 && !run.err[0], "it ended with %d: %s", run.status, run.err);
}

EACH_SYSTEM(prefers_any_gpu_to_software_and_tells_of_software) {
    install_stand_ins(windows);
    outcome run = run_launcher(
        FOLDER, windows, (launch){.environment = WORDS("PROBE_vulkan=software", "PROBE_gl=works")});
    cr_expect_str_eq(run.out, "gl <>");
    cr_expect_str_empty(run.err);

    run =
        run_launcher(FOLDER, windows,
                     (launch){.environment = WORDS("PROBE_vulkan=software", "PROBE_gl=software")});
    cr_expect_str_eq(run.out, "vulkan <>");
    cr_expect(strstr(run.err, "gesso-demo-vulkan will draw slowly, in software"), "%s", run.err);
}

EACH_SYSTEM(passes_over_a_crash_and_says_so) {
    install_stand_ins(windows);
    outcome run = run_launcher(FOLDER, windows,
                               (launch){.environment = WORDS(VULKAN_CRASHES, "PROBE_gl=works")});
    cr_expect_str_eq(run.out, "gl <>");
    cr_expect(run.status == 42 && strstr(run.err, "gesso-demo-vulkan: crashed while probing ("),
              "it ended with %d: %s", run.status, run.err);
}

EACH_SYSTEM(gives_each_reason_if_none_works) {
    install_stand_ins(windows);
    write_file(path_of(FOLDER, "gesso-demo-gles", windows), "not a program", 13);
    outcome run = run_launcher(FOLDER, windows,
                               (launch){.environment = WORDS(VULKAN_CRASHES, "PROBE_gl=too old")});
    cr_expect(run.status == 1 && !run.out[0], "it ended with %d: %s", run.status, run.out);
    for (const char *const *line =
             WORDS("gesso-demo-d3d11: is not beside", "gesso-demo-vulkan: crashed",
                   "gesso-demo-gl: too old", "gesso-demo-gles: cannot be started",
                   "gesso-demo-webgpu: is not beside");
         *line; line++) {
        cr_expect(strstr(run.err, *line), "'%s' is missing from: %s", *line, run.err);
    }
    cr_expect(!strstr(run.err, "chatter"), "%s", run.err);
}

Test(launcher, finds_its_folder_through_a_link) {
    install_stand_ins(false);
    cr_assert(symlink(FOLDER "/gesso-launcher", "gesso-launcher") == 0);
    outcome run = run_launcher(".", false, (launch){.environment = WORDS("PROBE_gl=works")});
    cr_expect_str_eq(run.out, "gl <>");
}
