/*
 * Replacing a lost device. Every object keeps its host part, so its handle stays valid; only the
 * API's objects are released and made again.
 */
#include "common/device/adapters.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/jobs.h"
#include "common/device/submissions.h"
#include "common/device/upward.h"
#include "common/runtime/frames.h"
#include "common/runtime/modules.h"

#include <string.h>

/* Whether the new device has less than the old of something, whose name is for the message. */
typedef struct comparison {
    const char *name;
    bool less;
} comparison;

#define COMPARE(field) ((comparison){#field, has->field < had->field})

static const char *first_lack(const comparison *comparisons, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (comparisons[i].less) {
            return comparisons[i].name;
        }
    }
    return NULL;
}

/* Between them, these two name every field of gesso_caps; tests/unit checks that. */
static const char *lower_limit(const gesso_caps *has, const gesso_caps *had) {
    /* clang-format off */
    const comparison limits[] = {
        COMPARE(max_texture_size),       COMPARE(max_texture_size_3d),
        COMPARE(max_texture_layers),     COMPARE(max_color_targets),
        COMPARE(max_anisotropy),         COMPARE(max_buffer_size),
        COMPARE(max_storage_size),       COMPARE(max_storage_slots),
        COMPARE(max_dispatch_groups[0]), COMPARE(max_group_size[0]),
        COMPARE(max_dispatch_groups[1]), COMPARE(max_group_size[1]),
        COMPARE(max_dispatch_groups[2]), COMPARE(max_group_size[2]),
        COMPARE(max_group_threads),      COMPARE(max_shared_memory),
        COMPARE(shader_model),           COMPARE(max_vertex_storage_buffers),
        COMPARE(max_draw_storage_buffers), COMPARE(max_fragment_storage_buffers),
        COMPARE(max_lod_bias),           COMPARE(max_point_size),
        COMPARE(subgroup_size),          COMPARE(max_pass_layers), COMPARE(max_table_textures),
    };
    /* clang-format on */
    return first_lack(limits, GSO_COUNT_OF(limits));
}

static const char *missing_feature(const gso_device_info *info) {
    const gesso_caps *has = &info->caps;
    const gesso_caps *had = &gso_device.caps;
    /* clang-format off */
    const comparison features[] = {
        COMPARE(compute),              COMPARE(vertex_storage),   COMPARE(fragment_storage),
        COMPARE(image_atomics),        COMPARE(indirect),         COMPARE(cube_arrays),
        COMPARE(wireframe),            COMPARE(depth_clamp),      COMPARE(depth_bias_clamp),
        COMPARE(border_wrap),          COMPARE(timestamps),       COMPARE(exact_occlusion),
        COMPARE(independent_blend),    COMPARE(native_views),     COMPARE(sample_variables),
        COMPARE(primitive_id),         COMPARE(depth_copies),     COMPARE(multi_draw),
        COMPARE(full_depth_precision), COMPARE(read_only_depth_sampling),
        COMPARE(native_texel_copies),  COMPARE(native_draw_counts),
        COMPARE(clip_distances),       COMPARE(draw_id),          COMPARE(fragment_writes),
        COMPARE(fine_derivatives),     COMPARE(half_floats),      COMPARE(dual_source_blend),
        COMPARE(early_fragment_tests),
        {"a shader language", (gso_device.traits.languages & ~info->traits.languages) != 0},
        {"indexing of textures", info->traits.indexes_textures < gso_device.traits.indexes_textures},
    };
    /* clang-format on */
    return first_lack(features, GSO_COUNT_OF(features));
}

static bool check_no_lack(const gso_device_info *info, const char *kind, const char *example) {
    return !example ||
           gso_fail(GESSO_ERROR_UNSUPPORTED,
                    "adapter \"%s\" has %s than the lost \"%s\" (%s): shut down and start anew",
                    info->caps.adapter.name, kind, gso_device.caps.adapter.name, example);
}

/* What the program has made, and what it has been told that it can make, must all still work. */
static bool check_can_take_over(const gso_device_info *info) {
    return check_no_lack(info, "lower limits", lower_limit(&info->caps, &gso_device.caps)) &&
           check_no_lack(info, "fewer features", missing_feature(info)) &&
           check_no_lack(info, "fewer formats", gso_lesser_format(info->formats));
}

static bool open_replacement(void) {
    gso_device_info info;
    gesso_adapter *adapter = &gso_device.caps.adapter;
    if (!gso_open_device(&gso_device.desc, adapter->name, &info) || !check_can_take_over(&info)) {
        return false;
    }
    /* Shaders have chosen their paths by this. */
    info.traits.indexes_textures = gso_device.traits.indexes_textures;
    gso_device.traits = info.traits;
    if (strcmp(adapter->name, info.caps.adapter.name) != 0) {
        *adapter = info.caps.adapter;
    }
    gso_set_loss(GSO_NOT_LOST);
    return gso_modules_open() && gso_check_not_lost();
}

