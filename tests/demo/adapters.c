/* Which GPU OpenGL takes on the laptop that hybrid_egl.c plays, and what is said of software. */
#include "programs.h"

#include <string.h>

DEMO_SUITE(screen_adapters);

#define ON_LAPTOP WITH_HYBRID_EGL, "LIBGL_ALWAYS_SOFTWARE", "DRI_PRIME"
#define IN_WINDOW "triangle", "--size", "64x64", "--frames", "2", "--stats"
#define TO_FILE IN_WINDOW, "--out", "out.png"

static void expect_adapter(const char *const *arguments, const char *const *environment,
                           const char *adapter, bool with_notice) {
    outcome run =
        program_run(&(launch){.backend = "gl", .arguments = arguments, .environment = environment});
    cr_expect(run.status == 0 && strstr(run.out, adapter), "%s is not in: %s%s", adapter, run.out,
              run.err);
    cr_expect(run.told_of_software == with_notice && !run.err[0], "it said '%s'", run.err);
}

Test(screen_adapters, the_fastest_is_the_default_with_or_without_a_window) {
    expect_adapter(WORDS(TO_FILE), WORDS(ON_LAPTOP), "Fast GPU", false);
    expect_adapter(WORDS(IN_WINDOW), WORDS(ON_LAPTOP), "Fast GPU", false);
}

Test(screen_adapters, another_can_be_named) {
    expect_adapter(WORDS(TO_FILE, "--adapter", "slow"), WORDS(ON_LAPTOP), "Slow GPU", false);
    expect_adapter(WORDS(IN_WINDOW, "--adapter", "slow"), WORDS(ON_LAPTOP), "Slow GPU", false);
    expect_adapter(WORDS(TO_FILE, "--adapter", "llvm"), WORDS(ON_LAPTOP), "llvmpipe", false);
}

Test(screen_adapters, the_second_of_two_alike_has_a_name_of_its_own) {
    expect_adapter(WORDS(TO_FILE, "--adapter", "#2"), WORDS(ON_LAPTOP, "HYBRID_TWINS=1"),
                   "Fast GPU #2", false);
    expect_adapter(WORDS(TO_FILE, "--adapter", "Fast GPU"), WORDS(ON_LAPTOP, "HYBRID_TWINS=1"),
                   "Fast GPU\n", false);
}

Test(screen_adapters, the_screens_gpu_serves_if_the_other_cannot_or_the_user_has_chosen) {
    expect_adapter(WORDS(IN_WINDOW), WORDS(ON_LAPTOP, "HYBRID_NO_OFFLOAD=1"), "Slow GPU", false);
    expect_adapter(WORDS(IN_WINDOW), WORDS(ON_LAPTOP, "DRI_PRIME=0"), "Slow GPU", false);
}

Test(screen_adapters, one_that_cannot_show_windows_is_named_as_such) {
    const char *cause = "the adapter \"Fast GPU\" cannot show windows on this display";
    expect_failure(&(launch){.backend = "gl",
                             .arguments = WORDS(IN_WINDOW, "--adapter", "fast"),
                             .environment = WORDS(ON_LAPTOP, "HYBRID_NO_OFFLOAD=1")},
                   1, cause);
    expect_failure(&(launch){.backend = "gl",
                             .arguments = WORDS(IN_WINDOW),
                             .environment = WORDS(ON_LAPTOP, "HYBRID_NO_WINDOWS=1")},
                   1, cause);
    expect_failure(&(launch){.backend = "gl",
                             .arguments = WORDS(IN_WINDOW, "--adapter", "absent"),
                             .environment = WORDS(ON_LAPTOP)},
                   1, "no adapter has \"absent\" in its name");
}

Test(screen_adapters, falling_back_to_software_is_never_silent) {
    expect_adapter(WORDS(TO_FILE), WORDS(ON_LAPTOP, "HYBRID_BROKEN=1"), "llvmpipe", true);
    expect_adapter(WORDS(IN_WINDOW), WORDS("LIBGL_ALWAYS_SOFTWARE=1"), "llvmpipe", true);
    expect_failure(&(launch){.backend = "gl",
                             .arguments = WORDS(TO_FILE, "--hardware-only"),
                             .environment = WORDS(ON_LAPTOP, "HYBRID_BROKEN=1")},
                   1, "no adapter is hardware");
}

Test(screen_adapters, x11_serves_where_the_named_compositor_is_gone) {
    expect_adapter(WORDS(IN_WINDOW), WORDS(ON_LAPTOP, "WAYLAND_DISPLAY=/absent"), "Fast GPU",
                   false);
}
