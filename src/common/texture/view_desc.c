/* The views that a program makes. */
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/jobs.h"
#include "common/texture/blit.h"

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
    case GESSO_TEXTURE_2D:
        return base->kind != GESSO_TEXTURE_3D;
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
    if (viewed->table) {
        return gso_fail(GESSO_ERROR_USAGE, "texture \"%s\" is a table, which has no views", label);
    }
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
    gesso_texture_kind own_kind = viewed->owner->base.kind;
    bool flattens = info->kind == GESSO_TEXTURE_2D
                        ? own_kind != GESSO_TEXTURE_2D
                        : own_kind == GESSO_TEXTURE_CUBE && info->kind == GESSO_TEXTURE_ARRAY;
    return gso_check_support("array views of a depth cube, or 2D views of a layer of depth",
                             !flattens || !gesso_format_describe(info->format)->depth ||
                                 gso_device.caps.depth_copies) &&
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
    if (info->kind == GESSO_TEXTURE_2D && range->layers == 0) {
        range->layers = 1;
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

/* A view of a view picks among the channels that the first one shows. */
static bool plan_swizzles(const gso_texture_object *viewed, const gesso_view_desc *desc,
                          gso_swizzles *swizzles) {
    for (uint32_t channel = 0; channel < GSO_COUNT_OF(desc->swizzle); channel++) {
        uint32_t same = GESSO_SWIZZLE_R + channel;
        uint32_t picked = gso_or_default(desc->swizzle[channel], same);
        if (!gso_check_enum("a swizzle", picked, GESSO_SWIZZLE_COUNT)) {
            return false;
        }
        if (picked <= GESSO_SWIZZLE_A) {
            picked = gso_swizzle_of(viewed->sampled->swizzles, picked - GESSO_SWIZZLE_R);
        }
        swizzles->channels[channel] = (uint8_t)(picked == same ? GESSO_SWIZZLE_SAME : picked);
    }
    return !gso_swizzles_any(*swizzles) ||
           (viewed->info.samples == 1 && !gesso_format_describe(viewed->info.format)->depth) ||
           gso_fail(GESSO_ERROR_MISMATCH,
                    "texture \"%s\" has depth or several samples, so it cannot have a swizzle",
                    gso_texture_label(viewed));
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
    gso_swizzles swizzles;
    if (!viewed || !plan_view(viewed, desc, &info, &range) ||
        !plan_swizzles(viewed, desc, &swizzles)) {
        return NULL;
    }
    gso_lock();
    gso_texture_object *view =
        gso_object_create(&gso_texture_class, desc->label ? desc->label : viewed->object.label);
    if (view) {
        view->object.unmarked = true;
        view->owner = viewed->owner;
        view->info = info;
        view->draw_swizzled = gso_draw_swizzled;
        gso_retain(&view->owner->object);
    }
    bool added = view && gso_add_sampled_view(view, range, desc->aspect, swizzles);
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
