#include "common/texture/stand_ins.h"

#include "common/base/map.h"
#include "common/texture/images.h"
#include "common/texture/transfer.h"

#define NO_VERSION UINT64_MAX

typedef struct gso_stand_in {
    const gso_texture_object *owner;
    gso_shape shape;
    gso_texture_object *texture;
    uint64_t version;          /* of the owner, when it was copied */
    struct gso_stand_in *next; /* of its owner */
    gso_map_link link;
} gso_stand_in;

static gso_map stand_ins;

static gso_texture_object *create_in_shape(const gso_texture_object *owner,
                                           const gso_shape *shape) {
    gso_box top = gso_whole_level(&owner->info, shape->range.first_level);
    bool all_slices = shape->kind == GESSO_TEXTURE_3D && !shape->usage;
    gso_texture_object *texture = gso_own_texture_create(&(gesso_texture_desc){
        .kind = shape->kind,
        .format = shape->format,
        .width = top.width,
        .height = top.height,
        .layers = all_slices ? top.depth : shape->range.layers,
        .mips = shape->range.levels,
        .manual_mips = true,
        .usage = shape->usage,
        .label = shape->usage ? "gesso target" : owner->object.label,
    });
    if (texture && !(gso_add_sampled_view(texture, gso_all_images(texture), shape->aspect) &&
                     gso_make_view(texture->sampled))) {
        gso_release(&texture->object);
        return NULL;
    }
    return texture;
}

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

gso_texture_object *gso_copy_in_shape(gso_texture_object *owner, const gso_shape *shape) {
    gso_texture_object *copy = create_in_shape(owner, shape);
    if (copy && !fill(copy, owner, shape->range)) {
        gso_release(&copy->object);
        return NULL;
    }
    return copy;
}

static gso_stand_in *find_or_add(gso_texture_object *owner, const gso_shape *shape) {
    const gso_stand_in wanted = {.owner = owner, .shape = *shape, .version = NO_VERSION};
    gso_stand_in *kept = gso_map_find(&stand_ins, GSO_KEY_THROUGH(&wanted, shape));
    if (kept) {
        return kept;
    }
    gso_stand_in *added = gso_allocate(sizeof *added);
    gso_texture_object *texture = added ? create_in_shape(owner, shape) : NULL;
    if (!texture) {
        gesso_free(added);
        return NULL;
    }
    *added = wanted;
    added->texture = texture;
    added->next = owner->stand_ins;
    owner->stand_ins = added;
    gso_map_add(&stand_ins, &added->link, added, GSO_KEY_THROUGH(added, shape));
    return added;
}

gso_texture_object *gso_stand_in_for(gso_texture_object *owner, const gso_shape *shape) {
    const gso_stand_in *kept = find_or_add(owner, shape);
    return kept ? kept->texture : NULL;
}

gso_texture_object *gso_texture_in_shape(gso_texture_object *owner, const gso_shape *shape) {
    if (shape->kind == owner->info.kind && shape->format == owner->info.format &&
        shape->aspect != GESSO_ASPECT_STENCIL && shape->range.levels == owner->base.levels &&
        shape->range.layers == owner->base.layers) {
        return owner;
    }
    gso_stand_in *kept = find_or_add(owner, shape);
    if (!kept || (kept->version != owner->version && !fill(kept->texture, owner, shape->range))) {
        return NULL;
    }
    kept->version = owner->version;
    return kept->texture;
}

gso_texture_object *gso_texture_like_view(const gso_texture_object *view, gesso_texture_kind kind) {
    return gso_texture_in_shape(view->owner, &(gso_shape){.kind = kind,
                                                          .format = view->info.format,
                                                          .aspect = view->sampled->aspect,
                                                          .range = view->sampled->range});
}

void gso_outdate_stand_ins(gso_texture_object *owner) {
    for (gso_stand_in *kept = owner->stand_ins; kept; kept = kept->next) {
        kept->version = NO_VERSION;
    }
}

void gso_release_stand_ins(gso_texture_object *owner) {
    while (owner->stand_ins) {
        gso_stand_in *kept = owner->stand_ins;
        owner->stand_ins = kept->next;
        gso_release(&kept->texture->object);
        gso_map_remove(&stand_ins, &kept->link);
        gesso_free(kept);
    }
}
