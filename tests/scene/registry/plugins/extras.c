#include <gesso/scene.h>

static bool refuse(void *state) {
    (void)state;
    return gesso_report(GESSO_ERROR_USAGE, "fuse", "%s of %d%% on %s", "a surge", 300,
                        gesso_backend());
}

GESSO_REGISTER_TYPE(.class_name = "fuse", .name = "blown fuse", .create = refuse);
GESSO_REGISTER_TYPE(.class_name = "wire", .name = "copper wire");
