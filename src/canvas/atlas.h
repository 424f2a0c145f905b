/*
 * The glyphs that a canvas has drawn, on shelves in one texture. It grows only downward, and quads
 * name its texels, so they stay right when it does.
 */
#ifndef GSO_ATLAS_H
#define GSO_ATLAS_H

#include "canvas/font.h"

enum { GSO_SHELF_STEP = 8 };

/* One picture of a glyph. */
typedef struct gso_glyph_key {
    uint64_t serial; /* of the font */
    uint32_t index;
    uint16_t eighths;  /* of a pixel in the em; never 0 */
    uint16_t quarters; /* of a pixel that it is shifted by */
} gso_glyph_key;

typedef struct gso_atlas_entry {
    gso_glyph_key key;
    gesso_area texels;
    gesso_area pixels; /* from the pen */
} gso_atlas_entry;

/* All zero is empty. */
typedef struct gso_atlas {
    gso_atlas_entry *entries; /* a hash table, at most half full */
    size_t count, capacity;

    uint8_t *texels;
    uint32_t height, used_rows;
    struct {
        uint32_t y, room;
    } shelves[GSO_LARGEST_BITMAP / GSO_SHELF_STEP + 1]; /* the last of each height */

    gesso_texture texture;
    uint32_t texture_height;
    uint32_t first_changed, end_changed; /* the rows that the texture lacks */
    gesso_pass reader;                   /* the last that was given the texture */
} gso_atlas;

/* Paints the glyph if it is new. The entry lasts until the next call. A failure is reported. */
const gso_atlas_entry *gso_atlas_find(const char *call, gso_atlas *atlas, gesso_font *font,
                                      gso_glyph_key key);

/* Brings `texture` up to date, for `pass` to sample. */
bool gso_atlas_send(gso_atlas *atlas, gesso_pass pass);

/* Between pictures: empties the atlas if it is over half of its greatest size. */
void gso_atlas_make_room(gso_atlas *atlas);

void gso_atlas_clear(gso_atlas *atlas);

#endif
