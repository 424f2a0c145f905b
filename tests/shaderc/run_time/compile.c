/* Compiling while the program runs. */
#include "files.h"

#include "common/seam/shader_blob.h"

#include <string.h>

static picture cover_by(gesso_compile_desc desc) {
    return cover_with(pipeline_of(gesso_shader_compile(&desc)));
}

CASE(compile, a_string_becomes_a_shader) {
    EXPECT_FILLED(cover_by((gesso_compile_desc){.source = FILL("0, 1, 0, 1")}), GREEN);
}

CASE(compile, a_file_takes_includes_variants_and_defines) {
    save("blue.glsl", "#ifndef BLUE\n#define BLUE 0\n#endif\n");
    const char *path =
        save("mixed.glsl", "#include \"blue.glsl\"\n"
                           "#pragma gesso variant blue BLUE\n" FILL("RED_GREEN, BLUE, 1"));
    const char *const defines[] = {"RED_GREEN=vec2(1, 0)", NULL};
    EXPECT_FILLED(cover_by((gesso_compile_desc){.path = path, .defines = defines}), RED);
    EXPECT_FILLED(
        cover_by((gesso_compile_desc){.path = path, .variant = "blue", .defines = defines}),
        MAGENTA);
}

static void expect_diagnostic(const gesso_compilation *result, size_t index, const char *file,
                              uint32_t line, const char *words) {
    REQUIRE(result && index < result->diagnostic_count && result->blob.size == 0);
    const gesso_diagnostic *diagnostic = &result->diagnostics[index];
    note("%s", diagnostic->message);
    EXPECT_TEXT(diagnostic->file, file);
    EXPECT_EQ(diagnostic->line, line);
    EXPECT(strstr(diagnostic->message, words));
}

CASE_WITHOUT_DEVICE(compile, diagnostics_name_each_file_and_line) {
    const char *included = save("faulty.glsl", "\nfloat half_of() { return one / 2; }\n");
    const char *path = path_of("unsaved.glsl");
    gesso_compilation *result = gesso_compile(&(gesso_compile_desc){
        .path = path, .source = COVER "#include \"faulty.glsl\"\nvoid main() { color = two; }\n"});
    expect_diagnostic(result, 0, included, 2, "'one': undeclared identifier");
    expect_diagnostic(result, 1, path, 6, "'two': undeclared identifier");
    REQUIRE(result->file_count == 1);
    EXPECT_TEXT(result->files[0], included);
    gesso_compilation_free(result);
}

static void expect_one_diagnostic(gesso_compile_desc desc, uint32_t line, const char *words) {
    gesso_compilation *result = gesso_compile(&desc);
    expect_diagnostic(result, 0, desc.path ? desc.path : "source", line, words);
    EXPECT_EQ(result->diagnostic_count, 1);
    gesso_compilation_free(result);
}

CASE_WITHOUT_DEVICE(compile, a_missing_tint_is_a_diagnostic) {
    expect_one_diagnostic(
        (gesso_compile_desc){.source = FILL("1"), .backend = "webgpu", .tint = path_of("absent")},
        1, "absent: No such file");
}

CASE(compile, bad_input_is_named) {
    const char *good = FILL("1");
    expect_one_diagnostic((gesso_compile_desc){.path = path_of("absent.glsl")}, 0, "cannot read");
    expect_one_diagnostic((gesso_compile_desc){.source = ""}, 1, "#pragma gesso vertex");
    expect_one_diagnostic((gesso_compile_desc){.source = good, .variant = "wet"}, 1, "'wet'");
    expect_one_diagnostic(
        (gesso_compile_desc){.source = good, .defines = (const char *[]){"A B", NULL}}, 1, "'A B'");
    expect_one_diagnostic(
        (gesso_compile_desc){.source = good, .defines = (const char *[]){"A=\n", NULL}}, 1,
        "line break");
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "gesso_compile path source", gesso_compile(NULL));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "metal",
                   gesso_compile(&(gesso_compile_desc){.source = good, .backend = "metal"}));
    EXPECT_REFUSED(GESSO_ERROR_SHADER, "gesso_shader_compile source:5: 'grey'",
                   gesso_shader_compile(&(gesso_compile_desc){.source = FILL("grey")}).id);
    EXPECT_REFUSED(
        GESSO_ERROR_SHADER, "without the backend",
        gesso_shader_compile(&(gesso_compile_desc){.source = good, .backend = "d3d11"}).id);
}

/* OpenGL ES can do neither of these, so the compiler makes them from what it has. */
CASE(compile, blocks_keep_their_offsets_and_images_are_read_and_written) {
    static const char source[] =
        "#pragma gesso compute\n"
        "layout(binding = 0, rgba8) uniform image2D canvas;\n"
        "layout(binding = 1) buffer Gaps {\n"
        "    layout(offset = 52) uint late;\n"
        "    layout(offset = 4) uint early;\n"
        "    layout(offset = 64) uint rest[];\n"
        "};\n"
        "void main() {\n"
        "    rest[rest.length() - 1] = 100 * late + early;\n"
        "    imageStore(canvas, ivec2(0), imageLoad(canvas, ivec2(0)).brga);\n"
        "    imageStore(canvas, ivec2(0), imageLoad(canvas, ivec2(0)).brga);\n"
        "}\n";
    if (!gesso_format_query(GESSO_FORMAT_RGBA8).storage_load) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "canvas loaded RGBA8",
                       gesso_shader_compile(&(gesso_compile_desc){.source = source}).id);
        SKIP("the device cannot load from an image of RGBA8");
    }
    const uint8_t red[] = {255, 0, 0, 255};
    uint32_t words[20] = {[1] = 7, [13] = 3};
    gesso_buffer buffer = gesso_buffer_create(
        &(gesso_buffer_desc){.usage = GESSO_BUFFER_STORAGE, .data = GESSO_BYTES(words)});
    gesso_texture canvas =
        gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_RGBA8,
                                                   .width = 1,
                                                   .height = 1,
                                                   .usage = GESSO_TEXTURE_STORAGE,
                                                   .data = GESSO_BYTES(red)});
    gesso_pipeline pipeline = pipeline_of(shader_from(source));
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, pipeline);
    gesso_storage_image_activate(pass, 0, canvas, 0);
    gesso_storage_activate(pass, 1, (gesso_buffer_range){.buffer = buffer});
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    EXPECT_FILLED(end_and_read(pass, canvas), BLUE);
    REQUIRE(gesso_buffer_read(buffer, 0, GESSO_OUTPUT(words)));
    EXPECT_EQ(words[19], 307);
}
