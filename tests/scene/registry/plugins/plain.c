#include <gesso/registry.h>

GESSO_REGISTER_TYPE(.class_name = "sign", .name = "plain sign");
