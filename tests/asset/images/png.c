/* PNG files of every kind, written here with uncompressed data. */
#include "files.h"

#include "os/os.h"

#include <gesso/memory.h>
#include <stdlib.h>
#include <string.h>

enum { GREY = 0, COLOUR = 2, INDEXED = 3, GREY_ALPHA = 4, COLOUR_ALPHA = 6 };
enum { FILTERS = 5, PALETTE_ENTRIES = 13, TRANSLUCENT_ENTRIES = 3, MOST_ROW_BYTES = 128 };

typedef struct png_kind {
    uint8_t type, depth;
    bool interlaced, transparent;
    uint8_t width, height;
} png_kind;

static uint32_t channels_of(png_kind kind) {
    return (kind.type == COLOUR || kind.type == COLOUR_ALPHA ? 3U : 1U) + (kind.type >= GREY_ALPHA);
}

/* The first pixel, which is the transparent one, differs from the second in one channel only. */
static uint32_t sample_of(png_kind kind, uint32_t x, uint32_t y, uint32_t channel) {
    uint32_t seed = (x == 1 && channel != 1 ? 0 : x) + 16 * y + 256 * channel + 1;
    return seed * seed * 2654435761U >> (32 - kind.depth);
}

static uint8_t palette_value(uint32_t index, uint32_t channel) {
    return (uint8_t)(17 * index + 3 * channel + 1);
}

static uint32_t expected_value(png_kind kind, uint32_t x, uint32_t y, uint32_t channel) {
    uint32_t first = sample_of(kind, x, y, 0);
    uint32_t white = kind.depth == 16 ? UINT16_MAX : UINT8_MAX;
    if (kind.type == INDEXED && channel == 3) {
        return kind.transparent && first < TRANSLUCENT_ENTRIES ? palette_value(first, 3) : white;
    }
    if (kind.type == INDEXED) {
        return first < PALETTE_ENTRIES ? palette_value(first, channel) : 0;
    }
    uint32_t channels = channels_of(kind);
    if (channel < 3 || kind.type >= GREY_ALPHA) {
        uint32_t stored = channel == 3 ? channels - 1 : channels < 3 ? 0 : channel;
        return sample_of(kind, x, y, stored) * (white / ((1U << kind.depth) - 1));
    }
    bool clear = kind.transparent;
    for (uint32_t i = 0; i < channels; i++) {
        clear &= sample_of(kind, x, y, i) == sample_of(kind, 0, 0, i);
    }
    return clear ? 0 : white;
}

static int prediction(uint32_t filter, int left, int up, int corner) {
    int nearest = abs(up - corner) <= abs(left - corner) ? left : up;
    int estimate = left + up - corner;
    nearest = abs(estimate - nearest) <= abs(estimate - corner) ? nearest : corner;
    return (const int[FILTERS]){0, left, up, (left + up) / 2, nearest}[filter];
}

/* `grid` is the first x and y, and then the step in each. */
static void add_pass(test_file *rows, png_kind kind, const uint8_t grid[4]) {
    uint8_t both[2][MOST_ROW_BYTES] = {{0}};
    size_t back = (channels_of(kind) * kind.depth + 7) / 8;
    for (uint32_t y = grid[1], turn = 0; y < kind.height && grid[0] < kind.width;
         y += grid[3], turn ^= 1) {
        uint8_t *row = memset(both[turn], 0, MOST_ROW_BYTES);
        const uint8_t *above = both[turn ^ 1];
        size_t bits = 0;
        for (uint32_t x = grid[0]; x < kind.width; x += grid[2]) {
            for (uint32_t i = 0; i < channels_of(kind) * kind.depth; i++, bits++) {
                uint32_t sample = sample_of(kind, x, y, i / kind.depth);
                uint32_t bit = sample >> (kind.depth - 1 - i % kind.depth) & 1;
                row[bits / 8] |= (uint8_t)(bit << (7 - bits % 8));
            }
        }
        uint8_t coded[MOST_ROW_BYTES] = {(uint8_t)((y + grid[2]) % FILTERS)};
        for (size_t at = 0; at * 8 < bits; at++) {
            int left = at < back ? 0 : row[at - back];
            int corner = at < back ? 0 : above[at - back];
            coded[1 + at] = (uint8_t)(row[at] - prediction(coded[0], left, above[at], corner));
        }
        add_bytes(rows, (gesso_bytes){coded, 1 + (bits + 7) / 8});
    }
}

