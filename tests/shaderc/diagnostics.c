/* Each mistake gets one message, at the line that is marked. */
#include "support.h"

TestSuite(diagnostics, .fini = release);

#define HERE " /* here */\n"
/* A main that uses a value, since what is never used is no error. */
#define USING(value) "void main() { float used = float(" value "); }\n"
#define SIZE_OF(texture) USING("textureSize(" texture ", 0)")

static void refused(const char *words, const char *text) {
    expect_error((const file[]){{"test.glsl", text}, {0}}, words);
}

Test(diagnostics, pragmas) {
    refused("needs '#pragma gesso vertex'", HERE);
    refused("needs '#pragma gesso vertex'", "\n#pragma gesso fragment" HERE MAIN);
    refused("'#pragma gesso pixel' is unknown", "\n#pragma gesso pixel" HERE);
    refused("a space follows", VERTEX MAIN "#pragma gesso_fragment" HERE);
    refused("already began on line 1", VERTEX MAIN "#pragma gesso vertex" HERE);
    refused("nothing can follow", "#pragma gesso vertex main" HERE);
    refused("a file to itself", VERTEX MAIN "#pragma gesso compute" HERE MAIN);
    refused("inside an #if", "#ifdef A\n#pragma gesso vertex" HERE "#endif\n");
    refused("GLSL 330 to 460", "\n#version 310 es" HERE VERTEX MAIN);
    refused("GLSL 330 to 460", "\n#version 120" HERE VERTEX MAIN);
    refused("inside an #if", "#ifndef A\n#define B\n#pragma gesso vertex" HERE "#endif\n");
    refused("inside an #if", "#ifndef A\n#define A\n#pragma gesso vertex" HERE "#else\n#endif\n");
    refused("inside an #if",
            "#ifndef A\n#define A\n#if 1\n#pragma gesso vertex" HERE "#endif\n#endif\n");
    refused("'metal' is no backend", "\n#pragma gesso only gl metal" HERE);
    refused("'' is no backend", "\n#pragma gesso only" HERE);
    refused("'wet' is no variant", "\n#pragma gesso only gl for wet" HERE);
    refused("'' is no variant", "\n#pragma gesso only gl for" HERE);
    refused("names other backends", "#pragma gesso only gl\n#pragma gesso only gles" HERE);
    refused("c_type GLSL_TYPE C_TYPE", "\n#pragma gesso c_type mat4" HERE);
    refused("needs a typedef", "\n#pragma gesso c_type mat4 float[4][4]" HERE);
    refused("already has the C type 'a'",
            "#pragma gesso c_type mat4 a\n#pragma gesso c_type mat4 b" HERE);
    refused("the header has no 'U.b'",
            "uniform U { int a; };\n#pragma gesso c_type U.b int" HERE VERTEX MAIN);
    refused("c_include <FILE>", "\n#pragma gesso c_include cglm.h" HERE);
    refused("the fragment stage has no main()", VERTEX MAIN "#pragma gesso fragment" HERE);
}

Test(diagnostics, variants) {
    refused("NAME MACRO", "\n#pragma gesso variant fast" HERE VERTEX MAIN);
    refused("NAME MACRO", "\n#pragma gesso variant very-fast A" HERE VERTEX MAIN);
    refused("'2' cannot name a macro", "\n#pragma gesso variant v A= 2" HERE VERTEX MAIN);
    refused("defines 'A' twice", "\n#pragma gesso variant v A A=2" HERE VERTEX MAIN);
    refused("already a variant", "#pragma gesso variant v A\n#pragma gesso variant v B" HERE);
    refused("'oops': undeclared identifier (in the variant 'v')",
            "#pragma gesso variant v A=oops\n" VERTEX "#ifdef A\nfloat f = A;" HERE
            "#endif\n" MAIN);
    refused("'b' at offset 4, which clashes with 'b' at offset 0",
            "#pragma gesso variant v A\nuniform U {" HERE
            "#ifdef A\nlayout(offset = 4)\n#endif\nint b; };\n" VERTEX USING("b"));
    refused("one vertex layout",
            "#pragma gesso variant v A\n" VERTEX "#ifdef A\nlayout(location = 0) in vec2 a;" HERE
            "#else\nlayout(location = 0) in vec3 a;\n#endif\n" MAIN);
}

