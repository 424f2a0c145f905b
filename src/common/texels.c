/* Lock and finalize: the host's copy of a texture's top level. */
#include "common/checks.h"
#include "common/mips.h"
#include "common/queue.h"
#include "common/readback.h"
#include "common/transfer.h"

/* Brings the copy up to date, from the device if anything else has changed the texture. */
static bool fetch_copy(gso_texture_object *texture, const gso_box *box, size_t size) {
    gso_texel_copy *copy = &texture->texels;
    if (!gso_order_texture_transfer(NULL, texture)) {
        return false;
    }
    if (!copy->data) {
        /* Zero, as a texture is at version 0. */
        copy->data = gso_allocate(size);
        copy->version = 0;
    }
    if (!copy->data) {
        return false;
    }
    gso_host_image image = gso_tight_image(texture->info.format, box, copy->data);
    if (copy->version != texture->version && !gso_read_texels(texture, box, copy->data, &image)) {
        return false;
    }
    copy->version = texture->version;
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
    gso_box box = gso_whole_level(&locked->info, 0);
    gso_host_image image = gso_tight_image(locked->info.format, &box, NULL);
    if (copy->locks == 0 && !fetch_copy(locked, &box, image.size)) {
        return (gesso_texels){0};
    }
    copy->locks++;
    return (gesso_texels){copy->data, image.size, image.pitch};
}

static bool send_copy(gso_texture_object *texture) {
    gso_texel_copy *copy = &texture->texels;
    gso_box box = gso_whole_level(&texture->info, 0);
    gso_host_image image = gso_tight_image(texture->info.format, &box, copy->data);
    if (!gso_check_no_parts() || !gso_order_texture_transfer(texture, NULL) ||
        !gso_upload(texture, &box, &image) || !gso_refresh_mips(texture)) {
        return false;
    }
    copy->version = texture->version;
    copy->given = true;
    if (copy->set_only) {
        gso_free(copy->data);
        copy->data = NULL;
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
