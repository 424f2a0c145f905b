#include "device.h"

#include "raw/shaders.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

#define COLOR_FORMAT SDL_GPU_TEXTUREFORMAT_R8G8B8A8_UNORM
#define DEPTH_FORMAT SDL_GPU_TEXTUREFORMAT_D32_FLOAT

enum { TEXTURES_A_SUBMISSION = 4 };

SDL_GPUDevice *device;

void *require(void *object) {
    if (!object) {
        fail("SDL3 GPU failed: %s", SDL_GetError());
    }
    return object;
}

bool device_open(const char *adapter) {
    SDL_SetHint(SDL_HINT_VIDEO_DRIVER, "offscreen");
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    device = SDL_Init(SDL_INIT_VIDEO)
                 ? SDL_CreateGPUDevice(SDL_GPU_SHADERFORMAT_SPIRV, false, "vulkan")
                 : NULL;
    if (device) {
        const char *name = SDL_GetStringProperty(SDL_GetGPUDeviceProperties(device),
                                                 SDL_PROP_GPU_DEVICE_NAME_STRING, "");
        if (strcmp(name, adapter) == 0) {
            return true;
        }
        SDL_SetError("it took the adapter '%s'", name);
    }
    fprintf(stderr, "gesso-bench: leaving SDL3 GPU out: %s\n", SDL_GetError());
    device_close();
    return false;
}

void device_close(void) {
    if (device) {
        SDL_DestroyGPUDevice(device);
    }
    SDL_Quit();
}

SDL_GPUTransferBuffer *create_transfer(size_t size, SDL_GPUTransferBufferUsage usage) {
    const SDL_GPUTransferBufferCreateInfo info = {.usage = usage, .size = (Uint32)size};
    return require(SDL_CreateGPUTransferBuffer(device, &info));
}

void upload_buffer(SDL_GPUCommandBuffer *commands, SDL_GPUTransferBuffer *from, SDL_GPUBuffer *to,
                   size_t size) {
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    SDL_UploadToGPUBuffer(pass, &(SDL_GPUTransferBufferLocation){from, 0},
                          &(SDL_GPUBufferRegion){to, 0, (Uint32)size}, true);
    SDL_EndGPUCopyPass(pass);
}

static void stage(SDL_GPUTransferBuffer *staging, const void *data, size_t size) {
    memcpy(require(SDL_MapGPUTransferBuffer(device, staging, true)), data, size);
    SDL_UnmapGPUTransferBuffer(device, staging);
}

SDL_GPUBuffer *create_buffer(size_t size, SDL_GPUBufferUsageFlags usage, const void *data) {
    const SDL_GPUBufferCreateInfo info = {.usage = usage, .size = (Uint32)size};
    SDL_GPUBuffer *buffer = require(SDL_CreateGPUBuffer(device, &info));
    if (data) {
        SDL_GPUTransferBuffer *staging = create_transfer(size, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD);
        SDL_GPUCommandBuffer *commands = require(SDL_AcquireGPUCommandBuffer(device));
        stage(staging, data, size);
        upload_buffer(commands, staging, buffer, size);
        SDL_SubmitGPUCommandBuffer(commands);
        SDL_WaitForGPUIdle(device);
        SDL_ReleaseGPUTransferBuffer(device, staging);
    }
    return buffer;
}

SDL_GPUTexture *create_target(const scene *work, uint32_t target) {
    const bool depth = scene_is_depth(target);
    const SDL_GPUTextureUsageFlags usage =
        depth ? SDL_GPU_TEXTUREUSAGE_DEPTH_STENCIL_TARGET : SDL_GPU_TEXTUREUSAGE_COLOR_TARGET;
    const SDL_GPUTextureCreateInfo info = {
        .format = depth ? DEPTH_FORMAT : COLOR_FORMAT,
        .usage = usage | (target >= TARGET_SHADOWS ? SDL_GPU_TEXTUREUSAGE_SAMPLER : 0),
        .width = work->width,
        .height = work->height,
        .layer_count_or_depth = 1,
        .num_levels = 1,
    };
    return require(SDL_CreateGPUTexture(device, &info));
}

SDL_GPUSampler *create_sampler(bool compares) {
    const SDL_GPUSamplerCreateInfo info = {
        .min_filter = SDL_GPU_FILTER_LINEAR,
        .mag_filter = SDL_GPU_FILTER_LINEAR,
        .mipmap_mode = SDL_GPU_SAMPLERMIPMAPMODE_LINEAR,
        .compare_op = SDL_GPU_COMPAREOP_LESS,
        .max_lod = SCENE_MAX_LEVELS,
        .enable_compare = compares,
    };
    return require(SDL_CreateGPUSampler(device, &info));
}

