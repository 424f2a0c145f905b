/* Steps that dispatch. */
#include "steps.h"

#include <string.h>

static work *record_dispatch(object *pass, void (*run)(const work *self), object *target) {
    mark_bindings_used(pass);
    mark_used(target, pass, true);
    model.frame.dispatches++;
    return record(pass, run);
}

static void dispatch_groups(const object *pass, work *recorded, gesso_dispatch_command groups,
                            gesso_bytes data) {
    recorded->commands = memcpy(allocate(sizeof groups), &groups, sizeof groups);
    say("gesso_dispatch(%s, %u, %u, %u)", pass->name, groups.x, groups.y, groups.z);
    gesso_dispatch(HANDLE(pass, pass), groups.x, groups.y, groups.z, data);
}

static void dispatch_to_image(object *pass) {
    object *canvas = some_texture(CANVAS);
    uint32_t level = below(canvas->texture.info.mips);
    say("gesso_storage_image_activate(%s, %s, level %u)", pass->name, canvas->name, level);
    gesso_storage_image_activate(HANDLE(pass, pass), TARGET_SLOT, HANDLE(texture, canvas), level);
    bind_missing(pass, canvas->owner);
    work *recorded = record_dispatch(pass, run_image_dispatch, canvas);
    recorded->canvas = canvas->texture.images[level][0];
    gesso_dispatch_command groups = {between(1, recorded->canvas->width), 1, 1};
    groups.y = between(1, recorded->canvas->height);
    dispatch_groups(pass, recorded, groups, choose_data(pass, recorded));
}

static void stir_buffer(object *pass, object *target, size_t offset) {
    object *commands = NULL;
    if (gesso_get_caps()->indirect && one_in(3)) {
        commands = some_buffer(GESSO_BUFFER_INDIRECT | SMALL_WORDS);
    }
    bind_missing(pass, target);
    work *recorded = record_dispatch(pass, run_buffer_dispatch, target);
    recorded->target = target->buffer.bytes + offset;
    gesso_bytes data = choose_data(pass, recorded);
    recorded->data.mask = mask_of(target);
    if (!commands || commands == target) {
        uint32_t sizes = roll();
        gesso_dispatch_command groups = {1 + sizes % 4, 1 + sizes / 4 % 4, 1 + sizes / 16 % 4};
        dispatch_groups(pass, recorded, groups, data);
        return;
    }
    supply command = supply_from(commands, (size_t)below(32) * WORD, 0);
    recorded->commands = command.bytes;
    mark_used(commands, pass, false);
    say("gesso_dispatch_indirect(%s, {%s, %zu})", pass->name, commands->name, command.range.offset);
    gesso_dispatch_indirect(HANDLE(pass, pass), command.range, data);
}

static void dispatch_to_buffer(object *pass) {
    object *target = some_buffer(GESSO_BUFFER_STORAGE);
    size_t offset = one_in(4) ? GESSO_STORAGE_ALIGNMENT : 0;
    say("gesso_storage_activate(%s, target, {%s, %zu})", pass->name, target->name, offset);
    gesso_storage_activate(HANDLE(pass, pass), TARGET_SLOT, supply_from(target, offset, 0).range);
    for (uint32_t left = between(1, 2); left > 0; left--) {
        stir_buffer(pass, target, offset);
    }
}

void dispatch(void) {
    object *pass = some_pass(COMPUTES);
    if (!pass) {
        return;
    }
    bool to_image = one_in(3);
    activate_pipeline(pass, to_image ? TO_IMAGE : TO_BUFFER, REPLACE);
    if (one_in(2)) {
        change_binding(pass);
    }
    (to_image ? dispatch_to_image : dispatch_to_buffer)(pass);
}
