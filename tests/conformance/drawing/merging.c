/* Merged draws: the picture never changes, and the statistics tell what merged and why not. */
#include "support.h"

#include "draw_bound.glsl.h"
#include "draw_prepass.glsl.h"
#include "draw_world.glsl.h"

#include <math.h>
#include <string.h>

CASE_ON_BOTH_PATHS(merging, one_mesh_is_one_draw_in_order) {
    enum { LAYERS = 8 };
    canvas open = open_canvas(plain_pipeline());
    for (uint32_t n = 0; n < LAYERS * SIDE * SIDE; n++) {
        draw_area(open.pass, CELL(n % (SIDE * SIDE)), nth_color(n));
    }
    EXPECT_CELLS(close_canvas(open), (LAYERS - 1) * SIDE * SIDE);
    EXPECT_ONE_BATCH(merging, (uint64_t)LAYERS * SIDE * SIDE);
}

/* Each draw covers all that follows its own column, so any change of order shows. */
CASE_ON_BOTH_PATHS(merging, different_meshes_keep_their_order) {
    static const uint32_t order[SIDE] = {0, 1, 2, 0, 0, 0, 1, 1, 2, 0, 2, 2, 1, 0, 1, 1};
    const int runs = 11;
    const gesso_mesh meshes[] = {quad_mesh(WHOLE, nth_color(0)), quad_mesh(WHOLE, nth_color(1)),
                                 quad_mesh(WHOLE, nth_color(2))};
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (size_t x = 0; x < SIDE; x++) {
        const float shift[4] = {(float)x};
        gesso_draw(open.pass, meshes[order[x]], GESSO_BYTES(shift));
        paint(expected, COLUMN(x), nth_color(order[x]));
    }
    EXPECT_PICTURE(close_canvas(open), expected);
    int merged = gesso_get_caps()->multi_draw ? 1 : runs;
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.api_draws, merging ? merged : SIDE);
    EXPECT_EQ(stats.batch_ends[GESSO_BATCH_UNMERGED], merging ? 0 : SIDE - 1);
}

CASE(merging, a_long_run_of_changing_meshes) {
    enum { DRAWS = 70000, MARKED_EVERY = DRAWS / (SIDE * SIDE) };
    const gesso_mesh squares[] = {square_mesh(), square_mesh()};
    canvas open = open_canvas(plain_pipeline());
    for (uint32_t i = 0; i < DRAWS; i++) {
        uint32_t n = i / MARKED_EVERY;
        gesso_rect area = i % MARKED_EVERY ? AREA(-4, 0, 1, 1) : CELL(n);
        solid shape = solid_at(area, nth_color(n), 0);
        gesso_draw(open.pass, squares[i / 3 % 2], GESSO_BYTES(shape));
    }
    EXPECT_CELLS(close_canvas(open), 0);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.draws, DRAWS);
    EXPECT(stats.api_draws <= (gesso_get_caps()->multi_draw ? 20 : DRAWS / 3 + 20));
}

/* Two of everything that a draw depends on. Each pair draws alike. */
typedef struct alternatives {
    gesso_pipeline pipelines[2];
    gesso_texture textures[2];
    gesso_buffer palettes[2];
    gesso_mesh meshes[2];
} alternatives;

static alternatives make_alternatives(void) {
    static const float padded_corners[][3] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    const gesso_color white = color_of(WHITE);
    alternatives made;
    for (size_t i = 0; i < 2; i++) {
        made.pipelines[i] = make_pipeline(draw_bound_shader_stored);
        made.textures[i] = solid_texture(WHITE);
        made.palettes[i] = buffer_of(GESSO_BYTES(white), GESSO_BUFFER_STORAGE);
    }
    made.meshes[0] = square_mesh();
    made.meshes[1] =
        gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT3,
                                             .vertices = GESSO_BYTES(padded_corners),
                                             .indices = GESSO_BYTES(quad_indices)});
    return made;
}

