/* What a blob and a header say about a shader. */
#include "support.h"

TestSuite(reflection, .fini = release);

static const char *text(const gso_blob *blob, gso_blob_span span) {
    return span_of(blob, span);
}

static void expect_sound_header(const gso_compiled_variant *variant) {
    const gso_blob_header *blob = variant->blob.data;
    cr_expect(blob->magic == GSO_BLOB_MAGIC && blob->version == GSO_BLOB_VERSION);
    cr_expect_eq(blob->size, variant->blob.size);
    cr_expect_eq(blob->checksum, gso_blob_checksum(blob, blob->size));
}

Test(reflection, a_blob_is_whole) {
    const gso_compiled_variant *variant =
        compile("#pragma gesso variant dim A\n" IN_FRAGMENT MAIN)->variants + 1;
    expect_sound_header(variant);
    const gso_blob *blob = load_blob(variant->blob);
    cr_expect_str_eq(text(blob, blob->name), "test_dim");
    cr_expect_eq(blob->stages, GSO_IN_VERTEX | GSO_IN_FRAGMENT);
    cr_expect_eq(blob->code[GSO_LANGUAGE_DXBC][GSO_PATH_DIRECT][GSO_STAGE_VERTEX].size, 0);
    cr_expect_gt(blob->code[GSO_LANGUAGE_SPIRV][GSO_PATH_MERGED][GSO_STAGE_POINT_VERTEX].size, 0);
    cr_expect_eq(blob->code[GSO_LANGUAGE_GLSL][GSO_PATH_DIRECT][GSO_STAGE_VERTEX].offset,
                 blob->code[GSO_LANGUAGE_GLSL][GSO_PATH_MERGED][GSO_STAGE_VERTEX].offset);
}

Test(reflection, slots_follow_declarations) {
    const gso_compiled *compiled = compile(
        "#pragma gesso variant v V\n"
        "uniform sampler2D first, second;\n"
        "#ifdef V\nuniform sampler2D optional;\n#endif\n"
        "uniform Camera { vec4 eye; };\n" VERTEX
        "layout(binding = 1) uniform isampler3D fixed_one;\n"
        "void main() { gl_Position = texture(second, eye.xy) + texture(first, eye.xy); }\n" FRAGMENT
        "layout(location = 0) out vec4 color;\n"
        "uniform samplerCubeArrayShadow last;\n"
        "void main() { color = vec4(texture(last, eye, 0)); }");
    const char *slots[] = {"TEST_FIRST = 0",    "TEST_FIXED_ONE = 1", "TEST_SECOND = 2",
                           "TEST_OPTIONAL = 3", "TEST_LAST = 4",      "TEST_CAMERA = 0"};
    for (size_t i = 0; i < GSO_COUNT_OF(slots); i++) {
        EXPECT_HAS(compiled->header, slots[i]);
    }
    const gso_blob *blob = load_blob(compiled->variants[0].blob);
    const gso_blob_texture *textures = blob->textures;
    cr_expect_eq(blob->uniforms[0].stages, GSO_IN_VERTEX | GSO_IN_FRAGMENT);
    cr_expect(textures[0].stages == GSO_IN_VERTEX && textures[0].kind == GESSO_TEXTURE_2D);
    cr_expect(textures[1].stages == 0 && textures[1].scalar == GSO_SCALAR_SINT);
    cr_expect_eq(textures[3].name.size, 0);
    cr_expect(textures[4].shadow && textures[4].kind == GESSO_TEXTURE_CUBE_ARRAY);
    EXPECT_HAS(code_of(blob, GSO_LANGUAGE_GLSL, 0, GSO_STAGE_FRAGMENT), "binding = 4");
    EXPECT_HAS(code_of(blob, GSO_LANGUAGE_HLSL, 0, GSO_STAGE_FRAGMENT), "register(s4)");
}

Test(reflection, members) {
    const gso_blob *blob = compile_blob(
        "struct Light { vec3 color; int on; };\n"
        "uniform Scene { mat2x3 turn; Light lights[2]; uint grid[2][3]; } scene;\n" VERTEX MAIN);
    const gso_blob_block *block = &blob->uniforms[0];
    const gso_blob_member *members = span_of(blob, block->members);
    cr_expect_str_eq(text(blob, block->name), "Scene");
    cr_expect_eq(block->size, 148);
    cr_assert_eq(block->members.size, 7 * sizeof *members);
    cr_expect(members[0].rows == 3 && members[0].columns == 2 && members[0].matrix_stride == 16);
    cr_expect_str_eq(text(blob, members[4].name), "lights[1].on");
    cr_expect(members[4].offset == 60 && members[4].scalar == GSO_SCALAR_SINT);
    cr_expect_str_eq(text(blob, members[6].name), "grid[1]");
    cr_expect(members[6].offset == 112 && members[6].array_length == 3 &&
              members[6].array_stride == 16);
}

