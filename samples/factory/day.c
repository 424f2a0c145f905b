/* Factories by day. Nothing refers to this file: its last lines are all that the type needs. */
#include "factory/works.h"

#include "factory_day.glsl.h"

static const factory_look LOOK = {.background = {0.16F, 0.27F, 0.1F, 1}};

static bool start(void) {
    return factory_start(factory_day_shader);
}

GESSO_REGISTER_TYPE(.class_name = "factory", .name = "factory.day", .state_size = sizeof(factory),
                    .schema = &FACTORY_SCHEMA, .methods = &LOOK, .start = start,
                    .stop = factory_stop, .update = factory_update, .draw = factory_draw);
