/* JPEG files, written here. tests/demo checks real ones against libjpeg. */
#include "files.h"

enum { BASELINE = 0xC0, PROGRESSIVE = 0xC2 };

#define END_MARKER BYTES(0xFF, 0xD9)
#define THREE_GREYS BYTES(128, 128, 128, 255, 128, 128, 128, 255, 128, 128, 128, 255)

/* One pixel wide, and flat grey: each Huffman table has the single code 0, for a value of 0. */
static test_file grey_header(uint8_t kind, uint8_t height) {
    test_file file = file_of_text("\xFF\xD8");
    add_bytes(&file, BYTES(0xFF, 0xDB, 0, 67, 0));
    add_counting(&file, 1, 64);
    add_bytes(&file, BYTES(0xFF, kind, 0, 11, 8, 0, height, 0, 1, 1, 1, 0x11, 0));
    for (uint8_t table = 0; table <= 0x10; table += 0x10) {
        add_bytes(&file, BYTES(0xFF, 0xC4, 0, 20, table, 1));
        file.size += 16;
    }
    return file;
}

/* Of one block's coefficients, from `first` to `last`. */
static void add_scan(test_file *file, uint8_t first, uint8_t last) {
    add_bytes(file,
              BYTES(0xFF, 0xDA, 0, 8, 1, 1, 0, first, last, 0, last - first == 63 ? 0x3F : 0x7F));
}

CASE_WITHOUT_DEVICE(jpeg, can_give_its_height_last) {
    test_file file = grey_header(BASELINE, 0);
    add_scan(&file, 0, 63);
    add_bytes(&file, BYTES(0xFF, 0xDC, 0, 4, 0, 3, 0xFF, 0xD9));
    expect_image_texels(file, GESSO_FORMAT_RGBA8, THREE_GREYS);
    expect_truncations_repaired(file, 2, "end marker");
    file.bytes[file.size - 3] = 200; /* rows, for which it has no data */
    expect_refusal(file, GESSO_ERROR_FILE, "premature end");
}

CASE_WITHOUT_DEVICE(jpeg, can_lack_its_end_marker_but_not_a_scan) {
    test_file file = grey_header(PROGRESSIVE, 3);
    add_scan(&file, 0, 0);
    add_scan(&file, 1, 63);
    add_bytes(&file, END_MARKER);
    expect_image_texels(file, GESSO_FORMAT_RGBA8, THREE_GREYS);
    expect_truncations_repaired(file, 2, "end marker");
}

CASE_WITHOUT_DEVICE(jpeg, stray_bytes_between_segments_are_a_warning) {
    test_file file = grey_header(BASELINE, 3);
    add_bytes(&file, BYTES(1, 2));
    add_scan(&file, 0, 63);
    add_bytes(&file, END_MARKER);
    expect_repair(file, "2 extraneous bytes", THREE_GREYS);
}

static test_file frame_alone(uint8_t code, uint8_t bits, uint8_t side_in_256s) {
    test_file file = file_of_text("\xFF\xD8");
    add_bytes(&file,
              BYTES(0xFF, code, 0, 11, bits, side_in_256s, 1, side_in_256s, 1, 1, 1, 0x11, 0));
    add_bytes(&file, END_MARKER);
    return file;
}

CASE_WITHOUT_DEVICE(jpeg, other_kinds_are_refused_by_name) {
    expect_refusal(frame_alone(0xC1, 12, 0), GESSO_ERROR_UNSUPPORTED, "12-bit JPEG");
    expect_refusal(frame_alone(0xC3, 8, 0), GESSO_ERROR_UNSUPPORTED, "lossless");
    expect_refusal(frame_alone(0xC9, 8, 0), GESSO_ERROR_UNSUPPORTED, "arithmetic");
    expect_refusal(frame_alone(BASELINE, 8, 32), GESSO_ERROR_FILE, "too little 8193x8193");
    expect_refusal(frame_alone(BASELINE, 8, 0), GESSO_ERROR_FILE, "no picture");
}
