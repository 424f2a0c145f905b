/* Steps that end things: frames, objects, a sequence and a device. */
#include "steps.h"

enum { MOST_GROUPS = 4 };

static void note_arrivals(void) {
    for (object *found = model.objects; found; found = found->next) {
        if (found->kind == TEXTURE && found->live && !has(found, ARRIVED)) {
            say("gesso_texture_ready(%s)", found->name);
            succeeded(gesso_texture_ready(HANDLE(texture, found)));
        }
        found->may_be_queued = false;
        found->traits |= found->owner == found ? ARRIVED : 0U;
    }
}

static void check_count(const char *what, uint64_t actual, uint64_t least, uint64_t most) {
    if (actual < least || actual > most) {
        fail("the frame had %u %s, but the model from %u to %u", (unsigned)actual, what,
             (unsigned)least, (unsigned)most);
    }
}

static void check_stats(void) {
    gesso_stats stats = gesso_frame_stats();
    gesso_stats expected = model.frame;
    check_count("passes", stats.passes, expected.passes, expected.passes);
    check_count("draws", stats.draws, expected.draws, expected.draws);
    check_count("dispatches", stats.dispatches, expected.dispatches, expected.dispatches);
    check_count("API draws", stats.api_draws,
                device.desc.no_merge ? expected.draws : expected.draws > 0, expected.api_draws);
}

void end_frame(void) {
    end_all_passes();
    say("gesso_frame_end()");
    succeeded(gesso_frame_end());
    note_arrivals();
    if (!model.frame_lost) {
        check_stats();
    }
    model.frame = (gesso_stats){0};
    model.frame_lost = false;
}

static void finish(void) {
    say("gesso_finish()");
    succeeded(gesso_finish());
    note_arrivals();
    check_queries();
}

void poll_or_finish(void) {
    end_all_passes();
    if (one_in(2)) {
        finish();
        return;
    }
    say("gesso_poll()");
    succeeded(gesso_poll());
    note_arrivals();
}

static void end_group(void) {
    say("gesso_group_end()");
    gesso_group_end();
    model.groups--;
}

void toggle_group(void) {
    end_all_passes();
    if (model.groups == MOST_GROUPS || (model.groups && one_in(2))) {
        end_group();
        return;
    }
    say("gesso_group_begin()");
    gesso_group_begin("group");
    model.groups++;
}

void destroy(object *found) {
    say("gesso_%s_destroy(%s)", kind_names[found->kind], found->name);
    switch (found->kind) {
    case BUFFER:
        gesso_buffer_destroy(HANDLE(buffer, found));
        break;
    case MESH:
        gesso_mesh_destroy(HANDLE(mesh, found));
        break;
    case TEXTURE:
        gesso_texture_destroy(HANDLE(texture, found));
        break;
    case SAMPLER:
        gesso_sampler_destroy(HANDLE(sampler, found));
        break;
    case BUNDLE:
        gesso_bundle_destroy(HANDLE(bundle, found));
        break;
    case READBACK:
        gesso_readback_destroy(HANDLE(readback, found));
        break;
    default:
        gesso_query_destroy(HANDLE(query, found));
        break;
    }
    retire(found);
}

static void request_contents(const object *found) {
    if (found->kind == TEXTURE) {
        request_all_of(found);
    } else if (found->kind == BUFFER && has(found, READABLE)) {
        request_buffer(found, 0, found->buffer.size);
    }
}

static object *doomed;

static void destroy_doomed(void) {
    destroy(doomed);
}

void destroy_object(void) {
    static const kind kinds[] = {MESH,   MESH,    MESH,     TEXTURE, TEXTURE, TEXTURE,
                                 BUFFER, SAMPLER, READBACK, QUERY,   BUNDLE};
    object *found = pick(kinds[below(COUNT_OF(kinds))], 0);
    if (!found) {
        return;
    }
    if (one_in(2)) {
        request_contents(found);
    }
    doomed = found;
    if (one_in(2)) {
        run_elsewhere(destroy_doomed);
    } else {
        destroy_doomed();
    }
    /* What takes its place must not disturb the work that still uses it. */
    if (found->kind == MESH && one_in(2)) {
        create_mesh();
    } else if (found->kind == TEXTURE && one_in(2)) {
        create_texture();
    }
}

void end_sequence(void) {
    end_all_passes();
    stop_bystanders();
    for (const object *found = model.objects; found; found = found->next) {
        if (found->live) {
            request_contents(found);
        }
    }
    finish();
    for (object *found = model.objects; found; found = found->next) {
        if (found->live && found->kind == READBACK) {
            take_readback(found);
        }
    }
    for (object *found = model.objects; found; found = found->next) {
        if (found->live && found->kind != PIPELINE) {
            destroy(found);
        }
    }
    while (model.groups) {
        end_group();
    }
    end_frame();
    forget_objects();
}

void shut_down(void) {
    end_parts();
    stop_bystanders();
    close_device();
}
