#include "common/base/imports.h"

#include "common/base/error.h"
#include "os/os.h"

#include <string.h>

void *gso_import_library(const char *file, const gso_import *imports, gesso_error_code code) {
    void *library = gso_library_open(file);
    if (!library) {
        gso_report(code, "%s cannot be loaded; is it installed?", file);
        return NULL;
    }
    for (const gso_import *each = imports; each->name; each++) {
        gso_function *function = gso_library_function(library, each->name);
        if (!function) {
            gso_report(code, "%s is too old: it lacks %s", file, each->name);
            return NULL;
        }
        memcpy(each->pointer, &function, sizeof function);
    }
    return library;
}
