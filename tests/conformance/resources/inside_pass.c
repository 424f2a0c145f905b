/* Transfers and destroys while a pass is open. */
#include "support/buffers.h"
#include "support/depth.h"
#include "support/show.h"

#include <string.h>

static const uint8_t green_texel[] = {0, 255, 0, 255};

static void by_write(gesso_texture texture) {
    EXPECT(write_color(texture, GREEN));
}

static void by_copy(gesso_texture texture) {
    EXPECT(
        gesso_texture_copy(&(gesso_copy_desc){.source = solid_texture(GREEN), .target = texture}));
}

static void by_lock(gesso_texture texture) {
    gesso_texels texels = gesso_texture_lock(texture);
    REQUIRE(texels.data != NULL);
    memcpy(texels.data, green_texel, sizeof green_texel);
    EXPECT(gesso_texture_finalize(texture));
}

static void (*const ways_to_green[])(gesso_texture) = {by_write, by_copy, by_lock};

static gesso_texture red_texture(void) {
    gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){.width = 1, .height = 1});
    write_color(texture, RED);
    return texture;
}

CASE(inside_a_pass, a_change_splits_it_only_after_a_use) {
    gesso_texture target = usual_target();
    for (size_t i = 0; i < COUNT_OF(ways_to_green); i++) {
        note("way %zu, before the first use", i);
        gesso_texture unused = red_texture();
        gesso_pass pass = begin_clearing(target);
        show_texture(pass, LEFT_HALF, red_texture());
        ways_to_green[i](unused);
        show_texture(pass, RIGHT_HALF, unused);
        EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
        EXPECT_EQ(end_frame().pass_splits, 0);

        note("way %zu, after a use", i);
        gesso_texture used = red_texture();
        pass = begin_clearing(target);
        show_texture(pass, RIGHT_HALF, used);
        ways_to_green[i](used);
        ways_to_green[i](used);
        show_texture(pass, LEFT_HALF, used);
        EXPECT_ONLY(end_and_read(pass, target), RIGHT_HALF, RED, GREEN);
        EXPECT_EQ(end_frame().pass_splits, 1);
    }
}

CASE_NEEDING(inside_a_pass, buffers_and_mips_change_between_draws, STORAGE_IN_DRAWS) {
    const gesso_color colors[] = {color_of(RED), color_of(GREEN), color_of(BLUE)};
    gesso_buffer shown = make_buffer(GESSO_BUFFER_STORAGE, &colors[0], sizeof colors[0]);
    gesso_buffer blue = make_buffer(0, &colors[2], sizeof colors[2]);
    gesso_texture chain =
        gesso_texture_create(&(gesso_texture_desc){.width = 2, .height = 2, .mips = 2});
    write_color(chain, YELLOW);
    gesso_texture lower =
        gesso_texture_view(&(gesso_view_desc){.texture = chain, .first_level = 1});

    gesso_texture target = usual_target();
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .clear = color_of(WHITE)}});
    show_storage(pass, AREA(0, 0, 1, SIDE), all_of(shown), all_of(shown));
    EXPECT(gesso_buffer_write(shown, 0, GESSO_BYTES(colors[1])));
    show_storage(pass, AREA(1, 0, 1, SIDE), all_of(shown), all_of(shown));
    EXPECT(gesso_buffer_copy(shown, 0, all_of(blue)));
    show_storage(pass, AREA(2, 0, 1, SIDE), all_of(shown), all_of(shown));
    show_texture(pass, AREA(3, 0, 1, SIDE), lower);
    EXPECT(gesso_texture_generate_mips(chain));
    show_texture(pass, AREA(4, 0, 1, SIDE), lower);
    picture image = end_and_read(pass, target);

    const rgba expected[] = {RED, GREEN, BLUE, NOTHING, YELLOW, WHITE};
    for (size_t x = 0; x < COUNT_OF(expected); x++) {
        EXPECT_AREA(image, AREA(x, 0, 1, SIDE), expected[x]);
    }
    EXPECT_EQ(end_frame().pass_splits, 3);
}

