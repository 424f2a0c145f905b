#include "common/texture/transfer.h"

#include "common/device/calls.h"
#include "common/device/convert.h"
#include "common/device/device.h"
#include "common/device/device_buffer.h"
#include "common/device/format_support.h"
#include "common/device/jobs.h"
#include "common/device/submissions.h"
#include "common/texture/host_copy.h"
#include "common/texture/images.h"
#include "common/texture/scratch.h"

/* Rows that must be repacked go through this much memory at a time, which stays in the cache. */
enum { SCRATCH_BYTES = 256 << 10 };

static gso_array repacked_rows;

void gso_transfers_stop(void) {
    gso_array_free(&repacked_rows);
}

static gso_texture_object *refuse(const gso_texture_object *texture, const char *why) {
    gso_report(GESSO_ERROR_USAGE, "texture \"%s\" %s", gso_texture_label(texture), why);
    return NULL;
}

gso_texture_object *gso_whole_texture(gesso_texture texture) {
    gso_texture_object *found = gso_resolve_for_call(&gso_texture_class, texture.id);
    if (found && found->table) {
        return refuse(found, "is a table; use one of its textures");
    }
    return found && found->owner != found ? refuse(found, "is a view; use the texture itself")
                                          : found;
}

gso_texture_object *gso_readable_texture(gesso_texture texture) {
    gso_texture_object *found = gso_whole_texture(texture);
    return found && found->info.samples > 1
               ? refuse(found, "is multisampled, so it can only be drawn to, sampled and resolved")
               : found;
}

static gso_texture_object *copy_target(gesso_texture texture) {
    gso_texture_object *found = gso_readable_texture(texture);
    return found && found->faces[0]
               ? refuse(found, "is a cube made of faces, which hold its texels; change those")
               : found;
}

gso_texture_object *gso_writable_texture(gesso_texture texture) {
    gso_texture_object *found = copy_target(texture);
    return found && gesso_format_describe(found->info.format)->depth
               ? refuse(found, "holds depth, which can only be drawn or copied")
               : found;
}

bool gso_check_unlocked(const gso_texture_object *texture) {
    return texture->host_copy.locks == 0 ||
           gso_fail(GESSO_ERROR_STATE, "texture \"%s\" is locked; finalize it first",
                    gso_texture_label(texture));
}

static bool order_faces(gso_texture_object *cube) {
    for (size_t face = 0; face < GESSO_CUBE_FACES && cube->faces[face]; face++) {
        if (!gso_order_transfer(NULL, &cube->faces[face]->object)) {
            return false;
        }
    }
    return gso_follow_faces(cube);
}

bool gso_order_texture_transfer(gso_texture_object *written, gso_texture_object *read) {
    return gso_order_transfer(written ? &written->object : NULL, read ? &read->object : NULL) &&
           (!read || order_faces(read));
}

/* `scratch` is NULL if the rows can go as they are. */
static bool upload_layer(gso_texture_object *texture, const gso_box *box, uint32_t layer,
                         const gso_host_image *image, uint8_t *scratch) {
    gesso_format format = texture->info.format;
    size_t row_size = gesso_format_size(texture->base.format, box->width, 1, 1);
    size_t piece =
        gso_device.traits.prefers_whole_images ? GESSO_MAX_TEXTURE_BYTES : GSO_UPLOAD_PIECE;
    size_t band_size = scratch ? SCRATCH_BYTES : piece;
    uint32_t band_rows = (uint32_t)GSO_MAX(band_size / row_size, 1);
    for (uint32_t row = 0; row < image->rows; row += band_rows) {
        uint32_t rows = GSO_MIN(band_rows, image->rows - row);
        const uint8_t *from = image->data + layer * image->pitch.layer + row * image->pitch.row;
        if (scratch) {
            gso_rows_to_device(format, &(gso_rows){scratch, row_size, from, image->pitch.row,
                                                   image->columns, rows});
        }
        gso_box band = gso_band_of(format, box, layer, row, rows);
        gesso_bytes data = {scratch ? scratch : from, rows * row_size};
        if (!gso_write_api_texture(&texture->base, &band, data) || !gso_pace_upload(data.size)) {
            return false;
        }
    }
    return true;
}

static bool upload(gso_texture_object *texture, const gso_box *box, const gso_host_image *image) {
    size_t row_size = gesso_format_size(texture->base.format, box->width, 1, 1);
    bool repacked = texture->base.format != texture->info.format ||
                    (image->pitch.row != row_size && image->rows > 1);
    if (!gso_images_write(texture, box, GSO_ACCESS_COPY_TARGET) ||
        (repacked && !gso_array_reserve(&repacked_rows, GSO_MAX(row_size, SCRATCH_BYTES)))) {
        return false;
    }
    for (uint32_t layer = 0; layer < box->depth; layer++) {
        if (!upload_layer(texture, box, layer, image, repacked ? repacked_rows.data : NULL)) {
            return false;
        }
    }
    return true;
}

bool gso_upload(gso_texture_object *texture, const gso_box *box, const gso_host_image *image) {
    gso_device.stats.bytes_uploaded += gso_tight_image(texture->info.format, box, NULL).size;
    if (texture->host_copy.eager && !gso_make_host_copy(texture)) {
        return false;
    }
    bool copy_was_current = gso_host_copy_is_current(texture);
    if (!upload(texture, box, image)) {
        /* The part that was written is gone with the device, so the copy is still the truth. */
        if (copy_was_current && gso_get_loss()) {
            texture->host_copy.version = texture->version;
        }
        return false;
    }
    gso_follow_upload(texture, box, image, copy_was_current);
    return true;
}

