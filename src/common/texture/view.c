#include "common/texture/texture.h"

#include "common/base/map.h"
#include "common/device/device.h"
#include "common/device/format_support.h"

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

bool gso_add_sampled_view(gso_texture_object *texture, gso_subresources range, gesso_aspect aspect,
                          gso_swizzles swizzles) {
    texture->offers = traits_of(&texture->info, aspect);
    texture->sampled = find_or_add_view(
        texture->owner, &(gso_view){.purpose = GSO_VIEW_SAMPLED,
                                    .kind = texture->info.kind,
                                    .format = gso_stored_format(texture->info.format),
                                    .aspect = aspect,
                                    .swizzles = swizzles,
                                    .range = range});
    return texture->sampled != NULL;
}
