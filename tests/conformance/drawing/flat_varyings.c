/* A flat varying comes from a primitive's first vertex, however the primitive was made. */
#include "support.h"

#include "draw_colored.glsl.h"

enum { CORNERS = 8, SPARE = 3, RESTART = UINT16_MAX };

typedef struct figure {
    gesso_topology topology;
    uint16_t indices[12];
    uint32_t count;
    uint16_t primitives[6][3]; /* each with its first vertex first, and wound to face the front */
    uint32_t primitive_count;
    bool counts_up; /* so it can be drawn without its indices too */
} figure;

static const figure figures[] = {
    {GESSO_TRIANGLES, {0, 1, 2, 3, 2, 1, 6, 4, 5}, 9, {{0, 1, 2}, {3, 2, 1}, {6, 4, 5}}, 3, false},
    {GESSO_TRIANGLES, {0, 1, 2, 3}, 4, {{0, 1, 2}}, 1, true},
    {GESSO_TRIANGLE_STRIP, {0, 1, 2, 3, 4}, 5, {{0, 1, 2}, {1, 3, 2}, {2, 3, 4}}, 3, true},
    {GESSO_TRIANGLE_STRIP,
     {0, 1, 2, RESTART, 3, RESTART, 4, 5, 6, 7},
     10,
     {{0, 1, 2}, {4, 5, 6}, {5, 7, 6}},
     3,
     false},
    {GESSO_LINES, {0, 1, 2, 3, 4}, 5, {{0, 1}, {2, 3}}, 2, true},
    {GESSO_LINE_STRIP, {0, 1, 3, RESTART, 5, 4, 6}, 7, {{0, 1}, {1, 3}, {5, 4}, {4, 6}}, 4, false},
};

/* A ladder: even vertices along the top, and odd ones below them. */
static vertex corner_of(uint32_t index, uint32_t color) {
    uint32_t rung = index / 2;
    return vertex_at(1.5F + 4 * (float)rung, index % 2 ? 13.5F : 1.5F, nth_color(40 * color + 1));
}

static bool draws_lines(const figure *shape) {
    return shape->topology == GESSO_LINES || shape->topology == GESSO_LINE_STRIP;
}

static canvas open_flat(gesso_topology topology) {
    return open_canvas(gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = gesso_shader_create(draw_colored_shader_unblended),
                               .topology = topology,
                               .cull = GESSO_CULL_BACK}));
}

/* Which end of a line is drawn is up to the API. */
static picture close_flat(canvas open, const figure *shape) {
    picture image = close_canvas(open);
    for (uint32_t i = 0; draws_lines(shape) && i < CORNERS; i++) {
        vertex end = corner_of(i, 0);
        paint(image, AREA((int)end.x, (int)end.y, 1, 1), NOTHING);
    }
    return image;
}

/* Every vertex of a primitive has the one colour, so no convention matters. */
static picture expected_picture(const figure *shape) {
    uint32_t corners = draws_lines(shape) ? 2 : 3;
    vertex list[COUNT_OF(shape->primitives) * 3];
    size_t count = (size_t)shape->primitive_count * corners;
    for (size_t i = 0; i < count; i++) {
        const uint16_t *primitive = shape->primitives[i / corners];
        list[i] = corner_of(primitive[i % corners], primitive[0]);
    }
    canvas open = open_canvas(colored_pipeline(draws_lines(shape) ? GESSO_LINES : GESSO_TRIANGLES));
    draw_in_place(open.pass, colored_mesh((gesso_bytes){list, count * sizeof *list}, GESSO_NO_BYTES,
                                          GESSO_INDEX_UINT16));
    picture image = close_flat(open, shape);
    EXPECT_PIXEL(image, draws_lines(shape) ? 1 : 2, 4, nth_color(1));
    return image;
}

/* The figure's vertices and indices each start after some that are spare. */
static gesso_geometry geometry_of(const figure *shape, bool indexed, gesso_index_type type) {
    vertex ladder[SPARE + CORNERS] = {0};
    uint16_t shorts[SPARE + COUNT_OF(shape->indices) + 1] = {0};
    uint32_t longs[COUNT_OF(shorts)] = {0};
    for (uint32_t i = 0; i < CORNERS; i++) {
        ladder[SPARE + i] = corner_of(i, i);
    }
    for (uint32_t i = 0; i < shape->count; i++) {
        shorts[SPARE + i] = shape->indices[i];
        longs[SPARE + i] = shape->indices[i] == RESTART ? UINT32_MAX : shape->indices[i];
    }
    gesso_geometry geometry = {.mesh = layout_mesh(), .index_type = type};
    geometry.streams[0].buffer = buffer_of(GESSO_BYTES(ladder), 0);
    if (indexed) {
        geometry.indices.buffer =
            buffer_of(type == GESSO_INDEX_UINT32 ? GESSO_BYTES(longs) : GESSO_BYTES(shorts), 0);
    }
    return geometry;
}

static picture drawn_directly(const figure *shape, gesso_geometry geometry) {
    canvas open = open_flat(shape->topology);
    draw_unshifted(open.pass,
                   (gesso_draw_desc){.geometry = geometry,
                                     .first = SPARE,
                                     .count = GESSO_SET(shape->count),
                                     .base_vertex = geometry.indices.buffer.id ? SPARE : 0});
    return close_flat(open, shape);
}

static picture drawn_indirectly(const figure *shape, gesso_geometry geometry) {
    const gesso_indexed_draw_command indexed = {shape->count, 1, SPARE, SPARE, 0};
    const gesso_draw_command plain = {shape->count, 1, SPARE, 0};
    gesso_bytes command = geometry.indices.buffer.id ? GESSO_BYTES(indexed) : GESSO_BYTES(plain);
    canvas open = open_flat(shape->topology);
    gesso_draw_indirect(open.pass, &(gesso_indirect_desc){
                                       .geometry = geometry,
                                       .commands.buffer = buffer_of(command, GESSO_BUFFER_INDIRECT),
                                       .data = GESSO_BYTES(no_shift)});
    return close_flat(open, shape);
}

CASE_ON_BOTH_PATHS(flat_varyings, come_from_the_first_vertex) {
    (void)merging;
    bool indirect = device_has(INDIRECT_DRAWS);
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        const figure *shape = &figures[i];
        picture expected = expected_picture(shape);
        for (uint32_t way = 0; way < (shape->counts_up ? 3U : 2U); way++) {
            note("figure %zu, %s", i, way == 2 ? "no indices" : way ? "32 bits" : "16 bits");
            gesso_geometry geometry =
                geometry_of(shape, way < 2, way == 1 ? GESSO_INDEX_UINT32 : GESSO_INDEX_UINT16);
            EXPECT_PICTURE(drawn_directly(shape, geometry), expected);
            if (indirect) {
                EXPECT_PICTURE(drawn_indirectly(shape, geometry), expected);
            }
        }
    }
}
