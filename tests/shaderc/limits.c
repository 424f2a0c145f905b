/* Each limit on the size of a shader, at its boundary and far past it. */
#include "support.h"

#include "shaderc/front/shader_limits.h"

#include <stdio.h>
#include <stdlib.h>

TestSuite(limits, .fini = release);

#define HERE " /* here */\n"
#define START COMPUTE "buffer O { float o[]; };\n"
#define OPEN "void main() { float x = o[0]; int k = int(x);\n"
#define CLOSE "o[1] = x; }\n"

static char text[GSO_MAX_SOURCE_BYTES];

/* Returns the end of what it wrote. */
static char *write_piece(char *out, const char *piece, const char *end, int number) {
    for (; piece < end; piece++) {
        cr_assert(out < text + sizeof text - sizeof "2147483647");
        if (*piece == '@' || *piece == '$') {
            out += sprintf(out, "%d", number + (*piece == '$'));
        } else {
            *out++ = *piece;
        }
    }
    return out;
}

/*
 * What is between backquotes comes `count` times, with @ for 0, 1... and $ for one more. Outside
 * them, @ is the count.
 */
static const char *generate(const char *pattern, int count) {
    char *out = text;
    for (bool repeated = false; *pattern; repeated = !repeated) {
        const char *end = pattern + strcspn(pattern, "`");
        for (int i = 0; i < (repeated ? count : 1); i++) {
            out = write_piece(out, pattern, end, repeated ? i : count);
        }
        pattern = end + (*end == '`');
    }
    *out = '\0';
    return text;
}

static void refused(const char *words, const char *pattern, int count) {
    expect_error((const file[]){{"test.glsl", generate(pattern, count)}, {0}}, words);
}

static void boundary(const char *words, const char *pattern, int most) {
    compile(generate(pattern, most));
    refused(words, pattern, most + 1);
}

/* For shaders that take seconds to translate: the limits apply with no language too. */
static void checked_boundary(const char *words, const char *pattern, int most) {
    gso_compile_desc desc = {.path = "test.glsl", .text.data = generate(pattern, most)};
    desc.text.size = strlen(text);
    gso_compiled compiled;
    cr_expect(gso_compile(&desc, &compiled), "%s: %s", words, compiled.error.message);
    gso_compiled_release(&compiled);
    refused(words, pattern, most + 1);
}

Test(limits, chains_of_operators) {
    static const char *const chains[] = {
        START OPEN "x = x`+x`;" HERE CLOSE,        START OPEN "x`, x`, x;" HERE CLOSE,
        START OPEN "x = `x=`x;" HERE CLOSE,        START OPEN "x = `- `x;" HERE CLOSE,
        START OPEN "x = x`.x`;" HERE CLOSE,        START OPEN "x = max(x`+x`, x`+x`);" HERE CLOSE,
        "#if 1`+1`+1" HERE "#endif\n" VERTEX MAIN, "#if `!`!1" HERE "#endif\n" VERTEX MAIN};
    for (size_t i = 0; i < GSO_COUNT_OF(chains); i++) {
        boundary("at most 4096 operators", chains[i], GSO_MAX_OPERATORS - 1);
        refused("at most 4096 operators", chains[i], 15000);
    }
}

Test(limits, nesting) {
    boundary("nest at most 256", START OPEN "x = `(`x`)`;" HERE CLOSE, GSO_MAX_NESTING - 1);
    boundary("nest at most 256", START OPEN "`{`x++;`}`" HERE CLOSE, GSO_MAX_NESTING - 1);
    boundary("nest at most 256", "#if `(`1`)`" HERE "#endif\n" VERTEX MAIN, GSO_MAX_NESTING);
    boundary("nest at most 256", "`#if 1\n`#if 1" HERE "#endif\n`#endif\n`" VERTEX MAIN,
             GSO_MAX_NESTING - 1);
    boundary("nest at most 256", "#define F(a) a\n" START OPEN "`F(`x`)`;" HERE CLOSE,
             GSO_MAX_NESTING);
}

Test(limits, branches) {
    static const char *const chains[] = {START OPEN "`if (k == @) x++; else `x--;" HERE CLOSE,
                                         START OPEN "`if (k == @) { x++; } else `{}" HERE CLOSE,
                                         START OPEN "x = `k == @ ? o[@] : `x;" HERE CLOSE,
                                         START OPEN "`while (x < @.) `x++;" HERE CLOSE};
    for (size_t i = 0; i < GSO_COUNT_OF(chains); i++) {
        boundary("nest at most 512", chains[i], GSO_MAX_BRANCH_DEPTH);
    }
    boundary("1024 cases", START OPEN "switch (k) {`case @: x++; break;`}" HERE CLOSE,
             GSO_MAX_CASES);
    boundary("2048 branches", START OPEN "`if (k == @) x++;`" HERE CLOSE, GSO_MAX_BRANCHES);
}

