/* Macros and directives. */
#include "support.h"

#include <stdio.h>

TestSuite(preprocessor, .fini = release);

#define HERE " /* here */\n"

static void expect_value(const char *before, const char *expression, int value) {
    char text[1024];
    snprintf(text, sizeof text, "%s\nlayout(local_size_x = %s) in;\n" COMPUTE MAIN, before,
             expression);
    cr_expect_eq(compile_blob(text)->group_size[0], (uint32_t)value, "%s", text);
}

static void refused(const char *words, const char *text) {
    char whole[1024];
    snprintf(whole, sizeof whole, VERTEX MAIN "%s", text);
    expect_error((const file[]){{"test.glsl", whole}, {0}}, words);
}

Test(preprocessor, arguments) {
    expect_value("#define F(a, b) a * b", "F(1 + 2, max(3, 4))", 9);
    expect_value("#define F(a) (a + 1)", "F(F(F\n(\n1)))", 4);
    expect_value("#define F() 3\n#define G(a) a 2", "F() + G()", 5);
    expect_value("#define F (2)", "F", 2);
    expect_value("#define F(a) a\nconst int F = 6;", "F", 6);
    expect_value("#define CALL(f, a) f(a)\n#define TWICE(a) 2 * a", "CALL(TWICE, 4)", 8);
    expect_value("#define G F\n#define F(a) a + 1", "G(2)", 3);
    expect_value("#define MINUS -", "5 MINUS-1", 6);
    expect_value("#define E 7", "0x1E+E + int(1e+1)", 47);
}

Test(preprocessor, a_macro_is_not_expanded_in_itself) {
    expect_value("const int N = 2;\n#define N (N + 1)\n#define F(a) a", "F(F(N))", 3);
    expect_value("const int A = 1, B = 10;\n#define A (B + 1)\n#define B (A + 2)", "A + B", 17);
}

Test(preprocessor, pasting) {
#define JOIN "#define JOIN(a, b) a ## b\n#define LATE(a, b) JOIN(a, b)\n#define N 3\n"
    expect_value(JOIN "#define N1 7", "JOIN(N, 1)", 7);
    expect_value(JOIN, "LATE(N, 1)", 31);
    expect_value(JOIN, "1 + JOIN(, 2) + JOIN(4, ) JOIN(, )", 7);
    expect_value(JOIN, "JOIN(1 + 2, 3 + 4) JOIN(<, <) 1", 56);
    expect_value("#define F(a, b, c) a ## b ## c", "F(1, , 3)", 13);
    refused("cannot join", JOIN "JOIN(/, /)" HERE);
}

Test(preprocessor, continuations) {
    expect_value("#def\\\nine LO\\\nNG\\\n(a) 1\\\n2 + \\\n a", "LONG(1)", 13);
    refused("undeclared", "int a\\\nb = 1, /*\n*/ c =\\\n d;" HERE);
}

Test(preprocessor, conditions) {
    static const char *const truths[] = {
        "1 + 2 * 3 == 7 && 7 / 2 == 3 && 7 % 4 - 1 - 1 == 1",
        "(1 << 4 | 3 & 6 ^ 1) == 19 && -8 >> 1 == -4 && ~0 == -1",
        "1 < 2 && 2 <= 2 && 3 > 2 && 3 >= 3 && !(2 < 2) && !(1 > 2) && 1 != 2",
        "0x10 == 16 && 010 == 8 && 3u == +3",
        "defined A && defined(A) && !defined B && !B && HAS_A",
        "1 || 1 / 0",
        "!(0 && 1 % 0) && (-2147483647 - 1) / -1",
        "__VERSION__ == 450 && VULKAN && __LINE__ == 3 && GL_EXT_control_flow_attributes",
        "GL_COMPUTE_SHADER && !defined GL_VERTEX_SHADER && !defined GL_EXT_ray_query"};
    for (size_t i = 0; i < GSO_COUNT_OF(truths); i++) {
        char text[256];
        snprintf(text, sizeof text,
                 "#define A\n#define HAS_A defined(A)\n#if %s\n#define N 2\n#endif", truths[i]);
        expect_value(text, "N", 2);
    }
    expect_value("#if 0\n#if /\n#else\n#bad 'text\n#endif\n#elif 1\n#define N 2\n#elif 1 / 0\n"
                 "#else\n#error\n#endif",
                 "N", 2);
    expect_value("#define N 1\n#define N 1\n#undef N\n#ifndef N\n#define N 2\n#endif\n#", "N", 2);
}

Test(preprocessor, lines) {
    expect_value("#line 100", "__LINE__", 100);
    expect_value("#define N 50\n#line (N + 1) 3\n", "__LINE__", 52);
    expect_value("#line 7 \"other.glsl\"", "__LINE__", 7);
    refused("undeclared", "#define F(a, b) int i = a + b;\nF(1,\nx" HERE ")");
    refused("undeclared", "#define BAD int i = x;\n\nBAD" HERE);
}

Test(preprocessor, pragmas_and_extensions) {
#define VARYING \
    VERTEX "layout(location = 0) out float v; void main() { v = 1; }\n" FRAGMENT \
           "layout(location = 0) in float v; layout(location = 0) out float c; void main() { c = " \
           "v; }"
    uint32_t plain = compile_blob(VARYING)->checksum;
    cr_expect_eq(
        compile_blob("#pragma use_storage_buffer\n#extension all : disable\n" VARYING)->checksum,
        plain);
    compile("#pragma STDGL invariant(all)\n" VARYING);
    compile("#extension GL_EXT_control_flow_attributes : require\n" VERTEX
            "void main() { [[unroll]] for (int i = 0; i < 2; i++) {} }");
}

Test(preprocessor, mistakes) {
    refused("no #endif", "#if 1" HERE "#if 1\n#endif");
    refused("has no #if", "#endif" HERE);
    refused("after an #else", "#if 1\n#else\n#elif 1" HERE "#endif");
    refused("nothing can follow", "#if 1\n#else if 2" HERE "#endif");
    refused("integers", "#if 1.5" HERE "#endif");
    refused("integers", "#if" HERE "#endif");
    refused("division by zero", "#if 1 / 0" HERE "#endif");
    refused("'defined NAME'", "#if defined(" HERE "#endif");
    refused("one macro", "#ifdef A B" HERE "#endif");
    refused("one macro", "#define 1" HERE);
    refused("reserved", "#define GL_MINE" HERE);
    refused("already defined", "#define A 1\n#define A 2" HERE);
    refused("different names", "#define F(a, a)" HERE);
    refused("needs 2 arguments", "#define F(a, b)\nF(1)" HERE);
    refused("needs 1 argument", "#define F(a)\nF(1, 2)" HERE);
    refused("needs 0 arguments", "#define F()\nF(1)" HERE);
    refused("closing bracket", "#define F(a)\nF(1" HERE);
    refused("only start a line", "#define D #define\nD A" HERE);
    refused("not a directive", "#import a" HERE);
    refused("#include \"FILE\"", "#include a" HERE);
    refused("NAME : require", "#extension all" HERE);
    refused("negative", "#line -1" HERE);
}
