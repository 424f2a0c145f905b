/* Tables of textures, among which a shader picks. */
#include "stamp.glsl.h"
#include "support/buffers.h"
#include "support/model.h"
#include "support/show.h"
#include "tabled.glsl.h"
#include "tabled_sums.glsl.h"

#include <string.h>

enum { ROW = 64 }; /* as in the shader */

#define TABLE(...) \
    gesso_texture_table(&(gesso_table_desc){(gesso_texture[]){__VA_ARGS__}, \
                                            COUNT_OF(((gesso_texture[]){__VA_ARGS__})), "rack"})

static void skip_without_tables(void) {
    if (gesso_get_caps()->max_table_textures > 0) {
        return;
    }
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "texture tables", TABLE(solid_texture(RED)).id);
    bool built = strcmp(gesso_backend(), "gl") == 0 || strcmp(gesso_backend(), "vulkan") == 0;
    EXPECT_REFUSED(built ? GESSO_ERROR_UNSUPPORTED : GESSO_ERROR_SHADER,
                   built ? "texture tables" : gesso_backend(),
                   gesso_shader_create(tabled_shader).id);
    SKIP("the device has no texture tables");
}

static gesso_texture filled(rgba color, uint32_t width, uint32_t height, uint32_t mips) {
    uint8_t(*texels)[4] = scratch((size_t)width * height * 4);
    for (uint32_t i = 0; i < width * height; i++) {
        store_color(texels[i], color);
    }
    return gesso_texture_create(
        &(gesso_texture_desc){.width = width,
                              .height = height,
                              .mips = mips,
                              .texels = GESSO_TEXELS_KEEP,
                              .data = {texels, (size_t)width * height * 4}});
}

static bool rewrite(gesso_texture texture, rgba color) {
    uint8_t bytes[4];
    store_color(bytes, color);
    return gesso_texture_write(texture, &(gesso_write_desc){.data = GESSO_BYTES(bytes)});
}

static void draw_steps(gesso_pass pass, gesso_bytes shader, gesso_texture table, tabled_draw data) {
    gesso_pipeline_activate(pass, kept_pipeline(shader));
    gesso_texture_activate(pass, TABLED_MEMBERS, table, GESSO_DEFAULT_SAMPLER);
    gesso_draw(pass, square_mesh(), GESSO_BYTES(data));
}

static void draw_table(gesso_pass pass, gesso_bytes shader, gesso_texture table, int32_t index) {
    draw_steps(pass, shader, table, (tabled_draw){.first = index});
}

/* In one draw. */
static picture show_all(gesso_bytes shader, gesso_texture table) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, ROW, ROW);
    gesso_pass pass = begin_clearing(target);
    draw_steps(pass, shader, table, (tabled_draw){.step = 1});
    return end_and_read(pass, target);
}

/* A row of pixels, each from a draw of its own. */
static picture show_table(gesso_bytes shader, gesso_texture table, int32_t first) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, ROW, 1);
    gesso_pass pass = begin_clearing(target);
    for (int32_t x = 0; x < ROW; x++) {
        gesso_scissor_set(pass, (gesso_rect){x, 0, 1, 1});
        draw_table(pass, shader, table, first + x);
    }
    return end_and_read(pass, target);
}

static void expect_many(uint32_t count) {
    gesso_texture *textures = scratch(count * sizeof *textures);
    picture colors = blank_picture(ROW, ROW, NOTHING);
    picture sizes = blank_picture(ROW, ROW, NOTHING);
    for (uint32_t pixel = 0; pixel < ROW * ROW; pixel++) {
        uint32_t i = pixel < count ? pixel : count - 1;
        rgba color = RGBA(i % 256, i / 256, i % 7, 255);
        if (pixel < count) {
            textures[i] = filled(color, 2 + i % 13, 1 + i % 5, 1 + i % 2);
        }
        gesso_rect place = {(int32_t)(pixel % ROW), (int32_t)(pixel / ROW), 1, 1};
        paint(colors, place, color);
        paint(sizes, place, RGBA(2 + i % 13, 1 + i % 5, 1 + i % 2, 255));
    }
    gesso_texture table = gesso_texture_table(&(gesso_table_desc){textures, count, NULL});
    for (uint32_t i = 0; i < count; i += 2) {
        gesso_texture_destroy(textures[i]);
    }
    end_frame();
    EXPECT_PICTURE(show_all(tabled_shader, table), colors);
    EXPECT_PICTURE(show_all(tabled_shader_separate, table), colors);
    EXPECT_PICTURE(show_all(tabled_shader_sizes, table), sizes);
}

