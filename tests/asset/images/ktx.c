#include "files.h"

#include <string.h>

enum { GL_UNSIGNED_BYTE = 0x1401, GL_UNSIGNED_SHORT = 0x1403, GL_4444 = 0x8033 };
enum { GL_RED = 0x1903, GL_RGB = 0x1907, GL_RGBA = 0x1908, GL_LUMINANCE_ALPHA = 0x190A };
enum { VK_R8 = 9, VK_R8G8 = 16, VK_R8G8B8_SRGB = 29, VK_BC1_RGB = 131, ZSTD = 2, ZLIB = 3 };

typedef struct ktx_desc {
    uint32_t type, format, internal; /* KTX 2 has only `format` */
    uint32_t width, height, depth, elements, faces, levels;
    const char *key, *value;
    bool big_endian;
    uint32_t scheme, expanded_bytes, model, transfer_and_flags;
} ktx_desc;

static void add_counts(test_file *file, ktx_desc desc) {
    add_words(file, WORDS(desc.width, desc.height, desc.depth, desc.elements,
                          desc.faces ? desc.faces : 1, desc.levels));
}

/* Adds the entry, if there is one, and puts its size at `size_at`. */
static void add_metadata(test_file *file, ktx_desc desc, size_t size_at) {
    size_t start = file->size;
    if (desc.key) {
        add_words(file, WORDS((uint32_t)(strlen(desc.key) + strlen(desc.value) + 2)));
        add_bytes(file, (gesso_bytes){desc.key, strlen(desc.key) + 1});
        add_bytes(file, (gesso_bytes){desc.value, strlen(desc.value) + 1});
        file->size = (file->size + 3) / 4 * 4;
    }
    set_word(file, size_at, (uint32_t)(file->size - start));
}

static test_file ktx1(ktx_desc desc, uint32_t image_size, gesso_bytes texels) {
    test_file file = file_of_text("\xABKTX 11\xBB\r\n\x1A\n");
    file.big_endian = desc.big_endian;
    add_words(&file, WORDS(0x04030201, desc.type, 1, desc.format,
                           desc.internal ? desc.internal : desc.format, desc.format));
    add_counts(&file, desc);
    file.size += 4;
    add_metadata(&file, desc, 60);
    add_words(&file, &image_size, 1);
    add_bytes(&file, texels);
    return file;
}

static test_file ktx2(ktx_desc desc, gesso_bytes level) {
    test_file file = file_of_text("\xABKTX 20\xBB\r\n\x1A\n");
    add_words(&file, WORDS(desc.format, 1));
    add_counts(&file, desc);
    uint32_t size = (uint32_t)level.size;
    add_words(&file, WORDS(desc.scheme, 104, 28, 132, 0, 0, 0, 0, 0));
    add_words(&file, WORDS(0, 0, size, 0, desc.scheme ? desc.expanded_bytes : size, 0));
    add_words(&file, WORDS(28, 0, 0x180002, desc.model | desc.transfer_and_flags << 16, 0, 0, 0));
    add_metadata(&file, desc, 60);
    set_word(&file, 80, (uint32_t)file.size);
    add_bytes(&file, level);
    return file;
}