Test(diagnostics, glsl) {
    refused("one array of matrices",
            VERTEX "mat2 m[1][2] = mat2[1][2](mat2[2](mat2(1), mat2(2)));" HERE MAIN);
    refused("one array of matrices", VERTEX "mat2 m[][2] = {{mat2(1), mat2(2)}};" HERE MAIN);
    refused("one array of matrices", VERTEX "struct S { int n; mat2 m[1][2]; };\n"
                                            "S s[] = {{1, {{mat2(1), mat2(2)}}}};" HERE MAIN);
    refused("one array of matrices", VERTEX "const mat2 a[] = {mat2(1), mat2(2)};\n"
                                            "mat2 b, c[2][1][2] = {{a}, {a}};" HERE MAIN);
    compile(VERTEX "struct S { mat2 m[2]; } s[1] = {{{mat2(1), mat2(2)}}};\n" MAIN);
    refused("syntax error", VERTEX "mat2[1][2" HERE);
    compile(VERTEX "mat2 m[2][1] = mat2[2][1](mat2[1](mat2(1)), mat2[1](mat2(2)));\n" MAIN);
    refused("'x': undeclared identifier", IN_FRAGMENT "mediump float f;\nfloat g = x;" HERE MAIN);
    refused("'x': undeclared identifier", VERTEX MAIN FRAGMENT "void main() {\nx = 1;" HERE "}");
    refused("syntax error", "/* a\n b */ float f = ;" HERE VERTEX MAIN);
    refused("only printable ASCII", VERTEX MAIN FRAGMENT "\nfloat caf\xC3\xA9;" HERE MAIN);
    refused("only printable ASCII", VERTEX "\nfloat f = 2 \xE2\x80\x93 1;" HERE MAIN);
    refused("only printable ASCII", VERTEX "\nfloat f; \x1B" HERE MAIN);
    refused("too soon", "\n#error too soon" HERE VERTEX MAIN);
    refused("gl_VertexIndex", VERTEX "int i = gl_VertexID;" HERE MAIN);
    refused("outside a block", VERTEX "uniform float time;" HERE MAIN);
}

Test(diagnostics, slots) {
    refused(
        "all 6 uniform slots are taken before 'G'",
        "#define U(N) uniform N { int a; } N##_;\nU(A) U(B) U(C) U(D) U(E) U(F)\nU(G)" HERE VERTEX
            USING("A_.a + B_.a + C_.a + D_.a + E_.a + F_.a + G_.a"));
    refused("'b' and 'a' both use texture slot 1",
            VERTEX "layout(binding = 1) uniform sampler2D a;\n"
                   "layout(binding = 1) uniform sampler2D b;" HERE USING(
                       "textureSize(a, 0) + textureSize(b, 0)"));
    refused("the same binding",
            VERTEX "layout(binding = 1) uniform sampler2D a;\n" SIZE_OF("a") FRAGMENT
            "layout(binding = 2) uniform sampler2D a;" HERE SIZE_OF("a"));
    refused("the same type", VERTEX "uniform sampler2D a;\n" SIZE_OF("a") FRAGMENT
            "uniform sampler3D a;" HERE SIZE_OF("a"));
    refused("the same members", VERTEX "buffer B { int a; };\n" USING("a") FRAGMENT
            "buffer B { int a, b; };" HERE USING("a"));
    refused("'b' at offset 0, which clashes with 'a' at offset 0",
            VERTEX "layout(push_constant) uniform A { int a; };\n" USING("a") FRAGMENT
            "layout(push_constant) uniform B { int b; };" HERE USING("b"));
    refused("'b' at offset 44, which clashes with 'a' at offset 0",
            VERTEX "layout(push_constant) uniform A { mat3 a; };\n" USING("a") FRAGMENT
            "layout(push_constant) uniform B { layout(offset = 44) int b; };" HERE USING("b"));
    refused("'b' needs a run of 9 free texture slots",
            VERTEX "layout(binding = 8) uniform sampler2D a;\nuniform sampler2D b[9];" HERE USING(
                "textureSize(a, 0) + textureSize(b[8], 0)"));
}

