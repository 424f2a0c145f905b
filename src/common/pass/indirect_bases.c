#include "common/pass/indirect_bases.h"

#include "common/buffer/buffer.h"
#include "common/device/device.h"
#include "common/device/rings.h"
#include "common/device/submissions.h"
#include "common/device/upward.h"
#include "common/texture/cover.h"
#include "common/texture/readback.h"

static gso_buffer_object *bases;
static size_t used;
static uint64_t needed_at; /* the last submission that used a fair share of them */

/* Whether this device's indirect draws count the base vertex, against what its API says. */
static enum { UNTRIED, LEAVES_BASE_OUT, COUNTS_BASE } vertex_id;

/* A cover from vertex 3 on has an area only if its ids still start at 0. */
static bool draw_trial(gso_buffer_object *command, gso_texture_object *texel) {
    const gso_cover cover = {.kind = GSO_COVER_UINT,
                             .target = gso_attachment_view(texel, GESSO_FORMAT_R32_UINT, 0, 0),
                             .value.uints = {1},
                             .command = command->base};
    const gso_box box = gso_whole_level(&texel->info, 0);
    const gso_host_image image = gso_tight_image(GESSO_FORMAT_R32_UINT, &box, NULL);
    uint32_t drawn = 0;
    gso_buffer_use(command->base, GSO_ACCESS_READ);
    if (!cover.target || !gso_draw_cover(&cover) ||
        !gso_read_texels(texel, &box, (uint8_t *)&drawn, &image)) {
        return false;
    }
    vertex_id = drawn ? LEAVES_BASE_OUT : COUNTS_BASE;
    return true;
}

static bool try_vertex_id(void) {
    static const gesso_draw_command late = {.count = 3, .instances = 1, .first = 3};
    gso_buffer_object *command = gso_buffer_create(&(gesso_buffer_desc){
        .size = sizeof late, .data = GESSO_BYTES(late), .usage = GESSO_BUFFER_INDIRECT});
    if (!command) {
        return false;
    }
    gso_texture_object *texel = gso_own_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_R32_UINT, .width = 1, .height = 1, .usage = GESSO_TEXTURE_TARGET});
    bool tried = texel && draw_trial(command, texel);
    if (texel) {
        gso_release(&texel->object);
    }
    gso_object_destroy(&command->object);
    return tried;
}

bool gso_reserve_bases(size_t count) {
    if (count > 0 && gso_device.traits.indirect_vertex_id_in_doubt && vertex_id == UNTRIED &&
        !try_vertex_id()) {
        return false;
    }
    size_t size = count * gso_device.traits.uniform_alignment + GESSO_MAX_UNIFORM_BYTES;
    used = 0;
    if (count > 0 && (!bases || size >= bases->size / 4)) {
        needed_at = gso_current_submission();
    }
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

/* A write could send the submission, which is too late by now. The pass notices a shortage. */
static void copy_number(uint32_t command) {
    gso_buffer_span number;
    if (gso_ring_push(GSO_RING_STAGING, GESSO_BYTES(command), &number)) {
        number.size = sizeof command;
        gso_device_buffer_copy(&bases->memory, used + 2 * sizeof command, number);
    }
}

void gso_copy_bases(gso_indirect *indirect) {
    const gso_traits *traits = &gso_device.traits;
    size_t vertex = indirect->indexed ? offsetof(gesso_indexed_draw_command, base_vertex)
                                      : offsetof(gesso_draw_command, first);
    indirect->bases = used;
    for (uint32_t command = 0; command < indirect->count; command++) {
        if (!traits->vertex_id_has_base && vertex_id != COUNTS_BASE) {
            copy_word(indirect, command, vertex, 0);
        }
        if (!traits->instance_id_has_base) {
            copy_word(indirect, command, vertex + sizeof(uint32_t), 1);
        }
        if (indirect->numbered) {
            copy_number(command);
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

void gso_indirect_bases_collect(uint64_t finished) {
    if (bases && finished > needed_at + GSO_IDLE_SUBMISSIONS && gso_queue_is_empty()) {
        gso_release(&bases->object);
        bases = NULL;
    }
}

void gso_indirect_bases_close(void) {
    needed_at = 0;
    vertex_id = UNTRIED;
}

void gso_indirect_bases_stop(void) {
    bases = NULL;
}
