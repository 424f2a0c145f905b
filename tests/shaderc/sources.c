/* Includes, and text as editors save it. */
#include "support.h"

TestSuite(sources, .fini = release);

#define HERE " /* here */\n"

static void expect_same_blob(const char *plain, const char *other) {
    uint32_t checksum = compile_blob(plain)->checksum;
    cr_expect_eq(compile_blob(other)->checksum, checksum, "%s", other);
}

Test(sources, spelling_changes_nothing) {
#define BODY "void main() { gl_Position = vec4(N); }"
    const char *plain = "#define N 2\n" VERTEX BODY "\n";
    expect_same_blob(plain, "\xEF\xBB\xBF#version 450 core\n#define N 2\n" VERTEX BODY);
    expect_same_blob(plain, "#define N \\\r\n2\r\n#pragma gesso vertex\r\n" BODY "\r\n");
    expect_same_blob(plain, "#define N 2\n#pragma gesso\xC2\xA0vertex\n\xC2\xA0" BODY);
    expect_same_blob(plain, "#define N 2\r#pragma gesso vertex\r" BODY);
    expect_same_blob(plain, "/* \xC3\xA9\n*/\n#version 450\n#define N /* a\nb */ 2\n" VERTEX BODY
                            "// \xFF");
    expect_same_blob(plain, "#define N 2\n \t# pragma\tgesso /**/ vertex // go\n" BODY);
    expect_same_blob(plain, "#define N 2\n" VERTEX "// " FRAGMENT "/*\n" COMPUTE
                            "*/\n// \\\n" FRAGMENT BODY);
}

Test(sources, includes_are_relative_and_listed) {
    const gso_compiled *compiled = compile_files((const file[]){
        {"a b/main.glsl",
         "#include \"lib/\xC3\xA9.glsl\"\n#include \"lib/once.glsl\"\n"
         "#pragma gesso variant v V\n" VERTEX "#ifdef V\n#include \"only.glsl\"\n#endif\n"
         "#if 0\n#include \"never.glsl\"\n#endif\n" MAIN},
        {"a b/lib/\xC3\xA9.glsl", "\xEF\xBB\xBF#version 450\r\n#include \"once.glsl\""},
        {"a b/lib/once.glsl", "#pragma once\n#include \"once.glsl\"\nuniform sampler2D map;"},
        {"a b/only.glsl", ""},
        {0}});
    cr_assert_eq(compiled->file_count, 4, "%s", compiled->error.message);
    cr_expect_str_eq(compiled->files[2], "a b/lib/once.glsl");
    cr_expect_str_eq(compiled->files[3], "a b/only.glsl");
    EXPECT_HAS(compiled->header, "MAIN_MAP = 0");
}

/* They are no files on disk, so nothing may depend on them or watch them. */
Test(sources, gessos_own_includes_are_built_in) {
    const gso_compiled *compiled = compile_files((const file[]){
        {"a/main.glsl", VERTEX "#include <gesso/model.glsl>\n#include \"gesso/model.glsl\"\n"
                               "void main() { gl_Position.xyz = gesso_posed_vertex(0).position; }"},
        {0}});
    cr_assert_eq(compiled->file_count, 1, "%s", compiled->error.message);
    EXPECT_HAS(compiled->header, "MAIN_GESSO_ROWS = 1");
    expect_error((const file[]){{"main.glsl", "#include <gesso/none.glsl>" HERE VERTEX MAIN}, {0}},
                 "cannot include 'gesso/none.glsl'");
}

static void refused_in_include(const char *words, const char *text) {
    expect_error((const file[]){{"main.glsl", "\n\n\n#include \"c:d/outer.glsl\"\n" IN_FRAGMENT
                                              "void main() { f(); }"},
                                {"c:d/outer.glsl", "\n#include \"inner.glsl\"\n"},
                                {"c:d/inner.glsl", text},
                                {0}},
                 words);
}

Test(sources, errors_name_the_included_file) {
    refused_in_include("undeclared", "\nvoid f() { x; }" HERE);
    refused_in_include("'double'", "/*\n*/\ndouble d;" HERE);
    refused_in_include("array of resources", "void f() {}\nuniform sampler2D s[2];" HERE);
    refused_in_include("can write", "buffer B { int a; };\nvoid f() {\na = 1;" HERE "}");
    refused_in_include("main file", "\n#pragma gesso vertex" HERE);
    refused_in_include("cannot include 'c:d/x': it is missing", "\n#include \"x\"" HERE);
    refused_in_include("cycle", "\n#include \"inner.glsl\"" HERE);
}

Test(sources, lines_count_on_after_an_include) {
    const char *texts[] = {"#include \"a\"\n\nint i = x;" HERE VERTEX MAIN,
                           "#include \"a\"\n\nuniform sampler2D x[2];" HERE VERTEX MAIN};
    for (size_t i = 0; i < GSO_COUNT_OF(texts); i++) {
        expect_error((const file[]){{"main.glsl", texts[i]}, {"a", "\n\n\nint a;"}, {0}}, "'x'");
    }
}

Test(sources, an_open_comment_is_refused_where_it_starts) {
    const gso_diagnostic *error = &compile_files((const file[]){{"a", "\n/* \n\n"}, {0}})->error;
    cr_expect_eq(error->line, 2);
    EXPECT_HAS(error->message, "never closed");
}

Test(sources, size_is_limited) {
    static char text[GSO_MAX_SOURCE_BYTES + 2];
    const char start[] = VERTEX MAIN "//";
    memset(text, '-', GSO_MAX_SOURCE_BYTES);
    memcpy(text, start, sizeof start - 1);
    compile(text);
    text[GSO_MAX_SOURCE_BYTES] = '-';
    EXPECT_HAS(compile_files((const file[]){{"a", text}, {0}})->error.message, "larger than");

#define FOUR(name) \
    "#include \"" name "\"\n#include \"" name "\"\n#include \"" name "\"\n#include \"" name "\"\n"
    const file wide[] = {{"a", FOUR("b") VERTEX MAIN},
                         {"b", FOUR("c")},
                         {"c", FOUR("d")},
                         {"d", FOUR("e")},
                         {"e", FOUR("f")},
                         {"f", ""},
                         {0}};
    EXPECT_HAS(compile_files(wide)->error.message, "at most 1024 files");
}
