/* The encoder of commands, copies of texels, and the beginnings of passes. */
#include "names.h"
#include "script.h"

#include <math.h>

WGPUCommandEncoder wgpuDeviceCreateCommandEncoder(WGPUDevice device,
                                                  const WGPUCommandEncoderDescriptor *descriptor) {
    gso_js_descriptor(descriptor ? descriptor->label : gso_view_of(NULL));
    return gso_js_create(device, "createCommandEncoder");
}

WGPUCommandBuffer wgpuCommandEncoderFinish(WGPUCommandEncoder commandEncoder,
                                           const WGPUCommandBufferDescriptor *descriptor) {
    gso_js_descriptor(descriptor ? descriptor->label : gso_view_of(NULL));
    return gso_js_create(commandEncoder, "finish");
}

static void add_place(WGPUBuffer buffer, uint64_t offset) {
    gso_js_handle(NEXT, buffer);
    gso_js_size(NEXT, offset);
}

void wgpuCommandEncoderClearBuffer(WGPUCommandEncoder commandEncoder, WGPUBuffer buffer,
                                   uint64_t offset, uint64_t size) {
    add_place(buffer, offset);
    gso_js_size(NEXT, size);
    gso_js_call(commandEncoder, "clearBuffer");
}

void wgpuCommandEncoderCopyBufferToBuffer(WGPUCommandEncoder commandEncoder, WGPUBuffer source,
                                          uint64_t sourceOffset, WGPUBuffer destination,
                                          uint64_t destinationOffset, uint64_t size) {
    add_place(source, sourceOffset);
    add_place(destination, destinationOffset);
    gso_js_size(NEXT, size);
    gso_js_call(commandEncoder, "copyBufferToBuffer");
}

static void add_buffer_side(const WGPUTexelCopyBufferInfo *side) {
    gso_js_object(NEXT);
    gso_js_handle("buffer", side->buffer);
    gso_js_size("offset", side->layout.offset);
    gso_js_count("bytesPerRow", side->layout.bytesPerRow);
    gso_js_count("rowsPerImage", side->layout.rowsPerImage);
    gso_js_end();
}

static void add_texture_side(const WGPUTexelCopyTextureInfo *side) {
    gso_js_object(NEXT);
    gso_js_handle("texture", side->texture);
    gso_js_number("mipLevel", side->mipLevel);
    gso_js_extent("origin", &(WGPUExtent3D){side->origin.x, side->origin.y, side->origin.z});
    gso_js_name("aspect", gso_js_aspect(side->aspect));
    gso_js_end();
}

void wgpuCommandEncoderCopyBufferToTexture(WGPUCommandEncoder commandEncoder,
                                           const WGPUTexelCopyBufferInfo *source,
                                           const WGPUTexelCopyTextureInfo *destination,
                                           const WGPUExtent3D *copySize) {
    add_buffer_side(source);
    add_texture_side(destination);
    gso_js_extent(NEXT, copySize);
    gso_js_call(commandEncoder, "copyBufferToTexture");
}

void wgpuCommandEncoderCopyTextureToBuffer(WGPUCommandEncoder commandEncoder,
                                           const WGPUTexelCopyTextureInfo *source,
                                           const WGPUTexelCopyBufferInfo *destination,
                                           const WGPUExtent3D *copySize) {
    add_texture_side(source);
    add_buffer_side(destination);
    gso_js_extent(NEXT, copySize);
    gso_js_call(commandEncoder, "copyTextureToBuffer");
}

void wgpuCommandEncoderCopyTextureToTexture(WGPUCommandEncoder commandEncoder,
                                            const WGPUTexelCopyTextureInfo *source,
                                            const WGPUTexelCopyTextureInfo *destination,
                                            const WGPUExtent3D *copySize) {
    add_texture_side(source);
    add_texture_side(destination);
    gso_js_extent(NEXT, copySize);
    gso_js_call(commandEncoder, "copyTextureToTexture");
}

