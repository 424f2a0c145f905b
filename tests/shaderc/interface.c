/* The slots, locations, C types and backends that a shader comes out with. */
#include "support.h"

TestSuite(interface, .fini = release);

static const char *header_of(const char *text) {
    const gso_compiled *compiled =
        compile_with((const file[]){{"t", text}, {0}}, (gso_compile_desc){0});
    cr_assert(compiled->header, "line %u: %s", compiled->error.line, compiled->error.message);
    return compiled->header;
}

Test(interface, sets_follow_the_bindings_that_are_slots) {
    const char *header =
        header_of("uniform sampler2D unbound;\n"
                  "layout(set = 2, binding = 0) uniform sampler2D last;\n"
                  "layout(set = 1, binding = 7) uniform sampler2D later;\n"
                  "layout(set = 1, binding = 1) uniform sampler2D early;\n"
                  "layout(binding = 16) uniform sampler2D high;\n"
                  "layout(set = 0, binding = 1) uniform sampler2D kept;\n" VERTEX MAIN);
    EXPECT_HAS(header, "T_KEPT = 1 ");
    EXPECT_HAS(header, "T_HIGH = 0 ");
    EXPECT_HAS(header, "T_EARLY = 2 ");
    EXPECT_HAS(header, "T_LATER = 3 ");
    EXPECT_HAS(header, "T_LAST = 4 ");
    EXPECT_HAS(header, "T_UNBOUND = 5 ");
}

Test(interface, an_array_takes_a_run_of_slots) {
    const char *text = "layout(binding = 0) uniform sampler2D moved[2];\n"
                       "layout(binding = 1) uniform sampler2D single;\n"
                       "layout(binding = 8) uniform sampler2D kept[2];\n" VERTEX MAIN;
    const char *header = header_of(text);
    EXPECT_MATCH(header, "T_MOVED = 2 };\n.*T_MOVED_0 = 2 };\n.*T_MOVED_1 = 3 ");
    EXPECT_HAS(header, "T_SINGLE = 1 ");
    EXPECT_HAS(header, "T_KEPT_1 = 9 ");
    const gso_blob *blob = compile_blob(text);
    cr_expect_str_eq(span_of(blob, blob->textures[9].name), "kept[1]");
}

Test(interface, a_separate_texture_has_a_slot_for_each_sampler) {
    const char *header = header_of(
        "layout(binding = 3) uniform texture2D one; uniform texture2D two, idle, depth;\n"
        "uniform sampler a, b; uniform samplerShadow c;\n" VERTEX
        "void main() { texture(sampler2D(two, a), textureSize(one, 0) + textureSize(depth, 0)); "
        "}\n" FRAGMENT
        "void main() { texture(sampler2D(two, b), texture(sampler2D(one, b), vec2(0)).xy);\n"
        "texture(sampler2DShadow(depth, c), vec3(0)); }");
    EXPECT_HAS(header, "T_ONE = 3 ");
    EXPECT_HAS(header, "T_TWO_A = ");
    EXPECT_HAS(header, "T_TWO_B = ");
    EXPECT_LACKS(header, "T_TWO = ");
    EXPECT_HAS(header, "T_IDLE = ");
    EXPECT_HAS(header, "T_DEPTH = ");
    EXPECT_HAS(header, "T_DEPTH_C = ");
    EXPECT_LACKS(header, "T_A = ");
}

Test(interface, stages_can_use_one_binding_for_two_names) {
    const char *header =
        header_of(VERTEX "layout(binding = 0) uniform A { vec4 a; };\n" MAIN FRAGMENT
                         "layout(binding = 0) uniform B { int b; };\n"
                         "layout(binding = 1) uniform C { int c; };\n" MAIN);
    EXPECT_HAS(header, "T_A = 0 ");
    EXPECT_HAS(header, "T_B = 2 ");
    EXPECT_HAS(header, "T_C = 1 ");
}

