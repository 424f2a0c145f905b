/* The sun's shadows, and a program's own shader. */
#include "asset/models/studio.h"

#include "own_model.glsl.h"
#include "own_rigid_model.glsl.h"

#include <gesso/shadows.h>
#include <math.h>
#include <string.h>

/* It makes chalk that faces +z white, and throws a shadow 0.75 to the right for each unit of z. */
static const gesso_light SUN = {.intensity = PI / 0.8F, .direction = {0.6F, 0, -0.8F}};

static gesso_shadows *add_sun(studio *room, const gesso_light *sun, gesso_shadows_desc desc) {
    gesso_shadows *shadows = gesso_shadows_create(&desc);
    room->view.lights = sun;
    room->view.light_count = 1;
    room->view.shadows = shadows;
    return shadows;
}

typedef struct casting {
    const studio *room;
    gesso_pass part;
    const gesso_model_instance *casters;
    size_t count;
} casting;

static void cast_into_part(void *argument) {
    const casting *job = argument;
    EXPECT(gesso_model_renderer_cast(job->room->renderer, job->part, job->room->view.shadows,
                                     job->casters, job->count));
    EXPECT(gesso_pass_end(job->part));
}

/* On another thread, with a renderer that was not warmed for shadows. */
static void cast(const studio *room, gesso_shadows *shadows, const gesso_model_instance *casters,
                 size_t count) {
    gesso_pass pass = gesso_shadows_begin(shadows, &room->view);
    casting job = {room, gesso_pass_fork(pass), casters, count};
    run_on_thread_if_any(cast_into_part, &job);
    EXPECT(gesso_pass_end(pass));
}

/* Out of view, where its shadow fills the middle quarter of the picture. */
static gesso_model_instance cloud_at(const gesso_model *model, float height) {
    return (gesso_model_instance){
        .model = model,
        .transform = {0.5F, [5] = 0.5F, [10] = 1, [12] = -0.75F * height, 0, height, 1}};
}

CASE(model_shadows, what_casts_and_what_does_not) {
    studio room = open_dark_studio();
    gesso_shadows *shadows = add_sun(&room, &SUN, (gesso_shadows_desc){.size = 512});
    gesso_model *ground = make_mesh_model(&room, FLAT_SQUARE, CHALK, ONE_NODE);
    gesso_model_instance both[2] = {{.model = ground}};
    EXPECT_FILLED_NEAR(draw(&room, both, 1), WHITE, 1);

#define HOLED(mode) "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},'alphaMode':'" mode "'"
    static const struct {
        const char *material;
        float height, opacity;
        int width; /* of the shadow */
    } CLOUDS[] = {
        {MATT, 3, 1, SIDE / 2},
        {MATT, 2000, 0.6F, SIDE / 2},
        {MATT, -3, 1, 0},
        {MATT, 3, 0.4F, 0},
        {HOLED("OPAQUE"), 3, 1, SIDE / 2},
        {HOLED("MASK"), 3, 1, SIDE / 4},
        {HOLED("BLEND"), 3, 1, SIDE / 4},
        {"'extensions':{'KHR_materials_transmission':{'transmissionFactor':1}}", 3, 1, 0},
    };
    const char *rest = with_image(&room, RGBA(0, 0, 0, 160), RGBA(0, 0, 0, 96));
    for (size_t i = 0; i < COUNT_OF(CLOUDS); i++) {
        gesso_model *cloud = make_mesh_model(&room, FLAT_SQUARE, CLOUDS[i].material, rest);
        both[1] = cloud_at(cloud, CLOUDS[i].height);
        both[1].color.value = (gesso_color){1, 1, 1, CLOUDS[i].opacity};
        cast(&room, shadows, both, 2);
        picture expected = blank_picture(SIDE, SIDE, WHITE);
        paint(expected, AREA(SIDE / 4, SIDE / 4, CLOUDS[i].width, SIDE / 2), BLACK);
        EXPECT_PICTURE_NEAR(draw(&room, both, 2), expected, 1);
        gesso_model_destroy(cloud);
    }
    gesso_model_destroy(ground);
    gesso_shadows_destroy(shadows);
    gesso_model_renderer_destroy(room.renderer);
}

enum { ROAD_SIDE = 64 };

/*
 * The eye is 4 above a road that runs along -z, and its horizon is the top of the picture. A beam
 * above the eye shades the road from x = 0 to the right. The soft edge reaches four texels of the
 * map, which is less than the pixel and a half that is left out on each side.
 */
