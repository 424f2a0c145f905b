#include "common/pass/indirect_bases.h"

#include "common/buffer/buffer.h"
#include "common/device/device.h"

static gso_buffer_object *bases;
static size_t used;

bool gso_reserve_bases(size_t count) {
    size_t size = count * gso_device.traits.uniform_alignment + GESSO_MAX_UNIFORM_BYTES;
    used = 0;
    if (count == 0 || (bases && size <= bases->size)) {
        return true;
    }
    gso_buffer_object *larger = gso_buffer_create(&(gesso_buffer_desc){
        .size = 2 * size, .usage = GSO_BUFFER_UNIFORM, .label = "gesso indirect bases"});
    if (!larger) {
        return false;
    }
    gso_retire_handle(&larger->object);
    if (bases) {
        gso_release(&bases->object);
    }
    bases = larger;
    return true;
}

static void copy_word(const gso_indirect *indirect, uint32_t command, size_t field, size_t word) {
    size_t from =
        indirect->offset + (size_t)command * gso_indirect_stride(indirect->indexed) + field;
    gso_device_buffer_copy(&bases->memory, used + word * sizeof(uint32_t),
                           (gso_buffer_span){indirect->buffer, from, sizeof(uint32_t)});
}

void gso_copy_bases(gso_indirect *indirect) {
    const gso_traits *traits = &gso_device.traits;
    size_t vertex = indirect->indexed ? offsetof(gesso_indexed_draw_command, base_vertex)
                                      : offsetof(gesso_draw_command, first);
    indirect->bases = used;
    for (uint32_t command = 0; command < indirect->count; command++) {
        if (!traits->vertex_id_has_base) {
            copy_word(indirect, command, vertex, 0);
        }
        if (!traits->instance_id_has_base) {
            copy_word(indirect, command, vertex + sizeof(uint32_t), 1);
        }
        used += traits->uniform_alignment;
    }
}

void gso_ready_bases(void) {
    if (used > 0) {
        gso_buffer_use(bases->base, GSO_ACCESS_READ);
    }
}

void gso_activate_bases(const gso_indirect *indirect, uint32_t command) {
    size_t offset = indirect->bases + (size_t)command * gso_device.traits.uniform_alignment;
    gso_activate_uniforms(GSO_SLOT_BASES, (gso_buffer_span){bases->base, offset, GSO_ROW_BYTES});
}

void gso_indirect_bases_stop(void) {
    bases = NULL;
}
