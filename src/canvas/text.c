/* The layout of text, which drawing and measuring share. */
#include "canvas/canvas.h"

#include <stdarg.h>
#include <stdio.h>

enum { REPLACEMENT = 0xFFFD, TAB_SPACES = 4 };

static const uint64_t NEGATIVE_ALPHA = (uint64_t)1 << 63;

/* In pixels to the em. Outside the first two, glyphs are painted at that size and then scaled. */
static const float SMALLEST_EM = 2, LARGEST_EM = 4096, LARGEST_SHIFTED_EM = 48;

/* As Unicode advises, the longest start of a valid sequence becomes one U+FFFD. */
static uint32_t next_character(const char **text) {
    uint32_t lead = (uint8_t) * (*text)++;
    if (lead < 0xC2 || lead > 0xF4) {
        return lead < 0x80 ? lead : REPLACEMENT;
    }
    int more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
    uint32_t character = lead & 0x3FU >> more;
    /* The second byte's range keeps out overlong forms, surrogates, and what is past U+10FFFF. */
    uint32_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    uint32_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    for (; more > 0; more--, least = 0x80, most = 0xBF) {
        uint32_t byte = (uint8_t) * *text;
        if (byte < least || byte > most) {
            return REPLACEMENT;
        }
        character = character << 6 | (byte & 0x3F);
        ++*text;
    }
    return character;
}

/* A carriage return, a soft hyphen, a mark of joining, direction or variation, or a BOM. */
static bool is_invisible(uint32_t character) {
    return character == '\r' || character == 0xAD || character == 0xFEFF ||
           (character >= 0x200B && character <= 0x200F) ||
           (character >= 0xFE00 && character <= 0xFE0F);
}

/* Walks along one line. Lengths are in ems. */
typedef struct line {
    gesso_font *font;
    const char *text;
    double pen;
    uint32_t index; /* of the last glyph */
    double start;   /* of the last glyph */
} line;

static double next_tab_stop(const line *along) {
    double step = TAB_SPACES * (double)along->font->find(along->font, ' ', 0).advance;
    return step > 0 ? (floor(along->pen / step + 1e-4) + 1) * step : along->pen;
}

static bool next_glyph(line *along) {
    while (*along->text && *along->text != '\n') {
        uint32_t character = next_character(&along->text);
        if (character == '\t') {
            along->pen = next_tab_stop(along);
            along->index = 0;
        } else if (!is_invisible(character)) {
            gso_glyph glyph = along->font->find(along->font, character, along->index);
            if (glyph.index == 0) {
                glyph = gso_built_in_font.find(&gso_built_in_font, REPLACEMENT, 0);
            }
            along->index = glyph.index;
            along->start = along->pen + glyph.kerning;
            along->pen = along->start + glyph.advance;
            return true;
        }
    }
    return false;
}

static float line_width(gesso_font *font, const char *text) {
    line along = {.font = font, .text = text};
    while (next_glyph(&along)) {
    }
    return (float)along.pen;
}

/* NULL after the last. */
static const char *next_line(const char *text) {
    const char *end = strchr(text, '\n');
    return end ? end + 1 : NULL;
}

static float text_height(const gesso_font *font, const char *text) {
    size_t lines = 0;
    for (; text; text = next_line(text)) {
        lines++;
    }
    return (float)lines * font->line_height;
}

gesso_text_extent gesso_font_measure(gesso_font *font, float size, const char *text) {
    if (!gso_canvas_given(__func__, "text", text) ||
        !gso_canvas_check_length(__func__, "size", size)) {
        return (gesso_text_extent){0};
    }
    font = font ? font : &gso_built_in_font;
    gesso_text_extent extent = {0, size * text_height(font, text), size * font->ascent};
    for (; text; text = next_line(text)) {
        extent.width = fmaxf(extent.width, size * line_width(font, text));
    }
    return extent;
}

typedef struct brush {
    const char *call;
    gesso_canvas *canvas;
    gesso_color color;
    gso_frame ems; /* from the text's position */
    float em;      /* in pixels, along the longer axis */
    float painted_em;
    float texel;  /* of a painted glyph, in ems */
    bool upright; /* each texel of a glyph lands on one pixel */
} brush;

