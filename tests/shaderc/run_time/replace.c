/* Which edits fit the program that was built, and which do not. */
#include "files.h"

#include <stdio.h>
#include <string.h>

static const char graphics[] = "layout(binding = 0) uniform Camera { float near; float far; };\n"
                               "layout(push_constant) uniform Draw { vec4 tint; };\n"
                               "layout(binding = 0) uniform sampler2D albedo;\n"
                               "#pragma gesso vertex\n"
                               "layout(location = 0) in vec2 corner;\n"
                               "layout(location = 1) in float height;\n"
                               "void main() { gl_Position = vec4(corner.xy, 0, 1); }\n"
                               "#pragma gesso fragment\n"
                               "layout(location = 0) out vec4 color;\n"
                               "void main() { color.r = 1; }\n";

static const char compute[] = "#pragma gesso compute\n"
                              "layout(local_size_x = 8) in;\n"
                              "readonly buffer Items { vec2 at; vec2 speed; };\n"
                              "layout(rgba8) writeonly uniform image2D canvas;\n"
                              "void main() {}\n";

typedef struct edit {
    const char *old, *replacement;
    const char *words; /* of the refusal */
} edit;

static bool replace_edited(gesso_shader shader, const char *text, edit change) {
    char edited[1024];
    const char *at = strstr(text, change.old);
    REQUIRE(at);
    snprintf(edited, sizeof edited, "%.*s%s%s", (int)(at - text), text, change.replacement,
             at + strlen(change.old));
    gesso_compilation *result = gesso_compile(&(gesso_compile_desc){.source = edited});
    REQUIRE(result && result->blob.size);
    bool replaced = gesso_shader_replace(shader, result->blob);
    gesso_compilation_free(result);
    return replaced;
}

static void expect_refusals(const char *text, const edit *edits, size_t count) {
    gesso_shader shader = shader_from(text);
    for (size_t i = 0; i < count; i++) {
        note("%s", edits[i].replacement);
        EXPECT_REFUSED(GESSO_ERROR_MISMATCH, edits[i].words,
                       replace_edited(shader, text, edits[i]));
    }
}

CASE(replace, a_changed_interface_is_refused_by_name) {
    static const edit to_graphics[] = {
        {"float near; float far;", "float far; float near;", "Camera differently"},
        {"0) uniform Camera", "1) uniform Camera", "Camera slot"},
        {"vec4 tint", "ivec4 tint", "per-draw Draw differently"},
        {"layout(push_constant) uniform Draw { vec4 tint; };", "", "per-draw Draw gone"},
        {"sampler2D", "samplerCube", "albedo differently"},
        {"albedo;", "albedo;\nuniform sampler2D normals;", "normals new"},
        {"in vec2", "in vec3", "corner differently"},
        {"0) in", "2) in", "corner location"},
        {"out vec4", "out vec3", "color differently"},
        {"color.r = 1;", "", "color no longer"},
        {graphics, compute, "compute new"},
    };
    static const edit to_compute[] = {
        {"= 8", "= 4", "local_size"},
        {"vec2 at; vec2 speed;", "vec4 at;", "Items differently"},
        {"readonly ", "", "Items differently"},
        {"rgba8", "rgba16f", "canvas differently"},
    };
    expect_refusals(graphics, to_graphics, COUNT_OF(to_graphics));
    expect_refusals(compute, to_compute, COUNT_OF(to_compute));
}

CASE(replace, what_an_edit_drops_can_come_back) {
    gesso_shader shader = shader_from(graphics);
    EXPECT(replace_edited(shader, graphics,
                          (edit){.old = "layout(binding = 0) uniform sampler2D albedo;", ""}));
    EXPECT(replace_edited(shader, graphics, (edit){.old = "corner.xy", "0, 0"}));
    EXPECT(replace_edited(shader, graphics,
                          (edit){.old = "color.r = 1", "color = texture(albedo, tint.xy)"}));
}

CASE(replace, a_new_input_must_be_in_the_meshes_that_were_drawn) {
    const edit reads_height = {.old = "corner.xy, 0", "corner, height"};
    gesso_shader shader = shader_from(graphics);
    gesso_pipeline pipeline =
        gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader, .label = "ground"});
    REQUIRE(gesso_pipeline_warm(
        pipeline, &(gesso_warm_desc){.mesh = square_mesh(), .color[0] = GESSO_FORMAT_RGBA8}));
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "height location 1 ground",
                   replace_edited(shader, graphics, reads_height));
    gesso_pipeline_destroy(pipeline);
    EXPECT(replace_edited(shader, graphics, reads_height));
}

CASE(replace, a_redefinition_can_need_other_meshes) {
    gesso_shader shader = shader_from(FILL("1, 0, 0, 1"));
    gesso_pipeline pipeline = pipeline_of(shader);
    EXPECT_FILLED(cover_with(pipeline), RED);
    gesso_compilation *result = gesso_compile(&(gesso_compile_desc){.source = graphics});
    EXPECT(gesso_shader_redefine(shader, result->blob));
    gesso_compilation_free(result);
    gesso_warm_desc use = {.color[0] = GESSO_FORMAT_RGBA8};
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "corner no mesh", gesso_pipeline_warm(pipeline, &use));
    use.mesh = square_mesh();
    EXPECT(gesso_pipeline_warm(pipeline, &use));
}

CASE(replace, a_pipeline_s_constants_must_still_fit) {
    static const char text[] =
        "layout(constant_id = 0) const float green = 0;\n" FILL("1, green, 0, 1");
    gesso_shader shader = shader_from(text);
    gesso_pipeline pipeline = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = shader, .constants = {{"green", 1.5}}});
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "int green 1.5",
                   replace_edited(shader, text, (edit){.old = "float green", "int green"}));
    EXPECT(replace_edited(shader, text, (edit){.old = "layout(constant_id = 0)", ""}));
    EXPECT_FILLED(cover_with(pipeline), RED);
    EXPECT(replace_edited(shader, text, (edit){.old = "id = 0", "id = 5"}));
    EXPECT_FILLED(cover_with(pipeline), YELLOW);
}

CASE(replace, the_new_code_outlives_a_lost_device) {
    const char *red = FILL("1, 0, 0, 1");
    gesso_shader shader = shader_from(red);
    gesso_pipeline pipeline = pipeline_of(shader);
    EXPECT_FILLED(cover_with(pipeline), RED);
    REQUIRE(replace_edited(shader, red, (edit){.old = "vec4(1, 0,", "vec4(0, 1,"}));
    gesso_lose_device();
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    EXPECT_FILLED(cover_with(pipeline), GREEN);
}
