/*
 * Drawing into a window that SDL 2 owns, with no GLFW. Gesso needs only the native display, the
 * native window and each new size. The arrow keys turn the triangle, and Escape quits.
 */
#include "triangle.glsl.h"

#include <gesso/gesso.h>

#include <SDL.h>
#include <SDL_syswm.h>

static const float TURN_STEP = 0.2618F; /* 15 degrees */

typedef struct scene {
    gesso_surface surface;
    gesso_mesh mesh;
    gesso_shader shader;
    gesso_pipeline pipeline;
    triangle_draw data;
} scene;

static bool report_sdl(const char *call) {
    return gesso_report(GESSO_ERROR_DISPLAY, call, "%s", SDL_GetError());
}

/* On Windows the display is {GESSO_DISPLAY_WIN32}, and the window is `info.win.window`. */
static bool start_device(SDL_Window *window, scene *shown) {
    SDL_SysWMinfo native;
    SDL_VERSION(&native.version);
    if (!SDL_GetWindowWMInfo(window, &native)) {
        return report_sdl("SDL_GetWindowWMInfo");
    }
    gesso_display display = {GESSO_DISPLAY_X11, native.info.x11.display};
    uintptr_t handle = native.info.x11.window;
    if (native.subsystem == SDL_SYSWM_WAYLAND) {
        display = (gesso_display){GESSO_DISPLAY_WAYLAND, native.info.wl.display};
        handle = (uintptr_t)native.info.wl.surface;
    } else if (native.subsystem != SDL_SYSWM_X11) {
        return gesso_report(GESSO_ERROR_DISPLAY, "SDL_Init",
                            "its video driver is %s, not x11 or wayland",
                            SDL_GetCurrentVideoDriver());
    }
    if (!gesso_init(&(gesso_desc){.display = display})) {
        return false;
    }
    /* Each frame gives it its real size. */
    shown->surface =
        gesso_surface_create(&(gesso_surface_desc){.window = handle, .width = 1, .height = 1});
    return shown->surface.id != 0;
}

static void create_triangle(scene *shown) {
    const triangle_vertex vertices[] = {
        {.position = {0, 0.9F}, .tint = {1, 0.02F, 0.05F}},
        {.position = {-0.78F, -0.45F}, .tint = {0.02F, 0.9F, 0.1F}},
        {.position = {0.78F, -0.45F}, .tint = {0.02F, 0.08F, 1}},
    };
    shown->mesh = gesso_mesh_create(
        &(gesso_mesh_desc){.layout = triangle_layout, .vertices = GESSO_BYTES(vertices)});
    shown->shader = gesso_shader_create(triangle_shader);
    shown->pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shown->shader});
}

static void destroy_scene(const scene *shown) {
    gesso_pipeline_destroy(shown->pipeline);
    gesso_shader_destroy(shown->shader);
    gesso_mesh_destroy(shown->mesh);
    gesso_surface_destroy(shown->surface);
}

static bool draw(SDL_Window *window, scene *shown) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSizeInPixels(window, &width, &height);
    gesso_surface_resize(shown->surface, (uint32_t)width, (uint32_t)height);
    shown->data.aspect = (float)width / (float)height;

    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = gesso_surface_texture(shown->surface),
                     .clear = {0.008F, 0.01F, 0.022F, 1}},
    });
    gesso_pipeline_activate(pass, shown->pipeline);
    gesso_draw(pass, shown->mesh, GESSO_BYTES(shown->data));
    gesso_pass_end(pass);
    return gesso_frame_end();
}

/* Sleeps until something happens, and takes all that has. False when it is time to quit. */
static bool take_events(scene *shown) {
    SDL_Event event;
    for (int more = SDL_WaitEvent(&event); more; more = SDL_PollEvent(&event)) {
        SDL_Keycode key = event.type == SDL_KEYDOWN ? event.key.keysym.sym : SDLK_UNKNOWN;
        if (event.type == SDL_QUIT || key == SDLK_ESCAPE) {
            return false;
        }
        shown->data.angle += TURN_STEP * (float)((key == SDLK_LEFT) - (key == SDLK_RIGHT));
    }
    return true;
}

static void run(SDL_Window *window) {
    scene shown = {0};
    if (start_device(window, &shown)) {
        create_triangle(&shown);
        while (draw(window, &shown) && take_events(&shown)) {
        }
        destroy_scene(&shown);
    }
    gesso_shutdown(); /* while SDL still has the display open */
}

int main(int count, char **arguments) {
    if (count > 1) {
        fprintf(stderr, "%s takes no arguments\n", arguments[0]);
        return 2;
    }
    char title[64];
    snprintf(title, sizeof title, "Gesso: sdl (%s)", gesso_backend());
    SDL_SetHint(SDL_HINT_VIDEODRIVER, getenv("WAYLAND_DISPLAY") ? "wayland,x11" : "x11");
    /* Without SDL_WINDOW_OPENGL or SDL_WINDOW_VULKAN, as the context is Gesso's own. */
    SDL_Window *window =
        SDL_Init(SDL_INIT_VIDEO) == 0
            ? SDL_CreateWindow(title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, 640, 360,
                               SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI)
            : NULL;
    if (window) {
        run(window);
        SDL_DestroyWindow(window);
    } else {
        report_sdl("cannot open a window");
    }
    SDL_Quit();
    return gesso_last_error().code == GESSO_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
