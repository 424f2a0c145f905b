#include <gesso/registry.h>

GESSO_REGISTER_TYPE(.class_name = "lantern", .group = "neon", .name = "neon lantern");
