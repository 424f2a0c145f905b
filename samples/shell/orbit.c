#include "shell/orbit.h"

#include "shell/maths.h"

static const float STEEPEST = 1.5F;

static float key_axis(gesso_window window, int negative, int positive) {
    return (float)(gesso_key_held(window, positive) - gesso_key_held(window, negative));
}

bool orbit_steer(orbit *camera, gesso_window window, float step) {
    gesso_mouse mouse = gesso_window_mouse(window);
    float right = key_axis(window, GESSO_KEY_LEFT, GESSO_KEY_RIGHT) * step;
    float up = key_axis(window, GESSO_KEY_DOWN, GESSO_KEY_UP) * step;
    if (mouse.held & GESSO_MOUSE_LEFT) {
        float radians_a_pixel = 0.005F / gesso_window_describe(window).scale;
        right -= mouse.motion_x * radians_a_pixel;
        up += mouse.motion_y * radians_a_pixel;
    }
    if (right == 0 && up == 0 && mouse.wheel_y == 0) {
        return false;
    }
    camera->drift = 0;
    camera->yaw += right;
    camera->pitch = glm_clamp(camera->pitch + up, -STEEPEST, STEEPEST);
    camera->distance = glm_clamp(camera->distance * powf(0.92F, mouse.wheel_y), 1, 200);
    return true;
}

camera_block orbit_block(const orbit *camera, uint32_t width, uint32_t height, float time) {
    camera_block block = {
        .time = time,
        .size = {(float)width, (float)height},
        .pixel = {1 / (float)width, 1 / (float)height},
    };
    if (camera->distance == 0) {
        return block;
    }

    vec3s target = {{camera->target[0], camera->target[1], camera->target[2]}};
    float level = cosf(camera->pitch);
    vec3s away = {{level * sinf(camera->yaw), sinf(camera->pitch), level * cosf(camera->yaw)}};
    vec3s eye = glms_vec3_add(target, glms_vec3_scale(away, camera->distance));
    mat4s view =
        glms_mat4_mul(glms_rotate_make(camera->roll, GLMS_ZUP), glms_lookat(eye, target, GLMS_YUP));

    mat4s projection = glms_perspective(camera->field_of_view, block.size[0] / block.size[1],
                                        camera->distance / 50, camera->distance + 200);
    projection.m20 = -camera->shift[0];
    projection.m21 = -camera->shift[1];

    mat4s both = glms_mat4_mul(projection, view);
    store_matrix(block.view_projection, both);
    store_matrix(block.inverse_view_projection, glms_mat4_inv(both));
    memcpy(block.eye, eye.raw, sizeof block.eye);
    return block;
}
