#include "scene/state.h"

bool gso_state_init(const char *call, const gesso_type *type, void *state, const void **prototype) {
    (void)call, (void)type, (void)state, (void)prototype;
    return true;
}

bool gso_state_copy(const char *call, const gesso_type *type, void *state) {
    (void)call, (void)type, (void)state;
    return true;
}

void gso_state_free(const gesso_type *type, void *state) {
    (void)type, (void)state;
}