Test(interface, what_is_never_used_gives_way) {
    const char *header = header_of("layout(binding = 1) uniform sampler2D idle;\n"
                                   "layout(binding = 1) uniform sampler2D used;\n"
                                   "layout(push_constant) uniform D { int unread; };\n" VERTEX
                                   "void main() { textureSize(used, 0); }");
    EXPECT_HAS(header, "T_USED = 1 ");
    EXPECT_LACKS(header, "T_IDLE");
    EXPECT_HAS(header, "unread;");

    header = header_of("uniform sampler1D line; uniform sampler2D idle; uniform U { dvec2 d; };\n"
                       "float f() { return float(d.x); } float g() { return f(); }\n" VERTEX MAIN);
    EXPECT_HAS(header, "T_IDLE = 0 ");
    EXPECT_LACKS(header, "T_U ");
}

Test(interface, variants_agree_on_omitted_locations) {
    const gso_compiled *compiled =
        compile("#pragma gesso variant v V\n" VERTEX "in vec4 a;\n#ifdef V\nin vec4 extra;\n"
                "layout(location = 1) in vec4 placed;\n#else\nconst vec4 extra = vec4(0);\n#endif\n"
                "in mat2 b;\nvoid main() { gl_Position = vec4(b) + a + extra; }");
    for (size_t v = 0; v < 2; v++) {
        const gso_blob *blob = load_blob(compiled->variants[v].blob);
        cr_expect_str_eq(span_of(blob, blob->inputs[0].name), "a");
        cr_expect_str_eq(span_of(blob, blob->inputs[2].name), "b");
        cr_expect_eq(blob->inputs[4].components, v ? 4 : 0);
    }
}

Test(interface, a_member_does_not_hide_the_location_of_its_namesake) {
    const gso_blob *blob = compile_blob(VERTEX "uniform U { vec4 a; } u; vec4 b = u.a;\n"
                                               "layout(location = 5) in vec4 a;\n"
                                               "void main() { gl_Position = a + b; }");
    cr_expect_eq(blob->inputs[5].components, 4);
}

Test(interface, fields_take_the_programs_types) {
    const char *header = header_of(
        "#pragma gesso c_include <glm/glm.hpp>\n#pragma gesso c_type mat4 glm::mat4\n"
        "#pragma gesso c_type vec3 point\n#pragma gesso c_type Light struct lamp\n"
        "#pragma gesso c_type U.new palette\n#pragma gesso c_type vertex.normal direction\n"
        "struct Light { vec4 color; };\n"
        "uniform U { mat4 m[2]; layout(row_major) mat4 r; vec3 p, padded[2], new[2]; Light l; "
        "};\n" VERTEX "in vec3 position, normal;\n" MAIN);
    EXPECT_HAS(header, "#include <glm/glm.hpp>\n");
    EXPECT_HAS(header, " glm::mat4 m[2];\n    float r[16];\n    point p;\n");
    EXPECT_HAS(header, " float padded[2][4];\n    palette new_;\n    struct lamp l;\n");
    EXPECT_HAS(header, " float position[3];\n    direction normal;\n");
    EXPECT_HAS(header, "(sizeof(glm::mat4) == 64,");
    EXPECT_HAS(header, "(sizeof(palette) == 32,");
}

static const gso_compiled *compile_for(uint32_t languages, const char *text) {
    return compile_with((const file[]){{"t", text}, {0}},
                        (gso_compile_desc){.languages = languages});
}

enum { GL = 1 << GSO_LANGUAGE_GLSL, GLES = 1 << GSO_LANGUAGE_ESSL, D3D11 = 1 << GSO_LANGUAGE_HLSL };

#define WITH(sampler, value) \
    IN_FRAGMENT "uniform " sampler " s;\nvoid main() { color = vec4(" value "); }"
#define LEVEL WITH("sampler2D", "textureQueryLod(s, vec2(0)).x")

