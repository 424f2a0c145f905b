/* Lock and finalize: editing a texture's top level in its host copy. */
#include "common/base/checks.h"
#include "common/pass/queue.h"
#include "common/texture/mips.h"
#include "common/texture/readback.h"
#include "common/texture/texel_copy.h"
#include "common/texture/transfer.h"

static bool read_level(gso_texture_object *texture, uint32_t level) {
    gso_box box = gso_whole_level(&texture->info, level);
    gso_host_image image = gso_copy_level(texture, level);
    uint8_t *output = texture->texels.data + (image.data - texture->texels.data);
    return gso_read_texels(texture, &box, output, &image);
}

/* Brings the copy up to date, from the device if anything else has changed the texture. */
static bool fetch_copy(gso_texture_object *texture) {
    if (!gso_order_texture_transfer(NULL, texture) || !gso_make_copy(texture)) {
        return false;
    }
    uint32_t stale_levels = gso_copy_is_current(texture) ? 0 : gso_kept_levels(texture);
    for (uint32_t level = 0; level < stale_levels; level++) {
        if (!read_level(texture, level)) {
            return false;
        }
    }
    texture->texels.version = texture->version;
    return true;
}

gesso_texels gesso_texture_lock(gesso_texture texture) {
    gso_texture_object *locked = gso_enter(__func__) ? gso_writable_texture(texture) : NULL;
    if (!locked) {
        return (gesso_texels){0};
    }
    gso_texel_copy *copy = &locked->texels;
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
    gso_host_image image = gso_copy_level(locked, 0);
    return (gesso_texels){copy->data, image.size, image.pitch};
}

static bool send_copy(gso_texture_object *texture) {
    gso_texel_copy *copy = &texture->texels;
    gso_box box = gso_whole_level(&texture->info, 0);
    gso_host_image image = gso_copy_level(texture, 0);
    if (!gso_check_no_parts() || !gso_order_texture_transfer(texture, NULL) ||
        !gso_upload(texture, &box, &image) || !gso_refresh_mips(texture)) {
        return false;
    }
    copy->given = true;
    if (copy->set_only && !copy->eager) {
        gso_drop_copy(texture);
    }
    return true;
}

bool gesso_texture_finalize(gesso_texture texture) {
    gso_texture_object *locked = gso_enter(__func__) ? gso_whole_texture(texture) : NULL;
    if (!locked) {
        return false;
    }
    if (locked->texels.locks == 0) {
        return gso_fail(GESSO_ERROR_STATE, "texture \"%s\" is not locked",
                        gso_texture_label(locked));
    }
    if (locked->texels.locks == 1 && !send_copy(locked)) {
        return false;
    }
    locked->texels.locks--;
    return true;
}