Test(reflection, only_ports_in_use_are_asked_for) {
    const gso_compiled *compiled = compile(
        VERTEX "layout(location = 0) in vec4 unread;\nlayout(location = 2) in mat2x3 m;\n"
               "layout(location = 0) out vec2 dropped;\nlayout(location = 1) out vec3 kept;\n"
               "void main() { dropped = m[1].xy; kept = m[0]; }\n" FRAGMENT
               "layout(location = 1) centroid in vec3 kept;\n"
               "layout(location = 0) out vec4 unwritten;\nlayout(location = 1) out ivec2 id[2];\n"
               "void main() { id[0] = id[1] = ivec2(kept); }");
    const gso_blob *blob = load_blob(compiled->variants[0].blob);
    cr_expect(blob->inputs[0].components == 0 && blob->inputs[3].components == 3);
    cr_expect(blob->outputs[0].components == 0 && blob->outputs[2].scalar == GSO_SCALAR_SINT);
    EXPECT_HAS(compiled->header, "float unread[4];\n    float m[6];");
    EXPECT_HAS(compiled->source, ".attributes[3] = {GESSO_VERTEX_FLOAT3, 28, 0}");
    for (gso_stage stage = GSO_STAGE_VERTEX; stage <= GSO_STAGE_FRAGMENT; stage += 2) {
        const char *hlsl = code_of(blob, GSO_LANGUAGE_HLSL, GSO_PATH_DIRECT, stage);
        EXPECT_LACKS(hlsl, "TEXCOORD0");
        EXPECT_HAS(hlsl, "{\n    centroid float3 gso_varying_1 : TEXCOORD1;\n");
    }
}

Test(reflection, compute) {
    const gso_compiled *compiled = compile(
        "#pragma gesso variant wide WIDE\n" COMPUTE "#ifdef WIDE\nlayout(local_size_x = 64) in;\n"
        "#else\nlayout(local_size_x = 8, local_size_z = 2) in;\n#endif\n"
        "readonly buffer In { uint count; vec3 points[]; };\nbuffer Out { float sum; };\n"
        "layout(rg16f) writeonly uniform image3D volume;\nshared vec3 tile[4];\n"
        "void main() { tile[0] = points[points.length() - 1]; sum = tile[1].x; }");
    const gso_blob *blob = load_blob(compiled->variants[0].blob);
    const gso_blob_storage *storage = blob->storage;
    cr_expect(blob->group_size[0] == 8 && blob->group_size[1] == 1 && blob->group_size[2] == 2);
    cr_expect_eq(blob->shared_memory, 64);
    cr_expect(!storage[0].written && storage[0].min_size == 28 && storage[0].measured);
    cr_expect(storage[1].written && storage[1].stages == GSO_IN_COMPUTE && !storage[1].measured);
    cr_expect(storage[2].image_kind == GESSO_TEXTURE_3D &&
              storage[2].image_format == GESSO_FORMAT_RG16F);
    cr_expect_eq(blob->code[GSO_LANGUAGE_SPIRV][GSO_PATH_MERGED][GSO_STAGE_COMPUTE].size, 0);
    EXPECT_HAS(compiled->header, "TEST_GROUP_SIZE_X_WIDE = 64");
    EXPECT_HAS(compiled->header, "typedef float test_in_element[4];");
    const char *hlsl = code_of(blob, GSO_LANGUAGE_HLSL, GSO_PATH_DIRECT, GSO_STAGE_COMPUTE);
    EXPECT_MATCH(hlsl, "^ByteAddressBuffer _[0-9]+ : register\\(t16\\)");
    EXPECT_MATCH(hlsl, "^RWByteAddressBuffer _[0-9]+ : register\\(u1\\)");
    EXPECT_LACKS(hlsl, "register(u0)");
}

Test(reflection, a_buffer_outside_compute_is_read_only) {
    const gso_blob *blob =
        compile_blob("buffer B { vec4 v; };\n" VERTEX "void main() { gl_Position = v; }");
    cr_expect(!blob->storage[0].written);
    EXPECT_HAS(code_of(blob, GSO_LANGUAGE_GLSL, 0, GSO_STAGE_VERTEX), "readonly buffer");
}

