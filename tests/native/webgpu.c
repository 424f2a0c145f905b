/* What only WebGPU has: its errors and limits, its library, and the calls that Gesso saves. */
#include "driver_name.h"
#include "harness/harness.h"
#include "webgpu/internal.h"

#include "webgpu_tinted.glsl.h"

#include <stdio.h>
#include <stdlib.h>

enum { CELLS = SIDE * SIDE };

void name_driver(char *name, size_t size) {
    WGPUAdapterInfo info = {0};
    REQUIRE(wgpuAdapterGetInfo(gso_wgpu.adapter, &info) == WGPUStatus_Success);
    snprintf(name, size, "%s %s %.*s", gso_wgpu_quirks.tick_ns > 0 ? "wgpu-native" : "Dawn",
             gesso_get_caps()->adapter.name, (int)info.description.length, info.description.data);
    wgpuAdapterInfoFreeMembers(info);
}

/* ---- Failures ---- */

static void expect_drawing_works(void) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, LEFT_HALF, RED);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, NOTHING);
}

CASE_WITHOUT_DEVICE(webgpu, a_library_that_will_not_do_is_named) {
    static const char variable[] = "GESSO_WEBGPU_LIBRARY";
    const char *before = getenv(variable);
    char *kept = scratch(before ? strlen(before) + 1 : 1);
    memcpy(kept, before ? before : "", before ? strlen(before) : 0);
    setenv(variable, "libnothing.so", true);
    EXPECT_REFUSED(GESSO_ERROR_NO_DEVICE, "libnothing.so loaded", gesso_init(NULL));
    setenv(variable, "libm.so.6", true);
    EXPECT_REFUSED(GESSO_ERROR_NO_DEVICE, "libm.so.6 lacks wgpu", gesso_init(NULL));
    setenv(variable, kept, true);
    start_device((gesso_desc){0});
    expect_drawing_works();
}

CASE(webgpu, a_command_that_it_refuses_is_an_error_and_no_more) {
    WGPUBuffer buffer = gso_wgpu_create_buffer(16, WGPUBufferUsage_CopyDst, "sixteen");
    wgpuCommandEncoderClearBuffer(gso_wgpu_encoder(), buffer, 0, 32);
    EXPECT_REFUSED(GESSO_ERROR_DRIVER, "WebGPU 32 16", gesso_frame_end());
    expect_drawing_works();
    gso_wgpu_destroy_buffer(buffer);
}

static WGPUProcDeviceCreateSampler real_create_sampler;

static WGPUSampler create_bad_sampler(WGPUDevice device, const WGPUSamplerDescriptor *desc) {
    WGPUSamplerDescriptor bad = *desc;
    bad.lodMinClamp = -1;
    return real_create_sampler(device, &bad);
}

CASE(webgpu, an_object_that_it_refuses_is_not_made) {
    const gesso_sampler_desc desc = {.wrap_u = GESSO_WRAP_MIRROR, .label = "mirror"};
    real_create_sampler = wgpuDeviceCreateSampler;
    wgpuDeviceCreateSampler = create_bad_sampler;
    EXPECT_REFUSED(GESSO_ERROR_DRIVER, "sampler mirror -1", gesso_sampler_create(&desc).id);
    wgpuDeviceCreateSampler = real_create_sampler;
    EXPECT(gesso_sampler_create(&desc).id != 0);
}

CASE_WITH(webgpu, a_lost_device_is_replaced, .keep_copies = true) {
    gesso_texture texture = solid_texture(GREEN);
    gesso_texture_request(texture, (gesso_region){0});
    gso_wgpu_note_loss(gso_wgpu_text("it was\n  unplugged"));
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "unplugged", gesso_frame_end());
    EXPECT(gesso_is_lost());
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    EXPECT_FILLED(read_picture(texture), GREEN);
}

/* ---- Limits ---- */

static bool clear_targets(gesso_format format, uint32_t count) {
    gesso_pass_desc desc = {0};
    for (uint32_t i = 0; i < count; i++) {
        desc.color[i].texture = make_target(format, 1, 1);
    }
    return gesso_pass_end(gesso_pass_begin(&desc)) && gesso_finish();
}

CASE_WITH(webgpu, attachments_have_a_limit_in_bytes, .minimum_caps = true) {
    EXPECT(clear_targets(GESSO_FORMAT_RGBA8, 4));
    EXPECT(clear_targets(GESSO_FORMAT_RGBA32F, 2));
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "3 attachments 48 32",
                   clear_targets(GESSO_FORMAT_RGBA32F, 3));
}

static bool measure_in_one_pass(const gesso_query *queries, uint32_t count) {
    gesso_pass pass = begin_clearing(usual_target());
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    for (uint32_t i = 0; i < count; i++) {
        gesso_occlusion_begin(pass, queries[i]);
        draw_area(pass, AREA(i % 3 ? 0 : SIDE, 0, 1, 1), RED);
        gesso_occlusion_end(pass);
    }
    return gesso_pass_end(pass);
}

