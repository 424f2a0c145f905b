#include "shell/stage.h"

#include "os/os.h"
#include "shell/drawing.h"
#include "shell/maths.h"

#include <stdlib.h>

/* How much of the picture the objects fill. */
static const float FILL = 0.94F;

typedef struct framing {
    vec3s box[2]; /* round every object */
    gesso_frame frame;
    /* For each of x and y in view space, how far each side of the view must go outward. */
    float sides[2][2];
} framing;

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

/* A program that was copied without its data can still show the user's own files. */
static void name_prototype_folder(void) {
    char *folder = beside_program("data");
    char *real = folder ? gso_real_path(folder) : NULL;
    gesso_set_prototype_folder(real);
    free(real);
    gesso_path_free(folder);
}

gesso_world stage_create(void) {
    name_prototype_folder();
    return gesso_world_create();
}

gesso_world stage_load(const char *path) {
    name_prototype_folder();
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

/* An object of any class but "model" is taken to be a small thing at its "position". */
static bool find_box(gesso_object object, vec3s box[2]) {
    gesso_box bounds;
    if (gesso_object_model_bounds(object, &bounds)) {
        memcpy(box[0].raw, bounds.low, sizeof bounds.low);
        memcpy(box[1].raw, bounds.high, sizeof bounds.high);
        return true;
    }
    gesso_fields fields = gesso_object_type(object)->schema->state;
    for (size_t i = 0; i < fields.count; i++) {
        const gesso_field *field = &fields.items[i];
        if (field->kind == GESSO_FIELD_VEC3 && strcmp(field->name, "position") == 0) {
            vec3s at;
            memcpy(at.raw, (const char *)gesso_object_state(object) + field->offset, sizeof at.raw);
            box[0] = glms_vec3_add(at, (vec3s){{-1.7F, 0, -1.4F}});
            box[1] = glms_vec3_add(at, (vec3s){{1.7F, 2, 1.4F}});
            return true;
        }
    }
    return false;
}

static void grow_box(gesso_object object, void *user) {
    framing *all = user;
    vec3s box[2];
    if (find_box(object, box)) {
        all->box[0] = glms_vec3_minv(all->box[0], box[0]);
        all->box[1] = glms_vec3_maxv(all->box[1], box[1]);
    }
}

static float slope_of(const framing *all, size_t axis) {
    return FILL / all->frame.projection[5 * axis];
}

static void push_sides(gesso_object object, void *user) {
    framing *all = user;
    vec3s box[2];
    mat4s view;
    memcpy(view.raw, all->frame.view, sizeof view.raw);
    int corners = find_box(object, box) ? 8 : 0;
    for (int corner = 0; corner < corners; corner++) {
        vec3s place = {{box[corner & 1].x, box[corner >> 1 & 1].y, box[corner >> 2].z}};
        vec3s seen = glms_mat4_mulv3(view, place, 1);
        for (size_t axis = 0; axis < 2; axis++) {
            float inward = seen.z * slope_of(all, axis);
            all->sides[axis][0] = fmaxf(all->sides[axis][0], inward + seen.raw[axis]);
            all->sides[axis][1] = fmaxf(all->sides[axis][1], inward - seen.raw[axis]);
        }
    }
}

/* A sphere is loose round a flat level, so the camera then closes in and centres what it sees. */
void stage_frame(gesso_world world, sample_context *context) {
    framing all = {.box = {glms_vec3_broadcast(FLT_MAX), glms_vec3_broadcast(-FLT_MAX)},
                   .sides = {{-FLT_MAX, -FLT_MAX}, {-FLT_MAX, -FLT_MAX}}};
    stage_visit(world, grow_box, &all);
    if (all.box[0].x > all.box[1].x) {
        return;
    }
    orbit *camera = &context->camera;
    vec3s middle = glms_vec3_center(all.box[0], all.box[1]);
    orbit_fit(camera, middle.raw, glms_vec3_distance(middle, all.box[0]), context->width,
              context->height);
    all.frame = orbit_frame(camera, context->width, context->height);
    stage_visit(world, push_sides, &all);

    float distance = 1.2F * camera->radius;
    for (size_t axis = 0; axis < 2; axis++) {
        const float *sides = all.sides[axis];
        distance =
            fmaxf(distance, camera->distance + (sides[0] + sides[1]) / 2 / slope_of(&all, axis));
        for (size_t i = 0; i < 3; i++) {
            camera->target[i] += all.frame.view[4 * i + axis] * (sides[0] - sides[1]) / 2;
        }
    }
    camera->distance = distance;
}

void stage_update(gesso_world world, const sample_context *context) {
    if (context->interactive && gesso_key_pressed(context->views[0].window, 'R')) {
        tolerate_errors(true);
        gesso_prototypes_reload(gesso_world_prototypes(world));
        tolerate_errors(false);
    }
    /* The first frame shows the world as it was loaded. */
    gesso_world_update(world, context->time > 0 ? context->step : 0);
}

void stage_draw(gesso_renderer renderer, const sample_view *view, gesso_color background) {
    gesso_pass pass = begin_multisampled(view, background);
    gesso_renderer_draw(renderer, pass, &view->frame);
    gesso_pass_end(pass);
}
