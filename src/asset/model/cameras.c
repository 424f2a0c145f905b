/* A model's cameras: reading them, and looking through them. */
#include "asset/model/loader.h"
#include "asset/model/maths.h"

#include <math.h>
#include <string.h>

static const float HALF_TURN = 3.1415927F;

static gesso_model_camera camera_of(const cgltf_camera *source) {
    if (source->type == cgltf_camera_type_orthographic) {
        const cgltf_camera_orthographic *flat = &source->data.orthographic;
        return (gesso_model_camera){
            .orthographic = true,
            .half_height = fabsf(flat->ymag),
            .aspect = flat->ymag != 0 ? fabsf(flat->xmag / flat->ymag) : 0,
            .near_plane = flat->znear,
            .far_plane = flat->zfar,
        };
    }
    const cgltf_camera_perspective *lens = &source->data.perspective;
    return (gesso_model_camera){
        .field_of_view = lens->yfov,
        .aspect = lens->aspect_ratio,
        .near_plane = lens->znear,
        .far_plane = lens->has_zfar ? lens->zfar : INFINITY,
    };
}

static bool can_see(const gesso_model_camera *camera) {
    bool open = camera->orthographic
                    ? camera->half_height > 0
                    : camera->field_of_view > 0 && camera->field_of_view < HALF_TURN &&
                          camera->near_plane > 0;
    return open && camera->far_plane > camera->near_plane && camera->aspect >= 0 &&
           isfinite(camera->aspect);
}

static bool add_camera(gso_loader *loader, uint32_t node, gesso_model_camera *cameras,
                       const char **names) {
    const cgltf_camera *source = loader->gltf->nodes[node].camera;
    gesso_model_camera camera = camera_of(source);
    if (!can_see(&camera)) {
        return GSO_IGNORE(loader, "its camera's angle, size or distances enclose no view, so the "
                                  "camera is left out");
    }
    const char **name = &names[source - loader->gltf->cameras];
    camera.name = *name = *name ? *name : gso_kept_name(loader, source->name);
    camera.node = node;
    cameras[loader->data->camera_count++] = camera;
    bool mirrored = camera.orthographic &&
                    (source->data.orthographic.xmag < 0 || source->data.orthographic.ymag < 0);
    return *name && (!mirrored || GSO_APPROXIMATE(loader, "its camera has a negative xmag or ymag, "
                                                          "but the view is not mirrored"));
}

bool gso_read_cameras(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    size_t most = 0;
    for (size_t i = 0; i < gltf->nodes_count; i++) {
        most += loader->in_scene[i] && gltf->nodes[i].camera;
    }
    const char **names = gso_scratch_array(loader, gltf->cameras_count, sizeof *names);
    gesso_model_camera *cameras = names ? gso_kept_array(loader, most, sizeof *cameras) : NULL;
    loader->data->cameras = cameras;
    bool fine = cameras != NULL;
    for (uint32_t i = 0; fine && i < gltf->nodes_count; i++) {
        if (loader->in_scene[i] && gltf->nodes[i].camera) {
            gso_loader_at(loader, "node %u", i);
            fine = add_camera(loader, i, cameras, names);
        }
    }
    return fine;
}

static void project(const gesso_model_camera *camera, double aspect, double projection[16]) {
    double near_plane = camera->near_plane;
    double depth = camera->far_plane - near_plane;
    if (camera->orthographic) {
        projection[5] = 1 / (double)camera->half_height;
        projection[10] = -1 / depth;
        projection[15] = 1;
    } else {
        projection[5] = 1 / tan((double)camera->field_of_view / 2);
        projection[10] = -1 - near_plane / depth;
        projection[11] = -1;
    }
    projection[0] = projection[5] / aspect;
    projection[14] = projection[10] * near_plane;
}

/* A mirrored node would turn every triangle inside out, so that goes with the rest of its scale. */
static bool find_view(const float world[16], double view[16]) {
    gesso_model_transform transform;
    gso_matrix_decompose(world, &transform);
    bool flat = transform.scale[0] == 0 || transform.scale[1] == 0 || transform.scale[2] == 0;
    transform.scale[0] = transform.scale[1] = transform.scale[2] = 1;
    float rigid[16];
    gso_matrix_compose(&transform, rigid);
    return !flat && gso_matrix_invert(rigid, view);
}

bool gesso_model_pose_camera(const gesso_model_pose *pose, uint32_t camera, float aspect,
                             float view_projection[16]) {
    if (!pose || !view_projection) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the pose or the matrix is NULL");
    }
    const gesso_model_data *data = gso_pose_data(pose);
    if (!gso_model_has(data, __func__, "camera", camera, data->camera_count)) {
        return false;
    }
    if (!(aspect >= 0 && isfinite(aspect))) {
        return gesso_report(GESSO_ERROR_RANGE, __func__, "aspect is %g; it must be 0 or more",
                            (double)aspect);
    }
    const gesso_model_camera *own = &data->cameras[camera];
    double view[16];
    if (!find_view(pose->world[own->node], view)) {
        return gesso_report(GESSO_ERROR_RANGE, __func__,
                            "%s: node %u of camera %u is scaled to nothing", data->name, own->node,
                            camera);
    }
    float own_aspect = own->aspect > 0 ? own->aspect : 1;
    double projection[16] = {0};
    project(own, aspect > 0 ? aspect : own_aspect, projection);
    for (int i = 0; i < 16; i++) {
        double sum = 0;
        for (int k = 0; k < 4; k++) {
            sum += projection[k * 4 + i % 4] * view[i / 4 * 4 + k];
        }
        view_projection[i] = (float)sum;
    }
    return true;
}