/* One row of zeros, with no pitch, is every row. */
bool gso_upload_zeros(gso_texture_object *texture, const gso_box *box) {
    gso_host_image image = gso_tight_image(texture->info.format, box, NULL);
    uint8_t *zeros = gso_allocate(image.pitch.row);
    image.data = zeros;
    image.pitch = (gesso_pitch){0, 0};
    bool written = zeros && upload(texture, box, &image);
    gesso_free(zeros);
    return written;
}

bool gso_copy(gso_texture_object *target, const gso_box *to, gso_texture_object *source,
              const gso_box *from) {
    if (!gso_images_use(source, gso_images_of(source, from->level, from->z, from->depth),
                        GSO_ACCESS_COPY_SOURCE) ||
        !gso_images_write(target, to, GSO_ACCESS_COPY_TARGET)) {
        return false;
    }
    bool volumes = target->base.kind == GESSO_TEXTURE_3D && source->base.kind == GESSO_TEXTURE_3D;
    gso_box to_part = *to;
    gso_box from_part = *from;
    to_part.depth = from_part.depth = volumes ? to->depth : 1;
    for (; to_part.z < to->z + to->depth; to_part.z += to_part.depth, from_part.z++) {
        gso_copy_api_texture(&target->base, &to_part, &source->base, &from_part);
    }
    return true;
}

static bool is_whole_area(const gso_texture_object *texture, const gso_box *box) {
    gso_box whole = gso_whole_level(&texture->info, box->level);
    return box->width == whole.width && box->height == whole.height;
}

static bool check_copy(const gso_texture_object *target, const gso_box *to,
                       const gso_texture_object *source, const gso_box *from) {
    const char *label = gso_texture_label(source);
    bool depth = gesso_format_describe(source->info.format)->depth;
    if (!gso_check_support("copies of depth", !depth || gso_device.caps.depth_copies)) {
        return false;
    }
    return !depth || (is_whole_area(source, from) && is_whole_area(target, to)) ||
           gso_fail(GESSO_ERROR_RANGE,
                    "texture \"%s\" holds depth, which is copied a whole area at a time", label);
}

gso_texture_object *gso_copy_aside(gso_texture_object *source, gesso_format format,
                                   const gso_box *box) {
    if (!gso_images_use(source, gso_images_of(source, box->level, box->z, box->depth),
                        GSO_ACCESS_COPY_SOURCE)) {
        return NULL;
    }
    bool volume = source->info.kind == GESSO_TEXTURE_3D;
    gso_texture_object *scratch =
        gso_scratch_texture(volume ? GESSO_TEXTURE_3D : GESSO_TEXTURE_ARRAY, format, 0, box);
    const gso_box all = {.width = box->width, .height = box->height, .depth = box->depth};
    return scratch && gso_copy(scratch, &all, source, box) ? scratch : NULL;
}

/* An image cannot be ready as the source and as the target of one copy. */
static bool copy_even_within(gso_texture_object *target, const gso_box *to,
                             gso_texture_object *source, const gso_box *from) {
    if (source != target || !gso_share_images(source, to, from)) {
        return gso_copy(target, to, source, from);
    }
    /* Making images zero can take so many submissions that the scratch would go as idle. */
    bool filled = gso_images_use(target, gso_images_of(target, to->level, to->z, to->depth),
                                 GSO_ACCESS_COPY_SOURCE);
    gso_texture_object *aside = filled ? gso_copy_aside(source, source->info.format, from) : NULL;
    const gso_box all = {.width = from->width, .height = from->height, .depth = from->depth};
    return aside && gso_copy(target, to, aside, &all);
}

/* Texels that the host has a copy of stay so in their new place. */
static bool copy_on_both_sides(gso_texture_object *target, const gso_box *to,
                               gso_texture_object *source, const gso_box *from) {
    bool blank = source->version == 0 && source->host_copy.eager &&
                 !gesso_format_describe(source->info.format)->depth;
    if (blank && !gso_make_host_copy(source)) {
        return false;
    }
    gso_host_image kept;
    bool is_kept = gso_find_in_host_copy(source, from, &kept);
    if (is_kept && target->host_copy.eager && !gso_make_host_copy(target)) {
        return false;
    }
    bool copy_was_current = gso_host_copy_is_current(target);
    if (!copy_even_within(target, to, source, from)) {
        return false;
    }
    if (is_kept) {
        gso_follow_upload(target, to, &kept, copy_was_current);
    }
    return true;
}

bool gesso_texture_copy(const gesso_copy_desc *desc) {
    if (!gso_enter_caught_up(__func__) || !gso_check_pointer("desc", desc)) {
        return false;
    }
    gso_texture_object *source = gso_readable_texture(desc->source);
    gso_texture_object *target = source ? copy_target(desc->target) : NULL;
    if (!target || !gso_check_unlocked(target)) {
        return false;
    }
    if (!gso_formats_alike(source->info.format, target->info.format)) {
        return gso_fail(GESSO_ERROR_MISMATCH, "texture \"%s\" is %s, but texture \"%s\" is %s",
                        gso_texture_label(source), gso_format_name(source->info.format),
                        gso_texture_label(target), gso_format_name(target->info.format));
    }
    gso_box from;
    gso_box to;
    return gso_resolve_region(source, desc->region, &from) &&
           gso_resolve_region(target,
                              (gesso_region){desc->level, desc->x, desc->y, from.width, from.height,
                                             desc->layer, from.depth, true},
                              &to) &&
           (gso_is_empty_box(&from) ||
            (check_copy(target, &to, source, &from) && gso_order_texture_transfer(target, source) &&
             copy_on_both_sides(target, &to, source, &from) && gso_pace(0)));
}
