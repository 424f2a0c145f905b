/* Bundles: what they draw, what they take from their pass, and what they outlast. */
#include "support.h"

#include "harness/ledger.h"

#include "draw_bound.glsl.h"
#include "draw_bundled.glsl.h"

#include <string.h>

enum { CELLS = SIDE * SIDE, MIB = 1 << 20 };

/* Draw n fills its cell with nth_color(n), so the last layer shows. Two meshes take turns. */
static gesso_bundle bundle_of_cells(uint32_t layers) {
    const gesso_mesh squares[] = {square_mesh(), square_mesh()};
    gesso_pass recording = begin_bundle("things", plain_pipeline());
    for (uint32_t n = 0; n < layers * CELLS; n++) {
        solid shape = solid_at(CELL(n % CELLS), nth_color(n), 0);
        gesso_draw(recording, squares[n / 64 % 2], GESSO_BYTES(shape));
    }
    return gesso_bundle_end(recording);
}

CASE_ON_BOTH_PATHS(bundles, draw_in_order_in_every_frame) {
    gesso_bundle bundle = bundle_of_cells(3);
    for (int frame = 0; frame < 3; frame++) {
        EXPECT_CELLS(picture_of_bundle(bundle), 2 * CELLS);
        gesso_stats stats = end_frame();
        int merged = gesso_get_caps()->multi_draw ? 1 : 3 * CELLS / 64;
        EXPECT_EQ(stats.draws, 3 * CELLS);
        EXPECT_EQ(stats.api_draws, merging ? merged : 3 * CELLS);
        EXPECT(!merging || frame == 0 || stats.bytes_recorded + stats.bytes_uploaded == 0);
    }
}

CASE(bundles, one_of_several_megabytes_sends_only_what_is_rewritten) {
    enum { LAYERS = 250, LAST = (LAYERS - 1) * CELLS };
    gesso_bundle bundle = bundle_of_cells(LAYERS);
    EXPECT_CELLS(picture_of_bundle(bundle), LAST);
    end_frame();
    solid shapes[CELLS];
    for (uint32_t n = 0; n < CELLS; n++) {
        shapes[n] = solid_at(CELL(n), nth_color(7 + n), 0);
    }
    EXPECT(gesso_bundle_write(bundle, 0, GESSO_BYTES(shapes[0])));
    for (uint32_t n = CELLS; n-- > CELLS / 2;) {
        EXPECT(gesso_bundle_write(bundle, LAST + n, GESSO_BYTES(shapes[n])));
    }
    EXPECT(gesso_bundle_write(bundle, LAST, (gesso_bytes){shapes, sizeof shapes / 2}));
    EXPECT_CELLS(picture_of_bundle(bundle), 7);
    gesso_stats stats = end_frame();
    EXPECT(stats.bytes_uploaded >= sizeof shapes && stats.bytes_uploaded <= 2 * sizeof shapes);
}

static void draw_in_half(gesso_pass pass, gesso_bundle bundle, gesso_rect half) {
    gesso_scissor_set(pass, half);
    gesso_bundle_draw(pass, bundle);
}

static gesso_bundle bundle_of_one(rgba color) {
    gesso_pass recording = begin_bundle("things", plain_pipeline());
    draw_area(recording, WHOLE, color);
    return gesso_bundle_end(recording);
}

static void make_green(void *bundle) {
    solid shape = solid_at(WHOLE, GREEN, 0);
    EXPECT(gesso_bundle_write(*(gesso_bundle *)bundle, 0, GESSO_BYTES(shape)));
}

CASE_ON_BOTH_PATHS(bundles, a_write_between_two_draws_shows_only_in_the_second) {
    (void)merging;
    for (int elsewhere = 0; elsewhere < 2; elsewhere++) {
        gesso_bundle bundle = bundle_of_one(RED);
        canvas open = open_canvas(plain_pipeline());
        draw_in_half(open.pass, bundle, LEFT_HALF);
        elsewhere ? run_on_thread(make_green, &bundle) : make_green(&bundle);
        draw_in_half(open.pass, bundle, RIGHT_HALF);
        EXPECT_HALVES(close_canvas(open), RED, GREEN);
    }
}

static void repaint_mesh(void *mesh) {
    const quad green = quad_over(WHOLE, GREEN);
    EXPECT(gesso_mesh_write_vertices(*(gesso_mesh *)mesh, 0, 0, GESSO_BYTES(green)));
}

