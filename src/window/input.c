/*
 * Keys and the mouse. GLFW has one callback of each kind for a window, so Gesso's are in place
 * only while events are taken, and pass each event on. The program never meets them.
 */
#include "internal.h"

#include <string.h>

_Static_assert(GESSO_KEY_ESCAPE == GLFW_KEY_ESCAPE && GESSO_KEY_END == GLFW_KEY_END &&
                   GESSO_KEY_F1 == GLFW_KEY_F1 && GESSO_KEY_COUNT == GLFW_KEY_LAST + 1,
               "keys are GLFW's codes");

static gso_window *owner(const GLFWwindow *glfw) {
    gso_window *window = gso_the_desktop.windows;
    while (window->glfw != glfw) {
        window = window->next;
    }
    return window;
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    gso_window *window = owner(glfw);
    if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT) {
        bool *changed = action == GLFW_PRESS ? window->pressed : window->released;
        changed[key] = true;
    }
    if (window->program.key) {
        window->program.key(glfw, key, scancode, action, modifiers);
    }
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    gso_window *window = owner(glfw);
    if (button <= GLFW_MOUSE_BUTTON_LAST) {
        uint32_t *changed = action == GLFW_PRESS ? &window->mouse.pressed : &window->mouse.released;
        *changed |= 1U << button;
    }
    if (window->program.button) {
        window->program.button(glfw, button, action, modifiers);
    }
}

static void on_motion(GLFWwindow *glfw, double x, double y) {
    gso_window *window = owner(glfw);
    gesso_mouse *mouse = &window->mouse;
    float scale = gso_pixels_per_unit(glfw);
    float pixel_x = (float)x * scale;
    float pixel_y = (float)y * scale;
    if (window->mouse_placed) {
        mouse->motion_x += pixel_x - mouse->x;
        mouse->motion_y += pixel_y - mouse->y;
    }
    mouse->x = pixel_x;
    mouse->y = pixel_y;
    window->mouse_placed = true;
    if (window->program.motion) {
        window->program.motion(glfw, x, y);
    }
}

static void on_enter(GLFWwindow *glfw, int entered) {
    gso_window *window = owner(glfw);
    window->mouse.inside = entered;
    /* The way round the outside of the window is no motion, unless a drag followed it. */
    if (entered && !window->mouse.held) {
        window->mouse_placed = false;
    }
    if (window->program.enter) {
        window->program.enter(glfw, entered);
    }
}

static void on_wheel(GLFWwindow *glfw, double x, double y) {
    gso_window *window = owner(glfw);
    window->mouse.wheel_x += (float)x;
    window->mouse.wheel_y += (float)y;
    if (window->program.wheel) {
        window->program.wheel(glfw, x, y);
    }
}

static void on_refresh(GLFWwindow *glfw) {
    gso_window *window = owner(glfw);
    window->redraw_pending = true;
    if (window->program.refresh) {
        window->program.refresh(glfw);
    }
}

static const gso_callbacks OURS = {on_key, on_button, on_motion, on_enter, on_wheel, on_refresh};

static gso_callbacks exchange(GLFWwindow *glfw, gso_callbacks callbacks) {
    return (gso_callbacks){
        .key = glfwSetKeyCallback(glfw, callbacks.key),
        .button = glfwSetMouseButtonCallback(glfw, callbacks.button),
        .motion = glfwSetCursorPosCallback(glfw, callbacks.motion),
        .enter = glfwSetCursorEnterCallback(glfw, callbacks.enter),
        .wheel = glfwSetScrollCallback(glfw, callbacks.wheel),
        .refresh = glfwSetWindowRefreshCallback(glfw, callbacks.refresh),
    };
}

void gso_input_begin(gso_window *window) {
    memset(window->pressed, 0, sizeof window->pressed);
    memset(window->released, 0, sizeof window->released);
    gesso_mouse last = window->mouse;
    window->mouse =
        (gesso_mouse){.x = last.x, .y = last.y, .held = last.held, .inside = last.inside};
    window->program = exchange(window->glfw, OURS);
}

void gso_input_end(gso_window *window) {
    /* A callback that the program set from inside another one stays. */
    gso_callbacks before = window->program;
    gso_callbacks now = exchange(window->glfw, before);
    exchange(window->glfw,
             (gso_callbacks){
                 .key = now.key == OURS.key ? before.key : now.key,
                 .button = now.button == OURS.button ? before.button : now.button,
                 .motion = now.motion == OURS.motion ? before.motion : now.motion,
                 .enter = now.enter == OURS.enter ? before.enter : now.enter,
                 .wheel = now.wheel == OURS.wheel ? before.wheel : now.wheel,
                 .refresh = now.refresh == OURS.refresh ? before.refresh : now.refresh,
             });

    window->mouse.held = 0;
    for (int button = 0; button <= GLFW_MOUSE_BUTTON_LAST; button++) {
        if (glfwGetMouseButton(window->glfw, button) == GLFW_PRESS) {
            window->mouse.held |= 1U << button;
        }
    }
}

static const gso_window *find_for_key(gesso_window window, int key, const char *call) {
    if (key < GLFW_KEY_SPACE || key > GLFW_KEY_LAST) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "key is %d; keys run from %d to %d", key,
                     GLFW_KEY_SPACE, GLFW_KEY_LAST);
        return NULL;
    }
    if (key >= 'a' && key <= 'z') {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "key is '%c'; a letter's key is its capital", key);
        return NULL;
    }
    return gso_window_find(window, call);
}

bool gesso_key_held(gesso_window window, int key) {
    const gso_window *found = find_for_key(window, key, __func__);
    return found && glfwGetKey(found->glfw, key) == GLFW_PRESS;
}

bool gesso_key_pressed(gesso_window window, int key) {
    const gso_window *found = find_for_key(window, key, __func__);
    return found && found->pressed[key];
}

bool gesso_key_released(gesso_window window, int key) {
    const gso_window *found = find_for_key(window, key, __func__);
    return found && found->released[key];
}

gesso_mouse gesso_window_mouse(gesso_window window) {
    const gso_window *found = gso_window_find(window, __func__);
    return found ? found->mouse : (gesso_mouse){0};
}