Test(limits, length_of_the_text) {
    enum { OTHER_TOKENS = 6 };
    boundary("262144 tokens", VERTEX "void main() {`;`}" HERE, GSO_MAX_TOKENS - OTHER_TOKENS);
    boundary("1024 characters", "float `a`;" HERE VERTEX MAIN, GSO_MAX_TOKEN_BYTES);
    boundary("4194304 bytes",
             "#define A `a`\n#define B A;A;A;A;A;A;A;A;\n#define C B B B B B B B B\n"
             "#define D C C C C C C C C\nfloat A;\n" VERTEX
             "void main() { D D D D D D D D D }" HERE,
             909);
    checked_boundary("20000 different numbers", VERTEX "void main() {`@;`}" HERE,
                     GSO_MAX_DIFFERENT_NUMBERS);
    boundary("4096 items", START "const int t[] = {`@,`};" HERE OPEN "x = t[k];" CLOSE,
             GSO_MAX_LIST_ITEMS);
}

Test(limits, macros_that_double) {
    const char *copied = "copy at most 1048576 tokens";
    boundary(copied, "#define A0\n`#define A$ A@ A@\n`A@" HERE VERTEX MAIN, 19);
    refused(copied, "#define A0 x\n`#define A$ A@+A@\n`A@" HERE VERTEX MAIN, 60);
    refused(copied, "#define A0 1\n`#define A$ A@+A@\n`#if A@" HERE "#endif\n" VERTEX MAIN, 60);
    refused(copied, "#define D(a) a a\n`D(`;`)`" HERE VERTEX MAIN, 60);
    refused(
        copied,
        "#define A0\n#define J(n) A##n A##n\n#define B0\n`#define A$ A@ A@\n`J(@)" HERE VERTEX MAIN,
        60);
    refused(copied, "#pragma gesso variant v A0=1 `A$=A@+A@ `\n#if A@" HERE "#endif\n" VERTEX MAIN,
            60);
    boundary("1024 characters",
             "#define C(a) a##a\n#define D(a) C(a)\nfloat `D(`a`)`;" HERE VERTEX MAIN, 10);
    boundary("256 parameters", "#define F(`a@, `b)" HERE VERTEX MAIN, GSO_MAX_MACRO_PARAMETERS - 1);
}

Test(limits, defines_that_double) {
    const char *source =
        generate("#define A0 1\n`#define A$ A@ TWICE(A@)\n`#if A@\n#endif\n" VERTEX MAIN, 60);
    gso_compile_desc desc = {.path = "test.glsl",
                             .text = {source, strlen(source)},
                             .defines = (const char *[]){"TWICE=+", NULL}};
    gso_compiled compiled;
    cr_expect_not(gso_compile(&desc, &compiled));
    EXPECT_HAS(compiled.error.message, "copy at most");
    gso_compiled_release(&compiled);
}

Test(limits, functions) {
    boundary("4096 functions", "`void f@() {}`\n" VERTEX "void main() {}" HERE,
             GSO_MAX_FUNCTIONS - 1);
    boundary("256 prototypes", "`void f@();`" HERE VERTEX MAIN, GSO_MAX_PROTOTYPES);
    boundary("4096 pairs",
             "void a() {} void b() {} `void f@() { a(); b(); a(); }`" HERE VERTEX MAIN,
             GSO_MAX_CALL_PAIRS / 2);
    boundary("255 parameters", "void f(`int a@, `int b) {}\n" START OPEN "f(`k, `k);" HERE CLOSE,
             GSO_MAX_PARAMETERS - 1);
    checked_boundary("16384 variables", VERTEX "void main() {" HERE "`int v@ = 1;`}",
                     GSO_MAX_LOCALS);
}

Test(limits, calls_that_double) {
    const char *pattern =
        "void f0() {}`void f$() { f@(); f@(); }`" HERE VERTEX "void main() { f@(); }";
    boundary("once every call is inlined", pattern, 17);
    refused("once every call is inlined", pattern, 200);
}

Test(limits, types) {
    boundary("nest at most 16", "float a`[1]`;" HERE VERTEX MAIN, GSO_MAX_TYPE_DEPTH);
    boundary("nest at most 16",
             "struct S0 { int a; };`struct S$ { S@ a; };` S@ s;" HERE VERTEX MAIN,
             GSO_MAX_TYPE_DEPTH - 1);
    boundary("4096 members", "uniform U {`float m@;`};" HERE VERTEX MAIN, GSO_MAX_MEMBERS);
    boundary("4096 members", "struct S0 { int a; };`struct S$ { S@ a, b; };`" HERE VERTEX MAIN, 10);
    refused("last of the slots", "`uniform sampler2D s@;`" HERE VERTEX MAIN, 10000);
}

Test(limits, arrays_of_a_thread) {
    static const char *const arrays[] = {
        START OPEN "float a[@]; a[k] = x; x = a[k + 1];" HERE CLOSE,
        START OPEN "vec4 a[int(@.)]; a[k].x = x;" HERE CLOSE,
        START "float a[@];" HERE OPEN CLOSE,
        START "struct S { float a[@]; } s;" HERE OPEN "s.a[k] = x;" CLOSE,
        START "float a[];" HERE OPEN "a[@ - 1] = x;" CLOSE,
        START "mat4 m[8]; void f() { float a[@ - 64]; a[0] = 1.; }" HERE
              "void g() { float a[4000]; a[0] = 1.; }" OPEN
              "vec2 b[32]; b[k].x = x; f(); g();" CLOSE};
    for (size_t i = 0; i < GSO_COUNT_OF(arrays); i++) {
        boundary("the limit is 4096", arrays[i], GSO_MAX_ELEMENTS);
        refused("the limit is 4096", arrays[i], 100000000);
    }
}

