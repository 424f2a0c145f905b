#include "common/pass/prepare.h"

#include "common/device/device.h"
#include "common/device/device_buffer.h"
#include "common/device/format_support.h"
#include "common/device/jobs.h"
#include "common/device/rings.h"
#include "common/pass/counters.h"
#include "common/pass/indirect_bases.h"
#include "common/texture/images.h"
#include "common/texture/stand_ins.h"

static bool upload_array(gso_segment *segment, gso_segment_array which, gso_ring ring) {
    const gso_array *array = &segment->arrays[which];
    return array->size == 0 ||
           gso_ring_push(ring, (gesso_bytes){array->data, array->size}, &segment->uploads[which]);
}

/* An instanced attribute that counts 0, 1, 2... tells a shader which draw of a table it is in. */
static bool upload_table_indices(gso_segment *segment) {
    if (segment->arrays[GSO_TABLES].size == 0) {
        return true;
    }
    uint32_t indices[GSO_TABLE_ROWS];
    for (uint32_t i = 0; i < GSO_TABLE_ROWS; i++) {
        indices[i] = i;
    }
    return gso_ring_push(GSO_RING_INSTANCES, GESSO_BYTES(indices), &segment->table_indices);
}

bool gso_upload_segment(gso_segment *segment, size_t *bytes) {
    const gso_array *arrays = segment->arrays;
    bool resident = segment->rows_are == GSO_ROWS_RESIDENT;
    size_t rows = resident ? 0 : arrays[GSO_DRAW_DATA].size;
    size_t recorded = rows + arrays[GSO_UNIFORMS].size + arrays[GSO_TABLES].size;
    gso_device.stats.bytes_recorded += recorded;
    *bytes += recorded + arrays[GSO_COMMANDS].size;
    bool multi_draws = gso_device.caps.multi_draw && segment->has_multi_draw && !resident;
    return (resident || segment->rows_are == GSO_ROWS_LEASED ||
            upload_array(segment, GSO_DRAW_DATA, GSO_RING_INSTANCES)) &&
           upload_array(segment, GSO_UNIFORMS, GSO_RING_UNIFORMS) &&
           upload_array(segment, GSO_TABLES, GSO_RING_UNIFORMS) && upload_table_indices(segment) &&
           (!multi_draws || upload_array(segment, GSO_DRAWS, GSO_RING_COMMANDS));
}

static bool needs_stand_in(const gso_recorded_texture *bound) {
    const gso_texture_object *texture = bound->texture;
    return texture && (texture != texture->owner || bound->layered) &&
           gso_lacks_view(texture->sampled);
}

/* The first call brings it up to date. The command stays as it is, for a bundle's next run. */
static gso_texture_object *stand_in_for(const gso_recorded_texture *bound) {
    const gso_texture_object *view = bound->texture;
    return gso_texture_like_view(view, bound->layered ? GESSO_TEXTURE_ARRAY : view->info.kind);
}

/* What is still on its way would otherwise overwrite what a shader writes. */
static bool finish_streaming(const gso_command *command) {
    if (command->op == GSO_OP_IMAGE) {
        return gso_run_jobs_of(&command->image.object->owner->object);
    }
    return command->op != GSO_OP_STORAGE || !command->storage.written ||
           gso_run_jobs_of(&command->storage.object->object);
}

bool gso_refresh_textures(gso_command *commands, size_t count) {
    for (gso_command *command = commands; command < commands + count; command++) {
        const gso_texture_object *sampled =
            command->op == GSO_OP_TEXTURE ? command->texture.bound.texture : NULL;
        if (sampled && sampled->owner->faces[0] && !gso_follow_faces(sampled->owner)) {
            return false;
        }
        if (sampled && sampled->owner->table && !sampled->owner->table->refresh(sampled->owner)) {
            return false;
        }
        if (sampled && needs_stand_in(&command->texture.bound) &&
            !stand_in_for(&command->texture.bound)) {
            return false;
        }
        if (!finish_streaming(command)) {
            return false;
        }
    }
    return true;
}