/* Sets all state and draws. `changes` has a bit for each reason, to take that other alternative. */
static void draw_quarter(gesso_pass pass, const alternatives *from, unsigned changes, int quarter) {
#define CHOICE(reason) (changes >> (reason)&1)
    gesso_pipeline_activate(pass, from->pipelines[CHOICE(GESSO_BATCH_PIPELINE)]);
    bind_image(pass, from->textures[CHOICE(GESSO_BATCH_TEXTURE)]);
    const gesso_color tint = {1, 1, 1, CHOICE(GESSO_BATCH_UNIFORMS) ? 2 : 1};
    gesso_uniforms_set(pass, DRAW_BOUND_TINT, GESSO_BYTES(tint));
    gesso_storage_activate(
        pass, DRAW_BOUND_PALETTE,
        (gesso_buffer_range){.buffer = from->palettes[CHOICE(GESSO_BATCH_STORAGE)]});
    gesso_scissor_set(pass, CHOICE(GESSO_BATCH_DYNAMIC_STATE) ? RIGHT_HALF : WHOLE);
    if (CHOICE(GESSO_BATCH_MARKER) && quarter == 2) {
        gesso_pass_group_begin(pass, "marker");
        gesso_pass_group_end(pass);
    }
    draw_bound(pass, from->meshes[CHOICE(GESSO_BATCH_GEOMETRY)], AREA(4 * quarter, 0, 4, SIDE), 0);
#undef CHOICE
}

static gesso_stats change_halfway(const alternatives *from, unsigned changes) {
    canvas open = open_canvas(from->pipelines[0]);
    for (int quarter = 0; quarter < 4; quarter++) {
        draw_quarter(open.pass, from, quarter < 2 ? 0 : changes, quarter);
    }
    EXPECT_FILLED(close_canvas(open), WHITE);
    return end_frame();
}

static void expect_one_end(gesso_stats stats, gesso_batch_end reason) {
    EXPECT_EQ(stats.api_draws, 2);
    for (gesso_batch_end other = GESSO_BATCH_UNMERGED; other < GESSO_BATCH_END_COUNT; other++) {
        if (stats.batch_ends[other] != (other == reason)) {
            FAIL("%u batches ended for \"%s\"", (unsigned)stats.batch_ends[other],
                 gesso_batch_end_name(other));
        }
    }
}

CASE_NEEDING(merging, statistics_name_the_first_reason_that_a_batch_ended, STORAGE_IN_DRAWS) {
    alternatives from = make_alternatives();
    EXPECT_EQ(change_halfway(&from, 0).api_draws, 1);
    for (gesso_batch_end reason = GESSO_BATCH_PIPELINE; reason <= GESSO_BATCH_MARKER; reason++) {
        note("%s alone", gesso_batch_end_name(reason));
        expect_one_end(change_halfway(&from, 1U << reason), reason);
        note("%s and every later reason", gesso_batch_end_name(reason));
        expect_one_end(change_halfway(&from, ~0U << reason), reason);
    }
}

CASE(merging, each_dynamic_state_ends_a_batch_only_when_it_changes) {
    canvas open = open_canvas(plain_pipeline());
    for (int32_t x = 0; x < SIDE; x++) {
        gesso_viewport viewport = {0, 0, SIDE, x < 4 ? SIDE : 2 * SIDE, 0, {0, false}};
        gesso_viewport_set(open.pass, viewport);
        gesso_stencil_reference_set(open.pass, x < 8 ? 0 : 1);
        gesso_blend_constant_set(open.pass, color_of(x < 12 ? NOTHING : RED));
        draw_area(open.pass, COLUMN(x), GREEN);
    }
    EXPECT_FILLED(close_canvas(open), GREEN);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.api_draws, 4);
    EXPECT_EQ(stats.batch_ends[GESSO_BATCH_DYNAMIC_STATE], 3);
}

/* The unit square, after so many empty triangles that merging it would only cost time. */
static gesso_mesh very_large_square(void) {
    enum { VERTICES = 120000 };
    float(*corners)[2] = scratch(VERTICES * sizeof *corners);
    for (size_t i = 0; i < COUNT_OF(quad_indices); i++) {
        corners[VERTICES - 6 + i][0] = quad_indices[i] >= 2 ? 1.0F : 0.0F;
        corners[VERTICES - 6 + i][1] = (float)(quad_indices[i] % 2);
    }
    return gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT2,
                                                .vertices = {corners, VERTICES * sizeof *corners}});
}

CASE(merging, a_very_large_mesh_stands_alone_among_small_ones) {
    gesso_mesh large = very_large_square();
    gesso_mesh small = square_mesh();
    canvas open = open_canvas(plain_pipeline());
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t x = 0; x < SIDE; x++) {
        solid shape = solid_at(AREA(x, 0, SIDE, SIDE), nth_color(x), 0);
        gesso_draw(open.pass, x == 7 || x == 8 ? large : small, GESSO_BYTES(shape));
        paint(expected, COLUMN(x), nth_color(x));
    }
    EXPECT_PICTURE(close_canvas(open), expected);
    gesso_stats stats = end_frame();
    EXPECT_EQ(stats.api_draws, 4);
    EXPECT_EQ(stats.batch_ends[GESSO_BATCH_UNMERGED], 3);
}

