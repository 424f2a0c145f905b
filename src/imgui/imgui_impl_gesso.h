/*
 * A Dear ImGui renderer on Gesso, for every backend. In CMake: gesso_add_imgui(my_program).
 *
 *     ImGui::CreateContext();
 *     ImGui_ImplGesso_Init();
 *     while (running) {
 *         ImGui_ImplGesso_NewFrame(); // and that of a platform backend, such as GLFW's
 *         ImGui::NewFrame();
 *         ImGui::Image(ImGui_ImplGesso_TextureID(crate), ImVec2(64, 64));
 *         ImGui::Render();
 *         ImGui_ImplGesso_RenderDrawData(ImGui::GetDrawData(), target);
 *         gesso_frame_end();
 *     }
 *     ImGui_ImplGesso_Shutdown();
 *
 * Each call works on the current Dear ImGui context, and belongs to the device thread. Errors are
 * reported as gesso.h says, and a call before Init or after Shutdown is GESSO_ERROR_STATE. Nothing
 * is drawn while the device is lost, and gesso_recover brings the renderer back with no further
 * call.
 */
#ifndef IMGUI_IMPL_GESSO_H
#define IMGUI_IMPL_GESSO_H

#include <gesso/gesso.h>
#include <imgui.h>

/* What a draw list's callback may use. From Dear ImGui 1.92, also in Renderer_RenderState. */
struct ImGui_ImplGesso_RenderState {
    /* Draw into it freely, then add the callback that resets the state. Do not end it. */
    gesso_pass Pass;
    /* For the commands that follow, until the state is reset. Zero is linear and clamped. */
    gesso_sampler Sampler;
};

/* After gesso_init. Errors: STATE with no context, no device, or a renderer already. */
bool ImGui_ImplGesso_Init();

/* Destroys all that the renderer made. Call it before gesso_shutdown and ImGui::DestroyContext. */
void ImGui_ImplGesso_Shutdown();

/* Before ImGui::NewFrame. It makes whatever the renderer lacks. */
void ImGui_ImplGesso_NewFrame();

/*
 * Updates Dear ImGui's textures, and draws over `target` in a pass of its own. An sRGB target and a
 * plain one receive the same bytes; a float one receives linear light. Errors: those of
 * gesso_pass_begin, and HANDLE for an image whose texture was destroyed.
 */
void ImGui_ImplGesso_RenderDrawData(ImDrawData *draw_data, gesso_texture target);

#ifdef IMGUI_HAS_VIEWPORT

/* Returns a viewport's window as gesso_surface_desc.window takes it, or 0 after an error. */
typedef uintptr_t ImGui_ImplGesso_WindowFinder(ImGuiViewport *viewport);

/*
 * Has ImGui::RenderPlatformWindowsDefault draw the docking branch's extra viewports, which the next
 * gesso_frame_end shows. Call it after Init. Errors: ARGUMENT for NULL.
 */
bool ImGui_ImplGesso_InitViewports(ImGui_ImplGesso_WindowFinder *find_window);

#endif

/* Makes what NewFrame would, now. Errors: those of making a texture or a pipeline. */
bool ImGui_ImplGesso_CreateDeviceObjects();

/* Destroys the renderer's textures and pipeline. The next NewFrame makes them again. */
void ImGui_ImplGesso_InvalidateDeviceObjects();

/* NULL outside a draw list's callback. */
ImGui_ImplGesso_RenderState *ImGui_ImplGesso_GetRenderState();

/*
 * Names a 2D texture or view for ImGui::Image. An sRGB or float one holds light, and is encoded for
 * the screen; any other shows its values as they are. Any thread, at any time.
 */
inline ImTextureID ImGui_ImplGesso_TextureID(gesso_texture texture) {
    static_assert(sizeof(ImTextureID) >= sizeof texture.id, "define ImTextureID as ImU64");
    return (ImTextureID)texture.id;
}

#endif
