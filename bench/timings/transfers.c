/* Timings of writes, of mip generation and of format conversion. */
#include "probe.h"

#include <string.h>

enum {
    WRITES = 10000,
    WRITE_BYTES = 64,
    PATCH = 8,
    PATCHES = 1000,
    LARGE = 1024,
    LARGE_TEXELS = LARGE * LARGE
};

static gesso_buffer buffer;
static gesso_texture texture;
static uint8_t white[LARGE_TEXELS * 4];
static uint8_t found[sizeof white];

static void prepare_texture(gesso_format format, uint32_t size, uint32_t mips) {
    memset(white, 0xff, sizeof white);
    texture = gesso_texture_create(
        &(gesso_texture_desc){.format = format, .width = size, .height = size, .mips = mips});
}

static void prepare_buffer(void) {
    memset(white, 0xff, sizeof white);
    buffer = gesso_buffer_create(&(gesso_buffer_desc){.size = (size_t)2 * WRITES * WRITE_BYTES});
}

/* With gaps, so that they cannot become one. */
static gesso_pass buffer_writes_frame(uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        gesso_buffer_write(buffer, 2 * i * WRITE_BYTES, (gesso_bytes){white, WRITE_BYTES});
    }
    return (gesso_pass){0};
}

static bool has_buffer_writes(uint32_t count) {
    const size_t size = (size_t)2 * count * WRITE_BYTES;
    gesso_buffer_read(buffer, 0, (gesso_output){found, size});
    for (size_t i = 0; i < size; i++) {
        if (found[i] != (i / WRITE_BYTES % 2 ? 0 : 0xff)) {
            return false;
        }
    }
    return true;
}

static void prepare_atlas(void) {
    prepare_texture(GESSO_FORMAT_RGBA8, STAGE_SIZE, 1);
}

static gesso_pass texture_writes_frame(uint32_t count) {
    const uint32_t across = STAGE_SIZE / PATCH;
    for (uint32_t i = 0; i < count; i++) {
        const gesso_region patch = {
            .x = i % across * PATCH, .y = i / across * PATCH, .width = PATCH, .height = PATCH};
        gesso_texture_write(texture,
                            &(gesso_write_desc){.region = patch, .data = GESSO_BYTES(white)});
    }
    return (gesso_pass){0};
}

static bool has_patches(uint32_t count) {
    return count_white_pixels(texture, 0) == count * PATCH * PATCH;
}

static void prepare_mips(void) {
    prepare_texture(GESSO_FORMAT_RGBA8, LARGE, GESSO_MIPS_ALL);
    gesso_texture_write(texture, &(gesso_write_desc){.data = GESSO_BYTES(white)});
}

static gesso_pass mips_frame(uint32_t count) {
    (void)count;
    gesso_texture_generate_mips(texture);
    return (gesso_pass){0};
}

static bool has_last_mip(uint32_t count) {
    (void)count;
    return count_white_pixels(texture, gesso_texture_describe(texture).mips - 1) == 1;
}

static void prepare_conversion(void) {
    prepare_texture(GESSO_FORMAT_R8G8B8, LARGE, 1);
}

static gesso_pass conversion_frame(uint32_t count) {
    gesso_texture_write(texture, &(gesso_write_desc){.data = {white, (size_t)count * 3}});
    return (gesso_pass){0};
}

static bool has_converted(uint32_t count) {
    memset(found, 0, sizeof found);
    gesso_texture_read(texture, &(gesso_read_desc){.output = GESSO_OUTPUT(found)});
    return memcmp(found, white, (size_t)count * 3) == 0;
}

const probe transfer_probes[] = {
    {"buffer-writes",
     "write",
     {WRITES},
     prepare_buffer,
     buffer_writes_frame,
     has_buffer_writes,
     NULL},
    {"texture-writes", "write", {PATCHES}, prepare_atlas, texture_writes_frame, has_patches, NULL},
    {"mips", "texel", {LARGE_TEXELS}, prepare_mips, mips_frame, has_last_mip, NULL},
    {"conversion",
     "texel",
     {LARGE_TEXELS},
     prepare_conversion,
     conversion_frame,
     has_converted,
     NULL},
    {0},
};
