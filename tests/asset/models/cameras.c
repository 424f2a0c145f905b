/* Cameras, by where known points land in their pictures. */
#include "asset/models/sketch.h"

#include <math.h>

/* The camera stands at x = 10 and looks along -X, so its right is -Z. Its parent is scaled. */
static gesso_model_data *with_camera(const char *camera) {
    return must_decode(gltf_of(
        "{" ASSET ",'cameras':[{'name':'eye',%s}],'scenes':[{'nodes':[1]}],'nodes':[{'camera':0},"
        "{'children':[2],'scale':[5,5,5]},"
        "{'camera':0,'translation':[2,0,0],'rotation':[0,0.70710678,0,0.70710678]}]}",
        camera));
}

static void expect_seen(const gesso_model_data *data, float aspect, const float point[3],
                        const float expected[3]) {
    gesso_model_pose *pose = gesso_model_pose_create(data);
    float matrix[16];
    REQUIRE(gesso_model_pose_camera(pose, 0, aspect, matrix));
    float clip[4];
    for (int i = 0; i < 4; i++) {
        clip[i] = matrix[i] * point[0] + matrix[4 + i] * point[1] + matrix[8 + i] * point[2] +
                  matrix[12 + i];
    }
    for (int i = 0; i < 3; i++) {
        EXPECT_NEAR(clip[i] / clip[3], expected[i], 1e-5);
    }
    gesso_model_pose_destroy(pose);
}

CASE_WITHOUT_DEVICE(model_cameras, perspective) {
    gesso_model_data *data =
        with_camera("'perspective':{'yfov':1.57079633,'aspectRatio':2,'znear':1,'zfar':4}");
    REQUIRE(data->camera_count == 1);
    EXPECT_TEXT(data->cameras->name, "eye");
    EXPECT_EQ(data->cameras->node, 2);
    expect_seen(data, 0, (float[]){9, 1, -2}, (float[]){1, 1, 0});
    expect_seen(data, 0, (float[]){6, -2, 4}, (float[]){-0.5F, -0.5F, 1});
    expect_seen(data, 4, (float[]){9, 1, -2}, (float[]){0.5F, 1, 0});
    gesso_model_data_free(data);

    data = with_camera("'perspective':{'yfov':1.57079633,'znear':1}");
    EXPECT(isinf(data->cameras->far_plane));
    expect_seen(data, 0, (float[]){6, 1, -2}, (float[]){0.5F, 0.25F, 0.75F});
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_cameras, orthographic) {
    gesso_model_data *data = with_camera("'orthographic':{'xmag':8,'ymag':2,'znear':1,'zfar':5}");
    expect_seen(data, 0, (float[]){8, 1, -2}, (float[]){0.25F, 0.5F, 0.25F});
    expect_seen(data, 1, (float[]){5, 1, -2}, (float[]){1, 0.5F, 1});
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_cameras, one_that_sees_nothing_is_left_out) {
    static const char *const BLIND[] = {
        "'type':'perspective'",
        "'perspective':{'yfov':45,'znear':1}",
        "'perspective':{'yfov':1,'znear':0}",
        "'perspective':{'yfov':1,'znear':2,'zfar':2}",
        "'orthographic':{'xmag':1,'ymag':0,'znear':0,'zfar':1}",
    };
    for (size_t i = 0; i < COUNT_OF(BLIND); i++) {
        note("%s", BLIND[i]);
        gesso_model_data *data = with_camera(BLIND[i]);
        EXPECT_EQ(data->camera_count, 0);
        EXPECT_WARNING(data, IGNORED, "node 2: its camera");
        gesso_model_data_free(data);
    }
}

CASE_WITHOUT_DEVICE(model_cameras, errors) {
    gesso_model_data *data = with_camera("'perspective':{'yfov':1,'znear':1}");
    gesso_model_pose *pose = gesso_model_pose_create(data);
    gesso_model_data_free(data);
    float matrix[16];
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "camera 1", gesso_model_pose_camera(pose, 1, 0, matrix));
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "aspect -1", gesso_model_pose_camera(pose, 0, -1, matrix));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_model_pose_camera(pose, 0, 0, NULL));
    pose->transforms[2].scale[1] = 0;
    gesso_model_pose_update(pose);
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "node 2 nothing",
                   gesso_model_pose_camera(pose, 0, 0, matrix));
    gesso_model_pose_destroy(pose);
}
