/* A draw that differs little from the last skips most of its checks. It must miss nothing. */
#include "support.h"

#include "draw_bound.glsl.h"
#include "draw_bundled.glsl.h"
#include "draw_colored.glsl.h"

enum { QUADS = 8, CELLS = SIDE * SIDE };

/* Quad n covers the whole target with nth_color(n), so a cell shows which was drawn there. */
typedef struct stock {
    quad quads[QUADS];
    uint16_t indices[QUADS][6];
    gesso_mesh mesh;
    gesso_geometry loose;
    canvas open;
} stock;

static gesso_buffer_range bytes_of(gesso_buffer_range range, size_t offset, size_t length) {
    return (gesso_buffer_range){range.buffer, range.offset + offset, GESSO_SET(length)};
}

static stock open_stock(void) {
    stock all = {0};
    for (uint32_t n = 0; n < QUADS; n++) {
        all.quads[n] = quad_over(WHOLE, nth_color(n));
        for (size_t i = 0; i < COUNT_OF(quad_indices); i++) {
            all.indices[n][i] = (uint16_t)(4 * n + quad_indices[i]);
        }
    }
    quad_mesh(WHOLE, RED); /* so that the next has a place in its arena that must not show */
    all.mesh = colored_mesh(GESSO_BYTES(all.quads), GESSO_BYTES(all.indices), GESSO_INDEX_UINT16);
    all.loose = (gesso_geometry){.mesh = layout_mesh(),
                                 .streams[0].buffer = buffer_of(GESSO_BYTES(all.quads), 0),
                                 .indices.buffer = buffer_of(GESSO_BYTES(all.indices), 0),
                                 .index_type = GESSO_INDEX_UINT16};
    all.open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    return all;
}

enum { WAYS = 6 };

/* The ways to ask for quad n. */
static gesso_draw_desc quad_by(const stock *all, uint32_t way, uint32_t n) {
    gesso_draw_desc desc = {.geometry = all->loose, .count = GESSO_SET(6)};
    gesso_geometry *geometry = &desc.geometry;
    switch (way) {
    case 0:
        desc.first = 6 * n;
        break;
    case 1:
        desc.base_vertex = (int32_t)(4 * n);
        break;
    case 2:
        geometry->streams[0] = bytes_of(geometry->streams[0], n * sizeof(quad), sizeof(quad));
        break;
    case 3:
        geometry->indices = bytes_of(geometry->indices, n * sizeof *all->indices, 12);
        desc.count = (gesso_optional_count){0};
        break;
    case 4:
        geometry->streams[0] = gesso_transient(GESSO_BYTES(all->quads[n]));
        geometry->indices = gesso_transient(GESSO_BYTES(quad_indices));
        break;
    default:
        desc = (gesso_draw_desc){.geometry.mesh = all->mesh, .first = 6 * n, .count = GESSO_SET(6)};
        break;
    }
    return desc;
}

CASE(like_the_last, each_way_of_giving_a_range_draws_it_in_its_scissor) {
    stock all = open_stock();
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        uint32_t n = cell * 3 % QUADS;
        gesso_scissor_set(all.open.pass, CELL(cell));
        draw_unshifted(all.open.pass, quad_by(&all, cell / 5 % WAYS, n));
        paint(expected, CELL(cell), nth_color(n));
    }
    EXPECT_PICTURE(close_canvas(all.open), expected);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.draws, CELLS);
    EXPECT_EQ(stats.batch_ends[GESSO_BATCH_DYNAMIC_STATE], CELLS - 1);
}

/* Draws quad 1 in `way`, and then `bad`, which must be refused and leave the picture alone. */
static void expect_refused(const stock *all, uint32_t way, gesso_error_code code, const char *words,
                           gesso_draw_desc bad) {
    for (int scissored = 0; scissored < 2; scissored++) {
        gesso_scissor_set(all->open.pass, LEFT_HALF);
        draw_unshifted(all->open.pass, quad_by(all, way, 1));
        gesso_scissor_set(all->open.pass, scissored ? WHOLE : LEFT_HALF);
        EXPECT_ERROR(code, words, draw_unshifted(all->open.pass, bad));
    }
}

