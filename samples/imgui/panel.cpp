#include "panel.h"

#include "imgui_impl_gesso.h"

#include <inttypes.h>

namespace {

const int HISTORY = 120;
const int MOST_TILES = 50000;

void show_frame_time() {
    static float milliseconds[HISTORY];
    static int oldest;
    milliseconds[oldest] = 1000 * ImGui::GetIO().DeltaTime;
    oldest = (oldest + 1) % HISTORY;

    float rate = ImGui::GetIO().Framerate;
    ImGui::SeparatorText("Frame time");
    ImGui::Text("%.2f ms, %.0f frames a second", 1000 / rate, rate);
    ImGui::PlotHistogram("##history", milliseconds, HISTORY, oldest, nullptr, 0, 2000 / rate,
                         ImVec2(-FLT_MIN, 3 * ImGui::GetFontSize()));
}

void show_controls(tiles *scene) {
    ImGui::SeparatorText("Scene");
    ImGui::SliderInt("tiles", &scene->count, 1, MOST_TILES, "%d",
                     ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp);
    ImGui::Checkbox("mix textures", &scene->mixed_textures);
    ImGui::SameLine();
    ImGui::Checkbox("mix pipelines", &scene->mixed_pipelines);
}

void show_draws(const gesso_stats &stats) {
    ImGui::SeparatorText("Draws, with this panel's own");
    ImGui::Text("%" PRIu64 " draws became %" PRIu64 " API draws", stats.draws, stats.api_draws);
    ImGui::TextDisabled("Batches were ended by");
    if (ImGui::BeginTable("batch ends", 2, ImGuiTableFlags_SizingStretchSame)) {
        for (int reason = 0; reason < GESSO_BATCH_END_COUNT; reason++) {
            ImGui::TableNextColumn();
            ImGui::BeginDisabled(stats.batch_ends[reason] == 0);
            ImGui::Text("%5" PRIu64 " %s", stats.batch_ends[reason],
                        gesso_batch_end_name(static_cast<gesso_batch_end>(reason)));
            ImGui::EndDisabled();
        }
        ImGui::EndTable();
    }
}

void show_texture(const char *name, gesso_texture texture) {
    gesso_texture_info info = gesso_texture_describe(texture);
    float side = 2 * ImGui::GetTextLineHeightWithSpacing();
    ImGui::Image(ImGui_ImplGesso_TextureID(texture), ImVec2(side, side));
    if (ImGui::BeginItemTooltip()) {
        ImGui::Image(ImGui_ImplGesso_TextureID(texture), ImVec2(6 * side, 6 * side));
        ImGui::EndTooltip();
    }
    ImGui::SameLine();
    ImGui::Text("%s\n%" PRIu32 "x%" PRIu32 " %s, %" PRIu32 " levels", name, info.width, info.height,
                gesso_format_describe(info.format)->name, info.mips);
}

void show_textures(const tiles *scene, const gesso_stats &stats) {
    static ImGuiTextFilter filter;
    ImGui::SeparatorText("Textures");
    ImGui::Text("%.1f MiB on the device", (double)stats.texture_memory / (1 << 20));
    filter.Draw("filter");
    for (int i = 0; i < PATTERN_COUNT; i++) {
        if (filter.PassFilter(tiles_pattern_name(i))) {
            show_texture(tiles_pattern_name(i), scene->patterns[i]);
        }
    }
}

} // namespace

void show_panel(tiles *scene) {
    gesso_stats stats = gesso_frame_stats();
    float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos(ImVec2(em, em), ImGuiCond_FirstUseEver);
    ImGui::SetNextWindowSize(ImVec2(24 * em, 44 * em), ImGuiCond_FirstUseEver);
    if (ImGui::Begin("Gesso")) {
        show_frame_time();
        show_controls(scene);
        show_draws(stats);
        show_textures(scene, stats);
    }
    ImGui::End();
}
