/*
 * Copies between buffers and textures. They go through the host where the API has no such copy, or
 * the texels must be converted. They are uploads where the host has the source and should keep the
 * target, so that recovery can restore that too.
 */
#include "common/device/convert.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/jobs.h"
#include "common/device/submissions.h"
#include "common/texture/host_copy.h"
#include "common/texture/images.h"
#include "common/texture/readback.h"
#include "common/texture/transfer.h"

typedef struct texel_copy {
    gso_texture_object *texture;
    gso_box box;
    gso_buffer_part part; /* the box's texels */
} texel_copy;

static bool plan_copy(gesso_region region, gesso_buffer buffer, size_t offset, texel_copy *copy) {
    gso_buffer_object *found = gso_plain_buffer(buffer);
    if (!found || !gso_resolve_region(copy->texture, region, &copy->box)) {
        return false;
    }
    gesso_format format = copy->texture->info.format;
    uint32_t step = gesso_format_describe(format)->block_bytes;
    if (offset % step != 0) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "offset %zu in buffer \"%s\" is no multiple of %u, as %s needs", offset,
                        gso_label(&found->object), step, gso_format_name(format));
    }
    size_t size = gso_tight_image(format, &copy->box, NULL).size;
    copy->part = (gso_buffer_part){found, {found->base, offset, size}};
    return gso_check_inside(found, offset, size);
}

static bool gpu_can_copy(const gso_texture_object *texture) {
    gesso_format format = texture->info.format;
    return gso_device.caps.native_texel_copies && !gso_format_features(format)->converted &&
           !gesso_format_describe(format)->depth;
}

/* ---- To a texture ---- */

static bool upload_from(const texel_copy *copy, const uint8_t *texels) {
    gso_host_image image = gso_tight_image(copy->texture->info.format, &copy->box, texels);
    return gso_upload(copy->texture, &copy->box, &image);
}

static bool unpack_through_host(const texel_copy *copy) {
    uint8_t *texels = gso_allocate(copy->part.span.size);
    bool copied = texels && gso_read_bytes(copy->part, texels) && upload_from(copy, texels);
    gesso_free(texels);
    return copied;
}

static bool unpack(const texel_copy *copy) {
    gso_texture_object *texture = copy->texture;
    const gso_device_buffer *memory = &copy->part.buffer->memory;
    bool keeps = texture->host_copy.eager || texture->host_copy.data;
    if (memory->copy && !memory->unkept && (keeps || !gpu_can_copy(texture))) {
        return upload_from(copy, memory->copy + copy->part.span.offset);
    }
    if (!gpu_can_copy(texture)) {
        return unpack_through_host(copy);
    }
    if (!gso_images_write(texture, &copy->box, GSO_ACCESS_COPY_TARGET)) {
        return false;
    }
    gso_buffer_use(copy->part.span.buffer, GSO_ACCESS_READ);
    return gso_unpack_api_texture(&texture->base, &copy->box, copy->part.span) && gso_pace(0);
}

bool gesso_texture_copy_from_buffer(gesso_texture texture, gesso_region region, gesso_buffer buffer,
                                    size_t offset) {
    texel_copy copy = {.texture =
                           gso_enter_caught_up(__func__) ? gso_writable_texture(texture) : NULL};
    return copy.texture && gso_check_unlocked(copy.texture) &&
           plan_copy(region, buffer, offset, &copy) &&
           (gso_is_empty_box(&copy.box) ||
            (gso_order_transfer(&copy.texture->object, &copy.part.buffer->object) &&
             unpack(&copy)));
}

/* ---- To a buffer ---- */

/* `kept` is NULL if only the GPU has the texels. */
static bool fetch_texels(const texel_copy *copy, const gso_host_image *kept, uint8_t *texels) {
    gesso_format format = copy->texture->info.format;
    gso_host_image tight = gso_tight_image(format, &copy->box, NULL);
    for (uint32_t layer = 0; kept && layer < copy->box.depth; layer++) {
        gso_copy_rows(format, &(gso_rows){texels + layer * tight.pitch.layer, tight.pitch.row,
                                          kept->data + layer * kept->pitch.layer, kept->pitch.row,
                                          tight.columns, tight.rows});
    }
    return kept || gso_read_texels(copy->texture, &copy->box, texels, &tight);
}

static bool pack_through_host(const texel_copy *copy, const gso_host_image *kept) {
    gso_buffer_span span = copy->part.span;
    gso_device_buffer *memory = &copy->part.buffer->memory;
    uint8_t *texels = gso_allocate(span.size);
    bool copied = texels && fetch_texels(copy, kept, texels) &&
                  gso_device_buffer_write(memory, span.offset, (gesso_bytes){texels, span.size});
    gesso_free(texels);
    memory->unkept &= !(copied && memory->copy && span.size == copy->part.buffer->size);
    return copied;
}

static bool pack(const texel_copy *copy) {
    gso_texture_object *texture = copy->texture;
    gso_device_buffer *memory = &copy->part.buffer->memory;
    const gso_box *box = &copy->box;
    gso_host_image kept;
    bool is_kept = gso_find_in_host_copy(texture, box, &kept);
    if (!gpu_can_copy(texture) || (is_kept && memory->copy)) {
        return pack_through_host(copy, is_kept ? &kept : NULL);
    }
    if (!gso_images_use(texture, gso_images_of(texture, box->level, box->z, box->depth),
                        GSO_ACCESS_COPY_SOURCE)) {
        return false;
    }
    gso_ready_copy_target(memory, copy->part.span.offset, copy->part.span.size);
    memory->unkept = true;
    return gso_pack_api_texture(copy->part.span, &texture->base, box) && gso_pace(0);
}

bool gesso_texture_copy_to_buffer(gesso_texture texture, gesso_region region, gesso_buffer buffer,
                                  size_t offset) {
    texel_copy copy = {.texture =
                           gso_enter_caught_up(__func__) ? gso_readable_texture(texture) : NULL};
    return copy.texture && plan_copy(region, buffer, offset, &copy) &&
           (gso_is_empty_box(&copy.box) ||
            (gso_order_transfer(&copy.part.buffer->object, &copy.texture->object) &&
             gso_order_texture_transfer(NULL, copy.texture) && pack(&copy)));
}
