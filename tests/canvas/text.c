/* Text in the built-in font, which advances by 9/16 of its size, on lines of 5/4. */
#include "support.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static bool same_pixels(picture first, picture second) {
    size_t count = (size_t)first.width * (size_t)first.height;
    return memcmp(first.pixels, second.pixels, count * sizeof(rgba)) == 0;
}

CASE_WITHOUT_DEVICE(canvas, text_is_measured_by_its_longest_line) {
    gesso_text_extent extent = gesso_font_measure(NULL, 16, "ab\r\nc\xC3\xA9\xE2\x82\xAC\n");
    EXPECT_NEAR(extent.width, 27, 0);
    EXPECT_NEAR(extent.height, 60, 0);
    EXPECT_NEAR(extent.baseline, 16, 0);
    EXPECT_NEAR(gesso_font_measure(NULL, 16, "").height, 20, 0);
    EXPECT_NEAR(gesso_font_measure(NULL, 16, "a\tbcde\tf").width, 13 * 9, 0);
    EXPECT_NEAR(gesso_font_measure(NULL, 16, "\xEF\xBB\xBF-\xEF\xB8\x8F").width, 9, 0);
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "text NULL", gesso_font_measure(NULL, 16, NULL));
    EXPECT_ERROR(GESSO_ERROR_ARGUMENT, "size", gesso_font_measure(NULL, NAN, "a"));
}

CASE_WITHOUT_DEVICE(canvas, each_broken_sequence_is_one_character) {
    static const struct {
        const char *text;
        int characters;
    } TEXTS[] = {
        {"\x80", 1},
        {"\xC0\xAF", 2},
        {"\xE0\x80\xAF", 3},
        {"\xED\xA0\x80", 3},
        {"\xED\x9F\xBF", 1},
        {"\xF0\x8F\xBF\xBF", 4},
        {"\xF4\x8F\xBF\xBF", 1},
        {"\xF4\x90\x80\x80", 4},
        {"\xF8\x88\x80\x80\x80", 5},
        {"\xF0\x9F\x98", 1},
        {"\xE2\x82x", 2},
        {"caf\xE9 au", 7},
    };
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++) {
        note("text %zu", i);
        EXPECT_NEAR(gesso_font_measure(NULL, 16, TEXTS[i].text).width, 9 * TEXTS[i].characters, 0);
    }
}

CASE(canvas, a_missing_glyph_or_a_bad_byte_is_a_box) {
    start_canvas(SIDE, 20);
    picture expected = blank_picture(SIDE, 20, NOTHING);
    paint(expected, AREA(1, 5, 7, 11), WHITE);
    paint(expected, AREA(2, 6, 5, 9), NOTHING);
    EXPECT_PICTURE(text_picture(NULL, 16, "\xE6\xBC\xA2"), expected);
    EXPECT_PICTURE(text_picture(NULL, 16, "\xFF"), expected);
    EXPECT_PICTURE(text_picture(NULL, 16, "\x01"), expected);
    finish_canvas();
}

CASE(canvas, each_letter_of_latin_1_has_a_glyph_of_its_own_inside_its_line) {
    enum { FIRST = '!', LAST = 0xFF };
    start_canvas(32, 48);
    picture glyphs[LAST + 1] = {text_picture(NULL, 32, "\xFF")};
    for (int code = FIRST; code <= LAST; code = code == '~' ? 0xC0 : code + 1) {
        char text[3] = {(char)code};
        if (code > '~') {
            text[0] = (char)0xC3;
            text[1] = (char)(code - 0x40);
        }
        note("U+%04X", (unsigned)code);
        glyphs[code] = text_picture(NULL, 32, text);
        gesso_rect bounds = bounds_of(glyphs[code]);
        EXPECT(bounds.width > 0 && bounds.x + bounds.width <= 18 && bounds.y + bounds.height <= 40);
        for (int other = 0; other < code; other++) {
            EXPECT(!glyphs[other].pixels || !same_pixels(glyphs[code], glyphs[other]));
        }
    }
    finish_canvas();
}

CASE(canvas, text_is_painted_for_its_scale_and_its_stems_fill_whole_pixels) {
    static const float SCALES[] = {1, 1.25F, 1.5F, 2, 3};
    gesso_canvas *canvas = start_canvas(64, 64);
    for (size_t i = 0; i < COUNT_OF(SCALES); i++) {
        note("scale %g", (double)SCALES[i]);
        picture large = text_picture(NULL, 16 * SCALES[i], "Hg");
        begin_picture((gesso_canvas_view){.scale.value = SCALES[i]});
        gesso_canvas_text(canvas, 0, 0, 16, GESSO_WHITE, "Hg");
        EXPECT_PICTURE(shown(), large);

        begin_picture((gesso_canvas_view){.scale.value = SCALES[i]});
        gesso_canvas_text(canvas, 0.3F, 0.6F, 16, GESSO_WHITE, "H");
        picture letter = shown();
        gesso_rect bounds = bounds_of(letter);
        picture row = {64, 1, &letter.pixels[(size_t)(bounds.y + bounds.height * 3 / 4) * 64]};
        EXPECT_NEAR(bounds.height, 0.7 * 16 * SCALES[i], 0.5);
        EXPECT(count_pixels(row, WHITE) >= 2);
        EXPECT_EQ(count_pixels(row, WHITE) + count_pixels(row, NOTHING), 64);
    }
    finish_canvas();
}

