#include "frames.h"

#include "support.h"

#include <stdlib.h>

typedef struct frame {
    WGPUBuffer picture;
    WGPUFuture finished;
    uint32_t callbacks_due;
    bool has_picture;
} frame;

WGPURenderPassEncoder encoder;
WGPUBindGroup pass_groups[GROUP_COUNT];

static const scene *work;
static raw_texture targets[SCENE_MAX_TARGETS];
static WGPUBindGroup inputs[SCENE_MAX_TARGETS];
static WGPUCommandEncoder commands;
static frame frames[FRAMES_IN_FLIGHT];
static uint32_t slot;

/* One write in each frame sends all its blocks. Those of the passes come first. */
static WGPUBuffer blocks, streamed;
static uint8_t *host_blocks, *host_streamed;
static uint32_t blocks_used;

static uint32_t picture_pitch(void) {
    return (uint32_t)round_up((size_t)work->width * SCENE_TEXEL_BYTES, GSO_WGPU_ROW_ALIGNMENT);
}

static void create_blocks(void) {
    size_t count = count_uniform_blocks(work);
    for (uint32_t i = 0; i < work->pass_count; i++) {
        count += work->passes[i].draw_count;
    }
    host_blocks = allocate(count, BLOCK_STRIDE);
    blocks = create_buffer(count * BLOCK_STRIDE, WGPUBufferUsage_Uniform, NULL);
    const WGPUBindGroupEntry view[] = {{.buffer = blocks, .size = sizeof(scene_constants)},
                                       {.binding = 1, .sampler = create_sampler(false)}};
    pass_groups[GROUP_VIEW] = create_group(layouts.view, view, COUNT_OF(view));
    pass_groups[GROUP_DRAW] = create_group(layouts.draw, view, 1);
}

static void create_inputs(void) {
    WGPUBindGroupEntry maps[SHADOW_MAPS + 1] = {
        [SHADOW_MAPS] = {.binding = SHADOW_MAPS, .sampler = create_sampler(true)}};
    for (uint32_t i = 0; i < SHADOW_MAPS; i++) {
        maps[i] =
            (WGPUBindGroupEntry){.binding = i, .textureView = targets[TARGET_SHADOWS + i].view};
    }
    pass_groups[GROUP_SHADOWS] = create_group(layouts.shadows, maps, COUNT_OF(maps));
    for (uint32_t i = TARGET_FILTERED; i < work->target_count; i++) {
        inputs[i] = create_group(layouts.materials[false][false],
                                 &(WGPUBindGroupEntry){.textureView = targets[i].view}, 1);
    }
}

void frames_open(const scene *loaded) {
    work = loaded;
    if (!gso_wgpu.device) {
        create_device();
    }
    create_layouts();
    for (uint32_t i = 0; i < work->target_count; i++) {
        targets[i] = create_target(work, i);
    }
    create_blocks();
    if (work->target_count > TARGET_SHADOWS) {
        create_inputs();
    }
    host_streamed = allocate(count_streamed_bytes(work) + 1, 1);
    streamed = create_buffer(count_streamed_bytes(work), WGPUBufferUsage_Vertex, NULL);
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        frames[i] = (frame){.picture = create_buffer((size_t)picture_pitch() * work->height,
                                                     WGPUBufferUsage_MapRead, NULL)};
    }
}

/* Writes that no frame has sent would outlast their buffers. */
void frames_close(void) {
    wgpuQueueSubmit(gso_wgpu.queue, 0, NULL);
    release_objects(0);
    free(host_blocks);
    free(host_streamed);
}

uint32_t offset_of_uniforms(const scene_pass *pass) {
    return (uint32_t)(pass - work->passes) * BLOCK_STRIDE;
}

void bind_block(uint32_t group, const scene_constants *values, size_t size) {
    memcpy(host_blocks + blocks_used, values, size);
    wgpuRenderPassEncoderSetBindGroup(encoder, group, pass_groups[group], 1, &blocks_used);
    blocks_used += BLOCK_STRIDE;
}

void set_scissor(scene_rect to) {
    wgpuRenderPassEncoderSetScissorRect(encoder, (uint32_t)to.x, (uint32_t)to.y, (uint32_t)to.width,
                                        (uint32_t)to.height);
}

WGPUBuffer stream_vertices(const scene_pass *pass) {
    copy_streamed(work, pass, host_streamed);
    wgpuQueueWriteBuffer(gso_wgpu.queue, streamed, 0, host_streamed, count_streamed_bytes(work));
    return streamed;
}

/* ---- Frames ---- */

static void take_mapping(WGPUMapAsyncStatus status, WGPUStringView message, void *sent,
                         void *unused) {
    (void)message;
    (void)unused;
    if (status != WGPUMapAsyncStatus_Success) {
        fail("raw WebGPU could not map the picture");
    }
    ((frame *)sent)->callbacks_due--;
}

static void take_finish(WGPUQueueWorkDoneStatus status, WGPUStringView message, void *sent,
                        void *unused) {
    (void)status;
    (void)message;
    (void)unused;
    ((frame *)sent)->callbacks_due--;
}

