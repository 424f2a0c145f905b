#include "support.h"

CASE_WITHOUT_DEVICE(model_class, a_version_1_level_loads) {
    gesso_world world = gesso_world_load(FIXTURES "/level-1.json", NULL);
    const gesso_model_state *state = state_at(world, 1);
    const gesso_model_prototype *crate = gesso_prototype_of(state);
    EXPECT(crate->scale.z == 0.5F && crate->color.r == 0.8F && state->position[2] == -3.5F);
    EXPECT_NEAR(state->rotation.y, 0.70710678, 1e-7);
    EXPECT_NEAR(state->rotation.w, 0.70710678, 1e-7);
    gesso_world_destroy(world);
}

static int models_held;

static void *load(const char *path, gesso_box *bounds, gesso_fault *fault, void *user) {
    if (!strstr(path, "größe/saves/a.glb")) {
        gesso_refuse(fault, "model", "no such model");
        return NULL;
    }
    *bounds = (gesso_box){{0, 0, 0}, {1, 2, 3}};
    models_held++;
    return user;
}

static void draw(void *model, const gesso_slice *slice, const float transform[16],
                 gesso_color color, void *user) {
    (void)model, (void)slice, (void)transform, (void)color, (void)user;
}

static void unload(void *model, void *user) {
    models_held -= model == user;
}

#define FROM_FILE(id, file) "{'id': '" id "', 'type': 'model', 'scale': 2, 'model': '" file "'},"

CASE_WITHOUT_DEVICE(model_class, files_come_through_the_loader) {
    gesso_set_model_loader(&(gesso_model_loader){load, draw, unload, &models_held});
    gesso_world world = load_texts(
        KINDS(FROM_FILE("a", "saves/a.glb") FROM_FILE("b", "saves/../saves/a.glb")),
        LEVEL("{'prototype': 'a', 'position': [10, 0, 0], 'rotation': [90, 90, 0]}"), NULL);
    EXPECT_EQ(models_held, 1);
    /* x turns to -z, y to x, and z to -y. */
    const gesso_box expected = {{10, -6, -2}, {14, 0, 0}};
    gesso_box bounds;
    REQUIRE(gesso_object_model_bounds(object_at(world, 0), &bounds));
    for (int axis = 0; axis < 3; axis++) {
        EXPECT_NEAR(bounds.low[axis], expected.low[axis], 1e-5);
        EXPECT_NEAR(bounds.high[axis], expected.high[axis], 1e-5);
    }
    gesso_world_destroy(world);
    EXPECT_REFUSED(
        GESSO_ERROR_FILE, "prototypes[1] such",
        load_texts(KINDS(FROM_FILE("a", "saves/a.glb") FROM_FILE("b", "b.glb")), LEVEL(""), NULL)
            .id);
    EXPECT_EQ(models_held, 0);
    gesso_set_model_loader(NULL);
}

static picture picture_of(gesso_world world) {
    gesso_renderer renderer = gesso_renderer_create();
    gesso_world_subscribe(world, renderer);
    gesso_texture target = usual_target();
    gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0].texture = target,
                           .depth.texture = make_target(GESSO_FORMAT_DEPTH32F, SIDE, SIDE)});
    /* One unit a pixel, looking along -z. */
    gesso_frame frame = {SIDE, SIDE,
                         .projection = {[0] = 0.125F, [5] = 0.125F, [10] = -0.01F, [14] = 0.5F, 1}};
    gesso_renderer_draw(renderer, pass, &frame);
    gesso_renderer_destroy(renderer);
    return end_and_read(pass, target);
}

#define SHAPE(name, keys) \
    "{'id': '" name "', 'type': 'model', 'model': 'builtin:" name "'," keys "},"
#define SHAPES(cube_color) \
    KINDS(SHAPE("cube", "'scale': [2, 6, 1], 'color': " cube_color) \
              SHAPE("sphere", "'scale': 8, 'color': [0, 1, 0]") \
                  SHAPE("plane", "'scale': 4, 'color': [0, 0, 1]"))

CASE(model_class, shapes_draw_reload_and_survive_a_save) {
    gesso_world world =
        load_texts(SHAPES("[1, 0, 0]"),
                   LEVEL("{'prototype': 'cube', 'position': [-4, 5, 0], 'rotation': [0, 0, 2, 2]},"
                         "{'prototype': 'sphere', 'position': [4, -4, 0]},"
                         "{'prototype': 'plane', 'position': [-4, -4, 0], 'rotation': [90, 0, 0]}"),
                   NULL);
    picture first = picture_of(world);
    rgba red = pixel_at(first, 1, 2);
    rgba blue = pixel_at(first, 2, 10);
    EXPECT(red != BLACK && (red & CYAN) == BLACK && blue != BLACK && (blue & YELLOW) == BLACK);
    EXPECT_AREA(first, AREA(1, 2, 6, 2), red);
    EXPECT_AREA(first, AREA(2, 10, 4, 4), blue);
    EXPECT(count_pixels(first, red) == 12 && count_pixels(first, blue) == 16);
    EXPECT(pixel_at(first, 11, 9) > pixel_at(first, 13, 14) && pixel_at(first, 13, 14) > BLACK);
    EXPECT_PIXEL(first, 8, 8, NOTHING);

    EXPECT(gesso_world_save(world, path_of("saves/@-shapes.json")));
    gesso_world again = gesso_world_load(path_of("saves/@-shapes.json"), NULL);
    gesso_world_destroy(world);
    EXPECT_PICTURE(picture_of(again), first);

    put_file("@-kinds.json", SHAPES("[0, 0, 0]"));
    EXPECT(gesso_prototypes_reload(gesso_world_prototypes(again)));
    EXPECT_AREA(picture_of(again), AREA(1, 2, 6, 2), BLACK);
    gesso_world_destroy(again);
}