void wgpuQueueWriteTexture(WGPUQueue queue, const WGPUTexelCopyTextureInfo *destination,
                           const void *data, size_t dataSize,
                           const WGPUTexelCopyBufferLayout *dataLayout,
                           const WGPUExtent3D *writeSize) {
    add_texture_side(destination);
    gso_js_bytes(NEXT, data, dataSize);
    add_buffer_side(&(WGPUTexelCopyBufferInfo){.layout = *dataLayout});
    gso_js_extent(NEXT, writeSize);
    gso_js_call(queue, "writeTexture");
}

void wgpuCommandEncoderResolveQuerySet(WGPUCommandEncoder commandEncoder, WGPUQuerySet querySet,
                                       uint32_t firstQuery, uint32_t queryCount,
                                       WGPUBuffer destination, uint64_t destinationOffset) {
    gso_js_handle(NEXT, querySet);
    gso_js_number(NEXT, firstQuery);
    gso_js_number(NEXT, queryCount);
    add_place(destination, destinationOffset);
    gso_js_call(commandEncoder, "resolveQuerySet");
}

static void add_color_attachment(const WGPURenderPassColorAttachment *attachment) {
    if (!attachment->view) {
        gso_js_handle(NEXT, NULL);
        return;
    }
    gso_js_object(NEXT);
    gso_js_handle("view", attachment->view);
    gso_js_count("depthSlice", attachment->depthSlice);
    gso_js_handle("resolveTarget", attachment->resolveTarget);
    gso_js_name("loadOp", gso_js_load(attachment->loadOp));
    gso_js_name("storeOp", gso_js_store(attachment->storeOp));
    gso_js_color("clearValue", &attachment->clearValue);
    gso_js_end();
}

static void add_depth_attachment(const WGPURenderPassDepthStencilAttachment *attachment) {
    gso_js_object("depthStencilAttachment");
    gso_js_handle("view", attachment->view);
    gso_js_name("depthLoadOp", gso_js_load(attachment->depthLoadOp));
    gso_js_name("depthStoreOp", gso_js_store(attachment->depthStoreOp));
    if (!isnan(attachment->depthClearValue)) {
        gso_js_number("depthClearValue", attachment->depthClearValue);
    }
    gso_js_flag("depthReadOnly", attachment->depthReadOnly);
    gso_js_name("stencilLoadOp", gso_js_load(attachment->stencilLoadOp));
    gso_js_name("stencilStoreOp", gso_js_store(attachment->stencilStoreOp));
    gso_js_number("stencilClearValue", attachment->stencilClearValue);
    gso_js_flag("stencilReadOnly", attachment->stencilReadOnly);
    gso_js_end();
}

static void add_timestamps(const WGPUPassTimestampWrites *writes) {
    if (writes) {
        gso_js_object("timestampWrites");
        gso_js_handle("querySet", writes->querySet);
        gso_js_count("beginningOfPassWriteIndex", writes->beginningOfPassWriteIndex);
        gso_js_count("endOfPassWriteIndex", writes->endOfPassWriteIndex);
        gso_js_end();
    }
}

WGPURenderPassEncoder
wgpuCommandEncoderBeginRenderPass(WGPUCommandEncoder commandEncoder,
                                  const WGPURenderPassDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    gso_js_array("colorAttachments");
    for (size_t i = 0; i < descriptor->colorAttachmentCount; i++) {
        add_color_attachment(&descriptor->colorAttachments[i]);
    }
    gso_js_end();
    if (descriptor->depthStencilAttachment) {
        add_depth_attachment(descriptor->depthStencilAttachment);
    }
    gso_js_handle("occlusionQuerySet", descriptor->occlusionQuerySet);
    add_timestamps(descriptor->timestampWrites);
    return gso_js_create(commandEncoder, "beginRenderPass");
}

WGPUComputePassEncoder
wgpuCommandEncoderBeginComputePass(WGPUCommandEncoder commandEncoder,
                                   const WGPUComputePassDescriptor *descriptor) {
    gso_js_descriptor(descriptor ? descriptor->label : gso_view_of(NULL));
    add_timestamps(descriptor ? descriptor->timestampWrites : NULL);
    return gso_js_create(commandEncoder, "beginComputePass");
}

GSO_DEFINE_RELEASE(CommandBuffer, commandBuffer)
GSO_DEFINE_RELEASE(CommandEncoder, commandEncoder)
