/* imgui_impl_gesso, checked by its pixels. */
#include "imgui_impl_gesso.h"

extern "C" {
#include "harness/harness.h"
}

/* As CASE, whose compound literal is not C++. Each has a context with a renderer. */
#define IMGUI_CASE(title) \
    void title(); \
    __attribute__((constructor)) void title##_register() { \
        test_case entry = {}; \
        entry.name = "imgui/" #title; \
        entry.run = [] { with_renderer(title); }; \
        register_case(&entry); \
    } \
    void title()

namespace {

const ImU32 INK_RED = IM_COL32(255, 0, 0, 255);
const ImU32 INK_GREEN = IM_COL32(0, 255, 0, 255);
const int LARGE = 256;
const float MIDDLE = (float)SIDE / 2;

void with_renderer(void (*body)()) {
    ImGui::SetCurrentContext(ImGui::CreateContext());
    ImGui::GetIO().IniFilename = nullptr;
    EXPECT(ImGui_ImplGesso_Init());
    body();
    ImGui_ImplGesso_Shutdown();
    ImGui::DestroyContext();
}

ImDrawList *begin_frame(float side = SIDE, float scale = 1) {
    ImGui::GetIO().DisplaySize = ImVec2(side, side);
    ImGui::GetIO().DisplayFramebufferScale = ImVec2(scale, scale);
    ImGui_ImplGesso_NewFrame();
    ImGui::NewFrame();
    return ImGui::GetBackgroundDrawList();
}

ImDrawCallback reset_callback() {
#if IMGUI_VERSION_NUM >= 19280
    return ImGui::GetPlatformIO().DrawCallback_ResetRenderState;
#else
    return ImDrawCallback_ResetRenderState;
#endif
}

void render(gesso_texture target) {
    ImGui::Render();
#if IMGUI_VERSION_NUM >= 18980 && IMGUI_VERSION_NUM < 19290
    ImGui::GetDrawData()->CmdListsCount = 0; /* as later versions leave it */
#endif
    ImGui_ImplGesso_RenderDrawData(ImGui::GetDrawData(), target);
}

picture finish(gesso_texture target) {
    render(target);
    gesso_frame_end();
    return read_picture(target);
}

gesso_texture make_image(gesso_format format, uint32_t width, gesso_bytes texels) {
    gesso_texture_desc desc = {};
    desc.format = format;
    desc.width = width;
    desc.height = width;
    desc.data = texels;
    return gesso_texture_create(&desc);
}

void add_image(ImDrawList *list, gesso_texture image, float left, float right) {
    list->AddImage(ImGui_ImplGesso_TextureID(image), ImVec2(left, 0), ImVec2(right, SIDE));
}

gesso_texture white_target(gesso_format format, uint32_t side) {
    gesso_pass_desc desc = {};
    desc.color[0].texture = make_target(format, side, side);
    desc.color[0].clear = {1, 1, 1, 1};
    gesso_pass_end(gesso_pass_begin(&desc));
    return desc.color[0].texture;
}

picture draw_text(const char *text, float size = 13) {
    begin_frame(LARGE)->AddText(nullptr, size, ImVec2(0, 0), INK_RED, text);
    return finish(make_target(GESSO_FORMAT_RGBA8, LARGE, LARGE));
}

IMGUI_CASE(shapes_are_upright_and_blend_over_the_target) {
    ImDrawList *list = begin_frame();
    list->AddRectFilled(ImVec2(1, 2), ImVec2(5, 4), INK_RED);
    list->AddRectFilled(ImVec2(8, 8), ImVec2(16, 12), IM_COL32(0, 0, 255, 51));
    picture expected = blank_picture(SIDE, SIDE, WHITE);
    paint(expected, AREA(1, 2, 4, 2), RED);
    paint(expected, AREA(8, 8, 8, 4), RGBA(204, 204, 255, 255));
    EXPECT_PICTURE_NEAR(finish(white_target(GESSO_FORMAT_RGBA8, SIDE)), expected, 1);
}

IMGUI_CASE(clipping_follows_the_scale_and_the_origin) {
    gesso_texture target = usual_target();
    ImDrawList *list = begin_frame(MIDDLE, 2);
    const ImVec4 clips[] = {{2, 3, 4.5F, 4}, {-FLT_MAX, 7, FLT_MAX, FLT_MAX}, {30, 30, 40, 40}};
    for (const ImVec4 &clip : clips) {
        list->PushClipRect(ImVec2(clip.x, clip.y), ImVec2(clip.z, clip.w));
        list->AddRectFilled(ImVec2(0, 0), ImVec2(8, 50), INK_RED);
        list->PopClipRect();
    }
    ImGui::Render();
    ImGui::GetDrawData()->DisplayPos = ImVec2(1, 2);
    ImGui_ImplGesso_RenderDrawData(ImGui::GetDrawData(), target);
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    paint(expected, AREA(2, 2, 5, 2), RED);
    paint(expected, AREA(0, 10, 14, 6), RED);
    EXPECT_PICTURE(read_picture(target), expected);
}

IMGUI_CASE(a_list_can_have_more_vertices_than_16_bits_count) {
    ImDrawList *list = begin_frame(LARGE);
    picture expected = blank_picture(LARGE, LARGE, NOTHING);
    for (int y = 0; y < LARGE / 2; y++) {
        for (int x = 0; x < LARGE; x++) {
            ImVec2 corner((float)x, (float)y);
            list->AddRectFilled(corner, ImVec2(corner.x + 1, corner.y + 1), IM_COL32(x, y, 9, 255));
            paint(expected, AREA(x, y, 1, 1), RGBA(x, y, 9, 255));
        }
    }
    EXPECT_EQ(list->CmdBuffer.back().VtxOffset > 0, sizeof(ImDrawIdx) == 2);
    EXPECT_PICTURE(finish(make_target(GESSO_FORMAT_RGBA8, LARGE, LARGE)), expected);
}

picture draw_window(gesso_format format) {
    gesso_texture target = white_target(format, LARGE);
    begin_frame(LARGE);
    ImGui::SetNextWindowPos(ImVec2(8, 8));
    ImGui::SetNextWindowSize(ImVec2(200, 200));
    ImGui::SetNextWindowBgAlpha(0.8F);
    ImGui::Begin("Window", nullptr, ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::Button("Button");
    ImGui::Bullet();
    ImGui::End();
    return finish(target);
}

IMGUI_CASE(srgb_and_plain_targets_look_the_same) {
    draw_window(GESSO_FORMAT_RGBA8); /* a new window takes a frame to settle */
    picture plain = draw_window(GESSO_FORMAT_RGBA8);
    EXPECT_PIXEL_NEAR(plain, 100, 150, RGBA(63, 63, 63, 255), 1);
    EXPECT_PICTURE(draw_window(GESSO_FORMAT_RGBA8_SRGB), plain);
    EXPECT_PICTURE(draw_window(GESSO_FORMAT_BGRA8_SRGB), plain);
}

IMGUI_CASE(a_float_target_receives_light) {
    const uint16_t half_of_a_half = 0x3800;
    if (!gesso_format_query(GESSO_FORMAT_RGBA16F).render) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "RGBA16F",
                       make_target(GESSO_FORMAT_RGBA16F, SIDE, SIDE).id);
        return;
    }
    gesso_texture target = make_target(GESSO_FORMAT_RGBA16F, SIDE, SIDE);
    begin_frame()->AddRectFilled(ImVec2(0, 0), ImVec2(SIDE, SIDE), IM_COL32(188, 0, 0, 255));
    render(target);
    EXPECT_NEAR(*static_cast<uint16_t *>(read_texels(target, {})), half_of_a_half, 8);
}

