/*
 * One draw an object on SDL3 GPU, in its two usual ways: the object's data is pushed as uniforms,
 * or all of it is uploaded first and each draw picks its own by its first instance.
 */
#include "renderer.h"

#include "device.h"

#include <string.h>

enum { PUSHED, UPLOADED };

static const scene *work;
static SDL_GPUTexture *color, *depth, *textures[SCENE_MAX_TEXTURES];
static SDL_GPUBuffer *vertices[SCENE_MAX_MESHES], *indices[SCENE_MAX_MESHES], *rows;
static SDL_GPUTransferBuffer *staged_rows;
static SDL_GPUSampler *sampler;
static SDL_GPUGraphicsPipeline *pipelines[PEER_WAYS][SCENE_MAX_PIPELINES];
static SDL_GPUFence *fences[FRAMES_IN_FLIGHT];
static uint32_t slot;

static void load_shared(const scene *loaded, const char *adapter) {
    (void)adapter;
    work = loaded;
    color =
        create_image(COLOR_FORMAT, SDL_GPU_TEXTUREUSAGE_COLOR_TARGET, work->width, work->height);
    depth = create_image(DEPTH_FORMAT, SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET, work->width,
                         work->height);
    sampler = require(SDL_CreateGPUSampler(
        device, &(SDL_GPUSamplerCreateInfo){.min_filter = SDL_GPU_FILTER_LINEAR,
                                            .mag_filter = SDL_GPU_FILTER_LINEAR}));
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        const scene_mesh *mesh = &work->meshes[i];
        vertices[i] =
            create_buffer(scene_vertex_bytes(mesh), SDL_GPU_BUFFERUSAGE_VERTEX, mesh->vertices);
        indices[i] =
            create_buffer(scene_index_bytes(mesh), SDL_GPU_BUFFERUSAGE_INDEX, mesh->indices);
    }
    for (uint32_t i = 0; i < work->texture_count; i++) {
        textures[i] = create_texture(&work->textures[i]);
    }
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        pipelines[PUSHED][i] = create_pipeline(&work->pipelines[i], true);
        pipelines[UPLOADED][i] = create_pipeline(&work->pipelines[i], false);
    }
}

static void unload_shared(void) {
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        SDL_ReleaseGPUBuffer(device, vertices[i]);
        SDL_ReleaseGPUBuffer(device, indices[i]);
    }
    for (uint32_t i = 0; i < work->texture_count; i++) {
        SDL_ReleaseGPUTexture(device, textures[i]);
    }
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        SDL_ReleaseGPUGraphicsPipeline(device, pipelines[PUSHED][i]);
        SDL_ReleaseGPUGraphicsPipeline(device, pipelines[UPLOADED][i]);
    }
    SDL_ReleaseGPUSampler(device, sampler);
    SDL_ReleaseGPUTexture(device, color);
    SDL_ReleaseGPUTexture(device, depth);
    device_close();
}

static void load_rows(const scene *loaded, const char *adapter) {
    const size_t bytes = loaded->draw_count * sizeof(scene_constants);
    (void)adapter;
    rows = create_buffer(bytes, SDL_GPU_BUFFERUSAGE_VERTEX, NULL);
    staged_rows = create_transfer(bytes, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD);
}

static void unload_rows(void) {
    SDL_ReleaseGPUBuffer(device, rows);
    SDL_ReleaseGPUTransferBuffer(device, staged_rows);
}

static void upload_rows(SDL_GPUCommandBuffer *commands) {
    scene_constants *staged = require(SDL_MapGPUTransferBuffer(device, staged_rows, true));
    for (uint32_t i = 0; i < work->draw_count; i++) {
        staged[i] = work->draws[i].data;
    }
    SDL_UnmapGPUTransferBuffer(device, staged_rows);
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_UploadToGPUBuffer(
        pass, &(SDL_GPUTransferBufferLocation){staged_rows, 0},
        &(SDL_GPUBufferRegion){rows, 0, (Uint32)(work->draw_count * sizeof *staged)}, true);
    SDL_EndGPUCopyPass(pass);
}

