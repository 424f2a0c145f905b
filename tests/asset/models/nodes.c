/* The extensions that add, hide and animate nodes. */
#include "asset/models/sketch.h"

#define TRIANGLE "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{},{}]}]}]"
#define INSTANCES(attributes) \
    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{" attributes "}}}"
#define HIDDEN "'extensions':{'KHR_node_visibility':{'visible':false}}"

static sketch *with_triangle(void) {
    sketch *file = begin_sketch();
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return file;
}

CASE_WITHOUT_DEVICE(model_nodes, instances_lie_within_their_node) {
    sketch *file = with_triangle();
    ADD_FLOATS(file, "VEC3", 1, 0, 0, 0, 0, 3);
    add_numbers(file, "VEC4", BYTE, true, ARRAY(int8_t, 0, 0, 0, 127, 0, 0, 127, 0));
    ADD_FLOATS(file, "VEC3", 1, 1, 1, 4, 4, 4);
    gesso_model_data *data = must_decode(glb_of(
        file,
        TRIANGLE ",'extensionsRequired':['EXT_mesh_gpu_instancing'],'nodes':[{'mesh':0},{'mesh':0,"
                 "'scale':[2,2,2],'weights':[0.5,1],'children':[0],%s}]",
        INSTANCES("'TRANSLATION':1,'ROTATION':2,'SCALE':3,'_COLOR_0':3")));
    REQUIRE(data->node_count == 4 && data->part_count == 3);
    EXPECT(data->nodes[1].first_instance == 2 && data->nodes[1].instance_count == 2);
    EXPECT(data->parts[0].node == 0 && data->parts[1].node == 2 && data->parts[2].node == 3);
    EXPECT_EQ(data->triangles, 3);
    EXPECT_FLOATS(data->weights + data->nodes[3].first_weight, 0.5F, 1);
    /* The first reaches x = (1 + 1) * 2. The second is turned by half a circle. */
    EXPECT_FLOATS(data->bounds.low, -8, -8, 0);
    EXPECT_FLOATS(data->bounds.high, 4, 2, 6);
    EXPECT_EQ(data->warning_count, 1);
    EXPECT_TEXT(EXPECT_WARNING(data, IGNORED, "_COLOR_0").extension, "EXT_mesh_gpu_instancing");
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_nodes, bad_instances) {
    static const struct {
        gesso_error_code code;
        const char *words, *node;
    } NODES[] = {
        {GESSO_ERROR_FILE, "node 0 SCALE 1 3", INSTANCES("'TRANSLATION':0,'SCALE':1")},
        {GESSO_ERROR_FILE, "type ROTATION", INSTANCES("'ROTATION':0")},
        {GESSO_ERROR_FILE, "attributes.SCALE 9", INSTANCES("'SCALE':9")},
        {GESSO_ERROR_LIMIT, "4194304 instances", INSTANCES("'SCALE':2")},
    };
    sketch *file = with_triangle();
    ADD_FLOATS(file, "VEC3", 1, 1, 1);
    add_accessor(file, "'type':'VEC3','componentType':5126,'count':4194305");
    for (size_t i = 0; i < COUNT_OF(NODES); i++) {
        gesso_bytes glb = glb_of(file, TRIANGLE ",'nodes':[{'mesh':0,%s}]", NODES[i].node);
        EXPECT_REFUSED(NODES[i].code, NODES[i].words, gesso_model_data_decode(glb, NULL));
    }
    gesso_model_data *data = must_decode(
        glb_of(file, TRIANGLE ",'skins':[{'joints':[0]}],'nodes':[{'mesh':0,'skin':0,%s}]",
               INSTANCES("'TRANSLATION':0")));
    EXPECT_EQ(data->part_count, 1);
    EXPECT_WARNING(data, IGNORED, "drawn once");
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_nodes, a_hidden_node_hides_all_below_it) {
    gesso_model_data *data =
        must_decode(glb_of(with_triangle(), TRIANGLE
                           ",'nodes':[{'children':[1]," HIDDEN "},{'mesh':0,'translation':[5,0,0]},"
                           "{'mesh':0,'extensions':{'KHR_node_visibility':{}}}]"));
    EXPECT(data->nodes[0].hidden && !data->nodes[1].hidden && !data->nodes[2].hidden);
    EXPECT(data->part_count == 2 && data->triangles == 1);
    EXPECT_FLOATS(data->bounds.high, 1, 1, 0);
    gesso_model_pose *pose = gesso_model_pose_create(data);
    EXPECT(!pose->shown[1] && pose->shown[2]);
    pose->hidden[0] = false;
    gesso_model_pose_update(pose);
    EXPECT_EQ(gesso_model_pose_bounds(pose).high[0], 6);
    gesso_model_pose_destroy(pose);
    gesso_model_data_free(data);
}