static void expect_road(picture image, float distance) {
    for (int row = 1; row < ROAD_SIDE; row++) {
        float depth = 4 * ROAD_SIDE / ((float)row + 0.5F);
        note("row %d, at a depth of %g", row, (double)depth);
        EXPECT_AREA_NEAR(image, AREA(0, row, ROAD_SIDE / 2 - 1, 1), WHITE, 1);
        if (depth < distance || depth > 2.5F * distance) {
            EXPECT_AREA_NEAR(image, AREA(ROAD_SIDE / 2 + 1, row, ROAD_SIDE / 2 - 1, 1),
                             depth < distance ? BLACK : WHITE, 1);
        }
    }
}

CASE(model_shadows, cascades_reach_as_far_as_asked_with_any_depth) {
    static const gesso_light NOON = {.intensity = PI / 0.8F, .direction = {0.6F, -0.8F, 0}};
    studio room = open_dark_studio();
    room.color = make_target(GESSO_FORMAT_RGBA8, ROAD_SIDE, ROAD_SIDE);
    room.depth = make_target(GESSO_FORMAT_DEPTH32F, ROAD_SIDE, ROAD_SIDE);
    gesso_model *model = make_mesh_model(&room, FLAT_SQUARE, CHALK, ONE_NODE);
    const gesso_model_instance road[2] = {
        {model, .transform = {200, [6] = -200, [9] = 1, [13] = -4, -199, 1}},
        {model, .transform = {100, [6] = -200, [9] = 1, [12] = 100 - 6, 4, -199, 1}},
    };
    for (uint32_t cascades = 2; cascades <= GESSO_MAX_CASCADES; cascades++) {
        /* The near plane is at 1, and there is no far one. */
        bool reversed = cascades == 3;
        const float projection[16] = {
            2, [5] = 2, [9] = -1, reversed ? 0 : -1, -1, [14] = reversed ? 1 : -1};
        memcpy(room.view.view_projection, projection, sizeof projection);
        room.view.reversed_depth = reversed;
        float distance = 15 * (float)cascades;
        gesso_shadows *shadows =
            add_sun(&room, &NOON, (gesso_shadows_desc){cascades, 1024, GESSO_SET(distance)});
        cast(&room, shadows, road, 2);
        expect_road(draw(&room, road, 1), distance);
        gesso_shadows_destroy(shadows);
    }
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

/* If a point of the world kept its place within a texel, the edges of shadows cannot crawl. */
CASE(model_shadows, cascades_move_by_whole_texels) {
    studio room = open_dark_studio();
    gesso_shadows *shadows = add_sun(&room, &SUN, (gesso_shadows_desc){.size = 256});
    const gesso_cascade *cascade = &gesso_shadows_describe(shadows)->cascades[1];
    gesso_pass_end(gesso_shadows_begin(shadows, &room.view));
    const gesso_cascade first = *cascade;
    for (int step = 1; step < 8; step++) {
        room.view.view_projection[12] = 0.37F * (float)step;
        gesso_pass_end(gesso_shadows_begin(shadows, &room.view));
        double texels[2];
        for (int axis = 0; axis < 2; axis++) {
            texels[axis] =
                128.0 * (cascade->view_projection[12 + axis] - first.view_projection[12 + axis]);
            EXPECT_NEAR(texels[axis], round(texels[axis]), 0.001);
        }
        EXPECT(hypot(texels[0], texels[1]) > 1);
        EXPECT_BYTES(cascade->view_projection, first.view_projection, 12 * sizeof(float));
    }

    room.view.reversed_depth = true;
    memcpy(room.view.view_projection, (float[16]){1, [5] = 1, [10] = -2, -1, [14] = -2},
           sizeof room.view.view_projection);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "reversed_depth",
                   gesso_shadows_begin(shadows, &room.view).id);
    room.view.light_count = 0;
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "directional",
                   gesso_shadows_begin(shadows, &room.view).id);
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "5 cascades",
                   gesso_shadows_create(&(gesso_shadows_desc){.cascades = 5}));
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "63 64",
                   gesso_shadows_create(&(gesso_shadows_desc){.size = 63}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "distance",
                   gesso_shadows_create(&(gesso_shadows_desc){.distance = GESSO_SET(0)}));
    gesso_shadows_destroy(shadows);
    gesso_model_renderer_destroy(room.renderer);
}

