/*
 * What a bundle keeps of the calls that recorded it: its draws, and the changes of state before
 * each. A script says nothing of where meshes lie or how shaders were compiled, so it stays right
 * when those change, and commands can be made from it again.
 */
#ifndef GSO_SCRIPT_H
#define GSO_SCRIPT_H

#include "common/device/holds.h"
#include "common/pass/geometry.h"

typedef struct gso_scripted_draw {
    gso_request request; /* with no supply, which is among the changes */
    size_t changes_end;
    size_t data_end;
} gso_scripted_draw;

/* A pipeline that some draws use, and the slots that the bundle had not set by the first. */
typedef struct gso_pipeline_use {
    gso_pipeline_object *pipeline;
    gso_slots unset;
} gso_pipeline_use;

/* A texture that a shader could sample, and that a pass could draw to. */
typedef struct gso_sampled_target {
    const gso_texture_object *texture;
    const gso_shader *shader;
    uint32_t slot;
} gso_sampled_target;

typedef struct gso_script {
    gso_holder holder;
    _Atomic uint64_t checked_at; /* gso_rearrangements, before all its draws were found valid */
    gso_array draws;             /* gso_scripted_draw */
    gso_array changes;
    gso_array data; /* that of each draw in turn */

    /* What a pass must fit to draw it. */
    gso_array pipelines; /* gso_pipeline_use */
    gso_array targets;   /* gso_sampled_target */
    gso_slots set;
    uint32_t uses; /* of a target, by any of its pipelines */

    uint32_t listed_slots; /* while it is recorded: those whose texture is in `targets` */
} gso_script;

static inline size_t gso_script_length(const gso_script *script) {
    return script->draws.size / sizeof(gso_scripted_draw);
}

/* Where the data of a draw starts, or with the script's length, where that of the last ends. */
static inline size_t gso_script_data_at(const gso_script *script, size_t draw) {
    return draw ? ((const gso_scripted_draw *)script->draws.data)[draw - 1].data_end : 0;
}

bool gso_script_hold(gso_script *script, gso_kind kind, uint64_t id);
bool gso_script_hold_geometry(gso_script *script, const gesso_geometry *geometry);

/*
 * A recording can outlast frames, so it holds an object before it looks up its handle. A bad handle
 * passes, and is reported by that lookup.
 */
static inline bool gso_hold_for(const gso_pass *pass, gso_kind kind, uint64_t id) {
    return !pass->script || gso_script_hold(pass->script, kind, id);
}

static inline bool gso_hold_geometry(const gso_pass *pass, const gesso_geometry *geometry) {
    return !pass->script || gso_script_hold_geometry(pass->script, geometry);
}

/* Checks a draw with the recording's active pipeline, and adds it to its script. */
void gso_script_draw(gso_pass *recording, const gso_request *request, gesso_bytes data);

/* When its recording ends. */
void gso_script_trim(gso_script *script);

/*
 * Checks the draws again if a shader has new code, or a mesh has other indices, since they were.
 * Any thread.
 */
bool gso_check_script(gso_script *script);

/* The state of a script, at one of its draws. The pass has no handle, and starts with no segment.
 */
typedef struct gso_player {
    gso_pass pass;
    gso_supply supply;
    gso_source source;
    gso_draw_plan plan;
    gesso_bytes data;
} gso_player;

bool gso_player_open(gso_player *player);
/* Plans the draw after the last. Its indices are checked only if that is asked for. */
bool gso_play_draw(const gso_script *script, size_t draw, bool checks, gso_player *player);
void gso_player_close(gso_player *player);

/* Under gso_lock. */
void gso_script_free(gso_script *script);

#endif
