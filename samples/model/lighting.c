#include "model/lighting.h"

#include "shell/drawing.h"
#include "shell/maths.h"

#include <gesso/shadows.h>

#include <stdio.h>
#include <stdlib.h>

static const float MOST_LUX = GLM_PIf;

static gesso_model_renderer *renderer;
static gesso_shadows *shadows;
static gesso_texture environment;
static gesso_light *lights;
static size_t capacity;

static void load_environment(const char *path) {
    gesso_image panorama;
    if (gesso_image_load(&panorama, path)) {
        environment = gesso_environment_create(&panorama);
        gesso_image_free(&panorama);
    }
}

void lighting_start(const gesso_model_data *data, const char *environment_path) {
    capacity = data->light_count;
    lights = calloc(capacity + 1, sizeof *lights);
    if (!lights) {
        gesso_report(GESSO_ERROR_MEMORY, "", "out of memory");
        return;
    }
    if (capacity > GESSO_MAX_LIGHTS) {
        printf("warning: only the first %d of %u lights shine\n", GESSO_MAX_LIGHTS,
               data->light_count);
    }
    if (capacity > 0) {
        shadows = gesso_shadows_create(&(gesso_shadows_desc){.cascades = 1});
    }
    if (environment_path) {
        load_environment(environment_path);
    }
    renderer = gesso_model_renderer_create_with(&(gesso_model_renderer_desc){
        .samples = multisample_count(),
        .background = environment_path,
        .lights = capacity > 0,
        .shadows = shadows,
        .own_environment = environment_path,
    });
}

/* Exporters disagree a thousandfold on how bright a lamp is, so the brightest sets the scale. */
static void dim_lights(size_t count) {
    float brightest = MOST_LUX;
    for (size_t i = 0; i < count; i++) {
        bool placed = lights[i].kind != GESSO_LIGHT_DIRECTIONAL;
        float spread = placed ? fmaxf(glm_vec3_norm2(lights[i].position), 1) : 1;
        brightest = fmaxf(brightest, lights[i].intensity / spread);
    }
    for (size_t i = 0; i < count; i++) {
        lights[i].intensity *= MOST_LUX / brightest;
    }
}

static bool has_sun(size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (lights[i].kind == GESSO_LIGHT_DIRECTIONAL) {
            return true;
        }
    }
    return false;
}

void lighting_draw(const sample_view *view, const gesso_model_instance *instance) {
    size_t count = 0;
    gesso_model_add_lights(instance, lights, capacity, &count);
    count = count < GESSO_MAX_LIGHTS ? count : GESSO_MAX_LIGHTS;
    dim_lights(count);
    gesso_model_view lit = {.environment = environment,
                            .background = environment.id != 0,
                            .lights = lights,
                            .light_count = count};
    memcpy(lit.view_projection, view->camera.view_projection, sizeof lit.view_projection);
    if (has_sun(count)) {
        gesso_pass casting = gesso_shadows_begin(shadows, &lit);
        gesso_model_renderer_cast(renderer, casting, shadows, instance, 1);
        gesso_pass_end(casting);
        lit.shadows = shadows;
    }
    gesso_pass pass = begin_multisampled(view, (gesso_color){0.045F, 0.05F, 0.062F, 1});
    gesso_model_renderer_draw(renderer, pass, &lit, instance, 1);
    gesso_pass_end(pass);
}

void lighting_stop(void) {
    free(lights);
    gesso_shadows_destroy(shadows);
    gesso_model_renderer_destroy(renderer);
}