static gesso_model_data *pointing_at(const char *pointer, int output, const char *interpolation) {
    sketch *file = with_triangle();
    ADD_FLOATS(file, "SCALAR", 0, 2);
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 2, 4, 6);
    ADD_FLOATS(file, "VEC4", 0, 0, 1, 0, 0, 0, 1, 0);
    ADD_FLOATS(file, "SCALAR", 0, 0, 1, 0.5F);
    add_numbers(file, "SCALAR", UBYTE, false, ARRAY(uint8_t, 0, 1));
    note("%s", pointer);
    return must_decode(
        glb_of(file,
               TRIANGLE ",'extensionsUsed':['KHR_animation_pointer'],'nodes':[{},{'mesh':0}],"
                        "'animations':[{'samplers':[{'input':1,'output':%d,'interpolation':'%s'}],"
                        "'channels':[{'sampler':0,'target':{'path':'pointer','extensions':{"
                        "'KHR_animation_pointer':{'pointer':'%s'}}}}]}]",
               output, interpolation, pointer));
}

/* Frees the data, and returns its pose after a second. */
static gesso_model_pose *halfway(gesso_model_data *data, uint32_t warning_count) {
    EXPECT_EQ(data->warning_count, warning_count);
    gesso_model_pose *pose = gesso_model_pose_create(data);
    gesso_model_data_free(data);
    gesso_model_pose_animate(pose, 0, 1, 1);
    return pose;
}

CASE_WITHOUT_DEVICE(model_nodes, pointers_drive_what_paths_do_and_visibility) {
    static const char VISIBLE[] = "/nodes/1/extensions/KHR_node_visibility/visible";
    gesso_model_pose *poses[] = {
        halfway(pointing_at("/nodes/1/translation", 2, "LINEAR"), 0),
        halfway(pointing_at("/nodes/1/scale", 2, "LINEAR"), 0),
        halfway(pointing_at("/nodes/1/rotation", 3, "LINEAR"), 0),
        halfway(pointing_at("/nodes/1/weights", 4, "LINEAR"), 0),
        halfway(pointing_at("/nodes/1/weights/1", 1, "LINEAR"), 0),
        halfway(pointing_at(VISIBLE, 5, "STEP"), 0),
        halfway(pointing_at(VISIBLE, 5, "LINEAR"), 1),
    };
    EXPECT_FLOATS(poses[0]->transforms[1].translation, 1, 2, 3);
    EXPECT_FLOATS(poses[1]->transforms[1].scale, 1, 2, 3);
    EXPECT_FLOATS(poses[2]->transforms[1].rotation, 0, 0, 1, 0);
    EXPECT_FLOATS(poses[3]->weights, 0.5F, 0.25F);
    EXPECT_FLOATS(poses[4]->weights, 0, 1);
    EXPECT(poses[5]->hidden[1] && poses[6]->hidden[1]);
    gesso_model_pose_animate(poses[5], 0, 2, 1);
    EXPECT(!poses[5]->hidden[1]);
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        gesso_model_pose_destroy(poses[i]);
    }
}

CASE_WITHOUT_DEVICE(model_nodes, any_other_pointer_is_named) {
    static const char *const POINTERS[] = {
        "/materials/0/emissiveFactor",
        "/nodes/2/scale",
        "/nodes/1/weights/2",
        "/nodes/0/weights",
        "/nodes//scale",
        "/nodes/1/scale/0",
        "/nodes/4294967297/scale",
        "/nodes/1/weights/0x",
        "/nodes/1",
    };
    for (size_t i = 0; i < COUNT_OF(POINTERS); i++) {
        gesso_model_data *data = pointing_at(POINTERS[i], 2, "LINEAR");
        EXPECT_EQ(data->animations->channel_count, 0);
        EXPECT_TEXT(EXPECT_WARNING(data, IGNORED, POINTERS[i]).extension, "KHR_animation_pointer");
        gesso_model_data_free(data);
    }
}
