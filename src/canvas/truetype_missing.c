/* Takes the place of truetype.c in a build without FreeType. */
#include "canvas/font.h"

#include <gesso/memory.h>

gesso_font *gso_truetype_open(const char *call, const char *name, gesso_output file) {
    gesso_free(file.data);
    gesso_report(GESSO_ERROR_UNSUPPORTED, call,
                 "%s: font files need FreeType (libfreetype-dev), which Gesso was built without",
                 name);
    return NULL;
}
