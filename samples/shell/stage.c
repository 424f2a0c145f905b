#include "shell/stage.h"

#include "os/os.h"
#include "shell/drawing.h"
#include "shell/maths.h"

#include <stdlib.h>

const gesso_bounds NO_BOUNDS = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

char *beside_program(const char *name) {
    char *folder = gso_program_folder();
    size_t size = folder ? strlen(folder) + strlen(name) + 2 : 0;
    char *joined = folder ? malloc(size) : NULL;
    char *path = NULL;
    if (joined) {
        snprintf(joined, size, "%s/%s", folder, name);
        path = gesso_path_from(NULL, joined);
    } else {
        gesso_report(GESSO_ERROR_FILE, "", "cannot find the program's folder, for '%s'", name);
    }
    free(joined);
    free(folder);
    return path;
}

static void print_notice(const char *message, void *user) {
    (void)user;
    fprintf(stderr, "gesso-demo-%s: warning: %s\n", gesso_backend(), message);
}

gesso_world stage_load(const char *path) {
    return gesso_world_load(path, &(gesso_world_options){.notice = print_notice});
}

void stage_visit(gesso_world world, void (*visit)(gesso_object object, void *user), void *user) {
    size_t count = gesso_world_objects(world, NULL, 0);
    gesso_object *objects = calloc(count + 1, sizeof *objects);
    if (!objects) {
        gesso_report(GESSO_ERROR_MEMORY, "", "out of memory for %zu objects", count);
        return;
    }
    gesso_world_objects(world, objects, count);
    for (size_t i = 0; i < count; i++) {
        visit(objects[i], user);
    }
    free(objects);
}

void stage_include(gesso_bounds *all, gesso_bounds part) {
    for (int axis = 0; axis < 3; axis++) {
        all->least[axis] = fminf(all->least[axis], part.least[axis]);
        all->most[axis] = fmaxf(all->most[axis], part.most[axis]);
    }
}

gesso_bounds stage_bounds_near(gesso_object object) {
    gesso_fields fields = gesso_object_type(object)->schema->state;
    for (size_t i = 0; i < fields.count; i++) {
        const gesso_field *field = &fields.items[i];
        if (field->kind == GESSO_FIELD_VEC3 && strcmp(field->name, "position") == 0) {
            float at[3];
            memcpy(at, (const char *)gesso_object_state(object) + field->offset, sizeof at);
            return (gesso_bounds){{at[0] - 2, at[1], at[2] - 2}, {at[0] + 2, at[1] + 2, at[2] + 2}};
        }
    }
    return NO_BOUNDS;
}

void stage_frame(sample_context *context, gesso_bounds bounds) {
    if (bounds.least[0] > bounds.most[0]) {
        bounds = (gesso_bounds){{-1, -1, -1}, {1, 1, 1}};
    }
    vec3s box[2];
    memcpy(box[0].raw, bounds.least, sizeof bounds.least);
    memcpy(box[1].raw, bounds.most, sizeof bounds.most);
    orbit *camera = &context->camera;
    orbit_fit(camera, glms_aabb_center(box).raw, glms_aabb_radius(box), context->width,
              context->height);

    /* The sphere is loose round a flat level, so the camera closes in until a corner is near an
     * edge. */
    gesso_frame frame = orbit_frame(camera, context->width, context->height);
    mat4s view;
    memcpy(view.raw, frame.view, sizeof frame.view);
    float spare = camera->distance - 1.2F * camera->radius;
    for (int corner = 0; corner < 8; corner++) {
        vec3s place = {{box[corner & 1].x, box[corner >> 1 & 1].y, box[corner >> 2].z}};
        vec3s seen = glms_mat4_mulv3(view, place, 1);
        float reach =
            fmaxf(fabsf(seen.x) * frame.projection[0], fabsf(seen.y) * frame.projection[5]);
        spare = fminf(spare, -seen.z - 1.03F * reach);
    }
    camera->distance -= fmaxf(spare, 0);
}

void stage_update(gesso_world world, const sample_context *context) {
    if (context->interactive && gesso_key_pressed(context->views[0].window, 'R')) {
        tolerate_errors(true);
        gesso_prototypes_reload(gesso_world_prototypes(world));
        tolerate_errors(false);
    }
    gesso_world_update(world, context->step);
}

void stage_draw(gesso_renderer renderer, const sample_view *view, gesso_color background) {
    gesso_pass pass = begin_multisampled(view, background);
    gesso_renderer_draw(renderer, pass, &view->frame);
    gesso_pass_end(pass);
}
