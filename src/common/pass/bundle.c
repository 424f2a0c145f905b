/* The calls that record, draw, rewrite and destroy bundles. */
#include "common/pass/bundle.h"

#include "common/device/calls.h"
#include "common/pass/awaits.h"
#include "common/pass/binding_checks.h"
#include "common/pass/queue.h"
#include "common/pass/record.h"

#include <stdio.h>
#include <string.h>

static void free_bundle(gso_object *object) {
    gso_bundle *bundle = (gso_bundle *)object;
    gso_free_bundle_segments(bundle);
    gso_script_free(&bundle->script);
}

static size_t unpaced_bytes(const gso_object *object) {
    const gso_script *script = &((const gso_bundle *)object)->script;
    return script->draws.size + script->changes.size + script->data.size;
}

static const gso_class bundle_class = {.kind = GSO_BUNDLE,
                                       .size = sizeof(gso_bundle),
                                       .free = free_bundle,
                                       .unpaced_bytes = unpaced_bytes};

/* The program can write a living object again, but for a destroyed one it must record anew. */
bool gso_bundles_open(void) {
    gso_rearrangements++;
    GSO_EACH_OBJECT (gso_bundle, bundle, GSO_BUNDLE) {
        for (const gso_hold *hold = bundle->script.holder.holds; hold; hold = hold->next) {
            bundle->object.contents_lost |=
                hold->held->contents_lost && !gso_has_handle(hold->held);
        }
    }
    return true;
}

/* ---- Recording ---- */

static gso_pass *begin_recording(const char *label) {
    gso_bundle *bundle = gso_object_create(&bundle_class, label);
    gso_pass *recording = bundle ? gso_pass_create(GSO_RECORDING, label) : NULL;
    if (recording) {
        bundle->script.holder.object = &bundle->object;
        bundle->script.checked_at = gso_rearrangements;
        recording->script = &bundle->script;
        recording->inherited = GSO_ALL_SLOTS;
        recording->begun_elsewhere = !gso_on_device_thread();
    } else if (bundle) {
        gso_object_destroy(&bundle->object);
    }
    return recording;
}

gesso_pass gesso_bundle_begin(const char *label) {
    if (!gso_begin_call(__func__)) {
        return (gesso_pass){0};
    }
    gso_lock();
    gso_pass *recording = begin_recording(label);
    gso_unlock();
    return (gesso_pass){gso_end_creation(recording)};
}

gesso_bundle gesso_bundle_end(gesso_pass recording) {
    if (!gso_begin_even_if_lost(__func__)) {
        return (gesso_bundle){0};
    }
    gso_pass *found = gso_enter_pass(__func__, recording, GSO_RECORDING);
    gso_object *bundle = found ? found->script->holder.object : NULL;
    if (found) {
        gso_script_trim(found->script);
        gso_pass_abandon(found);
    }
    return (gesso_bundle){gso_end_creation(bundle)};
}

bool gso_check_no_recorders(void) {
    gso_lock();
    const gso_pass *pass = gso_next_object(GSO_PASS, NULL);
    while (pass && !pass->begun_elsewhere) {
        pass = gso_next_object(GSO_PASS, pass);
    }
    bool none = !pass || gso_fail(GESSO_ERROR_THREAD,
                                  "another thread is recording bundle \"%s\"; end that first",
                                  gso_label(&pass->object));
    gso_unlock();
    return none;
}

void gesso_bundle_destroy(gesso_bundle bundle) {
    gso_destroy(__func__, &bundle_class, bundle.id);
}

/* ---- Drawing ---- */

/* It adds up the slots that the shaders read from the pass. */
static bool check_pipelines_fit(const gso_pass *pass, const gso_script *script,
                                gso_slots *inherited) {
    const gso_attachments *attachments = &pass->root->attachments;
    const gso_pipeline_use *uses = (const gso_pipeline_use *)script->pipelines.data;
    for (size_t i = 0; i < script->pipelines.size / sizeof *uses; i++) {
        const gso_shader *shader = uses[i].pipeline->shader;
        gso_slots read = gso_slots_read(shader, uses[i].unset);
        if (!gso_check_target_fits(uses[i].pipeline, attachments->target, attachments->allows) ||
            !gso_check_slots(pass, shader, read)) {
            return false;
        }
        inherited->uniforms |= read.uniforms;
        inherited->textures |= read.textures;
        inherited->storage |= read.storage;
    }
    return true;
}

