/* The lights of a view, as lighting.glsl reads them. All but the sun are called lamps. */
#include "asset/model/maths.h"
#include "asset/model/renderer.h"

#include <float.h>
#include <string.h>

enum { CELLS = 32 }; /* along each axis, as lighting.glsl has them */

static const float USUAL_OUTER_ANGLE = 0.785398163F;
/* KHR_lights_punctual's limit on how sharp the edge of a cone is, in cosines. */
static const float NARROWEST_FADE = 0.001F;

_Static_assert(sizeof((gso_surface_lights *)0)->lamps ==
                   GESSO_MAX_LIGHTS * sizeof(gso_surface_lamp),
               "the shader must have room for every light");

static float length_of(const float v[3]) {
    return hypotf(hypotf(v[0], v[1]), v[2]);
}

static bool is_amount(float number) {
    return number >= 0 && number <= FLT_MAX;
}

/* NULL if it has none. */
static const char *fault_of(const gesso_light *light) {
    if ((uint32_t)light->kind > GESSO_LIGHT_SPOT) {
        return "a kind that is not a gesso_light_kind";
    }
    gesso_color color = light->color.value;
    if (!is_amount(light->intensity) || !is_amount(color.r) || !is_amount(color.g) ||
        !is_amount(color.b)) {
        return "an intensity or a colour that is negative or not finite";
    }
    if (!is_amount(light->range.value) || !is_amount(light->inner_angle) ||
        !is_amount(light->outer_angle.value)) {
        return "a range or an angle that is negative or not finite";
    }
    float direction = length_of(light->direction);
    if (!is_amount(length_of(light->position)) || !is_amount(direction)) {
        return "a position or a direction that is not finite";
    }
    return light->kind != GESSO_LIGHT_POINT && direction == 0 ? "no direction" : NULL;
}

bool gso_check_lights(const gesso_model_view *view, const char *call) {
    if (view->light_count > GESSO_MAX_LIGHTS) {
        return gesso_report(GESSO_ERROR_LIMIT, call, "the view has %llu lights; the limit is %d",
                            (unsigned long long)view->light_count, GESSO_MAX_LIGHTS);
    }
    if (view->light_count > 0 && !view->lights) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call, "the view's lights are NULL");
    }
    for (size_t i = 0; i < view->light_count; i++) {
        const char *fault = fault_of(&view->lights[i]);
        if (fault) {
            return gesso_report(GESSO_ERROR_ARGUMENT, call, "light %u has %s", (unsigned)i, fault);
        }
    }
    return true;
}

const gesso_light *gso_sun_of(const gesso_model_view *view) {
    for (size_t i = 0; i < view->light_count; i++) {
        if (view->lights[i].kind == GESSO_LIGHT_DIRECTIONAL) {
            return &view->lights[i];
        }
    }
    return NULL;
}

static float range_of(const gesso_light *light) {
    return light->kind == GESSO_LIGHT_DIRECTIONAL ? INFINITY : gso_float_or(light->range, INFINITY);
}

static gso_surface_lamp lamp_of(const gesso_light *light, const float origin[3]) {
    gesso_color color = gso_color_or_white(light->color);
    float range = range_of(light);
    bool placed = light->kind != GESSO_LIGHT_DIRECTIONAL;
    gso_surface_lamp lamp = {
        .place[3] = placed,
        .color = {color.r * light->intensity, color.g * light->intensity,
                  color.b * light->intensity},
        .range_term = 1 / fmaxf(range * range, FLT_MIN),
        .cone[3] = 1,
    };
    float steepness = 0;
    if (light->kind == GESSO_LIGHT_SPOT) {
        float outer = cosf(gso_float_or(light->outer_angle, USUAL_OUTER_ANGLE));
        steepness = 1 / fmaxf(cosf(light->inner_angle) - outer, NARROWEST_FADE);
        lamp.cone[3] = -outer * steepness;
    }
    float length = length_of(light->direction);
    for (int axis = 0; axis < 3; axis++) {
        float back = length > 0 ? -light->direction[axis] / length : 0;
        lamp.place[axis] = placed ? light->position[axis] - origin[axis] : back;
        lamp.cone[axis] = back * steepness;
    }
    return lamp;
}

static bool is_seen(const gesso_light *light, const gso_frustum *frustum) {
    float range = range_of(light);
    const float *at = light->position;
    const gso_extent extent = {{at[0], at[1], at[2]}, {range, range, range}};
    return light->intensity > 0 && range > 0 && !gso_frustum_hides(frustum, &extent);
}

