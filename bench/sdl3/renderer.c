/*
 * One draw an object on SDL3 GPU, in its two usual ways: the object's data is pushed as uniforms,
 * or all of it is uploaded first and each draw picks its own by its first instance.
 */
#include "renderer.h"

#include "device.h"
#include "raw/shaders.h"
#include "raw/uploads.h"

#include <string.h>

enum { PUSHED, UPLOADED };

/* A buffer that the host rewrites. */
typedef struct upload {
    SDL_GPUTransferBuffer *staging;
    SDL_GPUBuffer *buffer;
    size_t size;
} upload;

/* Of the pass that is being recorded. */
typedef struct recording {
    SDL_GPUCommandBuffer *commands;
    SDL_GPURenderPass *pass;
    const scene_pass *from;
    int way;
} recording;

static const scene *work;
static SDL_GPUTexture *targets[SCENE_MAX_TARGETS], *textures[SCENE_MAX_TEXTURES];
static SDL_GPUBuffer *vertices[SCENE_MAX_MESHES], *indices[SCENE_MAX_MESHES], *indirect;
static SDL_GPUTransferBuffer *staged_texels, *pictures[FRAMES_IN_FLIGHT];
static upload streamed, rows[SCENE_MAX_PASSES];
static SDL_GPUSampler *trilinear, *comparing;
static SDL_GPUGraphicsPipeline *pipelines[PEER_WAYS][SCENE_MAX_PIPELINES];
static SDL_GPUFence *fences[FRAMES_IN_FLIGHT];
static uint32_t slot;

static upload create_upload(size_t size) {
    if (size == 0) {
        return (upload){0};
    }
    return (upload){create_transfer(size, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD),
                    create_buffer(size, SDL_GPU_BUFFERUSAGE_VERTEX, NULL), size};
}

static void release_upload(const upload *done) {
    SDL_ReleaseGPUTransferBuffer(device, done->staging);
    SDL_ReleaseGPUBuffer(device, done->buffer);
}

static void *begin_upload(const upload *to) {
    return require(SDL_MapGPUTransferBuffer(device, to->staging, true));
}

static void end_upload(SDL_GPUCommandBuffer *commands, const upload *to) {
    SDL_UnmapGPUTransferBuffer(device, to->staging);
    upload_buffer(commands, to->staging, to->buffer, to->size);
}

static void create_geometry(void) {
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        const scene_mesh *mesh = &work->meshes[i];
        vertices[i] =
            create_buffer(scene_vertex_bytes(mesh), SDL_GPU_BUFFERUSAGE_VERTEX, mesh->vertices);
        indices[i] =
            create_buffer(scene_index_bytes(mesh), SDL_GPU_BUFFERUSAGE_INDEX, mesh->indices);
    }
    streamed = create_upload(count_streamed_bytes(work));
    indirect = work->passes->commands
                   ? create_buffer(scene_command_bytes(work->passes), SDL_GPU_BUFFERUSAGE_INDIRECT,
                                   work->passes->commands)
                   : NULL;
}

static void load_shared(const scene *loaded, const char *adapter) {
    (void)adapter;
    work = loaded;
    trilinear = create_sampler(false);
    comparing = create_sampler(true);
    create_geometry();
    for (uint32_t i = 0; i < work->target_count; i++) {
        targets[i] = create_target(work, i);
    }
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        pictures[i] =
            create_transfer(scene_picture_bytes(work), SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD);
    }
    size_t largest = 0;
    for (uint32_t i = 0; i < work->texture_count; i++) {
        largest = SDL_max(largest, scene_texel_bytes(&work->textures[i]));
    }
    staged_texels = create_transfer(largest, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD);
    if (!work->uploads) {
        create_textures(work, staged_texels, textures);
    }
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        pipelines[PUSHED][i] = create_pipeline(&work->pipelines[i], true);
        pipelines[UPLOADED][i] = create_pipeline(&work->pipelines[i], false);
    }
}

static void release_textures(SDL_GPUTexture **done, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        SDL_ReleaseGPUTexture(device, done[i]);
        done[i] = NULL;
    }
}

static void unload_shared(void) {
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        SDL_ReleaseGPUBuffer(device, vertices[i]);
        SDL_ReleaseGPUBuffer(device, indices[i]);
    }
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        SDL_ReleaseGPUGraphicsPipeline(device, pipelines[PUSHED][i]);
        SDL_ReleaseGPUGraphicsPipeline(device, pipelines[UPLOADED][i]);
    }
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        SDL_ReleaseGPUTransferBuffer(device, pictures[i]);
    }
    release_textures(textures, work->texture_count);
    release_textures(targets, work->target_count);
    release_upload(&streamed);
    SDL_ReleaseGPUTransferBuffer(device, staged_texels);
    SDL_ReleaseGPUBuffer(device, indirect);
    SDL_ReleaseGPUSampler(device, trilinear);
    SDL_ReleaseGPUSampler(device, comparing);
    device_close();
}