CASE(bundles, a_write_to_its_mesh_keeps_its_place_in_the_order) {
    for (int elsewhere = 0; elsewhere < 2; elsewhere++) {
        gesso_mesh mesh = quad_mesh(WHOLE, RED);
        gesso_pass recording = begin_bundle("things", colored_pipeline(GESSO_TRIANGLES));
        draw_in_place(recording, mesh);
        gesso_bundle bundle = gesso_bundle_end(recording);
        canvas open = open_canvas(plain_pipeline());
        draw_in_half(open.pass, bundle, LEFT_HALF);
        elsewhere ? run_on_thread(repaint_mesh, &mesh) : repaint_mesh(&mesh);
        draw_in_half(open.pass, bundle, RIGHT_HALF);
        EXPECT_HALVES(close_canvas(open), RED, GREEN);
        EXPECT_EQ(end_frame().pass_splits, 1);
    }
}

CASE_ON_BOTH_PATHS(bundles, unset_slots_are_the_passs_and_its_state_comes_back) {
    (void)merging;
    gesso_pipeline pipeline = make_pipeline(draw_bound_shader);
    gesso_mesh square = square_mesh();
    gesso_pass recording = begin_bundle("things", pipeline);
    draw_bound(recording, square, COLUMN(1), 0);
    bind_image(recording, solid_texture(CYAN));
    draw_bound(recording, square, COLUMN(2), 0);
    bind_tint(recording, BLUE);
    draw_bound(recording, square, COLUMN(3), 0);
    gesso_bundle bundle = gesso_bundle_end(recording);

    const rgba tints[] = {WHITE, RED};
    const rgba columns[][5] = {{YELLOW, YELLOW, CYAN, BLUE, YELLOW}, {RED, RED, BLACK, BLUE, RED}};
    for (size_t i = 0; i < COUNT_OF(tints); i++) {
        canvas open = open_canvas(pipeline);
        bind_image(open.pass, solid_texture(YELLOW));
        bind_tint(open.pass, tints[i]);
        draw_bound(open.pass, square, COLUMN(0), 0);
        gesso_bundle_draw(open.pass, bundle);
        gesso_bundle_draw(open.pass, bundle);
        draw_bound(open.pass, square, COLUMN(4), 0);
        picture image = close_canvas(open);
        for (size_t x = 0; x < COUNT_OF(columns[i]); x++) {
            EXPECT_AREA(image, COLUMN(x), columns[i][x]);
        }
    }
}

/* Two meshes take turns, so that an API with no multi-draw may keep the batch as it is. */
static gesso_bundle bundle_of_long_batch(gesso_pipeline pipeline) {
    const gesso_mesh squares[] = {square_mesh(), square_mesh()};
    gesso_pass recording = begin_bundle("things", pipeline);
    for (uint32_t n = 0; n < CELLS; n++) {
        draw_bound(recording, squares[n % 2], CELL(n), 0);
    }
    return gesso_bundle_end(recording);
}

CASE(bundles, a_long_batch_takes_the_passs_slots_each_time) {
    enum { TURNS = 2 * SIDE, FRAMES = 6 };
    gesso_pipeline pipeline = make_pipeline(draw_bound_shader);
    gesso_bundle bundle = bundle_of_long_batch(pipeline);
    const gesso_texture images[] = {solid_texture(WHITE), solid_texture(RED)};
    gesso_mesh square = square_mesh();
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        bool only_red = frame >= FRAMES / 2;
        canvas open = open_canvas(pipeline);
        bind_image(open.pass, images[only_red]);
        for (uint32_t turn = 0; turn < TURNS; turn++) {
            bind_tint(open.pass, RGBA(8 * turn, 40 * frame, 255, 255));
            draw_in_half(open.pass, bundle, CELL(turn));
            gesso_scissor_set(open.pass, CELL(TURNS + turn));
            draw_bound(open.pass, square, WHOLE, 0);
        }
        picture image = close_canvas(open);
        for (uint32_t n = 0; n < 2 * TURNS; n++) {
            uint32_t red = 8 * (n % TURNS);
            EXPECT_AREA(image, CELL(n),
                        only_red ? RGBA(red, 0, 0, 255) : RGBA(red, 40 * frame, 255, 255));
        }
        end_frame();
    }
}

