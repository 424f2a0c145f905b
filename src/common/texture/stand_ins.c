#include "common/texture/stand_ins.h"

#include "common/base/map.h"
#include "common/device/format_support.h"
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
        .format = shape->drawn_as ? shape->drawn_as : shape->format,
        .width = top.width,
        .height = top.height,
        .layers = all_slices ? top.depth : shape->range.layers,
        .mips = shape->range.levels,
        .manual_mips = true,
        .usage = shape->drawn_as ? GESSO_TEXTURE_TARGET : shape->usage,
        .label = shape->usage ? "gesso target" : owner->object.label,
    });
    gso_swizzles swizzles = shape->drawn_as ? (gso_swizzles){0} : shape->swizzles;
    if (texture &&
        !(gso_add_sampled_view(texture, gso_all_images(texture), shape->aspect, swizzles) &&
          gso_make_view(texture->sampled))) {
        gso_release(&texture->object);
        return NULL;
    }
    return texture;
}

static bool fill(gso_texture_object *copy, gso_texture_object *owner, const gso_shape *shape) {
    gso_subresources range = shape->range;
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
    if (copy && !fill(copy, owner, shape)) {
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

static bool is_all_of(const gso_texture_object *owner, const gso_shape *shape) {
    return shape->kind == owner->info.kind && shape->format == owner->info.format &&
           shape->aspect != GESSO_ASPECT_STENCIL && !gso_swizzles_any(shape->swizzles) &&
           shape->range.levels == owner->base.levels && shape->range.layers == owner->base.layers;
}

static gso_texture_object *in_shape(gso_texture_object *owner, const gso_shape *shape,
                                    gso_stand_in_filler *filler) {
    if (is_all_of(owner, shape)) {
        return owner;
    }
    gso_stand_in *kept = find_or_add(owner, shape);
    if (!kept || (kept->version != owner->version && !filler(kept->texture, owner, shape))) {
        return NULL;
    }
    kept->version = owner->version;
    return kept->texture;
}

gso_texture_object *gso_texture_in_shape(gso_texture_object *owner, const gso_shape *shape) {
    return in_shape(owner, shape, fill);
}

static bool has_byte_channels(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    return format == GESSO_FORMAT_R8 || format == GESSO_FORMAT_RG8 ||
           (info->channels & GESSO_CHANNEL_B && format != GESSO_FORMAT_RGB10A2 &&
            format != GESSO_FORMAT_RGBA16);
}

/* Half floats hold nearly as much, for a device that lacks these or cannot filter them. */
static gesso_format or_half_floats(gesso_format normalised) {
    const gesso_format_features *has = gso_format_features(normalised);
    return has->render && has->filter ? normalised : GESSO_FORMAT_RGBA16F;
}

/* A format with four channels, each of which can hold the values of any channel of this one. */
static gesso_format four_channels_for(gesso_format format) {
    const gesso_format_info *info = gesso_format_describe(format);
    bool long_floats = format == GESSO_FORMAT_R32F || format == GESSO_FORMAT_RG32F ||
                       format == GESSO_FORMAT_RGBA32F;
    switch (info->type) {
    case GESSO_TYPE_UINT:
        return GESSO_FORMAT_RGBA32_UINT;
    case GESSO_TYPE_SINT:
        return GESSO_FORMAT_RGBA32_SINT;
    case GESSO_TYPE_SNORM:
        return or_half_floats(GESSO_FORMAT_RGBA16_SNORM);
    case GESSO_TYPE_FLOAT:
        return long_floats ? GESSO_FORMAT_RGBA32F : GESSO_FORMAT_RGBA16F;
    default:
        return has_byte_channels(format) && !info->srgb ? GESSO_FORMAT_RGBA8
                                                        : or_half_floats(GESSO_FORMAT_RGBA16);
    }
}

gso_texture_object *gso_texture_like_view(const gso_texture_object *view, gesso_texture_kind kind) {
    const gso_view *sampled = view->sampled;
    bool drawn = sampled->limits.no_swizzle;
    const gso_shape shape = {.kind = kind,
                             .format = view->info.format,
                             .aspect = sampled->aspect,
                             .range = sampled->range,
                             .swizzles = sampled->swizzles,
                             .drawn_as = drawn ? four_channels_for(sampled->format) : 0};
    return in_shape(view->owner, &shape, drawn ? view->draw_swizzled : fill);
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
