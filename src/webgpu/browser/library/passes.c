/* The commands of passes and bundles. webgpu.js has the rest of those that can come with a draw. */
#include "names.h"
#include "script.h"

static void call_with_numbers(const void *self, const char *method, const double *numbers,
                              size_t count) {
    for (size_t i = 0; i < count; i++) {
        gso_js_number(NEXT, numbers[i]);
    }
    gso_js_call(self, method);
}

#define CALL_WITH_NUMBERS(self, method, ...) \
    call_with_numbers(self, method, (double[]){__VA_ARGS__}, \
                      sizeof(double[]){__VA_ARGS__} / sizeof(double))

static void set_pipeline(const void *encoder, const void *pipeline) {
    gso_js_handle(NEXT, pipeline);
    gso_js_call(encoder, "setPipeline");
}

static void set_bind_group(const void *encoder, uint32_t index, WGPUBindGroup group,
                           size_t offset_count, const uint32_t *offsets) {
    gso_js_number(NEXT, index);
    gso_js_handle(NEXT, group);
    gso_js_array(NEXT);
    for (size_t i = 0; i < offset_count; i++) {
        gso_js_number(NEXT, offsets[i]);
    }
    gso_js_end();
    gso_js_call(encoder, "setBindGroup");
}

/* A 64-bit integer would reach JavaScript as a BigInt, which is allocated. */
static double size_or_rest(uint64_t size) {
    return size == WGPU_WHOLE_SIZE ? -1 : (double)size;
}

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the header's are long. */
void wgpuRenderPassEncoderSetVertexBuffer(WGPURenderPassEncoder pass, uint32_t slot,
                                          WGPUBuffer buffer, uint64_t offset, uint64_t size) {
    gso_js_set_vertex_buffer(pass, slot, buffer, (double)offset, size_or_rest(size));
}

void wgpuRenderPassEncoderSetIndexBuffer(WGPURenderPassEncoder pass, WGPUBuffer buffer,
                                         WGPUIndexFormat format, uint64_t offset, uint64_t size) {
    gso_js_set_index_buffer(pass, buffer, format == WGPUIndexFormat_Uint32, (double)offset,
                            size_or_rest(size));
}

void wgpuRenderPassEncoderDrawIndirect(WGPURenderPassEncoder pass, WGPUBuffer buffer,
                                       uint64_t offset) {
    gso_js_draw_indirect(pass, buffer, (double)offset);
}

void wgpuRenderPassEncoderDrawIndexedIndirect(WGPURenderPassEncoder pass, WGPUBuffer buffer,
                                              uint64_t offset) {
    gso_js_draw_indexed_indirect(pass, buffer, (double)offset);
}

void wgpuRenderPassEncoderSetViewport(WGPURenderPassEncoder pass, float x, float y, float width,
                                      float height, float min_depth, float max_depth) {
    CALL_WITH_NUMBERS(pass, "setViewport", x, y, width, height, min_depth, max_depth);
}

void wgpuRenderPassEncoderSetScissorRect(WGPURenderPassEncoder pass, uint32_t x, uint32_t y,
                                         uint32_t width, uint32_t height) {
    CALL_WITH_NUMBERS(pass, "setScissorRect", x, y, width, height);
}

void wgpuRenderPassEncoderSetStencilReference(WGPURenderPassEncoder pass, uint32_t reference) {
    CALL_WITH_NUMBERS(pass, "setStencilReference", reference);
}

void wgpuRenderPassEncoderSetBlendConstant(WGPURenderPassEncoder pass, const WGPUColor *color) {
    gso_js_color(NEXT, color);
    gso_js_call(pass, "setBlendConstant");
}

void wgpuRenderPassEncoderBeginOcclusionQuery(WGPURenderPassEncoder pass, uint32_t index) {
    CALL_WITH_NUMBERS(pass, "beginOcclusionQuery", index);
}

void wgpuRenderPassEncoderEndOcclusionQuery(WGPURenderPassEncoder pass) {
    gso_js_call(pass, "endOcclusionQuery");
}

void wgpuRenderPassEncoderExecuteBundles(WGPURenderPassEncoder pass, size_t count,
                                         const WGPURenderBundle *bundles) {
    gso_js_array(NEXT);
    for (size_t i = 0; i < count; i++) {
        gso_js_handle(NEXT, bundles[i]);
    }
    gso_js_end();
    gso_js_call(pass, "executeBundles");
}

void wgpuRenderPassEncoderPushDebugGroup(WGPURenderPassEncoder pass, WGPUStringView label) {
    gso_js_text(NEXT, label);
    gso_js_call(pass, "pushDebugGroup");
}

void wgpuRenderPassEncoderPopDebugGroup(WGPURenderPassEncoder pass) {
    gso_js_call(pass, "popDebugGroup");
}

