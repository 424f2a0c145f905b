#include "common/shader/warming.h"

#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/shader/fit.h"
#include "os/os.h"

enum { STEP_NS = 2 * 1000 * 1000 };

/* One variant that has been asked for. It holds a reference to its pipeline. */
typedef struct warming {
    gso_pipeline_object *pipeline;
    const gso_layout *layout;
    const gso_target *target;
    bool merged;
    gso_variant *variant; /* while `task` builds it */
    gso_task task;
    struct warming *next;
} warming;

/* The oldest first. Any thread adds to it, so the links are under gso_lock. */
static warming *first;
static warming **end = &first;

/* The shader can be replaced before a warming starts, so its path is chosen only then. */
static gso_variant_key key_of(const warming *wanted) {
    const gso_shader *shader = wanted->pipeline->shader;
    bool merged = wanted->merged && gso_can_merge(shader, wanted->layout);
    return (gso_variant_key){wanted->pipeline, wanted->layout, wanted->target,
                             merged ? shader->merged_path : GSO_PATH_DIRECT};
}

static bool build_now(const warming *wanted) {
    gso_variant_key key = key_of(wanted);
    return gso_variant_of(wanted->pipeline, key.layout, key.path, key.target) != NULL;
}

static bool build_pipeline(void *pipeline) {
    return gso_create_api_pipeline(pipeline);
}

static void end_task(warming *wanted, bool (*end_it)(gso_task *task)) {
    gso_adopt_variant(wanted->pipeline, wanted->variant, end_it(&wanted->task));
    wanted->variant = NULL;
}

/* Its own programs read the shader's blob as they build, and that may be freed before them. */
static void abandon(gso_pipeline_object *pipeline) {
    if (pipeline->specialisation) {
        gso_finish_programs(pipeline->shader, &pipeline->specialisation->programs);
    }
}

/* True once there is no more to do, whether it was built or not. */
static bool advance(warming *wanted, bool waits) {
    gso_variant_key key = key_of(wanted);
    if (!wanted->variant) {
        if (!gso_has_handle(&wanted->pipeline->object)) {
            abandon(wanted->pipeline);
            return true;
        }
        gso_programs *programs = gso_programs_of(wanted->pipeline);
        if (!programs || gso_find_variant(&key)) {
            return true;
        }
        if (!waits && !gso_advance_program(wanted->pipeline->shader, programs, key.path)) {
            return false;
        }
        if (waits || !gso_device.traits.builds_pipelines_aside) {
            build_now(wanted);
            return true;
        }
        wanted->variant = gso_describe_variant(wanted->pipeline, &key);
        if (wanted->variant) {
            gso_start_task(&wanted->task, build_pipeline, &wanted->variant->base);
        }
    } else if (waits || gso_task_can_finish(&wanted->task)) {
        end_task(wanted, gso_finish_task);
    }
    return !wanted->variant;
}

static warming *warming_at(warming *const *link) {
    gso_lock();
    warming *found = *link;
    gso_unlock();
    return found;
}

static void remove_warming(warming **link) {
    gso_lock();
    warming *done = *link;
    *link = done->next;
    end = done->next ? end : link;
    done->pipeline->warmings--;
    gso_release(&done->pipeline->object);
    gso_unlock();
    gesso_free(done);
}

/* On a lost device they all wait for the next one. */
static void advance_from(warming **link, bool waits, uint64_t duration) {
    const char *call = gso_name_call("gesso_pipeline_warm");
    uint64_t start = gso_clock_ns();
    for (warming *next = warming_at(link); next && !gso_get_loss(); next = warming_at(link)) {
        if (advance(next, waits) && !gso_get_loss()) {
            remove_warming(link);
        } else {
            link = &next->next;
        }
        if (gso_clock_ns() - start > duration) {
            break;
        }
    }
    gso_name_call(call);
}

void gso_advance_warming(void) {
    advance_from(&first, false, STEP_NS);
}

/* All are started first, so that they are built side by side. */
void gso_finish_warming(void) {
    advance_from(&first, false, UINT64_MAX);
    advance_from(&first, true, UINT64_MAX);
}

void gso_warming_close(void) {
    for (warming *pending = first; pending; pending = pending->next) {
        if (pending->variant) {
            end_task(pending, gso_cancel_task);
        }
    }
}