static void upload_rows(SDL_GPUCommandBuffer *commands, uint32_t index) {
    const scene_pass *pass = &work->passes[index];
    scene_constants *staged = begin_upload(&rows[index]);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        staged[i] = pass->draws[i].data;
    }
    end_upload(commands, &rows[index]);
}

/* Draws that never change are uploaded only here. */
static void load_rows(const scene *loaded, const char *adapter) {
    (void)adapter;
    SDL_GPUCommandBuffer *commands = require(SDL_AcquireGPUCommandBuffer(device));
    for (uint32_t i = 0; i < loaded->pass_count; i++) {
        rows[i] = create_upload(loaded->passes[i].draw_count * sizeof(scene_constants));
        upload_rows(commands, i);
    }
    SDL_SubmitGPUCommandBuffer(commands);
}

static void unload_rows(void) {
    for (uint32_t i = 0; i < work->pass_count; i++) {
        release_upload(&rows[i]);
    }
}

static void bind_textures(const recording *to, uint32_t first) {
    const bool lit = to->from->kind == PASS_LIT;
    SDL_GPUTextureSamplerBinding bindings[MATERIAL_TEXTURES];
    const uint32_t count = lit ? MATERIAL_TEXTURES : 1;
    for (uint32_t i = 0; i < count; i++) {
        bindings[i] = (SDL_GPUTextureSamplerBinding){textures[first + i], trilinear};
    }
    SDL_BindGPUFragmentSamplers(to->pass, 0, bindings, count);
    if (lit) {
        SDL_PushGPUFragmentUniformData(to->commands, 0, &work->materials[first / MATERIAL_TEXTURES],
                                       sizeof(scene_material));
    }
}

static void bind_mesh(const recording *to, uint32_t mesh) {
    SDL_GPUBuffer *source = to->from->kind == PASS_STREAMED ? streamed.buffer : vertices[mesh];
    SDL_BindGPUVertexBuffers(to->pass, 0, &(SDL_GPUBufferBinding){source, 0}, 1);
    SDL_BindGPUIndexBuffer(to->pass, &(SDL_GPUBufferBinding){indices[mesh], 0},
                           work->meshes[mesh].index_size == 2 ? SDL_GPU_INDEXELEMENTSIZE_16BIT
                                                              : SDL_GPU_INDEXELEMENTSIZE_32BIT);
}

static void bind_state(const recording *to, const scene_state *state) {
    const scene_rect area = state->scissor;
    SDL_SetGPUScissor(to->pass, &(SDL_Rect){area.x, area.y, area.width, area.height});
    if (to->from->kind != PASS_STREAMED) {
        SDL_PushGPUVertexUniformData(to->commands, 0, &state->uniforms, sizeof state->uniforms);
    }
}