static bool check_no_feedback(const gso_pass *pass, const gso_script *script) {
    const gso_sampled_target *targets = (const gso_sampled_target *)script->targets.data;
    for (size_t i = 0; i < script->targets.size / sizeof *targets; i++) {
        if (targets[i].shader->texture_slots >> targets[i].slot & 1 &&
            gso_draws_to(&pass->root->attachments, targets[i].texture)) {
            char reader[GSO_READER_BYTES];
            snprintf(reader, sizeof reader, "bundle \"%s\"", gso_label(script->holder.object));
            return gso_report_attached(pass, reader, targets[i].texture);
        }
    }
    return true;
}

static bool await_writes(gso_pass *pass, const gso_script *script, gso_slots inherited) {
    bool awaited = gso_await(pass, script->holder.object) && gso_await_slots(pass, inherited);
    for (const gso_hold *hold = script->holder.holds; awaited && hold; hold = hold->next) {
        awaited = gso_await(pass, hold->held);
    }
    return awaited;
}

static void draw_bundle(gso_pass *pass, gso_bundle *bundle) {
    gso_script *script = &bundle->script;
    gso_slots inherited = {0};
    if (gso_script_length(script) > 0 && gso_check_script(script) &&
        check_pipelines_fit(pass, script, &inherited) && check_no_feedback(pass, script) &&
        (!gso_holds_jobs() || await_writes(pass, script, inherited)) &&
        gso_reserve_for_bundle(pass, inherited)) {
        gso_mark_use(&bundle->object, pass->epoch, false);
        gso_record_bundle(pass, bundle, inherited, script->set);
    }
}

void gesso_bundle_draw(gesso_pass pass, gesso_bundle bundle) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_RENDER)) {
        gso_bundle *drawn = gso_resolve(GSO_BUNDLE, sizeof *drawn, bundle.id);
        if (drawn) {
            draw_bundle(found, drawn);
        }
    }
}

/* ---- Rewriting ---- */

/* The first draw from `first` on whose data starts at least `size` bytes after that of `first`. */
static size_t draw_after(const gso_script *script, size_t first, size_t size) {
    size_t start = gso_script_data_at(script, first);
    size_t low = first;
    for (size_t high = gso_script_length(script); low < high;) {
        size_t middle = low + (high - low) / 2;
        if (gso_script_data_at(script, middle) - start < size) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool check_whole_draws(const gso_script *script, uint32_t first, size_t size) {
    const char *label = gso_label(script->holder.object);
    size_t length = gso_script_length(script);
    if (first > length) {
        return gso_fail(GESSO_ERROR_RANGE, "bundle \"%s\" has no draw %u; it has %zu draws", label,
                        first, length);
    }
    size_t start = gso_script_data_at(script, first);
    size_t end = draw_after(script, first, size);
    size_t whole = gso_script_data_at(script, end) - start;
    if (whole < size) {
        return gso_fail(GESSO_ERROR_RANGE,
                        "bundle \"%s\" has %zu bytes of per-draw data from draw %u on, not %zu",
                        label, whole, first, size);
    }
    return whole == size ||
           gso_fail(GESSO_ERROR_SIZE,
                    "%zu bytes from draw %u of bundle \"%s\" end inside the %zu bytes of draw %zu",
                    size, first, label, start + whole - gso_script_data_at(script, end - 1),
                    end - 1);
}

/* It is never streamed, so it runs whole. */
static bool write_data(const gso_job *job, size_t from, size_t to) {
    gso_bundle *bundle = (gso_bundle *)job->object;
    gso_script *script = &bundle->script;
    memcpy(script->data.data + gso_script_data_at(script, job->offset), job->data, to - from);
    gso_follow_script(bundle, job->offset, draw_after(script, job->offset, to - from));
    return true;
}

static bool write_bundle(gesso_bundle handle, uint32_t first, gesso_bytes data) {
    gso_bundle *bundle = gso_resolve_for_call(&bundle_class, handle.id);
    return bundle && gso_check_bytes("data", data) &&
           check_whole_draws(&bundle->script, first, data.size) &&
           gso_write_or_stream(&(gso_job){.run = write_data,
                                          .object = &bundle->object,
                                          .data = data.data,
                                          .size = data.size,
                                          .offset = first},
                               NULL);
}

bool gesso_bundle_write(gesso_bundle bundle, uint32_t first_draw, gesso_bytes data) {
    return gso_begin_call(__func__) && gso_end_call(write_bundle(bundle, first_draw, data));
}