enum { SCENE_SIDE = 64, SCENE_OBJECTS = 200 };

typedef struct scene {
    gesso_texture color, depth;
    gesso_mesh meshes[3];
} scene;

static scene make_scene(void) {
    scene made = {.color = make_target(GESSO_FORMAT_RGBA8, SCENE_SIDE, SCENE_SIDE),
                  .depth = make_target(GESSO_FORMAT_DEPTH32F, SCENE_SIDE, SCENE_SIDE)};
    for (size_t i = 0; i < COUNT_OF(made.meshes); i++) {
        float bend = 0.37F * (float)i;
        const float corners[][3] = {{-1, 1, bend}, {-1, -1, 0}, {1, 1, 0.1F}, {1, -1, -bend}};
        made.meshes[i] =
            gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT3,
                                                 .vertices = GESSO_BYTES(corners),
                                                 .indices = GESSO_BYTES(quad_indices)});
    }
    return made;
}

/* Turned and scattered by numbers that round badly, so that any other arithmetic would show. */
static draw_world_draw scene_object(uint32_t n) {
    float at = (float)n;
    float c = cosf(at * 0.7F);
    float s = sinf(at * 0.7F);
    gesso_color color = color_of(nth_color(n));
    return (draw_world_draw){.model = {c, 0.3F * s, -s, 0, -0.3F * s, c, 0.2F, 0, s, 0.1F, c, 0,
                                       5 * sinf(at * 1.3F), 5 * cosf(at * 2.9F),
                                       -8 - 3 * sinf(at * 0.31F), 1},
                             .color = {color.r, color.g, color.b, 0.5F}};
}

/* `alone_every` keeps each such object out of its batch, by drawing two instances of it. */
static void draw_scene(gesso_pass pass, const scene *objects, gesso_pipeline_desc state,
                       uint32_t alone_every) {
    static const float projection[16] = {1.3F, 0, 0,       0,  0, 1.3F, 0,        0,
                                         0,    0, -1.001F, -1, 0, 0,    -0.1001F, 0};
    gesso_pipeline_activate(pass, gesso_pipeline_create(&state));
    gesso_uniforms_set(pass, DRAW_WORLD_CAMERA, GESSO_BYTES(projection));
    for (uint32_t n = 0; n < SCENE_OBJECTS; n++) {
        draw_world_draw data = scene_object(n);
        gesso_draw_with(pass, &(gesso_draw_desc){.geometry.mesh = objects->meshes[n / 2 % 3],
                                                 .instances.value = (n + 1) % alone_every ? 0 : 2,
                                                 .data = GESSO_BYTES(data)});
    }
    EXPECT(gesso_pass_end(pass));
}

static picture blended_scene(void) {
    scene objects = make_scene();
    gesso_pipeline_desc state = {.shader = gesso_shader_create(draw_world_shader),
                                 .color[0].blend = GESSO_BLEND_ALPHA,
                                 .depth = {.test = GESSO_LESS, .write = true}};
    gesso_pass_desc desc = {.color[0].texture = objects.color, .depth.texture = objects.depth};
    draw_scene(gesso_pass_begin(&desc), &objects, state, UINT32_MAX);
    return read_picture(objects.color);
}

CASE(merging, a_blended_scene_is_the_same_without_it) {
    picture merged = blended_scene();
    EXPECT(end_frame().api_draws <= SCENE_OBJECTS / 2);
    EXPECT(count_pixels(merged, NOTHING) < SCENE_SIDE * SCENE_SIDE / 4);
    start_device((gesso_desc){.no_merge = true});
    EXPECT_PICTURE(blended_scene(), merged);
    EXPECT_EQ(end_frame().api_draws, SCENE_OBJECTS);
}

