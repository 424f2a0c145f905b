/* Font files. */
#include "font_file.h"
#include "support.h"

#include "harness/ledger.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

static gesso_font *font_from(gesso_output file) {
    return gesso_font_create((gesso_bytes){file.data, file.size});
}

static gesso_font *make_font(unsigned options) {
    gesso_output file = font_file(options);
    gesso_font *font = font_from(file);
    REQUIRE(font);
    memset(file.data, 0, file.size);
    return font;
}

static float width_of(gesso_font *font, const char *text) {
    return gesso_font_measure(font, 16, text).width;
}

CASE(fonts, a_font_is_drawn_with_its_own_metrics_at_any_scale) {
    gesso_canvas *canvas = start_canvas(96, 120);
    gesso_font *font = make_font(WITH_KERN);
    const char *text = "AV A\n\xF0\x9F\x98\x80";
    gesso_text_extent extent = gesso_font_measure(font, 32, text);
    EXPECT_NEAR(extent.width, 2 * 27, 0);
    EXPECT_NEAR(extent.height, 2 * 40, 0);
    EXPECT_NEAR(extent.baseline, 2 * 12, 0);
    for (int n = 1; n <= 3; n++) {
        begin_picture((gesso_canvas_view){.scale.value = (float)n});
        gesso_canvas_font(canvas, font);
        gesso_canvas_text(canvas, 0, 0, 16, color_of(RED), text);
        picture expected = blank_picture(96, 120, NOTHING);
        paint(expected, AREA(n, 4 * n, 4 * n, 8 * n), RED);
        paint(expected, AREA(8 * n, 4 * n, 6 * n, 8 * n), RED);
        paint(expected, AREA(20 * n, 4 * n, 4 * n, 8 * n), RED);
        paint(expected, AREA(n, 24 * n, 2 * n, 8 * n), RED);
        EXPECT_PICTURE(shown(), expected);
    }
    gesso_font_destroy(font);
    finish_canvas();
}

CASE(fonts, a_glyph_between_pixels_blends_in_linear_light) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8_SRGB, SIDE, SIDE);
    gesso_font *font = make_font(0);
    gesso_canvas_rect(canvas, UNITS(0, 0, SIDE, SIDE), color_of(BLACK));
    gesso_canvas_font(canvas, font);
    gesso_canvas_text(canvas, 2.25F, 0.3F, 16, GESSO_WHITE, "A");
    gesso_font_destroy(font);
    gesso_pass pass = begin_clearing(target);
    gesso_canvas_draw(canvas, pass);
    picture expected = blank_picture(SIDE, SIDE, BLACK);
    paint(expected, AREA(3, 4, 1, 8), RGBA(225, 225, 225, 255)); /* three quarters of the light */
    paint(expected, AREA(4, 4, 3, 8), WHITE);
    paint(expected, AREA(7, 4, 1, 8), RGBA(137, 137, 137, 255));
    EXPECT_PICTURE_NEAR(end_and_read(pass, target), expected, 1);
    finish_canvas();
}

CASE_WITHOUT_DEVICE(fonts, kerning_comes_from_gpos_or_else_from_kern) {
    static const struct {
        unsigned options;
        float av, va, vv, face_a;
    } FONTS[] = {
        {0, 0, 0, 0, 0},
        {WITH_KERN, -1, 0, 0, -2},
        {WITH_GPOS, -4 + 1, 1, -3, 0},
        {WITH_GPOS | WITH_KERN, -4 + 1, 1, -3, 0},
    };
    for (size_t i = 0; i < COUNT_OF(FONTS); i++) {
        note("font %zu", i);
        gesso_font *font = make_font(FONTS[i].options);
        EXPECT_NEAR(width_of(font, "AV"), 16 + FONTS[i].av, 0);
        EXPECT_NEAR(width_of(font, "VA"), 16 + FONTS[i].va, 0);
        EXPECT_NEAR(width_of(font, "VV"), 16 + FONTS[i].vv, 0);
        EXPECT_NEAR(width_of(font, "\U0001F600A"), 16 + FONTS[i].face_a, 0);
        EXPECT_NEAR(width_of(font, "AA V"), 28, 0);
        EXPECT_NEAR(width_of(font, "A?V"), 25, 0);
        gesso_font_destroy(font);
    }
}

CASE(fonts, a_glyph_that_a_font_lacks_or_has_damaged_is_a_box) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_canvas_text(canvas, 0, -4, 16, GESSO_WHITE, "\xFF");
    picture box = shown();
    gesso_font *font = make_font(0);
    EXPECT_PICTURE(text_picture(font, 16, "Z"), box);
    EXPECT_PICTURE(text_picture(font, 16, "D"), box);
    gesso_font_destroy(font);
    finish_canvas();
}