CASE_NEEDING(bundles, read_storage_that_the_pass_has_appended, STORAGE_IN_DRAWS) {
    gesso_mesh square = square_mesh();
    gesso_pass recording = begin_bundle("things", make_pipeline(draw_bound_shader_stored));
    bind_image(recording, solid_texture(WHITE));
    bind_tint(recording, WHITE);
    draw_bound(recording, square, LEFT_HALF, 1);
    draw_bound(recording, square, RIGHT_HALF, 0);
    gesso_bundle bundle = gesso_bundle_end(recording);
    const gesso_color colors[] = {color_of(RED), color_of(BLUE)};
    canvas open = open_canvas(plain_pipeline());
    append_colors(open.pass, GESSO_BYTES(colors));
    gesso_bundle_draw(open.pass, bundle);
    EXPECT_HALVES(close_canvas(open), BLUE, RED);
}

CASE(bundles, suit_any_target_that_their_pipelines_do) {
    gesso_bundle bundle = bundle_of_one(RED);
    gesso_texture target = make_target(GESSO_FORMAT_BGRA8, 5, 3);
    gesso_pass_desc desc = {.color[0].texture = target};
    desc.depth.texture = make_target(GESSO_FORMAT_DEPTH32F, 5, 3);
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_bundle_draw(pass, bundle);
    EXPECT_FILLED(end_and_read(pass, target), RED);
    EXPECT_FILLED(picture_of_bundle(bundle), RED);
}

CASE(bundles, no_draw_of_an_any_order_pass_moves_past_one) {
    const gesso_pipeline pipelines[] = {plain_pipeline(),
                                        solid_pipeline((gesso_pipeline_desc){.label = "other"})};
    gesso_texture target = usual_target();
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target, .any_order = true});
    for (size_t i = 0; i < 3; i++) {
        gesso_pipeline_activate(pass, pipelines[i % 2]);
        draw_area(pass, WHOLE, BLUE);
    }
    gesso_bundle_draw(pass, bundle_of_one(RED));
    draw_area(pass, RIGHT_HALF, GREEN);
    EXPECT_HALVES(end_and_read(pass, target), RED, GREEN);
}

/* ---- Per-draw textures, and data that is too large for attributes ---- */

static draw_bundled_draw data_for(gesso_rect area, rgba color) {
    gesso_color c = color_of(color);
    return (draw_bundled_draw){
        .area = {(float)area.x, (float)area.y, (float)area.width, (float)area.height},
        .color = {c.r, c.g, c.b, c.a}};
}

/* Each cell gets its colour from a texture of its own. */
static gesso_bundle bundle_of_textures(gesso_shader shader, gesso_texture textures[CELLS]) {
    gesso_mesh square = square_mesh();
    gesso_pass recording =
        begin_bundle("things", gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader}));
    bind_tint(recording, WHITE);
    for (uint32_t n = 0; n < CELLS; n++) {
        draw_bundled_draw data = data_for(CELL(n), WHITE);
        textures[n] = solid_texture(nth_color(n));
        bind_image(recording, textures[n]);
        gesso_draw(recording, square, GESSO_BYTES(data));
    }
    return gesso_bundle_end(recording);
}

static void set_texture(gesso_texture texture, rgba color) {
    uint8_t texel[4];
    store_color(texel, color);
    EXPECT(gesso_texture_write(texture, &(gesso_write_desc){.data = GESSO_BYTES(texel)}));
}

CASE(bundles, follow_their_textures_and_data_on_every_path) {
    const gesso_bytes codes[] = {draw_bundled_shader, draw_bundled_shader_tabled};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        gesso_texture textures[CELLS];
        gesso_bundle bundle = bundle_of_textures(gesso_shader_create(codes[i]), textures);
        picture expected = picture_of_bundle(bundle);
        EXPECT_CELLS(expected, 0);
        EXPECT(end_frame().api_draws <= 8 || !gesso_get_caps()->multi_draw);
        set_texture(textures[200], YELLOW);
        set_texture(textures[201], YELLOW);
        draw_bundled_draw data = data_for(CELL(201), CYAN);
        EXPECT(gesso_bundle_write(bundle, 201, GESSO_BYTES(data)));
        paint(expected, CELL(200), YELLOW);
        paint(expected, CELL(201), GREEN);
        EXPECT_PICTURE(picture_of_bundle(bundle), expected);
        end_frame();
    }
}

CASE(bundles, a_per_draw_texture_can_be_the_passs) {
    gesso_pipeline pipeline = make_pipeline(draw_bundled_shader);
    gesso_mesh square = square_mesh();
    const draw_bundled_draw left = data_for(LEFT_HALF, WHITE);
    const draw_bundled_draw right = data_for(RIGHT_HALF, WHITE);
    gesso_pass recording = begin_bundle("things", pipeline);
    gesso_draw(recording, square, GESSO_BYTES(left));
    gesso_bundle bundle = gesso_bundle_end(recording);
    canvas open = open_canvas(pipeline);
    bind_tint(open.pass, WHITE);
    bind_image(open.pass, solid_texture(BLUE));
    gesso_draw(open.pass, square, GESSO_BYTES(right));
    bind_image(open.pass, solid_texture(RED));
    gesso_draw(open.pass, square, GESSO_BYTES(right));
    gesso_bundle_draw(open.pass, bundle);
    bind_image(open.pass, solid_texture(GREEN));
    gesso_draw(open.pass, square, GESSO_BYTES(right));
    EXPECT_HALVES(close_canvas(open), RED, GREEN);
}