Test(diagnostics, limits) {
    refused("260 bytes", "\nlayout(push_constant) uniform D { float f[65]; };" HERE VERTEX MAIN);
    refused("16400 bytes", "\nuniform U { vec4 v[1025]; };" HERE VERTEX MAIN);
    refused("2048 threads", COMPUTE "layout(local_size_x = 64, local_size_y = 32) in;" HERE MAIN);
    refused("32772 bytes", COMPUTE "shared int s[8193];" HERE "void main() { s[0] = 1; }");
    refused("the last vertex input is at 15", VERTEX "layout(location = 13) in mat4 m;" HERE MAIN);
    refused("the last varying is at 14", VERTEX "layout(location = 15) out vec2 v;" HERE MAIN);
    refused("too large", IN_FRAGMENT "layout(location = 8) out vec4 c;" HERE MAIN);
    compile(
        "layout(push_constant) uniform D { float f[64]; };\nuniform U { vec4 v[1024]; };\n" COMPUTE
        "layout(local_size_x = 32, local_size_y = 32) in;\n"
        "shared int s[8192];\nvoid main() { s[0] = 1; }");
}

Test(diagnostics, varyings) {
    refused("'v' is at location 2, where the vertex stage has no output",
            IN_FRAGMENT "layout(location = 2) in vec2 v;" HERE USING("v"));
    refused("'v' has no location, and the vertex stage has no output of that name",
            VERTEX "out vec2 w;\n" MAIN FRAGMENT "in vec2 v;" HERE USING("v"));
    refused("'b' has the type vec2 at location 0, but the vertex output 'a' has vec3",
            VERTEX "layout(location = 0) out vec3 a;\n" MAIN FRAGMENT
                   "layout(location = 0) in vec2 b;" HERE USING("b"));
    refused("the last varying is at 14", VERTEX "out mat4 a[3];\nout mat4 b;" HERE MAIN);
    refused("'component'",
            VERTEX "layout(location = 0, component = 1) out float f;" HERE USING("f"));
#define SECOND(type) "layout(location = 0, index = 1) out " type " c;" HERE
    refused("must be a vec4 at location 0", IN_FRAGMENT SECOND("vec3") USING("c"));
    refused("must have one other", IN_FRAGMENT SECOND("vec4") USING("c"));
    refused("must have one other",
            IN_FRAGMENT SECOND("vec4") "layout(location = 2) out vec4 d;\n" USING("color + c + d"));
}

Test(diagnostics, separate_textures_and_arrays) {
    refused("the index of 's' must be a constant", VERTEX
            "uniform sampler2D s[2];\nvoid main() { textureSize(s[gl_VertexIndex], 0); }" HERE);
    refused("the index of 's' must be a constant", VERTEX
            "uniform sampler2D s[2];\nvoid f(sampler2D t[2], int i) { textureSize(t[i], 0); }" HERE
            "void main() { f(s, 1); }");
    refused("at most 16 elements", VERTEX "uniform texture2D s[17];" HERE SIZE_OF("s[0]"));
    refused("one dimension", VERTEX "uniform sampler2D s[2][2];" HERE SIZE_OF("s[0][0]"));
    refused("array of blocks", VERTEX "uniform U { int a; } u[2];" HERE USING("u[0].a"));
    refused("'s' is used both to compare and to sample", VERTEX
            "uniform texture2D t; uniform sampler s;\nvoid main() {\n"
            "texture(sampler2D(t, s), vec2(0));\ntexture(sampler2DShadow(t, s), vec3(0));" HERE
            "}");
}

Test(diagnostics, resources_that_some_backend_lacks) {
    refused("a kind that Gesso lacks",
            "\nuniform samplerBuffer s;" HERE VERTEX USING("textureSize(s)"));
    refused("a kind that Gesso lacks", "\nuniform texture1D s;" HERE VERTEX SIZE_OF("s"));
    refused("the vertex stage cannot have",
            VERTEX "layout(r32f) uniform image2D i;" HERE USING("imageSize(i)"));
    refused("needs a format", COMPUTE "writeonly uniform image2D i;" HERE MAIN);
    refused("multisampled", COMPUTE "layout(r32f) uniform image2DMS i;" HERE USING("imageSize(i)"));
    refused("the vertex stage cannot write",
            VERTEX "buffer B { float whole; };\nvoid main() { modf(1.5, whole); }" HERE);
    refused("the vertex stage cannot read it",
            "\nbuffer B { int a; };" HERE VERTEX "void main() { gl_Position = vec4(a); }\n"
            "#pragma gesso fragment\nvoid main() { a = 1; }");
    refused("the vertex stage cannot write",
            VERTEX "buffer B { int a; };\nvoid main() {\natomicAdd(a, 1);" HERE "}");
}

