/*
 * What a pass records into: plain memory that any thread can fill. A pass is a chain of segments.
 * Each starts with no state, so that a part or a split can come between any two.
 */
#ifndef GSO_SEGMENT_H
#define GSO_SEGMENT_H

#include "common/pass/query.h"
#include "common/pass/state.h"
#include "common/pass/texture_table.h"

/* A segment takes no more draws once one of its arrays is this long. */
enum { GSO_SEGMENT_BYTES = 1 << 20 };

/* An array of gesso_storage_append. It is uploaded as far as it has grown each time it runs. */
typedef struct gso_appended {
    gso_array elements;
    gso_buffer_span room;
    size_t uploaded;
} gso_appended;

typedef enum gso_op {
    GSO_OP_PIPELINE,
    GSO_OP_UNIFORMS,
    GSO_OP_TABLE,
    GSO_OP_DRAW_DATA,
    GSO_OP_TEXTURE,
    GSO_OP_TEXTURE_TABLE,
    GSO_OP_STORAGE,
    GSO_OP_APPENDED,
    GSO_OP_IMAGE,
    GSO_OP_VERTICES,
    GSO_OP_INDICES,
    GSO_OP_VIEWPORT,
    GSO_OP_SCISSOR,
    GSO_OP_STENCIL_REFERENCE,
    GSO_OP_BLEND_CONSTANT,
    GSO_OP_DRAWS,
    GSO_OP_COUNTER, /* of the indirect draw that is the next command */
    GSO_OP_DRAW_INDIRECT,
    GSO_OP_BUNDLE,
    GSO_OP_DISPATCH,
    GSO_OP_DISPATCH_INDIRECT,
    GSO_OP_BEGIN_OCCLUSION,
    GSO_OP_END_OCCLUSION,
    GSO_OP_TIMESTAMP,
    GSO_OP_PUSH_GROUP,
    GSO_OP_POP_GROUP
} gso_op;

typedef struct gso_indirect {
    gso_buffer *buffer;
    size_t offset;
    uint32_t count;
    bool indexed;
    bool copies_bases; /* the shader reads an index that the API gives without its base */
    bool counted;      /* the API reads its counter: see counters.h */
    bool numbered;     /* it reads gl_DrawID, so each command's number goes with those */
    size_t bases;      /* where they were copied to */
} gso_indirect;

static inline uint32_t gso_indirect_stride(bool indexed) {
    return indexed ? sizeof(gesso_indexed_draw_command) : sizeof(gesso_draw_command);
}

typedef enum gso_segment_array {
    GSO_DRAW_DATA, /* rows for instanced attributes */
    GSO_UNIFORMS,
    GSO_TABLES, /* rows for GSO_MERGE_TABLE */
    GSO_DRAWS,  /* gso_draw */
    GSO_COMMANDS,
    GSO_NAMES,
    GSO_AWAITS,    /* gso_await: what must run before the segment does */
    GSO_WORKSPACE, /* for gso_choose_sheets and gso_group_by_mesh */
    GSO_SEGMENT_ARRAYS
} gso_segment_array;

typedef struct gso_batch {
    uint32_t first, count; /* in the segment's draws */
    bool indexed;
    bool merged;
    /* The rest is for a merged batch whose draws can change places. */
    bool any_order;
    gso_segment_array rows;
    uint32_t first_row; /* where instance 0's lies */
    uint32_t row_stride;
} gso_batch;

/* Both layouts of gso_draw have `count`, `instances` and `first` in the same place, but not this.
 */
static inline uint32_t *gso_first_instance(gso_draw *draw, bool indexed) {
    return indexed ? &draw->indexed.first_instance : &draw->plain.first_instance;
}

static inline bool gso_same_range(const gso_draw *one, const gso_draw *other, bool indexed) {
    return one->plain.count == other->plain.count && one->plain.first == other->plain.first &&
           (!indexed || one->indexed.base_vertex == other->indexed.base_vertex);
}

/* The instances of a merged batch, which are the user's draws, are numbered without a gap. */
static inline uint32_t gso_merged_draws(const gso_batch *batch, gso_draw *draws) {
    gso_draw *last = draws + batch->count - 1;
    return *gso_first_instance(last, batch->indexed) + last->plain.instances -
           *gso_first_instance(draws, batch->indexed);
}

