/* A camera that circles a point. */
#ifndef SHELL_ORBIT_H
#define SHELL_ORBIT_H

#include <gesso/renderer.h>
#include <gesso/window.h>

/* Angles are in radians. */
typedef struct orbit {
    float target[3];
    float distance;
    float yaw, pitch, roll;
    float field_of_view; /* from top to bottom */
    float shift[2];      /* where on screen the target is, in clip space */
    float drift;         /* yaw a second, until the user takes over */
    float radius; /* of all that there is to see, round the target; by default, a wide land */
} orbit;

/* The Camera block of camera.glsl. */
typedef struct camera_block {
    float view_projection[16];
    float inverse_view_projection[16];
    float eye[3];
    float time;
    float size[2];
    float pixel[2];
} camera_block;

/* Dragging and the arrow keys turn it, and the wheel zooms. Returns whether it moved. */
bool orbit_steer(orbit *camera, gesso_window window, float step);

/* Looks at a sphere from the distance at which it just fits a picture of this size. */
void orbit_fit(orbit *camera, const float middle[3], float radius, uint32_t width, uint32_t height);

gesso_frame orbit_frame(const orbit *camera, uint32_t width, uint32_t height);

camera_block orbit_block(const orbit *camera, uint32_t width, uint32_t height, float time);

#endif