IMGUI_CASE(a_multisampled_srgb_target_shows_the_same_colour) {
    gesso_texture_desc desc = {};
    desc.format = GESSO_FORMAT_RGBA8_SRGB;
    desc.width = desc.height = SIDE;
    desc.samples = 4;
    gesso_pass_desc resolving = {};
    resolving.color[0].texture = gesso_texture_create(&desc);
    resolving.color[0].load = GESSO_LOAD_KEEP;
    resolving.color[0].resolve.texture = make_target(desc.format, SIDE, SIDE);
    begin_frame()->AddRectFilled(ImVec2(0, 0), ImVec2(SIDE, SIDE), IM_COL32(200, 100, 30, 255));
    render(resolving.color[0].texture);
    gesso_pass_end(gesso_pass_begin(&resolving));
    EXPECT_PIXEL_NEAR(read_picture(resolving.color[0].resolve.texture), 8, 8,
                      RGBA(200, 100, 30, 255), 1);
}

IMGUI_CASE(images_show_their_stored_colours) {
    const uint8_t texel[4] = {200, 100, 30, 255};
    const float light = 0.5F;
    ImDrawList *list = begin_frame();
    add_image(list, make_image(GESSO_FORMAT_RGBA8, 1, GESSO_BYTES(texel)), 0, 4);
    add_image(list, make_image(GESSO_FORMAT_RGBA8_SRGB, 1, GESSO_BYTES(texel)), 4, 8);
    add_image(list, make_image(GESSO_FORMAT_R32F, 1, GESSO_BYTES(light)), 8, SIDE);
    picture shown = finish(make_target(GESSO_FORMAT_RGBA8_SRGB, SIDE, SIDE));
    EXPECT_AREA_NEAR(shown, LEFT_HALF, RGBA(200, 100, 30, 255), 1);
    EXPECT_AREA_NEAR(shown, RIGHT_HALF, RGBA(188, 0, 0, 255), 1);
}

