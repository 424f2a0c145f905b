/* What many instances cost: culling, merging and warming, and what the least device can draw. */
#include "asset/models/studio.h"
#include "harness/ledger.h"
#include "os/os.h"

#include <gesso/shadows.h>
#include <string.h>

#define SKINNED "'attributes':{" SQUARE ",'JOINTS_0':4,'WEIGHTS_0':5}"
#define ONE_JOINT "'nodes':[{'mesh':0,'skin':0},{}],'skins':[{'joints':[1]}]"

static const gesso_light SUN = {.intensity = PI, .direction = {0, 0, -1}};

static void add_skin(const studio *room) {
    add_numbers(room->file, "VEC4", UBYTE, false, ARRAY(uint8_t, [15] = 0));
    ADD_FLOATS(room->file, "VEC4", 1, [4] = 1, [8] = 1, [12] = 1, [15] = 0);
}

static gesso_model_instance moved(const gesso_model *model, int axis, float distance) {
    gesso_model_instance instance = {model, .transform = {1, [5] = 1, [10] = 1, [15] = 1}};
    instance.transform[12 + axis] = distance;
    return instance;
}

CASE(model_crowds, what_is_outside_the_view_is_not_drawn) {
    studio room = open_studio();
    gesso_model *model = make_mesh_model(&room, "'attributes':{" SQUARE "}", UNLIT, ONE_NODE);
    for (int side = 0; side < 6; side++) {
        note("side %d", side);
        float edge = (side < 4 ? 2.0F : 4.0F) * (side % 2 ? 1.0F : -1.0F);
        const gesso_model_instance two[] = {moved(model, side / 2, edge * 1.01F),
                                            moved(model, side / 2, edge * 15 / 16)};
        EXPECT_EQ(count_pixels(draw(&room, two, 2), WHITE), side < 4 ? SIDE : SIDE * SIDE);
        EXPECT_EQ(end_frame().draws, 1);
    }
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

CASE_NEEDING(model_crowds, culling_follows_the_pose, STORAGE_IN_DRAWS) {
    studio room = open_studio();
    add_skin(&room);
    ADD_FLOATS(room.file, "VEC3", 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0);
    gesso_model *model =
        make_mesh_model(&room, SKINNED ",'targets':[{'POSITION':6}]", UNLIT, ONE_JOINT);
    gesso_model_pose *pose = gesso_model_pose_create(gesso_model_describe(model));
    gesso_model_instance instance = moved(model, 1, -9);
    instance.pose = pose;
    for (int i = 0; i < 3; i++) {
        pose->transforms[1].translation[1] = i == 1 ? 9 : 0;
        pose->weights[0] = i == 2 ? 9 : 0;
        gesso_model_pose_update(pose);
        EXPECT_FILLED(draw(&room, &instance, 1), i ? WHITE : NOTHING);
        EXPECT_EQ(end_frame().draws, i > 0);
    }
    gesso_model_pose_destroy(pose);
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

CASE_NEEDING(model_crowds, each_joint_of_a_large_skin_counts, STORAGE_IN_DRAWS) {
    enum { JOINTS = 200 };
    studio room = open_studio();
    add_numbers(room.file, "VEC4", UBYTE, false,
                ARRAY(uint8_t, 63, [4] = 64, [8] = JOINTS - 1, [12] = 0, [15] = 0));
    ADD_FLOATS(room.file, "VEC4", 1, [4] = 1, [8] = 1, [12] = 1, [15] = 0);
    const char *nodes = "{'mesh':0,'skin':0}";
    const char *joints = "";
    for (int i = 0; i < JOINTS; i++) {
        /* The two joints of the right edge bring it to the middle. */
        nodes =
            gltf_of("%s,{%s}", nodes, i == 64 || i == JOINTS - 1 ? "'translation':[-1,0,0]" : "")
                .data;
        joints = gltf_of("%s%s%d", joints, i ? "," : "", i + 1).data;
    }
    gesso_model *model =
        make_mesh_model(&room, SKINNED, UNLIT,
                        gltf_of("'nodes':[%s],'skins':[{'joints':[%s]}]", nodes, joints).data);
    expect_sides(draw(&room, &(gesso_model_instance){.model = model}, 1), WHITE, NOTHING, 0);

    /* The second vertex's first row holds its joints. */
    float rows[3][4];
    gesso_buffer_read(gesso_model_get_rows(model), 0, GESSO_OUTPUT(rows));
    EXPECT_FLOATS(rows[2], 64, 0, 0, 0);
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

/* The fan has so many triangles that no device would merge separate draws of it. */
CASE_NEEDING(model_crowds, large_posed_meshes_are_one_draw, STORAGE_IN_DRAWS) {
    enum { POSED = 3 * SIDE, CORNERS = 11000 };
    studio room = open_studio();
    add_skin(&room);
    uint8_t *corners = memcpy(scratch(CORNERS), (uint8_t[]){0, 1, 2, 3}, 4);
    add_numbers(room.file, "SCALAR", UBYTE, false, (gesso_bytes){corners, CORNERS});
    gesso_model *model = make_mesh_model(&room, SKINNED ",'indices':6", UNLIT, ONE_JOINT);
    gesso_model_instance *crowd = scratch(POSED * sizeof *crowd);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int i = 0; i < POSED; i++) {
        int row = i / SIDE;
        gesso_model_pose *pose = gesso_model_pose_create(gesso_model_describe(model));
        pose->transforms[1].translation[0] = (float)(i % SIDE * 2 + 1 - SIDE);
        gesso_model_pose_update(pose);
        expected.pixels[i] = RGBA(i, 255 - i, 0, 255);
        crowd[i] = (gesso_model_instance){
            model, pose,
            .transform =
                {1.0F / SIDE, [5] = 1.0F / SIDE, [10] = 1, [13] = 1 - (float)(row * 2 + 1) / SIDE,
                 0, 1},
            .color.value = color_of(expected.pixels[i])};
    }
    EXPECT_PICTURE(draw(&room, crowd, POSED), expected);
    EXPECT_EQ(end_frame().api_draws, 1);
    for (int i = 0; i < POSED; i++) {
        gesso_model_pose_destroy((gesso_model_pose *)crowd[i].pose);
    }
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

/* Each instance is a pixel, whose column comes from its pose and whose row from its transform. */
static size_t bytes_for_a_crowd(studio *room, const gesso_model *model, bool in_turns) {
    gesso_model_pose *poses[SIDE];
    for (int i = 0; i < SIDE; i++) {
        poses[i] = gesso_model_pose_create(gesso_model_describe(model));
        poses[i]->transforms[1].translation[0] = (float)(i * 2 + 1 - SIDE);
        gesso_model_pose_update(poses[i]);
    }
    gesso_model_instance *crowd = scratch(sizeof *crowd * SIDE * SIDE);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = in_turns ? i % SIDE : i / SIDE;
        int row = in_turns ? i / SIDE : i % SIDE;
        rgba color = expected.pixels[row * SIDE + column] = RGBA(i, 255 - i, 0, 255);
        crowd[i] = (gesso_model_instance){
            model, poses[column],
            .transform =
                {1.0F / SIDE, [5] = 1.0F / SIDE, [10] = 1, [13] = 1 - (float)(row * 2 + 1) / SIDE,
                 0, 1},
            .color.value = color_of(color)};
    }
    end_frame();
    EXPECT_PICTURE(draw(room, crowd, (size_t)SIDE * SIDE), expected);
    for (int i = 0; i < SIDE; i++) {
        gesso_model_pose_destroy(poses[i]);
    }
    return (size_t)end_frame().bytes_recorded;
}

CASE_NEEDING(model_crowds, a_shared_pose_is_sent_once_in_any_order, STORAGE_IN_DRAWS) {
    studio room = open_studio();
    add_skin(&room);
    gesso_model *model = make_mesh_model(&room, SKINNED, UNLIT, ONE_JOINT);
    size_t together = bytes_for_a_crowd(&room, model, false);
    EXPECT_EQ(bytes_for_a_crowd(&room, model, true), together);
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

/* Red, and in its second variant green. */
static gesso_model *make_variants(const studio *room) {
    return make_mesh_model(room,
                           "'attributes':{" SQUARE "},'extensions':{'KHR_materials_variants':"
                           "{'mappings':[{'material':1,'variants':[1]}]}}",
                           UNLIT "," COLOR("1,0,0,1") "},{'alphaMode':'MASK'," UNLIT
                                                      "," COLOR("0,1,0,1"),
                           ONE_NODE ",'extensions':{'KHR_materials_variants':{'variants':"
                                    "[{'name':'a'},{'name':'b'}]}}");
}

CASE(model_crowds, each_instance_has_its_own_variant) {
    studio room = open_studio();
    gesso_model *model = make_variants(&room);
    gesso_model_instance two[] = {moved(model, 0, -1), moved(model, 0, 1)};
    two[1].variant.value = 1;
    expect_sides(draw(&room, two, 2), RED, GREEN, 0);
    two[1].variant = (gesso_optional_count)GESSO_SET(0);
    EXPECT_FILLED(draw(&room, two, 2), RED);
    two[1].variant.value = 2;
    gesso_pass pass = begin_clearing(room.color);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "variant 2",
                   gesso_model_renderer_draw(room.renderer, pass, &room.view, two, 2));
    gesso_pass_end(pass);
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

CASE(model_crowds, pipelines_are_built_before_the_first_frame) {
    studio room = open_studio();
    gesso_model_renderer_destroy(room.renderer);
    gesso_model *earlier = make_variants(&room);
    room.renderer =
        gesso_model_renderer_create_with(&(gesso_model_renderer_desc){.color = GESSO_FORMAT_RGBA8,
                                                                      .background = true,
                                                                      .shadows = true,
                                                                      .own_environment = true,
                                                                      .fading = true,
                                                                      .mirroring = true});
    add_skin(&room);
    gesso_model *later = make_mesh_model(
        &room, gesso_get_caps()->vertex_storage ? SKINNED : "'attributes':{" SQUARE "}",
        "'doubleSided':true", ONE_JOINT);
    gesso_shadows *shadows = gesso_shadows_create(&(gesso_shadows_desc){.size = 64});
    EXPECT(end_frame().pipelines_built > 0);

    const gesso_model_instance all[] = {
        {.model = later},
        {.model = earlier, .transform = {-1, [5] = 1, [10] = 1, [15] = 1}},
        {.model = earlier, .variant.value = 1},
        {.model = earlier, .color = GESSO_SET_COLOR(1, 1, 1, 0.5F)},
    };
    room.view.background = true;
    draw(&room, all, COUNT_OF(all));
    room.view.lights = &SUN;
    room.view.light_count = 1;
    room.view.shadows = shadows;
    gesso_pass pass = gesso_shadows_begin(shadows, &room.view);
    EXPECT(gesso_model_renderer_cast(room.renderer, pass, shadows, all, COUNT_OF(all)));
    gesso_pass_end(pass);
    draw(&room, all, COUNT_OF(all));
    EXPECT_EQ(end_frame().pipelines_built, 0);

    room.view.environment.id = 0;
    pass = begin_clearing(room.color);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "own_environment",
                   gesso_model_renderer_draw(room.renderer, pass, &room.view, all, 1));
    gesso_pass_end(pass);
    EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "depth RGBA8",
                   gesso_model_renderer_create_with(
                       &(gesso_model_renderer_desc){.depth = GESSO_FORMAT_RGBA8}));
    gesso_shadows_destroy(shadows);
    gesso_model_destroy(earlier);
    gesso_model_destroy(later);
    gesso_model_renderer_destroy(room.renderer);
}

typedef struct level {
    gso_thread thread;
    gesso_bytes file;
    gesso_model *model;
    gesso_model_renderer *renderer;
    gesso_shadows *shadows;
} level;

static void load_level(void *argument) {
    level *own = argument;
    own->renderer = gesso_model_renderer_create_with(&(gesso_model_renderer_desc){
        .color = GESSO_FORMAT_RGBA8, .shadows = true, .own_environment = true});
    own->shadows = gesso_shadows_create(&(gesso_shadows_desc){.size = 64});
    gesso_model_data *data = gesso_model_data_decode(own->file, NULL);
    own->model = gesso_model_create(data);
    gesso_model_data_free(data);
}

static void unload_level(void *argument) {
    const level *own = argument;
    gesso_model_destroy(own->model);
    gesso_shadows_destroy(own->shadows);
    gesso_model_renderer_destroy(own->renderer);
}

static void run_on_a_thread_each(level levels[2], void (*run)(void *)) {
    for (int i = 0; i < 2; i++) {
        levels[i].thread = (gso_thread){.run = run, .argument = &levels[i]};
        start_thread(&levels[i].thread);
    }
    gso_thread_join(&levels[0].thread);
    gso_thread_join(&levels[1].thread);
}

/* Each renderer draws the model of the other thread. */
CASE(races, threads_load_models_and_make_renderers) {
    studio room = open_studio();
    gesso_model_renderer_destroy(room.renderer);
    const rgba colors[] = {RED, GREEN};
    level levels[2];
    for (int i = 0; i < 2; i++) {
        levels[i].file = glb_of(room.file,
                                "'meshes':[{'primitives':[{'mode':6,'material':0," FLAT_SQUARE
                                "}]}],'materials':[{" UNLIT ",'doubleSided':%s,"
                                "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],%s",
                                i ? "true" : "false", with_image(&room, colors[i], BLUE));
    }
    run_on_a_thread_each(levels, load_level);
    EXPECT(!gesso_model_renderer_ready(levels[0].renderer));
    EXPECT(!gesso_model_renderer_ready(levels[1].renderer));
    gesso_finish();
    EXPECT(end_frame().pipelines_built > 0);

    room.view.lights = &SUN;
    room.view.light_count = 1;
    for (int i = 0; i < 2; i++) {
        room.renderer = levels[1 - i].renderer;
        room.view.shadows = levels[i].shadows;
        EXPECT(gesso_model_renderer_ready(room.renderer));
        const gesso_model_instance one = {.model = levels[i].model};
        gesso_pass pass = gesso_shadows_begin(levels[i].shadows, &room.view);
        EXPECT(gesso_model_renderer_cast(room.renderer, pass, levels[i].shadows, &one, 1));
        gesso_pass_end(pass);
        expect_sides(draw(&room, &one, 1), colors[i], BLUE, 0);
    }
    EXPECT_EQ(end_frame().pipelines_built, 0);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_model_renderer_ready(NULL));
    run_on_a_thread_each(levels, unload_level);
}

