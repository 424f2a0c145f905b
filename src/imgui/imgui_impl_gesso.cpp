#include "imgui_impl_gesso.h"

#include "imgui_impl_gesso.glsl.h"

#include <math.h>

static_assert(IM_COL32_R_SHIFT == 0, "IMGUI_USE_BGRA_PACKED_COLOR is not supported");

namespace {

const char NAME[] = "imgui_impl_gesso";

/* What is drawn to in place of an sRGB target: a view of it, or else a copy. */
struct plain_twin {
    gesso_texture target;
    gesso_texture texture;
    bool copied;
};

/* One RenderDrawData. */
struct drawing {
    const ImDrawData *data;
    gesso_rect area;
    imgui_impl_gesso_draw constants;
    ImGui_ImplGesso_RenderState state;
};

struct renderer {
    uintptr_t (*find_window)(
        ImGuiViewport *viewport); /* unlike the rest, it lasts until Shutdown */
    bool ready;
    gesso_shader shader;
    gesso_pipeline pipeline;
    gesso_mesh layout;
    gesso_sampler linear, nearest;
    gesso_texture font; /* before Dear ImGui 1.92 */
    plain_twin twin;
    drawing *job; /* while it draws */
};

renderer *current_renderer() {
    bool ours = ImGui::GetCurrentContext() && ImGui::GetIO().BackendRendererName == NAME;
    return ours ? static_cast<renderer *>(ImGui::GetIO().BackendRendererUserData) : nullptr;
}

renderer *enter(const char *call) {
    renderer *self = current_renderer();
    if (!self) {
        gesso_report(GESSO_ERROR_STATE, call,
                     "this Dear ImGui context has no renderer: call ImGui_ImplGesso_Init first");
    }
    return self;
}

gesso_texture texture_of(ImTextureID id) {
    return gesso_texture{(uint64_t)id};
}

gesso_texture create_atlas(gesso_format format, int width, int height, const void *texels) {
    gesso_texture_desc desc = {};
    desc.format = format;
    desc.width = (uint32_t)width;
    desc.height = (uint32_t)height;
    desc.data = {texels, gesso_format_size(format, desc.width, desc.height, 1)};
    desc.texels = GESSO_TEXELS_KEEP; /* so that gesso_recover brings it back */
    desc.label = "Dear ImGui atlas";
    return gesso_texture_create(&desc);
}

/* ---- Dear ImGui's own textures. From 1.92 it asks for each change; before, it has one. ---- */

#ifdef IMGUI_HAS_TEXTURES

bool write_part(ImTextureData *atlas, ImTextureRect part) {
    size_t pitch = (size_t)atlas->GetPitch();
    gesso_write_desc desc = {};
    desc.region = GESSO_REGION(part.x, part.y, part.w, part.h);
    desc.data = {atlas->GetPixelsAt(part.x, part.y),
                 pitch * (part.h - 1U) + (size_t)part.w * (size_t)atlas->BytesPerPixel};
    desc.pitch.row = pitch;
    return gesso_texture_write(texture_of(atlas->TexID), &desc);
}

void destroy_atlas(ImTextureData *atlas) {
    gesso_texture_destroy(texture_of(atlas->TexID));
    atlas->SetTexID(ImTextureID_Invalid);
    atlas->SetStatus(ImTextureStatus_Destroyed);
}

/* A request that fails, as on a lost device, stays for the next frame. */
void update_atlas(ImTextureData *atlas) {
    if (atlas->Status == ImTextureStatus_WantDestroy) {
        destroy_atlas(atlas);
    } else if (atlas->Status == ImTextureStatus_WantUpdates) {
        for (ImTextureRect part : atlas->Updates) {
            if (!write_part(atlas, part)) {
                return;
            }
        }
        atlas->SetStatus(ImTextureStatus_OK);
    } else if (atlas->Status == ImTextureStatus_WantCreate) {
        bool alpha = atlas->Format == ImTextureFormat_Alpha8;
        gesso_texture made = create_atlas(alpha ? GESSO_FORMAT_R8 : GESSO_FORMAT_RGBA8,
                                          atlas->Width, atlas->Height, atlas->GetPixels());
        atlas->SetTexID(ImGui_ImplGesso_TextureID(made));
        atlas->SetStatus(made.id ? ImTextureStatus_OK : ImTextureStatus_WantCreate);
    }
}

bool prepare_atlases(renderer *) {
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.Renderer_TextureMaxWidth = (int)gesso_get_caps()->max_texture_size;
    platform.Renderer_TextureMaxHeight = platform.Renderer_TextureMaxWidth;
    return true;
}

void update_atlases(const ImDrawData *data) {
    for (int i = 0; data->Textures && i < data->Textures->Size; i++) {
        update_atlas((*data->Textures)[i]);
    }
}

/* One that another context shares is left to the last of them. */
void destroy_atlases(renderer *) {
    for (ImTextureData *atlas : ImGui::GetPlatformIO().Textures) {
        if (atlas->RefCount == 1) {
            destroy_atlas(atlas);
        }
    }
}

/* Zero if it is an atlas that could not be made, of which GetTexID would assert. */
gesso_texture image_of(const ImDrawCmd &command, bool *alpha) {
    const ImTextureData *atlas = command.TexRef._TexData;
    *alpha = atlas && atlas->Format == ImTextureFormat_Alpha8;
    return texture_of(atlas ? atlas->TexID : command.GetTexID());
}

void publish_state(ImGui_ImplGesso_RenderState *state) {
    ImGui::GetPlatformIO().Renderer_RenderState = state;
}

const int FLAGS = ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_RendererHasTextures;

#else

bool prepare_atlases(renderer *self) {
    ImFontAtlas *fonts = ImGui::GetIO().Fonts;
    unsigned char *texels = nullptr;
    int width = 0;
    int height = 0;
    fonts->GetTexDataAsRGBA32(&texels, &width, &height);
    self->font = create_atlas(GESSO_FORMAT_RGBA8, width, height, texels);
    fonts->SetTexID(ImGui_ImplGesso_TextureID(self->font));
    return self->font.id != 0;
}

void update_atlases(const ImDrawData *) {
}

void destroy_atlases(renderer *self) {
    gesso_texture_destroy(self->font);
    ImGui::GetIO().Fonts->SetTexID(ImTextureID());
}

gesso_texture image_of(const ImDrawCmd &command, bool *alpha) {
    *alpha = false;
    return texture_of(command.GetTexID());
}

void publish_state(ImGui_ImplGesso_RenderState *) {
}

const int FLAGS = ImGuiBackendFlags_RendererHasVtxOffset;

#endif

/* ---- The renderer's own objects ---- */

gesso_sampler create_sampler(gesso_filter filter) {
    gesso_sampler_desc desc = {};
    desc.min_filter = desc.mag_filter = desc.mip_filter = filter;
    desc.wrap_u = desc.wrap_v = GESSO_WRAP_CLAMP;
    desc.label = "Dear ImGui";
    return gesso_sampler_create(&desc);
}

gesso_mesh create_layout() {
    gesso_mesh_desc desc = {};
    desc.layout.attributes[0] = {GESSO_VERTEX_FLOAT2, offsetof(ImDrawVert, pos), 0};
    desc.layout.attributes[1] = {GESSO_VERTEX_FLOAT2, offsetof(ImDrawVert, uv), 0};
    desc.layout.attributes[2] = {GESSO_VERTEX_UNORM8X4, offsetof(ImDrawVert, col), 0};
    desc.layout.streams[0].stride = sizeof(ImDrawVert);
    desc.label = "Dear ImGui";
    return gesso_mesh_create(&desc);
}

void create_objects(renderer *self) {
    self->shader = gesso_shader_create(imgui_impl_gesso_shader);
    gesso_pipeline_desc desc = {};
    desc.shader = self->shader;
    desc.color[0].blend = GESSO_BLEND_ALPHA;
    self->pipeline = gesso_pipeline_create(&desc);
    self->layout = create_layout();
    self->linear = create_sampler(GESSO_FILTER_LINEAR);
    self->nearest = create_sampler(GESSO_FILTER_NEAREST);
    self->ready = prepare_atlases(self) && self->pipeline.id && self->layout.id &&
                  self->linear.id && self->nearest.id;
}

void destroy_objects(renderer *self) {
    destroy_atlases(self);
    gesso_texture_destroy(self->twin.texture);
    gesso_sampler_destroy(self->nearest);
    gesso_sampler_destroy(self->linear);
    gesso_mesh_destroy(self->layout);
    gesso_pipeline_destroy(self->pipeline);
    gesso_shader_destroy(self->shader);
    renderer emptied = {};
    emptied.find_window = self->find_window;
    *self = emptied;
}

/* ---- Targets ---- */

bool holds_light(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    return info->srgb || (info->type == GESSO_TYPE_FLOAT && !info->depth);
}

plain_twin create_twin(gesso_texture target, const gesso_texture_info &info) {
    gesso_format plain = gesso_format_describe(info.format)->twin;
    if (gesso_get_caps()->native_views) {
        gesso_view_desc desc = {};
        desc.texture = target;
        desc.format = plain;
        return {target, gesso_texture_view(&desc), false};
    }
    gesso_texture_desc desc = {};
    desc.format = plain;
    desc.width = info.width;
    desc.height = info.height;
    desc.usage = GESSO_TEXTURE_TARGET;
    desc.label = "Dear ImGui target";
    return {target, gesso_texture_create(&desc), true};
}

/* Blending in an sRGB target would thin dark text and light up translucent windows. */
plain_twin choose_canvas(renderer *self, gesso_texture target, const gesso_texture_info &info) {
    bool has_twin = gesso_get_caps()->native_views || info.samples == 1;
    if (!gesso_format_describe(info.format)->srgb || !has_twin) {
        return {target, target, false};
    }
    if (self->twin.target.id != target.id || !self->twin.texture.id) {
        gesso_texture_destroy(self->twin.texture);
        self->twin = create_twin(target, info);
    }
    return self->twin;
}

bool copy_whole(gesso_texture target, gesso_texture source) {
    gesso_copy_desc desc = {};
    desc.source = source;
    desc.target = target;
    return gesso_texture_copy(&desc);
}

/* ---- Drawing ---- */

void reset_state(const renderer *self, drawing *job) {
    gesso_viewport viewport = {};
    viewport.width = job->area.width;
    viewport.height = job->area.height;
    gesso_viewport_set(job->state.Pass, viewport);
    gesso_pipeline_activate(job->state.Pass, self->pipeline);
    job->state.Sampler = gesso_sampler();
}

/* From 1.92.8, a renderer gives Dear ImGui the callbacks that programs ask for most. */
#if IMGUI_VERSION_NUM >= 19280

void on_reset(const ImDrawList *, const ImDrawCmd *) {
    reset_state(current_renderer(), current_renderer()->job);
}

void on_linear(const ImDrawList *, const ImDrawCmd *) {
    current_renderer()->job->state.Sampler = gesso_sampler();
}

void on_nearest(const ImDrawList *, const ImDrawCmd *) {
    current_renderer()->job->state.Sampler = current_renderer()->nearest;
}

void offer_callbacks(bool offered) {
    ImGuiPlatformIO &platform = ImGui::GetPlatformIO();
    platform.DrawCallback_ResetRenderState = offered ? on_reset : nullptr;
    platform.DrawCallback_SetSamplerLinear = offered ? on_linear : nullptr;
    platform.DrawCallback_SetSamplerNearest = offered ? on_nearest : nullptr;
}

/* Dear ImGui turns the older value into on_reset. */
bool asks_for_reset(const ImDrawCmd &) {
    return false;
}

#else

void offer_callbacks(bool) {
}

bool asks_for_reset(const ImDrawCmd &command) {
    return command.UserCallback == ImDrawCallback_ResetRenderState;
}

#endif

/* From 1.92.9, CmdListsCount is not filled in. */
int count_lists(const ImDrawData *data) {
#if IMGUI_VERSION_NUM >= 18980
    return data->CmdLists.Size;
#else
    return data->CmdListsCount;
#endif
}

int32_t to_pixels(float place, float origin, float scale, int32_t most) {
    return (int32_t)fminf(fmaxf((place - origin) * scale, 0), (float)most);
}

gesso_rect scissor_of(const drawing *job, const ImVec4 &clip) {
    ImVec2 origin = job->data->DisplayPos;
    ImVec2 scale = job->data->FramebufferScale;
    int32_t left = to_pixels(clip.x, origin.x, scale.x, job->area.width);
    int32_t top = to_pixels(clip.y, origin.y, scale.y, job->area.height);
    return {left, top, to_pixels(clip.z, origin.x, scale.x, job->area.width) - left,
            to_pixels(clip.w, origin.y, scale.y, job->area.height) - top};
}

bool activate_image(const renderer *self, drawing *job, const ImDrawCmd &command) {
    bool alpha = false;
    gesso_texture image = image_of(command, &alpha);
    gesso_format format = gesso_texture_describe(image).format;
    if (format == GESSO_FORMAT_NONE) {
        return false;
    }
    gesso_sampler usual = gesso_format_query(format).filter ? self->linear : self->nearest;
    gesso_texture_activate(job->state.Pass, IMGUI_IMPL_GESSO_IMAGE, image,
                           job->state.Sampler.id ? job->state.Sampler : usual);
    job->constants.alpha_texture = alpha;
    job->constants.linear_texture = holds_light(format);
    return true;
}

void draw_command(const renderer *self, drawing *job, const gesso_geometry &geometry,
                  const ImDrawCmd &command) {
    gesso_rect scissor = scissor_of(job, command.ClipRect);
    if (scissor.width <= 0 || scissor.height <= 0 || command.ElemCount == 0 ||
        !activate_image(self, job, command)) {
        return;
    }
    gesso_scissor_set(job->state.Pass, scissor);
    gesso_draw_desc desc = {};
    desc.geometry = geometry;
    desc.first = command.IdxOffset;
    desc.count = GESSO_SET(command.ElemCount);
    desc.base_vertex = (int32_t)command.VtxOffset;
    desc.data = GESSO_BYTES(job->constants);
    gesso_draw_with(job->state.Pass, &desc);
}

void draw_list(const renderer *self, drawing *job, const ImDrawList *list) {
    gesso_geometry geometry = {};
    geometry.mesh = self->layout;
    geometry.index_type = sizeof(ImDrawIdx) == 2 ? GESSO_INDEX_UINT16 : GESSO_INDEX_UINT32;
    if (!list->IdxBuffer.empty()) {
        geometry.streams[0] =
            gesso_transient({list->VtxBuffer.Data, (size_t)list->VtxBuffer.size_in_bytes()});
        geometry.indices =
            gesso_transient({list->IdxBuffer.Data, (size_t)list->IdxBuffer.size_in_bytes()});
    }
    for (const ImDrawCmd &command : list->CmdBuffer) {
        if (asks_for_reset(command)) {
            reset_state(self, job);
        } else if (command.UserCallback) {
            command.UserCallback(list, &command);
        } else {
            draw_command(self, job, geometry, command);
        }
    }
}

void draw_lists(renderer *self, drawing *job, gesso_texture canvas) {
    gesso_pass_desc desc = {};
    desc.color[0].texture = canvas;
    desc.color[0].load = GESSO_LOAD_KEEP;
    desc.label = "Dear ImGui";
    job->state.Pass = gesso_pass_begin(&desc);
    if (!job->state.Pass.id) {
        return;
    }
    job->constants.linear_target = holds_light(gesso_texture_describe(canvas).format);
    reset_state(self, job);
    self->job = job;
    publish_state(&job->state);
    for (int i = 0; i < count_lists(job->data); i++) {
        draw_list(self, job, job->data->CmdLists[i]);
    }
    publish_state(nullptr);
    self->job = nullptr;
    gesso_pass_end(job->state.Pass);
}

drawing plan_drawing(const ImDrawData *data) {
    drawing job = {};
    job.data = data;
    job.area.width = (int32_t)lroundf(data->DisplaySize.x * data->FramebufferScale.x);
    job.area.height = (int32_t)lroundf(data->DisplaySize.y * data->FramebufferScale.y);
    if (job.area.width > 0 && job.area.height > 0) {
        job.constants.scale[0] = 2 / data->DisplaySize.x;
        job.constants.scale[1] = -2 / data->DisplaySize.y;
        job.constants.offset[0] = -1 - data->DisplayPos.x * job.constants.scale[0];
        job.constants.offset[1] = 1 - data->DisplayPos.y * job.constants.scale[1];
    }
    return job;
}

/* ---- The docking branch's extra viewports. Each gets a surface when it is first drawn. ---- */

#ifdef IMGUI_HAS_VIEWPORT

void destroy_viewport(ImGuiViewport *viewport) {
    if (auto *surface = static_cast<gesso_surface *>(viewport->RendererUserData)) {
        gesso_surface_destroy(*surface);
        IM_DELETE(surface);
        viewport->RendererUserData = nullptr;
    }
}

/* Zero on failure, after which the next frame tries again. */
gesso_surface surface_of(ImGuiViewport *viewport, gesso_rect area) {
    gesso_surface_desc desc = {};
    desc.width = (uint32_t)area.width;
    desc.height = (uint32_t)area.height;
    if (const auto *kept = static_cast<gesso_surface *>(viewport->RendererUserData)) {
        return gesso_surface_resize(*kept, desc.width, desc.height) ? *kept : gesso_surface();
    }
    desc.window = current_renderer()->find_window(viewport);
    desc.format = GESSO_FORMAT_RGBA8; /* which needs no twin */
    desc.label = "Dear ImGui viewport";
    gesso_surface made = desc.window ? gesso_surface_create(&desc) : gesso_surface();
    viewport->RendererUserData = made.id ? IM_NEW(gesso_surface)(made) : nullptr;
    return made;
}

void draw_viewport(ImGuiViewport *viewport, void *) {
    gesso_rect area = plan_drawing(viewport->DrawData).area;
    if (gesso_is_lost() || area.width <= 0 || area.height <= 0) {
        return;
    }
    gesso_surface surface = surface_of(viewport, area);
    if (!surface.id) {
        return;
    }
    gesso_pass_desc clearing = {};
    clearing.color[0].texture = gesso_surface_texture(surface);
    if (!(viewport->Flags & ImGuiViewportFlags_NoRendererClear)) {
        gesso_pass_end(gesso_pass_begin(&clearing));
    }
    ImGui_ImplGesso_RenderDrawData(viewport->DrawData, clearing.color[0].texture);
}

void stop_viewports(const renderer *self) {
    if (self->find_window) {
        ImGui::DestroyPlatformWindows();
        ImGui::GetPlatformIO().Renderer_RenderWindow = nullptr;
        ImGui::GetPlatformIO().Renderer_DestroyWindow = nullptr;
        ImGui::GetIO().BackendFlags &= ~ImGuiBackendFlags_RendererHasViewports;
    }
}

#else

void stop_viewports(const renderer *) {
}

#endif

} // namespace

