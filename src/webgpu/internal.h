/* What the files of this backend share. */
#ifndef GSO_WEBGPU_INTERNAL_H
#define GSO_WEBGPU_INTERNAL_H

#include "platform.h"
#include "quirks.h"

/* ---- adapters.c, device.c ---- */

typedef struct gso_wgpu_context {
    WGPUInstance instance;
    WGPUAdapter adapter; /* the one that started */
    WGPUDevice device;
    WGPUQueue queue;
    uint32_t features; /* a bit for each standard WGPUFeatureName that the device has */
    WGPULimits limits;
    bool debug;
    uint64_t submissions_sent;
    gso_wgpu_id last_id;
    uintptr_t devices_made; /* which tells a callback whether its device is still the present one */
} gso_wgpu_context;

extern gso_wgpu_context gso_wgpu;

static inline bool gso_wgpu_has(WGPUFeatureName feature) {
    return gso_wgpu.features >> feature & 1;
}

static inline gso_wgpu_id gso_wgpu_new_id(void) {
    return ++gso_wgpu.last_id;
}

/* Of text that ends in a zero, or of NULL. */
static inline WGPUStringView gso_wgpu_text(const char *text) {
    return (WGPUStringView){text, text ? strlen(text) : 0};
}

/* As much as fits, with a zero after it. */
void gso_wgpu_copy_text(char *to, size_t room, WGPUStringView text);

/* Until a callback of the future has set `done`. */
void gso_wgpu_await(WGPUFuture future, const bool *done);

/* ---- errors.c ---- */

/* Has a device tell its errors and its loss to the functions below. */
void gso_wgpu_listen(WGPUDeviceDescriptor *device);
void gso_wgpu_note_loss(WGPUStringView why);
bool gso_wgpu_is_lost(void);
bool gso_wgpu_has_error(void);

/*
 * Reports the error that WebGPU has told since the last check, as a failure to do `action`. A
 * browser tells it later, so there a later check finds it. `label` may be NULL.
 */
bool gso_wgpu_check(const char *action, const char *label);

/* Around the making of a resource, so that a large one's lack of memory is known at once. */
void gso_wgpu_begin_allocation(uint64_t size);
bool gso_wgpu_end_allocation(const char *action, const char *label);

/* ---- caps.c, formats.c ---- */

void gso_wgpu_describe_device(gso_device_info *info);

WGPUTextureFormat gso_wgpu_format(gesso_format format);
gesso_format_features gso_wgpu_format_features(gesso_format format);
bool gso_wgpu_resolves(gesso_format format);
/* Refuses colour attachments that together take more bytes than the device allows. */
bool gso_wgpu_check_target_bytes(const gso_target_formats *formats);

/* ---- submit.c ---- */

/* For a command outside passes. It ends the compute pass that dispatches have left open. */
WGPUCommandEncoder gso_wgpu_encoder(void);
WGPUComputePassEncoder gso_wgpu_compute_pass(void);
/* For commands that run before all the others of the submission, and after the rings are filled. */
WGPUCommandEncoder gso_wgpu_early_encoder(void);
void gso_wgpu_stop_submissions(void);

bool gso_wgpu_create_readable(gso_wgpu_readable *readable, size_t size);
void gso_wgpu_destroy_readable(gso_wgpu_readable *readable);
/* Before a copy to it. Its bytes can be had once this submission has finished. */
void gso_wgpu_read_into(gso_wgpu_readable *readable);
/* NULL, with an error, on failure. */
const uint8_t *gso_wgpu_bytes_read(gso_wgpu_readable *readable);
void gso_wgpu_unmap(gso_wgpu_readable *readable);

/* ---- buffer.c, rings.c, texture.c, view.c ---- */

/* What WebGPU asks of a copy between buffers, and of the rows of texels in a buffer, in bytes. */
enum { GSO_WGPU_WORD = 4, GSO_WGPU_ROW_ALIGNMENT = 256 };

/* NULL, with an error, on failure. */
WGPUBuffer gso_wgpu_create_buffer(size_t size, WGPUBufferUsage usage, const char *label);
void gso_wgpu_destroy_buffer(WGPUBuffer buffer);
void gso_wgpu_stop_buffers(void);

void gso_wgpu_send_rings(void);
/* Drops what a lost device has left unsent. */
void gso_wgpu_forget_ring(WGPUBuffer ring);

/* Where a box lies in a buffer. Its layers follow each other with no gap. */
typedef struct gso_wgpu_rows {
    WGPUBuffer buffer;
    size_t offset, pitch;
} gso_wgpu_rows;

void gso_wgpu_copy_to_rows(gso_wgpu_rows target, const gso_texture *source, const gso_box *box);

WGPUTextureViewDimension gso_wgpu_dimension(gesso_texture_kind kind);
WGPUCompareFunction gso_wgpu_compare(gesso_compare compare);

/* ---- program.c ---- */

/* NULL, with an error, on failure. */
WGPUShaderModule gso_wgpu_create_module(const char *wgsl, const char *label);
/* The fragment stage as the pipeline can have it. NULL, with an error, on failure. */
WGPUShaderModule gso_wgpu_fragment_module(const gso_pipeline *pipeline);
void gso_wgpu_stop_programs(void);

/* ---- pipeline.c ---- */

static inline bool gso_wgpu_draws_strips(const gso_pipeline *pipeline) {
    return pipeline->topology == GESSO_TRIANGLE_STRIP || pipeline->topology == GESSO_LINE_STRIP;
}

/* NULL, with an error, if it cannot be built. */
const gso_wgpu_build *gso_wgpu_build_for(gso_pipeline *pipeline, gso_wgpu_usage usage);

/* ---- pass.c, query.c ---- */

/* The render pass that is open, or NULL. */
extern WGPURenderPassEncoder gso_wgpu_pass;
extern bool gso_wgpu_pass_only_reads_depth;

/* The name of the innermost debug group, or none. */
WGPUStringView gso_wgpu_group_name(void);
void gso_wgpu_stop_groups(void);

bool gso_wgpu_start_queries(void);
WGPUQuerySet gso_wgpu_occlusion_set(void);
/* After a render pass: takes what its queries have measured. */
void gso_wgpu_resolve_queries(void);
void gso_wgpu_stop_queries(void);

/* ---- draw.c ---- */

/* For an encoder that has nothing set. */
void gso_wgpu_forget_state(void);

#endif
