/* Gesso's definitions add code only where it could change a value. */
#include "support.h"

#include <stdio.h>

TestSuite(definitions, .fini = release);

static const char *computing(const char *statements) {
    char text[1024];
    snprintf(text, sizeof text,
             COMPUTE "layout(local_size_x = 8) in;\n"
                     "buffer B { float table[8]; float seven[7]; int n; uint u; float sum; };\n"
                     "void advance(inout int i) { i += n; }\nvoid main() { %s }",
             statements);
    return code_of(compile_blob(text), GSO_LANGUAGE_GLSL, GSO_PATH_DIRECT, GSO_STAGE_COMPUTE);
}

Test(definitions, an_index_that_is_surely_in_range_is_not_clamped) {
    static const char *const statements[] = {
        "for (int i = 0; i < 8; i++) sum += table[i];",
        "for (uint i = 1; i <= 7; i += 2) sum += table[i];",
        "for (int i = 0; i < 2; i++) for (int j = 0; j < 4; j++) sum += table[4 * i + j];",
        "sum = table[n & 7];",
        "sum = table[u % 8u] + table[u >> 29];",
        "int i = n & 3; sum = table[i + 4];",
        "sum = table[gl_LocalInvocationID.x] + table[gl_LocalInvocationIndex];",
    };
    for (size_t i = 0; i < GSO_COUNT_OF(statements); i++) {
        const char *glsl = computing(statements[i]);
        EXPECT_LACKS(glsl, "clamp(");
        EXPECT_LACKS(glsl, "min(");
    }
}

Test(definitions, an_index_that_is_nearly_sure_is_clamped) {
    static const char *const statements[] = {
        "for (int i = 0; i < 8; i++) { i += n; sum += table[i]; }",
        "for (int i = 0; i < 8; i++) { advance(i); sum += table[i]; }",
        "for (int i = 0; i < 9; i++) sum += table[i];",
        "for (int i = 0; i <= 8; i++) sum += table[i];",
        "for (int i = -1; i < 8; i++) sum += table[i];",
        "for (int i = n; i < 8; i++) sum += table[i];",
        "for (int i = 0; i < 8; i--) sum += table[i];",
        "for (int i = 0; i < 8; i++) sum += table[i + 1];",
        "for (int i = 0; i < 8; i++) sum += table[i - 1];",
        "int i; for (i = 0; i < 8; i++) sum++; sum = table[i];",
        "sum = table[n & 8];",
        "sum = table[n % 8];",
        "sum = table[n >> 29];",
        "sum = table[u % 9u];",
        "int i = n & 3; if (u > 0) i = n; sum = table[i];",
        "sum = seven[gl_LocalInvocationID.x];",
        "sum = table[gl_GlobalInvocationID.x];",
    };
    for (size_t i = 0; i < GSO_COUNT_OF(statements); i++) {
        const char *glsl = computing(statements[i]);
        EXPECT_MATCH(glsl, "\\[(clamp\\(.*, 0, 7|min\\(.*, [67]u)\\)\\]");
    }
}

Test(definitions, only_a_local_that_may_be_read_unset_is_zeroed) {
    static const struct {
        const char *statements;
        bool zeroed;
    } cases[] = {
        {"float x; x = sum; if (n > 0) x++; sum = x;", false},
        {"float x; if (n > 0) { x = sum; x *= x; sum = x; }", false},
        {"for (int i = 1; i < n; i++) { float x = table[1]; x *= x; sum += x; }", false},
        {"float x; if (n > 0) x = sum; sum = x;", true},
        {"float x; for (int i = 1; i < n; i++) x = sum; sum = x;", true},
        {"float x; for (int i = 1; i < n; i++) { sum += x; x = sum; }", true},
        {"float x; switch (n) { case 1: x = sum; case 2: sum = x; }", true},
    };
    for (size_t i = 0; i < GSO_COUNT_OF(cases); i++) {
        const char *glsl = computing(cases[i].statements);
        cr_expect_eq(strstr(glsl, " = 0.0;") != NULL, cases[i].zeroed, "%s", glsl);
    }
}

static bool has_instruction(const gso_blob *blob, uint32_t opcode) {
    enum { HEADER_WORDS = 5 };
    gso_blob_span span = blob->code[GSO_LANGUAGE_SPIRV][GSO_PATH_DIRECT][GSO_STAGE_FRAGMENT];
    const uint32_t *words = span_of(blob, span);
    for (size_t at = HEADER_WORDS; at < span.size / 4; at += words[at] >> 16) {
        if ((words[at] & 0xFFFF) == opcode) {
            return true;
        }
    }
    return false;
}

Test(definitions, a_discard_stays_plain_unless_a_derivative_can_follow) {
    enum { OP_KILL = 252, OP_DEMOTE = 5380 };
    static const struct {
        const char *statements;
        bool runs_on;
    } cases[] = {
        {"color = texture(map, UV); if (color.a < 0.5) discard;", false},
        {"cut(); color = textureLod(map, UV, 0) + texelFetch(map, ivec2(UV), 0);", false},
        {"for (int i = 0; i < UV.x; i++) color += texture(map, UV); cut();", false},
        {"if (UV.x < 1) discard; color = texture(map, UV);", true},
        {"cut(); color.x = fwidth(UV.x);", true},
        {"for (int i = 0; i < 2; i++) { color += look(); cut(); }", true},
        {"color = look(); cut(); color += look();", true},
    };
    for (size_t i = 0; i < GSO_COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 IN_FRAGMENT "#define UV gl_FragCoord.xy\nuniform sampler2D map;\n"
                             "void cut() { if (UV.y < 1) discard; }\n"
                             "vec4 look() { return texture(map, UV); }\nvoid main() { %s }",
                 cases[i].statements);
        const gso_blob *blob = compile_blob(text);
        cr_expect_eq(has_instruction(blob, OP_DEMOTE), cases[i].runs_on, "%s", text);
        cr_expect_eq(has_instruction(blob, OP_KILL), !cases[i].runs_on, "%s", text);
        for (gso_language language = GSO_LANGUAGE_GLSL; language <= GSO_LANGUAGE_ESSL; language++) {
            const char *glsl = code_of(blob, language, GSO_PATH_DIRECT, GSO_STAGE_FRAGMENT);
            EXPECT_HAS(glsl, "discard;");
            cr_expect_eq(strstr(glsl, "gso_discarded") != NULL, cases[i].runs_on, "%s", glsl);
        }
    }
}
