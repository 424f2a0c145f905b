#include "scene/model/model.h"

#include "gso_shape.glsl.h"

#include <gesso/gesso.h>

#include <math.h>
#include <string.h>

static const gesso_field PROTOTYPE_FIELDS[] = {
    GESSO_FIELD(gesso_model_prototype, model, "builtin:cube"),
    GESSO_FIELD(gesso_model_prototype, scale, {1, 1, 1}),
    GESSO_FIELD(gesso_model_prototype, color, {1, 1, 1, 1}),
};

static const gesso_field STATE_FIELDS[] = {
    GESSO_FIELD(gesso_model_state, position, {0, 0, 0}),
    GESSO_FIELD(gesso_model_state, rotation, {0, 0, 0, 1}),
};

/* Made by the first draw of a shape, so that loading needs no device. */
static gesso_pipeline pipeline;
static gesso_mesh meshes[GSO_SHAPE_COUNT];
static bool shape_was_last;

static bool prepare(void *values, const char *file, gesso_fault *fault) {
    gesso_model_prototype *prototype = values;
    if (!(prototype->scale.x > 0 && prototype->scale.y > 0 && prototype->scale.z > 0)) {
        return gesso_refuse(fault, "scale", "it must be above zero");
    }
    prototype->source = gso_model_source_hold(prototype->model, file, fault);
    return prototype->source != NULL;
}

static void release(void *values) {
    gso_model_source_release(((gesso_model_prototype *)values)->source);
}

static void create_resources(void) {
    gesso_shader shader = gesso_shader_create(gso_shape_shader);
    pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = shader,
        .cull = GESSO_CULL_BACK,
        .color[0].blend = GESSO_BLEND_ALPHA,
        .depth = {.test = GESSO_LESS_EQUAL, .write = true},
        .label = "built-in model",
    });
    gesso_shader_destroy(shader);
    for (gso_shape shape = 0; pipeline.id && shape < GSO_SHAPE_COUNT; shape++) {
        meshes[shape] = gso_shape_create(shape);
    }
}

static void stop(void) {
    for (gso_shape shape = 0; pipeline.id && shape < GSO_SHAPE_COUNT; shape++) {
        gesso_mesh_destroy(meshes[shape]);
    }
    if (pipeline.id) {
        gesso_pipeline_destroy(pipeline);
    }
    pipeline = (gesso_pipeline){0};
}

static void store_transform(float matrix[16], const gesso_model_state *state) {
    gesso_scale scale = ((const gesso_model_prototype *)gesso_prototype_of(state))->scale;
    gesso_rotation q = state->rotation;
    float k = 2 / fmaxf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w, 1e-30F);
    const float turn[3][3] = {
        {1 - k * (q.y * q.y + q.z * q.z), k * (q.x * q.y + q.z * q.w), k * (q.x * q.z - q.y * q.w)},
        {k * (q.x * q.y - q.z * q.w), 1 - k * (q.x * q.x + q.z * q.z), k * (q.y * q.z + q.x * q.w)},
        {k * (q.x * q.z + q.y * q.w), k * (q.y * q.z - q.x * q.w), 1 - k * (q.x * q.x + q.y * q.y)},
    };
    for (size_t row = 0; row < 3; row++) {
        matrix[row] = turn[0][row] * scale.x;
        matrix[4 + row] = turn[1][row] * scale.y;
        matrix[8 + row] = turn[2][row] * scale.z;
        matrix[12 + row] = state->position[row];
        matrix[4 * row + 3] = 0;
    }
    matrix[15] = 1;
}

static void draw_file(const gesso_model_state *state, gesso_slice slice) {
    static const gso_model_source *last;
    const gesso_model_prototype *prototype = gesso_prototype_of(state);
    const gso_model_source *source = prototype->source;
    float transform[16];
    store_transform(transform, state);
    slice.continues = slice.continues && !shape_was_last && source == last;
    shape_was_last = false;
    last = source;
    source->loader.draw(source->model, &slice, transform, prototype->color, source->loader.user);
}

static void begin_shapes(const gesso_slice *slice) {
    if (!pipeline.id) {
        create_resources();
    }
    gesso_pipeline_activate(slice->pass, pipeline);
    gesso_uniforms_set(slice->pass, GSO_SHAPE_CAMERA, GESSO_BYTES(slice->view_projection));
    shape_was_last = true;
}

static void draw(void *self, const gesso_slice *slice) {
    const gesso_model_state *state = self;
    const gesso_model_prototype *prototype = gesso_prototype_of(state);
    if (prototype->source->model) {
        draw_file(state, *slice);
        return;
    }
    if (!slice->continues || !shape_was_last) {
        begin_shapes(slice);
    }
    gso_shape_draw data = {0};
    memcpy(data.rotation, &state->rotation, sizeof data.rotation);
    memcpy(data.color, &prototype->color, sizeof data.color);
    memcpy(data.position, state->position, sizeof data.position);
    memcpy(data.scale, &prototype->scale, sizeof data.scale);
    gesso_draw(slice->pass, meshes[prototype->source->shape], GESSO_BYTES(data));
}

static const gesso_schema SCHEMA = {
    .prototype_size = sizeof(gesso_model_prototype),
    .prototype = GESSO_LIST(PROTOTYPE_FIELDS),
    .state = GESSO_LIST(STATE_FIELDS),
    .prepare = prepare,
    .release = release,
};

bool gesso_object_model_bounds(gesso_object object, gesso_box *bounds) {
    const gesso_type *type = gesso_object_type(object);
    if (!bounds) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the bounds are null");
    }
    if (!type || type->schema != &SCHEMA) {
        return false;
    }
    const gesso_model_state *state = gesso_object_state(object);
    gesso_box own = ((const gesso_model_prototype *)gesso_prototype_of(state))->source->bounds;
    float transform[16];
    store_transform(transform, state);
    for (size_t row = 0; row < 3; row++) {
        bounds->low[row] = bounds->high[row] = state->position[row];
        for (size_t axis = 0; axis < 3; axis++) {
            float a = transform[4 * axis + row] * own.low[axis];
            float b = transform[4 * axis + row] * own.high[axis];
            bounds->low[row] += fminf(a, b);
            bounds->high[row] += fmaxf(a, b);
        }
    }
    return true;
}

void gso_model_type_link(void) {
}

GESSO_REGISTER_TYPE(.class_name = "model", .name = "gesso.model",
                    .state_size = sizeof(gesso_model_state), .schema = &SCHEMA, .stop = stop,
                    .draw = draw);