static SDL_GPUTexture *create_texture(SDL_GPUCopyPass *pass, SDL_GPUTransferBuffer *staging,
                                      const scene_texture *texture) {
    const SDL_GPUTextureCreateInfo info = {
        .format = COLOR_FORMAT,
        .usage = SDL_GPU_TEXTUREUSAGE_SAMPLER,
        .width = texture->size,
        .height = texture->size,
        .layer_count_or_depth = 1,
        .num_levels = texture->levels,
    };
    SDL_GPUTexture *made = require(SDL_CreateGPUTexture(device, &info));
    stage(staging, texture->texels, scene_texel_bytes(texture));
    for (uint32_t level = 0; level < texture->levels; level++) {
        const uint32_t size = texture->size >> level;
        const SDL_GPUTextureTransferInfo from = {.transfer_buffer = staging,
                                                 .offset = (Uint32)texture->offsets[level]};
        const SDL_GPUTextureRegion to = {
            .texture = made, .mip_level = level, .w = size, .h = size, .d = 1};
        SDL_UploadToGPUTexture(pass, &from, &to, false);
    }
    return made;
}

void create_textures(const scene *work, SDL_GPUTransferBuffer *staging, SDL_GPUTexture **made) {
    for (uint32_t first = 0; first < work->texture_count; first += TEXTURES_A_SUBMISSION) {
        SDL_GPUCommandBuffer *commands = require(SDL_AcquireGPUCommandBuffer(device));
        SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
        for (uint32_t i = first; i < SDL_min(first + TEXTURES_A_SUBMISSION, work->texture_count);
             i++) {
            made[i] = create_texture(pass, staging, &work->textures[i]);
        }
        SDL_EndGPUCopyPass(pass);
        SDL_SubmitGPUCommandBuffer(commands);
    }
}

static SDL_GPUShader *create_shader(gesso_bytes code, SDL_GPUShaderStage stage, Uint32 samplers,
                                    Uint32 blocks) {
    const SDL_GPUShaderCreateInfo info = {
        .code_size = code.size,
        .code = code.data,
        .entrypoint = "main",
        .format = SDL_GPU_SHADERFORMAT_SPIRV,
        .stage = stage,
        .num_samplers = samplers,
        .num_uniform_buffers = blocks,
    };
    return require(SDL_CreateGPUShader(device, &info));
}

static SDL_GPUVertexInputState vertex_input(bool pushed) {
    static const SDL_GPUVertexBufferDescription buffers[] = {
        {0, sizeof(scene_vertex), SDL_GPU_VERTEXINPUTRATE_VERTEX, 0},
        {1, sizeof(scene_constants), SDL_GPU_VERTEXINPUTRATE_INSTANCE, 0},
    };
    static const SDL_GPUVertexAttribute attributes[] = {
        {0, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT3, offsetof(scene_vertex, position)},
        {1, 0, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT2, offsetof(scene_vertex, uv)},
        {2, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(scene_constants, matrix[0])},
        {3, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(scene_constants, matrix[4])},
        {4, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(scene_constants, matrix[8])},
        {5, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(scene_constants, matrix[12])},
        {6, 1, SDL_GPU_VERTEXELEMENTFORMAT_FLOAT4, offsetof(scene_constants, color)},
    };
    return (SDL_GPUVertexInputState){buffers, pushed ? 1 : 2, attributes,
                                     pushed ? 2 : COUNT_OF(attributes)};
}

SDL_GPUGraphicsPipeline *create_pipeline(const scene_pipeline *pipeline, bool pushed) {
    const raw_shaders *code = &(pushed ? single_shaders : batched_shaders)[pipeline->shading];
    const bool colored = pipeline->shading != SHADING_DEPTH;
    const bool lit = scene_is_lit(pipeline->shading);
    const SDL_GPUColorTargetBlendState blend = {
        .src_color_blendfactor = SDL_GPU_BLENDFACTOR_SRC_ALPHA,
        .dst_color_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        .color_blend_op = SDL_GPU_BLENDOP_ADD,
        .src_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE,
        .dst_alpha_blendfactor = SDL_GPU_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
        .alpha_blend_op = SDL_GPU_BLENDOP_ADD,
        .enable_blend = pipeline->blend,
    };
    const SDL_GPUGraphicsPipelineCreateInfo info = {
        .vertex_shader = create_shader(code->vertex, SDL_GPU_SHADERSTAGE_VERTEX, 0, pushed ? 2 : 1),
        .fragment_shader = create_shader(code->fragment, SDL_GPU_SHADERSTAGE_FRAGMENT,
                                         lit ? MATERIAL_TEXTURES + SHADOW_MAPS : colored, lit),
        .vertex_input_state = vertex_input(pushed),
        .rasterizer_state.cull_mode =
            pipeline->cull ? SDL_GPU_CULLMODE_BACK : SDL_GPU_CULLMODE_NONE,
        .rasterizer_state.enable_depth_clip = true,
        .depth_stencil_state.compare_op = SDL_GPU_COMPAREOP_LESS,
        .depth_stencil_state.enable_depth_test = pipeline->depth,
        .depth_stencil_state.enable_depth_write = pipeline->depth,
        .target_info.color_target_descriptions =
            &(SDL_GPUColorTargetDescription){COLOR_FORMAT, blend},
        .target_info.num_color_targets = colored,
        .target_info.depth_stencil_format = DEPTH_FORMAT,
        .target_info.has_depth_stencil_target = pipeline->depth,
    };
    SDL_GPUGraphicsPipeline *made = require(SDL_CreateGPUGraphicsPipeline(device, &info));
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    return made;
}