static test_file rows_of(png_kind kind) {
    static const uint8_t ADAM7[7][4] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                                        {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    test_file rows = file_of_text("");
    for (size_t i = 0; i < (kind.interlaced ? COUNT_OF(ADAM7) : 1); i++) {
        add_pass(&rows, kind, kind.interlaced ? ADAM7[i] : (const uint8_t[]){0, 0, 1, 1});
    }
    return rows;
}

static void add_chunk(test_file *file, const char *type, gesso_bytes data) {
    add_words(file, WORDS((uint32_t)data.size));
    size_t start = file->size;
    add_bytes(file, (gesso_bytes){type, 4});
    add_bytes(file, data);
    uint32_t sum = UINT32_MAX;
    for (size_t bit = 8 * start; bit < 8 * file->size; bit++) {
        sum = sum >> 1 ^ ((sum ^ (uint32_t)file->bytes[bit / 8] >> bit % 8) & 1 ? 0xEDB88320 : 0);
    }
    add_words(file, WORDS(~sum));
}

static test_file png_header(png_kind kind) {
    test_file file = file_of_text("\x89PNG\r\n\x1A\n");
    file.big_endian = true;
    add_chunk(&file, "IHDR",
              BYTES(0, 0, 0, kind.width, 0, 0, 0, kind.height, kind.depth, kind.type, 0, 0,
                    kind.interlaced));
    return file;
}

static void add_colours(test_file *file, png_kind kind) {
    uint8_t palette[PALETTE_ENTRIES][3];
    uint8_t key[3][2];
    for (uint32_t i = 0; i < 3; i++) {
        for (uint32_t index = 0; index < PALETTE_ENTRIES; index++) {
            palette[index][i] = palette_value(index, i);
        }
        key[i][0] = (uint8_t)(sample_of(kind, 0, 0, i) >> 8);
        key[i][1] = (uint8_t)sample_of(kind, 0, 0, i);
    }
    if (kind.type == INDEXED) {
        add_chunk(file, "PLTE", GESSO_BYTES(palette));
    }
    if (kind.transparent && kind.type == INDEXED) {
        add_chunk(file, "tRNS",
                  BYTES(palette_value(0, 3), palette_value(1, 3), palette_value(2, 3)));
    } else if (kind.transparent && kind.type < GREY_ALPHA) {
        add_chunk(file, "tRNS", (gesso_bytes){key, sizeof key[0] * channels_of(kind)});
    }
}

/* One stored block, over three chunks. The stream's own checksum is not looked at. */
static test_file with_rows(test_file file, test_file rows) {
    uint8_t low = (uint8_t)rows.size;
    uint8_t high = (uint8_t)(rows.size >> 8);
    add_chunk(&file, "IDAT", BYTES(0x78, 1, 1, low, high, (uint8_t)~low, (uint8_t)~high));
    add_chunk(&file, "IDAT", (gesso_bytes){rows.bytes, rows.size});
    add_chunk(&file, "IDAT", BYTES(0, 0, 0, 0));
    add_chunk(&file, "IEND", (gesso_bytes){"", 0});
    return file;
}

static void expect_kind(png_kind kind, test_file rows) {
    test_file file = png_header(kind);
    add_colours(&file, kind);
    gesso_image image = decoded(with_rows(file, rows));
    REQUIRE(image.format == (kind.depth == 16 ? GESSO_FORMAT_RGBA16 : GESSO_FORMAT_RGBA8));
    uint32_t wrong = 0;
    for (uint32_t i = 0; i < 4U * kind.width * kind.height; i++) {
        uint32_t found =
            kind.depth == 16 ? ((uint16_t *)image.data)[i] : ((uint8_t *)image.data)[i];
        wrong += found != expected_value(kind, i / 4 % kind.width, i / 4 / kind.width, i % 4);
    }
    EXPECT_EQ(wrong, 0);
}

CASE_WITHOUT_DEVICE(png, every_type_depth_filter_and_order_is_exact) {
    static const uint8_t KINDS[][2] = {
        {GREY, 1},       {GREY, 2},        {GREY, 4},         {GREY, 8},          {GREY, 16},
        {INDEXED, 1},    {INDEXED, 2},     {INDEXED, 4},      {INDEXED, 8},       {COLOUR, 8},
        {GREY_ALPHA, 8}, {GREY_ALPHA, 16}, {COLOUR_ALPHA, 8}, {COLOUR_ALPHA, 16}, {COLOUR, 16}};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        for (uint32_t choices = 0; choices < 8; choices++) {
            uint8_t side = choices & 4 ? 11 : 3;
            png_kind kind = {KINDS[i][0], KINDS[i][1], choices & 1, choices & 2, side, side};
            expect_kind(kind, rows_of(kind));
        }
    }
}