static void draw_objects(SDL_GPUCommandBuffer *commands, SDL_GPURenderPass *pass, int way) {
    scene_draw bound = {.mesh = UINT32_MAX, .texture = UINT32_MAX, .pipeline = UINT32_MAX};
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[i];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            SDL_BindGPUGraphicsPipeline(pass, pipelines[way][draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            SDL_BindGPUFragmentSamplers(
                pass, 0, &(SDL_GPUTextureSamplerBinding){textures[draw->texture], sampler}, 1);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            SDL_BindGPUVertexBuffers(pass, 0, &(SDL_GPUBufferBinding){vertices[draw->mesh], 0}, 1);
            SDL_BindGPUIndexBuffer(pass, &(SDL_GPUBufferBinding){indices[draw->mesh], 0},
                                   SDL_GPU_INDEXELEMENTSIZE_16BIT);
        }
        if (way == PUSHED) {
            SDL_PushGPUVertexUniformData(commands, 1, &draw->data, sizeof draw->data);
        }
        SDL_DrawGPUIndexedPrimitives(pass, work->meshes[draw->mesh].index_count, 1, 0, 0,
                                     way == PUSHED ? 0 : i);
    }
}

static void retire(SDL_GPUFence **fence) {
    if (*fence) {
        SDL_WaitForGPUFences(device, true, fence, 1);
        SDL_ReleaseGPUFence(device, *fence);
        *fence = NULL;
    }
}

static void draw_frame(int way) {
    const float *clear = scene_background;
    const SDL_GPUColorTargetInfo color_target = {
        .texture = color,
        .clear_color = {clear[0], clear[1], clear[2], clear[3]},
        .load_op = SDL_GPU_LOADOP_CLEAR,
    };
    const SDL_GPUDepthStencilTargetInfo depth_target = {
        .texture = depth,
        .clear_depth = 1,
        .load_op = SDL_GPU_LOADOP_CLEAR,
        .stencil_load_op = SDL_GPU_LOADOP_DONT_CARE,
    };
    retire(&fences[slot]);
    SDL_GPUCommandBuffer *commands = require(SDL_AcquireGPUCommandBuffer(device));
    if (way == UPLOADED) {
        upload_rows(commands);
    }
    SDL_GPURenderPass *pass = SDL_BeginGPURenderPass(commands, &color_target, 1, &depth_target);
    SDL_PushGPUVertexUniformData(commands, 0, &work->uniforms, sizeof work->uniforms);
    if (way == UPLOADED) {
        SDL_BindGPUVertexBuffers(pass, 1, &(SDL_GPUBufferBinding){rows, 0}, 1);
    }
    draw_objects(commands, pass, way);
    SDL_EndGPURenderPass(pass);
    fences[slot] = require(SDL_SubmitGPUCommandBufferAndAcquireFence(commands));
    slot = (slot + 1) % FRAMES_IN_FLIGHT;
}

static void draw_pushed(void) {
    draw_frame(PUSHED);
}

static void draw_uploaded(void) {
    draw_frame(UPLOADED);
}

static void finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        retire(&fences[i]);
    }
}

static void read_picture(uint8_t *picture) {
    const size_t bytes = scene_picture_bytes(work);
    const SDL_GPUTextureRegion all = {
        .texture = color, .w = work->width, .h = work->height, .d = 1};
    SDL_GPUTransferBuffer *staging = create_transfer(bytes, SDL_GPU_TRANSFERBUFFERUSAGE_DOWNLOAD);
    SDL_GPUCommandBuffer *commands = require(SDL_AcquireGPUCommandBuffer(device));
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_DownloadFromGPUTexture(pass, &all,
                               &(SDL_GPUTextureTransferInfo){.transfer_buffer = staging});
    SDL_EndGPUCopyPass(pass);
    submit_and_wait(commands);
    memcpy(picture, require(SDL_MapGPUTransferBuffer(device, staging, false)), bytes);
    SDL_UnmapGPUTransferBuffer(device, staging);
    SDL_ReleaseGPUTransferBuffer(device, staging);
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
