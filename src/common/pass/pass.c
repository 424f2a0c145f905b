/* Beginning, forking and ending passes, and the markers among their draws. */
#include "common/pass/pass.h"

#include "common/pass/awaits.h"
#include "common/pass/queue.h"
#include "common/pass/record.h"

#include <string.h>

enum { MAX_GROUP_DEPTH = 16 };

static void free_pass(gso_object *object) {
    gso_pass *pass = (gso_pass *)object;
    if (pass->first_segment) {
        gso_segments_give(pass->first_segment);
    }
    gso_pass_memory_give(pass->memory);
}

static const gso_class pass_class = {.kind = GSO_PASS, .size = sizeof(gso_pass), .free = free_pass};

static void add_batch_ends(const gso_pass *pass) {
    for (size_t reason = 0; reason < GESSO_BATCH_END_COUNT; reason++) {
        gso_device.stats.batch_ends[reason] += pass->batch_ends[reason];
    }
}

void gso_pass_free(gso_pass *pass) {
    while (pass->parts) {
        gso_pass *part = pass->parts;
        pass->parts = part->next;
        add_batch_ends(part);
        gso_object_free(&part->object);
    }
    add_batch_ends(pass);
    gso_object_free(&pass->object);
}

void gso_pass_abandon(gso_pass *pass) {
    gso_retire_handle(&pass->object);
    gso_object_free(&pass->object);
}

void gso_report_busy(const gso_pass *pass) {
    gso_report(GESSO_ERROR_THREAD,
               "another call is still at work on pass \"%s\": give each thread a part of its own, "
               "from gesso_pass_fork",
               gso_label(&pass->object));
}

void gso_report_kind(const gso_pass *pass, gso_pass_kind taken) {
    const char *label = gso_label(&pass->object);
    if (pass->kind == GSO_RECORDING) {
        gso_report(GESSO_ERROR_MISMATCH,
                   "bundle \"%s\" is being recorded, and takes only pipelines, uniforms, textures, "
                   "storage buffers, draws and gesso_bundle_end",
                   label);
    } else {
        gso_report(GESSO_ERROR_MISMATCH, "pass \"%s\" is no %s", label,
                   taken & GSO_RENDER    ? "render pass"
                   : taken & GSO_COMPUTE ? "compute pass"
                                         : "recording from gesso_bundle_begin");
    }
}

gso_pass *gso_pass_create(gso_pass_kind kind, const char *label) {
    gso_pass_memory *memory = gso_pass_memory_take(NULL);
    gso_pass *pass = memory ? gso_object_create(&pass_class, label) : NULL;
    if (!pass) {
        gso_pass_memory_give(memory);
        return NULL;
    }
    pass->kind = kind;
    pass->root = pass;
    pass->memory = memory;
    return pass;
}

static gso_pass *create_pass(gso_pass_kind kind, const char *label) {
    gso_pass *pass = gso_pass_create(kind, label);
    if (pass && !gso_chain_after(pass, &pass->first_segment)) {
        gso_pass_abandon(pass);
        return NULL;
    }
    return pass;
}

gesso_pass gesso_pass_begin(const gesso_pass_desc *desc) {
    gso_pass *pass = gso_enter_caught_up(__func__) && gso_check_pointer("desc", desc)
                         ? create_pass(GSO_RENDER, desc->label)
                         : NULL;
    if (!pass) {
        return (gesso_pass){0};
    }
    if (!gso_resolve_attachments(desc, &pass->attachments)) {
        gso_pass_abandon(pass);
        return (gesso_pass){0};
    }
    int32_t width = (int32_t)pass->attachments.base.width;
    int32_t height = (int32_t)pass->attachments.base.height;
    pass->any_order = desc->any_order;
    pass->wanted.dynamic.viewport = (gesso_viewport){0, 0, width, height, 0, {1, true}};
    pass->wanted.dynamic.scissor = (gesso_rect){0, 0, width, height};
    gso_queue_add(pass);
    return (gesso_pass){gso_id(&pass->object)};
}

gesso_pass gesso_compute_begin(const char *label) {
    gso_pass *pass = gso_enter(__func__) && gso_check_support("compute", gso_device.caps.compute)
                         ? create_pass(GSO_COMPUTE, label)
                         : NULL;
    if (!pass) {
        return (gesso_pass){0};
    }
    gso_queue_add(pass);
    return (gesso_pass){gso_id(&pass->object)};
}

static bool check_can_fork(const gso_pass *pass) {
    const char *label = gso_label(&pass->object);
    if (pass->root != pass) {
        return gso_fail(GESSO_ERROR_STATE, "this is a part of pass \"%s\"; fork the pass", label);
    }
    return !pass->query || gso_fail(GESSO_ERROR_STATE, "pass \"%s\" is inside query \"%s\"", label,
                                    gso_label(&pass->query->object));
}

static gesso_pass fork_pass(gso_pass *root) {
    gso_pass *part =
        check_can_fork(root) ? gso_object_create(&pass_class, root->object.label) : NULL;
    if (!part) {
        return (gesso_pass){0};
    }
    part->kind = root->kind;
    part->root = root;
    part->epoch = root->epoch;
    part->wanted = root->wanted;
    part->any_order = root->any_order;
    part->memory = gso_pass_memory_take(root->memory);
    /* Each goes in right after this point, so the part's segment lands before the pass's next. */
    gso_segment *fork_point = root->last_segment;
    if (!part->memory || !gso_chain_break(root) || !gso_chain_after(part, &fork_point->next)) {
        gso_pass_abandon(part);
        return (gesso_pass){0};
    }
    gso_queue_add_part(root, part);
    return (gesso_pass){gso_id(&part->object)};
}

