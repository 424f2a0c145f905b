/*
 * Replacing a lost device. Every object keeps its host part, so its handle stays valid; only the
 * API's objects are released and made again.
 */
#include "common/base/loss.h"
#include "common/buffer/arena.h"
#include "common/buffer/buffer.h"
#include "common/buffer/mesh.h"
#include "common/device/adapters.h"
#include "common/device/device.h"
#include "common/device/formats.h"
#include "common/device/streams.h"
#include "common/device/submissions.h"
#include "common/pass/query.h"
#include "common/pass/queue.h"
#include "common/runtime/frames.h"
#include "common/runtime/surface.h"
#include "common/shader/pipeline.h"
#include "common/texture/readback.h"
#include "common/texture/sampler.h"
#include "common/texture/streaming.h"
#include "common/texture/texture.h"

#include <string.h>

/* It can follow a restore that got only part of the way. */
static void release_device(void) {
    gso_frames_shutdown();
    gso_submissions_drain();
    gso_set_loss(GSO_LOSS_REAL);
    gso_queries_release();
    gso_objects_collect_all();
    gso_surfaces_release();
    gso_readbacks_release();
    GSO_EACH_OBJECT (gso_pipeline_object, pipeline, GSO_PIPELINE) {
        gso_forget_variants(pipeline);
    }
    GSO_EACH_OBJECT (gso_shader, shader, GSO_SHADER) {
        gso_forget_programs(shader);
    }
    gso_samplers_release();
    gso_textures_release();
    gso_meshes_release();
    gso_buffers_release();
    gso_streaming_restart();
    gso_streams_shutdown();
    gso_close_device();
}

static bool has_limits(const gesso_caps *has, const gesso_caps *had) {
    bool enough = has->max_texture_size >= had->max_texture_size &&
                  has->max_texture_size_3d >= had->max_texture_size_3d &&
                  has->max_texture_layers >= had->max_texture_layers &&
                  has->max_color_targets >= had->max_color_targets &&
                  has->max_anisotropy >= had->max_anisotropy &&
                  has->max_buffer_size >= had->max_buffer_size &&
                  has->max_storage_size >= had->max_storage_size &&
                  has->max_storage_slots >= had->max_storage_slots &&
                  has->max_group_threads >= had->max_group_threads &&
                  has->max_shared_memory >= had->max_shared_memory &&
                  has->shader_model >= had->shader_model;
    for (size_t axis = 0; axis < GSO_COUNT_OF(has->max_group_size); axis++) {
        enough &= has->max_dispatch_groups[axis] >= had->max_dispatch_groups[axis] &&
                  has->max_group_size[axis] >= had->max_group_size[axis];
    }
    return enough;
}

/* The flags of gesso_caps lie together, from `compute` to `multi_draw`. */
static bool has_features(const gso_device_info *info) {
    const bool *has = (const bool *)&info->caps;
    const bool *had = (const bool *)&gso_device.caps;
    bool enough = (gso_device.traits.languages & ~info->traits.languages) == 0 &&
                  info->traits.indexes_textures >= gso_device.traits.indexes_textures;
    for (size_t at = offsetof(gesso_caps, compute); at <= offsetof(gesso_caps, multi_draw); at++) {
        enough &= has[at] >= had[at];
    }
    return enough;
}

/* What the program has made, and what it has been told that it can make, must all still work. */
static bool check_can_take_over(const gso_device_info *info) {
    const char *lack = !has_limits(&info->caps, &gso_device.caps) ? "lower limits"
                       : !has_features(info)                      ? "fewer features"
                       : !gso_formats_fit(info->formats)          ? "fewer formats"
                                                                  : NULL;
    return !lack || gso_fail(GESSO_ERROR_UNSUPPORTED,
                             "adapter \"%s\" has %s than the lost \"%s\": shut down and start anew",
                             info->caps.adapter.name, lack, gso_device.caps.adapter.name);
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
    gso_submissions_init();
    gso_frames_restart();
    return true;
}

/* Programs and pipelines are built again when they are first drawn with. */
static bool restore_objects(void) {
    return gso_samplers_restore() && gso_buffers_restore() && gso_arenas_restore() &&
           gso_textures_restore() && gso_surfaces_restore() && gso_check_not_lost();
}

static gesso_lost_contents describe_loss(const gso_object *object) {
    gso_kind kind = object->class->kind;
    return (gesso_lost_contents){
        .texture.id = kind == GSO_TEXTURE ? gso_id(object) : 0,
        .mesh.id = kind == GSO_MESH ? gso_id(object) : 0,
        .buffer.id = kind == GSO_BUFFER ? gso_id(object) : 0,
        .label = object->label,
    };
}

/* If the device is lost again meanwhile, the handler's work is asked for anew. */
static bool hand_over(gso_object *object, gesso_lost_handler *handler, void *user) {
    uint64_t id = gso_id(object);
    if (handler && gso_has_handle(object)) {
        gesso_lost_contents lost = describe_loss(object);
        gso_device.recovering = true;
        handler(&lost, user);
        gso_device.recovering = false;
    }
    bool alive = gso_enter("gesso_recover");
    object->contents_lost = !alive && gso_id(object) == id;
    return alive;
}

static bool list_losses(gso_kind kind, gesso_lost_handler *handler, void *user) {
    GSO_EACH_OBJECT (gso_object, object, kind) {
        if (object->contents_lost && !hand_over(object, handler, user)) {
            return false;
        }
    }
    return true;
}

bool gesso_recover(gesso_lost_handler *handler, void *user) {
    if (!gso_enter_even_if_lost(__func__) || !gso_check_no_passes() ||
        !gso_check_not_recovering()) {
        return false;
    }
    if (!gso_get_loss()) {
        return true;
    }
    release_device();
    if (!open_replacement() || !restore_objects()) {
        release_device();
        return false;
    }
    return list_losses(GSO_BUFFER, handler, user) && list_losses(GSO_MESH, handler, user) &&
           list_losses(GSO_TEXTURE, handler, user);
}

bool gesso_is_lost(void) {
    return gso_has_device() && gso_get_loss();
}

void gesso_lose_device(void) {
    if (gso_has_device()) {
        gso_pretend_loss();
    }
}
