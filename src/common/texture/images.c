#include "common/texture/images.h"

#include "common/device/convert.h"
#include "common/device/device.h"
#include "common/texture/region.h"
#include "common/texture/rendering.h"
#include "common/texture/transfer.h"

uint64_t gso_member_changes = 1;

bool gso_texture_shows(const gso_texture_object *texture, const gso_texture_object *owner,
                       gso_subresources range) {
    const gso_texture_object *cube = texture->owner;
    gso_subresources shown = texture->sampled->range;
    for (uint32_t i = 0; texture->table && owner->in_table && i < texture->info.width; i++) {
        if (gso_texture_shows(texture->table->textures[i], owner, range)) {
            return true;
        }
    }
    if (!cube->faces[0]) {
        return cube == owner && gso_images_overlap(shown, range);
    }
    /* Generated mips all come from a face's top level. */
    gso_subresources of_face = {0, 1, 0, 1};
    if (cube->manual_mips) {
        of_face = (gso_subresources){shown.first_level, shown.levels, 0, 1};
    }
    bool shows_face = false;
    for (uint32_t face = shown.first_layer; face < shown.first_layer + shown.layers; face++) {
        shows_face |= cube->faces[face] == owner;
    }
    return shows_face && gso_images_overlap(of_face, range);
}

static bool is_readable(const gso_image *image) {
    return image->filled && image->access == GSO_ACCESS_READ;
}

static bool writes(gso_access access) {
    return access != GSO_ACCESS_READ && access != GSO_ACCESS_COPY_SOURCE;
}

static void set_image(gso_texture_object *owner, gso_image *image, gso_access access, bool filled) {
    bool was_readable = is_readable(image);
    image->access = access;
    image->filled = filled;
    owner->readable_images -= was_readable;
    owner->readable_images += is_readable(image);
    if (owner->in_table && !(was_readable && is_readable(image))) {
        gso_member_changes++;
    }
}

static bool were_used_alike(const gso_texture_object *owner, gso_subresources range) {
    gso_access first = gso_image_at(owner, range.first_level, range.first_layer)->access;
    bool alike = true;
    for (uint32_t level = 0; level < range.levels; level++) {
        const gso_image *images = gso_image_at(owner, range.first_level + level, range.first_layer);
        for (uint32_t layer = 0; layer < range.layers; layer++) {
            alike &= images[layer].access == first;
        }
    }
    return alike;
}

/* One barrier, for images that were last used alike. */
static void change_alike(gso_texture_object *owner, gso_subresources range, gso_access access) {
    gso_access before = gso_image_at(owner, range.first_level, range.first_layer)->access;
    bool used = false;
    for (uint32_t level = 0; level < range.levels; level++) {
        gso_image *images = gso_image_at(owner, range.first_level + level, range.first_layer);
        for (gso_image *image = images; image < images + range.layers; image++) {
            used |= !image->expects_upload;
            image->expects_upload = false;
            set_image(owner, image, access, true);
        }
    }
    if (before != access || (used && writes(access))) {
        gso_texture_barrier(&owner->base, range, before, access);
    }
}

static void change_level(gso_texture_object *owner, gso_subresources level, gso_access access) {
    const gso_image *images = gso_image_at(owner, level.first_level, 0);
    uint32_t end = level.first_layer + level.layers;
    for (uint32_t layer = level.first_layer; layer < end;) {
        gso_subresources run = {level.first_level, 1, layer, 0};
        for (; layer < end && images[layer].access == images[run.first_layer].access; layer++) {
            run.layers++;
        }
        change_alike(owner, run, access);
    }
}

void gso_images_replace(gso_texture_object *owner, gso_subresources range, gso_access access) {
    owner->version += writes(access);
    if (range.levels > 1 && were_used_alike(owner, range)) {
        change_alike(owner, range, access);
        return;
    }
    for (uint32_t level = 0; level < range.levels; level++) {
        change_level(
            owner,
            (gso_subresources){range.first_level + level, 1, range.first_layer, range.layers},
            access);
    }
}

void gso_images_expect_upload(gso_texture_object *owner) {
    gso_texture_barrier(&owner->base, gso_all_images(owner), GSO_ACCESS_NONE,
                        GSO_ACCESS_COPY_TARGET);
    for (size_t i = 0; i < (size_t)owner->base.levels * owner->base.layers; i++) {
        owner->images[i].access = GSO_ACCESS_COPY_TARGET;
        owner->images[i].expects_upload = true;
    }
}