static void draw_objects(const recording *to) {
    const scene_pass from = *to->from;
    const bool streams = from.kind == PASS_STREAMED;
    scene_draw bound = {.mesh = SCENE_NONE, .texture = SCENE_NONE, .pipeline = SCENE_NONE};
    for (uint32_t i = 0; i < from.draw_count; i++) {
        const scene_draw *draw = &from.draws[i];
        const scene_mesh *mesh = &work->meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            SDL_BindGPUGraphicsPipeline(to->pass, pipelines[to->way][draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            bind_textures(to, draw->texture);
        }
        if (streams ? i == 0 : draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            bind_mesh(to, draw->mesh);
        }
        if (from.states) {
            bind_state(to, &from.states[i]);
        }
        if (to->way == PUSHED) {
            SDL_PushGPUVertexUniformData(to->commands, 1, &draw->data, scene_data_bytes(&from));
        }
        if (from.commands) {
            SDL_DrawGPUIndexedPrimitivesIndirect(to->pass, indirect, 0, from.command_count);
        } else {
            SDL_DrawGPUIndexedPrimitives(to->pass, mesh->index_count, 1, 0,
                                         streams ? (Sint32)(i * mesh->vertex_count) : 0,
                                         to->way == PUSHED ? 0 : i);
        }
    }
}

static SDL_GPURenderPass *begin_pass(SDL_GPUCommandBuffer *commands, const scene_pass *from) {
    static const SDL_GPULoadOp loads[] = {SDL_GPU_LOADOP_CLEAR, SDL_GPU_LOADOP_LOAD,
                                          SDL_GPU_LOADOP_DONT_CARE};
    const float *clear = scene_background;
    const SDL_GPUColorTargetInfo color = {
        .texture = from->color == SCENE_NONE ? NULL : targets[from->color],
        .clear_color = {clear[0], clear[1], clear[2], clear[3]},
        .load_op = loads[from->load],
    };
    const SDL_GPUDepthStencilTargetInfo depth = {
        .texture = from->depth == SCENE_NONE ? NULL : targets[from->depth],
        .clear_depth = 1,
        .load_op = SDL_GPU_LOADOP_CLEAR,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
    };
    return SDL_BeginGPURenderPass(commands, &color, color.texture != NULL,
                                  depth.texture ? &depth : NULL);
}

static void bind_target(SDL_GPURenderPass *pass, uint32_t binding, uint32_t target) {
    const SDL_GPUTextureSamplerBinding read = {targets[target],
                                               scene_is_depth(target) ? comparing : trilinear};
    SDL_BindGPUFragmentSamplers(pass, binding, &read, 1);
}

/* A lone draw is always pushed. */
static void draw_pass(SDL_GPUCommandBuffer *commands, uint32_t index, int way) {
    const scene_pass *from = &work->passes[index];
    recording to = {.commands = commands, .from = from, .way = from->draw_count > 1 ? way : PUSHED};
    if (to.way == UPLOADED && !from->recorded) {
        upload_rows(commands, index);
    }
    if (from->kind == PASS_STREAMED) {
        copy_streamed(work, from, begin_upload(&streamed));
        end_upload(commands, &streamed);
    }
    to.pass = begin_pass(commands, from);
    SDL_PushGPUVertexUniformData(commands, 0, &from->uniforms, sizeof from->uniforms);
    if (to.way == UPLOADED) {
        SDL_BindGPUVertexBuffers(to.pass, 1, &(SDL_GPUBufferBinding){rows[index].buffer, 0}, 1);
    }
    for (uint32_t i = 0; from->kind == PASS_LIT && i < SHADOW_MAPS; i++) {
        bind_target(to.pass, SHADOW_BINDING + i, TARGET_SHADOWS + i);
    }
    if (from->kind == PASS_FILTER) {
        bind_target(to.pass, 0, from->input);
    }
    draw_objects(&to);
    SDL_EndGPURenderPass(to.pass);
}

static void submit(SDL_GPUCommandBuffer *commands, bool with_picture) {
    if (with_picture) {
        const SDL_GPUTextureRegion all = {
            .texture = targets[TARGET_PICTURE], .w = work->width, .h = work->height, .d = 1};
        SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
        SDL_DownloadFromGPUTexture(
            pass, &all, &(SDL_GPUTextureTransferInfo){.transfer_buffer = pictures[slot]});
        SDL_EndGPUCopyPass(pass);
    }
    fences[slot] = require(SDL_SubmitGPUCommandBufferAndAcquireFence(commands));
}

/* `picture` is NULL unless the frame was submitted with one. */
static void retire(uint32_t oldest, uint8_t *picture) {
    if (!fences[oldest]) {
        return;
    }
    SDL_WaitForGPUFences(device, true, &fences[oldest], 1);
    SDL_ReleaseGPUFence(device, fences[oldest]);
    fences[oldest] = NULL;
    if (picture) {
        memcpy(picture, require(SDL_MapGPUTransferBuffer(device, pictures[oldest], false)),
               scene_picture_bytes(work));
        SDL_UnmapGPUTransferBuffer(device, pictures[oldest]);
    }
}

static void finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        retire((slot + i) % FRAMES_IN_FLIGHT, work->delivered);
    }
}

static void draw_frame(int way) {
    retire(slot, work->delivered);
    if (work->uploads) {
        create_textures(work, staged_texels, textures);
    }
    SDL_GPUCommandBuffer *commands = require(SDL_AcquireGPUCommandBuffer(device));
    for (uint32_t i = 0; i < work->pass_count; i++) {
        draw_pass(commands, i, way);
    }
    submit(commands, work->delivered != NULL);
    slot = (slot + 1) % FRAMES_IN_FLIGHT;
    if (work->uploads) {
        finish();
        release_textures(textures, work->texture_count);
    }
}

static void draw_pushed(void) {
    draw_frame(PUSHED);
}

static void draw_uploaded(void) {
    draw_frame(UPLOADED);
}

static void read_picture(uint8_t *picture) {
    submit(require(SDL_AcquireGPUCommandBuffer(device)), true);
    retire(slot, picture);
}

peer_renderers_function peer_renderers;

const renderer *peer_renderers(const char *adapter) {
    static const renderer ways[PEER_WAYS] = {
        {"SDL3 GPU with pushed uniforms", .load = load_shared, .unload = unload_shared,
         .draw_frame = draw_pushed, .finish = finish, .read = read_picture},
        {"SDL3 GPU with uploaded data", .load = load_rows, .unload = unload_rows,
         .draw_frame = draw_uploaded, .finish = finish, .read = read_picture},
    };
    return device_open(adapter) ? ways : NULL;
}
