#include "level/gltf.h"

#include "shell/drawing.h"

#include <gesso/model_renderer.h>
#include <gesso/model_type.h>

#include <stdlib.h>
#include <string.h>

static gesso_model_renderer *renderer;
static gesso_model_instance *gathered;
static size_t count, capacity;

static void *load(const char *path, gesso_box *bounds, gesso_fault *fault, void *user) {
    (void)user;
    gesso_model *model = gesso_model_load(path, NULL);
    if (!model) {
        gesso_refuse(fault, "model", gesso_last_error().message);
        return NULL;
    }
    if (!renderer) {
        renderer = gesso_model_renderer_create_with(
            &(gesso_model_renderer_desc){.samples = multisample_count()});
    }
    gesso_box box = gesso_model_describe(model)->bounds;
    if (box.low[0] <= box.high[0]) {
        *bounds = box;
    }
    return model;
}

static void gather(void *model, const gesso_slice *slice, const float transform[16],
                   gesso_color color, void *user) {
    (void)slice, (void)user;
    if (count == capacity) {
        gesso_model_instance *grown = realloc(gathered, (2 * count + 1) * sizeof *grown);
        if (!grown) {
            gesso_report(GESSO_ERROR_MEMORY, "", "out of memory for %zu models", count);
            return;
        }
        gathered = grown;
        capacity = 2 * count + 1;
    }
    gathered[count] = (gesso_model_instance){.model = model, .color = {color, true}};
    memcpy(gathered[count++].transform, transform, sizeof(float[16]));
}

static void unload(void *model, void *user) {
    (void)user;
    gesso_model_destroy(model);
}

void gltf_draw_gathered(void *self, const gesso_slice *slice) {
    (void)self;
    if (count == 0) {
        return;
    }
    gesso_model_view view = {0};
    memcpy(view.view_projection, slice->view_projection, sizeof view.view_projection);
    gesso_model_renderer_draw(renderer, slice->pass, &view, gathered, count);
    count = 0;
}

void gltf_start(void) {
    gesso_set_model_loader(&(gesso_model_loader){.load = load, .draw = gather, .unload = unload});
}

void gltf_stop(void) {
    gesso_model_renderer_destroy(renderer);
    free(gathered);
}
