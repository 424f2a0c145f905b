/*
 * A pass while it records. Calls change the `wanted` state and mark it dirty; a draw records the
 * dirty state that its shader reads. While nothing is dirty, draws join the open `run`.
 */
#ifndef GSO_PASS_H
#define GSO_PASS_H

#include "common/attachments.h"
#include "common/buffer.h"
#include "common/mesh.h"
#include "common/sampler.h"
#include "common/segment.h"
#include "common/slots.h"

/* All that gesso_draw needs in order to add one more draw to the last batch. */
typedef struct gso_run {
    uint32_t room;       /* for this many more; 0 while it is closed */
    uint32_t data_size;  /* as the last draw gave it */
    uint32_t stride;     /* of its data in `rows` */
    uint32_t next_index; /* the first instance of a draw that joins */
    uint64_t mesh_id;    /* of the mesh that the last command draws whole */
    gso_array *rows;
    gso_draw *draw;     /* the last command */
    gso_command *batch; /* that it belongs to */
    gso_merge_key key;  /* of the meshes that can join; no mesh has a NULL layout */
} gso_run;

typedef struct gso_uniform_binding {
    size_t offset; /* in the segment's uniforms */
    uint32_t size; /* 0 if unset */
} gso_uniform_binding;

typedef struct gso_texture_binding {
    gso_texture_object *texture;
    gso_sampler_object *sampler;
    uint32_t offers; /* gso_texture_trait bits */
} gso_texture_binding;

/* One of three, or nothing. */
typedef struct gso_storage_binding {
    gso_buffer_part part;
    gso_texture_object *image;
    uint32_t level;
    bool appended;
} gso_storage_binding;

enum {
    GSO_DIRTY_VIEWPORT = 1,
    GSO_DIRTY_SCISSOR = 2,
    GSO_DIRTY_STENCIL_REFERENCE = 4,
    GSO_DIRTY_BLEND_CONSTANT = 8
};

/* A bit for each slot, or each dynamic state. */
typedef struct gso_dirty {
    uint32_t uniforms, textures, storage, dynamic;
} gso_dirty;

#define GSO_ALL_DIRTY ((gso_dirty){UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX})

typedef struct gso_state {
    gso_pipeline_object *pipeline;
    gso_uniform_binding uniforms[GESSO_MAX_UNIFORM_SLOTS];
    gso_texture_binding textures[GESSO_MAX_TEXTURE_SLOTS];
    gso_storage_binding storage[GESSO_MAX_STORAGE_SLOTS];
    gesso_viewport viewport;
    gesso_rect scissor;
    gesso_color blend_constant;
    uint8_t stencil_reference;
} gso_state;

/* What the segment's commands have bound so far, where a dirty bit does not tell. */
typedef struct gso_recorded {
    gso_pipeline_object *pipeline;
    const gso_layout *layout;
    gso_path path;
    const gso_shader *checked_shader; /* the bindings that are not dirty fit it */
    gso_stream_source streams[GESSO_MAX_VERTEX_STREAMS];
    uint32_t strides[GESSO_MAX_VERTEX_STREAMS];
    gso_buffer *indices;
    gesso_index_type index_type;
    bool has_bases;
    int32_t bases[2];
    gso_segment_array rows; /* that the merged path is reading, if `row_stride` is not 0 */
    uint32_t row_stride;
    size_t first_row;
    bool drew_merged; /* the last command is a batch that a draw could still join */
} gso_recorded;

typedef struct gso_pass {
    gso_object object;
    gso_run run;
    uint64_t epoch; /* see queue.h */
    gso_segment *segment;
    gso_dirty dirty;
    gso_recorded recorded;
    gso_state wanted;
    gso_appended appended[GESSO_MAX_STORAGE_SLOTS];
    gso_query_object *query; /* that is counting */
    uint32_t group_depth;
    uint32_t restart_reasons; /* gesso_batch_end bits: why a segment began since the last draw */
    bool passed_marker;
    bool has_drawn;
    bool last_was_direct;
    uint64_t batch_ends[GESSO_BATCH_END_COUNT];
    struct gso_pass *root; /* itself, unless it is a part */
    struct gso_pass *next; /* in the queue, or among its root's parts */

    /* The rest is the root's. */
    bool compute;
    bool started; /* some of it has run */
    bool ended;
    gso_segment *first_segment;
    struct gso_pass *parts;
    atomic_uint open_parts;
    gso_query_object *running_query; /* where the last split fell */
    uint32_t running_groups;
    gso_attachments attachments;
} gso_pass;

/* The start of every call that records. */
static inline gso_pass *gso_enter_pass(const char *call, gesso_pass pass) {
    gso_name_call(call);
    return gso_resolve(GSO_PASS, sizeof(gso_pass), pass.id);
}

/* As that, for a call that needs a render pass, or a compute pass. */
gso_pass *gso_enter_pass_for(const char *call, gesso_pass pass, bool compute);

static inline void gso_close_run(gso_pass *pass) {
    pass->run.room = 0;
}

/* Goes on in a new segment after the current one, for `reason`. */
bool gso_next_segment(gso_pass *pass, gesso_batch_end reason);

/* Frees the pass with its parts, once it has run or at shutdown. */
void gso_pass_free(gso_pass *pass);

#endif
