/* Includes, and text as editors save it. */
#include "support.h"

#include <stdio.h>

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
    expect_same_blob(plain, "#version 330 core\n#define N 2\n" VERTEX BODY);
    expect_same_blob(plain, "#version 460 core\n#define N 2\n" VERTEX BODY ";");
    expect_same_blob(plain, "#ifndef G\n#define G\n#define N 2\n" VERTEX BODY "\n#endif");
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
    refused_in_include("'double'", "/*\n*/\nvoid f() { double d; }" HERE);
    refused_in_include("array of blocks", "void f() {}\nuniform U { int a; } u[2];" HERE);
    refused_in_include("a barrier", "\nvoid f() {\nmemoryBarrier();" HERE "}");
    refused_in_include("main file", "\n#pragma gesso vertex" HERE);
    refused_in_include("cannot include 'c:d/x': it is missing", "\n#include \"x\"" HERE);
    refused_in_include("cycle", "\n#include \"inner.glsl\"" HERE);
}

Test(sources, lines_count_on_after_an_include) {
    const char *texts[] = {"#include \"a\"\n\nint i = x;" HERE VERTEX MAIN,
                           "#include \"a\"\n\nuniform x { int b; } y[2];" HERE VERTEX MAIN};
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

static const char *sizes_from(const char *text, const char *const *folders) {
    const file files[] = {{"here/a.comp", text},        {"here/x", "#define X 1"},
                          {"first/x", "#define X 2"},   {"second/x", "#define X 3"},
                          {"second/y", "#include <x>"}, {0}};
    const gso_compiled *compiled =
        compile_with(files, (gso_compile_desc){.include_folders = folders});
    return compiled->header ? compiled->header : compiled->error.message;
}

Test(sources, include_folders_are_searched_as_in_c) {
#define SIZED(include) "#include " include "\nlayout(local_size_x = X) in;\n" MAIN
    const char *both[] = {"first", "second/", NULL};
    EXPECT_HAS(sizes_from(SIZED("\"x\""), both), "SIZE_X = 1");
    EXPECT_HAS(sizes_from(SIZED("<x>"), both), "SIZE_X = 2");
    EXPECT_HAS(sizes_from(SIZED("<x>"), both + 1), "SIZE_X = 3");
    EXPECT_HAS(sizes_from(SIZED("<x>"), NULL), "SIZE_X = 1");
    EXPECT_HAS(sizes_from(SIZED("\"y\""), both), "SIZE_X = 2");
    EXPECT_HAS(sizes_from(SIZED("<z>"), both),
               "'here/z': it is missing, and no include folder has");
}

static const gso_compiled *compile_pair(const char *vertex, const char *fragment) {
    return compile_with((const file[]){{"sky.frag", fragment}, {"lib/cover.vert", vertex}, {0}},
                        (gso_compile_desc){.vertex_path = "lib/cover.vert"});
}

static void expect_diagnostic(const gso_diagnostic *error, const char *path, uint32_t line,
                              const char *words) {
    cr_assert(error->file);
    cr_expect_str_eq(error->file, path);
    cr_expect_eq(error->line, line);
    EXPECT_HAS(error->message, words);
}

Test(sources, each_stage_can_have_a_file) {
    const gso_compiled *compiled =
        compile_pair("\n\nuniform sampler2D a;\n" MAIN,
                     "#pragma gesso variant v V\nuniform sampler2D b;\n" MAIN);
    cr_assert_eq(compiled->variant_count, 2, "%s", compiled->error.message);
    cr_expect_eq(compiled->file_count, 2);
    EXPECT_MATCH(compiled->header, "SKY_A = 0 };\n.*SKY_B = 1");
    cr_expect_eq(compile_pair("\n" VERTEX MAIN, "\n\n" FRAGMENT MAIN)->variant_count, 1);

    compiled = compile_pair("\nint a = x;\n" MAIN, "");
    expect_diagnostic(&compiled->error, "lib/cover.vert", 2, "'x'");
    expect_diagnostic(compiled->later_errors, "sky.frag", 1, "the fragment stage has no main()");
    expect_diagnostic(&compile_pair(MAIN, "\n" VERTEX)->error, "sky.frag", 2,
                      "given as the fragment");
    expect_diagnostic(
        &compile_with((const file[]){{"a.frag", MAIN}, {0}}, (gso_compile_desc){.vertex_path = "b"})
             ->error,
        "b", 1, "cannot read it");
    expect_error((const file[]){{"a.frag", HERE MAIN}, {0}}, "name its .vert file too");
}

Test(sources, every_faulty_line_is_reported_once) {
    const gso_compiled *compiled = compile_files((const file[]){
        {"a", "#pragma gesso variant v V\nint shared_by_all = one;\n" VERTEX
              "void main() { two = three; }\n" FRAGMENT "float f = gl_CullDistance[0];\n"
              "#ifdef V\nint g = four;\n#endif\n" MAIN},
        {0}});
    cr_assert_eq(compiled->later_error_count, 3);
    expect_diagnostic(&compiled->error, "a", 2, "'one'");
    expect_diagnostic(&compiled->later_errors[0], "a", 4, "'two'");
    expect_diagnostic(&compiled->later_errors[1], "a", 6, "'gl_CullDistance'");
    expect_diagnostic(&compiled->later_errors[2], "a", 8,
                      "'four': undeclared identifier (in the variant 'v')");

    static char text[2048] = VERTEX;
    for (size_t i = 0; i < GSO_MAX_ERRORS + 5; i++) {
        snprintf(text + strlen(text), sizeof text - strlen(text), "int a%zu = x%zu;\n", i, i);
    }
    cr_expect_eq(compile_files((const file[]){{"a", text}, {0}})->later_error_count,
                 GSO_MAX_ERRORS - 1);
}
