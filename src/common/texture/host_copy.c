#include "common/texture/host_copy.h"

#include "common/device/device.h"
#include "common/texture/images.h"
#include "common/texture/mips.h"
#include "common/texture/readback.h"
#include "common/texture/stand_ins.h"
#include "common/texture/transfer.h"

#include <string.h>

/* The copy of a locked texture is being edited. */
static bool host_copy_matches_device(const gso_texture_object *texture) {
    return gso_host_copy_is_current(texture) && texture->host_copy.locks == 0;
}

static uint32_t count_kept_levels(const gso_texture_object *texture) {
    return texture->manual_mips ? texture->info.mips : 1;
}

static gso_host_image tight_level(const gso_texture_object *texture, uint32_t level) {
    gso_box box = gso_whole_level(&texture->info, level);
    return gso_tight_image(texture->info.format, &box, NULL);
}

static size_t level_offset(const gso_texture_object *texture, uint32_t level) {
    size_t offset = 0;
    for (uint32_t above = 0; above < level; above++) {
        offset += tight_level(texture, above).size;
    }
    return offset;
}

bool gso_make_host_copy(gso_texture_object *texture) {
    gso_host_copy *copy = &texture->host_copy;
    if (!copy->data) {
        copy->data = gso_allocate(level_offset(texture, count_kept_levels(texture)));
        copy->version = 0;
    }
    return copy->data != NULL;
}

static void drop_host_copy(gso_texture_object *texture) {
    gesso_free(texture->host_copy.data);
    texture->host_copy.data = NULL;
}

static void clear_lower_levels(gso_texture_object *texture) {
    size_t top = level_offset(texture, 1);
    memset(texture->host_copy.data + top, 0,
           level_offset(texture, count_kept_levels(texture)) - top);
}

static gso_host_image kept_level(const gso_texture_object *texture, uint32_t level) {
    gso_host_image image = tight_level(texture, level);
    image.data = texture->host_copy.data + level_offset(texture, level);
    return image;
}

static uint8_t *corner_of(const gso_texture_object *texture, const gso_box *box) {
    gesso_format format = texture->info.format;
    gesso_pitch pitch = tight_level(texture, box->level).pitch;
    return texture->host_copy.data + level_offset(texture, box->level) + box->z * pitch.layer +
           box->y / gesso_format_describe(format)->block_height * pitch.row +
           gesso_format_size(format, box->x, 1, 1);
}

/* The image may be another part of the same level, so each row is read before it is replaced. */
static void write_rows(gso_texture_object *texture, const gso_box *box,
                       const gso_host_image *image) {
    gesso_pitch pitch = tight_level(texture, box->level).pitch;
    uint8_t *corner = corner_of(texture, box);
    size_t row_size = gesso_format_size(texture->info.format, box->width, 1, 1);
    size_t count = corner == image->data ? 0 : (size_t)box->depth * image->rows;
    bool backward = (uintptr_t)corner > (uintptr_t)image->data;
    for (size_t i = 0; i < count; i++) {
        size_t number = backward ? count - 1 - i : i;
        size_t layer = number / image->rows;
        size_t row = number % image->rows;
        memmove(corner + layer * pitch.layer + row * pitch.row,
                image->data + layer * image->pitch.layer + row * image->pitch.row, row_size);
    }
}

static bool is_all_that_is_kept(const gso_texture_object *texture, const gso_box *box) {
    gso_box whole = gso_whole_level(&texture->info, 0);
    return count_kept_levels(texture) == 1 && memcmp(box, &whole, sizeof whole) == 0;
}

void gso_follow_upload(gso_texture_object *texture, const gso_box *box, const gso_host_image *image,
                       bool was_current) {
    if (texture->host_copy.data && box->level < count_kept_levels(texture) &&
        (was_current || is_all_that_is_kept(texture, box))) {
        write_rows(texture, box, image);
        texture->host_copy.version = texture->version;
    }
}

bool gso_find_in_host_copy(const gso_texture_object *texture, const gso_box *box,
                           gso_host_image *image) {
    if (!host_copy_matches_device(texture) || box->level >= count_kept_levels(texture)) {
        return false;
    }
    *image = gso_tight_image(texture->info.format, box, corner_of(texture, box));
    image->pitch = tight_level(texture, box->level).pitch;
    return true;
}

/* ---- Locks: the program edits the top level in the copy ---- */

static bool read_level(gso_texture_object *texture, uint32_t level) {
    gso_box box = gso_whole_level(&texture->info, level);
    gso_host_image image = kept_level(texture, level);
    uint8_t *output = texture->host_copy.data + (image.data - texture->host_copy.data);
    return gso_read_texels(texture, &box, output, &image);
}

/* Brings the copy up to date, from the device if anything else has changed the texture. */
static bool fetch_copy(gso_texture_object *texture) {
    if (!gso_order_texture_transfer(NULL, texture) || !gso_make_host_copy(texture)) {
        return false;
    }
    uint32_t stale_levels = gso_host_copy_is_current(texture) ? 0 : count_kept_levels(texture);
    for (uint32_t level = 0; level < stale_levels; level++) {
        if (!read_level(texture, level)) {
            return false;
        }
    }
    texture->host_copy.version = texture->version;
    return true;
}

