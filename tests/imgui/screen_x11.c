#include "screen.h"

#include <X11/Xutil.h>

rgba screen_pixel(gesso_display display, int x, int y) {
    if (display.kind != GESSO_DISPLAY_X11) {
        SKIP("Dear ImGui has no viewports on Wayland");
    }
    Display *x11 = display.connection;
    XImage *image = XGetImage(x11, DefaultRootWindow(x11), x, y, 1, 1, AllPlanes, ZPixmap);
    REQUIRE(image);
    rgba color = (rgba)XGetPixel(image, 0, 0) << 8 | 0xFF;
    XDestroyImage(image);
    return color;
}