gesso_pass gesso_pass_fork(gesso_pass pass) {
    gso_pass *root = gso_enter(__func__) ? gso_enter_pass(__func__, pass, GSO_QUEUED) : NULL;
    if (!root) {
        return (gesso_pass){0};
    }
    gesso_pass part = fork_pass(root);
    gso_leave_pass(root);
    return part;
}

static bool check_can_end(const gso_pass *pass) {
    const char *label = gso_label(&pass->object);
    if (pass->query) {
        return gso_fail(GESSO_ERROR_STATE, "query \"%s\" is still open in pass \"%s\"",
                        gso_label(&pass->query->object), label);
    }
    if (pass->group_depth > 0) {
        return gso_fail(GESSO_ERROR_STATE, "a group is still open in pass \"%s\"", label);
    }
    return pass->open_parts == 0 ||
           gso_fail(GESSO_ERROR_THREAD, "a part of pass \"%s\" has not ended", label);
}

/* A pass that has ended stays claimed. Its root can be freed as soon as a part's count falls. */
bool gesso_pass_end(gesso_pass pass) {
    gso_pass *found = gso_enter_pass(__func__, pass, GSO_QUEUED);
    if (!found) {
        return false;
    }
    if ((found->root == found && !gso_enter_even_if_lost(__func__)) || !check_can_end(found)) {
        gso_leave_pass(found);
        return false;
    }
    gso_close_run(found);
    gso_retire_handle(&found->object);
    if (found->root != found) {
        found->root->open_parts--;
        return true;
    }
    /* Its resolves and discards come after every write so far. */
    bool awaited = !gso_holds_jobs() || gso_await_attachments(found);
    found->ended = true;
    return gso_queue_run() && awaited;
}

static gso_command *add_marker(gso_pass *pass, gso_op op) {
    gso_close_run(pass);
    if (pass->memory->lane_count > 0 && !gso_chain_break(pass)) {
        return NULL;
    }
    gso_command *marker = gso_array_push(&pass->segment->arrays[GSO_COMMANDS], sizeof *marker);
    if (marker) {
        marker->op = op;
        pass->passed_marker = true;
        pass->segment->recorded.drew_merged = false;
    }
    return marker;
}

static void begin_occlusion(gso_pass *pass, gesso_query query) {
    gso_query_object *counter = gso_query_of(query, GESSO_QUERY_OCCLUSION);
    if (!counter) {
        return;
    }
    if (pass->query) {
        gso_report(GESSO_ERROR_STATE, "query \"%s\" is still open",
                   gso_label(&pass->query->object));
        return;
    }
    gso_command *marker = add_marker(pass, GSO_OP_BEGIN_OCCLUSION);
    if (marker) {
        marker->query = counter;
        pass->query = counter;
    }
}

void gesso_occlusion_begin(gesso_pass pass, gesso_query query) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_RENDER)) {
        begin_occlusion(found, query);
    }
}

void gesso_occlusion_end(gesso_pass pass) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_RENDER)) {
        if (!found->query) {
            gso_report(GESSO_ERROR_STATE, "pass \"%s\" has no query to end",
                       gso_label(&found->object));
        } else {
            /* With no memory for the marker it counts on, but the pass can still end. */
            add_marker(found, GSO_OP_END_OCCLUSION);
            found->query = NULL;
        }
    }
}

void gesso_pass_timestamp(gesso_pass pass, gesso_query query) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_QUEUED)) {
        gso_query_object *clock = gso_query_of(query, GESSO_QUERY_TIMESTAMP);
        gso_command *marker = clock ? add_marker(found, GSO_OP_TIMESTAMP) : NULL;
        if (marker) {
            marker->query = clock;
        }
    }
}

bool gso_open_group(uint32_t *depth, const char *name) {
    if (!gso_check_pointer("the name", name)) {
        return false;
    }
    if (*depth == MAX_GROUP_DEPTH) {
        return gso_fail(GESSO_ERROR_LIMIT, "group \"%s\" would nest more than %d deep", name,
                        MAX_GROUP_DEPTH);
    }
    ++*depth;
    return true;
}

bool gso_close_group(uint32_t *depth) {
    if (*depth == 0) {
        return gso_fail(GESSO_ERROR_STATE, "there is no group to end");
    }
    --*depth;
    return true;
}

static void mark_group(gso_pass *pass, const char *name) {
    size_t size = strlen(name) + 1;
    gso_command *marker = add_marker(pass, GSO_OP_PUSH_GROUP);
    gso_array *arrays = pass->segment->arrays;
    char *copy = marker ? gso_array_push(&arrays[GSO_NAMES], size) : NULL;
    if (!copy) {
        arrays[GSO_COMMANDS].size -= marker ? sizeof *marker : 0;
        pass->group_depth--;
        return;
    }
    memcpy(copy, name, size);
    marker->bytes.offset = arrays[GSO_NAMES].size - size;
}

void gesso_pass_group_begin(gesso_pass pass, const char *name) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_QUEUED)) {
        if (gso_open_group(&found->group_depth, name)) {
            mark_group(found, name);
        }
    }
}

void gesso_pass_group_end(gesso_pass pass) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_QUEUED)) {
        if (gso_close_group(&found->group_depth)) {
            add_marker(found, GSO_OP_POP_GROUP);
        }
    }
}