CASE(merging, a_depth_prepass_matches_bit_for_bit) {
    static const uint32_t alone_every[][2] = {{UINT32_MAX, 1}, {1, UINT32_MAX}, {5, 7}};
    const size_t pixels = (size_t)SCENE_SIDE * SCENE_SIDE;
    scene objects = make_scene();
    gesso_pipeline_desc depth_only = {.shader = gesso_shader_create(draw_prepass_shader),
                                      .depth = {.test = GESSO_LESS, .write = true}};
    gesso_pipeline_desc shaded = {.shader = gesso_shader_create(draw_world_shader),
                                  .depth = {.test = GESSO_LESS_EQUAL, .write = true}};
    gesso_pass_desc both = {.color[0].texture = objects.color, .depth.texture = objects.depth};
    draw_scene(gesso_pass_begin(&both), &objects, shaded, UINT32_MAX);
    picture in_one_pass = read_picture(objects.color);
    const float *depths = read_texels(objects.depth, (gesso_region){0});
    EXPECT(count_pixels(in_one_pass, NOTHING) < pixels / 4);

    shaded.depth = (gesso_depth_state){.test = GESSO_EQUAL};
    both.depth.load = GESSO_LOAD_KEEP;
    for (unsigned i = 0; i < COUNT_OF(alone_every); i++) {
        note("arrangement %u", i);
        draw_scene(gesso_pass_begin(&(gesso_pass_desc){.depth.texture = objects.depth}), &objects,
                   depth_only, alone_every[i][0]);
        EXPECT_BYTES(read_texels(objects.depth, (gesso_region){0}), depths,
                     pixels * sizeof *depths);
        draw_scene(gesso_pass_begin(&both), &objects, shaded, alone_every[i][1]);
        EXPECT_PICTURE(read_picture(objects.color), in_one_pass);
    }
}

/* Cell n is drawn from ranges of its own, with n % 5 unused vertices to vary their sizes. */
static void draw_transient_cell(gesso_pass pass, gesso_mesh mesh, uint32_t n, uint32_t stride) {
    const quad corners = quad_over(CELL(n), nth_color(n));
    uint8_t *vertices = scratch((size_t)8 * stride);
    for (size_t i = 0; i < COUNT_OF(corners.corners); i++) {
        memcpy(vertices + i * stride, &corners.corners[i], sizeof(vertex));
    }
    gesso_geometry geometry = {.mesh = mesh};
    geometry.streams[0] = gesso_transient((gesso_bytes){vertices, (size_t)(4 + n % 5) * stride});
    geometry.indices = gesso_transient(GESSO_BYTES(quad_indices));
    draw_unshifted(pass, (gesso_draw_desc){.geometry = geometry});
}

CASE(merging, separate_transient_ranges_share_a_batch) {
    for (uint32_t stride = sizeof(vertex); stride <= 64; stride += 4) {
        gesso_vertex_layout layout = colored_layout;
        layout.streams[0].stride = stride;
        gesso_mesh mesh = gesso_mesh_create(&(gesso_mesh_desc){.layout = layout});
        canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
        for (uint32_t n = 0; n < SIDE * SIDE; n++) {
            draw_transient_cell(open.pass, mesh, n, stride);
        }
        note("the stride is %u", stride);
        EXPECT_CELLS(close_canvas(open), 0);
        /* The ranges can go on in further blocks of the ring. */
        gesso_stats stats = end_frame();
        EXPECT(stats.batch_ends[GESSO_BATCH_GEOMETRY] <= 3);
        EXPECT(stats.api_draws <= 4 || !gesso_get_caps()->multi_draw);
    }
}

CASE(merging, whole_meshes_and_their_parts_take_turns_in_one_batch) {
    const gesso_mesh meshes[] = {quad_mesh(COLUMN(0), RED), quad_mesh(COLUMN(0), GREEN)};
    canvas open = open_canvas(colored_pipeline(GESSO_TRIANGLES));
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t x = 0; x < SIDE; x++) {
        const float shift[4] = {(float)x};
        gesso_mesh mesh = meshes[x / 4 % 2];
        for (uint32_t first = 0; x % 2 && first < 6; first += 3) {
            gesso_draw_with(open.pass, &(gesso_draw_desc){.geometry.mesh = mesh,
                                                          .first = first,
                                                          .count = GESSO_SET(3),
                                                          .data = GESSO_BYTES(shift)});
        }
        if (x % 2 == 0) {
            gesso_draw(open.pass, mesh, GESSO_BYTES(shift));
        }
        paint(expected, COLUMN(x), x / 4 % 2 ? GREEN : RED);
    }
    EXPECT_PICTURE(close_canvas(open), expected);
    EXPECT_EQ(end_frame().api_draws, gesso_get_caps()->multi_draw ? 1 : SIDE * 3 / 2);
}