void wgpuRenderPassEncoderEnd(WGPURenderPassEncoder pass) {
    gso_js_call(pass, "end");
}

void wgpuComputePassEncoderSetPipeline(WGPUComputePassEncoder pass, WGPUComputePipeline pipeline) {
    set_pipeline(pass, pipeline);
}

void wgpuComputePassEncoderSetBindGroup(WGPUComputePassEncoder pass, uint32_t index,
                                        WGPUBindGroup group, size_t offset_count,
                                        const uint32_t *offsets) {
    set_bind_group(pass, index, group, offset_count, offsets);
}

void wgpuComputePassEncoderDispatchWorkgroups(WGPUComputePassEncoder pass, uint32_t x, uint32_t y,
                                              uint32_t z) {
    CALL_WITH_NUMBERS(pass, "dispatchWorkgroups", x, y, z);
}

void wgpuComputePassEncoderDispatchWorkgroupsIndirect(WGPUComputePassEncoder pass,
                                                      WGPUBuffer buffer, uint64_t offset) {
    gso_js_handle(NEXT, buffer);
    gso_js_size(NEXT, offset);
    gso_js_call(pass, "dispatchWorkgroupsIndirect");
}

void wgpuComputePassEncoderEnd(WGPUComputePassEncoder pass) {
    gso_js_call(pass, "end");
}

WGPURenderBundleEncoder
wgpuDeviceCreateRenderBundleEncoder(WGPUDevice device,
                                    const WGPURenderBundleEncoderDescriptor *descriptor) {
    gso_js_descriptor(descriptor->label);
    gso_js_formats("colorFormats", descriptor->colorFormats, descriptor->colorFormatCount);
    gso_js_name("depthStencilFormat", gso_js_format(descriptor->depthStencilFormat));
    gso_js_number("sampleCount", descriptor->sampleCount);
    gso_js_flag("depthReadOnly", descriptor->depthReadOnly);
    gso_js_flag("stencilReadOnly", descriptor->stencilReadOnly);
    return gso_js_create(device, "createRenderBundleEncoder");
}

void wgpuRenderBundleEncoderSetPipeline(WGPURenderBundleEncoder encoder,
                                        WGPURenderPipeline pipeline) {
    set_pipeline(encoder, pipeline);
}

void wgpuRenderBundleEncoderSetBindGroup(WGPURenderBundleEncoder encoder, uint32_t index,
                                         WGPUBindGroup group, size_t offset_count,
                                         const uint32_t *offsets) {
    set_bind_group(encoder, index, group, offset_count, offsets);
}

void wgpuRenderBundleEncoderSetVertexBuffer(WGPURenderBundleEncoder encoder, uint32_t slot,
                                            WGPUBuffer buffer, uint64_t offset, uint64_t size) {
    gso_js_number(NEXT, slot);
    gso_js_handle(NEXT, buffer);
    gso_js_size(NEXT, offset);
    gso_js_size(NEXT, size);
    gso_js_call(encoder, "setVertexBuffer");
}

void wgpuRenderBundleEncoderSetIndexBuffer(WGPURenderBundleEncoder encoder, WGPUBuffer buffer,
                                           WGPUIndexFormat format, uint64_t offset, uint64_t size) {
    gso_js_handle(NEXT, buffer);
    gso_js_name(NEXT, gso_js_index_format(format));
    gso_js_size(NEXT, offset);
    gso_js_size(NEXT, size);
    gso_js_call(encoder, "setIndexBuffer");
}

void wgpuRenderBundleEncoderDraw(WGPURenderBundleEncoder encoder, uint32_t count,
                                 uint32_t instances, uint32_t first, uint32_t first_instance) {
    CALL_WITH_NUMBERS(encoder, "draw", count, instances, first, first_instance);
}

void wgpuRenderBundleEncoderDrawIndexed(WGPURenderBundleEncoder encoder, uint32_t count,
                                        uint32_t instances, uint32_t first, int32_t base_vertex,
                                        uint32_t first_instance) {
    CALL_WITH_NUMBERS(encoder, "drawIndexed", count, instances, first, base_vertex, first_instance);
}

WGPURenderBundle wgpuRenderBundleEncoderFinish(WGPURenderBundleEncoder encoder,
                                               const WGPURenderBundleDescriptor *descriptor) {
    gso_js_descriptor(descriptor ? descriptor->label : gso_view_of(NULL));
    return gso_js_create(encoder, "finish");
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

GSO_DEFINE_RELEASE(ComputePassEncoder, computePassEncoder)
GSO_DEFINE_RELEASE(RenderBundle, renderBundle)
GSO_DEFINE_RELEASE(RenderBundleEncoder, renderBundleEncoder)
GSO_DEFINE_RELEASE(RenderPassEncoder, renderPassEncoder)