Test(reflection, bases_are_bound_only_if_read) {
    const gso_blob *blob = compile_blob(VERTEX "int unused() { return gl_VertexIndex; }\n" MAIN);
    cr_expect(!blob->reads_vertex_index && !blob->uniforms[GSO_SLOT_BASES].stages);

    blob = compile_blob(VERTEX "void main() { gl_Position.x = gl_InstanceIndex; }");
    cr_expect(blob->reads_instance_index && !blob->reads_vertex_index);
    cr_expect_eq(blob->uniforms[GSO_SLOT_BASES].stages, GSO_IN_VERTEX);
    const char *direct = code_of(blob, GSO_LANGUAGE_GLSL, GSO_PATH_DIRECT, GSO_STAGE_VERTEX);
    EXPECT_HAS(direct, "binding = 7");
    EXPECT_LACKS(direct, "BaseInstance");
    EXPECT_LACKS(code_of(blob, GSO_LANGUAGE_GLSL, GSO_PATH_MERGED, GSO_STAGE_VERTEX), "InstanceID");
}

Test(reflection, position_is_invariant_and_comes_before_generated_values) {
    const gso_blob *blob = compile_blob(
        IN_FRAGMENT
        "void main() { color = vec4(gl_PrimitiveID, gl_FrontFacing, gl_FragCoord.yz); }");
    EXPECT_HAS(code_of(blob, GSO_LANGUAGE_GLSL, 0, GSO_STAGE_VERTEX), "invariant gl_Position");
    EXPECT_HAS(code_of(blob, GSO_LANGUAGE_HLSL, 0, GSO_STAGE_VERTEX), "precise float4 gl_Position");
    const char *hlsl = code_of(blob, GSO_LANGUAGE_HLSL, 0, GSO_STAGE_FRAGMENT);
    EXPECT_HAS(hlsl, "Input\n{\n    float4 gl_FragCoord : SV_Position;");
}

Test(reflection, w_is_a_varying_only_in_fallback_hlsl_and_only_if_read) {
    const char *sources[] = {IN_FRAGMENT
                             "void main() { color = gl_FragCoord.xyzx + gl_FragCoord.z; }",
                             IN_FRAGMENT "void main() { color = gl_FragCoord; }",
                             IN_FRAGMENT "void main() { color = gl_FragCoord.xxxw; }",
                             IN_FRAGMENT "void main() { color.x = gl_FragCoord.w; }"};
    for (size_t i = 0; i < GSO_COUNT_OF(sources); i++) {
        const gso_blob *blob = compile_blob(sources[i]);
        for (gso_stage stage = GSO_STAGE_VERTEX; stage <= GSO_STAGE_FRAGMENT; stage += 2) {
            const char *hlsl = code_of(blob, GSO_LANGUAGE_HLSL, GSO_PATH_MERGED, stage);
            EXPECT_LACKS(hlsl, "TEXCOORD15");
            gso_blob_span fallback = blob->code[GSO_LANGUAGE_HLSL_FALLBACK][GSO_PATH_MERGED][stage];
            cr_expect_eq(fallback.size > 0, i > 0, "%s", sources[i]);
            if (i > 0) {
                EXPECT_HAS(text(blob, fallback), "TEXCOORD15");
            }
        }
    }
}

Test(reflection, file_names_become_safe) {
    const char *names[][2] = {{"dir.x/SkyBox.frag.glsl", " sky_box_shader;"},
                              {"3d view.glsl", " shader_3d_view_shader;"},
                              {"caf\xC3\xA9-2.glsl", " caf_2_shader;"},
                              {"gesso.glsl", " shader_gesso_shader;"}};
    for (size_t i = 0; i < GSO_COUNT_OF(names); i++) {
        const gso_compiled *compiled =
            compile_files((const file[]){{names[i][0], VERTEX MAIN}, {0}});
        cr_assert(compiled->header, "%s", compiled->error.message);
        EXPECT_HAS(compiled->header, names[i][1]);
    }
}

Test(reflection, a_binding_under_a_stage_macro_is_kept) {
    const gso_blob *blob =
        compile_blob("#ifdef GL_FRAGMENT_SHADER\n"
                     "layout(binding = 5) uniform sampler2D image;\n"
                     "#endif\n" VERTEX "void main() { gl_Position = vec4(0); }\n" FRAGMENT
                     "layout(location = 0) out vec4 color;\n"
                     "void main() { color = texture(image, vec2(0)); }");
    cr_expect_eq(blob->textures[5].stages, GSO_IN_FRAGMENT);
    cr_expect_eq(blob->textures[0].stages, 0);
}