gesso_texels gesso_texture_lock(gesso_texture texture) {
    gso_texture_object *locked =
        gso_enter_caught_up(__func__) ? gso_writable_texture(texture) : NULL;
    if (!locked) {
        return (gesso_texels){0};
    }
    gso_host_copy *copy = &locked->host_copy;
    if (copy->set_only && copy->given) {
        gso_report(GESSO_ERROR_USAGE,
                   "texture \"%s\" is set-only and keeps no texels; make it with GESSO_TEXELS_KEEP",
                   gso_texture_label(locked));
        return (gesso_texels){0};
    }
    if (copy->locks == 0 && !fetch_copy(locked)) {
        return (gesso_texels){0};
    }
    copy->locks++;
    gso_host_image image = kept_level(locked, 0);
    return (gesso_texels){copy->data, image.size, image.pitch};
}

static bool send_copy(gso_texture_object *texture) {
    gso_host_copy *copy = &texture->host_copy;
    gso_box box = gso_whole_level(&texture->info, 0);
    gso_host_image image = kept_level(texture, 0);
    if (!gso_order_texture_transfer(texture, NULL) || !gso_upload(texture, &box, &image) ||
        !gso_refresh_mips(texture)) {
        return false;
    }
    copy->given = true;
    if (copy->set_only && !copy->eager) {
        drop_host_copy(texture);
    }
    return true;
}

bool gesso_texture_finalize(gesso_texture texture) {
    gso_texture_object *locked = gso_enter_caught_up(__func__) ? gso_whole_texture(texture) : NULL;
    if (!locked) {
        return false;
    }
    if (locked->host_copy.locks == 0) {
        return gso_fail(GESSO_ERROR_STATE, "texture \"%s\" is not locked",
                        gso_texture_label(locked));
    }
    if (locked->host_copy.locks == 1 && !send_copy(locked)) {
        return false;
    }
    locked->host_copy.locks--;
    return true;
}

/* ---- A lost device: each texture starts again as new, and is then given its copy ---- */

static void note_lost_texels(gso_texture_object *texture) {
    if (texture->version == 0 || host_copy_matches_device(texture)) {
        return;
    }
    texture->object.contents_lost |= !texture->of_surface && !texture->faces[0];
    texture->host_copy.given = false;
    if (texture->host_copy.locks == 0) {
        drop_host_copy(texture);
    } else {
        clear_lower_levels(texture);
    }
}

static void release_texture(gso_texture_object *texture) {
    note_lost_texels(texture);
    gso_release_base(texture);
    gso_images_forget(texture);
    texture->base.imported = false;
    texture->version = 0;
    texture->host_copy.version = 0;
    texture->place.copied = false;
    gso_outdate_stand_ins(texture);
    memset(texture->face_versions, 0, sizeof texture->face_versions);
}

static bool is_lost_unseen(const gso_texture_object *texture) {
    return texture && texture->object.contents_lost && !gso_has_handle(&texture->object);
}

/* A view or a cube can outlive the handle of what it shows, and then stands in for it. */
static void inherit_loss(gso_texture_object *texture) {
    bool lost = is_lost_unseen(texture->owner);
    for (size_t face = 0; face < GESSO_CUBE_FACES; face++) {
        lost |= is_lost_unseen(texture->owner->faces[face]);
    }
    for (const gso_hold *hold = gso_table_holds(texture); hold; hold = hold->next) {
        lost |= is_lost_unseen((const gso_texture_object *)hold->held);
    }
    texture->object.contents_lost |= lost;
}

void gso_textures_close(void) {
    GSO_EACH_OBJECT (gso_texture_object, texture, GSO_TEXTURE) {
        if (texture->images) {
            release_texture(texture);
        }
    }
    GSO_EACH_OBJECT (gso_texture_object, texture, GSO_TEXTURE) {
        inherit_loss(texture);
    }
}

static bool send_kept_levels(gso_texture_object *texture) {
    bool sent = true;
    for (uint32_t level = 0; level < count_kept_levels(texture) && sent; level++) {
        gso_box box = gso_whole_level(&texture->info, level);
        gso_host_image image = kept_level(texture, level);
        sent = gso_upload(texture, &box, &image);
    }
    sent = sent && gso_refresh_mips(texture);
    /* Even after a failure: the next try needs the copy. */
    texture->host_copy.version = texture->version;
    return sent;
}

static bool restore_texture(gso_texture_object *texture) {
    memset(&texture->base.api, 0, sizeof texture->base.api);
    if (!gso_allow_texture(texture) || !gso_make_base(texture)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)texture->base.levels * texture->base.layers; i++) {
        if (!gso_restore_views(&texture->images[i])) {
            return false;
        }
    }
    return true;
}

bool gso_textures_open(void) {
    GSO_EACH_OBJECT (gso_texture_object, texture, GSO_TEXTURE) {
        if (texture->images && !restore_texture(texture)) {
            return false;
        }
    }
    GSO_EACH_OBJECT (gso_texture_object, texture, GSO_TEXTURE) {
        if (texture->host_copy.data && texture->host_copy.locks == 0 &&
            !send_kept_levels(texture)) {
            return false;
        }
    }
    return true;
}
