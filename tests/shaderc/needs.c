/* What a blob says that its shader needs, by which a lesser device refuses it. */
#include "support.h"

#include <stdio.h>

TestSuite(needs, .fini = release);

static const gso_blob *compile_fragment(const char *declarations, const char *statement) {
    char text[1024];
    snprintf(text, sizeof text, IN_FRAGMENT "%s\nvoid main() { vec4 at = gl_FragCoord; %s; }\n",
             declarations, statement);
    return compile_blob(text);
}

Test(needs, the_lowest_shader_model_is_chosen) {
    static const struct {
        const char *declarations, *statement;
        uint32_t model;
        const char *reason;
    } cases[] = {
        {"uniform samplerCubeArray unread;", "color = vec4(bitCount(int(at.x)))", 40, NULL},
        {"uniform sampler2DShadow t;", "color.r = texture(t, at.xyz)", 40, NULL},
        {"uniform samplerCubeArray t;", "color = texture(t, at)", 41, "cube array"},
        {"uniform sampler2DMS t;", "color = texelFetch(t, ivec2(0), 0)", 41, "sampler2DMS"},
        {"uniform sampler2DArrayShadow t;", "color.r = texture(t, at)", 41, "ArrayShadow"},
        {"uniform sampler2D t;", "color = textureGather(t, at.xy)", 41, "textureGather"},
        {"uniform sampler2D t;", "color = textureGather(t, at.xy, 1)", 50, "green"},
        {"uniform samplerCubeShadow t;", "color = textureGather(t, at.xyz, 1)", 50, "shadow"},
        {"", "color.r = gl_SampleID", 41, "gl_SampleID"},
        {"", "gl_SampleMask[0] = 1", 41, "gl_SampleMask"},
        {"layout(early_fragment_tests) in;", "color = at", 50, "early_fragment_tests"},
    };
    for (size_t i = 0; i < GSO_COUNT_OF(cases); i++) {
        const gso_blob *blob = compile_fragment(cases[i].declarations, cases[i].statement);
        cr_expect_eq(blob->shader_model[GSO_PATH_DIRECT], cases[i].model, "%s", cases[i].statement);
        cr_expect_eq(blob->shader_model[GSO_PATH_MERGED], cases[i].model);
        if (cases[i].reason) {
            EXPECT_HAS((const char *)span_of(blob, blob->shader_model_reason), cases[i].reason);
        }
    }
    cr_expect_eq(compile_blob(COMPUTE MAIN)->shader_model[GSO_PATH_DIRECT], GSO_SHADER_MODEL_5_0);
}

Test(needs, built_in_variables_count_among_the_sixteen_registers) {
    const gso_blob *blob =
        compile_blob(VERTEX "layout(location = 0) in vec4 inputs[15];\n"
                            "layout(push_constant) uniform Draw { vec4 shift; };\n"
                            "void main() { gl_Position = inputs[gl_VertexIndex] + shift; }\n");
    cr_expect_eq(blob->shader_model[GSO_PATH_DIRECT], GSO_SHADER_MODEL_4_0);
    cr_expect_eq(blob->shader_model[GSO_PATH_MERGED], GSO_SHADER_MODEL_4_1);

#define VARYINGS \
    VERTEX "layout(location = 0) out vec4 all_of[15];\n" MAIN FRAGMENT \
           "layout(location = 0) in vec4 all_of[15];\nlayout(location = 0) out vec4 color;\n"
    blob = compile_blob(VARYINGS "void main() { color = all_of[0] * gl_FragCoord.x; }\n");
    cr_expect_eq(blob->shader_model[GSO_PATH_DIRECT], GSO_SHADER_MODEL_4_0);
    blob = compile_blob(VARYINGS "void main() { color = all_of[0] * gl_FragCoord.w; }\n");
    cr_expect_eq(blob->shader_model[GSO_PATH_DIRECT], GSO_SHADER_MODEL_4_1);
}

Test(needs, images_note_their_uses_and_keep_their_formats) {
    const gso_blob *blob = compile_blob(
        COMPUTE "layout(rg16f) uniform image2D copied;\nlayout(rgba8) uniform image2D painted;\n"
                "void main() { imageStore(painted, ivec2(0), imageLoad(copied, ivec2(0))); }\n");
    cr_expect(blob->storage[0].loaded && !blob->storage[1].loaded && !blob->uses_image_atomics);
    const char *essl = code_of(blob, GSO_LANGUAGE_ESSL, GSO_PATH_DIRECT, GSO_STAGE_COMPUTE);
    EXPECT_HAS(essl, "#version 310 es\n#extension GL_NV_image_formats : require\n");
    EXPECT_HAS(essl, "layout(binding = 0, rg16f) uniform readonly highp image2D");
    EXPECT_HAS(essl, "layout(binding = 1, rgba8) uniform writeonly highp image2D");

    blob = compile_blob(COMPUTE "layout(r32ui) uniform uimage2D counts;\n"
                                "void main() { imageAtomicAdd(counts, ivec2(0), 1u); }\n");
    cr_expect(blob->storage[0].loaded && blob->uses_image_atomics);
}

Test(needs, a_flat_varying_counts_only_if_vertices_can_disagree) {
    static const struct {
        const char *body;
        bool differs;
    } cases[] = {
        {"id = draw_id + gl_InstanceIndex;", false},
        {"if (draw_id > 0) { id = twice(draw_id); }", false},
        {"id = gl_VertexIndex;", true},
        {"id = twice(int(position.x));", true},
        {"copy(gl_VertexIndex, id);", true},
        {"id = of_vertex();", true},
        {"int all_of[2] = {0, 0}; all_of[gl_VertexIndex] = 1; id = all_of[0];", true},
        {"float whole; modf(position.x, whole); id = int(whole);", true},
        {"id = 0; if (position.x > 0) { id = 1; }", true},
    };
    for (size_t i = 0; i < GSO_COUNT_OF(cases); i++) {
        char text[1024];
        snprintf(text, sizeof text,
                 VERTEX "layout(push_constant) uniform Draw { int draw_id; };\n"
                        "layout(location = 0) in vec4 position;\n"
                        "layout(location = 0) flat out int id;\n"
                        "int twice(int value) { return 2 * value; }\n"
                        "int of_vertex() { return gl_VertexIndex; }\n"
                        "void copy(int from, out int to) { to = from; }\n"
                        "void main() { gl_Position = position; %s }\n" FRAGMENT
                        "layout(location = 0) flat in int id;\n"
                        "layout(location = 0) out int color;\nvoid main() { color = id; }\n",
                 cases[i].body);
        cr_expect_eq(compile_blob(text)->has_flat_varyings, cases[i].differs, "%s", cases[i].body);
    }
}