/* Members marked "prepared" are filled in just before the command runs. */
typedef struct gso_command {
    gso_op op;
    uint32_t slot;
    union {
        struct {
            gso_pipeline_object *object;
            const gso_layout *layout;
            gso_path path;
            gso_pipeline *variant; /* prepared */
        } pipeline;
        struct {
            size_t offset; /* in one of the segment's arrays */
            uint32_t size; /* or stride */
        } bytes;
        struct {
            gso_recorded_texture bound;
            gso_view *view; /* prepared */
        } texture;
        struct {
            gso_buffer_object *object;
            size_t offset, size;
            bool written;
        } storage;
        gso_appended *appended;
        struct {
            gso_texture_object *object;
            uint32_t level;
            bool written;
            gso_view *view; /* prepared */
        } image;
        struct {
            gso_buffer *buffer;
            size_t offset;
            uint32_t stride;
        } vertices;
        struct {
            gso_buffer *buffer;
            gesso_index_type type;
        } indices;
        gso_batch draws;
        gesso_viewport viewport;
        gesso_rect scissor;
        gesso_color blend_constant;
        gso_indirect indirect;
        struct {
            gso_buffer *buffer, *commands;
            size_t offset, commands_offset;
        } counter;
        gesso_dispatch_command groups;
        gso_query_object *query;
        struct gso_bundle *bundle;
    };
} gso_command;

typedef enum gso_row_place {
    GSO_ROWS_FEW, /* on the host so far: see lease.h */
    GSO_ROWS_ON_HOST,
    GSO_ROWS_LEASED,
    GSO_ROWS_RESIDENT /* its bundle keeps them and its draws on the device, and sets their uploads
                       */
} gso_row_place;

typedef struct gso_segment {
    gso_array arrays[GSO_SEGMENT_ARRAYS];
    size_t copied_bases; /* how many of its indirect commands need that */
    bool has_multi_draw;
    bool has_bundles;
    bool needs_refresh; /* see gso_refresh_textures */
    gso_row_place rows_are;
    uint64_t stamp;           /* of its draws, while its rows are resident: see gso_lasting_draws */
    gso_array host_rows;      /* its own array, while the rows are leased */
    size_t last_row_bytes;    /* that it held when it was last used */
    gso_texture_table *table; /* or NULL */
    gso_recorded recorded;
    struct gso_segment *next;

    gso_buffer_span uploads[GSO_DRAWS + 1]; /* prepared */
    gso_buffer_span table_indices;          /* prepared */

    uint64_t released_at; /* the submission, while it is spare */
} gso_segment;

static inline gso_command *gso_first_command(const gso_segment *segment) {
    return (gso_command *)segment->arrays[GSO_COMMANDS].data;
}

static inline size_t gso_command_count(const gso_segment *segment) {
    return segment->arrays[GSO_COMMANDS].size / sizeof(gso_command);
}

/* An empty segment, or NULL. Any thread. */
gso_segment *gso_segment_take(void);
/* Gives back a whole chain. */
void gso_segments_give(gso_segment *first);
/* Frees one, and sets the link to NULL. */
void gso_segments_free(gso_segment **link);

enum { GSO_LANE_BUCKETS = 256, GSO_MAX_LANES = GSO_LANE_BUCKETS * 3 / 4 };

/* In an any_order pass, the segment that takes one pipeline's draws. */
typedef struct gso_lane {
    const gso_pipeline_object *pipeline;
    gso_segment *segment;
} gso_lane;

/* What a pass or part needs beside its segments. Both are reused from frame to frame. */
typedef struct gso_pass_memory {
    gso_array uniforms[GESSO_MAX_UNIFORM_SLOTS];
    gso_appended appended[GESSO_MAX_STORAGE_SLOTS];
    gso_array awaited; /* a bit for the number of each held job that it has awaited */
    uint32_t lane_count;
    gso_lane lanes[GSO_LANE_BUCKETS];
    struct gso_pass_memory *next;
    uint64_t released_at; /* the submission, while it is spare */
} gso_pass_memory;

/* Empty, or with the uniforms and appended storage of `original`. NULL on failure. */
gso_pass_memory *gso_pass_memory_take(const gso_pass_memory *original);
/* NULL is allowed. */
void gso_pass_memory_give(gso_pass_memory *memory);

void gso_forget_lanes(gso_pass_memory *memory);

/* See modules.h. */
void gso_segments_collect(uint64_t finished);
void gso_segments_close(void);

#endif