#ifdef IMGUI_HAS_VIEWPORT

bool ImGui_ImplGesso_InitViewports(ImGui_ImplGesso_WindowFinder *find_window) {
    renderer *self = enter(__func__);
    if (!self) {
        return false;
    }
    if (!find_window) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "find_window is NULL");
    }
    self->find_window = find_window;
    ImGui::GetPlatformIO().Renderer_RenderWindow = draw_viewport;
    ImGui::GetPlatformIO().Renderer_DestroyWindow = destroy_viewport;
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_RendererHasViewports;
    return true;
}

#endif

bool ImGui_ImplGesso_Init() {
    const char *fault = nullptr;
    if (!ImGui::GetCurrentContext()) {
        fault = "there is no Dear ImGui context: call ImGui::CreateContext first";
    } else if (ImGui::GetIO().BackendRendererUserData) {
        fault = "this Dear ImGui context has a renderer already";
    } else if (gesso_get_caps()->max_texture_size == 0) {
        fault = "there is no device: call gesso_init first";
    }
    if (fault) {
        return gesso_report(GESSO_ERROR_STATE, __func__, "%s", fault);
    }
    IMGUI_CHECKVERSION();
    ImGuiIO &io = ImGui::GetIO();
    io.BackendRendererUserData = IM_NEW(renderer)();
    io.BackendRendererName = NAME;
    io.BackendFlags |= FLAGS;
    offer_callbacks(true);
    return true;
}

