#include "tour.h"

#include "tour.glsl.h"
#include "tour_corners.glsl.h"

#include <string.h>

enum { GRID = 4, TEXELS = 3, LARGE_MESH_BYTES = 256 << 10 };

static const rgba COLORS[TOUR_TEXTURES] = {RED, GREEN, BLUE, YELLOW};
static const float TRIANGLES[] = {0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1};

static void fill(void *texels, rgba color) {
    for (size_t i = 0; texels && i < TEXELS; i++) {
        store_color((uint8_t *)texels + 4 * i, color);
    }
}

static gesso_texture make_texture(const char *label, const rgba *color) {
    uint8_t texels[4 * TEXELS];
    fill(texels, color ? *color : NOTHING);
    return gesso_texture_create(&(gesso_texture_desc){
        .width = TEXELS,
        .height = 1,
        .mips = GESSO_MIPS_ALL,
        .data = color ? GESSO_BYTES(texels) : GESSO_NO_BYTES,
        .label = label,
    });
}

static void open_textures(tour *made) {
    made->textures[0] = make_texture("given", &COLORS[0]);

    made->textures[1] = make_texture("locked", NULL);
    fill(gesso_texture_lock(made->textures[1]).data, COLORS[1]);
    gesso_texture_finalize(made->textures[1]);

    made->textures[2] = make_texture("streamed", NULL);
    gesso_staging *staging = gesso_staging_create(sizeof(rgba) * TEXELS);
    fill(gesso_staging_data(staging), COLORS[2]);
    gesso_texture_stream(made->textures[2],
                         &(gesso_stream_desc){.staging = staging, .generate_mips = true});

    made->viewed = make_texture("viewed", &COLORS[3]);
    made->textures[3] = gesso_texture_view(&(gesso_view_desc){.texture = made->viewed});
    made->sampler = gesso_sampler_create(&(gesso_sampler_desc){.wrap_u = GESSO_WRAP_MIRROR});
}

static void open_geometry(tour *made) {
    static const uint16_t indices[] = {0, 1, 2, 3, 4, 5};
    static const uint8_t zeros[LARGE_MESH_BYTES];
    made->square = gesso_mesh_create(&(gesso_mesh_desc){.layout = tour_layout,
                                                        .vertices = GESSO_BYTES(TRIANGLES),
                                                        .indices = GESSO_BYTES(indices)});
    /* This one makes the arena grow. */
    made->large = gesso_mesh_create(&(gesso_mesh_desc){
        .layout = tour_layout, .vertices = GESSO_BYTES(zeros), .label = "large"});
    made->layout = gesso_mesh_create(&(gesso_mesh_desc){.layout = tour_layout});

    bool computes = gesso_get_caps()->compute;
    made->corners = gesso_buffer_create(&(gesso_buffer_desc){
        .size = sizeof TRIANGLES,
        .data = computes ? GESSO_NO_BYTES : GESSO_BYTES(TRIANGLES),
        .usage = GESSO_BUFFER_VERTEX | (computes ? GESSO_BUFFER_STORAGE : 0),
    });
    if (computes) {
        made->corner_shader = gesso_shader_create(tour_corners_shader);
        made->corner_pipeline =
            gesso_pipeline_create(&(gesso_pipeline_desc){.shader = made->corner_shader});
    }
}

/* Each column has its own texture. With no `corners` it draws the mesh. */
static void draw_row(const tour *made, gesso_pass pass, int row, gesso_buffer_range corners) {
    for (int column = 0; column < GRID; column++) {
        tour_draw draw = {.cell = {(float)column, (float)row}};
        gesso_texture_activate(pass, TOUR_ALBEDO, made->textures[column], made->sampler);
        gesso_draw_with(pass, &(gesso_draw_desc){
                                  .geometry.mesh = corners.buffer.id ? made->layout : made->square,
                                  .geometry.streams[0] = corners,
                                  .count = GESSO_SET(6),
                                  .data = GESSO_BYTES(draw),
                              });
    }
}