static void draw_with_own_shader(gesso_pass pass, const gesso_model_instance *instance) {
    const gesso_model_data *data = gesso_model_describe(instance->model);
    uint32_t first = 0;
    EXPECT(gesso_model_append(pass, instance, &first));
    for (uint32_t i = 0; i < data->part_count; i++) {
        own_model_draw own = {.part = first + i};
        gesso_draw(pass, gesso_model_get_mesh(instance->model, data->parts[i].primitive),
                   GESSO_BYTES(own));
    }
}

CASE_NEEDING(model_shadows, a_posed_caster_and_the_programs_own_shader, STORAGE_IN_DRAWS) {
    studio room = open_dark_studio();
    gesso_shadows *shadows = add_sun(&room, &SUN, (gesso_shadows_desc){.size = 512});
    add_numbers(room.file, "VEC4", UBYTE, false, ARRAY(uint8_t, [15] = 0));
    ADD_FLOATS(room.file, "VEC4", 1, [4] = 1, [8] = 1, [12] = 1, [15] = 0);
    ADD_FLOATS(room.file, "VEC3", 0, 1, 0, 0, 1, 0, [11] = 0);
    gesso_model *posed = make_mesh_model(
        &room,
        "'attributes':{" SQUARE FACING ",'JOINTS_0':4,'WEIGHTS_0':5},'targets':[{'POSITION':6}]",
        COLOR("1,1,0,1"), "'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1]}]");
    gesso_model *rigid = make_mesh_model(&room, FLAT_SQUARE, COLOR("0,0,1,1"),
                                         "'nodes':[{'mesh':0,'translation':[-1,-1,0]},"
                                         "{'mesh':0,'translation':[1,-1,0]}]");
    /* It keeps its upper half, and moves half its width to the right. */
    gesso_model_pose *pose = gesso_model_pose_create(gesso_model_describe(posed));
    pose->weights[0] = 1;
    pose->transforms[1].translation[0] = 1;
    gesso_model_pose_update(pose);
    gesso_model_instance cloud = cloud_at(posed, 3);
    cloud.pose = pose;
    cloud.transform[13] = -0.25F;
    cast(&room, shadows, &cloud, 1);

    gesso_pass pass = begin_clearing(room.color);
    gesso_pipeline_activate(pass, make_pipeline(own_model_shader));
    gesso_uniforms_set(pass, OWN_MODEL_CAMERA, GESSO_BYTES(room.view.view_projection));
    gesso_shadows_activate(pass, shadows);
    draw_with_own_shader(pass, &(gesso_model_instance){.model = rigid});
    draw_with_own_shader(pass, &(gesso_model_instance){posed, pose, .color.value = color_of(CYAN)});
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, AREA(0, SIDE / 2, SIDE, SIDE / 2), BLUE);
    paint(expected, AREA(SIDE / 2, 0, SIDE / 2, SIDE / 2), GREEN);
    paint(expected, AREA(SIDE / 2, SIDE * 3 / 8, SIDE / 2, SIDE / 4), BLACK);
    EXPECT_PICTURE(end_and_read(pass, room.color), expected);
    gesso_model_pose_destroy(pose);
    gesso_model_destroy(posed);
    gesso_model_destroy(rigid);
    gesso_shadows_destroy(shadows);
    gesso_model_renderer_destroy(room.renderer);
}

CASE_WITH(model_drawing, a_program_reaches_meshes_maps_and_matrices, .minimum_caps = true) {
    studio room = open_studio();
    gesso_model *model = make_mesh_model(&room, FLAT_SQUARE,
                                         "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
                                         with_image(&room, RED, RGBA(0, 188, 0, 255)));
    gesso_model_texture map = gesso_model_get_map(model, 0, GESSO_MAP_COLOR);
    gesso_pass pass = begin_clearing(room.color);
    gesso_pipeline_activate(pass, make_pipeline(own_rigid_model_shader));
    gesso_texture_activate(pass, OWN_RIGID_MODEL_COLOR_MAP, map.texture, map.sampler);
    gesso_draw(pass, gesso_model_get_mesh(model, 0),
               GESSO_BYTES(gesso_model_get_rest_pose(model)->world[0]));
    expect_sides(end_and_read(pass, room.color), RED, RGBA(0, 128, 0, 255), 1);

    EXPECT_EQ(gesso_model_get_map(model, 0, GESSO_MAP_NORMAL).texture.id, 0);
    EXPECT_EQ(gesso_model_get_rows(model).id, 0);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "primitive 1", gesso_model_get_mesh(model, 1).id);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "material 2",
                   gesso_model_get_map(model, 2, GESSO_MAP_COLOR).texture.id);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "map 10",
                   gesso_model_get_map(model, 0, GESSO_MAP_COUNT).texture.id);
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}