Test(interface, a_backend_that_lacks_a_feature_is_named) {
    EXPECT_MATCH(compile_for(GL | GLES, LEVEL)->error.message,
                 "'textureQueryLod' does not work on gles: .* '#pragma gesso only gl vulkan'");
    EXPECT_MATCH(compile_for(GL | GLES, VERTEX "void main() { gl_Layer = 1; }")->error.message,
                 "'gl_Layer' does not work on gles: .* only gl vulkan d3d11");
    EXPECT_MATCH(compile_for(GL | D3D11, IN_FRAGMENT
                             "uniform sampler2D s[];\n"
                             "void main() { color = texture(s[int(color.x)], vec2(0)); }")
                     ->error.message,
                 "the table 's' does not work on d3d11: .* only gl vulkan");
    EXPECT_HAS(compile_for(GL | D3D11, "#pragma gesso only gl d3d11\n" LEVEL)->error.message,
               "on d3d11");
    EXPECT_MATCH(
        compile_for(D3D11, WITH("sampler2DShadow", "textureLod(s, vec3(0), 1)"))->error.message,
        "a shadow lookup .* on d3d11: .* only gl gles vulkan");
    EXPECT_HAS(compile_for(D3D11, WITH("sampler2DShadow", "texture(s, vec3(0), 1)"))->error.message,
               "a shadow lookup");
    EXPECT_MATCH(compile_for(GL | D3D11, WITH("sampler2D", "gl_PointCoord.x"))->error.message,
                 "'gl_PointCoord' does not work on d3d11: .* only gl gles vulkan");
    EXPECT_HAS(compile_for(D3D11, "#pragma gesso sprites\n" VERTEX MAIN)->error.message,
               "sprites' does not work on d3d11");
    EXPECT_HAS(compile_for(D3D11, WITH("usampler2D", "textureGather(s, vec2(0))"))->error.message,
               "integer texture does not work on d3d11");
    EXPECT_HAS(compile_for(GL | GLES, WITH("sampler2D", "dFdxFine(color)"))->error.message,
               "'dFdxFine' does not work on gles");
    cr_expect_eq(compile_for(GLES, WITH("sampler2D", "dFdxCoarse(color)"))->variant_count, 1);
#define ENABLING(name) "#extension " name " : enable\n"
#define BASIC ENABLING("GL_KHR_shader_subgroup_basic")
#define HALVES ENABLING("GL_EXT_shader_explicit_arithmetic_types_float16")
    EXPECT_MATCH(compile_for(GL, BASIC WITH("sampler2D", "subgroupElect()"))->error.message,
                 "subgroup operation does not work on gl: .* only vulkan");
    EXPECT_MATCH(compile_for(GL, HALVES WITH("sampler2D", "f16vec4(color)"))->error.message,
                 "16-bit float does not work on gl: .* only vulkan");
#define SIZED ENABLING("GL_EXT_shader_explicit_arithmetic_types")
    cr_expect_eq(compile_for(GL | GLES | D3D11,
                             SIZED WITH("sampler2D", "f32vec4(color) * uint32_t(i32vec2(color).y)"))
                     ->variant_count,
                 1);
    cr_expect_eq(compile_for(GL | D3D11, BASIC HALVES COMPUTE
                             "buffer B { int a; };\n"
                             "void unused() { a = int(subgroupElect()) + int(float16_t(a)); }\n"
                             "void main() { a++; }")
                     ->variant_count,
                 1);
    cr_expect_eq(compile_for(GL, LEVEL)->variant_count, 1);
    cr_expect_eq(
        compile_for(D3D11, WITH("sampler2DShadow", "textureLod(s, vec3(0), 0)"))->variant_count, 1);
}

Test(interface, only_the_named_backends_get_code) {
    const gso_blob *blob = compile_blob("#pragma gesso only vulkan gl\n" LEVEL);
    for (gso_language language = 0; language < GSO_LANGUAGE_COUNT; language++) {
        cr_expect_eq(blob->code[language][GSO_PATH_DIRECT][GSO_STAGE_VERTEX].size > 0,
                     language == GSO_LANGUAGE_GLSL || language == GSO_LANGUAGE_SPIRV);
    }
}
