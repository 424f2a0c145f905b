/* What the drawing cases share, beyond the harness. */
#ifndef DRAWING_SUPPORT_H
#define DRAWING_SUPPORT_H

#include "harness/harness.h"

/* Two cases with one body, which is told whether its device merges draws. */
#define CASE_ON_BOTH_PATHS(group, title) \
    static void group##_##title##_body(bool merging); \
    CASE(group, title) { \
        group##_##title##_body(true); \
    } \
    CASE_WITH(group, title##_unmerged, .no_merge = true) { \
        group##_##title##_body(false); \
    } \
    static void group##_##title##_body(bool merging)

#define COLUMN(x) AREA(x, 0, 1, SIDE)
#define ROW(y) AREA(0, y, SIDE, 1)

/* The n-th pixel of the usual target, in reading order. */
#define CELL(n) AREA((n) % SIDE, (n) / SIDE, 1, 1)

/* Opaque, and different for each n below 65536. */
rgba nth_color(uint32_t n);

/* Expects the usual target to hold nth_color(first + n) in each CELL(n). */
bool expect_cells(source_line line, picture image, uint32_t first);
#define EXPECT_CELLS(image, first) expect_cells(HERE, image, first)

/* Expects the usual target to hold one colour in each half. */
bool expect_halves(source_line line, picture image, rgba left, rgba right);
#define EXPECT_HALVES(image, left, right) expect_halves(HERE, image, left, right)

/* Ends the frame, and expects it to have held this many draws, merged into one or not at all. */
void expect_one_batch(source_line line, bool merging, uint64_t draws);
#define EXPECT_ONE_BATCH(merging, draws) expect_one_batch(HERE, merging, draws)

/* An open pass on usual targets of its own, with a pipeline active. */
typedef struct canvas {
    gesso_texture target, depth;
    gesso_pass pass;
} canvas;

canvas open_canvas(gesso_pipeline pipeline);
canvas open_canvas_with_depth(gesso_pipeline pipeline, gesso_format format,
                              gesso_depth_attachment depth);
picture close_canvas(canvas open);

/* A recording with a pipeline active, and what a bundle draws on a usual target. */
gesso_pass begin_bundle(const char *label, gesso_pipeline pipeline);
picture picture_of_bundle(gesso_bundle bundle);

/* Begins a pass that keeps what its one target holds. */
gesso_pass begin_keeping(gesso_texture target);

gesso_texture multisampled_target(gesso_format format);
gesso_buffer buffer_of(gesso_bytes data, uint32_t usage);
gesso_staging *staged(gesso_bytes data);

/* The solid shader with the default state. */
gesso_pipeline plain_pipeline(void);

/* A solid whose triangles are back faces. */
solid mirrored(solid shape);

/* For shaders that show numbers: a usual target for the bits of four floats, and one texel of it.
 */
gesso_texture value_target(void);
gesso_color value_at(gesso_texture target, uint32_t x, uint32_t y);
bool expect_value(source_line line, gesso_color value, gesso_color expected, double tolerance);
#define EXPECT_VALUE(value, tolerance, ...) \
    expect_value(HERE, value, (gesso_color){__VA_ARGS__}, tolerance)

float depth_at(gesso_texture depth, uint32_t x, uint32_t y);

/* What draw_colored.glsl reads, and two ways to cover an area with it. */
typedef struct vertex {
    float x, y;
    uint8_t color[4];
} vertex;

typedef struct quad {
    vertex corners[4]; /* a strip, or triangles with quad_indices */
} quad;

typedef struct triangle_pair {
    vertex corners[6];
} triangle_pair;

extern const gesso_vertex_layout colored_layout;
extern const uint16_t quad_indices[6];
extern const float no_shift[4];

vertex vertex_at(float x, float y, rgba color);
quad quad_over(gesso_rect area, rgba color);
triangle_pair triangles_over(gesso_rect area, rgba color);
gesso_pipeline colored_pipeline(gesso_topology topology);
gesso_mesh colored_mesh(gesso_bytes vertices, gesso_bytes indices, gesso_index_type type);
gesso_mesh quad_mesh(gesso_rect area, rgba color);

/* colored_layout with no data, for drawing from buffers. */
gesso_mesh layout_mesh(void);

/* gesso_draw_with, for draw_colored.glsl. */
void draw_unshifted(gesso_pass pass, gesso_draw_desc desc);
void draw_in_place(gesso_pass pass, gesso_mesh mesh);

/* For draw_bound.glsl: its texture and its tint, and a draw of square_mesh. */
void bind_image(gesso_pass pass, gesso_texture image);
/* Appends to the palette, and returns the index of the first. */
uint32_t append_colors(gesso_pass pass, gesso_bytes colors);
void bind_tint(gesso_pass pass, rgba color);
void draw_bound(gesso_pass pass, gesso_mesh square, gesso_rect area, uint32_t entry);

#endif
