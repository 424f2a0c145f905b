/* OpenGL has no view of ETC2 as its sRGB twin, so a stand-in is sampled, and must be kept current.
 */
#include "harness/harness.h"

#include "gl_fetch.glsl.h"
#include "gl_marked.glsl.h"

enum { BLOCK = 4, WIDTH = 3 * BLOCK };

/* A red, a green and a blue block. */
static const uint8_t blocks[3][8] = {{0x88, 0, 0}, {0, 0x88, 0}, {0, 0, 0x88}};

static gesso_texture make_row(gesso_format format, gesso_bytes data) {
    return gesso_texture_create(
        &(gesso_texture_desc){.format = format, .width = WIDTH, .height = BLOCK, .data = data});
}

static gesso_region block_at(uint32_t index) {
    return (gesso_region){.x = index * BLOCK, .width = BLOCK, .height = BLOCK};
}

static void write_block(gesso_texture texture, uint32_t index) {
    EXPECT(gesso_texture_write(texture, &(gesso_write_desc){.region = block_at(index),
                                                            .data = GESSO_BYTES(blocks[index])}));
}

static picture sample(gesso_texture texture) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, WIDTH, BLOCK);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(gl_fetch_shader));
    gesso_texture_activate(pass, GL_FETCH_SOURCE, texture, GESSO_DEFAULT_SAMPLER);
    draw_cover(pass, GESSO_NO_BYTES);
    return end_and_read(pass, target);
}

CASE(gl_twins, a_view_follows_writes_and_copies) {
    gesso_texture whole = make_row(GESSO_FORMAT_ETC2_RGB8_SRGB, GESSO_BYTES(blocks));
    gesso_texture pieced = make_row(GESSO_FORMAT_ETC2_RGB8, GESSO_NO_BYTES);
    write_block(pieced, 0);
    gesso_texture view = gesso_texture_view(
        &(gesso_view_desc){.texture = pieced, .format = GESSO_FORMAT_ETC2_RGB8_SRGB});
    /* 0x88 and the smallest modifier make 138, which is 65 in linear light. */
    EXPECT_PIXEL_NEAR(sample(view), 0, 0, RGBA(65, 0, 0, 255), 1);

    write_block(pieced, 1);
    EXPECT(gesso_texture_copy(&(gesso_copy_desc){
        .source = whole, .region = block_at(2), .target = pieced, .x = 2 * BLOCK}));
    EXPECT_PICTURE(sample(view), sample(whole));
    EXPECT_BYTES(read_texels(pieced, (gesso_region){0}), blocks, sizeof blocks);
}

/* Draws each of two textures to a row of its own, in draws that can merge. */
static picture sample_per_draw(gesso_texture first, gesso_texture second) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, WIDTH, 2);
    gesso_mesh square = square_mesh();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, make_pipeline(gl_marked_shader));
    for (int row = 0; row < 2; row++) {
        gl_marked_draw data = {.row = (float)row};
        gesso_texture_activate(pass, GL_MARKED_SOURCE, row ? second : first, GESSO_DEFAULT_SAMPLER);
        gesso_draw(pass, square, GESSO_BYTES(data));
    }
    return end_and_read(pass, target);
}

CASE(per_draw_twins, a_view_and_its_texture_are_told_apart_and_follow_writes) {
    gesso_texture plain = make_row(GESSO_FORMAT_ETC2_RGB8, GESSO_NO_BYTES);
    gesso_texture view = gesso_texture_view(
        &(gesso_view_desc){.texture = plain, .format = GESSO_FORMAT_ETC2_RGB8_SRGB});
    write_block(plain, 0);
    picture before = sample_per_draw(plain, view);
    EXPECT_PIXEL_NEAR(before, 0, 0, RGBA(138, 2, 2, 255), 1);
    EXPECT_PIXEL_NEAR(before, 0, 1, RGBA(65, 0, 0, 255), 1);

    write_block(plain, 1);
    picture after = sample_per_draw(plain, view);
    EXPECT_PIXEL_NEAR(after, BLOCK, 0, RGBA(2, 138, 2, 255), 1);
    EXPECT_PIXEL_NEAR(after, BLOCK, 1, RGBA(0, 65, 0, 255), 1);
}
