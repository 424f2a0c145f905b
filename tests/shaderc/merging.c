/* How per-draw data reaches each stage on the merged path. */
#include "support.h"

#include <stdio.h>

TestSuite(merging, .fini = release);

/* Reads that many inputs and varyings, and the two expressions of `vec4 rows[16]`. */
static const gso_blob *build(int inputs, int varyings, const char *vertex, const char *fragment) {
    char text[1024];
    snprintf(text, sizeof text,
             "layout(push_constant) uniform D { vec4 rows[16]; };\n" VERTEX
             "layout(location = 0) in vec4 a[%d];\nlayout(location = 0) out vec4 v[%d];\n"
             "void main() { int i = int(a[0].x); gl_Position = %s; }\n" FRAGMENT
             "layout(location = 0) in vec4 v[%d];\nlayout(location = 0) out vec4 color;\n"
             "void main() { int i = int(v[0].x); color = %s; }",
             inputs, varyings, vertex, varyings, fragment);
    return compile_blob(text);
}

static const char *merged(const gso_blob *blob, gso_stage stage) {
    return code_of(blob, GSO_LANGUAGE_GLSL, GSO_PATH_MERGED, stage);
}

static bool is_merged(const gso_blob *blob) {
    return blob->code[GSO_LANGUAGE_SPIRV][GSO_PATH_MERGED][GSO_STAGE_VERTEX].size > 0;
}

Test(merging, only_rows_that_are_read_travel) {
    const gso_blob *blob = build(2, 1, "rows[3] + rows[9].x", "rows[5] + rows[9]");
    cr_expect_eq(blob->merging, GSO_MERGE_ATTRIBUTES);
    for (uint32_t row = 0; row < GSO_MAX_ROWS; row++) {
        uint32_t expected = row == 3 ? 2 : row == 5 ? 3 : row == 9 ? 4 : GSO_NO_LOCATION;
        cr_expect_eq(blob->row_locations[row], expected, "row %u", row);
    }
    EXPECT_HAS(merged(blob, GSO_STAGE_FRAGMENT), "flat in uvec4 gso_varying_2");
    EXPECT_LACKS(merged(blob, GSO_STAGE_FRAGMENT), "gso_varying_3");
    EXPECT_LACKS(merged(blob, GSO_STAGE_VERTEX), "uniform");
}

Test(merging, only_rows_that_are_indexed_are_copied) {
#define WITH(value) \
    "layout(push_constant) uniform D { vec4 a[3]; vec4 b[2]; };\n" VERTEX \
    "layout(location = 0) in int i;\nvoid main() { gl_Position = " value "; }"
    EXPECT_LACKS(merged(compile_blob(WITH("a[0] + a[2] + b[1][i]")), GSO_STAGE_VERTEX), "\nuvec4 ");
    const char *glsl = merged(compile_blob(WITH("a[0] + a[2] + b[i]")), GSO_STAGE_VERTEX);
    EXPECT_MATCH(glsl, "\nuvec4 _[0-9]+\\[2\\];");
    EXPECT_HAS(glsl, "[0u] = gso_attribute_3;");
    EXPECT_HAS(glsl, "[1u] = gso_attribute_4;");
    EXPECT_LACKS(glsl, "[2u] = ");
}

Test(merging, a_table_takes_over_when_attributes_run_out) {
    cr_expect_eq(build(14, 1, "rows[0]", "rows[1]")->merging, GSO_MERGE_ATTRIBUTES);
    const gso_blob *blob = build(15, 1, "vec4(0)", "rows[0] + rows[1]");
    cr_expect(blob->merging == GSO_MERGE_TABLE && blob->row_locations[0] == 15);
    cr_expect_eq(blob->uniforms[GSO_SLOT_DRAW_DATA].stages, GSO_IN_VERTEX | GSO_IN_FRAGMENT);
    EXPECT_HAS(merged(blob, GSO_STAGE_VERTEX), "[1024];");
    EXPECT_LACKS(merged(blob, GSO_STAGE_FRAGMENT), "uniform");
}

Test(merging, a_table_takes_over_when_varyings_run_out) {
    cr_expect_eq(build(1, 13, "vec4(0)", "rows[0] + rows[1]")->merging, GSO_MERGE_ATTRIBUTES);
    const gso_blob *blob = build(1, 14, "vec4(0)", "rows[0] + rows[1]");
    cr_expect_eq(blob->merging, GSO_MERGE_TABLE);
    cr_expect_eq(blob->uniforms[GSO_SLOT_DRAW_DATA].stages, GSO_IN_FRAGMENT);
    EXPECT_HAS(merged(blob, GSO_STAGE_FRAGMENT), "flat in uint gso_varying_14");
}

