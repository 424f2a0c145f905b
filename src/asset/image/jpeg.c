/* JPEG, through libjpeg-turbo with its exact transform and smooth upsampling. */
#include "asset/image/jpeg.h"

#include <gesso/memory.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

/* These need stdio.h, and each other, in this order. */
#include <jpeglib.h>

#include <jerror.h>

enum { TEXEL_BYTES = 4, STRIP_ROWS = 96, CACHE_LINE_BYTES = 64 };

typedef struct decoder {
    struct jpeg_decompress_struct state;
    struct jpeg_error_mgr errors;
    jmp_buf failed;
    const gso_reader *reader;
    bool lacks_end, warned;
} decoder;

static void give_up(j_common_ptr state) {
    decoder *owner = state->client_data;
    char message[JMSG_LENGTH_MAX];
    state->err->format_message(state, message);
    if (state->err->msg_code == JERR_OUT_OF_MEMORY) {
        gso_refuse(owner->reader, GESSO_ERROR_MEMORY, "out of memory to decode it");
    } else {
        gso_refuse(owner->reader, GESSO_ERROR_FILE,
                   "the file is damaged or of an unsupported kind (%s)", message);
    }
    longjmp(owner->failed, 1);
}

/*
 * After these warnings the library would make up pixels. The rest are harmless oddities, of which
 * the first is passed on.
 */
static void judge_warning(j_common_ptr state, int level) {
    decoder *owner = state->client_data;
    int code = state->err->msg_code;
    if (level >= 0 || (code == JWRN_JPEG_EOF && owner->lacks_end)) {
        return;
    }
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC ||
        code == JWRN_JPEG_EOF) {
        give_up(state);
    }
    if (!owner->warned) {
        char message[JMSG_LENGTH_MAX];
        state->err->format_message(state, message);
        owner->warned = gso_repaired(owner->reader, "libjpeg passed over a fault (%s)", message);
    }
}

/* A file that is cut between two scans decodes, but with channels or detail left out. */
static bool has_every_scan(j_decompress_ptr state) {
    bool whole = true;
    for (int channel = 0; channel < state->num_components; channel++) {
        whole &= state->comp_info[channel].quant_table != NULL;
        for (size_t i = 0; state->coef_bits && i < DCTSIZE2; i++) {
            whole &= state->coef_bits[channel][i] == 0;
        }
    }
    return whole;
}

/* Adobe's programs, which set the custom, store each ink inverted. */
static void convert_inks(uint8_t *texels, size_t count) {
    for (uint8_t *texel = texels; texel < texels + count * TEXEL_BYTES; texel += TEXEL_BYTES) {
        for (size_t i = 0; i < 3; i++) {
            texel[i] = (uint8_t)((texel[i] * texel[3] + UINT8_MAX / 2) / UINT8_MAX);
        }
        texel[3] = UINT8_MAX;
    }
}

static void read_strip(j_decompress_ptr state, uint8_t *rows, uint32_t count, size_t pitch) {
    JSAMPROW starts[STRIP_ROWS];
    for (size_t row = 0; row < count; row++) {
        starts[row] = rows + row * pitch;
    }
    for (uint32_t done = 0; done < count;) {
        done += jpeg_read_scanlines(state, starts + done, count - done);
    }
    for (size_t row = 0; state->out_color_space == JCS_CMYK && row < count; row++) {
        convert_inks(starts[row], state->output_width);
    }
}

/* A picture is put upright a strip at a time, while that is still in the cache. */
static void read_rows(j_decompress_ptr state, const gesso_image *image, gso_orientation stored) {
    size_t pitch = (size_t)image->width * TEXEL_BYTES;
    uint8_t *strip = NULL;
    if (stored.sideways || stored.bottom_up || stored.right_to_left) {
        /* With an odd number of lines to a row, a column's texels do not evict each other. */
        pitch = ((pitch / CACHE_LINE_BYTES + 1) | 1) * CACHE_LINE_BYTES;
        strip = state->mem->alloc_large((j_common_ptr)state, JPOOL_IMAGE, STRIP_ROWS * pitch);
        /* The library writes aligned rows past the cache. */
        strip += TEXEL_BYTES;
    }
    for (uint32_t first = 0; first < image->height; first += STRIP_ROWS) {
        uint32_t count = image->height - first < STRIP_ROWS ? image->height - first : STRIP_ROWS;
        read_strip(state, strip ? strip : (uint8_t *)image->data + first * pitch, count, pitch);
        if (strip) {
            gso_place_strip(image, image->data, (gso_strip){strip, first, count, pitch}, stored);
        }
    }
}

static bool run_decoder(decoder *with, gesso_bytes file, gso_orientation stored) {
    if (setjmp(with->failed)) {
        return false;
    }
    j_decompress_ptr state = &with->state;
    gesso_image *image = with->reader->image;
    jpeg_create_decompress(state);
    jpeg_mem_src(state, file.data, (unsigned long)file.size);
    jpeg_read_header(state, TRUE);
    if (state->image_width != image->width || state->image_height != image->height) {
        return gso_damaged(with->reader, "it gives two different sizes");
    }
    state->out_color_space = state->num_components == 4 ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(state);
    if (with->lacks_end && !has_every_scan(state)) {
        return gso_truncated(with->reader);
    }
    if (!gso_take_texel_memory(with->reader, image->size)) {
        return false;
    }
    read_rows(state, image, stored);
    return true;
}

static bool decode(const gso_reader *reader, const gso_jpeg *found, gesso_bytes file) {
    gso_orientation stored =
        reader->options->ignore_exif ? (gso_orientation){0} : found->orientation;
    decoder with = {.reader = reader, .lacks_end = found->lacks_end};
    with.state.client_data = &with;
    with.state.err = jpeg_std_error(&with.errors);
    with.errors.error_exit = give_up;
    with.errors.emit_message = judge_warning;
    bool decoded = run_decoder(&with, file, stored);
    jpeg_destroy_decompress(&with.state);
    if (decoded && stored.sideways) {
        gso_exchange_sides(reader->image);
    }
    return decoded;
}

/* The library needs the height before the data. */
static bool decode_with_late_height(const gso_reader *reader, const gso_jpeg *file) {
    uint8_t *copy = gso_reader_allocate_raw(reader, reader->size);
    if (!copy) {
        return false;
    }
    memcpy(copy, reader->bytes, reader->size);
    copy[file->frame_at + GSO_JPEG_HEIGHT] = (uint8_t)(reader->image->height >> 8);
    copy[file->frame_at + GSO_JPEG_HEIGHT + 1] = (uint8_t)reader->image->height;
    bool decoded = decode(reader, file, (gesso_bytes){copy, reader->size});
    gesso_free(copy);
    return decoded;
}

bool gso_decode_jpeg(gso_reader *reader) {
    gso_jpeg file;
    bool decoded =
        gso_check_jpeg(reader, &file) &&
        (file.late_height ? decode_with_late_height(reader, &file)
                          : decode(reader, &file, (gesso_bytes){reader->bytes, reader->size}));
    if (file.lacks_end) {
        gso_blame_truncation(reader);
    }
    return decoded && (!file.lacks_end || gso_repaired(reader, "its end marker is missing"));
}