CASE(inside_a_pass, its_target_is_read_copied_and_written) {
    gesso_texture target = usual_target();
    gesso_texture copy = usual_target();
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .clear = color_of(BLUE)}});
    EXPECT_FILLED(read_picture(target), BLUE);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, LEFT_HALF, RED);
    gesso_readback corner = gesso_texture_request(target, (gesso_region){.width = 1, .height = 1});
    EXPECT(gesso_texture_copy(&(gesso_copy_desc){.source = target, .target = copy}));
    draw_area(pass, LEFT_HALF, GREEN);
    EXPECT_ONLY(read_picture(target), LEFT_HALF, GREEN, BLUE);
    EXPECT(write_color(target, YELLOW));
    draw_area(pass, RIGHT_HALF, CYAN);
    EXPECT_ONLY(end_and_read(pass, target), RIGHT_HALF, CYAN, YELLOW);

    EXPECT_ONLY(read_picture(copy), LEFT_HALF, RED, BLUE);
    uint8_t found[4];
    const uint8_t red[] = {255, 0, 0, 255};
    REQUIRE(gesso_readback_take(corner, GESSO_OUTPUT(found)));
    EXPECT_BYTES(found, red, sizeof red);
}

CASE_NEEDING(inside_a_pass, reading_what_it_only_reads_does_not_split_it, STORAGE_IN_DRAWS) {
    const gesso_color green = color_of(GREEN);
    gesso_buffer buffer = make_buffer(GESSO_BUFFER_STORAGE, &green, sizeof green);
    gesso_texture swatch = solid_texture(RED);
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    show_texture(pass, LEFT_HALF, swatch);
    show_storage(pass, RIGHT_HALF, all_of(buffer), all_of(buffer));
    EXPECT_FILLED(read_picture(swatch), RED);
    EXPECT_BUFFER(buffer, &green, sizeof green);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
    EXPECT_EQ(end_frame().pass_splits, 0);
}

CASE_NEEDING(inside_a_pass, a_split_keeps_attachments_that_end_discarded, MULTISAMPLING) {
    gesso_texture_desc desc = {.width = SIDE, .height = SIDE, .samples = 4};
    gesso_texture target = usual_target();
    gesso_pass_desc attachments = {.color[0] = {.texture = gesso_texture_create(&desc),
                                                .store = GESSO_STORE_DISCARD,
                                                .resolve.texture = target},
                                   .depth.store = GESSO_STORE_DISCARD};
    desc.format = GESSO_FORMAT_DEPTH24_STENCIL8;
    attachments.depth.texture = gesso_texture_create(&desc);
    gesso_texture swatch = solid_texture(BLUE);
    gesso_pass pass = gesso_pass_begin(&attachments);
    show_texture(pass, WHOLE, swatch);
    gesso_pipeline_activate(
        pass, solid_pipeline((gesso_pipeline_desc){.depth = {.test = GESSO_LESS, .write = true}}));
    gesso_scissor_set(pass, AREA(0, 0, SIDE, SIDE - 1));
    draw_solid(pass, solid_at(LEFT_HALF, RED, NEAR_DEPTH));
    EXPECT(write_color(swatch, WHITE));
    draw_solid(pass, solid_at(WHOLE, GREEN, FAR_DEPTH));

    picture expected = blank_picture(SIDE, SIDE, GREEN);
    paint(expected, LEFT_HALF, RED);
    paint(expected, AREA(0, SIDE - 1, SIDE, 1), BLUE);
    EXPECT_PICTURE(end_and_read(pass, target), expected);
    EXPECT_EQ(end_frame().pass_splits, 1);
}

