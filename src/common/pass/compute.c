/* Recording dispatches. */
#include "common/pass/awaits.h"
#include "common/pass/binding_checks.h"
#include "common/pass/exclusive.h"
#include "common/pass/queue.h"
#include "common/pass/record.h"

static bool check_dispatch(const gso_pass *pass, gesso_bytes data, const gso_supply *supply) {
    const gso_pipeline_object *pipeline = gso_active_pipeline(pass);
    return pipeline && gso_check_data_fits(pipeline->shader, data) && gso_check_bindings(pass) &&
           gso_check_exclusive_storage(pass, supply);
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
            check_groups(groups) && check_dispatch(found, data, &gso_no_supply) && x && y && z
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
    const gso_supply supply = {.given = 1U << GSO_SUPPLIED_COMMANDS,
                               .parts[GSO_SUPPLIED_COMMANDS] = part};
    gso_command *recorded =
        check_dispatch(pass, data, &supply) && gso_await(pass, &part.buffer->object)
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
