/* Bind groups and their layouts. shader_blob.h says where each slot lies. */
#ifndef GSO_WEBGPU_BINDINGS_H
#define GSO_WEBGPU_BINDINGS_H

#include "internal.h"

#include "common/base/map.h"

enum { GSO_WGPU_MAX_BINDINGS = 2 * GESSO_MAX_TEXTURE_SLOTS + GESSO_MAX_STORAGE_SLOTS };

/* ---- layouts.c ---- */

/* Equal layouts are one object. Few must outlast their pipelines, as Dawn sets memory aside for
 * each. */
typedef struct gso_wgpu_layout {
    WGPUBindGroupLayout handle;
    gso_wgpu_id id;
    size_t users;
    gso_map_link link;
    uint32_t count;
    WGPUBindGroupLayoutEntry entries[]; /* for uniforms, in the order of their slots */
} gso_wgpu_layout;

/* Each is NULL, with an error, on failure. */
gso_wgpu_layout *gso_wgpu_uniform_layout(const gso_program *program);
gso_wgpu_layout *gso_wgpu_resource_layout(const gso_program *program, uint32_t unfilterable_slots);
/* Once for each that those have given. NULL is allowed. */
void gso_wgpu_release_layout(gso_wgpu_layout *layout);

/* ---- bind_groups.c ---- */

/* What is active in each slot. */
typedef struct gso_wgpu_bindings {
    gso_buffer_span uniforms[GSO_UNIFORM_SLOTS];
    gso_sampled textures[GESSO_MAX_TEXTURE_SLOTS];
    gso_buffer_span storage[GESSO_MAX_STORAGE_SLOTS];
    gso_view *images[GESSO_MAX_STORAGE_SLOTS];
} gso_wgpu_bindings;

/* Uniforms are bound from the start of their buffers, and need dynamic offsets. */
WGPUBindGroup gso_wgpu_create_group(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active);

typedef struct gso_wgpu_group {
    WGPUBindGroup handle;
    gso_wgpu_id id; /* 0 if it lasts only until the next is asked for */
} gso_wgpu_group;

/* As that, from the cache where it can be. A fault in it comes to light with the submission. */
gso_wgpu_group gso_wgpu_group_for(const gso_wgpu_layout *layout, const gso_wgpu_bindings *active);
void gso_wgpu_stop_bind_groups(void);

/* ---- bundles.c ---- */

typedef struct gso_wgpu_geometry {
    gso_buffer_span streams[GSO_VERTEX_STREAMS]; /* with no size */
    const gso_buffer *indices;
    WGPUIndexFormat index_format;
} gso_wgpu_geometry;

/* All that a batch is drawn with. */
typedef struct gso_wgpu_batch_state {
    const gso_pipeline *pipeline;
    const gso_wgpu_build *build;
    const gso_wgpu_bindings *bindings;
    const gso_wgpu_geometry *geometry;
} gso_wgpu_batch_state;

/* Draws it by a render bundle, after which the pass has nothing set; or else returns false. */
bool gso_wgpu_draw_bundled(const gso_wgpu_batch_state *state, const gso_lasting_draws *draws);

#endif
