/* Font files, through FreeType. */
#include "canvas/font.h"
#include "canvas/kerning.h"

#include "os/os.h"

#include <ft2build.h> /* first, since it may rename the functions of the others */

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftmodapi.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>
#include <gesso/memory.h>
#include <math.h>
#include <stdatomic.h>

/* FreeType counts in 64ths of a pixel. */
enum { PIXEL = 64 };

enum { PAIR_BITS = 11 };

/* What a character gave after a glyph. */
typedef struct known_pair {
    uint32_t character, previous;
    gso_glyph glyph;
} known_pair;

typedef struct truetype {
    gesso_font font;
    gso_mutex mutex; /* a face is for one thread at a time */
    struct FT_MemoryRec_ memory;
    bool starved; /* FreeType goes on without some of its parts if it has no memory for them */
    FT_Library library;
    FT_Face face;
    void *file, *positions;
    gso_kerning kerning;
    known_pair pairs[1 << PAIR_BITS]; /* the latest with each hash */
} truetype;

static void *reallocate(FT_Memory memory, long old_size, long size, void *block) {
    (void)old_size;
    void *resized = gesso_reallocate(block, (size_t)size);
    ((truetype *)memory->user)->starved |= !resized;
    return resized;
}

static void *allocate(FT_Memory memory, long size) {
    return reallocate(memory, 0, size, NULL);
}

static void deallocate(FT_Memory memory, void *block) {
    (void)memory;
    gesso_free(block);
}

static long kerning_of(const truetype *own, uint32_t left, uint32_t right) {
    if (own->kerning.count > 0) {
        return gso_kerning_between(&own->kerning, left, right);
    }
    FT_Vector step = {0};
    FT_Get_Kerning(own->face, left, right, FT_KERNING_UNSCALED, &step);
    return step.x;
}

static gso_glyph read_glyph(const truetype *own, uint32_t character, uint32_t previous) {
    float units = own->face->units_per_EM;
    FT_Fixed advance;
    FT_UInt index = FT_Get_Char_Index(own->face, character);
    if (!index || FT_Get_Advance(own->face, index, FT_LOAD_NO_SCALE, &advance) != 0) {
        return (gso_glyph){0};
    }
    long kerning = previous ? kerning_of(own, previous, index) : 0;
    return (gso_glyph){index, (float)kerning / units, (float)advance / units};
}

static gso_glyph find_glyph(gesso_font *font, uint32_t character, uint32_t previous) {
    truetype *own = (truetype *)font;
    known_pair *pair = &own->pairs[(character ^ previous << 16) * 0x9E3779B9U >> (32 - PAIR_BITS)];
    gso_mutex_lock(&own->mutex);
    /* A glyph that was not found may only have lacked memory, so it is looked for again. */
    if (pair->character != character || pair->previous != previous || !pair->glyph.index) {
        *pair = (known_pair){character, previous, read_glyph(own, character, previous)};
    }
    gso_glyph glyph = pair->glyph;
    gso_mutex_unlock(&own->mutex);
    return glyph;
}

static gesso_error_code fill_outline(FT_Library library, FT_Outline *outline, gso_bitmap *bitmap) {
    if (outline->n_points == 0) {
        return GESSO_OK;
    }
    FT_BBox box;
    FT_Outline_Get_CBox(outline, &box);
    gesso_error_code code =
        gso_bitmap_create(bitmap, (float)box.xMin / PIXEL, -(float)box.yMax / PIXEL,
                          (float)box.xMax / PIXEL, -(float)box.yMin / PIXEL);
    if (code != GESSO_OK) {
        return code;
    }
    FT_Outline_Translate(outline, -(FT_Pos)bitmap->left * PIXEL,
                         (FT_Pos)(bitmap->top + bitmap->height) * PIXEL);
    FT_Bitmap target = {
        .rows = (unsigned)bitmap->height,
        .width = (unsigned)bitmap->width,
        .pitch = bitmap->width,
        .buffer = bitmap->coverage,
        .num_grays = 256,
        .pixel_mode = FT_PIXEL_MODE_GRAY,
    };
    return FT_Outline_Get_Bitmap(library, outline, &target) ? GESSO_ERROR_FILE : GESSO_OK;
}

