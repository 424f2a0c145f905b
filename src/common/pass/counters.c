#include "common/pass/counters.h"

#include "common/buffer/scratch.h"
#include "common/device/rings.h"
#include "common/pass/record.h"
#include "common/texture/cover.h"

#include "gso_counter.glsl.h"

/* So many commands are within the least limits on a storage range and on a dispatch. */
enum { GROUP_SIZE = 64, COMMANDS_AT_ONCE = 1 << 19 };

static gso_pipeline_object *emptying; /* made when it is first needed */
static size_t copied_bytes;           /* for the render pass that is being prepared */

void gso_record_counter(gso_pass *pass, gso_buffer_span counter, gso_indirect *draw) {
    gso_command *command = gso_record(pass, GSO_OP_COUNTER, 0);
    command->counter.buffer = counter.buffer;
    command->counter.offset = counter.offset;
    command->counter.commands = draw->buffer;
    command->counter.commands_offset = draw->offset;
    draw->counted = gso_device.caps.native_draw_counts && !draw->copies_bases &&
                    draw->count <= gso_device.traits.max_multi_draw;
}

void gso_restart_counters(void) {
    copied_bytes = 0;
}

static gso_buffer_span counter_of(const gso_command *command) {
    return (gso_buffer_span){command->counter.buffer, command->counter.offset, sizeof(uint32_t)};
}

static gso_buffer_span commands_of(const gso_command *command) {
    const gso_indirect *draw = &command[1].indirect;
    return (gso_buffer_span){command->counter.commands, command->counter.commands_offset,
                             (size_t)draw->count * gso_indirect_stride(draw->indexed)};
}

static bool empty_the_rest(const gso_indirect *draw, gso_buffer *counter) {
    emptying =
        emptying ? emptying : gso_own_pipeline(gso_counter_shader, &(gesso_pipeline_desc){0});
    gso_pipeline *pipeline =
        emptying ? gso_variant_of(emptying, &gso_no_layout, GSO_PATH_DIRECT, NULL) : NULL;
    size_t stride = gso_indirect_stride(draw->indexed);
    for (uint32_t first = 0; first < draw->count; first += COMMANDS_AT_ONCE) {
        const gso_counter_draw data = {.first = first,
                                       .count = GSO_MIN(draw->count - first, COMMANDS_AT_ONCE),
                                       .stride = (uint32_t)(stride / sizeof(uint32_t))};
        gso_buffer_span uniforms;
        if (!pipeline || !gso_ring_push(GSO_RING_UNIFORMS, GESSO_BYTES(data), &uniforms)) {
            return false;
        }
        uniforms.size = gso_align(uniforms.size, GSO_ROW_BYTES);
        gso_buffer_use(draw->buffer, GSO_ACCESS_STORAGE);
        gso_buffer_use(counter, GSO_ACCESS_READ);
        gso_buffer_add_readers(counter, GSO_IN_COMPUTE);
        gso_activate_pipeline(pipeline);
        gso_activate_uniforms(GSO_SLOT_DRAW_DATA, uniforms);
        gso_activate_storage(
            GSO_COUNTER_COMMANDS,
            (gso_buffer_span){draw->buffer, draw->offset + first * stride, data.count * stride},
            true);
        gso_activate_storage(GSO_COUNTER_COUNTER, (gso_buffer_span){counter, 0, sizeof(uint32_t)},
                             false);
        gso_dispatch((gesso_dispatch_command){(data.count + GROUP_SIZE - 1) / GROUP_SIZE, 1, 1});
    }
    return true;
}

/* The program's buffers may not be storage, and the counter can lie at any word. */
bool gso_prepare_counter(gso_command *command) {
    gso_indirect *draw = &command[1].indirect;
    if (draw->counted) {
        gso_buffer_use(command->counter.buffer, GSO_ACCESS_READ);
        return true;
    }
    gso_buffer_span commands = commands_of(command);
    gso_device_buffer *copy =
        gso_scratch_buffer(GSO_SCRATCH_COMMANDS, copied_bytes + commands.size);
    gso_device_buffer *counter = gso_scratch_buffer(GSO_SCRATCH_COUNTER, sizeof(uint32_t));
    if (!copy || !counter) {
        return false;
    }
    draw->buffer = &copy->base;
    draw->offset = copied_bytes;
    copied_bytes += gso_align(commands.size, GESSO_STORAGE_ALIGNMENT);
    gso_device_buffer_copy(copy, draw->offset, commands);
    gso_device_buffer_copy(counter, 0, counter_of(command));
    return empty_the_rest(draw, &counter->base);
}

void gso_run_counter(const gso_command *command) {
    const gso_indirect *draw = &command[1].indirect;
    gso_draw_counted(commands_of(command), draw->count, counter_of(command), draw->indexed);
    gso_device.stats.api_draws++;
}

void gso_counters_stop(void) {
    emptying = NULL;
}