Test(merging, some_shaders_cannot_merge) {
    cr_expect(is_merged(build(16, 15, "vec4(0)", "vec4(0)")));
    cr_expect(!is_merged(build(16, 1, "rows[0]", "vec4(0)")));
    cr_expect(!is_merged(build(1, 15, "vec4(0)", "rows[0]")));
    const gso_blob *blob = build(1, 1, "rows[0]", "vec4(gl_PrimitiveID)");
    cr_expect(blob->reads_primitive_id && !is_merged(blob));
}

Test(merging, a_shader_can_do_without) {
    cr_expect(is_merged(compile_blob(VERTEX "void main() { gl_Position = vec4(0); }")));
    cr_expect(!is_merged(
        compile_blob("#pragma gesso no_merge\n" VERTEX "void main() { gl_Position = vec4(0); }")));
}

Test(merging, unread_data_keeps_its_size) {
    const gso_blob_block *data = &build(1, 1, "vec4(0)", "vec4(0)")->uniforms[GSO_SLOT_DRAW_DATA];
    cr_expect(data->size == 256 && data->stages == 0);
}

Test(merging, the_texture_row_counts_used_slots_in_order) {
    const gso_blob *blob =
        compile_blob("#pragma gesso per_draw high unused low\n"
                     "layout(push_constant) uniform D { vec4 unread[2]; };\n"
                     "uniform sampler2D unused, low, plain, high;\n" VERTEX
                     "void main() { gl_Position = texture(low, vec2(0)); }\n" FRAGMENT
                     "layout(location = 0) out vec4 color;\n"
                     "void main() { color = texture(high, vec2(0)) + texture(plain, vec2(0)); }");
    for (uint32_t slot = 0; slot < 4; slot++) {
        cr_expect_eq(blob->textures[slot].per_draw, slot % 2);
    }
    cr_expect(blob->row_locations[1] == GSO_NO_LOCATION && blob->row_locations[2] == 0);
    cr_expect(blob->uniforms[GSO_SLOT_DRAW_DATA].size == 32 &&
              !blob->uniforms[GSO_SLOT_DRAW_DATA].stages);
    EXPECT_LACKS(code_of(blob, GSO_LANGUAGE_GLSL, GSO_PATH_DIRECT, GSO_STAGE_FRAGMENT), "Array");
    EXPECT_HAS(merged(blob, GSO_STAGE_FRAGMENT), "(binding = 3) uniform sampler2DArray");
    const char *indexed = code_of(blob, GSO_LANGUAGE_GLSL, GSO_PATH_INDEXED, GSO_STAGE_FRAGMENT);
    EXPECT_HAS(indexed, "sampler2D(gso_texture_entry_1.xy)");
    EXPECT_HAS(indexed, "(binding = 2) uniform sampler2D ");
    EXPECT_LACKS(indexed, "binding = 3");
    cr_expect_eq(blob->code[GSO_LANGUAGE_HLSL][GSO_PATH_INDEXED][GSO_STAGE_VERTEX].size, 0);
}

Test(merging, only_a_stage_that_samples_gets_the_texture_row) {
    const gso_blob *blob =
        compile_blob("#pragma gesso per_draw height\nuniform sampler2D height;\n" VERTEX
                     "void main() { gl_Position = texture(height, vec2(0)); }\n" FRAGMENT MAIN);
    cr_expect_eq(blob->row_locations[0], 0);
    EXPECT_LACKS(merged(blob, GSO_STAGE_VERTEX), "varying");
    cr_expect_eq(blob->code[GSO_LANGUAGE_SPIRV][GSO_PATH_INDEXED][GSO_STAGE_FRAGMENT].offset,
                 blob->code[GSO_LANGUAGE_SPIRV][GSO_PATH_DIRECT][GSO_STAGE_FRAGMENT].offset);
}

Test(merging, an_unused_mark_changes_nothing) {
    uint32_t plain = compile_blob("uniform sampler2D a;\n" VERTEX MAIN)->checksum;
    cr_expect_eq(
        compile_blob("#pragma gesso per_draw a\nuniform sampler2D a;\n" VERTEX MAIN)->checksum,
        plain);
}