CASE_WITHOUT_DEVICE(png, data_after_the_last_row_is_ignored) {
    png_kind kind = {.type = COLOUR, .depth = 8, .width = 5, .height = 5};
    test_file rows = rows_of(kind);
    gesso_image whole = decoded(with_rows(png_header(kind), rows));
    add_counting(&rows, 0, 100);
    expect_repair(with_rows(png_header(kind), rows), "after its last row",
                  (gesso_bytes){whole.data, whole.size});
}

CASE_WITHOUT_DEVICE(png, damage_is_named) {
    png_kind kind = {.type = GREY, .depth = 8, .width = 5, .height = 5};
    test_file rows = rows_of(kind);
    test_file file = png_header(kind);
    add_chunk(&file, "ODDs", BYTES(1));
    expect_refusal(with_rows(file, rows), GESSO_ERROR_FILE, "chunk 33 unknown");
    file = png_header(kind);
    add_chunk(&file, "IDAT", BYTES(0x78, 1, 7, 0, 0, 0, 0));
    expect_refusal(with_rows(file, rows), GESSO_ERROR_FILE, "does not inflate");
    rows.bytes[0] = FILTERS;
    expect_refusal(with_rows(png_header(kind), rows), GESSO_ERROR_FILE, "unknown filter");
    rows.size--;
    expect_refusal(with_rows(png_header(kind), rows), GESSO_ERROR_FILE, "too little 5x5");
    kind.type = INDEXED;
    expect_refusal(with_rows(png_header(kind), rows), GESSO_ERROR_FILE, "palette is missing");
}

static test_file two_pixels(uint8_t type, uint8_t depth) {
    return png_header((png_kind){.type = type, .depth = depth, .width = 2, .height = 1});
}

static test_file with_row(test_file file, gesso_bytes row) {
    test_file rows = file_of_text("");
    add_bytes(&rows, row);
    return with_rows(file, rows);
}

static void expect_pixels(test_file file, gesso_bytes row, gesso_bytes pixels) {
    expect_image_texels(with_row(file, row), GESSO_FORMAT_RGBA8, pixels);
}

CASE_WITHOUT_DEVICE(png, careless_chunks_are_read) {
    note("more alphas than colours, and before them");
    test_file file = two_pixels(INDEXED, 8);
    add_chunk(&file, "tRNS", BYTES(10, 20, 30));
    add_chunk(&file, "PLTE", BYTES(1, 2, 3, 4));
    expect_pixels(file, BYTES(0, 0, 1), BYTES(1, 2, 3, 10, 0, 0, 0, 20));

    note("a key with bits above the depth");
    file = two_pixels(GREY, 4);
    add_chunk(&file, "tRNS", BYTES(0xFF, 0xF2));
    expect_pixels(file, BYTES(0, 0x12), BYTES(17, 17, 17, 255, 34, 34, 34, 0));

    note("chunks that have no meaning here");
    file = two_pixels(GREY_ALPHA, 8);
    add_chunk(&file, "tRNS", BYTES(0, 1));
    add_chunk(&file, "PLTE", BYTES(1));
    add_chunk(&file, "iCCP", BYTES('a', 0, 0, 9, 9));
    expect_repair(with_row(file, BYTES(0, 1, 2, 3, 4)), "tRNS ignored",
                  BYTES(1, 1, 1, 2, 3, 3, 3, 4));
}

static test_file with_wrong_checksum(test_file file, const char *type) {
    add_chunk(&file, type, BYTES(0, 9));
    file.bytes[file.size - 1] ^= 1;
    return file;
}

