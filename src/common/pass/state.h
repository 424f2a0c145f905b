/* The state of a pass: what the program has set, and what a segment's commands have bound. */
#ifndef GSO_STATE_H
#define GSO_STATE_H

#include "common/buffer/buffer.h"
#include "common/buffer/mesh.h"
#include "common/shader/pipeline.h"
#include "common/texture/sampler.h"
#include "common/texture/sheets.h"

#include <string.h>

typedef struct gso_texture_binding {
    gso_texture_object *texture;
    gso_sampler_object *sampler;
    uint32_t offers; /* gso_texture_trait bits */
    bool default_sampler;
} gso_texture_binding;

/* One of three, or nothing. */
typedef struct gso_storage_binding {
    gso_buffer_part part;
    gso_texture_object *image;
    uint32_t level;
    bool appended;
} gso_storage_binding;

typedef struct gso_dynamic_state {
    gesso_viewport viewport;
    gesso_rect scissor;
    gesso_color blend_constant;
    uint8_t stencil_reference;
    uint64_t version; /* rises with each change */
} gso_dynamic_state;

/* What the program has set. The uniforms' bytes are in the pass's memory. */
typedef struct gso_wanted {
    gso_pipeline_object *pipeline;
    uint64_t uniform_versions[GESSO_MAX_UNIFORM_SLOTS]; /* 0 if unset */
    gso_texture_binding textures[GESSO_MAX_TEXTURE_SLOTS];
    gso_storage_binding storage[GESSO_MAX_STORAGE_SLOTS];
    gso_dynamic_state dynamic;
} gso_wanted;

/* A part of that state: a bit for each slot. */
typedef struct gso_slots {
    uint32_t uniforms, textures, storage;
    uint32_t dynamic; /* the bits below */
} gso_slots;

enum {
    GSO_VIEWPORT = 1,
    GSO_SCISSOR = 2,
    GSO_STENCIL_REFERENCE = 4,
    GSO_BLEND_CONSTANT = 8,
    GSO_DYNAMIC_STATES = 15
};

#define GSO_ALL_SLOTS ((gso_slots){UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX})

/* Those that the shader reads, of `among`. */
static inline gso_slots gso_slots_read(const gso_shader *shader, gso_slots among) {
    return (gso_slots){shader->uniform_slots & among.uniforms,
                       shader->texture_slots & among.textures,
                       shader->storage_slots & among.storage, among.dynamic};
}

static inline gso_slots gso_other_slots(gso_slots slots) {
    return (gso_slots){~slots.uniforms, ~slots.textures, ~slots.storage, ~slots.dynamic};
}

typedef struct gso_recorded_uniforms {
    uint64_t version;
    uint32_t offset; /* in the segment's uniforms */
    uint32_t size;
} gso_recorded_uniforms;

/* A texture as it is, a texture as an array of one layer, or a sheet. */
typedef struct gso_recorded_texture {
    gso_texture_object *texture;
    gso_sheet *sheet;
    gso_sampler *sampler;
    bool layered;
} gso_recorded_texture;

/* For each per_draw slot in turn, its texture's index: the last row of a merged draw's data. */
typedef struct gso_texture_row {
    uint32_t indices[GSO_MAX_PER_DRAW_TEXTURES];
} gso_texture_row;

/* What a segment's commands have bound so far. All zero is nothing. */
typedef struct gso_recorded {
    gso_pipeline_object *pipeline;
    const gso_layout *layout;
    gso_path path;
    uint32_t streams_read; /* of that layout, by that pipeline */
    gso_recorded_uniforms uniforms[GESSO_MAX_UNIFORM_SLOTS];
    gso_recorded_texture textures[GESSO_MAX_TEXTURE_SLOTS];
    gso_storage_binding storage[GESSO_MAX_STORAGE_SLOTS];
    gso_dynamic_state dynamic;
    bool has_dynamic_state;
    bool has_texture_table;
    gso_stream_source streams[GESSO_MAX_VERTEX_STREAMS];
    uint32_t strides[GESSO_MAX_VERTEX_STREAMS];
    gso_buffer *indices;
    gesso_index_type index_type;
    bool has_bases;
    int32_t bases[2];

    /* Where the merged path is reading its rows, if `row_stride` is not 0. */
    uint32_t row_stride;
    bool rows_in_table;
    size_t first_row;
    uint32_t next_instance;        /* of the next merged draw, which is also its row */
    gso_texture_row last_textures; /* of the last draw command */
    bool drew_merged;              /* the last command is a batch that a draw could still join */
    gso_merge_key key;             /* of the run that drew it */
} gso_recorded;

static inline bool gso_same_texture(const gso_recorded_texture *one,
                                    const gso_recorded_texture *other) {
    return one->texture == other->texture && one->sheet == other->sheet &&
           one->sampler == other->sampler && one->layered == other->layered;
}

static inline bool gso_same_storage(const gso_storage_binding *one,
                                    const gso_storage_binding *other) {
    return one->part.buffer == other->part.buffer &&
           one->part.span.offset == other->part.span.offset &&
           one->part.span.size == other->part.span.size && one->image == other->image &&
           one->level == other->level && one->appended == other->appended;
}

static inline bool gso_same_viewport(const gesso_viewport *one, const gesso_viewport *other) {
    return one->x == other->x && one->y == other->y && one->width == other->width &&
           one->height == other->height && one->min_depth == other->min_depth &&
           one->max_depth.value == other->max_depth.value;
}

static inline bool gso_same_rect(gesso_rect one, gesso_rect other) {
    return memcmp(&one, &other, sizeof one) == 0;
}

static inline bool gso_same_color(gesso_color one, gesso_color other) {
    return one.r == other.r && one.g == other.g && one.b == other.b && one.a == other.a;
}

#endif
