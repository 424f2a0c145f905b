#include "common/texture/texture.h"

#include "common/base/map.h"
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/jobs.h"

#include <string.h>

typedef struct gso_cached_view {
    gso_view view;
    bool made;
    struct gso_cached_view *next; /* of its image */
    gso_map_link link;
} gso_cached_view;

static gso_map cached_views; /* under gso_lock, as each image's list is */

static gso_view *find_or_add_locked(gso_texture_object *owner, const gso_view *wanted) {
    gso_view view = *wanted;
    view.texture = &owner->base;
    gso_cached_view *cached = gso_map_find(&cached_views, GSO_KEY_THROUGH(&view, range));
    if (cached) {
        return &cached->view;
    }
    gso_cached_view *added = gso_allocate(sizeof *added);
    if (!added) {
        return NULL;
    }
    added->view = view;
    gso_map_add(&cached_views, &added->link, added, GSO_KEY_THROUGH(&added->view, range));
    uint32_t layer = owner->base.kind == GESSO_TEXTURE_3D ? 0 : wanted->range.first_layer;
    gso_image *image = gso_image_at(owner, wanted->range.first_level, layer);
    added->next = image->views;
    image->views = added;
    return &added->view;
}

/* The host's part, for any thread. */
static gso_view *find_or_add_view(gso_texture_object *owner, const gso_view *wanted) {
    gso_lock();
    gso_view *view = find_or_add_locked(owner, wanted);
    gso_unlock();
    return view;
}

bool gso_make_view(gso_view *view) {
    gso_cached_view *cached = (gso_cached_view *)view;
    if (!cached->made) {
        memset(&view->api, 0, sizeof view->api);
        view->limits = (gso_view_limits){0};
        cached->made = gso_create_api_view(view);
    }
    return cached->made;
}

gso_view *gso_find_view(gso_texture_object *owner, const gso_view *wanted) {
    gso_view *view = find_or_add_view(owner, wanted);
    return view && gso_make_view(view) ? view : NULL;
}

gso_view *gso_attachment_view(gso_texture_object *owner, gesso_format format, uint32_t level,
                              uint32_t layer) {
    return gso_find_view(owner, &(gso_view){.purpose = GSO_VIEW_ATTACHMENT,
                                            .kind = GESSO_TEXTURE_2D,
                                            .format = gso_stored_format(format),
                                            .range = {level, 1, layer, 1}});
}

void gso_release_views(gso_image *image) {
    for (gso_cached_view *cached = image->views; cached; cached = cached->next) {
        if (cached->made) {
            gso_destroy_api_view(&cached->view);
            cached->made = false;
        }
    }
}

bool gso_restore_views(gso_image *image) {
    for (gso_cached_view *cached = image->views; cached; cached = cached->next) {
        if (!gso_make_view(&cached->view)) {
            return false;
        }
    }
    return true;
}

void gso_free_views(gso_image *image) {
    while (image->views) {
        gso_cached_view *cached = image->views;
        image->views = cached->next;
        gso_map_remove(&cached_views, &cached->link);
        gesso_free(cached);
    }
}

static uint32_t traits_of(const gesso_texture_info *info, gesso_aspect aspect) {
    uint32_t traits = (uint32_t)GSO_TRAIT_KIND << info->kind |
                      (info->samples > 1 ? GSO_TRAIT_MULTISAMPLED : GSO_TRAIT_ONE_SAMPLE);
    if (aspect == GESSO_ASPECT_STENCIL) {
        return traits | GSO_TRAIT_SCALAR << GSO_SCALAR_UINT;
    }
    return traits | (uint32_t)GSO_TRAIT_SCALAR << gso_format_scalar(info->format) |
           (gesso_format_describe(info->format)->depth ? GSO_TRAIT_DEPTH : 0) |
           (gso_format_features(info->format)->filter ? GSO_TRAIT_FILTERABLE : 0);
}

bool gso_add_sampled_view(gso_texture_object *texture, gso_subresources range,
                          gesso_aspect aspect) {
    texture->offers = traits_of(&texture->info, aspect);
    texture->sampled = find_or_add_view(
        texture->owner, &(gso_view){.purpose = GSO_VIEW_SAMPLED,
                                    .kind = texture->info.kind,
                                    .format = gso_stored_format(texture->info.format),
                                    .aspect = aspect,
                                    .range = range});
    return texture->sampled != NULL;
}

/* Fills in a count that means "the rest". */
static bool resolve_span(const char *label, const char *what, uint32_t first, uint32_t *count,
                         uint32_t total) {
    if (*count == 0 && first < total) {
        *count = total - first;
    }
    return (*count > 0 && gso_fits(first, *count, total)) ||
           gso_fail(GESSO_ERROR_RANGE, "%u %s from %u lie outside the %u of texture \"%s\"",
                    gso_or_default(*count, 1), what, first, total, label);
}

static bool kind_can_view(gesso_texture_kind kind, const gso_texture *base) {
    switch (kind) {
    case GESSO_TEXTURE_ARRAY:
        return base->kind != GESSO_TEXTURE_3D && base->samples == 1;
    case GESSO_TEXTURE_CUBE:
    case GESSO_TEXTURE_CUBE_ARRAY:
        return base->kind == GESSO_TEXTURE_CUBE || base->kind == GESSO_TEXTURE_CUBE_ARRAY;
    default:
        return base->kind == kind;
    }
}

