/*
 * A TrueType file whose glyphs are rectangles, so that its pictures can be worked out.
 *
 * The em has 16 units, of which 12 are above the baseline, and lines are 20 apart. A, V and U+1F600
 * are 4, 6 and 2 units wide and 8 high, start 1 unit after the pen, and advance it by 8. D is
 * damaged, and also advances by 8. A space advances by 4.
 */
#ifndef CANVAS_FONT_FILE_H
#define CANVAS_FONT_FILE_H

#include <gesso/base.h>

enum {
    WITH_KERN = 1, /* a `kern` table: AV is 1 unit closer, and U+1F600 with A is 2 */
    /*
     * A GPOS table. Its first lookup lists the pair AV as 4 closer, and then has classes by which
     * AV is 5 closer and VV is 3. An extension lookup has AV and VA 1 further apart.
     */
    WITH_GPOS = 2,
    WITHOUT_OUTLINES = 4,
    WITHOUT_CHARACTERS = 8
};

/* The bytes last until the case ends. */
gesso_output font_file(unsigned options);

#endif
