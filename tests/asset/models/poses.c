/* Node matrices and animations, against values worked out by hand. */
#include "asset/models/sketch.h"

#include <math.h>

static const float HALF_ROOT = 0.70710678F;

static gesso_model_data *animated(const char *path, const char *interpolation, const char *type,
                                  gesso_bytes values) {
    sketch *file = begin_sketch();
    ADD_FLOATS(file, "SCALAR", 1, 3);
    add_numbers(file, type, FLOAT, false, values);
    ADD_FLOATS(file, "VEC3", 1, 0, 0);
    return must_decode(glb_of(
        file,
        "'meshes':[{'weights':[0.5,0],'primitives':[{'attributes':{'POSITION':2},'mode':0,"
        "'targets':[{},{'POSITION':2}]}]}],'nodes':[{'mesh':0}],"
        "'animations':[{'samplers':[{'input':0,'output':1,'interpolation':'%s'}],'channels':["
        "{'sampler':0,'target':{'path':'pointer'}},{'sampler':0,'target':{'node':0,'path':'%s'}}]}"
        "]",
        interpolation, path));
}

/* The model is one point, at x = 1. */
static void expect_point(const gesso_model_data *data, float seconds, float blend, float x,
                         float y) {
    note("at %g s", (double)seconds);
    gesso_model_pose *pose = gesso_model_pose_create(data);
    EXPECT(gesso_model_pose_animate(pose, 0, seconds, blend));
    gesso_model_pose_update(pose);
    gesso_box box = gesso_model_pose_bounds(pose);
    EXPECT_NEAR(box.low[0], x, 1e-5);
    EXPECT_NEAR(box.high[1], y, 1e-5);
    gesso_model_pose_destroy(pose);
}

CASE_WITHOUT_DEVICE(model_poses, each_interpolation) {
    gesso_model_data *data =
        animated("translation", "LINEAR", "VEC3", ARRAY(float, 0, 2, 0, 4, 6, 0));
    EXPECT_NEAR(data->animations->duration, 3, 0);
    expect_point(data, 0, 1, 1, 2);
    expect_point(data, NAN, 1, 1, 2);
    expect_point(data, 1.5F, 1, 2, 3);
    expect_point(data, 9, 1, 5, 6);
    expect_point(data, 9, 0.5F, 3, 3);
    gesso_model_data_free(data);

    data = animated("scale", "STEP", "VEC3", ARRAY(float, 2, 1, 1, 7, 1, 1));
    expect_point(data, 2.99F, 1, 2, 0);
    expect_point(data, 3, 1, 7, 0);
    gesso_model_data_free(data);

    /* Over the two seconds x is t cubed, and y is t; the outer tangents play no part. */
    data = animated("translation", "CUBICSPLINE", "VEC3",
                    ARRAY(float, 9, 9, 9, 0, 0, 0, 0, 1, 0, 12, 1, 0, 8, 2, 0, 9, 9, 9));
    expect_point(data, 1.5F, 1, 1.125F, 0.5F);
    expect_point(data, 5, 1, 9, 2);
    gesso_model_data_free(data);

    /* The second key is a quarter turn, written the long way round. */
    data = animated("rotation", "LINEAR", "VEC4",
                    ARRAY(float, 0, 0, 0, 1, 0, 0, -HALF_ROOT, -HALF_ROOT));
    expect_point(data, 1 + 2.0F / 3, 1, 0.8660254F, 0.5F);
    expect_point(data, 3, 0.5F, HALF_ROOT, HALF_ROOT);
    gesso_model_data_free(data);

    data = animated("weights", "LINEAR", "SCALAR", ARRAY(float, 0, 1, 0, -3));
    EXPECT_NEAR(data->weights[0], 0.5, 0);
    expect_point(data, 1.25F, 1, 1.5F, 0);
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_poses, matrices_edits_and_errors) {
    gesso_model_data *data = must_decode(gltf_of(
        "{" ASSET ",'nodes':[{'translation':[1,0,0]},"
        "{'children':[0],'scale':[2,1,1],'rotation':[0,0,0.707,0.707],'translation':[0,0,5]},"
        "{'children':[1],'matrix':[1,0,0,0,3,1,0,0,0,0,1,0,10,0,0,1]}]}"));
    gesso_model_pose *pose = gesso_model_pose_create(data);
    gesso_model_data_free(data);
    EXPECT_NEAR(pose->world[0][12], 16, 1e-5);
    EXPECT_NEAR(pose->world[0][13], 2, 1e-5);
    EXPECT_NEAR(pose->world[0][14], 5, 1e-5);

    pose->transforms[0].translation[0] = 2;
    gesso_model_pose_update(pose);
    EXPECT_NEAR(pose->world[0][13], 4, 1e-5);
    gesso_model_pose_reset(pose);
    EXPECT_NEAR(pose->transforms[0].translation[0], 1, 0);

    EXPECT_REFUSED(GESSO_ERROR_RANGE, "animation 0", gesso_model_pose_animate(pose, 0, 0, 1));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_model_pose_create(NULL));
    gesso_model_pose_destroy(pose);
}