CASE_WITHOUT_DEVICE(png, a_checksum_matters_only_on_a_chunk_that_is_used) {
    const gesso_bytes row = BYTES(0, 8, 9);
    expect_repair(with_row(with_wrong_checksum(two_pixels(GREY, 8), "iCCP"), row),
                  "unused chunk 33 checksum", BYTES(8, 8, 8, 255, 9, 9, 9, 255));
    expect_refusal(with_row(with_wrong_checksum(two_pixels(GREY, 8), "tRNS"), row),
                   GESSO_ERROR_FILE, "chunk 33 checksum");
    expect_refusal(with_row(with_wrong_checksum(two_pixels(GREY, 8), "IDAT"), row),
                   GESSO_ERROR_FILE, "chunk 33 checksum");
    expect_refusal(with_row(with_wrong_checksum(two_pixels(INDEXED, 8), "PLTE"), row),
                   GESSO_ERROR_FILE, "chunk 33 checksum");
}

static void count_warning(const gesso_warning *warning, void *user) {
    uint32_t *counts = user;
    counts[strstr(warning->message, "checksum") != NULL] += warning->count;
}

CASE(png, each_cause_is_one_warning_which_making_a_texture_passes_on) {
    test_file file = with_wrong_checksum(with_wrong_checksum(two_pixels(GREY, 8), "tEXt"), "pHYs");
    file = with_row(file, BYTES(0, 8, 9));
    gesso_image image;
    REQUIRE(gesso_image_decode(&image, (gesso_bytes){file.bytes, file.size - 1}, NULL));
    EXPECT_EQ(image.warning_count, 2);
    uint32_t counts[2] = {0};
    gesso_texture texture = gesso_image_texture(
        &image, &(gesso_image_texture_desc){.on_warning = count_warning, .user = counts});
    gesso_image_free(&image);
    EXPECT(counts[0] == 1 && counts[1] == 2);
    EXPECT_PIXEL(read_picture(texture), 1, 0, 0x090909FF);
}

/* As loading another texture would. */
static void spoil_scratch(const gesso_warning *warning, void *count) {
    *(uint32_t *)count += warning->count;
    memset(gesso_scratch(8), 0, 8);
}

CASE(png, the_function_for_warnings_can_reuse_the_memory_of_the_load) {
    test_file file = with_row(with_wrong_checksum(two_pixels(GREY, 8), "tEXt"), BYTES(0, 8, 9));
    char path[64];
    snprintf(path, sizeof path, "warned-%08x.png", (unsigned)gso_clock_ns());
    FILE *stream = gso_file_open(path, "wb");
    REQUIRE(stream && fwrite(file.bytes, file.size, 1, stream) == 1 && fclose(stream) == 0);
    uint32_t count = 0;
    gesso_texture texture = gesso_texture_load(
        path, &(gesso_image_texture_desc){.on_warning = spoil_scratch, .user = &count});
    EXPECT(gso_file_remove(path));
    EXPECT_EQ(count, 1);
    EXPECT_PIXEL(read_picture(texture), 1, 0, 0x090909FF);
}

/* It refuses one allocation: the one at which `until_refusal` has counted down to 0. */
static struct { int until_refusal, held; } heap;

static void *reallocate(void *memory, size_t size, void *user) {
    (void)user;
    if (heap.until_refusal-- == 0) {
        return NULL;
    }
    heap.held += !memory;
    return realloc(memory, size);
}

static void deallocate(void *memory, void *user) {
    (void)user;
    heap.held--;
    free(memory);
}

CASE_WITHOUT_DEVICE(png, each_refused_allocation_is_a_lack_of_memory) {
    png_kind kind = {.type = COLOUR, .depth = 8, .interlaced = true, .width = 5, .height = 5};
    test_file file = with_rows(png_header(kind), rows_of(kind));
    file.size--; /* so that it has a warning to keep */
    REQUIRE(gesso_set_allocator(
        &(gesso_allocator){.reallocate = reallocate, .deallocate = deallocate}));
    heap.until_refusal = -1;
    repaired(file, "end marker");
    int count = -1 - heap.until_refusal;
    EXPECT(count > 2); /* the texels, the plain form, and those of libspng and zlib */
    for (int refused = 0; refused < count; refused++) {
        note("allocation %d of %d", refused, count);
        heap.until_refusal = refused;
        expect_refusal(file, GESSO_ERROR_MEMORY, "out of memory");
        EXPECT_EQ(heap.held, 0);
    }
    EXPECT(gesso_set_allocator(NULL));
}