static bool clear_image(gso_texture_object *owner, uint32_t level, uint32_t layer) {
    gso_view *view = gso_attachment_view(owner, owner->info.format, level, layer);
    if (!view) {
        return false;
    }
    gso_render_pass given;
    gso_render_pass pass = gso_pass_to(view, GESSO_LOAD_CLEAR);
    pass.color[0].clear = gso_clear_value(owner->info.format, (gesso_color){0});
    gso_images_replace(owner, gso_images_of_view(view), GSO_ACCESS_ATTACHMENT);
    return gso_begin_rendering(&pass, &given) && gso_end_rendering(&pass, &given);
}

static bool clear_box(gso_texture_object *owner, const gso_box *box) {
    bool cleared = true;
    for (uint32_t layer = box->z; cleared && layer < box->z + box->depth; layer++) {
        cleared = clear_image(owner, box->level, layer);
    }
    return cleared;
}

/* It already read as zero, so this is no new version. */
static bool fill_with_zero(gso_texture_object *owner, uint32_t level, uint32_t layer) {
    /* The zero of a format that is stored as another can have an alpha of 1. */
    if (gso_device.traits.zeroes_flat_images && owner->base.kind != GESSO_TEXTURE_3D &&
        owner->base.format == owner->info.format &&
        gso_image_at(owner, level, layer)->access == GSO_ACCESS_NONE) {
        return true;
    }
    uint64_t version = owner->version;
    gso_box box = gso_whole_level(&owner->info, level);
    if (owner->base.kind != GESSO_TEXTURE_3D) {
        box.z = layer;
        box.depth = 1;
    }
    bool filled = owner->base.usage & GESSO_TEXTURE_TARGET ? clear_box(owner, &box)
                                                           : gso_upload_zeros(owner, &box);
    owner->version = version;
    return filled;
}

bool gso_images_use(gso_texture_object *owner, gso_subresources range, gso_access access) {
    for (uint32_t level = range.first_level; level < range.first_level + range.levels; level++) {
        for (uint32_t layer = range.first_layer; layer < range.first_layer + range.layers;
             layer++) {
            if (!gso_image_at(owner, level, layer)->filled &&
                !fill_with_zero(owner, level, layer)) {
                return false;
            }
        }
    }
    gso_images_replace(owner, range, access);
    return true;
}

bool gso_images_write(gso_texture_object *owner, const gso_box *box, gso_access access) {
    gso_subresources range = gso_images_of(owner, box->level, box->z, box->depth);
    gso_box whole = gso_whole_level(&owner->info, box->level);
    if (box->width < whole.width || box->height < whole.height ||
        (owner->base.kind == GESSO_TEXTURE_3D && box->depth < whole.depth)) {
        return gso_images_use(owner, range, access);
    }
    gso_images_replace(owner, range, access);
    return true;
}

bool gso_images_discard(gso_texture_object *owner, uint32_t level, uint32_t layer) {
    if (owner->base.kind == GESSO_TEXTURE_3D) {
        return clear_image(owner, level, layer);
    }
    gso_image *image = gso_image_at(owner, level, layer);
    set_image(owner, image, image->access, false);
    return true;
}

void gso_images_add_readers(gso_texture *texture, uint32_t stages) {
    if (stages & ~(texture->readers | GSO_IN_FRAGMENT)) {
        texture->readers |= stages;
        gso_texture_barrier(texture, (gso_subresources){0, texture->levels, 0, texture->layers},
                            GSO_ACCESS_READ, GSO_ACCESS_READ);
        gso_view **members = gso_owner_of(&(gso_view){.texture = texture})->sampled->members;
        for (uint32_t i = 0; members && i < texture->width; i++) {
            gso_images_add_readers(members[i]->texture, stages);
        }
    }
}

void gso_images_forget(gso_texture_object *owner) {
    for (size_t i = 0; i < (size_t)owner->base.levels * owner->base.layers; i++) {
        set_image(owner, &owner->images[i], GSO_ACCESS_NONE, false);
    }
}

void gso_images_adopt(gso_texture_object *owner) {
    owner->base.readers = GSO_IN_ANY_STAGE;
    for (size_t i = 0; i < (size_t)owner->base.levels * owner->base.layers; i++) {
        set_image(owner, &owner->images[i], GSO_ACCESS_READ, true);
    }
    owner->version++;
    gso_member_changes += owner->in_table;
}