static void submit(frame *sent, bool with_picture) {
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
    if (with_picture) {
        wgpuCommandEncoderCopyTextureToBuffer(
            commands,
            &(WGPUTexelCopyTextureInfo){.texture = targets[TARGET_PICTURE].image,
                                        .aspect = WGPUTextureAspect_All},
            &(WGPUTexelCopyBufferInfo){{0, picture_pitch(), work->height}, sent->picture},
            &(WGPUExtent3D){work->width, work->height, 1});
    }
    WGPUCommandBuffer finished = wgpuCommandEncoderFinish(commands, NULL);
    require_no_error();
    wgpuQueueSubmit(gso_wgpu.queue, 1, &finished);
    wgpuCommandBufferRelease(finished);
    wgpuCommandEncoderRelease(commands);
    sent->has_picture = with_picture;
    sent->callbacks_due = with_picture ? 2 : 1;
    if (with_picture) {
        wgpuBufferMapAsync(sent->picture, WGPUMapMode_Read, 0,
                           (size_t)picture_pitch() * work->height,
                           (WGPUBufferMapCallbackInfo){NULL, mode, take_mapping, sent, NULL});
    }
    sent->finished = wgpuQueueOnSubmittedWorkDone(
        gso_wgpu.queue, (WGPUQueueWorkDoneCallbackInfo){NULL, mode, take_finish, sent, NULL});
}

static void retire(frame *oldest, uint8_t *picture) {
    while (oldest->callbacks_due > 0) {
        gso_wait_for_future(gso_wgpu.instance, oldest->finished);
        if (oldest->callbacks_due > 0) {
            gso_run_due_callbacks(gso_wgpu.instance);
        }
    }
    if (oldest->has_picture) {
        const size_t row_bytes = (size_t)work->width * SCENE_TEXEL_BYTES;
        const size_t pitch = picture_pitch();
        const uint8_t *rows =
            wgpuBufferGetConstMappedRange(oldest->picture, 0, pitch * work->height);
        for (size_t row = 0; row < work->height; row++) {
            memcpy(picture + row * row_bytes, rows + row * pitch, row_bytes);
        }
        wgpuBufferUnmap(oldest->picture);
        oldest->has_picture = false;
    }
}

/* The queue keeps each frame's writes in order with its draws, so nothing has a use for the slot.
 */
uint32_t frames_begin(void) {
    retire(&frames[slot], work->delivered);
    commands = wgpuDeviceCreateCommandEncoder(gso_wgpu.device, NULL);
    blocks_used = work->pass_count * BLOCK_STRIDE;
    return slot;
}

static void begin_rendering(const scene_pass *pass) {
    const WGPURenderPassColorAttachment color = {
        .view = pass->color == SCENE_NONE ? NULL : targets[pass->color].view,
        .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
        .loadOp = pass->load == LOAD_KEEP ? WGPULoadOp_Load : WGPULoadOp_Clear,
        .storeOp = WGPUStoreOp_Store,
        .clearValue = {scene_background[0], scene_background[1], scene_background[2],
                       scene_background[3]}};
    const WGPURenderPassDepthStencilAttachment depth = {
        .view = pass->depth == SCENE_NONE ? NULL : targets[pass->depth].view,
        .depthLoadOp = WGPULoadOp_Clear,
        .depthStoreOp = WGPUStoreOp_Store,
        .depthClearValue = 1};
    encoder = wgpuCommandEncoderBeginRenderPass(
        commands,
        &(WGPURenderPassDescriptor){.colorAttachmentCount = color.view != NULL,
                                    .colorAttachments = &color,
                                    .depthStencilAttachment = depth.view ? &depth : NULL});
}

void frames_begin_pass(const scene_pass *pass) {
    const uint32_t offset = offset_of_uniforms(pass);
    begin_rendering(pass);
    memcpy(host_blocks + offset, &pass->uniforms, sizeof pass->uniforms);
    wgpuRenderPassEncoderSetBindGroup(encoder, GROUP_VIEW, pass_groups[GROUP_VIEW], 1, &offset);
    if (pass->kind == PASS_LIT) {
        wgpuRenderPassEncoderSetBindGroup(encoder, GROUP_SHADOWS, pass_groups[GROUP_SHADOWS], 0,
                                          NULL);
    } else if (pass->kind == PASS_FILTER) {
        wgpuRenderPassEncoderSetBindGroup(encoder, GROUP_MATERIAL, inputs[pass->input], 0, NULL);
    }
}

void frames_end_pass(void) {
    wgpuRenderPassEncoderEnd(encoder);
    wgpuRenderPassEncoderRelease(encoder);
}

void frames_end(void) {
    wgpuQueueWriteBuffer(gso_wgpu.queue, blocks, 0, host_blocks, blocks_used);
    submit(&frames[slot], work->delivered != NULL);
    slot = (slot + 1) % FRAMES_IN_FLIGHT;
}

void frames_finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        retire(&frames[(slot + i) % FRAMES_IN_FLIGHT], work->delivered);
    }
}

void frames_read(uint8_t *picture) {
    frames_begin();
    submit(&frames[slot], true);
    retire(&frames[slot], picture);
}

/* This API has no current context. */
void context_enter(void) {
}

void context_leave(void) {
}
