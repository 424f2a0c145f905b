#include "specimens.h"

#include "asset/image/decode.h"

enum { RIFF_SIZE = 4, EXTENDED_FLAGS = 20, ANIMATED = 2 };

static void need_libwebp(void) {
    if (!gso_reads_webp()) {
        SKIP("this build lacks libwebp");
    }
}

CASE_WITHOUT_DEVICE(webp, lossless_is_exact_even_where_it_is_clear) {
    need_libwebp();
    gesso_image image = decoded(SPECIMEN("lossless.webp"));
    EXPECT_EQ(image.format, GESSO_FORMAT_RGBA8);
    EXPECT_PICTURE(picture_in(&image, 0, 0), specimen_picture(true));
}

/* Colours have half the resolution, so only a tile's middle is clear of its neighbours. */
CASE(webp, lossy_has_exact_alpha_and_becomes_a_texture) {
    need_libwebp();
    picture expected = specimen_picture(true);
    picture found = read_picture(gesso_texture_load(SPECIMEN_PATH("lossy.webp"), NULL));
    for (int32_t tile = 0; tile < 6; tile++) {
        int32_t x = tile % 3 * 4 + 1;
        int32_t y = tile / 3 * 4 + 1;
        EXPECT_PIXEL_NEAR(found, x, y, pixel_at(expected, x, y), 6);
        EXPECT_EQ(pixel_at(found, x, y) & 0xFF, pixel_at(expected, x, y) & 0xFF);
    }
}

CASE_WITHOUT_DEVICE(webp, faults_are_repaired_or_named) {
    need_libwebp();
    test_file file = SPECIMEN("lossless.webp");
    gesso_image image = repaired(patched(file, RIFF_SIZE, 5000), "shorter than its header");
    EXPECT_PICTURE(picture_in(&image, 0, 0), specimen_picture(true));
    expect_refusal(patched(file, 20, 0), GESSO_ERROR_FILE, "WebP does not decode");
    for (file.size -= 2; file.size > 0; file.size--) {
        expect_refusal(file, GESSO_ERROR_FILE, "truncated");
    }
    expect_refusal(patched(SPECIMEN("lossy.webp"), EXTENDED_FLAGS, ANIMATED),
                   GESSO_ERROR_UNSUPPORTED, "animated WebP");
}