CASE(webgpu, a_pass_has_a_limit_in_queries) {
    enum { LIMIT = 4096, PASSES = 3 };
    gesso_query *queries = scratch((size_t)PASSES * LIMIT * sizeof *queries);
    for (uint32_t i = 0; i < PASSES * LIMIT; i++) {
        queries[i] = gesso_query_create(&(gesso_query_desc){0});
    }
    for (size_t pass = 0; pass < PASSES; pass++) {
        EXPECT(measure_in_one_pass(queries + pass * LIMIT, LIMIT));
    }
    EXPECT(gesso_finish());
    uint32_t right = 0;
    for (uint32_t i = 0; i < PASSES * LIMIT; i++) {
        uint64_t result = 2;
        right += gesso_query_result(queries[i], &result) && result == (i % LIMIT % 3 != 0);
    }
    EXPECT_EQ(right, PASSES * LIMIT);
    EXPECT_ERROR(GESSO_ERROR_LIMIT, "4096 occlusion", measure_in_one_pass(queries, LIMIT + 1));
}

/* ---- Calls that are saved ---- */

static struct {
    WGPUProcDeviceCreateBindGroup create_group;
    WGPUProcRenderPassEncoderDrawIndexed draw;
    WGPUProcRenderBundleEncoderDrawIndexed record_draw;
    WGPUProcQueueWriteBuffer write;
} real;

static struct counts { uint32_t groups, draws, recorded_draws, writes; } counted;

static WGPUBindGroup create_group(WGPUDevice device, const WGPUBindGroupDescriptor *desc) {
    counted.groups++;
    return real.create_group(device, desc);
}

static void draw(WGPURenderPassEncoder pass, uint32_t count, uint32_t instances, uint32_t first,
                 int32_t base_vertex, uint32_t first_instance) {
    counted.draws++;
    real.draw(pass, count, instances, first, base_vertex, first_instance);
}

static void record_draw(WGPURenderBundleEncoder bundle, uint32_t count, uint32_t instances,
                        uint32_t first, int32_t base_vertex, uint32_t first_instance) {
    counted.recorded_draws++;
    real.record_draw(bundle, count, instances, first, base_vertex, first_instance);
}

static void write_buffer(WGPUQueue queue, WGPUBuffer buffer, uint64_t offset, const void *data,
                         size_t size) {
    counted.writes++;
    real.write(queue, buffer, offset, data, size);
}

/* The next device finds the real functions again. */
static void start_counting(void) {
    real.create_group = wgpuDeviceCreateBindGroup;
    real.draw = wgpuRenderPassEncoderDrawIndexed;
    real.record_draw = wgpuRenderBundleEncoderDrawIndexed;
    real.write = wgpuQueueWriteBuffer;
    wgpuDeviceCreateBindGroup = create_group;
    wgpuRenderPassEncoderDrawIndexed = draw;
    wgpuRenderBundleEncoderDrawIndexed = record_draw;
    wgpuQueueWriteBuffer = write_buffer;
}

static gesso_pass begin_tinted(gesso_texture target, gesso_texture image, rgba tint) {
    const gesso_color color = color_of(tint);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(webgpu_tinted_shader));
    gesso_texture_activate(pass, WEBGPU_TINTED_IMAGE, image, GESSO_DEFAULT_SAMPLER);
    gesso_uniforms_set(pass, WEBGPU_TINTED_TINT, GESSO_BYTES(color));
    counted = (struct counts){0};
    return pass;
}

CASE(webgpu, bind_groups_are_made_once) {
    const gesso_texture images[] = {solid_texture(RED), solid_texture(GREEN)};
    gesso_texture target = usual_target();
    gesso_mesh square = square_mesh();
    start_counting();
    for (int frame = 0; frame < 3; frame++) {
        gesso_pass pass = begin_tinted(target, images[0], WHITE);
        for (uint32_t n = 0; n < CELLS; n++) {
            gesso_texture_activate(pass, WEBGPU_TINTED_IMAGE, images[n % SIDE >= SIDE / 2],
                                   GESSO_DEFAULT_SAMPLER);
            gesso_draw(pass, square, GESSO_BYTES(n));
        }
        EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, GREEN);
        EXPECT_EQ(counted.draws, 2 * SIDE);
        EXPECT_EQ(counted.groups, frame == 0 ? 1 + COUNT_OF(images) : 0);
    }
}

CASE(webgpu, a_long_batch_of_a_bundle_is_recorded_once) {
    const gesso_mesh squares[] = {square_mesh(), square_mesh()};
    gesso_texture target = usual_target();
    gesso_texture white = solid_texture(WHITE);
    gesso_pass recording = gesso_bundle_begin(NULL);
    gesso_pipeline_activate(recording, kept_pipeline(webgpu_tinted_shader));
    for (uint32_t n = 0; n < CELLS; n++) {
        gesso_draw(recording, squares[n % 2], GESSO_BYTES(n));
    }
    gesso_bundle bundle = gesso_bundle_end(recording);
    start_counting();
    for (uint32_t frame = 0; frame < 40; frame++) {
        gesso_pass pass = begin_tinted(target, white, RGBA(frame, 0, 0, 255));
        gesso_bundle_draw(pass, bundle);
        EXPECT_FILLED(end_and_read(pass, target), RGBA(frame, 0, 0, 255));
        EXPECT_EQ(counted.draws, frame == 0 ? CELLS : 0);
        EXPECT_EQ(counted.recorded_draws, frame == 1 ? CELLS : 0);
    }
}

CASE(webgpu, small_fills_of_a_ring_are_one_write) {
    static const float corners[3][2] = {{0, 0}, {2, 0}, {0, 2}};
    start_counting();
    counted = (struct counts){0};
    for (uint32_t n = 0; n < CELLS; n++) {
        gesso_transient(GESSO_BYTES(corners));
    }
    end_frame();
    EXPECT_EQ(counted.writes, 1);
}
