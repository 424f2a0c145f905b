/* The format of a blob, and what the core's loader makes of one that is new, stale or damaged. */
#include "support.h"

#include <gesso/error.h>

enum { NEW_TAG = 0x4C534757, NEW_NUMBER = 200, MOST_SECTIONS = 64 };

/* A blob in its parts, for a test to change. */
static struct {
    union {
        gso_blob_header header;
        char data[1 << 16];
    };
    uint32_t data_end;
    gso_blob_section sections[MOST_SECTIONS];
    uint32_t count;
} draft;

static const gso_blob *original;

static void ignore_error(const gesso_error *error, void *user) {
    (void)error;
    (void)user;
}

/* It has every tag: a buffer in a vertex stage needs a fallback, and the array is a table. */
static void start_draft(void) {
    gesso_set_error_handler(ignore_error, NULL);
    original = compile_blob(
        VERTEX "readonly buffer Points { vec4 points[]; };\n"
               "const float sizes[] = {1, 2, 3, 5, 8, 13, 21, 34};\n"
               "void main() { gl_Position = points[0] * sizes[gl_VertexIndex]; }\n" FRAGMENT MAIN);
    const gso_blob_section *sections = gso_blob_sections(original->bytes);
    draft.data_end = (uint32_t)((const char *)sections - original->bytes);
    memcpy(draft.data, original->bytes, draft.data_end);
    draft.count = draft.header.section_count;
    memcpy(draft.sections, sections, draft.count * sizeof *sections);
}

TestSuite(blobs, .init = start_draft, .fini = release);

static gso_blob_section *first_with(uint32_t tag) {
    uint32_t i = 0;
    while (draft.sections[i].tag != tag) {
        cr_assert_lt(++i, draft.count);
    }
    return &draft.sections[i];
}

static void add_section(gso_blob_section section) {
    static const char text[8] = "future";
    section.span = (gso_blob_span){draft.data_end, (uint32_t)strlen(text)};
    memcpy(draft.data + draft.data_end, text, sizeof text);
    draft.data_end += sizeof text;
    draft.sections[draft.count++] = section;
}

static gesso_bytes sealed(void) {
    draft.header.checksum = gso_blob_checksum(draft.data, draft.header.size);
    return (gesso_bytes){draft.data, draft.header.size};
}

static gesso_bytes joined(void) {
    uint32_t list_size = draft.count * (uint32_t)sizeof *draft.sections;
    memcpy(draft.data + draft.data_end, draft.sections, list_size);
    draft.header.size = draft.data_end + list_size;
    draft.header.section_count = draft.count;
    return sealed();
}

static void expect_as_original(gesso_bytes bytes) {
    gso_blob *blob = gso_load_blob(bytes);
    cr_assert(blob, "%s", gesso_last_error().message);
    cr_expect_arr_eq(blob, original, offsetof(gso_blob, tables) + sizeof blob->tables);
    gesso_free(blob);
}

static void expect_refused(gesso_bytes bytes, const char *words) {
    gesso_clear_error();
    cr_expect_null(gso_load_blob(bytes), "wanted '%s'", words);
    cr_expect_eq(gesso_last_error().code, GESSO_ERROR_SHADER);
    EXPECT_HAS(gesso_last_error().message, words);
}

/* Stored blobs depend on these. Any other change to them needs a new GSO_BLOB_VERSION. */
Test(blobs, numbers_and_sizes_are_pinned) {
    cr_expect_arr_eq(draft.data, "GSOB\5\0\0\0", 8);
    const uint32_t tags[] = {GSO_TAG_DESCRIPTION, GSO_TAG_CODE, GSO_TAG_FALLBACK_CODE,
                             GSO_TAG_TABLES};
    cr_expect_arr_eq(tags, "DESCCODEFALLTABL", sizeof tags);
    const uint8_t languages[] = {GSO_LANGUAGE_GLSL, GSO_LANGUAGE_ESSL, GSO_LANGUAGE_SPIRV,
                                 GSO_LANGUAGE_DXBC, GSO_LANGUAGE_HLSL};
    cr_expect_arr_eq(languages, "\0\1\2\3\4", sizeof languages);
    cr_expect_eq(sizeof(gso_blob_header), 20);
    cr_expect_eq(sizeof(gso_blob_section), 24);
    cr_expect_eq(GSO_DESCRIPTION_BYTES, 1692);
    cr_expect_eq(first_with(GSO_TAG_FALLBACK_CODE)->language, GSO_LANGUAGE_HLSL);
    cr_expect_eq(first_with(GSO_TAG_TABLES)->span.size, 8 * sizeof(float));
}

