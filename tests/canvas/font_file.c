#include "font_file.h"

#include "harness/harness.h"

#include <string.h>

enum { UNIT = 64, GLYPHS = 6, SPACE = 1, A = 2, V = 3, FACE = 4, DAMAGED = 5 };

/* clang-format off */
static const int HEAD[] = {1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, 16 * UNIT, 0, 0, 0, 0, 0, 0, 0, 0,
                           0, 0, 7 * UNIT, 8 * UNIT, 0, 8, 2, 0, 0};
static const int HHEA[] = {1, 0, 12 * UNIT, -4 * UNIT, 4 * UNIT, 8 * UNIT, 0, 0, 7 * UNIT, 1, 0, 0,
                           0, 0, 0, 0, 0, GLYPHS};
static const int MAXP[] = {1, 0, GLYPHS, 4, 1, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0};
static const int HMTX[] = {0, 0, 4 * UNIT, 0, 8 * UNIT, UNIT, 8 * UNIT, UNIT, 8 * UNIT, UNIT,
                           8 * UNIT, UNIT};
static const int CMAP[] = {
    0, 1, 3, 10, 0, 12,
    12, 0, 0, 76, 0, 0, 0, 5,
    0, ' ', 0, ' ', 0, SPACE,
    0, 'A', 0, 'A', 0, A,
    0, 'D', 0, 'D', 0, DAMAGED,
    0, 'V', 0, 'V', 0, V,
    1, 0xF600, 1, 0xF600, 0, FACE,
};

#define RECTANGLE(last_point, width) \
    1, UNIT, 0, (1 + (width)) * UNIT, 8 * UNIT, last_point, 0, 0x0101, 0x0101, \
    UNIT, 0, (width) * UNIT, 0, 0, 8 * UNIT, 0, -8 * UNIT
static const int GLYF[] = {RECTANGLE(3, 4), RECTANGLE(3, 6), RECTANGLE(3, 2), RECTANGLE(999, 4)};
static const int LOCA[] = {0, 0, 0, 17, 34, 51, 68};

static const int KERN[] = {0, 1, 0, 26, 1, 2, 12, 1, 0, A, V, -UNIT, FACE, A, -2 * UNIT};

/* Each comment gives the offset of its line. */
static const int GPOS[] = {
    /*   0 */ 1, 0, 0, 10, 42,
    /*  10 */ 2, 0x6B65, 0x726E, 14, 0x6B65, 0x726E, 22, /* two features that share a lookup */
    /*  24 */ 0, 2, 0, 1,
    /*  32 */ 0, 1, 0, 0, 0,
    /*  42 */ 2, 6, 92,
    /*  48 */ 2, 0, 2, 10, 34,
    /*  58 */ 1, 18, 4, 0, 1, 12,                        /* pairs */
    /*  70 */ 1, V, -4 * UNIT,
    /*  76 */ 1, 1, A,
    /*  82 */ 2, 24, 4, 0, 34, 42, 2, 2,                 /* classes */
    /*  98 */ 0, -5 * UNIT, 0, -3 * UNIT,
    /* 106 */ 2, 1, A, V, 0,
    /* 116 */ 1, V, 1, 1,                                /* V is class 1; A is class 0 */
    /* 124 */ 2, 1, V, V, 1,
    /* 134 */ 9, 0, 1, 8,
    /* 142 */ 1, 2, 0, 8,
    /* 150 */ 1, 30, 5, 0, 2, 14, 22,                    /* pairs with a placement as well */
    /* 164 */ 1, V, 999, UNIT,
    /* 172 */ 1, A, 999, UNIT,
    /* 180 */ 2, 1, A, V, 0,
};
/* clang-format on */

static uint8_t *put_words(uint8_t *at, const int *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        *at++ = (uint8_t)((unsigned)words[i] >> 8);
        *at++ = (uint8_t)words[i];
    }
    return at;
}

gesso_output font_file(unsigned options) {
    const struct {
        const char *tag;
        const int *words;
        size_t count;
    } tables[] = {
        {options & WITH_GPOS ? "GPOS" : "AAAA", GPOS, COUNT_OF(GPOS)},
        {options & WITHOUT_CHARACTERS ? "cccc" : "cmap", CMAP, COUNT_OF(CMAP)},
        {options & WITHOUT_OUTLINES ? "gggg" : "glyf", GLYF, COUNT_OF(GLYF)},
        {"head", HEAD, COUNT_OF(HEAD)},
        {"hhea", HHEA, COUNT_OF(HHEA)},
        {"hmtx", HMTX, COUNT_OF(HMTX)},
        {options & WITH_KERN ? "kern" : "kkkk", KERN, COUNT_OF(KERN)},
        {"loca", LOCA, COUNT_OF(LOCA)},
        {"maxp", MAXP, COUNT_OF(MAXP)},
    };
    uint8_t *file = scratch(2048);
    uint8_t *record = put_words(file, (int[]){1, 0, COUNT_OF(tables), 128, 3, 16}, 6);
    uint8_t *end = record + 16 * COUNT_OF(tables);
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        end += (end - file) % 4;
        memcpy(record, tables[i].tag, 4);
        record = put_words(record + 4,
                           (int[]){0, 0, 0, (int)(end - file), 0, 2 * (int)tables[i].count}, 6);
        end = put_words(end, tables[i].words, tables[i].count);
    }
    return (gesso_output){file, (size_t)(end - file)};
}
