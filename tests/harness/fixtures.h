/* Targets, meshes and shaders that many cases share. */
#ifndef HARNESS_FIXTURES_H
#define HARNESS_FIXTURES_H

#include "harness/picture.h"

/* The width and height of the usual target. */
enum { SIDE = 16 };

#define WHOLE AREA(0, 0, SIDE, SIDE)
#define LEFT_HALF AREA(0, 0, SIDE / 2, SIDE)
#define RIGHT_HALF AREA(SIDE / 2, 0, SIDE / 2, SIDE)

gesso_texture make_target(gesso_format format, uint32_t width, uint32_t height);

/* RGBA8, SIDE by SIDE. */
gesso_texture usual_target(void);

/* A 1 by 1 RGBA8 texture. */
gesso_texture solid_texture(rgba color);

/* Begins a pass that clears its one target to NOTHING. */
gesso_pass begin_clearing(gesso_texture target);

/* Ends the pass, and reads the target. */
picture end_and_read(gesso_pass pass, gesso_texture target);

/* Ends the frame, and gives its figures. */
gesso_stats end_frame(void);

/* A pipeline of a generated NAME_shader, with the default state. */
gesso_pipeline make_pipeline(gesso_bytes shader);

/* The same, but made only once for each shader on a device. */
gesso_pipeline kept_pipeline(gesso_bytes shader);

/*
 * The square from (0, 0), its top left, to (1, 1), as FLOAT2 at location 0: four vertices and six
 * 16-bit indices. Its triangles are front faces wherever y runs down the screen.
 */
gesso_mesh square_mesh(void);

/* For gesso_recover, in a case that is not about what was lost. */
void ignore_lost_contents(const gesso_lost_contents *lost, void *user);

/* Draws three vertices with no geometry, for a shader that covers the target by gl_VertexIndex. */
void draw_cover(gesso_pass pass, gesso_bytes data);

/*
 * The per-draw data of the solid shader, which stretches location 0 (a vec2) over an area and
 * fills it with a colour. The area is in sixteenths of the viewport from its top left: pixels, on
 * the usual target.
 */
typedef struct solid {
    float area[4]; /* x, y, width, height */
    gesso_color color;
    float depth[4]; /* at the left edge, then how much it grows to the right edge */
} solid;

solid solid_at(gesso_rect area, rgba color, float depth);

/* The solid shader under `state`, whose own shader is ignored. */
gesso_pipeline solid_pipeline(gesso_pipeline_desc state);

/* Draws a square that is kept for the case, under the active solid pipeline. */
void draw_solid(gesso_pass pass, solid shape);
void draw_area(gesso_pass pass, gesso_rect area, rgba color);

#endif