void ImGui_ImplGesso_Shutdown() {
    if (renderer *self = enter(__func__)) {
        stop_viewports(self);
        destroy_objects(self);
        IM_DELETE(self);
        ImGuiIO &io = ImGui::GetIO();
        io.BackendRendererUserData = nullptr;
        io.BackendRendererName = nullptr;
        io.BackendFlags &= ~FLAGS;
        offer_callbacks(false);
    }
}

static bool make_ready(renderer *self) {
    if (self && !self->ready) {
        destroy_objects(self); /* what a failed attempt left */
        create_objects(self);
    }
    return self && self->ready;
}

bool ImGui_ImplGesso_CreateDeviceObjects() {
    return make_ready(enter(__func__));
}

void ImGui_ImplGesso_NewFrame() {
    make_ready(enter(__func__));
}

void ImGui_ImplGesso_RenderDrawData(ImDrawData *draw_data, gesso_texture target) {
    renderer *self = enter(__func__);
    if (!self || gesso_is_lost()) {
        return;
    }
    if (!draw_data || !self->ready) {
        gesso_report(GESSO_ERROR_STATE, __func__, "there is no frame to draw: call %s first",
                     draw_data ? "ImGui_ImplGesso_NewFrame" : "ImGui::Render");
        return;
    }
    update_atlases(draw_data);
    drawing job = plan_drawing(draw_data);
    gesso_texture_info info = gesso_texture_describe(target);
    if (job.area.width <= 0 || job.area.height <= 0 || count_lists(draw_data) == 0 ||
        info.format == GESSO_FORMAT_NONE) {
        return;
    }
    plain_twin canvas = choose_canvas(self, target, info);
    if (!canvas.texture.id || (canvas.copied && !copy_whole(canvas.texture, target))) {
        return;
    }
    draw_lists(self, &job, canvas.texture);
    if (canvas.copied) {
        copy_whole(target, canvas.texture);
    }
}

void ImGui_ImplGesso_InvalidateDeviceObjects() {
    if (renderer *self = enter(__func__)) {
        destroy_objects(self);
    }
}

ImGui_ImplGesso_RenderState *ImGui_ImplGesso_GetRenderState() {
    renderer *self = current_renderer();
    return self && self->job ? &self->job->state : nullptr;
}