CASE(like_the_last, a_bad_range_is_refused) {
    stock all = open_stock();
    const gesso_draw_desc good = quad_by(&all, 0, 2);
    gesso_draw_desc bad = good;
    bad.first = 6 * QUADS - 3;
    expect_refused(&all, 0, GESSO_ERROR_RANGE, "indices outside", bad);
    bad.geometry = (gesso_geometry){.mesh = all.mesh};
    expect_refused(&all, WAYS - 1, GESSO_ERROR_RANGE, "indices outside", bad);
    bad.first = 0;
    bad.base_vertex = 4 * QUADS;
    expect_refused(&all, WAYS - 1, GESSO_ERROR_RANGE, "base_vertex", bad);
    bad.geometry = all.loose;
    expect_refused(&all, 0, GESSO_ERROR_RANGE, "base_vertex", bad);

    bad = good;
    bad.geometry.streams[0] = bytes_of(all.loose.streams[0], sizeof(quad), sizeof all.quads);
    expect_refused(&all, 0, GESSO_ERROR_RANGE, "buffer", bad);
    bad.geometry.streams[0] =
        (gesso_buffer_range){.buffer = all.loose.streams[0].buffer, .offset = sizeof all.quads};
    expect_refused(&all, 0, GESSO_ERROR_RANGE, "leaves none", bad);
    bad.geometry.streams[0] = (gesso_buffer_range){0};
    expect_refused(&all, 0, GESSO_ERROR_BINDING, "stream 0", bad);

    bad = good;
    bad.geometry.indices.offset = 1;
    expect_refused(&all, 0, GESSO_ERROR_ARGUMENT, "multiple", bad);
    bad = good;
    bad.geometry.streams[1] = all.loose.streams[0];
    expect_refused(&all, 0, GESSO_ERROR_ARGUMENT, "stream 1", bad);
    bad.geometry = all.loose;
    bad.geometry.mesh = all.mesh;
    expect_refused(&all, 0, GESSO_ERROR_ARGUMENT, "holds itself", bad);

    gesso_buffer_destroy(all.loose.indices.buffer);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "buffer destroyed", draw_unshifted(all.open.pass, good));
    EXPECT_HALVES(close_canvas(all.open), nth_color(1), NOTHING);
}

static void draw_cell(gesso_pass pass, gesso_mesh square, uint32_t cell) {
    const draw_bundled_draw data = {.area = {(float)CELL(cell).x, (float)CELL(cell).y, 1, 1},
                                    .color = {1, 1, 1, 1}};
    gesso_draw(pass, square, GESSO_BYTES(data));
}

CASE(like_the_last, a_pipeline_or_binding_that_does_not_fit_is_refused) {
    const gesso_pipeline plain = make_pipeline(draw_bundled_shader_untextured);
    const gesso_pipeline tested = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(draw_bundled_shader_untextured), .depth.test = GESSO_LESS});
    const struct {
        gesso_pipeline pipeline;
        gesso_error_code code;
        const char *words;
    } misfits[] = {{tested, GESSO_ERROR_MISMATCH, "depth"},
                   {make_pipeline(draw_bundled_shader), GESSO_ERROR_BINDING, "image empty"},
                   {make_pipeline(draw_bound_shader), GESSO_ERROR_SIZE, "per-draw"},
                   {make_pipeline(draw_colored_shader), GESSO_ERROR_MISMATCH, "tint"}};
    const gesso_mesh square = square_mesh();
    const canvas open = open_canvas(plain);
    bind_tint(open.pass, GREEN);
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        gesso_pipeline_activate(open.pass, plain);
        draw_cell(open.pass, square, 0);
        gesso_pipeline_activate(open.pass, misfits[i].pipeline);
        EXPECT_ERROR(misfits[i].code, misfits[i].words, draw_cell(open.pass, square, 1));
    }
    gesso_pipeline_activate(open.pass, plain);
    draw_cell(open.pass, square, 0);
    gesso_uniforms_set(open.pass, DRAW_BUNDLED_TINT, GESSO_BYTES(quad_indices));
    EXPECT_ERROR(GESSO_ERROR_SIZE, "uniform slot 0", draw_cell(open.pass, square, 1));

    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, CELL(0), GREEN);
    EXPECT_PICTURE(close_canvas(open), expected);
}

/* The state changes less often than the pipeline, so a lane is left and entered between changes. */
CASE(like_the_last, each_lane_of_an_any_order_pass_sees_changes_made_in_another) {
    const gesso_pipeline pipelines[] = {make_pipeline(draw_bundled_shader),
                                        make_pipeline(draw_bundled_shader),
                                        make_pipeline(draw_bundled_shader)};
    const gesso_texture textures[] = {solid_texture(WHITE), solid_texture(GREEN)};
    const gesso_mesh square = square_mesh();
    const gesso_texture target = usual_target();
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target, .any_order = true});
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        bool green = cell / 5 % 2;
        bool red = cell / 7 % 2;
        bool cut = cell / 11 % 2;
        bind_image(pass, textures[green]);
        bind_tint(pass, red ? RED : YELLOW);
        gesso_scissor_set(pass, cut ? LEFT_HALF : WHOLE);
        gesso_pipeline_activate(pass, pipelines[cell % COUNT_OF(pipelines)]);
        draw_cell(pass, square, cell);
        if (!cut || cell % SIDE < SIDE / 2) {
            paint(expected, CELL(cell), green ? (red ? BLACK : GREEN) : (red ? RED : YELLOW));
        }
    }
    EXPECT_PICTURE(close_canvas((canvas){.target = target, .pass = pass}), expected);
}
