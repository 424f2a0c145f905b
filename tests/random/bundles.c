/* Steps on bundles. The model draws one by repeating its works in the pass. */
#include "steps.h"

#include <string.h>

static object *new_bundle(void) {
    static void (*const draws[])(object * pass) = {draw_meshes_in, draw_meshes_in, draw_with_in,
                                                   draw_indirect_in};
    object *made = add_object(BUNDLE, 0);
    made->pass.root = made;
    made->pass.bound.leaves = below(LEAVES_SOURCE << 1);
    made->pass.bound.source_words = 1; /* which is all that the pass's is sure to have */
    made->pass.done = record(made, run_nothing);
    say("%s = gesso_bundle_begin()", made->name);
    set_id(made, gesso_bundle_begin(made->name).id);
    for (uint32_t left = between(1, 3); left > 0; left--) {
        draws[below(COUNT_OF(draws))](made);
        change_draw_state(made);
    }
    say("gesso_bundle_end(%s)", made->name);
    set_id(made, gesso_bundle_end(HANDLE(pass, made)).id);
    return made;
}

void record_bundle(void) {
    new_bundle();
}

static work *first_draw(const object *bundle) {
    return bundle->pass.done->next;
}

static bool can_draw(object *pass, const object *bundle) {
    const work *draw = first_draw(bundle);
    while (draw && could_sample(pass, &draw->bound)) {
        draw = draw->next;
    }
    return !draw && first_draw(bundle);
}

static void repeat_draw(object *pass, const work *draw) {
    work *added = record(pass, run_draws);
    const work place = *added;
    *added = *draw;
    added->attached = place.attached;
    added->query = place.query;
    added->next = place.next;
    inherit_bindings(pass, &added->bound);
    model.frame.draws += draw->command_count > 0;
    model.frame.api_draws += draw->command_count;
}

void draw_bundle(void) {
    object *pass = some_pass(RENDERS);
    object *bundle = pick(BUNDLE, 0);
    bundle = bundle ? bundle : new_bundle();
    if (!can_draw(pass, bundle)) {
        return;
    }
    for (const work *draw = first_draw(bundle); draw; draw = draw->next) {
        bind_for_bundle(pass, &draw->bound);
    }
    for (const work *draw = first_draw(bundle); draw; draw = draw->next) {
        repeat_draw(pass, draw);
    }
    mark_used(bundle, pass, false);
    for (const holding *held = bundle->pass.holdings; held; held = held->next) {
        mark_used(held->held, pass, false);
    }
    say("gesso_bundle_draw(%s, %s)", pass->name, bundle->name);
    gesso_bundle_draw(HANDLE(pass, pass), HANDLE(bundle, bundle));
}

void write_bundle(void) {
    enum { MOST_WRITTEN = 3 };
    perhaps_end_parts();
    object *bundle = pick(BUNDLE, WRITABLE);
    work *draw = bundle ? first_draw(bundle) : NULL;
    if (!draw) {
        return;
    }
    uint32_t first = 0;
    for (; draw->next && !one_in(3); first++) {
        draw = draw->next;
    }
    uint8_t *bytes = allocate(MOST_WRITTEN * sizeof draw->data);
    size_t size = 0;
    for (uint32_t left = between(1, MOST_WRITTEN); draw && left > 0; left--, draw = draw->next) {
        gesso_bytes data = choose_data(bundle, draw);
        memcpy(bytes + size, data.data, data.size);
        size += data.size;
    }
    say("gesso_bundle_write(%s, %u, %zu bytes)", bundle->name, first, size);
    succeeded(
        gesso_bundle_write(HANDLE(bundle, to_write(bundle)), first, (gesso_bytes){bytes, size}));
}