Test(diagnostics, tables_of_textures) {
#define ONLY "#pragma gesso only gl vulkan\n"
#define SAMPLING(value) "void main() { int i = int(color.x);\ncolor = vec4(" value "); }\n"
#define PICKED "texture(s[i], vec2(0))"
    compile(ONLY IN_FRAGMENT "uniform sampler2D s[];\n" SAMPLING(PICKED));
    refused("plain sampler2D", ONLY IN_FRAGMENT "uniform usampler2D s[];" HERE SAMPLING(PICKED));
    refused("no other",
            ONLY IN_FRAGMENT "uniform sampler2D t[];\nuniform sampler2D s[];" HERE SAMPLING(
                PICKED " + texture(t[i], vec2(0))"));
    refused("no per_draw texture",
            ONLY "#pragma gesso per_draw t\n" IN_FRAGMENT
                 "uniform sampler2D t, s[];" HERE SAMPLING(PICKED " + texture(t, vec2(0))"));
    refused("pass its index",
            ONLY IN_FRAGMENT "uniform sampler2D s[];\n"
                             "vec4 f(sampler2D t) { return texture(t, vec2(0)); }\n"
                             "void main() { color = f(s[int(color.x)]);" HERE "}");
    refused("no length, and is then a table",
            ONLY IN_FRAGMENT "uniform sampler2D s[1024];" HERE SAMPLING(PICKED));
    refused("only an array of 2D textures",
            ONLY IN_FRAGMENT "uniform texture2D t[];\nuniform sampler s[];" HERE SAMPLING(
                "texture(sampler2D(t[i], s[i]), vec2(0))"));
    refused("no other",
            ONLY IN_FRAGMENT "uniform sampler a, b;\nuniform texture2D t[];" HERE SAMPLING(
                "texture(sampler2D(t[i], a), vec2(0)) + "
                "texture(sampler2D(t[i], b), vec2(0))"));
    compile(IN_FRAGMENT "uniform sampler2D s[];\nuniform samplerCube t[];\n"
                        "vec4 f(int i) { return " PICKED
                        " + texture(t[i], vec3(1)); }\n" SAMPLING("i"));
}

Test(diagnostics, code_that_some_backend_lacks) {
#define WITH(sampler, value) \
    IN_FRAGMENT "uniform " sampler " s;\nvoid main() {\ncolor = vec4(" value ");" HERE "}"
    refused("double precision", WITH("sampler2D", "color.x * 1.5lf"));
    refused("gl_ClipDistance in the fragment stage", WITH("sampler2D", "gl_ClipDistance[0]"));
    refused("gl_ClipDistance", VERTEX "void main() { gl_ClipDistance[8] = 1; }" HERE);
    refused("gl_Layer in the fragment stage",
            "#pragma gesso only gl\n" WITH("sampler2D", "gl_Layer"));
    refused("'gl_BaseVertexARB'", VERTEX "int i = gl_BaseVertexARB;" HERE MAIN);
    refused("'gl_HelperInvocation'", WITH("sampler2D", "gl_HelperInvocation"));
    compile(WITH("sampler2DShadow", "textureLod(s, vec3(0), 0)"));
    compile(WITH("sampler2DArrayShadow", "textureGrad(s, vec4(0), vec2(0), vec2(0))"));

    refused("'dvec2'", "\nuniform U { dvec2 d; };" HERE VERTEX USING("d"));
    refused("fixes a group's size", COMPUTE "layout(local_size_x_id = 0) in;" HERE MAIN);
    refused("a vote", "#version 460\n" COMPUTE "void main() { anyInvocation(true); }" HERE);
    refused("needs an extension that Gesso lacks: GL_EXT_scalar_block_layout",
            "#extension GL_EXT_scalar_block_layout : enable\n"
            "layout(scalar) uniform U { vec3 a; };" HERE VERTEX MAIN);
    refused("'GL_EXT_scalar_block_layout'",
            "\n#extension GL_EXT_scalar_block_layout : require" HERE VERTEX MAIN);
}