/* It can follow a replacement that got only part of the way. */
static void close_lost_device(void) {
    gso_cut_frame_short();
    gso_submissions_drain();
    gso_set_loss(GSO_LOSS_REAL);
    gso_objects_collect_all();
    gso_modules_close();
}

/* Other threads go on creating objects, so they wait while the pools are walked. */
static bool replace_device(void) {
    gso_lock();
    gso_catch_up();
    close_lost_device();
    bool replaced = open_replacement();
    if (!replaced) {
        close_lost_device();
    }
    gso_unlock();
    return replaced;
}

static gesso_lost_contents describe_loss(const gso_object *object) {
    gso_kind kind = object->class->kind;
    return (gesso_lost_contents){
        .texture.id = kind == GSO_TEXTURE ? gso_handle_id(object) : 0,
        .mesh.id = kind == GSO_MESH ? gso_handle_id(object) : 0,
        .buffer.id = kind == GSO_BUFFER ? gso_handle_id(object) : 0,
        .label = object->label,
        .bundle.id = kind == GSO_BUNDLE ? gso_handle_id(object) : 0,
    };
}

/* If the device is lost again meanwhile, the handler's work is asked for anew. */
static bool hand_over(gso_object *object, gesso_lost_handler *handler, void *user) {
    gesso_lost_contents lost = describe_loss(object);
    gso_device.recovering = true;
    handler(&lost, user);
    gso_device.recovering = false;
    object->contents_lost = !gso_enter("gesso_recover");
    return !object->contents_lost;
}

/* The next object that the program must be told of, with a reference; or NULL. */
static gso_object *next_loss(gso_kind kind, gso_object *after) {
    gso_lock();
    gso_object *next = gso_next_object(kind, after);
    while (next && !(next->contents_lost && gso_has_handle(next))) {
        next->contents_lost = false;
        next = gso_next_object(kind, next);
    }
    if (next) {
        gso_retain(next);
    }
    gso_unlock();
    return next;
}

static bool list_losses(gso_kind kind, gesso_lost_handler *handler, void *user) {
    bool alive = true;
    for (gso_object *object = next_loss(kind, NULL); object;) {
        alive = hand_over(object, handler, user);
        gso_release(object);
        object = alive ? next_loss(kind, object) : NULL;
    }
    return alive;
}

typedef struct unheard_losses {
    const char *kind;
    size_t unlabelled;
} unheard_losses;

static void report_loss(const gesso_lost_contents *lost, void *user) {
    unheard_losses *losses = user;
    if (lost->bundle.id) {
        gso_report(GESSO_ERROR_CONTENTS_LOST,
                   "bundle \"%s\" draws with a destroyed object that now reads as zero: pass a "
                   "handler that records it again",
                   gso_or_unlabelled(lost->label));
    } else if (lost->label) {
        gso_report(GESSO_ERROR_CONTENTS_LOST,
                   "%s \"%s\" now reads as zero: pass a handler that writes it again", losses->kind,
                   lost->label);
    } else {
        losses->unlabelled++;
    }
}

static bool report_losses(gso_kind kind) {
    unheard_losses losses = {.kind = gso_kind_name(kind)};
    bool alive = list_losses(kind, report_loss, &losses);
    if (losses.unlabelled > 0) {
        gso_report(GESSO_ERROR_CONTENTS_LOST, "%zu unlabelled %s %s as zero", losses.unlabelled,
                   losses.kind, losses.unlabelled == 1 ? "object now reads" : "objects now read");
    }
    return alive;
}

bool gesso_recover(gesso_lost_handler *handler, void *user) {
    if (!gso_enter_even_if_lost(__func__) || !gso_check_no_passes() ||
        !gso_check_not_recovering()) {
        return false;
    }
    if (!gso_get_loss()) {
        return true;
    }
    if (!replace_device()) {
        return false;
    }
    static const gso_kind kinds[] = {GSO_BUFFER, GSO_MESH, GSO_TEXTURE, GSO_BUNDLE};
    bool alive = true;
    for (size_t i = 0; alive && i < GSO_COUNT_OF(kinds); i++) {
        alive = handler ? list_losses(kinds[i], handler, user) : report_losses(kinds[i]);
    }
    return alive;
}

bool gesso_is_lost(void) {
    return gso_has_device() && gso_get_loss();
}

void gesso_lose_device(void) {
    if (gso_has_device()) {
        gso_pretend_loss();
    }
}
