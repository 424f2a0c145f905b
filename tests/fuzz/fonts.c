/* The libFuzzer target for font files. It needs no device, since it paints glyphs into memory. */
#include "canvas/font.h"

#include <gesso/memory.h>
#include <math.h>
#include <stdlib.h>

enum { PAINTED_GLYPHS = 8 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void ignore_error(const gesso_error *error, void *user) {
    (void)error;
    (void)user;
}

/* A file gives either an error, or a font that measures finitely and paints within bounds. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    gesso_set_error_handler(ignore_error, NULL);
    gesso_clear_error();
    gesso_font *font = gesso_font_create((gesso_bytes){data, size});
    gesso_text_extent extent = gesso_font_measure(font, 16, "AVVA\tTo\n\xC3\xA9T\xF0\x9F\x98\x80");
    bool sound = gesso_last_error().code == (font ? GESSO_OK : GESSO_ERROR_FILE) &&
                 isfinite(extent.width + extent.height + extent.baseline);
    for (uint32_t index = 0; font && index < PAINTED_GLYPHS; index++) {
        gso_bitmap bitmap = {0};
        font->paint(font, index, 16, 0.25F, &bitmap);
        sound &= bitmap.width <= GSO_LARGEST_BITMAP && bitmap.height <= GSO_LARGEST_BITMAP;
        gesso_free(bitmap.coverage);
    }
    gesso_font_destroy(font);
    if (!sound) {
        abort();
    }
    return 0;
}
