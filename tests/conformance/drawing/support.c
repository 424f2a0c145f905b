#include "support.h"

#include "draw_bound.glsl.h"
#include "draw_colored.glsl.h"

#include <string.h>

const gesso_vertex_layout colored_layout = {
    .attributes = {[0].format = GESSO_VERTEX_FLOAT2, [3].format = GESSO_VERTEX_UNORM8X4}};
const uint16_t quad_indices[6] = {0, 1, 2, 2, 1, 3};
const float no_shift[4] = {0};

rgba nth_color(uint32_t n) {
    return RGBA(n & 0xFF, n >> 8 & 0xFF, (n * 37 + 11) & 0xFF, 255);
}

bool expect_cells(source_line line, picture image, uint32_t first) {
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t n = 0; n < SIDE * SIDE; n++) {
        expected.pixels[n] = nth_color(first + n);
    }
    return expect_picture(line, image, expected, 0);
}

bool expect_halves(source_line line, picture image, rgba left, rgba right) {
    return expect_only(line, image, LEFT_HALF, left, right, 0);
}

void expect_one_batch(source_line line, bool merging, uint64_t draws) {
    gesso_stats stats = end_frame();
    expect_equal(line, "draws", (int64_t)stats.draws, (int64_t)draws);
    expect_equal(line, "api_draws", (int64_t)stats.api_draws, merging ? 1 : (int64_t)draws);
}

canvas open_canvas(gesso_pipeline pipeline) {
    canvas open = {.target = usual_target()};
    open.pass = begin_clearing(open.target);
    gesso_pipeline_activate(open.pass, pipeline);
    return open;
}

canvas open_canvas_with_depth(gesso_pipeline pipeline, gesso_format format,
                              gesso_depth_attachment depth) {
    canvas open = {.target = usual_target(), .depth = make_target(format, SIDE, SIDE)};
    depth.texture = open.depth;
    open.pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = open.target, .depth = depth});
    gesso_pipeline_activate(open.pass, pipeline);
    return open;
}

picture close_canvas(canvas open) {
    return end_and_read(open.pass, open.target);
}

gesso_pass begin_bundle(const char *label, gesso_pipeline pipeline) {
    gesso_pass recording = gesso_bundle_begin(label);
    gesso_pipeline_activate(recording, pipeline);
    return recording;
}

picture picture_of_bundle(gesso_bundle bundle) {
    canvas open = open_canvas(plain_pipeline());
    gesso_bundle_draw(open.pass, bundle);
    return close_canvas(open);
}

gesso_pass begin_keeping(gesso_texture target) {
    return gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .load = GESSO_LOAD_KEEP}});
}

gesso_texture multisampled_target(gesso_format format) {
    return gesso_texture_create(&(gesso_texture_desc){
        .format = format, .width = SIDE, .height = SIDE, .samples = 4, .label = "fourfold"});
}

gesso_staging *staged(gesso_bytes data) {
    gesso_staging *staging = gesso_staging_create(data.size);
    memcpy(gesso_staging_data(staging), data.data, data.size);
    return staging;
}

gesso_buffer buffer_of(gesso_bytes data, uint32_t usage) {
    return gesso_buffer_create(
        &(gesso_buffer_desc){.data = data, .usage = usage, .label = "supply"});
}

gesso_pipeline plain_pipeline(void) {
    return solid_pipeline((gesso_pipeline_desc){.label = "plain"});
}

solid mirrored(solid shape) {
    shape.area[0] += shape.area[2];
    shape.area[2] = -shape.area[2];
    return shape;
}

gesso_texture value_target(void) {
    return make_target(GESSO_FORMAT_RGBA32_UINT, SIDE, SIDE);
}

gesso_color value_at(gesso_texture target, uint32_t x, uint32_t y) {
    const gesso_color *values = read_texels(target, (gesso_region){0});
    return values[y * SIDE + x];
}

bool expect_value(source_line line, gesso_color value, gesso_color expected, double tolerance) {
    return expect_near(line, "red", value.r, expected.r, tolerance) &&
           expect_near(line, "green", value.g, expected.g, tolerance) &&
           expect_near(line, "blue", value.b, expected.b, tolerance) &&
           expect_near(line, "alpha", value.a, expected.a, tolerance);
}

float depth_at(gesso_texture depth, uint32_t x, uint32_t y) {
    const float *values = read_texels(depth, (gesso_region){0});
    return values[y * SIDE + x];
}

vertex vertex_at(float x, float y, rgba color) {
    vertex made = {.x = x, .y = y};
    store_color(made.color, color);
    return made;
}

quad quad_over(gesso_rect area, rgba color) {
    float left = (float)area.x;
    float top = (float)area.y;
    float right = left + (float)area.width;
    float bottom = top + (float)area.height;
    return (quad){{vertex_at(left, top, color), vertex_at(left, bottom, color),
                   vertex_at(right, top, color), vertex_at(right, bottom, color)}};
}

triangle_pair triangles_over(gesso_rect area, rgba color) {
    quad shape = quad_over(area, color);
    triangle_pair pair;
    for (size_t i = 0; i < COUNT_OF(quad_indices); i++) {
        pair.corners[i] = shape.corners[quad_indices[i]];
    }
    return pair;
}

gesso_pipeline colored_pipeline(gesso_topology topology) {
    return gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(draw_colored_shader), .topology = topology});
}

gesso_mesh colored_mesh(gesso_bytes vertices, gesso_bytes indices, gesso_index_type type) {
    return gesso_mesh_create(&(gesso_mesh_desc){.layout = colored_layout,
                                                .vertices = vertices,
                                                .indices = indices,
                                                .index_type = type,
                                                .label = "patch"});
}

gesso_mesh quad_mesh(gesso_rect area, rgba color) {
    quad shape = quad_over(area, color);
    return colored_mesh(GESSO_BYTES(shape), GESSO_BYTES(quad_indices), GESSO_INDEX_UINT16);
}

gesso_mesh layout_mesh(void) {
    return colored_mesh(GESSO_NO_BYTES, GESSO_NO_BYTES, GESSO_INDEX_UINT16);
}

void draw_unshifted(gesso_pass pass, gesso_draw_desc desc) {
    desc.data = GESSO_BYTES(no_shift);
    gesso_draw_with(pass, &desc);
}

void draw_in_place(gesso_pass pass, gesso_mesh mesh) {
    gesso_draw(pass, mesh, GESSO_BYTES(no_shift));
}

void bind_image(gesso_pass pass, gesso_texture image) {
    gesso_texture_activate(pass, DRAW_BOUND_IMAGE, image, GESSO_DEFAULT_SAMPLER);
}

void bind_tint(gesso_pass pass, rgba color) {
    gesso_color tint = color_of(color);
    gesso_uniforms_set(pass, DRAW_BOUND_TINT, GESSO_BYTES(tint));
}

void draw_bound(gesso_pass pass, gesso_mesh square, gesso_rect area, uint32_t entry) {
    draw_bound_draw data = {
        .area = {(float)area.x, (float)area.y, (float)area.width, (float)area.height},
        .entry = entry};
    gesso_draw(pass, square, GESSO_BYTES(data));
}

uint32_t append_colors(gesso_pass pass, gesso_bytes colors) {
    uint32_t first = UINT32_MAX;
    EXPECT(gesso_storage_append(pass, DRAW_BOUND_PALETTE, colors, sizeof(gesso_color), &first));
    return first;
}