CASE_NEEDING(inside_a_pass, what_it_uses_can_be_destroyed, STORAGE_IN_DRAWS) {
    const gesso_color green = color_of(GREEN);
    const gesso_color white = color_of(WHITE);
    gesso_buffer buffer = make_buffer(GESSO_BUFFER_STORAGE, &green, sizeof green);
    gesso_texture swatch = solid_texture(RED);
    gesso_texture target = usual_target();
    gesso_texture view = gesso_texture_view(&(gesso_view_desc){.texture = target});
    gesso_pass pass = begin_clearing(view);
    show_texture(pass, LEFT_HALF, swatch);
    show_storage(pass, RIGHT_HALF, all_of(buffer), all_of(buffer));
    gesso_texture_destroy(swatch);
    gesso_buffer_destroy(buffer);
    gesso_texture_destroy(view);

    /* A read lets the device catch up, so that these could take the memory if it were free. */
    EXPECT_FILLED(read_picture(solid_texture(WHITE)), WHITE);
    solid_texture(WHITE);
    make_buffer(GESSO_BUFFER_STORAGE, &white, sizeof white);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
    EXPECT_EQ(end_frame().pass_splits, 0);
}

typedef struct belongings {
    gesso_buffer buffer, other_buffer;
    gesso_texture texture, other_texture;
} belongings;

static belongings red_belongings(void) {
    const gesso_color red = color_of(RED);
    return (belongings){.buffer = make_buffer(GESSO_BUFFER_STORAGE, &red, sizeof red),
                        .other_buffer = make_buffer(0, NULL, sizeof red),
                        .texture = red_texture(),
                        .other_texture = solid_texture(GREEN)};
}

static void expect_changes_refused(gesso_error_code code, belongings own) {
    EXPECT_REFUSED(code, "", gesso_buffer_write(own.buffer, 0, GESSO_BYTES(green_texel)));
    EXPECT_REFUSED(code, "", gesso_buffer_copy(own.buffer, 0, all_of(own.other_buffer)));
    EXPECT_REFUSED(code, "", write_color(own.texture, GREEN));
    gesso_copy_desc copy = {.source = own.other_texture, .target = own.texture};
    EXPECT_REFUSED(code, "", gesso_texture_copy(&copy));
    EXPECT_REFUSED(code, "", gesso_texture_generate_mips(own.texture));
}

static void show_belongings(gesso_pass pass, belongings own) {
    show_texture(pass, LEFT_HALF, own.texture);
    show_storage(pass, RIGHT_HALF, all_of(own.buffer), all_of(own.buffer));
}

CASE_NEEDING(inside_a_pass, an_open_part_allows_no_copy_to_what_it_uses, STORAGE_IN_DRAWS) {
    const gesso_error_code thread = GESSO_ERROR_THREAD;
    belongings own = red_belongings();
    gesso_copy_desc copy = {.source = own.other_texture, .target = own.texture};
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pass part = gesso_pass_fork(pass);
    show_belongings(part, own);
    EXPECT_REFUSED(thread, "parts", gesso_buffer_copy(own.buffer, 0, all_of(own.other_buffer)));
    EXPECT_REFUSED(thread, "parts", gesso_texture_copy(&copy));
    EXPECT(gesso_buffer_copy(own.other_buffer, 0, all_of(own.buffer)));
    REQUIRE(gesso_pass_end(part));
    EXPECT(gesso_texture_copy(&copy));
    EXPECT_FILLED(end_and_read(pass, target), RED);
    EXPECT_FILLED(read_picture(own.texture), GREEN);
}

CASE_NEEDING(inside_a_pass, a_split_cannot_reorder_two_open_passes, STORAGE_IN_DRAWS) {
    belongings own = red_belongings();
    gesso_texture target = usual_target();
    gesso_pass first = begin_clearing(usual_target());
    gesso_pass second = begin_clearing(target);
    show_belongings(second, own);
    expect_changes_refused(GESSO_ERROR_STATE, own);
    EXPECT(write_color(own.other_texture, BLUE));
    REQUIRE(gesso_pass_end(first));
    show_belongings(second, own);
    EXPECT(write_color(own.texture, GREEN));
    EXPECT_FILLED(end_and_read(second, target), RED);
}