static gesso_bundle record_row(const tour *made) {
    gesso_pass recording = gesso_bundle_begin("row");
    gesso_pipeline_activate(recording, made->pipeline);
    draw_row(made, recording, 2, (gesso_buffer_range){0});
    return gesso_bundle_end(recording);
}

tour tour_open(void) {
    tour made = {0};
    gesso_texture_desc target = {.width = GRID, .height = GRID, .usage = GESSO_TEXTURE_TARGET};
    made.target = gesso_texture_create(&target);
    target.format = GESSO_FORMAT_DEPTH32F;
    made.depth = gesso_texture_create(&target);
    made.shader = gesso_shader_create(tour_shader);
    made.pipeline = gesso_pipeline_create(
        &(gesso_pipeline_desc){.shader = made.shader, .depth.test = GESSO_LESS, .label = "tour"});
    made.query = gesso_query_create(&(gesso_query_desc){0});
    open_textures(&made);
    open_geometry(&made);
    made.row = record_row(&made);
    return made;
}

static void compute_corners(const tour *made) {
    gesso_pass pass = gesso_compute_begin("corners");
    gesso_pipeline_activate(pass, made->corner_pipeline);
    gesso_storage_activate(pass, TOUR_CORNERS_CORNERS,
                           (gesso_buffer_range){.buffer = made->corners});
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

static void draw_rows(const tour *made) {
    static const tour_light light = {.tint = {1, 1, 1, 1}};
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = made->target, .depth.texture = made->depth, .label = "tour"});
    gesso_pipeline_activate(pass, made->pipeline);
    gesso_uniforms_set(pass, TOUR_LIGHT, GESSO_BYTES(light));

    gesso_pass_group_begin(pass, "counted");
    gesso_occlusion_begin(pass, made->query);
    draw_row(made, pass, 0, (gesso_buffer_range){0});
    /* This splits the pass. */
    gesso_mesh_write_vertices(made->square, 0, 0, GESSO_BYTES(TRIANGLES));
    draw_row(made, pass, 1, gesso_transient(GESSO_BYTES(TRIANGLES)));
    gesso_occlusion_end(pass);
    gesso_pass_group_end(pass);

    gesso_pass part = gesso_pass_fork(pass);
    gesso_bundle_draw(part, made->row);
    gesso_pass_end(part);
    draw_row(made, pass, 3, (gesso_buffer_range){.buffer = made->corners});
    gesso_pass_end(pass);
}

bool tour_frame(const tour *made) {
    gesso_poll();
    if (gesso_get_caps()->compute) {
        compute_corners(made);
    }
    draw_rows(made);
    gesso_readback readback = gesso_texture_request(made->target, (gesso_region){0});
    gesso_frame_end();

    uint8_t drawn[GRID * GRID][4] = {{0}};
    uint8_t expected[GRID * GRID][4];
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        store_color(expected[i], COLORS[i % GRID]);
    }
    if (gesso_is_lost()) {
        gesso_readback_destroy(readback);
        return false;
    }
    return gesso_readback_take(readback, GESSO_OUTPUT(drawn)) &&
           memcmp(drawn, expected, sizeof drawn) == 0;
}

void tour_close(const tour *made) {
    gesso_texture_destroy(made->target);
    gesso_texture_destroy(made->depth);
    gesso_texture_destroy(made->viewed);
    for (size_t i = 0; i < TOUR_TEXTURES; i++) {
        gesso_texture_destroy(made->textures[i]);
    }
    gesso_sampler_destroy(made->sampler);
    gesso_shader_destroy(made->shader);
    gesso_shader_destroy(made->corner_shader);
    gesso_pipeline_destroy(made->pipeline);
    gesso_pipeline_destroy(made->corner_pipeline);
    gesso_mesh_destroy(made->square);
    gesso_mesh_destroy(made->large);
    gesso_mesh_destroy(made->layout);
    gesso_buffer_destroy(made->corners);
    gesso_query_destroy(made->query);
    gesso_bundle_destroy(made->row);
}

bool tour_run(void) {
    tour made = tour_open();
    bool right = tour_frame(&made);
    tour_close(&made);
    return right;
}