CASE_WITH(model_crowds, only_skins_and_morphs_need_vertex_storage, .minimum_caps = true) {
    studio room = open_dark_studio();
    add_skin(&room);
    room.view.lights = &SUN;
    room.view.light_count = 1;
    EXPECT_FILLED_NEAR(
        show(&room, "'attributes':{" SQUARE "},'targets':[{'POSITION':0}]", CHALK, ONE_NODE), WHITE,
        1);
    gesso_model *model = make_mesh_model(&room, SKINNED, CHALK, ONE_JOINT);
    const gesso_model_instance instance = {.model = model};
    if (gesso_get_caps()->vertex_storage) {
        EXPECT_FILLED_NEAR(draw(&room, &instance, 1), WHITE, 1);
    } else {
        gesso_pass pass = begin_clearing(room.color);
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "skinned storage",
                       gesso_model_renderer_draw(room.renderer, pass, &room.view, &instance, 1));
        gesso_pass_end(pass);
    }
    gesso_model_destroy(model);
    gesso_model_renderer_destroy(room.renderer);
}

static void count_memory_errors(const gesso_error *error, void *count) {
    ++*(int *)count;
    EXPECT_EQ(error->code, GESSO_ERROR_MEMORY);
}

CASE_WITHOUT_DEVICE(model_crowds, a_renderer_without_memory_is_refused) {
    REQUIRE(ledger_open());
    start_device((gesso_desc){0});
    const gesso_model_renderer_desc desc = {.own_environment = true};
    bool struck = true;
    for (size_t at = 0; struck; at++) {
        note("allocation %zu", at);
        int errors = 0;
        gesso_set_error_handler(count_memory_errors, &errors);
        ledger_plan(FAULT_HOST_ON, at);
        gesso_model_renderer *renderer = gesso_model_renderer_create_with(&desc);
        struck = ledger_struck();
        ledger_plan(FAULT_NONE, 0);
        watch_errors();
        EXPECT_EQ(errors > 0, renderer == NULL);
        gesso_model_renderer_destroy(renderer);
        gesso_frame_end();
    }
    gesso_shutdown();
    EXPECT_EQ(ledger_blocks(), 0);
    gesso_set_allocator(NULL);
}