CASE_WITHOUT_DEVICE(fonts, a_font_is_loaded_from_a_path_in_utf_8) {
    char path[64];
    snprintf(path, sizeof path, "f\xC3\xB6nt-%s-%llu.ttf", gesso_backend(),
             (unsigned long long)gso_clock_ns());
    gesso_output file = font_file(0);
    FILE *stream = gso_file_open(path, "wb");
    REQUIRE(stream);
    fwrite(file.data, 1, file.size, stream);
    fclose(stream);
    gesso_font *font = gesso_font_load(path);
    gso_file_remove(path);
    EXPECT_NEAR(width_of(font, "A "), 12, 0);
    gesso_font_destroy(font);
    EXPECT_REFUSED(GESSO_ERROR_FILE, "f\xC3\xB6nt such file", gesso_font_load(path));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "not plain file", gesso_font_load("."));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "path NULL", gesso_font_load(NULL));
}

CASE_WITHOUT_DEVICE(fonts, what_is_no_usable_font_is_refused_by_name) {
    static const char PAGE[] = "<!DOCTYPE html><title>404</title>";
    EXPECT_REFUSED(GESSO_ERROR_FILE, "not TrueType", gesso_font_create(GESSO_BYTES(PAGE)));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "not TrueType", gesso_font_create(GESSO_NO_BYTES));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "outlines", font_from(font_file(WITHOUT_OUTLINES)));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "Unicode", font_from(font_file(WITHOUT_CHARACTERS)));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "damaged", font_from((gesso_output){font_file(0).data, 400}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_font_create((gesso_bytes){NULL, 9}));
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "256 MiB",
                   gesso_font_create((gesso_bytes){PAGE, GESSO_MAX_FONT_BYTES + 1}));
}

static void expect_code(const gesso_error *error, void *code) {
    EXPECT_EQ(error->code, *(gesso_error_code *)code);
}

static void use_font(gesso_canvas *canvas, gesso_output file) {
    gesso_font *font = font_from(file);
    gesso_canvas_begin(canvas, &(gesso_canvas_view){.width = SIDE, .height = SIDE});
    gesso_canvas_font(canvas, font);
    gesso_canvas_text(canvas, 0, 0, 16, GESSO_WHITE, "AVVA\tD");
    gesso_font_destroy(font);
}

CASE(fonts, a_font_with_any_one_byte_damaged_is_used_or_refused) {
    static gesso_error_code allowed = GESSO_ERROR_FILE;
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_output file = font_file(WITH_GPOS | WITH_KERN);
    gesso_set_error_handler(expect_code, &allowed);
    for (uint8_t *byte = file.data; byte < (uint8_t *)file.data + file.size; byte++) {
        *byte ^= 0xFF;
        use_font(canvas, file);
        *byte ^= 0xFF;
    }
    watch_errors();
    use_font(canvas, file);
    EXPECT_AREA(finish_canvas(), AREA(1, 4, 4, 8), WHITE);
}

CASE_WITHOUT_DEVICE(fonts, a_font_reports_each_failed_allocation_and_leaks_nothing) {
    static gesso_error_code allowed = GESSO_ERROR_MEMORY;
    REQUIRE(ledger_open());
    start_device((gesso_desc){0});
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_output file = font_file(WITH_GPOS);
    gesso_set_error_handler(expect_code, &allowed);
    bool struck = true;
    for (size_t at = 0; struck; at++) {
        note("allocation %zu", at);
        gesso_clear_error();
        ledger_plan(FAULT_HOST, at);
        use_font(canvas, file);
        struck = ledger_struck();
        EXPECT_EQ(gesso_last_error().code, struck ? GESSO_ERROR_MEMORY : GESSO_OK);
    }
    ledger_plan(FAULT_NONE, 0);
    watch_errors();
    EXPECT_AREA(finish_canvas(), AREA(1, 4, 4, 8), WHITE);
    gesso_shutdown();
    EXPECT_EQ(ledger_blocks(), 0);
    gesso_set_allocator(NULL);
}

static void measure_often(void *font) {
    int wrong = 0;
    for (int i = 0; i < 2000; i++) {
        wrong += width_of(font, "AVV A") != 30;
    }
    EXPECT_EQ(wrong, 0);
}

CASE(fonts, a_font_is_measured_on_one_thread_while_another_paints) {
    gesso_canvas *canvas = start_canvas(SIDE, SIDE);
    gesso_font *font = make_font(WITH_GPOS);
    gso_thread thread = {.run = measure_often, .argument = font};
    start_thread(&thread);
    gesso_canvas_font(canvas, font);
    for (int size = 200; size >= 64; size--) {
        gesso_canvas_text(canvas, size == 64 ? 0 : SIDE, 0, (float)size / 4, GESSO_WHITE, "A");
    }
    gso_thread_join(&thread);
    gesso_font_destroy(font);
    EXPECT_ONLY(finish_canvas(), AREA(1, 4, 4, 8), WHITE, NOTHING);
}
