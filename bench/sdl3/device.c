#include "device.h"

#include "raw/shaders.h"
#include "support.h"

#include <stdio.h>
#include <string.h>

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

void submit_and_wait(SDL_GPUCommandBuffer *commands) {
    SDL_SubmitGPUCommandBuffer(commands);
    SDL_WaitForGPUIdle(device);
}

SDL_GPUTransferBuffer *create_transfer(size_t size, SDL_GPUTransferBufferUsage usage) {
    const SDL_GPUTransferBufferCreateInfo info = {.usage = usage, .size = (Uint32)size};
    return require(SDL_CreateGPUTransferBuffer(device, &info));
}

/* To whichever of `buffer` and `image` is given. */
static void upload(const void *data, size_t size, SDL_GPUBuffer *buffer,
                   const SDL_GPUTextureRegion *image) {
    SDL_GPUTransferBuffer *staging = create_transfer(size, SDL_GPU_TRANSFERBUFFERUSAGE_UPLOAD);
    memcpy(require(SDL_MapGPUTransferBuffer(device, staging, false)), data, size);
    SDL_UnmapGPUTransferBuffer(device, staging);
    SDL_GPUCommandBuffer *commands = require(SDL_AcquireGPUCommandBuffer(device));
    SDL_GPUCopyPass *pass = SDL_BeginGPUCopyPass(commands);
    if (buffer) {
        SDL_UploadToGPUBuffer(pass, &(SDL_GPUTransferBufferLocation){staging, 0},
                              &(SDL_GPUBufferRegion){buffer, 0, (Uint32)size}, false);
    } else {
        SDL_UploadToGPUTexture(pass, &(SDL_GPUTextureTransferInfo){.transfer_buffer = staging},
                               image, false);
    }
    SDL_EndGPUCopyPass(pass);
    submit_and_wait(commands);
    SDL_ReleaseGPUTransferBuffer(device, staging);
}

SDL_GPUBuffer *create_buffer(size_t size, SDL_GPUBufferUsageFlags usage, const void *data) {
    const SDL_GPUBufferCreateInfo info = {.usage = usage, .size = (Uint32)size};
    SDL_GPUBuffer *buffer = require(SDL_CreateGPUBuffer(device, &info));
    if (data) {
        upload(data, size, buffer, NULL);
    }
    return buffer;
}

SDL_GPUTexture *create_image(SDL_GPUTextureFormat format, SDL_GPUTextureUsageFlags usage,
                             uint32_t width, uint32_t height) {
    const SDL_GPUTextureCreateInfo info = {
        .format = format,
        .usage = usage,
        .width = width,
        .height = height,
        .layer_count_or_depth = 1,
        .num_levels = 1,
    };
    return require(SDL_CreateGPUTexture(device, &info));
}

SDL_GPUTexture *create_texture(const scene_texture *texture) {
    const uint32_t size = texture->size;
    SDL_GPUTexture *image = create_image(COLOR_FORMAT, SDL_GPU_TEXTUREUSAGE_SAMPLER, size, size);
    upload(texture->texels, texture->offsets[1], NULL,
           &(SDL_GPUTextureRegion){.texture = image, .w = size, .h = size, .d = 1});
    return image;
}

static SDL_GPUShader *create_shader(gesso_bytes code, SDL_GPUShaderStage stage, Uint32 blocks) {
    const SDL_GPUShaderCreateInfo info = {
        .code_size = code.size,
        .code = code.data,
        .entrypoint = "main",
        .format = SDL_GPU_SHADERFORMAT_SPIRV,
        .stage = stage,
        .num_samplers = stage == SDL_GPU_SHADERSTAGE_FRAGMENT,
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
    const raw_shaders *code = pushed ? &single_shaders : &batched_shaders;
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
        .vertex_shader = create_shader(code->vertex, SDL_GPU_SHADERSTAGE_VERTEX, pushed ? 2 : 1),
        .fragment_shader =
            create_shader(code->fragments[pipeline->shading], SDL_GPU_SHADERSTAGE_FRAGMENT, 0),
        .vertex_input_state = vertex_input(pushed),
        .rasterizer_state.cull_mode =
            pipeline->cull ? SDL_GPU_CULLMODE_BACK : SDL_GPU_CULLMODE_NONE,
        .rasterizer_state.enable_depth_clip = true,
        .depth_stencil_state.compare_op = SDL_GPU_COMPAREOP_LESS,
        .depth_stencil_state.enable_depth_test = pipeline->depth,
        .depth_stencil_state.enable_depth_write = pipeline->depth,
        .target_info.color_target_descriptions =
            &(SDL_GPUColorTargetDescription){COLOR_FORMAT, blend},
        .target_info.num_color_targets = 1,
        .target_info.depth_stencil_format = DEPTH_FORMAT,
        .target_info.has_depth_stencil_target = true,
    };
    SDL_GPUGraphicsPipeline *made = require(SDL_CreateGPUGraphicsPipeline(device, &info));
    SDL_ReleaseGPUShader(device, info.vertex_shader);
    SDL_ReleaseGPUShader(device, info.fragment_shader);
    return made;
}