/* Room for the array's whole capacity is set aside, so each split adds only what is new. */
static bool upload_appended(gso_appended *appended) {
    const gso_array *elements = &appended->elements;
    if (elements->size > appended->room.size) {
        size_t size = appended->room.size ? elements->capacity : elements->size;
        if (!gso_ring_reserve(GSO_RING_STORAGE, GSO_MIN(size, gso_device.caps.max_storage_size),
                              &appended->room)) {
            return false;
        }
        appended->uploaded = 0;
    }
    gesso_bytes added = {elements->data + appended->uploaded, elements->size - appended->uploaded};
    size_t offset = appended->room.offset + appended->uploaded;
    appended->uploaded = elements->size;
    gso_device.stats.bytes_recorded += added.size;
    return added.size == 0 || gso_fill_api_ring(appended->room.buffer, offset, added);
}

static bool prepare_texture(gso_command *command) {
    const gso_recorded_texture *bound = &command->texture.bound;
    gso_texture_object *texture = bound->sheet ? gso_sheet_texture(bound->sheet) : bound->texture;
    bool stands_in = needs_stand_in(bound);
    texture = stands_in ? stand_in_for(bound) : texture;
    if (!texture) {
        return false;
    }
    gso_view *view = texture->sampled;
    if (bound->layered && !bound->sheet && !stands_in) {
        view = gso_find_view(texture->owner, &(gso_view){.purpose = GSO_VIEW_SAMPLED,
                                                         .kind = GESSO_TEXTURE_ARRAY,
                                                         .format = view->format,
                                                         .swizzles = view->swizzles,
                                                         .range = view->range});
    }
    command->texture.view = view;
    return view && gso_images_sample(texture) &&
           (!texture->table || texture->table->sample(texture));
}

static bool prepare_image(gso_command *command) {
    gso_texture_object *texture = command->image.object;
    gso_view wanted = {
        .purpose = GSO_VIEW_STORAGE,
        .kind = gso_image_kind(texture->info.kind),
        .format = gso_stored_format(texture->info.format),
        .range = texture->sampled->range,
    };
    wanted.range.first_level += command->image.level;
    wanted.range.levels = 1;
    command->image.view = gso_find_view(texture->owner, &wanted);
    uint64_t version = texture->owner->version;
    bool ready =
        command->image.view && gso_images_use(texture->owner, wanted.range, GSO_ACCESS_STORAGE);
    /* Loading changes no texel, so the texture's copies stay current. */
    if (!command->image.written) {
        texture->owner->version = version;
    }
    return ready;
}

static bool prepare_command(gso_command *command, const gso_target *target) {
    switch (command->op) {
    case GSO_OP_PIPELINE:
        command->pipeline.variant = gso_variant_of(
            command->pipeline.object, command->pipeline.layout, command->pipeline.path, target);
        /* In a render pass, a pipeline that cannot be built costs only its own draws. */
        return command->pipeline.variant || target;
    case GSO_OP_TEXTURE:
        return prepare_texture(command);
    case GSO_OP_IMAGE:
        command->image.object->owner->base.storage_in_draws |= target != NULL;
        return prepare_image(command);
    case GSO_OP_APPENDED:
        return upload_appended(command->appended);
    case GSO_OP_STORAGE:
        command->storage.object->base->storage_in_draws |= target && command->storage.written;
        gso_buffer_use(command->storage.object->base,
                       command->storage.written ? GSO_ACCESS_STORAGE : GSO_ACCESS_READ);
        return true;
    case GSO_OP_VERTICES:
        gso_buffer_use(command->vertices.buffer, GSO_ACCESS_READ);
        return true;
    case GSO_OP_INDICES:
        gso_buffer_use(command->indices.buffer, GSO_ACCESS_READ);
        return true;
    case GSO_OP_COUNTER:
        return gso_prepare_counter(command);
    case GSO_OP_DRAW_INDIRECT:
    case GSO_OP_DISPATCH_INDIRECT:
        gso_buffer_use(command->indirect.buffer, GSO_ACCESS_READ);
        if (command->indirect.copies_bases) {
            gso_copy_bases(&command->indirect);
        }
        return true;
    default:
        return true;
    }
}

bool gso_prepare_commands(gso_command *commands, size_t count, const gso_target *target) {
    for (size_t i = 0; i < count; i++) {
        if (!prepare_command(&commands[i], target)) {
            return false;
        }
    }
    return true;
}
