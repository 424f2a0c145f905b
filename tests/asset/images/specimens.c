#include "specimens.h"

#include "asset/image/decode.h"

picture specimen_picture(bool with_alpha) {
    const rgba tiles[] = {
        RED, GREEN, BLUE, YELLOW, with_alpha ? 0x00FFFF80 : CYAN, with_alpha ? 0xFFFFFF00 : WHITE};
    picture whole = blank_picture(SPECIMEN_WIDTH, SPECIMEN_HEIGHT, NOTHING);
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        paint(whole, AREA(i % 3 * 4, i / 3 * 4, 4, 4), tiles[i]);
    }
    return whole;
}

picture picture_in(const gesso_image *image, uint32_t level, uint32_t layer) {
    REQUIRE(image->format == GESSO_FORMAT_RGBA8 || image->format == GESSO_FORMAT_RGBA8_SRGB);
    gesso_bytes texels = gesso_image_texels(image, level, layer);
    size_t width = image->width >> level ? image->width >> level : 1;
    picture found = blank_picture((int32_t)width, (int32_t)(texels.size / 4 / width), NOTHING);
    for (size_t i = 0; i < texels.size / 4; i++) {
        const uint8_t *texel = (const uint8_t *)texels.data + 4 * i;
        found.pixels[i] = RGBA(texel[0], texel[1], texel[2], texel[3]);
    }
    return found;
}

static void expect_read_or_named(test_file file, bool is_read, const char *library) {
    if (is_read) {
        EXPECT_EQ(decoded(file).width, SPECIMEN_WIDTH);
    } else {
        expect_refusal(file, GESSO_ERROR_UNSUPPORTED, library);
    }
}

CASE_WITHOUT_DEVICE(images, a_missing_codec_is_named) {
    expect_read_or_named(SPECIMEN("lossy.webp"), gso_reads_webp(), "WebP without libwebp");
    expect_read_or_named(SPECIMEN("etc1s_alpha.ktx2"), gso_reads_basis(),
                         "ETC1S without transcoder");
    expect_read_or_named(SPECIMEN("uastc_alpha.ktx2"), gso_reads_basis(),
                         "UASTC without transcoder");
}