CASE(texture_tables, give_each_pixel_its_own_of_a_hundred) {
    skip_without_tables();
    expect_many(100);
}

CASE(texture_tables, give_each_pixel_its_own_of_the_most) {
    skip_without_tables();
    expect_many(gesso_get_caps()->max_table_textures);
}

CASE(texture_tables, clamp_an_index_and_take_views_and_unwritten_textures) {
    skip_without_tables();
    gesso_texture swizzled = gesso_texture_view(&(gesso_view_desc){
        .texture = solid_texture(RED), .swizzle = {GESSO_SWIZZLE_G, GESSO_SWIZZLE_R}});
    gesso_texture_desc cube = {.kind = GESSO_TEXTURE_CUBE};
    for (size_t face = 0; face < GESSO_CUBE_FACES; face++) {
        cube.faces[face] = filled(RED, 1, 1, 1);
    }
    gesso_texture face = gesso_texture_view(&(gesso_view_desc){
        .texture = gesso_texture_create(&cube), .kind = GESSO_TEXTURE_2D, .first_layer = 3});
    gesso_texture table = TABLE(swizzled, make_target(GESSO_FORMAT_RGBA16F, 3, 3), face);
    EXPECT(rewrite(cube.faces[3], BLUE));
    picture image = show_table(tabled_shader, table, -2);
    EXPECT_AREA(image, AREA(0, 0, 3, 1), GREEN);
    EXPECT_PIXEL(image, 3, 0, NOTHING);
    EXPECT_AREA(image, AREA(4, 0, ROW - 4, 1), BLUE);
    EXPECT_PICTURE(show_table(tabled_shader_separate, table, -2), image);
    EXPECT_PIXEL(show_table(tabled_shader_sizes, table, 0), 1, 0, RGBA(3, 3, 1, 255));
}

static void expect_writes_in_order(gesso_bytes shader, bool bundled) {
    gesso_texture member = filled(RED, 1, 1, 1);
    gesso_texture table = TABLE(solid_texture(WHITE), member);
    gesso_pass recording = gesso_bundle_begin(NULL);
    draw_table(recording, shader, table, 1);
    gesso_bundle bundle = gesso_bundle_end(recording);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 2, 1);
    gesso_pass pass = begin_clearing(target);
    for (int32_t x = 0; x < 2; x++) {
        gesso_scissor_set(pass, (gesso_rect){x, 0, 1, 1});
        if (bundled) {
            gesso_bundle_draw(pass, bundle);
        } else {
            draw_table(pass, shader, table, 1);
        }
        if (x == 1) {
            gesso_texture_destroy(table);
            gesso_bundle_destroy(bundle);
        }
        EXPECT(rewrite(member, x ? BLUE : GREEN));
    }
    picture image = end_and_read(pass, target);
    EXPECT_PIXEL(image, 0, 0, RED);
    EXPECT_PIXEL(image, 1, 0, GREEN);
}

CASE(texture_tables, show_writes_in_order_in_a_pass_and_a_bundle) {
    skip_without_tables();
    expect_writes_in_order(tabled_shader, false);
    expect_writes_in_order(tabled_shader, true);
    expect_writes_in_order(tabled_shader_in_vertex, false);
    expect_writes_in_order(tabled_shader_in_vertex, true);
}

