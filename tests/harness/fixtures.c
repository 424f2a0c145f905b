#include "harness/fixtures.h"

#include "harness/report.h"
#include "solid.glsl.h"

_Static_assert(sizeof(solid) == sizeof(solid_draw), "solid must mirror the shader's block");

/* Made with the first solid pipeline, on the device thread, so that any thread can draw it. */
static gesso_mesh kept_square;
static gesso_shader kept_shader;

static struct {
    const void *shader;
    gesso_pipeline pipeline;
} kept_pipelines[64];
static size_t kept_count;

void forget_fixtures(void) {
    kept_count = 0;
    kept_square = (gesso_mesh){0};
    kept_shader = (gesso_shader){0};
}

gesso_texture make_target(gesso_format format, uint32_t width, uint32_t height) {
    return gesso_texture_create(&(gesso_texture_desc){.format = format,
                                                      .width = width,
                                                      .height = height,
                                                      .usage = GESSO_TEXTURE_TARGET,
                                                      .label = "canvas"});
}

gesso_texture usual_target(void) {
    return make_target(GESSO_FORMAT_RGBA8, SIDE, SIDE);
}

gesso_texture solid_texture(rgba color) {
    uint8_t texel[4];
    store_color(texel, color);
    return gesso_texture_create(&(gesso_texture_desc){
        .width = 1, .height = 1, .data = GESSO_BYTES(texel), .label = "swatch"});
}

gesso_pass begin_clearing(gesso_texture target) {
    return gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target});
}

picture end_and_read(gesso_pass pass, gesso_texture target) {
    REQUIRE(gesso_pass_end(pass));
    return read_picture(target);
}

gesso_stats end_frame(void) {
    REQUIRE(gesso_frame_end());
    return gesso_frame_stats();
}

gesso_pipeline make_pipeline(gesso_bytes shader) {
    return gesso_pipeline_create(&(gesso_pipeline_desc){.shader = gesso_shader_create(shader)});
}

gesso_pipeline kept_pipeline(gesso_bytes shader) {
    for (size_t i = 0; i < kept_count; i++) {
        if (kept_pipelines[i].shader == shader.data) {
            return kept_pipelines[i].pipeline;
        }
    }
    REQUIRE(kept_count < COUNT_OF(kept_pipelines));
    kept_pipelines[kept_count].shader = shader.data;
    kept_pipelines[kept_count].pipeline = make_pipeline(shader);
    return kept_pipelines[kept_count++].pipeline;
}

gesso_mesh square_mesh(void) {
    static const float corners[][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    static const uint16_t indices[] = {0, 1, 2, 2, 1, 3};
    return gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT2,
                                                .vertices = GESSO_BYTES(corners),
                                                .indices = GESSO_BYTES(indices),
                                                .label = "square"});
}

void ignore_lost_contents(const gesso_lost_contents *lost, void *user) {
    (void)lost;
    (void)user;
}

void draw_cover(gesso_pass pass, gesso_bytes data) {
    gesso_draw_with(pass, &(gesso_draw_desc){.count = GESSO_SET(3), .data = data});
}

solid solid_at(gesso_rect area, rgba color, float depth) {
    return (solid){.area = {(float)area.x, (float)area.y, (float)area.width, (float)area.height},
                   .color = color_of(color),
                   .depth = {depth}};
}

gesso_pipeline solid_pipeline(gesso_pipeline_desc state) {
    if (kept_shader.id == 0) {
        kept_shader = gesso_shader_create(solid_shader);
        kept_square = square_mesh();
    }
    state.shader = kept_shader;
    return gesso_pipeline_create(&state);
}

void draw_solid(gesso_pass pass, solid shape) {
    gesso_draw(pass, kept_square, GESSO_BYTES(shape));
}

void draw_area(gesso_pass pass, gesso_rect area, rgba color) {
    draw_solid(pass, solid_at(area, color, 0));
}
