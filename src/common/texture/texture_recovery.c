/* Textures across the loss of a device. Each starts again as new, and is then given its copy. */
#include "common/texture/images.h"
#include "common/texture/mips.h"
#include "common/texture/texel_copy.h"
#include "common/texture/transfer.h"
#include "common/texture/view_copies.h"

#include <string.h>

static void note_lost_texels(gso_texture_object *texture) {
    if (texture->version == 0 || gso_copy_matches_device(texture)) {
        return;
    }
    texture->object.contents_lost |= !texture->of_surface && !texture->faces[0];
    texture->texels.given = false;
    if (texture->texels.locks == 0) {
        gso_drop_copy(texture);
    } else {
        gso_clear_lower_levels(texture);
    }
}

static void release_texture(gso_texture_object *texture) {
    note_lost_texels(texture);
    gso_release_base(texture);
    for (size_t i = 0; i < (size_t)texture->base.levels * texture->base.layers; i++) {
        texture->images[i] = (gso_image){.views = texture->images[i].views};
    }
    texture->base.imported = false;
    texture->readable_images = 0;
    texture->version = 0;
    texture->texels.version = 0;
    texture->place.copied = false;
    gso_outdate_view_copies(texture);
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
    texture->object.contents_lost |= lost;
}

void gso_textures_release(void) {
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
    for (uint32_t level = 0; level < gso_kept_levels(texture) && sent; level++) {
        gso_box box = gso_whole_level(&texture->info, level);
        gso_host_image image = gso_copy_level(texture, level);
        sent = gso_upload(texture, &box, &image);
    }
    sent = sent && gso_refresh_mips(texture);
    /* Even after a failure: the next try needs the copy. */
    texture->texels.version = texture->version;
    return sent;
}

static bool restore_texture(gso_texture_object *texture) {
    memset(&texture->base.api, 0, sizeof texture->base.api);
    if (!gso_make_base(texture)) {
        return false;
    }
    for (size_t i = 0; i < (size_t)texture->base.levels * texture->base.layers; i++) {
        if (!gso_restore_views(&texture->images[i])) {
            return false;
        }
    }
    return true;
}

bool gso_textures_restore(void) {
    GSO_EACH_OBJECT (gso_texture_object, texture, GSO_TEXTURE) {
        if (texture->images && !restore_texture(texture)) {
            return false;
        }
    }
    GSO_EACH_OBJECT (gso_texture_object, texture, GSO_TEXTURE) {
        if (texture->texels.data && texture->texels.locks == 0 && !send_kept_levels(texture)) {
            return false;
        }
    }
    return true;
}
