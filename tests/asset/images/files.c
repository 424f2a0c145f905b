#include "files.h"

#include "asset/file.h"
#include "asset/image/decode.h"

#include <stdlib.h>
#include <string.h>

enum { FILE_CAPACITY = 2048 };

test_file file_of_text(const char *text) {
    test_file file = {.bytes = scratch(FILE_CAPACITY)};
    add_bytes(&file, (gesso_bytes){text, strlen(text)});
    return file;
}

test_file file_at(const char *path) {
    gesso_output content;
    REQUIRE(!gso_read_file(path, &content));
    test_file file = file_of_text("");
    add_bytes(&file, (gesso_bytes){content.data, content.size});
    gesso_free(content.data);
    return file;
}

void add_bytes(test_file *file, gesso_bytes bytes) {
    REQUIRE(file->size + bytes.size <= FILE_CAPACITY);
    memcpy(file->bytes + file->size, bytes.data, bytes.size);
    file->size += bytes.size;
}

void set_word(test_file *file, size_t at, uint32_t word) {
    REQUIRE(at + 4 <= FILE_CAPACITY);
    for (size_t i = 0; i < 4; i++) {
        file->bytes[at + (file->big_endian ? 3 - i : i)] = (uint8_t)(word >> 8 * i);
    }
}

void add_words(test_file *file, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < count; i++, file->size += 4) {
        set_word(file, file->size, words[i]);
    }
}

void add_counting(test_file *file, uint32_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_bytes(file, BYTES((uint8_t)(first + i)));
    }
}

test_file patched(test_file file, size_t at, uint32_t word) {
    file.bytes = memcpy(scratch(FILE_CAPACITY), file.bytes, file.size);
    set_word(&file, at, word);
    return file;
}

test_file dds_header(dds_desc desc) {
    const char *fourcc = desc.dxgi ? "DX10" : desc.fourcc;
    test_file file = file_of_text("DDS ");
    add_words(&file, WORDS(124, desc.levels ? 0x21007 : 0x1007, desc.height ? desc.height : 1,
                           desc.width ? desc.width : 1, desc.pitch, desc.depth, desc.levels));
    file.size = 76;
    add_words(&file, WORDS(32, desc.flags | (fourcc ? 4 : 0)));
    add_bytes(&file, fourcc ? (gesso_bytes){fourcc, 4} : BYTES(0, 0, 0, 0));
    add_words(&file, &desc.bits, 1);
    add_words(&file, desc.masks, 4);
    add_words(&file, WORDS(0x1000, desc.caps2, 0, 0, 0));
    if (desc.dxgi) {
        add_words(&file, WORDS(desc.dxgi, desc.depth ? 4 : 3, desc.misc, desc.elements, 0));
    }
    return file;
}

/* From a block of exactly its size, so that the sanitizers see any read past the end. */
static bool decode_exactly(gesso_image *image, test_file file) {
    void *exact = malloc(file.size);
    REQUIRE(exact);
    memcpy(exact, file.bytes, file.size);
    bool loaded = gesso_image_decode(image, (gesso_bytes){exact, file.size}, "specimen");
    free(exact);
    return loaded;
}

static void expect_warning(const gesso_warning *warning, const char *words) {
    EXPECT(warning->kind == GESSO_WARNING_REPAIRED && warning->count > 0);
    EXPECT_TEXT(warning->extension, "");
    for (size_t length = 0; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        if (!strstr(warning->message, memcpy(scratch(length + 1), words, length))) {
            FAIL("the warning \"%s\" lacks \"%.*s\"", warning->message, (int)length, words);
        }
    }
}

gesso_image decoded(test_file file) {
    return repaired(file, NULL);
}

gesso_image repaired(test_file file, const char *words) {
    gesso_image image;
    REQUIRE(decode_exactly(&image, file));
    if (EXPECT_EQ(image.warning_count, words != NULL) && words) {
        expect_warning(image.warnings, words);
    }
    gesso_image kept = image;
    kept.warnings = NULL;
    kept.warning_count = 0;
    kept.data = memcpy(scratch(image.size), image.data, image.size);
    gesso_image_free(&image);
    return kept;
}

void expect_image_texels(test_file file, gesso_format format, gesso_bytes texels) {
    gesso_image image = decoded(file);
    EXPECT_TEXT(gesso_format_describe(image.format)->name, gesso_format_describe(format)->name);
    if (EXPECT_EQ(image.size, texels.size)) {
        EXPECT_BYTES(image.data, texels.data, texels.size);
    }
}

void expect_repair(test_file file, const char *words, gesso_bytes texels) {
    gesso_image image = repaired(file, words);
    if (EXPECT_EQ(image.size, texels.size)) {
        EXPECT_BYTES(image.data, texels.data, texels.size);
    }
}

void expect_refusal(test_file file, gesso_error_code code, const char *words) {
    gesso_image image;
    EXPECT_REFUSED(code, words, decode_exactly(&image, file));
    EXPECT(strstr(gesso_last_error().message, "'specimen'") != NULL);
    EXPECT(!image.data && !image.width);
    gesso_image_free(&image);
}

static bool loads(test_file file) {
    gesso_image image;
    bool loaded = gso_decode_image(&image, (gesso_bytes){file.bytes, file.size},
                                   &(gso_decode_options){0}, &(gso_image_fault){0});
    gesso_image_free(&image);
    return loaded;
}

void expect_truncations_refused(test_file file) {
    expect_truncations_repaired(file, 0, "");
}

void expect_truncations_repaired(test_file file, size_t count, const char *words) {
    const gesso_image whole = decoded(file);
    size_t loaded = 0;
    /* Fewer bytes than these cannot be told to be a TGA file. */
    while (--file.size >= 3) {
        note("cut to %u bytes", (unsigned)file.size);
        if (!loads(file)) {
            expect_refusal(file, GESSO_ERROR_FILE, "truncated");
            continue;
        }
        gesso_image cut = repaired(file, words);
        REQUIRE(cut.size == whole.size || cut.mips < whole.mips);
        EXPECT_BYTES(cut.data, whole.data, cut.size);
        loaded++;
    }
    EXPECT_EQ(loaded, count);
}

uint8_t first_byte(const gesso_image *image, uint32_t level, uint32_t layer) {
    const uint8_t *texels = gesso_image_texels(image, level, layer).data;
    REQUIRE(texels);
    return texels[0];
}