Test(diagnostics, subgroups_and_halves) {
#define SUBGROUPS "#extension GL_KHR_shader_subgroup_ballot : require\n"
#define HALVES "#extension GL_EXT_shader_explicit_arithmetic_types_float16 : require\n"
    refused("only compute and fragment", SUBGROUPS VERTEX "void main() { subgroupElect(); }" HERE);
    refused("'GL_KHR_shader_subgroup_clustered'",
            "\n#extension GL_KHR_shader_subgroup_clustered : require" HERE COMPUTE MAIN);
    refused("16-bit float in a block",
            HALVES COMPUTE "buffer B { float16_t h; };\nvoid main() { h += h; }" HERE);
    refused("must be a bool, int, uint or float",
            HALVES COMPUTE "layout(constant_id = 0) const float16_t h = 1.0hf;" HERE MAIN);
}

Test(diagnostics, constants) {
#define CONSTANT(declaration) "layout(constant_id = 0) const " declaration ";"
    refused("'n' must have the same type",
            VERTEX CONSTANT("int n = 1") "\n" MAIN FRAGMENT CONSTANT("uint n = 1") HERE MAIN);
    refused("'n' must have the same default",
            VERTEX CONSTANT("int n = 1") "\n" MAIN FRAGMENT CONSTANT("int n = 2") HERE MAIN);
    refused("'n' is part of an array's length",
            VERTEX CONSTANT("int n = 1") HERE "float a[2 * n + 1];\n" USING("a[0]"));
#define LABEL(value) \
    VERTEX CONSTANT("int n = 1") "int a[n];\nvoid main() { switch (gl_VertexIndex) { case " value \
                                 ": a[0] = n; } }" HERE
    refused("a case label", LABEL("true ? 0 + n : 2"));
    refused("a case label", LABEL("a.length()"));
    compile(LABEL("true ? 1 : 2"));
    refused("as a texel offset",
            IN_FRAGMENT CONSTANT(
                "int n = 1") "uniform sampler2D s;\n"
                             "void main() { color = textureOffset(s, vec2(0), ivec2(n)); }" HERE);
    refused("'TEST_MAP' in C",
            "\nuniform sampler2D map;" HERE CONSTANT("int MAP = 1") "\n" VERTEX MAIN);
#define FOUR \
    "#define A(n) layout(constant_id = n) const int c##n = 0;\n#define B(n) A(n##1) A(n##2) " \
    "A(n##3) A(n##4)\n"
#define THIRTY_TWO FOUR "B(1) B(2) B(3) B(4) B(5) B(6) B(7) B(8)\n"
    compile(THIRTY_TWO VERTEX MAIN);
    refused("'c9' is one too many", THIRTY_TWO "A(9)" HERE VERTEX MAIN);
}

Test(diagnostics, c_names) {
    refused("'TEST_MY_MAP' in C, and so is 'myMap'",
            "uniform sampler2D myMap;\nuniform sampler2D my_map;" HERE VERTEX MAIN);
    refused("'test_shader' in C", "\nuniform Shader { int a; };" HERE VERTEX MAIN);
    refused(
        "'test_draw' in C",
        "uniform Draw { int a; };\nlayout(push_constant) uniform P { int b; };" HERE VERTEX MAIN);
    refused("would both be 'new_'", "\nuniform U { int new; int new_; };" HERE VERTEX MAIN);
    expect_error((const file[]){{"\xE5\x85\x89.glsl", HERE VERTEX MAIN}, {0}}, "ASCII letter");
}

Test(diagnostics, per_draw) {
#define MARK(names) "\n#pragma gesso per_draw " names HERE
    refused("per_draw NAME", MARK("") VERTEX MAIN);
    refused("with spaces between", MARK("a, b") VERTEX MAIN);
    refused("'a' is already marked", "#pragma gesso per_draw a" MARK("b a") VERTEX MAIN);
    refused("'e' is one too many", MARK("a b c d e") VERTEX MAIN);
    refused("no sampler2D has that name", MARK("a") VERTEX MAIN);
    refused("no use in compute", MARK("a") "uniform sampler2D a;\n" COMPUTE MAIN);
    refused("plain sampler2D", MARK("a") "uniform sampler2DArray a;\n" VERTEX MAIN);
    refused("plain sampler2D", MARK("a") "uniform sampler2DShadow a;\n" VERTEX MAIN);
    refused("plain sampler2D", MARK("a") "uniform sampler2DMS a;\n" VERTEX MAIN);
    refused("plain sampler2D", MARK("a") "uniform usampler2D a;\n" VERTEX MAIN);
    refused("plain sampler2D", MARK("a") "uniform sampler2D a[2];\n" VERTEX MAIN);
    refused("plain sampler2D", MARK("A") "uniform A { int a; };\n" VERTEX MAIN);
}