/* Light hinting moves points only up and down, so that a text is as wide at any scale. */
static gesso_error_code paint_glyph(gesso_font *font, uint32_t index, float em, float shift,
                                    gso_bitmap *bitmap) {
    truetype *own = (truetype *)font;
    gesso_error_code code = GESSO_ERROR_FILE;
    gso_mutex_lock(&own->mutex);
    own->starved = false;
    if (FT_Set_Char_Size(own->face, 0, (FT_F26Dot6)(em * PIXEL), 0, 0) == 0 &&
        FT_Load_Glyph(own->face, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) == 0 &&
        own->face->glyph->format == FT_GLYPH_FORMAT_OUTLINE) {
        FT_Outline_Translate(&own->face->glyph->outline, (FT_Pos)(shift * PIXEL), 0);
        code = fill_outline(own->library, &own->face->glyph->outline, bitmap);
    }
    code = own->starved ? GESSO_ERROR_MEMORY : code;
    gso_mutex_unlock(&own->mutex);
    return code;
}

static void close_font(gesso_font *font) {
    truetype *own = (truetype *)font;
    FT_Done_Library(own->library);
    gesso_free(own->positions);
    gesso_free(own->file);
    gesso_free(own);
}

static FT_ULong table_size(FT_Face face, FT_ULong tag) {
    FT_ULong size = 0;
    return FT_Load_Sfnt_Table(face, tag, 0, NULL, &size) == 0 ? size : 0;
}

/* FreeType opens a file that is cut off in its outlines, and takes each glyph to be empty. */
static bool has_outlines(FT_Face face) {
    return FT_IS_SCALABLE(face) && face->units_per_EM > 0 &&
           (table_size(face, TTAG_glyf) || table_size(face, TTAG_CFF) ||
            table_size(face, TTAG_CFF2));
}

static void read_kerning(truetype *own) {
    FT_ULong size = table_size(own->face, TTAG_GPOS);
    if (size == 0) {
        return;
    }
    own->positions = allocate(&own->memory, (long)size);
    if (own->positions && FT_Load_Sfnt_Table(own->face, TTAG_GPOS, 0, own->positions, &size) == 0) {
        gso_kerning_read(&own->kerning, (gesso_bytes){own->positions, size});
    }
}

/* Returns NULL, or what is wrong with the file. */
static const char *open_face(truetype *own, size_t size) {
    if (FT_New_Library(&own->memory, &own->library) != 0) {
        return "FreeType cannot start";
    }
    FT_Add_Default_Modules(own->library);
    if (own->starved) {
        return NULL;
    }
    FT_Error error = FT_New_Memory_Face(own->library, own->file, (FT_Long)size, 0, &own->face);
    if (error || !FT_IS_SFNT(own->face)) {
        return "it is not a TrueType or OpenType font, or is damaged";
    }
    if (!has_outlines(own->face)) {
        return "it has no outlines, so it is a font of bitmaps, or is damaged";
    }
    if (FT_Select_Charmap(own->face, FT_ENCODING_UNICODE) != 0) {
        return "it has no table of Unicode characters";
    }
    read_kerning(own);
    return NULL;
}

gesso_font *gso_truetype_open(const char *call, const char *name, gesso_output file) {
    static atomic_uint_fast64_t last_serial;
    truetype *own = gesso_allocate(1, sizeof *own);
    if (!own) {
        gesso_free(file.data);
        gesso_report(GESSO_ERROR_MEMORY, call, "%s: out of memory", name);
        return NULL;
    }
    own->mutex = (gso_mutex)GSO_MUTEX_INIT;
    own->memory = (struct FT_MemoryRec_){own, allocate, deallocate, reallocate};
    own->file = file.data;
    const char *fault = open_face(own, file.size);
    if (own->starved || fault) {
        gesso_report(own->starved ? GESSO_ERROR_MEMORY : GESSO_ERROR_FILE, call, "%s: %s", name,
                     own->starved ? "out of memory" : fault);
        close_font(&own->font);
        return NULL;
    }
    float units = own->face->units_per_EM;
    own->font = (gesso_font){
        .serial = atomic_fetch_add(&last_serial, 1) + 1,
        .ascent = (float)own->face->ascender / units,
        .line_height = (float)own->face->height / units,
        /* An em more allows for hinting, and for the margin of a glyph that is enlarged. */
        .reach = fmaxf((float)own->face->bbox.yMax, -(float)own->face->bbox.yMin) / units + 1,
        .find = find_glyph,
        .paint = paint_glyph,
        .close = close_font,
    };
    return &own->font;
}
