/* Dear ImGui over a Gesso scene: imgui_impl_glfw gives it input, and imgui_impl_gesso draws it. */
#include "panel.h"

#include "imgui_impl_gesso.h"

#include <gesso/image.h>
#include <gesso/window.h>
#include <imgui_impl_glfw.h>

extern "C" {
#include "os/os.h"
}

#include <stdlib.h>
#include <string.h>

namespace {

const uint32_t WIDTH = 960;
const uint32_t HEIGHT = 600;
const int FRAMES_TO_FILE = 3; /* the panel shows the figures of the frame before */
const int EXIT_USAGE = 2;

bool has_failed() {
    return gesso_last_error().code != GESSO_OK;
}

void draw_frame(tiles *scene, gesso_texture target) {
    ImGui_ImplGesso_NewFrame();
    ImGui::NewFrame();
    show_panel(scene);
    ImGui::Render();

    scene->time += ImGui::GetIO().DeltaTime;
    tiles_draw(scene, target);
    ImGui_ImplGesso_RenderDrawData(ImGui::GetDrawData(), target);
    /* With keep_copies only targets are lost, and each frame draws those anew. */
    gesso_lost_handler *resupply_nothing = [](const gesso_lost_contents *, void *) {};
    if (!gesso_frame_end() && gesso_is_lost() && gesso_recover(resupply_nothing, nullptr)) {
        gesso_clear_error();
    }
}

/* Escape first leaves a text field, and only then the program. */
bool wants_to_quit(gesso_window window) {
    return gesso_window_describe(window).closing ||
           (gesso_key_pressed(window, GESSO_KEY_ESCAPE) && !ImGui::GetIO().WantTextInput);
}

void run_in_window(tiles *scene) {
    char title[64];
    snprintf(title, sizeof title, "Gesso: imgui (%s)", gesso_backend());
    gesso_window_desc desc = {};
    desc.title = title;
    desc.width = WIDTH;
    desc.height = HEIGHT;
    gesso_window window = gesso_window_create(&desc);
    if (!window.id) {
        return;
    }
    ImGui::GetStyle().FontScaleDpi = gesso_window_describe(window).scale;
    ImGui::GetStyle().ScaleAllSizes(gesso_window_describe(window).scale);
    ImGui_ImplGlfw_InitForOther(gesso_window_glfw(window), true);
    while (!has_failed() && gesso_events_poll() && !wants_to_quit(window)) {
        if (gesso_window_describe(window).width == 0) {
            gesso_events_wait(1); /* it is minimised */
            continue;
        }
        ImGui_ImplGlfw_NewFrame();
        draw_frame(scene, gesso_surface_texture(gesso_window_surface(window)));
    }
    ImGui_ImplGlfw_Shutdown();
    gesso_window_destroy(window);
}

void write_png(gesso_texture target, const char *path) {
    static uint8_t pixels[HEIGHT][WIDTH][4];
    gesso_read_desc read = {};
    read.output = GESSO_OUTPUT(pixels);
    gesso_png_desc png = {};
    png.width = WIDTH;
    png.height = HEIGHT;
    if (gesso_texture_read(target, &read)) {
        gesso_png_write(path, &png, GESSO_BYTES(pixels));
    }
}

/* With no platform backend, time steps by 1/60 s. */
void run_to_file(tiles *scene, const char *path) {
    gesso_texture_desc desc = {};
    desc.format = GESSO_FORMAT_RGBA8_SRGB;
    desc.width = WIDTH;
    desc.height = HEIGHT;
    desc.usage = GESSO_TEXTURE_TARGET;
    gesso_texture target = gesso_texture_create(&desc);
    ImGui::GetIO().DisplaySize = ImVec2(WIDTH, HEIGHT);
    for (int frame = 0; frame < FRAMES_TO_FILE && !has_failed(); frame++) {
        draw_frame(scene, target);
    }
    if (!has_failed()) {
        write_png(target, path);
    }
    gesso_texture_destroy(target);
}

void run(const char *out) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NavEnableKeyboard;
    ImGui_ImplGesso_Init();
    tiles scene = tiles_create();
    if (out) {
        run_to_file(&scene, out);
    } else {
        run_in_window(&scene);
    }
    tiles_destroy(&scene);
    ImGui_ImplGesso_Shutdown();
    ImGui::DestroyContext();
}

} // namespace

int main(int count, char **arguments) {
    arguments = gso_arguments(&count, arguments);
    const char *out = count == 3 && strcmp(arguments[1], "--out") == 0 ? arguments[2] : nullptr;
    if (count > 1 && !out) {
        bool asked = strcmp(arguments[1], "--help") == 0;
        fprintf(asked ? stdout : stderr, "Usage: gesso-imgui-%s [--out FILE.png]\n",
                gesso_backend());
        return asked ? EXIT_SUCCESS : EXIT_USAGE;
    }
    gesso_desc desc = {};
    desc.keep_copies = true; /* so that the scene, too, outlives a lost device */
    if ((out || gesso_display_open(&desc.display)) && gesso_init(&desc)) {
        run(out);
    }
    gesso_shutdown();
    gesso_display_close();
    return has_failed() ? EXIT_FAILURE : EXIT_SUCCESS;
}