IMGUI_CASE(a_destroyed_image_is_named_and_left_out) {
    gesso_texture target = usual_target();
    gesso_texture gone = solid_texture(RED);
    ImDrawList *list = begin_frame();
    add_image(list, gone, 0, MIDDLE);
    add_image(list, solid_texture(GREEN), MIDDLE, SIDE);
    gesso_texture_destroy(gone);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "destroyed", render(target));
    EXPECT_ONLY(read_picture(target), RIGHT_HALF, GREEN, NOTHING);
}

void draw_own_way(const ImDrawList *, const ImDrawCmd *command) {
    ImGui_ImplGesso_RenderState *state = ImGui_ImplGesso_GetRenderState();
    gesso_pipeline_activate(state->Pass, *static_cast<gesso_pipeline *>(command->UserCallbackData));
    gesso_viewport_set(state->Pass, {0, 0, SIDE / 2, SIDE, 0, {}});
    draw_area(state->Pass, WHOLE, BLUE);
}

IMGUI_CASE(callbacks_run_in_order_and_the_state_can_be_reset) {
    gesso_pipeline own = solid_pipeline({});
    ImDrawList *list = begin_frame();
    list->AddRectFilled(ImVec2(0, 0), ImVec2(SIDE, SIDE), INK_RED);
    list->AddCallback(draw_own_way, &own);
    list->AddCallback(ImDrawCallback_ResetRenderState, nullptr);
    list->AddRectFilled(ImVec2(4, 0), ImVec2(12, 4), INK_GREEN);
    picture expected = blank_picture(SIDE, SIDE, RED);
    paint(expected, LEFT_HALF, BLUE);
    paint(expected, AREA(4, 0, 8, 4), GREEN);
    EXPECT_PICTURE(finish(usual_target()), expected);
    EXPECT(!ImGui_ImplGesso_GetRenderState());
}

void choose_sampler(const ImDrawList *, const ImDrawCmd *command) {
    ImGui_ImplGesso_GetRenderState()->Sampler =
        *static_cast<gesso_sampler *>(command->UserCallbackData);
}

IMGUI_CASE(a_callback_can_choose_the_sampler) {
    const uint8_t texels[2][2] = {{0, 255}, {0, 255}};
    gesso_texture ramp = make_image(GESSO_FORMAT_R8, 2, GESSO_BYTES(texels));
    gesso_sampler_desc desc = {};
    desc.mag_filter = desc.min_filter = GESSO_FILTER_NEAREST;
    gesso_sampler nearest = gesso_sampler_create(&desc);
    ImDrawList *list = begin_frame();
    list->AddCallback(choose_sampler, &nearest);
    add_image(list, ramp, 0, 8);
    list->AddCallback(reset_callback(), nullptr);
    add_image(list, ramp, 8, SIDE);
    picture shown = finish(usual_target());
    EXPECT_PIXEL(shown, 3, 8, BLACK);
    EXPECT_PIXEL(shown, 8, 8, BLACK); /* clamped, and not repeated */
    EXPECT_PIXEL_NEAR(shown, 8 + 3, 8, RGBA(96, 0, 0, 255), 1);
}

#if IMGUI_VERSION_NUM >= 19280
IMGUI_CASE(the_standard_callbacks_choose_the_filter) {
    const uint8_t texels[2][2] = {{0, 255}, {0, 255}};
    gesso_texture ramp = make_image(GESSO_FORMAT_R8, 2, GESSO_BYTES(texels));
    ImDrawList *list = begin_frame();
    list->AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest, nullptr);
    add_image(list, ramp, 0, 8);
    list->AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear, nullptr);
    add_image(list, ramp, 8, SIDE);
    picture shown = finish(usual_target());
    EXPECT_PIXEL(shown, 3, 8, BLACK);
    EXPECT_PIXEL_NEAR(shown, 8 + 3, 8, RGBA(96, 0, 0, 255), 1);
}
#endif

IMGUI_CASE(objects_are_made_again_after_invalidation) {
    picture before = draw_text("Gesso");
    EXPECT(count_pixels(before, RED) > 40);
    ImGui_ImplGesso_InvalidateDeviceObjects();
    EXPECT(ImGui_ImplGesso_CreateDeviceObjects());
    EXPECT_PICTURE(draw_text("Gesso"), before);
}

