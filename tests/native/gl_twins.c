/* On OpenGL a view of ETC2 as its sRGB twin is a second texture, which must follow the first. */
#include "harness/harness.h"

#include "gl_fetch.glsl.h"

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