/* ---- What they outlast ---- */

CASE(bundles, follow_new_code_for_their_shader) {
    gesso_texture textures[CELLS];
    gesso_shader shader = gesso_shader_create(draw_bundled_shader);
    gesso_bundle bundle = bundle_of_textures(shader, textures);
    EXPECT_CELLS(picture_of_bundle(bundle), 0);
    EXPECT(gesso_shader_replace(shader, draw_bundled_shader_untextured));
    EXPECT_FILLED(picture_of_bundle(bundle), WHITE);
    EXPECT(gesso_shader_replace(shader, draw_bundled_shader_tabled));
    EXPECT_CELLS(picture_of_bundle(bundle), 0);
}

static uint64_t settled_memory(void) {
    for (int frame = 0; frame < 4; frame++) {
        EXPECT(gesso_finish());
    }
    gesso_stats stats = end_frame();
    return stats.buffer_memory + stats.texture_memory;
}

CASE(bundles, keep_what_is_destroyed_for_as_long_as_they_live) {
    gesso_texture target = usual_target();
    EXPECT(gesso_pass_end(begin_clearing(target)));
    uint64_t before = settled_memory();
    gesso_shader shader = gesso_shader_create(draw_bound_shader);
    gesso_pipeline pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
    gesso_texture texture = solid_texture(CYAN);
    gesso_sampler sampler = gesso_sampler_create(&(gesso_sampler_desc){0});
    gesso_mesh square = square_mesh();
    gesso_pass recording = begin_bundle("things", pipeline);
    gesso_texture_activate(recording, DRAW_BOUND_IMAGE, texture, sampler);
    bind_tint(recording, YELLOW);
    gesso_texture_destroy(texture);
    gesso_sampler_destroy(sampler);
    gesso_pipeline_destroy(pipeline);
    gesso_shader_destroy(shader);
    settled_memory();
    draw_bound(recording, square, WHOLE, 0);
    gesso_bundle bundle = gesso_bundle_end(recording);
    gesso_mesh_destroy(square);
    EXPECT(settled_memory() > before);

    gesso_pass pass = begin_clearing(target);
    gesso_bundle_draw(pass, bundle);
    gesso_bundle_destroy(bundle);
    EXPECT_FILLED(end_and_read(pass, target), GREEN);
    EXPECT_EQ(settled_memory(), before);
}

CASE(bundles, follow_meshes_that_move_in_their_arena) {
    enum { FILLERS = 12, FILLER_VERTICES = MIB / sizeof(vertex) * 4 };
    gesso_mesh fillers[FILLERS];
    for (size_t i = 0; i < FILLERS; i++) {
        fillers[i] = gesso_mesh_create(&(gesso_mesh_desc){
            .layout = colored_layout, .vertex_count = GESSO_SET(FILLER_VERTICES)});
    }
    gesso_pass recording = begin_bundle("things", colored_pipeline(GESSO_TRIANGLES));
    draw_in_place(recording, quad_mesh(LEFT_HALF, RED));
    draw_unshifted(recording, (gesso_draw_desc){.geometry.mesh = quad_mesh(RIGHT_HALF, GREEN)});
    gesso_bundle bundle = gesso_bundle_end(recording);
    EXPECT_HALVES(picture_of_bundle(bundle), RED, GREEN);
    for (size_t i = 0; i < FILLERS; i++) {
        gesso_mesh_destroy(fillers[i]);
    }
    for (int frame = 0; frame < 40; frame++) {
        EXPECT(gesso_finish());
    }
    EXPECT(end_frame().buffer_memory < MIB);
    EXPECT_HALVES(picture_of_bundle(bundle), RED, GREEN);
}

CASE_WITH(bundles, outlast_a_lost_device_with_their_latest_data, .keep_copies = true) {
    gesso_bundle bundle = bundle_of_one(RED);
    EXPECT_FILLED(picture_of_bundle(bundle), RED);
    make_green(&bundle);
    gesso_lose_device();
    EXPECT(gesso_recover(ignore_lost_contents, NULL));
    EXPECT_FILLED(picture_of_bundle(bundle), GREEN);
}

