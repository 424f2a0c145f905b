#include <gesso/registry.h>

GESSO_REGISTER_TYPE(.class_name = "notice", .name = "plain sign");
