/* What text needs of a font, be it the built-in one or a file. Lengths are in ems. */
#ifndef GSO_FONT_H
#define GSO_FONT_H

#include <gesso/canvas.h>
#include <gesso/error.h>

enum { GSO_LARGEST_BITMAP = 1024 };

/* How much of each pixel a glyph covers, with an empty pixel all round. A space has no pixels. */
typedef struct gso_bitmap {
    int32_t left, top; /* from the pen, with y downward */
    int32_t width, height;
    uint8_t *coverage; /* for gesso_free */
} gso_bitmap;

typedef struct gso_glyph {
    uint32_t index; /* 0 if the font lacks the character */
    float kerning;  /* moves the pen before the glyph */
    float advance;  /* moves it after */
} gso_glyph;

struct gesso_font {
    uint64_t serial; /* an address could be that of an earlier font */
    float ascent, line_height;
    float reach;       /* from the baseline, up or down, that no glyph passes */
    bool whole_pixels; /* its glyphs are drawn to start on a pixel */

    /* `previous` is the index of the glyph before, or 0. */
    gso_glyph (*find)(gesso_font *font, uint32_t character, uint32_t previous);
    /*
     * Draws a glyph with `em` pixels to the em, `shift` pixels to the right. It reports nothing,
     * and fails as gso_bitmap_create does, or with GESSO_ERROR_FILE for a damaged glyph.
     */
    gesso_error_code (*paint)(gesso_font *font, uint32_t index, float em, float shift,
                              gso_bitmap *bitmap);
    void (*close)(gesso_font *font);
};

/* Its glyph 0 is the box that stands for any font's missing glyphs. */
extern gesso_font gso_built_in_font;

/* Takes over `file`, which is from gesso_allocate. Its errors name the font as `name`. */
gesso_font *gso_truetype_open(const char *call, const char *name, gesso_output file);

/* Makes an empty bitmap around these edges. GESSO_ERROR_LIMIT is for one that is too large. */
gesso_error_code gso_bitmap_create(gso_bitmap *bitmap, float left, float top, float right,
                                   float bottom);

#endif
