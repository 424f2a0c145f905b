#include "common/texture/stand_ins.h"

#include "common/texture/images.h"
#include "common/texture/region.h"
#include "common/texture/transfer.h"

#include <string.h>

typedef struct gso_view_copy {
    gso_view_shape shape;
    gso_texture_object *texture;
    uint64_t version; /* of the owner, when it was copied */
    struct gso_view_copy *next;
} gso_view_copy;

static bool fill(gso_texture_object *copy, gso_texture_object *owner, gso_subresources range) {
    for (uint32_t level = 0; level < range.levels; level++) {
        gso_box to = gso_whole_level(&copy->info, level);
        gso_box from = to;
        from.level += range.first_level;
        from.z = range.first_layer;
        if (!gso_copy(copy, &to, owner, &from)) {
            return false;
        }
    }
    return true;
}

gso_texture_object *gso_copy_in_shape(gso_texture_object *owner, const gso_view_shape *shape) {
    gso_box top = gso_whole_level(&owner->info, shape->range.first_level);
    gso_texture_object *copy = gso_texture_create(
        &(gesso_texture_desc){
            .kind = shape->kind,
            .format = shape->format,
            .width = top.width,
            .height = top.height,
            .layers = shape->kind == GESSO_TEXTURE_3D ? top.depth : shape->range.layers,
            .mips = shape->range.levels,
            .manual_mips = true,
            .label = owner->object.label,
        },
        NULL);
    if (!copy) {
        return NULL;
    }
    gso_retire_handle(&copy->object);
    if (!gso_make_sampled_view(copy, gso_all_images(copy), shape->aspect) ||
        !fill(copy, owner, shape->range)) {
        gso_release(&copy->object);
        return NULL;
    }
    return copy;
}

static gso_texture_object *add_copy(gso_texture_object *owner, const gso_view_shape *shape) {
    gso_view_copy *added = gso_allocate(sizeof *added);
    gso_texture_object *copy = added ? gso_copy_in_shape(owner, shape) : NULL;
    if (!copy) {
        gesso_free(added);
        return NULL;
    }
    *added = (gso_view_copy){*shape, copy, owner->version, owner->view_copies};
    owner->view_copies = added;
    return copy;
}

gso_texture_object *gso_texture_in_shape(gso_texture_object *owner, const gso_view_shape *shape) {
    if (shape->kind == owner->info.kind && shape->format == owner->info.format &&
        shape->aspect != GESSO_ASPECT_STENCIL && shape->range.levels == owner->base.levels &&
        shape->range.layers == owner->base.layers) {
        return owner;
    }
    gso_view_copy *kept = owner->view_copies;
    while (kept && memcmp(&kept->shape, shape, sizeof *shape) != 0) {
        kept = kept->next;
    }
    if (!kept) {
        return add_copy(owner, shape);
    }
    if (kept->version != owner->version && !fill(kept->texture, owner, shape->range)) {
        return NULL;
    }
    kept->version = owner->version;
    return kept->texture;
}

void gso_outdate_view_copies(gso_texture_object *owner) {
    for (gso_view_copy *kept = owner->view_copies; kept; kept = kept->next) {
        kept->version = UINT64_MAX;
    }
}

void gso_release_view_copies(gso_texture_object *owner) {
    while (owner->view_copies) {
        gso_view_copy *kept = owner->view_copies;
        owner->view_copies = kept->next;
        gso_release(&kept->texture->object);
        gesso_free(kept);
    }
}
