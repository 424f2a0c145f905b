/* Windows of X11. A program that has a Display has loaded Xlib, so we need not link to it. */
#include "os/os.h"
#include "window_system.h"

#include <X11/Xlib.h>
#include <inttypes.h>
#include <vulkan/vulkan_xlib.h>

typedef XErrorHandler set_handler_function(XErrorHandler handler);
typedef int sync_function(Display *display, Bool discard);
typedef Status get_attributes_function(Display *display, Window window, XWindowAttributes *out);

const char *gso_vk_surface_extension(gesso_display display) {
    if (display.kind != GESSO_DISPLAY_X11) {
        gso_report(GESSO_ERROR_DISPLAY, "the Vulkan backend shows windows only on X11");
        return NULL;
    }
    return VK_KHR_XLIB_SURFACE_EXTENSION_NAME;
}

bool gso_vk_family_presents(VkPhysicalDevice physical, uint32_t family) {
    PFN_vkGetPhysicalDeviceXlibPresentationSupportKHR presents =
        (PFN_vkGetPhysicalDeviceXlibPresentationSupportKHR)vkGetInstanceProcAddr(
            gso_vk_api.instance, "vkGetPhysicalDeviceXlibPresentationSupportKHR");
    Display *display = gso_vk_api.display.connection;
    VisualID visual = DefaultVisual(display, DefaultScreen(display))->visualid;
    return presents(physical, family, display, visual);
}

static int ignore_error(Display *display, XErrorEvent *event) {
    (void)display;
    (void)event;
    return 0;
}

/* Xlib's default answer to a bad window is to exit, and a driver would meet it before we could. */
static bool can_be_drawn_to(void *xlib, Display *display, Window window) {
    set_handler_function *set_handler =
        (set_handler_function *)gso_library_function(xlib, "XSetErrorHandler");
    sync_function *sync = (sync_function *)gso_library_function(xlib, "XSync");
    get_attributes_function *get_attributes =
        (get_attributes_function *)gso_library_function(xlib, "XGetWindowAttributes");

    sync(display, False); /* the program's own errors still go to its own handler */
    XErrorHandler previous = set_handler(ignore_error);
    XWindowAttributes attributes;
    bool exists = get_attributes(display, window, &attributes);
    set_handler(previous);
    return exists && attributes.class == InputOutput;
}

static bool check_window(uintptr_t window) {
    void *xlib = gso_library_open("libX11.so.6");
    if (!xlib) {
        return gso_fail(GESSO_ERROR_DISPLAY, "cannot load libX11.so.6");
    }
    bool usable = can_be_drawn_to(xlib, gso_vk_api.display.connection, window);
    gso_library_close(xlib);
    return usable ||
           gso_fail(GESSO_ERROR_DISPLAY,
                    "0x%" PRIxPTR " is not a window of this display that can be drawn to", window);
}

bool gso_vk_create_window_surface(uintptr_t window, VkSurfaceKHR *surface) {
    PFN_vkCreateXlibSurfaceKHR create = (PFN_vkCreateXlibSurfaceKHR)vkGetInstanceProcAddr(
        gso_vk_api.instance, "vkCreateXlibSurfaceKHR");
    const VkXlibSurfaceCreateInfoKHR info = {
        .sType = VK_STRUCTURE_TYPE_XLIB_SURFACE_CREATE_INFO_KHR,
        .dpy = gso_vk_api.display.connection,
        .window = window,
    };
    return check_window(window) && gso_vk_check(create(gso_vk_api.instance, &info, NULL, surface),
                                                "create a surface for the window", NULL);
}
