/*
 * A pass while it records. Calls change the `wanted` state and mark it dirty; a draw records the
 * dirty state that its shader reads. While nothing is dirty, draws join the open `run`. A change of
 * state pauses the run, and the next draw resumes it if that is all that has changed.
 */
#ifndef GSO_PASS_H
#define GSO_PASS_H

#include "common/base/slots.h"
#include "common/device/device.h"
#include "common/pass/attachments.h"
#include "common/pass/segment.h"

/*
 * All that gesso_draw needs in order to add one more draw to the last batch. While it is open, it
 * alone knows how far the rows and the draw commands have come: closing it tells the segment.
 */
typedef struct gso_run {
    _Atomic uint64_t checked_at; /* gso_interruptions before its last draw was checked */
    uint64_t mesh_id;            /* of the mesh that the last command draws whole */
    size_t data_size;            /* as the last draw gave it */
    uint32_t instance;           /* of the next draw */
    uint32_t instance_end;       /* `room_end` while it is open, and otherwise `instance` */
    uint32_t room_end;
    uint8_t *row; /* of the next draw */
    uint32_t stride;
    uint32_t copied_size; /* of the data: none, if no stage reads it */
    gso_texture_row textures;
    bool has_textures;
    bool takes_restarts;
    bool only_meshes; /* can join it: any other change needs new bases, or a check of storage */
    uint32_t per_draw_slots;       /* the texture slots that can change; none while it is closed */
    const uint8_t *texture_places; /* of those, in `textures` */

    gso_draw *draw;         /* the last command */
    gso_draw *last_draw;    /* that there is room for */
    uint32_t draw_instance; /* the first of the last command */
    uint32_t instance_word; /* where a command has that */
    gso_merge_key key;      /* of the meshes that can join; with no layout, none can */
    gso_array *rows;
    gso_batch *batch; /* NULL while it is closed */
} gso_run;

/* As bits, so that a call can name those that it takes. */
typedef enum gso_pass_kind {
    GSO_RENDER = 1,
    GSO_COMPUTE = 2,
    GSO_RECORDING = 4, /* of a bundle. It is in no queue, and has no target. */
    GSO_DRAWING = GSO_RENDER | GSO_RECORDING,
    GSO_QUEUED = GSO_RENDER | GSO_COMPUTE,
    GSO_ANY_PASS = GSO_QUEUED | GSO_RECORDING
} gso_pass_kind;

typedef struct gso_pass {
    gso_object object;
    gso_run run;
    uint64_t epoch; /* see queue.h */
    gso_segment *segment;
    gso_segment *last_segment;
    gso_pass_memory *memory;
    atomic_bool busy; /* a call is at work on it */
    bool any_order;
    gso_pass_kind kind;
    struct gso_script *script; /* if its draws are only to be noted there */
    gso_slots inherited; /* what a bundle has not set, and takes from the pass that draws it */
    gso_slots dirty;     /* where the wanted state may differ from the recorded */
    const gso_shader *checked_shader; /* the bindings that are not dirty fit it */
    gso_wanted wanted;
    gso_query_object *query; /* that is counting */
    uint32_t group_depth;
    uint32_t restart_reasons; /* gesso_batch_end bits: why a segment began since the last draw */
    bool passed_marker;
    bool has_drawn;
    bool last_was_direct;
    bool last_went_alone;    /* on the direct path, though it could have begun a batch */
    uint32_t draws_in_state; /* since a draw last had to change the state */
    uint64_t batch_ends[GESSO_BATCH_END_COUNT];
    struct gso_pass *root; /* itself, unless it is a part */
    struct gso_pass *next; /* in the queue, or among its root's parts */

    /* The rest is the root's. */
    bool begun_elsewhere; /* than on the device thread, as only a recording can be */
    bool started;         /* some of it has run */
    bool ended;
    gso_segment *first_segment;
    struct gso_pass *parts;
    atomic_uint open_parts;
    gso_query_object *running_query; /* where the last split fell */
    uint32_t running_groups;
    bool has_pipeline; /* while it runs */
    bool lost_draws;   /* to a pipeline that could not be built */
    gso_attachments attachments;
} gso_pass;

void gso_report_busy(const gso_pass *pass);

/* Only an exchange is sure to see another thread, and it costs too much to make without debug. */
static inline bool gso_claim_pass(gso_pass *pass) {
    if (gso_device.desc.debug) {
        return !atomic_exchange_explicit(&pass->busy, true, memory_order_acquire);
    }
    bool busy = atomic_load_explicit(&pass->busy, memory_order_relaxed);
    if (!busy) {
        atomic_store_explicit(&pass->busy, true, memory_order_relaxed);
    }
    return !busy;
}

void gso_report_kind(const gso_pass *pass, gso_pass_kind taken);

/* The start of every call that records. */
static inline gso_pass *gso_enter_pass(const char *call, gesso_pass pass, gso_pass_kind taken) {
    gso_name_call(call);
    gso_pass *found = gso_resolve(GSO_PASS, sizeof(gso_pass), pass.id);
    if (found && !(found->kind & taken)) {
        gso_report_kind(found, taken);
        return NULL;
    }
    if (found && !gso_claim_pass(found)) {
        gso_report_busy(found);
        return NULL;
    }
    return found;
}

/* The end of those calls. */
static inline void gso_leave_pass(gso_pass *pass) {
    atomic_store_explicit(&pass->busy, false, memory_order_release);
}

/* Runs its body, which must not return, with the pass that was entered, if any. Then leaves it. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `pass` is a name to declare. */
#define GSO_WITH_PASS(pass, entered) \
    for (gso_pass *pass = (entered); pass; gso_leave_pass(pass), pass = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */

void gso_settle_run(gso_pass *pass);

/* It comes before anything else reads or changes the pass's segment. */
static inline void gso_close_run(gso_pass *pass) {
    if (pass->run.batch) {
        gso_settle_run(pass);
    }
}

/* For a change of the wanted state. No draw joins the run until resume.c has recorded that.
 */
static inline void gso_pause_run(gso_pass *pass) {
    pass->run.instance_end = pass->run.instance;
}

/* A root with no segment yet. Off the device thread, the caller holds gso_lock. */
gso_pass *gso_pass_create(gso_pass_kind kind, const char *label);
/* Makes the handle stale and frees it, for one that is in no queue. */
void gso_pass_abandon(gso_pass *pass);
/* Frees the pass with its parts, once it has run or at shutdown. */
void gso_pass_free(gso_pass *pass);

/* Check and count the nesting of groups, around passes or inside one. */
bool gso_open_group(uint32_t *depth, const char *name);
bool gso_close_group(uint32_t *depth);

#endif