CASE(texture_tables, take_turns_in_one_pass_and_show_what_was_drawn) {
    skip_without_tables();
    gesso_texture drawn = make_target(GESSO_FORMAT_RGBA8, 2, 2);
    gesso_texture tables[] = {TABLE(solid_texture(RED)), TABLE(drawn)};
    gesso_pass_end(gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = drawn, .clear = color_of(GREEN)}}));
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 4, 1);
    gesso_pass pass = begin_clearing(target);
    for (int32_t x = 0; x < 4; x++) {
        gesso_scissor_set(pass, (gesso_rect){x, 0, 1, 1});
        draw_table(pass, x < 2 ? tabled_shader : tabled_shader_in_vertex, tables[x % 2], 0);
    }
    picture image = end_and_read(pass, target);
    for (int32_t x = 0; x < 4; x++) {
        EXPECT_PIXEL(image, x, 0, x % 2 ? GREEN : RED);
    }
}

/* Nothing is left to do for a table that has been shown twice, unless a change is noticed. */
static void expect_steadily(gesso_texture table, rgba color) {
    for (int turn = 0; turn < 3; turn++) {
        EXPECT_FILLED(show_table(tabled_shader, table, 0), color);
    }
}

CASE(texture_tables, notice_each_kind_of_change_after_a_quiet_time) {
    skip_without_tables();
    gesso_texture_desc cube = {.kind = GESSO_TEXTURE_CUBE};
    for (size_t face = 0; face < GESSO_CUBE_FACES; face++) {
        cube.faces[face] = make_target(GESSO_FORMAT_RGBA8, 1, 1);
    }
    gesso_texture changed = cube.faces[0];
    gesso_texture face = gesso_texture_view(
        &(gesso_view_desc){.texture = gesso_texture_create(&cube), .kind = GESSO_TEXTURE_2D});
    const gesso_texture tables[] = {TABLE(changed), TABLE(face)};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        note("table %zu", i);
        expect_steadily(tables[i], NOTHING);
        EXPECT(rewrite(changed, RED));
        expect_steadily(tables[i], RED);
        gesso_pass_desc pass = {.color[0] = {.texture = changed, .clear = color_of(GREEN)}};
        EXPECT(gesso_pass_end(gesso_pass_begin(&pass)));
        expect_steadily(tables[i], GREEN);
        pass.color[0].store = GESSO_STORE_DISCARD;
        EXPECT(gesso_pass_end(gesso_pass_begin(&pass)));
    }
    expect_steadily(tables[1], NOTHING);
}

/* The first pixel with that sampler, and the second with the default one. */
static picture show_with(gesso_texture table, gesso_sampler sampler) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 2, 1);
    gesso_pass pass = begin_clearing(target);
    draw_table(pass, tabled_shader, table, 0);
    gesso_scissor_set(pass, AREA(0, 0, 1, 1));
    gesso_texture_activate(pass, TABLED_MEMBERS, table, sampler);
    gesso_draw(pass, square_mesh(), GESSO_BYTES((tabled_draw){0}));
    return end_and_read(pass, target);
}

/* A new table or sampler can be given the API's handle of one that has gone. */
CASE(texture_tables, come_and_go_and_so_do_their_samplers) {
    skip_without_tables();
    for (uint8_t round = 0; round < 4; round++) {
        const uint8_t texels[2][4] = {{0, round, 0, 0}, {200, round, 0, 0}};
        gesso_texture table = TABLE(gesso_texture_create(
            &(gesso_texture_desc){.width = 2, .height = 1, .data = GESSO_BYTES(texels)}));
        for (int turn = 0; turn < 4; turn++) {
            gesso_filter filter = turn % 2 ? GESSO_FILTER_NEAREST : GESSO_FILTER_LINEAR;
            gesso_sampler sampler = gesso_sampler_create(&(gesso_sampler_desc){
                .min_filter = filter, .mag_filter = filter, .max_lod = GESSO_SET(3)});
            picture image = show_with(table, sampler);
            EXPECT_PIXEL(image, 0, 0, RGBA(turn % 2 ? 200 : 100, round, 0, 0));
            EXPECT_PIXEL(image, 1, 0, RGBA(100, round, 0, 0));
            gesso_sampler_destroy(sampler);
            EXPECT(gesso_finish());
        }
        gesso_texture_destroy(table);
        EXPECT(gesso_finish());
    }
}