static void note_lost_bundle(const gesso_lost_contents *lost, void *heard) {
    if (lost->bundle.id) {
        EXPECT_EQ(((gesso_bundle *)heard)->id, 0);
        *(gesso_bundle *)heard = lost->bundle;
    }
}

CASE(bundles, one_whose_destroyed_mesh_is_lost_is_named) {
    gesso_bundle bundles[2];
    gesso_mesh mesh;
    for (size_t i = 0; i < COUNT_OF(bundles); i++) {
        gesso_pass recording = begin_bundle("things", colored_pipeline(GESSO_TRIANGLES));
        mesh = quad_mesh(WHOLE, RED);
        draw_in_place(recording, mesh);
        bundles[i] = gesso_bundle_end(recording);
    }
    gesso_mesh_destroy(mesh);
    gesso_bundle heard = {0};
    gesso_lose_device();
    EXPECT(gesso_recover(note_lost_bundle, &heard));
    EXPECT_EQ(heard.id, bundles[1].id);
}

static void record_cells(void *bundle) {
    *(gesso_bundle *)bundle = bundle_of_cells(1);
}

CASE(bundles, can_be_recorded_on_another_thread_while_a_pass_is_open) {
    gesso_bundle bundle;
    canvas open = open_canvas(plain_pipeline());
    run_on_thread(record_cells, &bundle);
    gesso_bundle_draw(open.pass, bundle);
    EXPECT_CELLS(close_canvas(open), 0);
}

static bool refuse_bundles(size_t size, const char *label, void *asked) {
    (void)size;
    bool refused = strcmp(label, "gesso bundle") == 0;
    *(bool *)asked |= refused;
    return !refused;
}

CASE_WITHOUT_DEVICE(bundles, draw_the_same_with_no_device_memory_of_their_own) {
    static bool asked;
    REQUIRE(gesso_set_allocator(
        &(gesso_allocator){.allow_device_memory = refuse_bundles, .user = &asked}));
    start_device((gesso_desc){0});
    EXPECT_CELLS(picture_of_bundle(bundle_of_cells(2)), CELLS);
    gesso_bundle bundle = bundle_of_one(RED);
    EXPECT_FILLED(picture_of_bundle(bundle), RED);
    make_green(&bundle);
    EXPECT_FILLED(picture_of_bundle(bundle), GREEN);
    EXPECT(asked);
    gesso_shutdown();
    EXPECT(gesso_set_allocator(NULL));
}

/* Returns the host memory that each bundle takes once it has been drawn. All are recorded in turn.
 */
static size_t measure_bundles(size_t count, size_t draws) {
    gesso_pipeline pipeline = kept_pipeline(draw_bundled_shader);
    gesso_texture textures[] = {solid_texture(RED), solid_texture(GREEN)};
    gesso_mesh square = square_mesh();
    const draw_bundled_draw data = data_for(CELL(0), WHITE);
    gesso_pass *recordings = scratch(count * sizeof *recordings);
    canvas open = open_canvas(pipeline);
    bind_tint(open.pass, WHITE);
    size_t before = ledger_bytes();
    for (size_t i = 0; i < count * draws; i++) {
        recordings[i % count] =
            i < count ? begin_bundle("things", pipeline) : recordings[i % count];
        bind_image(recordings[i % count], textures[i / count % 2]);
        gesso_draw(recordings[i % count], square, GESSO_BYTES(data));
    }
    for (size_t i = 0; i < count; i++) {
        gesso_bundle_draw(open.pass, gesso_bundle_end(recordings[i]));
    }
    EXPECT_PIXEL(close_canvas(open), 0, 0, draws % 2 ? RED : GREEN);
    /* Spare memory goes after 16 submissions. */
    for (int i = 0; i < 40; i++) {
        EXPECT(gesso_finish());
    }
    return (ledger_bytes() - before) / count;
}

CASE_WITHOUT_DEVICE(bundles, take_little_memory_however_they_are_recorded) {
    REQUIRE(ledger_open());
    start_device((gesso_desc){0});
    measure_bundles(1, 1);
    size_t small = measure_bundles(250, 1);
    size_t large = measure_bundles(2, 4000);
    note("%zu bytes for one draw, and %zu for each of many", small, large / 4000);
    EXPECT(small < 8000);
    EXPECT(large / 4000 < 2 * sizeof(draw_bundled_draw) + 160);
    gesso_shutdown();
    EXPECT(gesso_set_allocator(NULL));
}