/* A square whose two triangles are repeated until it is large, but not too large to merge. */
static gesso_mesh heavy_square(void) {
    static const float corners[][2] = {{0, 0}, {0, 1}, {1, 0}, {1, 1}};
    size_t count = gesso_get_caps()->adapter.kind == GESSO_ADAPTER_SOFTWARE ? 600 : 6000;
    uint16_t *indices = scratch(count * sizeof *indices);
    for (size_t i = 0; i < count; i++) {
        indices[i] = quad_indices[i % COUNT_OF(quad_indices)];
    }
    return gesso_mesh_create(&(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_FLOAT2,
                                                .vertices = GESSO_BYTES(corners),
                                                .indices = {indices, count * sizeof *indices}});
}

/* Column x has its own scissor and `each` draws. Each path that is taken builds a pipeline. */
static gesso_stats draw_heavy_columns(uint32_t each) {
    gesso_mesh heavy = heavy_square();
    canvas open = open_canvas(plain_pipeline());
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t x = 0; x < SIDE; x++) {
        gesso_scissor_set(open.pass, COLUMN(x));
        for (uint32_t y = 0; y < each; y++) {
            solid shape = solid_at(ROW(y), nth_color(y * SIDE + x), 0);
            gesso_draw(open.pass, heavy, GESSO_BYTES(shape));
            paint(expected, AREA(x, y, 1, 1), nth_color(y * SIDE + x));
        }
    }
    EXPECT_PICTURE(close_canvas(open), expected);
    return end_frame();
}

CASE(merging, large_draws_that_stay_alone_take_the_direct_path) {
    gesso_stats alone = draw_heavy_columns(1);
    EXPECT_EQ(alone.pipelines_built, 1);
    EXPECT_EQ(alone.batch_ends[GESSO_BATCH_DYNAMIC_STATE], SIDE - 1);

    note("only the first of many goes alone");
    gesso_stats crowded = draw_heavy_columns(SIDE);
    EXPECT_EQ(crowded.pipelines_built, 2);
    EXPECT_EQ(crowded.api_draws, SIDE + 1);
    EXPECT_EQ(crowded.batch_ends[GESSO_BATCH_UNMERGED], 1);
}

/* Each lane's room is guessed from the frame before, so the counts rise and fall. */
CASE(merging, an_any_order_pass_can_grow_and_shrink) {
    enum { CELLS = SIDE * SIDE };
    static const uint32_t layers[] = {4, 4, 4, 20, 20, 3, 9, 9};
    const gesso_pipeline_desc nearest = {.depth = {.test = GESSO_LESS, .write = true}};
    const gesso_pipeline pipelines[] = {solid_pipeline(nearest), solid_pipeline(nearest)};
    gesso_pass_desc desc = {.color[0].texture = usual_target(), .any_order = true};
    desc.depth.texture = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE);
    for (size_t frame = 0; frame < COUNT_OF(layers); frame++) {
        gesso_pass pass = gesso_pass_begin(&desc);
        for (uint32_t n = 0; n < layers[frame] * CELLS; n++) {
            uint32_t layer = n / CELLS;
            gesso_pipeline_activate(pass, pipelines[n / 10 % 2]);
            draw_solid(pass, solid_at(CELL(n % CELLS), nth_color(n), 0.9F - (float)layer / 32));
        }
        EXPECT_CELLS(end_and_read(pass, desc.color[0].texture), (layers[frame] - 1) * CELLS);
        EXPECT(end_frame().api_draws <= 8);
    }
}

/* From the second frame on, their rows go straight to the device where it allows that. */
CASE(merging, long_passes_that_are_open_together_keep_their_rows_apart) {
    enum { LAYERS = 4, CELLS = SIDE * SIDE };
    gesso_pipeline pipeline = plain_pipeline();
    uint64_t memory = 0;
    for (uint32_t frame = 0; frame < 12; frame++) {
        const canvas open[] = {open_canvas(pipeline), open_canvas(pipeline)};
        for (uint32_t n = 0; n < LAYERS * CELLS; n++) {
            draw_area(open[0].pass, CELL(n % CELLS), nth_color(frame + n));
            draw_area(open[1].pass, CELL(n % CELLS), nth_color(2 * frame + n));
        }
        EXPECT(gesso_pass_end(open[0].pass));
        EXPECT_CELLS(close_canvas(open[1]), 2 * frame + (LAYERS - 1) * CELLS);
        EXPECT_CELLS(read_picture(open[0].target), frame + (LAYERS - 1) * CELLS);
        gesso_stats stats = end_frame();
        EXPECT_EQ(stats.api_draws, 2);
        memory = stats.stream_memory;
    }
    EXPECT(memory < 7 << 20);
}
