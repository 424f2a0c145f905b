/* Buffers: making them, writing them and copying between them. */
#include "internal.h"

#include "common/seam/uploads.h"

/* WebGPU copies whole words between buffers, but any bytes to and from this texture of bytes. */
enum { FERRY_WIDTH = 4096, FERRY_HEIGHT = 64 };

static WGPUTexture ferry;

WGPUBuffer gso_wgpu_create_buffer(size_t size, WGPUBufferUsage usage, const char *label) {
    gso_wgpu_begin_allocation(size);
    WGPUBuffer buffer = wgpuDeviceCreateBuffer(
        gso_wgpu.device,
        &(WGPUBufferDescriptor){.label = gso_wgpu_text(label), .usage = usage, .size = size});
    if (!gso_wgpu_end_allocation("create buffer", label)) {
        wgpuBufferRelease(buffer);
        return NULL;
    }
    return buffer;
}

/* A release alone would leave its memory to the bind groups that name it. */
void gso_wgpu_destroy_buffer(WGPUBuffer buffer) {
    wgpuBufferDestroy(buffer);
    wgpuBufferRelease(buffer);
}

static WGPUBufferUsage usage_of(uint32_t usage) {
    return WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst |
           (usage & GESSO_BUFFER_VERTEX ? WGPUBufferUsage_Vertex : 0) |
           (usage & GESSO_BUFFER_INDEX ? WGPUBufferUsage_Index : 0) |
           (usage & GESSO_BUFFER_STORAGE ? WGPUBufferUsage_Storage : 0) |
           (usage & GESSO_BUFFER_INDIRECT ? WGPUBufferUsage_Indirect : 0) |
           (usage & GSO_BUFFER_UNIFORM ? WGPUBufferUsage_Uniform : 0);
}

bool gso_create_api_buffer(gso_buffer *buffer) {
    buffer->api.id = gso_wgpu_new_id();
    buffer->api.handle =
        gso_wgpu_create_buffer(buffer->size, usage_of(buffer->usage), buffer->label);
    return buffer->api.handle != NULL;
}

void gso_destroy_api_buffer(gso_buffer *buffer) {
    gso_wgpu_forget_ring(buffer->api.handle);
    gso_wgpu_destroy_buffer(buffer->api.handle);
}

/* ---- Transfers ---- */

static void ferry_bytes(WGPUBuffer target, size_t to, WGPUBuffer source, size_t from, size_t size) {
    if (!ferry) {
        ferry = wgpuDeviceCreateTexture(
            gso_wgpu.device,
            &(WGPUTextureDescriptor){.label = gso_wgpu_text("gesso unaligned copies"),
                                     .usage = WGPUTextureUsage_CopySrc | WGPUTextureUsage_CopyDst,
                                     .dimension = WGPUTextureDimension_2D,
                                     .size = {FERRY_WIDTH, FERRY_HEIGHT, 1},
                                     .format = WGPUTextureFormat_R8Uint,
                                     .mipLevelCount = 1,
                                     .sampleCount = 1});
    }
    const WGPUTexelCopyTextureInfo texels = {.texture = ferry, .aspect = WGPUTextureAspect_All};
    for (size_t done = 0; done < size;) {
        uint32_t width = (uint32_t)GSO_MIN(size - done, FERRY_WIDTH);
        const WGPUExtent3D load = {width, (uint32_t)GSO_MIN((size - done) / width, FERRY_HEIGHT),
                                   1};
        wgpuCommandEncoderCopyBufferToTexture(
            gso_wgpu_encoder(),
            &(WGPUTexelCopyBufferInfo){{from + done, FERRY_WIDTH, FERRY_HEIGHT}, source}, &texels,
            &load);
        wgpuCommandEncoderCopyTextureToBuffer(
            gso_wgpu_encoder(), &texels,
            &(WGPUTexelCopyBufferInfo){{to + done, FERRY_WIDTH, FERRY_HEIGHT}, target}, &load);
        done += (size_t)load.width * load.height;
    }
}

void gso_copy_api_buffer(gso_buffer *target, size_t offset, gso_buffer_span source) {
    WGPUBuffer from = source.buffer->api.handle;
    target->api.encoded = true;
    size_t in_words =
        (offset | source.offset) % GSO_WGPU_WORD ? 0 : source.size / GSO_WGPU_WORD * GSO_WGPU_WORD;
    if (in_words > 0) {
        wgpuCommandEncoderCopyBufferToBuffer(gso_wgpu_encoder(), from, source.offset,
                                             target->api.handle, offset, in_words);
    }
    if (in_words < source.size) {
        ferry_bytes(target->api.handle, offset + in_words, from, source.offset + in_words,
                    source.size - in_words);
    }
}

bool gso_write_api_buffer(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    if (!buffer->api.encoded && (offset | data.size) % GSO_WGPU_WORD == 0) {
        wgpuQueueWriteBuffer(gso_wgpu.queue, buffer->api.handle, offset, data.data, data.size);
        return true;
    }
    gso_buffer_span staged;
    if (!gso_stage_upload(data, &staged)) {
        return false;
    }
    gso_copy_api_buffer(buffer, offset, staged);
    return true;
}

bool gso_clear_api_buffer(gso_buffer_span span, uint32_t value) {
    if (value == 0) {
        span.buffer->api.encoded = true;
        wgpuCommandEncoderClearBuffer(gso_wgpu_encoder(), span.buffer->api.handle, span.offset,
                                      span.size);
    }
    return value == 0;
}

void gso_wgpu_stop_buffers(void) {
    if (ferry) {
        wgpuTextureRelease(ferry);
        ferry = NULL;
    }
}