Test(limits, large_arrays_that_cost_nothing) {
    compile(generate(START
                     "struct S { float a[@]; }; buffer B { S s[2]; } b; buffer C { int c[@]; };"
                     "void unused(float a[@]) {} int twice(int c) { return c + c; }" OPEN
                     "float local[@]; x = b.s[k].a[c[k]] + b.s[0].a.length();" CLOSE,
                     100000000));
    refused("last varying", VERTEX "layout(location = 0) out float a[@];" HERE MAIN, 100000000);
}

Test(limits, whole_values) {
    static const char *const uses[] = {
        START "buffer B { float a[@], c[@]; } b;" OPEN "if (b.a == b.c) x++;" HERE CLOSE,
        START "const int N = @; buffer B { float[N] a[2]; };" OPEN "a[0] = a[k];" HERE CLOSE,
        START "struct S { float a[@]; }; buffer B { S s[]; };" OPEN "s[0] = s[k];" HERE CLOSE,
        START "buffer B { float a[@]; }; void f(int a) { for (int a;;) break; }" OPEN
              "{ int a; } a = a;" HERE CLOSE};
    for (size_t i = 0; i < GSO_COUNT_OF(uses); i++) {
        checked_boundary("a value can have at most 4096", uses[i], GSO_MAX_ELEMENTS);
        refused("a value can have at most 4096", uses[i], 100000000);
    }
    refused("is used whole", START "float[@] f() {}" OPEN "if (f() == f()) x++;" HERE CLOSE,
            100000000);

    const char *folded = START OPEN "float a[int(@.)];" HERE "if (a == a) x++;" CLOSE;
    boundary("at most 256 elements", folded, GSO_MAX_UNKNOWN_LENGTH);
    refused("at most 256 elements", folded, 100000000);
}

Test(limits, constants) {
#define TABLE START "const mat4 m = mat4(1), a[] = {m, m, m, m, m, m, m, m}, t[][8] = {a, a, a, a};"
    enum { USES = GSO_MAX_COPIED_NUMBERS / (32 * 16) - 1 };
    checked_boundary("131072 numbers", TABLE OPEN "`x += t[k][0][0][0];`" HERE CLOSE, USES);
    checked_boundary("131072 numbers",
                     TABLE OPEN "const int i = k; `x += t[i][0][0][0];`" HERE CLOSE, USES);
    compile(generate(TABLE "const int I = 2;" OPEN "`x += t[I + 1][0][0][0];`" CLOSE, 4 * USES));

    refused("is used whole",
            "struct S0 { int a[2]; }; const S0 c0 = S0(int[](1, 2));"
            "`struct S$ { S@ a[4]; }; const S$ c$ = {{c@, c@, c@, c@}};`" HERE VERTEX MAIN,
            7);
    refused("is used whole",
            "const int a[] = {`1,`}, b[] = a, c[][] = {b, b}, d[][][] = {c, c};" HERE VERTEX MAIN,
            4000);
}

Test(limits, all_variants_together) {
    const char *pattern = "#define A x++;x++;x++;x++;x++;x++;x++;x++;x++;x++;\n"
                          "#define B A A A A A A A A A A\n#define C B B B B B B B B B B\n"
                          "#define D C C C C C C C C C C\n`#pragma gesso variant v@ V\n`"
                          "#pragma gesso vertex" HERE "void main() { int x; D D D D D D D }";
    checked_boundary("all stages and variants together", pattern, 8);
}

Test(limits, slips_that_would_crash_glslang) {
    refused("cannot be empty", "const float t[][2] = {{}, {3, 4}};" HERE VERTEX MAIN, 0);
    refused("cannot be const",
            "const layout(std430) buffer B { int a[2]; };" HERE VERTEX "void main() { a[0]; }", 0);
}

static const char *read_long_comment(void *context, const char *path, gesso_bytes *contents) {
    (void)path;
    *contents = (gesso_bytes){memset(context, '/', GSO_MAX_SOURCE_BYTES), GSO_MAX_SOURCE_BYTES};
    return NULL;
}

Test(limits, all_included_files_together) {
    static char comment[GSO_MAX_SOURCE_BYTES];
    for (int count = 16; count <= 17; count++) {
        generate("`#include \"@\"\n`" VERTEX MAIN, count);
        gso_compile_desc desc = {.path = "test.glsl",
                                 .text = {text, strlen(text)},
                                 .read = read_long_comment,
                                 .context = comment};
        gso_compiled compiled;
        cr_expect_eq(gso_compile(&desc, &compiled), count == 16, "%s", compiled.error.message);
        cr_expect_eq(compiled.error.line, count == 16 ? 0 : 17);
        gso_compiled_release(&compiled);
    }
}