/* Their pipelines have been freed. */
void gso_warming_stop(void) {
    while (first) {
        warming *pending = first;
        first = pending->next;
        gesso_free(pending);
    }
    end = &first;
}

/* ---- The program's calls ---- */

static bool check_warm_format(gesso_format format, bool depth, uint32_t samples) {
    if (!gso_check_enum("a format", format, GESSO_FORMAT_COUNT)) {
        return false;
    }
    if (gesso_format_describe(format)->depth != depth) {
        return gso_fail(GESSO_ERROR_MISMATCH, "%s is no %s format", gso_format_name(format),
                        depth ? "depth" : "colour");
    }
    const gesso_format_features *has = gso_format_features(format);
    return (has->render && has->sample_counts & samples && (samples & (samples - 1)) == 0) ||
           gso_fail(GESSO_ERROR_UNSUPPORTED, "this device cannot draw to %s with %u samples",
                    gso_format_name(format), samples);
}

static const gso_target *warm_target(const gesso_warm_desc *desc) {
    gso_target_formats formats = {.depth = desc->depth,
                                  .samples = gso_or_default(desc->samples, 1)};
    for (uint32_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        if (desc->color[i] == GESSO_FORMAT_NONE) {
            continue;
        }
        if (!gso_add_color_format(&formats, i, desc->color[i]) ||
            !check_warm_format(desc->color[i], false, formats.samples)) {
            return NULL;
        }
    }
    bool sound = gso_check_has_attachment(&formats) &&
                 (!desc->depth || check_warm_format(desc->depth, true, formats.samples));
    return sound ? gso_target_of(&formats) : NULL;
}

/* Under gso_lock, since the device thread can replace the shader. */
static bool plan_warming(gso_pipeline_object *pipeline, const gesso_warm_desc *desc,
                         warming *wanted) {
    *wanted = (warming){.pipeline = pipeline, .layout = &gso_no_layout};
    if (pipeline->shader->compute) {
        return true;
    }
    if (!gso_check_pointer("desc", desc)) {
        return false;
    }
    const gso_mesh *mesh = desc->mesh.id ? gso_mesh_of(desc->mesh) : NULL;
    wanted->target = mesh || !desc->mesh.id ? warm_target(desc) : NULL;
    wanted->layout = mesh ? mesh->source.layout : &gso_no_layout;
    wanted->merged = gso_can_merge(pipeline->shader, wanted->layout);
    return wanted->target &&
           gso_check_target_fits(pipeline, wanted->target, wanted->target->allows) &&
           gso_check_layout_fits(pipeline->shader, wanted->layout, mesh);
}

/* Where Gesso has threads for it, the device thread need not wait for the frame's end to start. */
static bool build_later(const warming *wanted) {
    warming *added = gso_allocate(sizeof *added);
    if (!added) {
        return false;
    }
    *added = *wanted;
    gso_lock();
    gso_retain(&wanted->pipeline->object);
    wanted->pipeline->warmings++;
    warming **link = end;
    *link = added;
    end = &added->next;
    gso_unlock();
    const gso_traits *traits = &gso_device.traits;
    if (gso_on_device_thread() &&
        (traits->builds_programs_aside || traits->builds_pipelines_aside)) {
        advance_from(link, false, 0);
    }
    return true;
}

static bool warm(gesso_pipeline pipeline, const gesso_warm_desc *desc) {
    gso_pipeline_object *found = gso_resolve_for_call(&gso_pipeline_class, pipeline.id);
    warming wanted;
    gso_lock();
    bool planned = found && plan_warming(found, desc, &wanted);
    gso_unlock();
    if (!planned) {
        return false;
    }
    bool later = !gso_on_device_thread() || (desc && desc->background);
    bool (*build)(const warming *) = later ? build_later : build_now;
    warming direct = wanted;
    direct.merged = false;
    return build(&direct) && (!wanted.merged || build(&wanted));
}

bool gesso_pipeline_warm(gesso_pipeline pipeline, const gesso_warm_desc *desc) {
    return gso_begin_call(__func__) && gso_end_call(warm(pipeline, desc));
}

bool gesso_pipeline_ready(gesso_pipeline pipeline) {
    if (!gso_begin_call(__func__)) {
        return false;
    }
    const gso_pipeline_object *found = gso_resolve_for_call(&gso_pipeline_class, pipeline.id);
    return gso_end_call(found && found->warmings == 0);
}
