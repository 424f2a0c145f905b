#include "factory/works.h"

#include <math.h>
#include <string.h>

/* As buildings.glsl has them. */
enum { CAMERA_SLOT = 0 };
typedef struct draw_data {
    float position[3], scale;
    float color[3], progress;
} draw_data;

static const float SHORTEST_CRAFT = 0.001F;
static const gesso_map_entry STONE[] = {{"stone", 2}};
static const gesso_map_entry BRICK[] = {{"brick", 1}};

static const gesso_field PROTOTYPE_FIELDS[] = {
    GESSO_FIELD(factory_prototype, title, "Factory"),
    GESSO_FIELD(factory_prototype, crafting_time, 3),
    GESSO_FIELD(factory_prototype, inputs, GESSO_LIST(STONE)),
    GESSO_FIELD(factory_prototype, outputs, GESSO_LIST(BRICK)),
    GESSO_FIELD(factory_prototype, model, "kiln"),
    GESSO_FIELD(factory_prototype, scale, 1),
    GESSO_FIELD(factory_prototype, color, {0.6F, 0.2F, 0.1F, 1}),
};

static const gesso_field STATE_FIELDS[] = {
    GESSO_FIELD(factory, position, {0, 0, 0}),
    GESSO_FIELD(factory, progress, 0),
    GESSO_FIELD(factory, crafts, 0),
};

static gesso_pipeline pipeline;
static gesso_mesh meshes[BUILDING_COUNT];

static bool prepare(void *values, const char *file, gesso_fault *fault) {
    (void)file;
    factory_prototype *prototype = values;
    if (prototype->crafting_time < SHORTEST_CRAFT) {
        return gesso_refuse(fault, "crafting_time", "it must be at least 0.001 seconds");
    }
    if (prototype->scale <= 0) {
        return gesso_refuse(fault, "scale", "it must be above zero");
    }
    prototype->building = building_named(prototype->model);
    return prototype->building < BUILDING_COUNT ||
           gesso_refuse(fault, "model", "it must be \"kiln\", \"works\" or \"tower\"");
}

static bool loaded(void *state, gesso_fault *fault) {
    float progress = ((const factory *)state)->progress;
    return (progress >= 0 && progress <= 1) ||
           gesso_refuse(fault, "progress", "it must be from 0 to 1");
}

const gesso_schema FACTORY_SCHEMA = {
    .prototype_size = sizeof(factory_prototype),
    .prototype = GESSO_LIST(PROTOTYPE_FIELDS),
    .state = GESSO_LIST(STATE_FIELDS),
    .prepare = prepare,
    .loaded = loaded,
};

void factory_update(void *state, float seconds) {
    factory *self = state;
    const factory_prototype *prototype = gesso_prototype_of(state);
    self->progress += seconds / prototype->crafting_time;
    if (self->progress >= 1) {
        float finished = floorf(self->progress);
        self->progress -= finished;
        self->crafts += (uint64_t)finished;
    }
}

bool factory_start(gesso_bytes shader) {
    gesso_pipeline_desc desc = {
        .shader = gesso_shader_create(shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS_EQUAL, .write = true},
    };
    pipeline = gesso_pipeline_create(&desc);
    gesso_shader_destroy(desc.shader);
    for (building kind = 0; pipeline.id && kind < BUILDING_COUNT; kind++) {
        meshes[kind] = building_create(kind);
    }
    return pipeline.id != 0;
}

void factory_stop(void) {
    gesso_pipeline_destroy(pipeline);
    for (building kind = 0; kind < BUILDING_COUNT; kind++) {
        gesso_mesh_destroy(meshes[kind]);
    }
}

void factory_draw(void *state, const gesso_slice *slice) {
    const factory *self = state;
    const factory_prototype *prototype = gesso_prototype_of(state);
    if (!slice->continues) {
        gesso_pipeline_activate(slice->pass, pipeline);
        gesso_uniforms_set(slice->pass, CAMERA_SLOT, GESSO_BYTES(slice->view_projection));
    }
    draw_data data = {.scale = prototype->scale, .progress = self->progress};
    memcpy(data.position, self->position, sizeof data.position);
    memcpy(data.color, &prototype->color, sizeof data.color);
    gesso_draw(slice->pass, meshes[prototype->building], GESSO_BYTES(data));
}