CASE(texture_tables, show_what_the_dispatch_before_has_stored) {
    skip_without_tables();
    gesso_texture stored = gesso_texture_create(
        &(gesso_texture_desc){.width = 1, .height = 1, .usage = GESSO_TEXTURE_STORAGE});
    gesso_texture table = TABLE(
        gesso_texture_view(&(gesso_view_desc){.texture = stored, .swizzle = {GESSO_SWIZZLE_A}}));
    gesso_buffer sums[3];
    gesso_pass pass = gesso_compute_begin(NULL);
    for (uint32_t i = 0; i < COUNT_OF(sums); i++) {
        const stamp_draw stamp = {.mark = 10 + i};
        sums[i] = make_buffer(GESSO_BUFFER_STORAGE, NULL, sizeof(uint32_t));
        gesso_pipeline_activate(pass, kept_pipeline(stamp_shader));
        gesso_storage_image_activate(pass, STAMP_TARGET, stored, 0);
        gesso_dispatch(pass, 1, 1, 1, GESSO_BYTES(stamp));
        gesso_pipeline_activate(pass, kept_pipeline(tabled_sums_shader));
        gesso_texture_activate(pass, TABLED_SUMS_MEMBERS, table, GESSO_DEFAULT_SAMPLER);
        gesso_storage_activate(pass, TABLED_SUMS_SUMS, all_of(sums[i]));
        gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    }
    EXPECT(gesso_pass_end(pass));
    for (uint32_t i = 0; i < COUNT_OF(sums); i++) {
        EXPECT_EQ(*(uint32_t *)read_buffer(sums[i], sizeof(uint32_t)), 2 * (10 + i));
    }
}

typedef struct part_job {
    gesso_pass part;
    gesso_mesh square;
    gesso_texture table;
} part_job;

static void record_part(void *argument) {
    const part_job *job = argument;
    gesso_texture_activate(job->part, TABLED_MEMBERS, job->table, GESSO_DEFAULT_SAMPLER);
    gesso_draw(job->part, job->square, GESSO_BYTES((tabled_draw){0}));
    gesso_texture_destroy(job->table);
    EXPECT(gesso_pass_end(job->part));
}

CASE(texture_tables, are_bound_and_destroyed_by_another_thread) {
    skip_without_threads();
    skip_without_tables();
    gesso_texture member = solid_texture(GREEN);
    gesso_texture target = usual_target();
    part_job job = {.square = square_mesh(), .table = TABLE(member)};
    gesso_texture_destroy(member);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(tabled_shader));
    job.part = gesso_pass_fork(pass);
    run_on_thread(record_part, &job);
    EXPECT_FILLED(end_and_read(pass, target), GREEN);
}

CASE(texture_tables, serve_a_compute_shader) {
    skip_without_tables();
    gesso_texture table = TABLE(solid_texture(RGBA(1, 0, 0, 0)), solid_texture(RGBA(10, 0, 0, 0)),
                                solid_texture(RGBA(100, 0, 0, 0)));
    const uint32_t expected[] = {11, 110, 200, 200};
    gesso_buffer_range sums = {.buffer = gesso_buffer_create(&(gesso_buffer_desc){
                                   .size = sizeof expected, .usage = GESSO_BUFFER_STORAGE})};
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(tabled_sums_shader));
    gesso_texture_activate(pass, TABLED_SUMS_MEMBERS, table, GESSO_DEFAULT_SAMPLER);
    gesso_storage_activate(pass, TABLED_SUMS_SUMS, sums);
    gesso_dispatch(pass, COUNT_OF(expected), 1, 1, (gesso_bytes){0});
    EXPECT(gesso_pass_end(pass));
    uint32_t found[COUNT_OF(expected)];
    EXPECT(gesso_buffer_read(sums.buffer, 0, GESSO_OUTPUT(found)));
    EXPECT_BYTES(found, expected, sizeof expected);
}

