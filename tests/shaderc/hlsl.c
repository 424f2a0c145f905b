/* The usual Direct3D code is the fast one. Slower forms keep to the fallback copy. */
#include "support.h"

TestSuite(hlsl, .fini = release);

#define STORED "readonly buffer Stored { vec4 values[]; };\n"
#define SIGNED COMPUTE "buffer Work { int number; uint bits; };\n"

Test(hlsl, a_vector_is_one_load_and_one_store) {
    const gso_blob *blob = compile_blob(COMPUTE STORED "buffer Work { vec4 copy; };\n"
                                                       "void main() { copy = values[3]; }");
    const char *hlsl = code_of(blob, GSO_LANGUAGE_HLSL, GSO_PATH_DIRECT, GSO_STAGE_COMPUTE);
    EXPECT_HAS(hlsl, ".Load4(48)");
    EXPECT_MATCH(hlsl, "\\.Store4\\(0, asuint\\(_[0-9]+\\)\\);");
    EXPECT_LACKS(hlsl, "Buffer<");
    EXPECT_LACKS(hlsl, "globallycoherent");
}

Test(hlsl, a_table_that_is_indexed_goes_in_a_constant_buffer_once) {
    const gso_blob *blob =
        compile_blob(SIGNED "const int table[5] = {3, 1, 4, 1, 5};\n"
                            "void main() { number = table[bits] + table[number]; }");
    const int32_t rows[8] = {3, 1, 4, 1, 5};
    gso_blob_span tables = blob->tables[GSO_STAGE_COMPUTE];
    cr_assert_eq(tables.size, sizeof rows);
    cr_expect_arr_eq(span_of(blob, tables), rows, sizeof rows);
}

Test(hlsl, an_array_that_can_change_is_no_table) {
    const gso_blob *blob =
        compile_blob(SIGNED "int changed[2] = {1, 2}, late[2];\n"
                            "void main() {\n"
                            "    if (number > 0) { changed[0] = 3; late = int[](4, 5); }\n"
                            "    number = changed[bits] + late[bits];\n"
                            "}");
    cr_expect_eq(blob->tables[GSO_STAGE_COMPUTE].size, 0);
}

Test(hlsl, coherent_is_kept) {
    const gso_blob *blob =
        compile_blob(COMPUTE "coherent buffer Work { int number; };\n"
                             "layout(r32i) coherent uniform iimage2D image;\n"
                             "void main() { number = imageLoad(image, ivec2(0)).x; }");
    const char *hlsl = code_of(blob, GSO_LANGUAGE_HLSL, GSO_PATH_DIRECT, GSO_STAGE_COMPUTE);
    EXPECT_HAS(hlsl, "globallycoherent RWByteAddressBuffer");
    EXPECT_HAS(hlsl, "globallycoherent RWTexture2D<int>");
}

Test(hlsl, what_wine_or_level_10_lacks_is_only_in_the_usual_copy) {
    static const struct {
        const char *source;
        gso_stage stage;
        const char *usual, *fallback;
    } cases[] = {
        {STORED VERTEX "void main() { gl_Position = values[1]; }", GSO_STAGE_VERTEX,
         "ByteAddressBuffer", "Buffer<uint>"},
        {STORED IN_FRAGMENT "void main() { color = values[1]; }", GSO_STAGE_FRAGMENT, ".Load4(",
         "gso_Load4("},
        {SIGNED "void main() { number = findMSB(bits); }", GSO_STAGE_COMPUTE, "firstbithigh",
         "countbits"},
        {SIGNED "void main() { atomicMin(number, -1); }", GSO_STAGE_COMPUTE, "InterlockedMin",
         "InterlockedCompareExchange"},
    };
    for (size_t i = 0; i < GSO_COUNT_OF(cases); i++) {
        const gso_blob *blob = compile_blob(cases[i].source);
        const char *usual = code_of(blob, GSO_LANGUAGE_HLSL, GSO_PATH_DIRECT, cases[i].stage);
        const char *fallback =
            code_of(blob, GSO_LANGUAGE_HLSL_FALLBACK, GSO_PATH_DIRECT, cases[i].stage);
        EXPECT_HAS(usual, cases[i].usual);
        EXPECT_LACKS(usual, cases[i].fallback);
        EXPECT_HAS(fallback, cases[i].fallback);
        EXPECT_LACKS(fallback, cases[i].usual);
    }
}

Test(hlsl, other_shaders_have_no_fallback) {
    static const char *const sources[] = {
        STORED IN_FRAGMENT "void main() { color = gl_FragCoord.xyzz; }",
        STORED SIGNED "void main() { number = int(values[0].x); }",
        SIGNED "void main() { number = findLSB(bits); }",
        SIGNED "void main() { atomicMin(bits, 1u); atomicAdd(number, -1); }",
    };
    for (size_t i = 0; i < GSO_COUNT_OF(sources); i++) {
        const gso_blob *blob = compile_blob(sources[i]);
        for (gso_path path = 0; path < GSO_PATH_COUNT; path++) {
            for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
                cr_expect_eq(blob->code[GSO_LANGUAGE_HLSL_FALLBACK][path][stage].size, 0, "%s",
                             sources[i]);
            }
        }
    }
}