static bool check_view(const gso_texture_object *viewed, const gesso_texture_info *info,
                       gso_subresources range, gesso_aspect aspect) {
    const char *label = gso_texture_label(viewed);
    if (!kind_can_view(info->kind, &viewed->owner->base)) {
        return gso_fail(GESSO_ERROR_MISMATCH, "%s texture \"%s\" cannot have a view of the kind %s",
                        gso_texture_kind_name(viewed->owner->base.kind), label,
                        gso_texture_kind_name(info->kind));
    }
    if (info->kind == GESSO_TEXTURE_CUBE && range.first_layer != 0) {
        return gso_fail(GESSO_ERROR_RANGE,
                        "a cube view of texture \"%s\" starts at layer %u; only a cube array can",
                        label, range.first_layer);
    }
    if (!gso_formats_alike(info->format, viewed->info.format)) {
        return gso_fail(GESSO_ERROR_MISMATCH, "texture \"%s\" is %s, and cannot be viewed as %s",
                        label, gso_format_name(viewed->info.format), gso_format_name(info->format));
    }
    if (aspect == GESSO_ASPECT_STENCIL && !gesso_format_describe(info->format)->stencil) {
        return gso_fail(GESSO_ERROR_MISMATCH, "texture \"%s\" is %s, which has no stencil", label,
                        gso_format_name(info->format));
    }
    bool reinterprets =
        info->format != viewed->owner->info.format || aspect == GESSO_ASPECT_STENCIL;
    bool flattens_depth = gesso_format_describe(info->format)->depth &&
                          viewed->owner->base.kind == GESSO_TEXTURE_CUBE &&
                          info->kind == GESSO_TEXTURE_ARRAY;
    return gso_check_support("array views of a depth cube",
                             !flattens_depth || gso_device.caps.depth_copies) &&
           gso_check_support("multisampled views of stencil or of an sRGB twin",
                             gso_device.caps.native_views || info->samples == 1 || !reinterprets) &&
           gso_check_support(gso_format_name(info->format),
                             gso_format_features(info->format)->sample) &&
           gso_check_texture_kind(label, info->kind, info->width, info->height, info->layers);
}

/* A view of a view counts from where that one starts. */
static bool plan_view(const gso_texture_object *viewed, const gesso_view_desc *desc,
                      gesso_texture_info *info, gso_subresources *range) {
    const char *label = gso_texture_label(viewed);
    gso_subresources outer = viewed->sampled->range;
    *range = (gso_subresources){outer.first_level + desc->first_level, desc->levels,
                                outer.first_layer + desc->first_layer, desc->layers};
    *info = viewed->info;
    info->kind = desc->kind ? desc->kind : info->kind;
    info->format = desc->format ? desc->format : info->format;
    if (info->kind == GESSO_TEXTURE_CUBE && range->layers == 0 && outer.layers > GESSO_CUBE_FACES) {
        range->layers = GESSO_CUBE_FACES;
    }
    if (!resolve_span(label, "levels", desc->first_level, &range->levels, outer.levels) ||
        !resolve_span(label, "layers", desc->first_layer, &range->layers, outer.layers)) {
        return false;
    }
    bool volume = viewed->info.kind == GESSO_TEXTURE_3D;
    info->width = gso_level_size(info->width, desc->first_level);
    info->height = gso_level_size(info->height, desc->first_level);
    info->layers = volume ? gso_level_size(info->layers, desc->first_level) : range->layers;
    info->mips = range->levels;
    return check_view(viewed, info, *range, desc->aspect);
}

static bool make_sampled_view(const gso_job *job, size_t from, size_t to) {
    (void)from;
    (void)to;
    const gso_texture_object *view = (const gso_texture_object *)job->object;
    return gso_check_was_made(view->owner) && gso_make_view(view->sampled);
}

static gso_texture_object *create_view(const gesso_view_desc *desc) {
    if (!gso_check_pointer("desc", desc) ||
        !gso_check_enum("kind", desc->kind, GESSO_TEXTURE_KIND_COUNT) ||
        !gso_check_enum("format", desc->format, GESSO_FORMAT_COUNT) ||
        !gso_check_enum("aspect", desc->aspect, GESSO_ASPECT_COUNT)) {
        return NULL;
    }
    gso_texture_object *viewed = gso_resolve_for_call(&gso_texture_class, desc->texture.id);
    gesso_texture_info info;
    gso_subresources range;
    if (!viewed || !plan_view(viewed, desc, &info, &range)) {
        return NULL;
    }
    gso_lock();
    gso_texture_object *view =
        gso_object_create(&gso_texture_class, desc->label ? desc->label : viewed->object.label);
    if (view) {
        view->object.unmarked = true;
        view->owner = viewed->owner;
        view->info = info;
        gso_retain(&view->owner->object);
    }
    bool added = view && gso_add_sampled_view(view, range, desc->aspect);
    gso_unlock();
    if (view &&
        !(added && gso_do_job(&(gso_job){
                       .run = make_sampled_view, .object = &view->object, .creates = true}))) {
        gso_object_destroy(&view->object);
        return NULL;
    }
    return view;
}

gesso_texture gesso_texture_view(const gesso_view_desc *desc) {
    return (gesso_texture){gso_begin_call(__func__) ? gso_end_creation(create_view(desc)) : 0};
}
