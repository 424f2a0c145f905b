/* Bind groups and their layouts. shader_blob.h says where each slot lies. */
#ifndef GSO_WEBGPU_BINDINGS_H
#define GSO_WEBGPU_BINDINGS_H

#include "internal.h"

#include "common/base/map.h"

enum { GSO_WGPU_MAX_BINDINGS = 2 * GESSO_MAX_TEXTURE_SLOTS + GESSO_MAX_STORAGE_SLOTS };

/* ---- layouts.c ---- */

/* Equal layouts are one object, which lasts as long as the device. */
typedef struct gso_wgpu_layout {
    WGPUBindGroupLayout handle;
    gso_map_link link;
    uint32_t count;
    WGPUBindGroupLayoutEntry entries[]; /* for uniforms, in the order of their slots */
} gso_wgpu_layout;

/* Each is NULL, with an error, on failure. */
const gso_wgpu_layout *gso_wgpu_uniform_layout(const gso_program *program);
const gso_wgpu_layout *gso_wgpu_resource_layout(const gso_program *program,
                                                uint32_t unfilterable_slots);
void gso_wgpu_stop_layouts(void);

/* ---- bind_groups.c ---- */

/* What is active in each slot. */
typedef struct gso_wgpu_bindings {
    gso_buffer_span uniforms[GSO_UNIFORM_SLOTS];
    gso_sampled textures[GESSO_MAX_TEXTURE_SLOTS];
    gso_buffer_span storage[GESSO_MAX_STORAGE_SLOTS];
    gso_view *images[GESSO_MAX_STORAGE_SLOTS];
} gso_wgpu_bindings;

/*
 * These last until the submission is sent, and are NULL, with an error, on failure. Uniforms are
 * bound from the start of their buffers, and need dynamic offsets.
 */
WGPUBindGroup gso_wgpu_bind_group(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active);
/* After each submission: lets go of those that have long been unused. */
void gso_wgpu_age_bind_groups(void);
void gso_wgpu_stop_bind_groups(void);

#endif