static void write_blue(void *texture) {
    EXPECT(rewrite(*(gesso_texture *)texture, BLUE));
}

CASE(texture_tables, show_what_another_thread_writes) {
    skip_without_tables();
    gesso_texture member = filled(RED, 1, 1, 1);
    gesso_texture table = TABLE(member);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 2, 1);
    gesso_pass pass = begin_clearing(target);
    draw_table(pass, tabled_shader, table, 0);
    run_on_thread(write_blue, &member);
    EXPECT_FILLED(end_and_read(pass, target), RED);
    EXPECT_FILLED(show_table(tabled_shader, table, 0), BLUE);
}

static void note_loss(const gesso_lost_contents *lost, void *table) {
    if (lost->texture.id == ((gesso_texture *)table)->id) {
        *(gesso_texture *)table = (gesso_texture){0};
    }
}

static bool is_lost_with_device(gesso_texture table) {
    gesso_lose_device();
    REQUIRE(gesso_recover(note_loss, &table));
    return table.id == 0;
}

CASE_WITH(texture_tables, outlive_a_lost_device, .keep_copies = true) {
    skip_without_tables();
    gesso_texture kept = filled(GREEN, 3, 2, 1);
    gesso_texture table = TABLE(filled(RED, 1, 1, 1), kept);
    gesso_texture_destroy(kept);
    EXPECT_PIXEL(show_table(tabled_shader, table, 0), 1, 0, GREEN);
    gesso_texture unwritten = TABLE(make_target(GESSO_FORMAT_RGBA8, 1, 1));
    expect_steadily(unwritten, NOTHING);
    EXPECT(!is_lost_with_device(table));
    picture image = show_table(tabled_shader, table, 0);
    EXPECT_PIXEL(image, 0, 0, RED);
    EXPECT_PIXEL(image, 1, 0, GREEN);
    expect_steadily(unwritten, NOTHING);

    gesso_texture drawn = make_target(GESSO_FORMAT_RGBA8, 1, 1);
    EXPECT(gesso_pass_end(begin_clearing(drawn)));
    table = TABLE(drawn);
    gesso_texture_destroy(drawn);
    EXPECT(is_lost_with_device(table));
}

CASE(texture_tables, that_do_not_fit_are_refused) {
    skip_without_tables();
    gesso_texture plain = solid_texture(RED);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 2, 2);
    gesso_texture table = TABLE(plain, target);
    gesso_table_desc desc = {&plain, 0, "rack"};
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "rack count", gesso_texture_table(&desc).id);
    desc.count = gesso_get_caps()->max_table_textures + 1;
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "rack count", gesso_texture_table(&desc).id);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "texture", TABLE(plain, {0}).id);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "rack 1", TABLE(plain, table).id);
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "integers",
                   TABLE(make_target(GESSO_FORMAT_RGBA8_UINT, 1, 1)).id);
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "rack table", rewrite(table, RED));
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "rack table",
                   gesso_texture_view(&(gesso_view_desc){.texture = table}).id);

    gesso_pass recording = gesso_bundle_begin("shelf");
    draw_table(recording, tabled_shader, table, 0);
    gesso_bundle bundle = gesso_bundle_end(recording);
    gesso_pass pass = begin_clearing(target);
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "rack", draw_table(pass, tabled_shader, table, 0));
    EXPECT_ERROR(GESSO_ERROR_FEEDBACK, "shelf rack", gesso_bundle_draw(pass, bundle));
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "members table", draw_table(pass, tabled_shader, plain, 0));
    EXPECT_ERROR(GESSO_ERROR_MISMATCH, "rack table", show_texture(pass, WHOLE, TABLE(plain)));
    EXPECT(gesso_pass_end(pass));
}
