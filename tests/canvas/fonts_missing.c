#include "support.h"

CASE_WITHOUT_DEVICE(canvas, font_files_are_refused_without_freetype) {
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "FreeType", gesso_font_create(GESSO_BYTES("OTTO")));
}
