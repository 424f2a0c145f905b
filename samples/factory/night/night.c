/* A plug-in with the group "night", in which the same class is lit by its own fires. */
#include "factory/works.h"

#include "night.glsl.h"

static const factory_look LOOK = {.background = {0.003F, 0.006F, 0.018F, 1}};

static bool start(void) {
    return factory_start(night_shader);
}

GESSO_REGISTER_TYPE(.class_name = "factory", .group = "night", .name = "factory.night",
                    .state_size = sizeof(factory), .schema = &FACTORY_SCHEMA, .methods = &LOOK,
                    .start = start, .stop = factory_stop, .update = factory_update,
                    .draw = factory_draw);