IMGUI_CASE(it_outlives_a_lost_device) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8_SRGB, LARGE, LARGE);
    begin_frame(LARGE)->AddText(ImVec2(0, 0), INK_RED, "Ges");
    finish(target);
    /* From 1.92, new glyphs are asked for while it is lost. */
    gesso_lose_device();
    begin_frame(LARGE)->AddText(ImVec2(0, 0), INK_RED, "Gesso");
    render(target);
    EXPECT(gesso_recover(ignore_lost_contents, nullptr));
    begin_frame(LARGE)->AddText(ImVec2(0, 0), INK_RED, "Gesso");
    picture recovered = finish(target);
    EXPECT(count_pixels(recovered, RED) > 40);
    ImGui_ImplGesso_InvalidateDeviceObjects();
    EXPECT_PICTURE(recovered, draw_text("Gesso"));
}

IMGUI_CASE(shutdown_leaves_nothing) {
    ImGui_ImplGesso_Shutdown();
    gesso_shutdown();
    REQUIRE(gesso_init(&device_limits)); /* which reports leaks */
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8_SRGB, LARGE, LARGE);
    ImGui_ImplGesso_Init();
    begin_frame(LARGE)->AddText(ImVec2(0, 0), INK_RED, "Gesso");
    EXPECT(count_pixels(finish(target), RED) > 40);
    gesso_texture_destroy(target);
    ImGui_ImplGesso_Shutdown();
    gesso_shutdown();
    start_device({});
    ImGui_ImplGesso_Init();
}

IMGUI_CASE(an_empty_display_draws_nothing) {
    begin_frame(0)->AddRectFilled(ImVec2(0, 0), ImVec2(SIDE, SIDE), INK_RED);
    EXPECT_FILLED(finish(usual_target()), NOTHING);
}

IMGUI_CASE(calls_out_of_order_are_named) {
    gesso_texture target = usual_target();
    EXPECT_REFUSED(GESSO_ERROR_STATE, "already", ImGui_ImplGesso_Init());
    EXPECT_ERROR(GESSO_ERROR_STATE, "ImGui::Render",
                 ImGui_ImplGesso_RenderDrawData(nullptr, target));
    begin_frame()->AddRectFilled(ImVec2(0, 0), ImVec2(SIDE, SIDE), INK_RED);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "zero", render({}));
    ImGui_ImplGesso_Shutdown();
    EXPECT_ERROR(GESSO_ERROR_STATE, "ImGui_ImplGesso_Init", ImGui_ImplGesso_NewFrame());
    gesso_shutdown();
    EXPECT_REFUSED(GESSO_ERROR_STATE, "gesso_init", ImGui_ImplGesso_Init());
    start_device({});
    EXPECT(ImGui_ImplGesso_Init());
}

#ifdef IMGUI_HAS_TEXTURES

/* Made whole from Dear ImGui's own texels, the atlas must give the same picture. */
void expect_atlas_is_current(const char *text, float size) {
    picture updated = draw_text(text, size);
    EXPECT(count_pixels(updated, RED) > 100);
    ImGui_ImplGesso_InvalidateDeviceObjects();
    EXPECT_PICTURE(draw_text(text, size), updated);
}

IMGUI_CASE(new_glyphs_are_written_into_the_atlas) {
    draw_text("a");
    ImTextureID first = ImGui::GetIO().Fonts->TexData->TexID;
    draw_text("bcd");
    EXPECT(ImGui::GetIO().Fonts->TexData->TexID == first);
    expect_atlas_is_current("XYZ", 26);
}

IMGUI_CASE(an_outgrown_atlas_is_replaced_and_destroyed) {
    draw_text("a");
    gesso_texture first = {ImGui::GetIO().Fonts->TexData->TexID};
    draw_text("ABC\nDEF", 180);
    draw_text("a");
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "atlas destroyed", gesso_texture_describe(first));
    expect_atlas_is_current("GH", 180);
}

IMGUI_CASE(an_alpha_atlas_draws_the_same) {
    picture usual = draw_text("Gesso");
    ImGuiContext *first = ImGui::GetCurrentContext();
    ImGui::SetCurrentContext(ImGui::CreateContext());
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().Fonts->TexDesiredFormat = ImTextureFormat_Alpha8;
    ImGui_ImplGesso_Init();
    draw_text("a");
    EXPECT_EQ(ImGui::GetIO().Fonts->TexData->BytesPerPixel, 1);
    EXPECT_PICTURE(draw_text("Gesso"), usual);
    ImGui_ImplGesso_Shutdown();
    ImGui::DestroyContext();
    ImGui::SetCurrentContext(first);
}

#endif

} // namespace