CASE_WITHOUT_DEVICE(ktx, version_1_has_padding_and_both_byte_orders) {
    ktx_desc desc = {.type = GL_UNSIGNED_BYTE, .format = GL_RGB, .width = 1, .height = 2};
    gesso_bytes widened = BYTES(1, 2, 3, 255, 4, 5, 6, 255);
    expect_image_texels(ktx1(desc, 8, BYTES(1, 2, 3, 0, 4, 5, 6, 0)), GESSO_FORMAT_RGBA8, widened);
    desc.internal = 0x8C41;
    test_file tight = ktx1(desc, 6, BYTES(1, 2, 3, 4, 5, 6));
    expect_image_texels(tight, GESSO_FORMAT_RGBA8_SRGB, widened);
    EXPECT(decoded(tight).wants_mips);

    desc = (ktx_desc){.type = GL_UNSIGNED_SHORT, .format = GL_RED, .width = 2, .big_endian = true};
    expect_image_texels(ktx1(desc, 4, BYTES(1, 2, 3, 4)), GESSO_FORMAT_R16, BYTES(2, 1, 4, 3));
    desc.format = GL_LUMINANCE_ALPHA;
    desc.width = 1;
    expect_image_texels(ktx1(desc, 4, BYTES(1, 2, 3, 4)), GESSO_FORMAT_RGBA16,
                        BYTES(2, 1, 2, 1, 2, 1, 4, 3));
    desc.type = GL_4444;
    expect_refusal(ktx1(desc, 4, BYTES(0, 0, 0, 0)), GESSO_ERROR_FILE, "0x8033 0x190A");
    desc.format = GL_RGBA;
    expect_image_texels(ktx1(desc, 4, BYTES(0x12, 0x34, 0, 0)), GESSO_FORMAT_RGBA8,
                        BYTES(17, 34, 51, 68));
}

CASE_WITHOUT_DEVICE(ktx, version_1_counts_one_face_of_a_plain_cube) {
    ktx_desc desc = {.type = GL_UNSIGNED_BYTE,
                     .format = GL_RED,
                     .width = 2,
                     .height = 2,
                     .faces = 6,
                     .levels = 2};
    test_file file = ktx1(desc, 8, BYTES(0));
    add_counting(&file, 1, 47);
    add_words(&file, WORDS(4));
    add_counting(&file, 100, 24);
    gesso_image cube = decoded(file);
    EXPECT(cube.kind == GESSO_TEXTURE_CUBE && cube.mips == 2 && !cube.wants_mips);
    EXPECT_EQ(first_byte(&cube, 0, 3), 24);
    EXPECT_EQ(first_byte(&cube, 1, 5), 120);
    expect_refusal(patched(file, 48, 1), GESSO_ERROR_FILE, "level 0 8 48");
    expect_refusal(patched(file, 52, 5), GESSO_ERROR_FILE, "5 faces");
    expect_refusal(patched(file, 12, 7), GESSO_ERROR_FILE, "byte order");
    expect_truncations_repaired(file, 1, "only 1 of its 2 levels");
    EXPECT_EQ(repaired(patched(file, 56, 3), "claims 3 levels allows 2").mips, 2);
}

CASE_WITHOUT_DEVICE(ktx, texels_are_turned_and_blocks_are_flagged) {
    gesso_bytes eight = BYTES(1, 2, 3, 4, 5, 6, 7, 8);
    ktx_desc desc = {.format = VK_R8, .width = 2, .height = 2, .depth = 2, .key = "KTXorientation"};
    desc.value = "rui";
    expect_image_texels(ktx2(desc, eight), GESSO_FORMAT_R8, BYTES(3, 4, 1, 2, 7, 8, 5, 6));
    EXPECT(!decoded(ktx2(desc, eight)).bottom_up);
    desc.value = "ldo";
    expect_image_texels(ktx2(desc, eight), GESSO_FORMAT_R8, BYTES(6, 5, 8, 7, 2, 1, 4, 3));

    desc = (ktx_desc){
        .internal = 0x83F1, .width = 4, .height = 4, .key = "KTXorientation", .value = "S=r,T=u"};
    expect_image_texels(ktx1(desc, 8, eight), GESSO_FORMAT_BC1, eight);
    gesso_image blocks = decoded(ktx1(desc, 8, eight));
    EXPECT(blocks.bottom_up && !blocks.right_to_left);

    desc = (ktx_desc){.format = VK_R8G8, .width = 1, .key = "KTXswizzle", .value = "g1r0"};
    expect_image_texels(ktx2(desc, BYTES(1, 2)), GESSO_FORMAT_RGBA8, BYTES(2, 255, 1, 0));
    desc.format = VK_BC1_RGB;
    desc.value = "bgra";
    blocks = decoded(ktx2(desc, eight));
    EXPECT_TEXT(blocks.swizzle, "bgr1");
    desc.value = "rgbx";
    expect_refusal(ktx2(desc, eight), GESSO_ERROR_FILE, "KTXswizzle");
}

