/* One type, which is both linked in and built as a plug-in. */
#include <gesso/scene.h>

static bool create(void *state) {
    *(const char **)state = gesso_backend();
    return true;
}

GESSO_REGISTER_TYPE(.class_name = "tree", .name = TYPE_NAME, .state_size = sizeof(const char *),
                    .create = create);
