/* The docking branch's extra viewports, with Dear ImGui's GLFW backend, checked on the screen. */
#include "imgui_impl_gesso.h"

#include <gesso/window.h>
#include <imgui_impl_glfw.h>

extern "C" {
#include "os/os.h"
#include "screen.h"
}

namespace {

/* A window of Dear ImGui's that lies outside the main one. Its top left quarter has the ink. */
struct panel {
    ImVec2 place, size;
    ImU32 ink;
};

const rgba SLATE = RGBA(40, 80, 120, 255);

gesso_display display;
gesso_window window;
int windows_found;

uintptr_t find_window(ImGuiViewport *viewport) {
    windows_found++;
    return gesso_glfw_native_window(static_cast<GLFWwindow *>(viewport->PlatformHandle));
}

void show_panel(const char *name, const panel &shown) {
    ImGui::SetNextWindowPos(shown.place);
    ImGui::SetNextWindowSize(shown.size);
    ImGui::Begin(name, nullptr, ImGuiWindowFlags_NoDecoration);
    ImVec2 middle(shown.place.x + shown.size.x / 2, shown.place.y + shown.size.y / 2);
    ImGui::GetForegroundDrawList()->AddRectFilled(shown.place, middle, shown.ink);
    ImGui::End();
}

void draw_frame(const panel *panels, int count) {
    gesso_events_poll();
    ImGui_ImplGesso_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    for (int i = 0; i < count; i++) {
        show_panel(i ? "second" : "first", panels[i]);
    }
    ImGui::Render();
    ImGui_ImplGesso_RenderDrawData(ImGui::GetDrawData(),
                                   gesso_surface_texture(gesso_window_surface(window)));
    ImGui::UpdatePlatformWindows();
    ImGui::RenderPlatformWindowsDefault();
    if (!gesso_is_lost()) {
        gesso_frame_end();
    }
}

/* The pixels on either side of the middle, which stretching or flipping would move. */
bool is_on_screen(const panel &shown) {
    int x = (int)(shown.place.x + shown.size.x / 2);
    int y = (int)(shown.place.y + shown.size.y / 2);
    return screen_pixel(display, x - 1, y - 1) == __builtin_bswap32(shown.ink) &&
           screen_pixel(display, x, y - 1) == SLATE && screen_pixel(display, x - 1, y) == SLATE;
}

bool comes_on_screen(const panel *panels, int count) {
    bool shown = false;
    for (int tries = 0; tries < 200 && !shown; tries++) {
        draw_frame(panels, count);
        gso_thread_sleep(UINT64_C(20000000));
        shown = is_on_screen(panels[0]) && is_on_screen(panels[count - 1]);
    }
    return shown;
}

void start() {
    skip_without_display();
    REQUIRE(gesso_display_open(&display));
    gesso_desc device = {};
    device.display = display;
    start_device(device);
    gesso_window_desc desc = {};
    desc.width = desc.height = 64;
    window = gesso_window_create(&desc);
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_ViewportsEnable;
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg] = ImColor(40, 80, 120);
    ImGui_ImplGlfw_InitForOther(gesso_window_glfw(window), true);
    EXPECT(ImGui_ImplGesso_Init() && ImGui_ImplGesso_InitViewports(find_window));
}

/* One device serves it all, since a window takes seconds to open under Wine. */
void viewports_come_change_and_go() {
    panel panels[] = {{ImVec2(200, 300), ImVec2(64, 48), IM_COL32(200, 100, 50, 255)},
                      {ImVec2(400, 300), ImVec2(40, 80), IM_COL32(10, 220, 130, 255)}};
    start();
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", ImGui_ImplGesso_InitViewports(nullptr));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_glfw_native_window(nullptr));
    EXPECT(comes_on_screen(panels, 2));

    panels[0] = {ImVec2(180, 280), ImVec2(120, 100), IM_COL32(1, 2, 250, 255)};
    ImGui_ImplGesso_InvalidateDeviceObjects();
    EXPECT(comes_on_screen(panels, 2));

    gesso_lose_device();
    draw_frame(panels, 2);
    EXPECT(gesso_recover(ignore_lost_contents, nullptr));
    panels[1].ink = IM_COL32(255, 255, 0, 255);
    EXPECT(comes_on_screen(panels, 2));
    EXPECT_EQ(windows_found, 2);

    /* A surface that outlived its window would be an error in the frames after this. */
    for (int frame = 0; frame < 5; frame++) {
        draw_frame(panels, 1);
    }
    EXPECT_EQ(ImGui::GetPlatformIO().Viewports.Size, 2);
    EXPECT(comes_on_screen(panels, 2));
    EXPECT_EQ(windows_found, 3);

    ImGui_ImplGesso_Shutdown();
    EXPECT_EQ(ImGui::GetIO().BackendFlags & ImGuiBackendFlags_RendererHasViewports, 0);
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    gesso_window_destroy(window);
    gesso_shutdown();
    gesso_display_close();
}

__attribute__((constructor)) void register_cases() {
    test_case entry = {};
    entry.name = "imgui/viewports_come_change_and_go";
    entry.run = viewports_come_change_and_go;
    entry.no_device = true;
    register_case(&entry);
}

} // namespace
