/* cpp-API PLUGIN-FOLDER: Gesso's macros and a generated header, from strict C++17. */
#include "tint.glsl.h"

#include <gesso/canvas.h>
#include <gesso/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vector>

#define CHECK(condition) check(condition, #condition)

namespace {

void check(bool holds, const char *text) {
    if (!holds) {
        fprintf(stderr, "not so: %s\n", text);
        exit(EXIT_FAILURE);
    }
}

struct lamp {
    float position[3];
    const char *label;
    gesso_color color;
    int32_t watts;
};

const gesso_field STATE[] = {
    GESSO_FIELD(lamp, position, {1, 2, 3}),
    GESSO_FIELD(lamp, label, "hall"),
    GESSO_FIELD(lamp, color, {1, 0.5F, 0, 1}),
    GESSO_RENAMED_FIELD("power", lamp, watts, 60),
};

const gesso_schema SCHEMA = [] {
    gesso_schema schema{};
    schema.state = GESSO_LIST(STATE);
    return schema;
}();

GESSO_REGISTER_TYPE(.class_name = "lamp", .name = "lamp", .state_size = sizeof(lamp),
                    .schema = &SCHEMA);
GESSO_REGISTER_TYPE(.class_name = "switch", .name = "switch");

void check_fields() {
    CHECK(STATE[0].kind == GESSO_FIELD_VEC3 && STATE[1].kind == GESSO_FIELD_STRING);
    CHECK(STATE[2].kind == GESSO_FIELD_COLOR && STATE[3].kind == GESSO_FIELD_INT32);
    gesso_object object = gesso_object_create("lamp");
    const auto *state = static_cast<const lamp *>(gesso_object_state(object));
    CHECK(state != nullptr);
    CHECK(state->position[2] == 3 && strcmp(state->label, "hall") == 0);
    CHECK(state->color.g == 0.5F && state->watts == 60);
    gesso_object_destroy(object);
    CHECK(gesso_type_named("switch") != nullptr);
}

/* A type from a library or a plug-in reaches this program's backend. */
void check_type(const char *name) {
    gesso_object object = gesso_object_create_named(name);
    const auto *backend = static_cast<const char *const *>(gesso_object_state(object));
    CHECK(backend != nullptr && *backend == gesso_backend());
    gesso_object_destroy(object);
}

void check_numbers() {
    const size_t huge = SIZE_MAX;
    const double half = 0.5;
    const gesso_optional_count too_many = GESSO_SET(huge);
    const gesso_optional_count negative = GESSO_SET(-1);
    const gesso_optional_float depth = GESSO_SET(half);
    CHECK(too_many.value == UINT32_MAX && negative.value == UINT32_MAX);
    CHECK(depth.value == 0.5F && depth.set);
}

gesso_pass_desc one_pixel_pass() {
    gesso_texture_desc target{};
    target.width = target.height = 1;
    target.usage = GESSO_TEXTURE_TARGET;
    gesso_pass_desc pass_desc{};
    pass_desc.color[0].texture = gesso_texture_create(&target);
    pass_desc.color[0].clear = {0, 0, 0.2F, 0};
    return pass_desc;
}

bool holds_color(gesso_texture texture, uint8_t red, uint8_t green, uint8_t blue) {
    uint8_t pixel[4] = {};
    gesso_read_desc read{};
    read.output = GESSO_OUTPUT(pixel);
    return gesso_texture_read(texture, &read) && pixel[0] == red && pixel[1] == green &&
           pixel[2] == blue;
}

void check_drawing() {
    const gesso_pass_desc pass_desc = one_pixel_pass();
    gesso_pipeline_desc adding{};
    adding.shader = gesso_shader_create(tint_shader);
    adding.color[0].blend = GESSO_BLEND_ADDITIVE;
    const std::vector<tint_vertex> corners = {{{-1, -1}}, {{3, -1}}, {{-1, 3}}};
    gesso_mesh_desc mesh{};
    mesh.layout = tint_layout;
    mesh.vertices = GESSO_ELEMENTS(corners);
    mesh.indices = GESSO_NO_BYTES;

    tint_scale scale{};
    scale.by = 2;
    const tint_draw red = {{0.2F, 0, 0, 0}};
    gesso_draw_desc twice{};
    twice.geometry.mesh = gesso_mesh_create(&mesh);
    twice.instances = GESSO_SET(2);
    twice.count = GESSO_SET(corners.size());
    twice.data = GESSO_BYTES(red);
    gesso_pipeline pipeline = gesso_pipeline_create(&adding);

    gesso_pass pass = gesso_pass_begin(&pass_desc);
    gesso_pipeline_activate(pass, pipeline);
    gesso_uniforms_set(pass, TINT_SCALE, GESSO_BYTES(scale));
    gesso_draw_with(pass, &twice);
    CHECK(gesso_pass_end(pass));
    CHECK(holds_color(pass_desc.color[0].texture, 102, 0, 51));
    CHECK(GESSO_DEFAULT_SAMPLER.id == 0);
}

void check_canvas() {
    const gesso_pass_desc pass_desc = one_pixel_pass();
    gesso_canvas_view view{};
    view.width = view.height = 1;
    gesso_canvas *canvas = gesso_canvas_create();
    CHECK(gesso_canvas_begin(canvas, &view));
    gesso_canvas_text(canvas, -28, -60, 100, GESSO_WHITE, "|");
    gesso_pass pass = gesso_pass_begin(&pass_desc);
    CHECK(gesso_canvas_draw(canvas, pass) && gesso_pass_end(pass));
    gesso_canvas_destroy(canvas);
    CHECK(holds_color(pass_desc.color[0].texture, 255, 255, 255));
    gesso_font_destroy(nullptr); /* this links FreeType, if Gesso has it */
}

} /* namespace */

int main(int argc, char **argv) {
    CHECK(strcmp(gesso_version(), GESSO_VERSION) == 0);
    CHECK(strlen(PACKAGE_VERSION) == 0 || strcmp(PACKAGE_VERSION, GESSO_VERSION) == 0);
    CHECK(argc > 1 && gesso_plugins_scan(argv[1]) == 1);
    check_fields();
    check_numbers();
    check_type("linked");
    check_type("loaded");

    gesso_desc desc{};
    desc.ignore_leaks = true;
    CHECK(gesso_init(&desc));
    check_drawing();
    check_canvas();
    gesso_shutdown();
    CHECK(gesso_last_error().code == GESSO_OK);
}
