/* Recording dispatches. */
#include "common/pass/awaits.h"
#include "common/pass/binding_checks.h"
#include "common/pass/queue.h"
#include "common/pass/record.h"
#include "common/texture/images.h"

static gso_subresources images_bound(const gso_storage_binding *binding) {
    gso_subresources range = binding->image->sampled->range;
    range.first_level += binding->level;
    range.levels = 1;
    return range;
}

static bool same_images(const gso_storage_binding *one, const gso_storage_binding *other) {
    return one->image->owner == other->image->owner &&
           gso_images_overlap(images_bound(one), images_bound(other));
}

/* Even an image that is only read is in a state that nothing else can share. */
static bool image_is_shared(const gso_pass *pass, const gso_shader *shader, uint32_t slot) {
    const gso_storage_binding *binding = &pass->wanted.storage[slot];
    bool shared = false;
    GSO_EACH_SLOT (other, shader->storage_slots & ~(1U << slot)) {
        const gso_storage_binding *with = &pass->wanted.storage[other];
        shared |= with->image && same_images(binding, with);
    }
    GSO_EACH_SLOT (other, shader->texture_slots) {
        const gso_texture_object *with = pass->wanted.textures[other].texture;
        shared |= gso_texture_shows(with, binding->image->owner, images_bound(binding));
    }
    return shared;
}

static bool buffer_is_shared(const gso_pass *pass, const gso_shader *shader, uint32_t slot,
                             const gso_buffer_object *commands) {
    const gso_buffer_object *buffer = pass->wanted.storage[slot].part.buffer;
    bool shared = buffer == commands;
    GSO_EACH_SLOT (other, shader->storage_slots & ~(1U << slot)) {
        shared |= pass->wanted.storage[other].part.buffer == buffer;
    }
    return shared;
}

static bool check_no_feedback(const gso_pass *pass, const gso_shader *shader,
                              const gso_buffer_object *commands) {
    GSO_EACH_SLOT (slot, shader->storage_slots) {
        const gso_storage_binding *binding = &pass->wanted.storage[slot];
        const gso_blob_storage *needs = &shader->blob->storage[slot];
        if (binding->image ? image_is_shared(pass, shader, slot)
                           : needs->written && buffer_is_shared(pass, shader, slot, commands)) {
            return gso_fail(
                GESSO_ERROR_FEEDBACK,
                "\"%s\" is \"%s\" of shader \"%s\", so the dispatch cannot use it again",
                gso_label(binding->image ? &binding->image->object : &binding->part.buffer->object),
                gso_blob_text(shader->blob, needs->name), gso_label(&shader->object));
        }
    }
    return true;
}

static bool check_dispatch(const gso_pass *pass, gesso_bytes data,
                           const gso_buffer_object *commands) {
    const gso_pipeline_object *pipeline = gso_active_pipeline(pass);
    return pipeline && gso_check_data_fits(pipeline->shader, data) && gso_check_bindings(pass) &&
           check_no_feedback(pass, pipeline->shader, commands);
}

/* Every dispatch records all of its bindings, since each may need a barrier. */
static gso_command *record_dispatch(gso_pass *pass, gso_op op, gesso_bytes data) {
    if ((gso_holds_jobs() && !gso_await_bindings(pass)) || !gso_reserve_commands(pass)) {
        return NULL;
    }
    pass->segment->recorded = (gso_recorded){0};
    pass->dirty = GSO_ALL_SLOTS;
    gso_record_pipeline(pass, &gso_no_layout, GSO_PATH_DIRECT);
    gso_record_bindings(pass, GSO_PATH_DIRECT);
    gso_record_data(pass, data);
    return gso_record(pass, op, 0);
}

static bool check_groups(gesso_dispatch_command groups) {
    const uint32_t *limits = gso_device.caps.max_dispatch_groups;
    return (groups.x <= limits[0] && groups.y <= limits[1] && groups.z <= limits[2]) ||
           gso_fail(GESSO_ERROR_LIMIT, "%ux%ux%u groups are past this device's limit of %ux%ux%u",
                    groups.x, groups.y, groups.z, limits[0], limits[1], limits[2]);
}

void gesso_dispatch(gesso_pass pass, uint32_t x, uint32_t y, uint32_t z, gesso_bytes data) {
    gesso_dispatch_command groups = {x, y, z};
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_COMPUTE)) {
        gso_command *command =
            check_groups(groups) && check_dispatch(found, data, NULL) && x && y && z
                ? record_dispatch(found, GSO_OP_DISPATCH, data)
                : NULL;
        if (command) {
            command->groups = groups;
        }
    }
}

static void dispatch_indirect(gso_pass *pass, gesso_buffer_range command, gesso_bytes data) {
    gso_buffer_part part;
    if (!gso_resolve_range(command, GESSO_BUFFER_INDIRECT, 4, &part)) {
        return;
    }
    if (part.span.size < sizeof(gesso_dispatch_command)) {
        gso_report(GESSO_ERROR_RANGE,
                   "a dispatch command does not fit in %zu bytes of buffer \"%s\"", part.span.size,
                   gso_label(&part.buffer->object));
        return;
    }
    gso_command *recorded =
        check_dispatch(pass, data, part.buffer) && gso_await(pass, &part.buffer->object)
            ? record_dispatch(pass, GSO_OP_DISPATCH_INDIRECT, data)
            : NULL;
    if (recorded) {
        recorded->indirect = (gso_indirect){.buffer = part.span.buffer, .offset = part.span.offset};
        gso_mark_use(&part.buffer->object, pass->epoch, false);
    }
}

void gesso_dispatch_indirect(gesso_pass pass, gesso_buffer_range command, gesso_bytes data) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_COMPUTE)) {
        dispatch_indirect(found, command, data);
    }
}