CASE_WITHOUT_DEVICE(ktx, version_2_expands_zstd_and_zlib) {
    /* A frame of one block that repeats 7 six times, and a stream that stores 1, 2 and 3. */
    gesso_bytes zstd = BYTES(0x28, 0xB5, 0x2F, 0xFD, 0x20, 6, 6 << 3 | 3, 0, 0, 7);
    gesso_bytes zlib = BYTES(0x78, 1, 1, 3, 0, 0xFC, 0xFF, 1, 2, 3, 0, 13, 0, 7);
    ktx_desc desc = {.format = VK_R8G8B8_SRGB, .width = 2, .scheme = ZSTD, .expanded_bytes = 6};
    expect_image_texels(ktx2(desc, zstd), GESSO_FORMAT_RGBA8_SRGB,
                        BYTES(7, 7, 7, 255, 7, 7, 7, 255));
    expect_refusal(ktx2(desc, zlib), GESSO_ERROR_FILE, "zstd");

    desc = (ktx_desc){.format = VK_R8, .width = 3, .scheme = ZLIB, .expanded_bytes = 3};
    expect_image_texels(ktx2(desc, zlib), GESSO_FORMAT_R8, BYTES(1, 2, 3));
    desc.width = desc.expanded_bytes = 4;
    expect_refusal(ktx2(desc, zlib), GESSO_ERROR_FILE, "too little");
    desc.width = desc.height = 16384;
    desc.expanded_bytes = 1 << 28;
    expect_refusal(ktx2(desc, zlib), GESSO_ERROR_FILE, "14 cannot expand");
}

CASE_WITHOUT_DEVICE(ktx, version_2_is_read_or_refused_by_name) {
    test_file any =
        ktx2((ktx_desc){.format = 37, .width = 1, .transfer_and_flags = 0x102}, BYTES(1, 2, 3, 4));
    gesso_image image = decoded(any);
    EXPECT(image.format == GESSO_FORMAT_RGBA8_SRGB && image.premultiplied && image.height == 1);
    expect_image_texels(ktx2((ktx_desc){.format = 5, .width = 1}, BYTES(0x1F, 0)),
                        GESSO_FORMAT_RGBA8, BYTES(255, 0, 0, 255));
    expect_image_texels(ktx2((ktx_desc){.format = 90, .width = 1}, BYTES(1, 2, 3, 4, 5, 6)),
                        GESSO_FORMAT_RGBA16F, BYTES(1, 2, 3, 4, 5, 6, 0, 0x3C));

    expect_repair(patched(any, 36, 0), "0 faces", BYTES(1, 2, 3, 4));
    expect_repair(patched(any, 40, 2), "claims 2 levels", BYTES(1, 2, 3, 4));
    expect_refusal(patched(any, 44, 1), GESSO_ERROR_FILE, "ETC1S BasisLZ");
    expect_refusal(patched(any, 12, 1000054001), GESSO_ERROR_UNSUPPORTED, "PVRTC");
    expect_refusal(patched(any, 12, 112), GESSO_ERROR_UNSUPPORTED, "R64_FLOAT");
    expect_refusal(patched(any, 44, 9), GESSO_ERROR_UNSUPPORTED, "supercompression 9");
    expect_refusal(patched(any, 88, 3), GESSO_ERROR_FILE, "level 0 3 4");
    expect_refusal(patched(any, 84, UINT32_MAX), GESSO_ERROR_FILE, "truncated");
    expect_refusal(patched(any, 80, 0), GESSO_ERROR_FILE, "header");
    expect_truncations_refused(any);
}
