#include "shell/orbit.h"

#include "shell/maths.h"

static const float STEEPEST = 1.5F;
static const float USUAL_REACH = 200;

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
    float nearest = camera->radius > 0 ? fminf(camera->radius / 10, 1) : 1;
    float farthest = camera->radius > 0 ? 50 * camera->radius : USUAL_REACH;
    camera->distance = glm_clamp(camera->distance * powf(0.92F, mouse.wheel_y), nearest, farthest);
    return true;
}

void orbit_fit(orbit *camera, const float middle[3], float radius, uint32_t width,
               uint32_t height) {
    float narrower = fminf((float)width / (float)height, 1);
    memcpy(camera->target, middle, sizeof camera->target);
    camera->radius = radius > 0 ? radius : 1;
    camera->distance = camera->radius / sinf(atanf(narrower * tanf(camera->field_of_view / 2)));
}

static vec3s eye_of(const orbit *camera) {
    float level = cosf(camera->pitch);
    vec3s away = {{level * sinf(camera->yaw), sinf(camera->pitch), level * cosf(camera->yaw)}};
    vec3s target = {{camera->target[0], camera->target[1], camera->target[2]}};
    return glms_vec3_add(target, glms_vec3_scale(away, camera->distance));
}

gesso_frame orbit_frame(const orbit *camera, uint32_t width, uint32_t height) {
    gesso_frame frame = {.width = width, .height = height};
    if (camera->distance == 0) {
        return frame;
    }
    vec3s target = {{camera->target[0], camera->target[1], camera->target[2]}};
    store_matrix(frame.view, glms_mat4_mul(glms_rotate_make(camera->roll, GLMS_ZUP),
                                           glms_lookat(eye_of(camera), target, GLMS_YUP)));

    float reach = camera->radius > 0 ? 2 * camera->radius : USUAL_REACH;
    mat4s projection = glms_perspective(camera->field_of_view, (float)width / (float)height,
                                        camera->distance / 50, camera->distance + reach);
    projection.m20 = -camera->shift[0];
    projection.m21 = -camera->shift[1];
    store_matrix(frame.projection, projection);
    return frame;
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
    gesso_frame frame = orbit_frame(camera, width, height);
    mat4s view;
    mat4s projection;
    memcpy(view.raw, frame.view, sizeof frame.view);
    memcpy(projection.raw, frame.projection, sizeof frame.projection);
    mat4s both = glms_mat4_mul(projection, view);
    store_matrix(block.view_projection, both);
    store_matrix(block.inverse_view_projection, glms_mat4_inv(both));
    vec3s eye = eye_of(camera);
    memcpy(block.eye, eye.raw, sizeof block.eye);
    return block;
}
