#include "common/runtime/leaks.h"

#include "common/texture/texture.h"

static bool is_leaked(const gso_object *object) {
    bool of_surface =
        object->class->kind == GSO_TEXTURE && ((const gso_texture_object *)object)->of_surface;
    return gso_has_handle(object) && !of_surface;
}

static void report_kind(gso_kind kind) {
    const char *name = gso_kind_name(kind);
    const char *fate = kind == GSO_PASS ? "ended" : "destroyed";
    size_t unlabelled = 0;
    GSO_EACH_OBJECT (gso_object, object, kind) {
        if (is_leaked(object) && object->label) {
            gso_report(GESSO_ERROR_LEAK, "%s \"%s\" was never %s", name, object->label, fate);
        } else {
            unlabelled += is_leaked(object);
        }
    }
    if (unlabelled > 0) {
        gso_report(GESSO_ERROR_LEAK, "%zu unlabelled %s %s never %s", unlabelled, name,
                   unlabelled == 1 ? "object was" : "objects were", fate);
    }
}

void gso_report_leaks(void) {
    for (gso_kind kind = 0; kind < GSO_KIND_COUNT; kind++) {
        report_kind(kind);
    }
}