CASE(canvas, each_line_is_aligned_on_its_own) {
    gesso_canvas *canvas = start_canvas(64, 64);
    gesso_canvas_text(canvas, 14, 10, 16, GESSO_WHITE, "abcd");
    gesso_canvas_text(canvas, 23, 30, 16, GESSO_WHITE, "42");
    picture expected = shown();
    EXPECT(ink_of(expected) > 60);
    begin_picture((gesso_canvas_view){0});
    gesso_canvas_align(canvas, 0.5F, 1);
    gesso_canvas_printf(canvas, 32, 50, 16, GESSO_WHITE, "abcd\n%d", 42);
    EXPECT_PICTURE(shown(), expected);

    begin_picture((gesso_canvas_view){0});
    gesso_canvas_align(canvas, 1, 0);
    gesso_canvas_printf(canvas, 50, 10, 16, GESSO_WHITE, "%5000s\n42 ", "abcd");
    EXPECT_PICTURE(finish_canvas(), expected);
}

CASE(canvas, turned_text_is_the_same_text_turned) {
    gesso_canvas *canvas = start_canvas(32, 32);
    picture upright = text_picture(NULL, 16, "R2g");
    picture expected = blank_picture(32, 32, NOTHING);
    for (int i = 0; i < 32 * 32; i++) {
        paint(expected, AREA(31 - i / 32, i % 32, 1, 1), upright.pixels[i]);
    }
    begin_picture((gesso_canvas_view){0});
    gesso_canvas_translate(canvas, 32, 0);
    gesso_canvas_rotate(canvas, 1.5707964F);
    gesso_canvas_text(canvas, 0, 0, 16, GESSO_WHITE, "R2g");
    EXPECT_PICTURE_NEAR(finish_canvas(), expected, 1);
}

CASE(canvas, text_of_any_size_is_drawn_and_bad_text_is_left_out) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    const gesso_color white = GESSO_WHITE;
    const gesso_error_code bad = GESSO_ERROR_ARGUMENT;
    EXPECT_ERROR(bad, "size -1", gesso_canvas_text(canvas, 0, 0, -1, white, "H"));
    EXPECT_ERROR(bad, "finite", gesso_canvas_text(canvas, NAN, 0, 12, white, "H"));
    EXPECT_ERROR(bad, "text NULL", gesso_canvas_text(canvas, 0, 0, 12, white, NULL));
    gesso_canvas_text(canvas, 0, 0, 0, white, "H");
    gesso_canvas_text(canvas, 0, 0, 1e-20F, white, "H");
    EXPECT_FILLED(shown(), NOTHING);
    /* The view lies inside the bar. */
    gesso_canvas_text(canvas, -2800, -7000, 10000, white, "|");
    EXPECT_FILLED(finish_canvas(), WHITE);
}

CASE(canvas, a_line_that_is_partly_in_sight_shows_that_part) {
    enum { TALL = 96, SIZE = 32, WINDOW = 4 };
    gesso_canvas *canvas = start_canvas(64, TALL);
    const char *text = "\xC3\x85gj\n\xC3\x89_|";
    picture whole = text_picture(NULL, SIZE, text);
    for (int top = 0; top < TALL; top += WINDOW) {
        begin_picture((gesso_canvas_view){0});
        gesso_canvas_clip(canvas, UNITS(0, (float)top, 64, WINDOW));
        gesso_canvas_text(canvas, 0, 0, SIZE, GESSO_WHITE, text);
        picture expected = blank_picture(64, TALL, NOTHING);
        for (int i = 64 * top; i < 64 * (top + WINDOW); i++) {
            expected.pixels[i] = whole.pixels[i];
        }
        EXPECT_PICTURE(shown(), expected);
    }
    EXPECT(ink_of(whole) > 100);
    gesso_canvas_destroy(canvas);
}

CASE(canvas, a_long_text_sends_only_the_glyphs_that_are_seen) {
    enum { LINES = 10000 };
    gesso_canvas *canvas = start_canvas(64, 20);
    picture expected = text_picture(NULL, 16, "seven of");
    char *text = scratch(LINES * sizeof "line 0\n");
    for (int i = 0, length = 0; i < LINES; i++) {
        length += sprintf(text + length, "%s\n", i == 5000 ? "seven of" : "one");
    }
    end_frame();
    begin_picture((gesso_canvas_view){0});
    gesso_canvas_text(canvas, 0, -5000 * 20, 16, GESSO_WHITE, text);
    EXPECT_PICTURE(finish_canvas(), expected);
    EXPECT(end_frame().bytes_uploaded < 10000);
}
