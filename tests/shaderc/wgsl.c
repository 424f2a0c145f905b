/* What is refused for WebGPU, and what is made of Tint's answers. wgsl.sh runs the real Tint. */
#include "support.h"

TestSuite(wgsl, .fini = release);

enum { VULKAN = 1 << GSO_LANGUAGE_SPIRV, WEBGPU = 1 << GSO_LANGUAGE_WGSL };

static const char *complaint; /* of the Tint below, or NULL */

static const char *pretend(void *context, gesso_bytes spirv, const char **wgsl) {
    (void)context;
    (void)spirv;
    *wgsl = "@id(1) override second : u32;\nfn main() {}\n";
    return complaint;
}

static const gso_compiled *compile_variant(const char *variant, const char *text) {
    return compile_with(
        (const file[]){{"t", text}, {0}},
        (gso_compile_desc){.languages = VULKAN | WEBGPU, .variant = variant, .translate = pretend});
}

static const char *error_of(const char *text) {
    return compile_variant("", text)->error.message;
}

#define IMAGE "layout(r32ui) uniform uimage2D counts;\n"
#define EARLY IN_FRAGMENT "layout(early_fragment_tests) in;\n"

Test(wgsl, what_webgpu_lacks_is_named) {
    EXPECT_MATCH(error_of(COMPUTE IMAGE "void main() { imageAtomicAdd(counts, ivec2(0), 1u); }"),
                 "an atomic on an image does not work on webgpu: .* only gl gles vulkan d3d11'");
    EXPECT_MATCH(error_of(VERTEX "void main() { gl_Layer = 1; }"), "'gl_Layer' .* on webgpu");
    EXPECT_MATCH(error_of(IN_FRAGMENT "void main() { color.xy = gl_PointCoord; }"),
                 "'gl_PointCoord' .* on webgpu");
}

Test(wgsl, early_tests_are_refused_only_where_they_would_show) {
    const char *refusal = "early_fragment_tests.* does not work on webgpu";
    EXPECT_MATCH(error_of(EARLY IMAGE "void main() { imageStore(counts, ivec2(0), uvec4(1)); }"),
                 refusal);
    EXPECT_MATCH(error_of(EARLY "void main() { discard; }"), refusal);
    EXPECT_MATCH(error_of(EARLY "void main() { gl_SampleMask[0] = 1; }"), refusal);
    cr_expect_str_empty(error_of(EARLY "void main() { color = vec4(1); }"));
}

static bool has_code(const char *variant, gso_language language, const char *text) {
    const gso_compiled *compiled = compile_variant(variant, text);
    cr_assert(compiled->chosen.size, "%s", compiled->error.message);
    return load_blob(compiled->chosen)->code[language][GSO_PATH_DIRECT][GSO_STAGE_COMPUTE].size;
}

Test(wgsl, one_variant_can_leave_a_backend_out) {
    const char *text = "#pragma gesso variant atomic ATOMIC\n"
                       "#pragma gesso variant later LATER\n"
                       "#pragma gesso only vulkan for atomic\n" COMPUTE IMAGE "void main() {\n"
                       "#ifdef ATOMIC\n"
                       "    imageAtomicAdd(counts, ivec2(0), 1u);\n"
                       "#endif\n"
                       "}";
    cr_expect(has_code("", GSO_LANGUAGE_WGSL, text));
    cr_expect(has_code("later", GSO_LANGUAGE_WGSL, text));
    cr_expect(has_code("atomic", GSO_LANGUAGE_SPIRV, text));
    cr_expect_not(has_code("atomic", GSO_LANGUAGE_WGSL, text));
}

Test(wgsl, a_stage_declares_each_constant_once) {
    const gso_compiled *compiled =
        compile_variant("", COMPUTE "layout(constant_id = 0) const int A = 1;\n"
                                    "layout(constant_id = 1) const int B = 2;\n"
                                    "buffer Sum { int sum; };\n"
                                    "void main() { sum = A + B; }");
    const char *wgsl =
        code_of(load_blob(compiled->chosen), GSO_LANGUAGE_WGSL, GSO_PATH_DIRECT, GSO_STAGE_COMPUTE);
    EXPECT_HAS(wgsl, "@id(0) override");
    EXPECT_LACKS(strstr(wgsl, "@id(1)") + 1, "@id(1)");
}

Test(wgsl, tints_first_error_is_reported_at_the_stage) {
    complaint = "Failed to convert IR to Program:\n\nerror: loop does not exit\n\n$B1: {\n";
    const gso_compiled *compiled = compile_variant("", "\n" COMPUTE MAIN);
    cr_expect_eq(compiled->error.line, 2);
    cr_expect_str_eq(compiled->error.message,
                     "the compute stage cannot be turned into WGSL: loop does not exit");
}
