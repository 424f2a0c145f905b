#include "asset/image/transcoder.h"

#include <basisu_transcoder.h>
#include <new>

using target = basist::transcoder_texture_format;

struct gso_etc1s {
    basist::basisu_lowlevel_etc1s_transcoder transcoder;
};

// The library's tables are made once, by whichever thread comes first.
static void start_library() {
    [[maybe_unused]] static const bool started = (basist::basisu_transcoder_init(), true);
}

static target target_of(gesso_format format) {
    switch (format) {
    case GESSO_FORMAT_BC1:
        return target::cTFBC1_RGB;
    case GESSO_FORMAT_BC3:
        return target::cTFBC3_RGBA;
    case GESSO_FORMAT_BC5:
        return target::cTFBC5_RG;
    case GESSO_FORMAT_BC7:
        return target::cTFBC7_RGBA;
    case GESSO_FORMAT_ETC2_RGB8:
        return target::cTFETC1_RGB;
    case GESSO_FORMAT_ETC2_RGBA8:
        return target::cTFETC2_RGBA;
    case GESSO_FORMAT_EAC_RG11:
        return target::cTFETC2_EAC_RG11;
    case GESSO_FORMAT_ASTC_4X4:
        return target::cTFASTC_4x4_RGBA;
    default:
        return target::cTFRGBA32;
    }
}

static uint32_t blocks(uint32_t texels) {
    return (texels + 3) / 4;
}

// The library counts its output in blocks, or in texels if it is not compressed.
static uint32_t output_units(const gso_basis_slice *slice) {
    return slice->format == GESSO_FORMAT_RGBA8 ? slice->width * slice->height
                                               : blocks(slice->width) * blocks(slice->height);
}

static const uint8_t *start_of(gesso_bytes bytes) {
    return static_cast<const uint8_t *>(bytes.data);
}

static uint32_t size_of(gesso_bytes bytes) {
    return static_cast<uint32_t>(bytes.size);
}

gesso_error_code gso_etc1s_open(gso_etc1s **decoder, const gso_etc1s_tables *tables) {
    start_library();
    *decoder = new (std::nothrow) gso_etc1s;
    if (!*decoder) {
        return GESSO_ERROR_MEMORY;
    }
    auto &transcoder = (*decoder)->transcoder;
    bool sound =
        transcoder.decode_palettes(tables->endpoint_count, start_of(tables->endpoints),
                                   size_of(tables->endpoints), tables->selector_count,
                                   start_of(tables->selectors), size_of(tables->selectors)) &&
        transcoder.decode_tables(start_of(tables->codes), size_of(tables->codes));
    return sound ? GESSO_OK : GESSO_ERROR_FILE;
}

void gso_etc1s_close(gso_etc1s *decoder) {
    delete decoder;
}

// Only BC7 would have its colours filtered, and so differ from what other devices show.
bool gso_transcode_etc1s(gso_etc1s *decoder, const gso_basis_slice *slice) {
    return decoder->transcoder.transcode_image(
        target_of(slice->format), slice->texels, output_units(slice), start_of(slice->data),
        size_of(slice->data), blocks(slice->width), blocks(slice->height), slice->width,
        slice->height, 0, slice->colour_at, slice->colour_bytes, slice->alpha_at,
        slice->alpha_bytes, basist::cDecodeFlagsNoETC1SChromaFiltering, slice->alpha);
}

bool gso_transcode_uastc(const gso_basis_slice *slice) {
    enum { RED = 0, GREEN = 1, ALPHA = 3 };
    start_library();
    return basist::basisu_lowlevel_uastc_ldr_4x4_transcoder().transcode_image(
        target_of(slice->format), slice->texels, output_units(slice), start_of(slice->data),
        size_of(slice->data), blocks(slice->width), blocks(slice->height), slice->width,
        slice->height, 0, 0, size_of(slice->data), 0, slice->alpha, false, 0, nullptr, 0, RED,
        slice->green_in_alpha ? ALPHA : GREEN);
}