static bool add_glyph(const brush *with, const line *along, gso_point pen) {
    gesso_font *font = along->index ? along->font : &gso_built_in_font;
    gso_glyph_key key = {font->serial, along->index, (uint16_t)(8 * with->painted_em + 0.5F), 0};
    gso_frame pixels =
        gso_area_in(&with->ems, (gesso_area){pen.x, pen.y, with->texel, with->texel});
    if (!gso_canvas_finite(with->call, gso_sum_of_frame(pixels))) {
        return false;
    }
    if (with->upright) {
        float steps = font->whole_pixels || with->em > LARGEST_SHIFTED_EM ? 1 : 4;
        float x = pixels.origin.x + 0.5F / steps;
        key.quarters = (uint16_t)gso_clamp((x - floorf(x)) * steps, 0, steps - 1);
        pixels = (gso_frame){{floorf(x), floorf(pixels.origin.y + 0.5F)}, {1, 0}, {0, 1}};
    }
    const gso_atlas_entry *entry = gso_atlas_find(with->call, &with->canvas->atlas, font, key);
    if (!entry || entry->texels.width == 0) {
        return entry != NULL;
    }
    gso_frame frame = gso_area_in(&pixels, entry->pixels);
    gesso_rect seen = gso_pixels_of(frame, with->canvas->state.clip);
    if (seen.width == 0 || seen.height == 0) {
        return true;
    }
    gso_tinted_quad *quad = gso_canvas_add(with->call, with->canvas, GSO_SHADING_INK, frame,
                                           entry->texels, with->color);
    for (int i = 0; quad && i < 4; i++) {
        quad->corners[i].tint |= NEGATIVE_ALPHA;
    }
    return quad != NULL;
}

/* As is most of a long text that scrolls. A glyph has a margin, and is moved to whole pixels. */
static bool is_out_of_sight(const brush *with, const gesso_font *font, float baseline) {
    const float margin = 4;
    gesso_rect clip = with->canvas->state.clip;
    float y = gso_point_in(&with->ems, 0, baseline).y;
    float reach = fmaxf(font->reach, gso_built_in_font.reach) * with->em + margin;
    return with->ems.across.y == 0 && isfinite(y) &&
           (y + reach < (float)clip.y || y - reach > (float)(clip.y + clip.height));
}

static bool add_lines(const brush *with, const char *text) {
    const gso_canvas_state *state = &with->canvas->state;
    gesso_font *font = state->font ? state->font : &gso_built_in_font;
    float top = -state->align.y * text_height(font, text);
    for (size_t row = 0; text; text = next_line(text), row++) {
        float baseline = top + font->ascent + (float)row * font->line_height;
        if (is_out_of_sight(with, font, baseline)) {
            continue;
        }
        float left = state->align.x == 0 ? 0 : -state->align.x * line_width(font, text);
        for (line along = {.font = font, .text = text}; next_glyph(&along);) {
            if (!add_glyph(with, &along, (gso_point){left + (float)along.start, baseline})) {
                return false;
            }
        }
    }
    return true;
}

static void add_text(const char *call, gesso_canvas *canvas, gso_point position, float size,
                     gesso_color color, const char *text) {
    if (!gso_canvas_given(call, "canvas", canvas) || !gso_canvas_given(call, "text", text) ||
        !gso_canvas_check_length(call, "size", size)) {
        return;
    }
    gso_frame ems =
        gso_area_in(&canvas->state.transform, (gesso_area){position.x, position.y, size, size});
    float em = fmaxf(gso_length_of(ems.across), gso_length_of(ems.down));
    if (!gso_canvas_finite(call, gso_sum_of_frame(ems)) || em == 0) {
        return;
    }
    float painted_em = fminf(fmaxf(em, SMALLEST_EM), LARGEST_EM);
    bool upright = ems.across.x == painted_em && ems.down.y == painted_em && ems.across.y == 0 &&
                   ems.down.x == 0;
    size_t quad_bytes = canvas->quad_bytes;
    size_t batch_count = canvas->batch_count;
    if (!add_lines(&(brush){call, canvas, color, ems, em, painted_em, 1 / painted_em, upright},
                   text)) {
        canvas->quad_bytes = quad_bytes;
        canvas->batch_count = batch_count;
    }
}

void gesso_canvas_text(gesso_canvas *canvas, float x, float y, float size, gesso_color color,
                       const char *text) {
    add_text(__func__, canvas, (gso_point){x, y}, size, color, text);
}

void gesso_canvas_printf(gesso_canvas *canvas, float x, float y, float size, gesso_color color,
                         const char *format, ...) {
    if (!gso_canvas_given(__func__, "format", format)) {
        return;
    }
    va_list values;
    va_start(values, format);
    int length = vsnprintf(NULL, 0, format, values);
    va_end(values);
    if (length < 0) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the C library cannot format \"%s\"", format);
        return;
    }
    char *text = gesso_allocate((size_t)length + 1, 1);
    if (!text) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory for %d bytes of text", length);
        return;
    }
    va_start(values, format);
    vsnprintf(text, (size_t)length + 1, format, values);
    va_end(values);
    add_text(__func__, canvas, (gso_point){x, y}, size, color, text);
    gesso_free(text);
}