/* fminf and fmaxf drop the NaN of a lamp with no end among no others, which is then in every cell.
 */
static void sort_into_cells(gso_surface_lights *block, const float *ranges, size_t count,
                            int axis) {
    float low = FLT_MAX;
    float high = -FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        if (ranges[i] <= FLT_MAX) {
            low = fminf(low, block->lamps[i].place[axis] - ranges[i]);
            high = fmaxf(high, block->lamps[i].place[axis] + ranges[i]);
        }
    }
    bool spread = high - low > 1e-30F && high - low <= FLT_MAX;
    float origin = block->cell_origin[axis] = spread ? low : 0;
    float scale = block->cell_scale[axis] = spread ? CELLS / (high - low) : 0;
    for (size_t i = 0; i < count; i++) {
        float middle = block->lamps[i].place[axis] - origin;
        int first = (int)fminf(fmaxf((middle - ranges[i]) * scale, 0), CELLS - 1);
        int last = (int)fmaxf(fminf((middle + ranges[i]) * scale, CELLS - 1), 0);
        for (int cell = first; cell <= last; cell++) {
            block->cells[axis * CELLS + cell][i / 32] |= 1U << i % 32;
        }
    }
}

void gso_bind_lights(const gso_drawing *drawing) {
    const gesso_model_view *view = drawing->view;
    const gesso_light *sun = gso_sun_of(view);
    gso_surface_lights block = {0};
    float ranges[GESSO_MAX_LIGHTS];
    size_t count = 0;
    for (size_t i = 0; i < view->light_count; i++) {
        const gesso_light *light = &view->lights[i];
        gso_surface_lamp lamp = lamp_of(light, drawing->block.origin);
        if (light == sun) {
            memcpy(block.to_sun, lamp.place, sizeof block.to_sun);
            memcpy(block.sun_color, lamp.color, sizeof block.sun_color);
        } else if (is_seen(light, &drawing->sights[0].frustum)) {
            ranges[count] = range_of(light);
            block.lamps[count++] = lamp;
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        sort_into_cells(&block, ranges, count, axis);
    }
    gesso_uniforms_set(drawing->pass, GSO_SURFACE_LIGHTS, GESSO_BYTES(block));
    gesso_shadows_activate(drawing->pass,
                           view->shadows ? view->shadows : drawing->renderer->no_shadows);
}

/* False for a light that a scale of 0 has left with no direction. */
static bool place_light(const gesso_model_light *own, const gesso_model_instance *instance,
                        gesso_light *light) {
    const float *transform = gso_transform_of(instance);
    float place[16];
    gso_matrix_multiply(transform, gso_pose_of(instance)->world[own->node], place);
    float scale = cbrtf(length_of(transform)) * cbrtf(length_of(transform + 4)) *
                  cbrtf(length_of(transform + 8));
    *light = (gesso_light){
        .kind = own->kind,
        .intensity = own->intensity * (own->kind == GESSO_LIGHT_DIRECTIONAL ? 1 : scale * scale),
        .color = GESSO_SET_COLOR(own->color[0], own->color[1], own->color[2], 1),
        .position = {place[12], place[13], place[14]},
        .direction = {-place[8], -place[9], -place[10]},
        .range = {own->range * scale, own->range > 0},
        .inner_angle = own->inner_angle,
        .outer_angle = GESSO_SET(own->outer_angle),
    };
    return own->kind == GESSO_LIGHT_POINT || length_of(light->direction) > 0;
}

bool gesso_model_add_lights(const gesso_model_instance *instance, gesso_light *lights,
                            size_t capacity, size_t *count) {
    if (!lights || !count) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the lights or the count are NULL");
    }
    if (!gso_check_instance(instance, 0, __func__)) {
        return false;
    }
    const gesso_model_data *data = instance->model->data;
    size_t used = *count;
    for (uint32_t i = 0; i < data->light_count; i++) {
        gesso_light light;
        if (!gso_pose_of(instance)->shown[data->lights[i].node] ||
            !place_light(&data->lights[i], instance, &light)) {
            continue;
        }
        if (used >= capacity) {
            return gesso_report(GESSO_ERROR_LIMIT, __func__,
                                "the lights of %s do not fit in a list of %llu", data->name,
                                (unsigned long long)capacity);
        }
        lights[used++] = light;
    }
    *count = used;
    return true;
}
