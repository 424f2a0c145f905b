/* The compiler as a guest: its host's stack and locale make no difference, and stay as they are. */
#include "support.h"

#include <locale.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

TestSuite(hosts, .fini = release);

static void *compile_on_thread(void *text) {
    return (void *)compile_files((const file[]){{"test.glsl", text}, {0}});
}

Test(hosts, a_small_stack_is_enough) {
    static char text[] =
        "#define TEN(a) a a a a a a a a a a\n#define MANY(a) TEN(TEN(a a a a a))\n" COMPUTE
        "buffer B { float x; };\n"
        "void main() { MANY(if (x > 1) x++; else) x = MANY(x + x + x + x + x + x + x + x +) x; }";
    pthread_attr_t attributes;
    pthread_t thread;
    void *result = NULL;
    cr_assert(pthread_attr_init(&attributes) == 0 &&
              pthread_attr_setstacksize(&attributes, 256 << 10) == 0 &&
              pthread_create(&thread, &attributes, compile_on_thread, text) == 0 &&
              pthread_join(thread, &result) == 0);
    pthread_attr_destroy(&attributes);
    const gso_compiled *compiled = result;
    cr_expect_eq(compiled->variant_count, 1, "%s", compiled->error.message);
}

static void run(const char *const *command) {
    pid_t child = 0;
    int status = 0;
    cr_assert(posix_spawnp(&child, command[0], NULL, NULL, (char *const *)command,
                           (char *[]){"PATH=/usr/bin:/bin", NULL}) == 0 &&
                  waitpid(child, &status, 0) == child && status == 0,
              "%s failed; it needs the package 'locales'", command[0]);
}

/* The generated source holds every blob. To be freed. */
static char *all_output(void) {
    const gso_compiled *compiled = compile(
        "uniform Indices { float I_i; mat4 lights[100]; };\n" IN_FRAGMENT
        "void main() { color = vec4(0.5, 1234567.25, 1e-30, 3.14159265358979323846) * I_i; }");
    size_t size = strlen(compiled->header) + strlen(compiled->source) + 1;
    char *output = malloc(size);
    cr_assert(output);
    snprintf(output, size, "%s%s", compiled->header, compiled->source);
    return output;
}

static void expect_same_output(const char *expected, const char *half) {
    char *output = all_output();
    cr_expect(strcmp(output, expected) == 0);
    free(output);

    char number[16];
    snprintf(number, sizeof number, "%.1f", 0.5);
    cr_expect_str_eq(number, half, "the host's locale is not in force");
}

static void try_locale(const char *name, const char *half) {
    char *expected = all_output();
    char folder[] = "/tmp/gesso-locale-XXXXXX";
    char path[64];
    cr_assert(mkdtemp(folder) && setenv("LOCPATH", folder, 1) == 0);
    snprintf(path, sizeof path, "%s/%s", folder, name);
    run((const char *[]){"localedef", "-f", "UTF-8", "-i", name, path, NULL});

    cr_expect(setlocale(LC_ALL, name));
    expect_same_output(expected, half);
    locale_t locale = duplocale(LC_GLOBAL_LOCALE);
    setlocale(LC_ALL, "C");
    run((const char *[]){"rm", "-r", folder, NULL});

    cr_assert(locale);
    uselocale(locale);
    expect_same_output(expected, half);
    cr_expect_str_eq(setlocale(LC_ALL, NULL), "C");
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(locale);
    free(expected);
}

Test(hosts, a_decimal_comma) {
    try_locale("de_DE", "0,5");
}

Test(hosts, a_decimal_separator_of_two_bytes) {
    try_locale("ps_AF", "0\xD9\xAB"
                        "5");
}

Test(hosts, a_dotless_i) {
    try_locale("tr_TR", "0,5");
}
