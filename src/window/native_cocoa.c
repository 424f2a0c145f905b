/*
 * macOS. Each window's view is given a CAMetalLayer. The few messages that this takes are sent
 * through the Objective-C runtime, so the build needs none of Apple's headers or frameworks.
 */
#include "internal.h"
#include "os/os.h"

/* From glfw3native.h, which needs Apple's headers. */
void *glfwGetCocoaWindow(GLFWwindow *window);

static struct {
    void *(*find_class)(const char *name);
    void *(*find_selector)(const char *name);
    gso_function *send; /* must be called as the type of the method that it reaches */
} runtime;

static void *ask(void *object, const char *message) {
    return ((void *(*)(void *, void *))runtime.send)(object, runtime.find_selector(message));
}

#define TELL(object, message, type, value) \
    ((void (*)(void *, void *, type))runtime.send)(object, runtime.find_selector(message), value)

/* QuartzCore defines the layer's class, and brings the runtime with it. */
bool gso_native_start(void) {
    void *quartz = gso_library_open("/System/Library/Frameworks/QuartzCore.framework/QuartzCore");
    if (!quartz) {
        return false;
    }
    runtime.find_class = (void *(*)(const char *))gso_library_function(quartz, "objc_getClass");
    runtime.find_selector =
        (void *(*)(const char *))gso_library_function(quartz, "sel_registerName");
    runtime.send = gso_library_function(quartz, "objc_msgSend");
    /* Otherwise GLFW moves the program to its bundle's folder, and relative paths change. */
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
    return glfwInit();
}

gesso_display gso_native_display(void) {
    return (gesso_display){GESSO_DISPLAY_METAL, NULL};
}

void gso_native_hint_scaling(bool scaled) {
    glfwWindowHint(GLFW_COCOA_RETINA_FRAMEBUFFER, scaled);
}

bool gso_native_is_hidden(GLFWwindow *window) {
    return !glfwGetWindowAttrib(window, GLFW_VISIBLE);
}

bool gso_native_counts_pixels(void) {
    return false;
}

static void *view_of(GLFWwindow *window) {
    return ask(glfwGetCocoaWindow(window), "contentView");
}

/* GLFW does this only for a layer of its own making. */
void gso_native_follow_scale(GLFWwindow *window) {
    TELL(ask(view_of(window), "layer"), "setContentsScale:", double, gso_pixels_per_unit(window));
}

uintptr_t gso_native_window(GLFWwindow *window) {
    void *layer = ask(runtime.find_class("CAMetalLayer"), "new");
    TELL(layer, "setContentsScale:", double, gso_pixels_per_unit(window));
    TELL(view_of(window), "setLayer:", void *, layer);
    TELL(view_of(window), "setWantsLayer:", bool, true);
    ask(layer, "release"); /* the view holds it */
    return (uintptr_t)layer;
}