Test(blobs, unknown_sections_are_passed_over_in_any_order) {
    add_section((gso_blob_section){.tag = NEW_TAG});
    add_section((gso_blob_section){.tag = GSO_TAG_CODE, .language = GSO_LANGUAGE_COUNT});
    add_section((gso_blob_section){.tag = GSO_TAG_CODE, .language = UINT32_MAX});
    add_section((gso_blob_section){.tag = GSO_TAG_FALLBACK_CODE, .language = NEW_NUMBER});
    add_section((gso_blob_section){.tag = GSO_TAG_CODE, .path = GSO_PATH_COUNT});
    add_section((gso_blob_section){.tag = GSO_TAG_TABLES, .stage = GSO_STAGE_COUNT});
    for (uint32_t i = 0; i < draft.count; i++) {
        for (uint32_t j = 0; j <= i; j++) {
            gso_blob_section moved = draft.sections[i];
            draft.sections[i] = draft.sections[j];
            draft.sections[j] = moved;
            expect_as_original(joined());
        }
    }
}

Test(blobs, every_truncation_is_refused) {
    gesso_bytes whole = joined();
    for (size_t size = 0; size < whole.size; size++) {
        expect_refused((gesso_bytes){whole.data, size},
                       size < sizeof draft.header ? "are no shader" : "bytes, and should have");
    }
}

Test(blobs, a_list_that_does_not_fit_is_refused) {
    uint32_t most = (uint32_t)((joined().size - sizeof draft.header) / sizeof *draft.sections);
    const uint32_t counts[] = {most + 1, 1U << 29, UINT32_MAX};
    for (size_t i = 0; i < GSO_COUNT_OF(counts); i++) {
        draft.header.section_count = counts[i];
        expect_refused(sealed(), "list of sections does not fit");
    }
    joined();
    draft.header.size--;
    expect_refused(sealed(), "list of sections does not fit");
}

Test(blobs, spans_outside_the_data_are_refused) {
    add_section((gso_blob_section){.tag = NEW_TAG});
    gso_blob_section *sections[] = {first_with(GSO_TAG_CODE), first_with(NEW_TAG)};
    for (size_t i = 0; i < GSO_COUNT_OF(sections); i++) {
        const gso_blob_span right = sections[i]->span;
        const gso_blob_span wrong[] = {
            {4, 1},                                            /* in the header */
            {draft.data_end + 4, 1},                           /* in the list */
            {right.offset, draft.data_end + 4 - right.offset}, /* running into it */
            {right.offset, right.size - 1},                    /* cut short */
            {right.offset + 1, right.size - 1},                /* not aligned */
            {right.offset, UINT32_MAX},
            {UINT32_MAX - 3, 9},
        };
        for (size_t j = 0; j < GSO_COUNT_OF(wrong); j++) {
            sections[i]->span = wrong[j];
            expect_refused(joined(), "has a wrong offset or size");
        }
        sections[i]->span.size = 0;
        expect_refused(joined(), "is empty");
        sections[i]->span = right;
    }
    expect_as_original(joined());
}

Test(blobs, sections_may_share_a_span_but_not_overlap) {
    gso_blob_span code = first_with(GSO_TAG_CODE)->span;
    draft.sections[draft.count++] = (gso_blob_section){.tag = NEW_TAG, .span = code};
    expect_as_original(joined());
    first_with(NEW_TAG)->span = (gso_blob_span){code.offset + 4, code.size - 4};
    expect_refused(joined(), "section 1 overlaps another");
}

Test(blobs, duplicate_sections_are_refused) {
    const gso_blob_tag tags[] = {GSO_TAG_DESCRIPTION, GSO_TAG_CODE, GSO_TAG_FALLBACK_CODE,
                                 GSO_TAG_TABLES};
    for (size_t i = 0; i < GSO_COUNT_OF(tags); i++) {
        add_section(*first_with(tags[i]));
        expect_refused(joined(), "repeats an earlier one");
        draft.count--;
    }
}

Test(blobs, the_description_must_be_there_and_whole) {
    gso_blob_section description = *first_with(GSO_TAG_DESCRIPTION);
    first_with(GSO_TAG_DESCRIPTION)->tag = NEW_TAG;
    expect_refused(joined(), "it has 0 bytes of description");
    add_section(description);
    expect_refused(joined(), "it has 6 bytes of description");
}

/* Version 2 is that of Gesso 0.1.0. Generated C held the packed form. */
Test(blobs, stale_ones_are_refused_by_their_version) {
    const char *const words[] = {[2] = "has format version 2, not 5; compile it again",
                                 [3] = "has format version 3, not 5; compile it again"};
    for (uint32_t version = 2; version <= 3; version++) {
        const uint32_t plain[800] = {0x424F5347, version, sizeof plain, 0x1234ABCD, 2400, 5, 5};
        const uint32_t packed[] = {0x5A4F5347, 800, 0x7F, 0x424F5347, version, 3200, 0x1234ABCD};
        expect_refused(GESSO_BYTES(plain), words[version]);
        expect_refused(GESSO_BYTES(packed), words[version]);
    }
}
