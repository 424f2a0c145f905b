#include "common/texture/rendering.h"

#include "common/texture/cover.h"
#include "common/texture/images.h"
#include "common/texture/stand_ins.h"
#include "common/texture/transfer.h"

enum { DEPTH_PLACE = GESSO_MAX_COLOR_TARGETS };

gso_render_pass gso_pass_to(gso_view *view, gesso_load load) {
    gso_render_pass pass = {
        .width = gso_level_size(view->texture->width, view->range.first_level),
        .height = gso_level_size(view->texture->height, view->range.first_level),
        .formats.samples = view->texture->samples,
    };
    if (gesso_format_describe(view->format)->depth) {
        pass.formats.depth = view->format;
        pass.depth = (gso_depth_target){.view = view, .load = load, .stencil_load = load};
    } else {
        pass.formats.color_count = 1;
        pass.formats.color[0] = view->format;
        pass.color[0] = (gso_color_target){.view = view, .load = load};
    }
    return pass;
}

static bool needs_drawn_clear(const gso_color_target *color) {
    if (!gso_device.traits.draws_integer_clears || color->load != GESSO_LOAD_CLEAR ||
        !gso_is_integer(color->view->format)) {
        return false;
    }
    uint32_t channels = gesso_format_describe(color->view->format)->channels;
    uint32_t bits = 0;
    for (size_t i = 0; i < GSO_COUNT_OF(color->clear.uints); i++) {
        bits |= channels >> i & 1 ? color->clear.uints[i] : 0;
    }
    return bits != 0;
}

/* A cover draws to one layer. */
static bool draw_clear(gso_color_target *color) {
    const gso_view *view = color->view;
    gso_texture_object *owner = gso_owner_of(view);
    bool is_signed = gso_format_scalar(view->format) == GSO_SCALAR_SINT;
    gso_cover cover = {.kind = is_signed ? GSO_COVER_SINT : GSO_COVER_UINT, .value = color->clear};
    color->load = GESSO_LOAD_KEEP;
    for (uint32_t layer = 0; layer < view->range.layers; layer++) {
        cover.target = gso_attachment_view(owner, view->format, view->range.first_level,
                                           view->range.first_layer + layer);
        if (!cover.target || !gso_draw_cover(&cover)) {
            return false;
        }
    }
    gso_images_replace(owner, gso_images_of_view(view), GSO_ACCESS_ATTACHMENT);
    return true;
}

bool gso_draw_resolve(const gso_view *samples, gso_view *target) {
    bool depth = gesso_format_describe(samples->format)->depth;
    gso_view *source = gso_find_view(gso_owner_of(samples), &(gso_view){.purpose = GSO_VIEW_SAMPLED,
                                                                        .kind = GESSO_TEXTURE_2D,
                                                                        .format = samples->format,
                                                                        .range = samples->range});
    return source &&
           gso_draw_cover(&(gso_cover){.kind = depth ? GSO_COVER_DEPTH : GSO_COVER_RESOLVE,
                                       .target = target,
                                       .source = source,
                                       .value.uints = {depth ? 1 : samples->texture->samples}});
}

static gso_box box_of(const gso_view *attached) {
    gso_box box = gso_whole_level(&gso_owner_of(attached)->info, attached->range.first_level);
    box.z = attached->range.first_layer;
    box.depth = attached->range.layers;
    return box;
}

static bool copy_image(const gso_view *target, const gso_view *source) {
    gso_box to = box_of(target);
    gso_box from = box_of(source);
    return gso_copy(gso_owner_of(target), &to, gso_owner_of(source), &from);
}

/* The image goes back to what it was ready for, since a read-only depth may be sampled too. */
static bool copy_in(const gso_view *stand_in, const gso_view *view) {
    gso_texture_object *owner = gso_owner_of(view);
    gso_subresources image = gso_images_of_view(view);
    gso_access access = gso_image_at(owner, image.first_level, image.first_layer)->access;
    return copy_image(stand_in, view) && gso_images_use(owner, image, access);
}

/* Each place among a pass's attachments has one stand-in, which serves every layer of a level. */
static bool enter_stand_in(gso_view **attached, uint32_t place, bool alone, bool keeps) {
    const gso_view *view = *attached;
    if (!view || !(view->limits.unusable || (view->limits.only_alone && !alone))) {
        return true;
    }
    /* Some APIs copy only between textures of one dimension. */
    bool volume = view->texture->kind == GESSO_TEXTURE_3D && !gso_device.traits.flattens_slices;
    const gso_shape shape = {.kind = volume ? GESSO_TEXTURE_3D : view->kind,
                             .format = view->format,
                             .usage = GESSO_TEXTURE_TARGET,
                             .range = {view->range.first_level, 1, place, view->range.layers}};
    gso_texture_object *stand_in = gso_stand_in_for(gso_owner_of(view), &shape);
    const gso_view all = {.purpose = GSO_VIEW_ATTACHMENT,
                          .kind = view->kind,
                          .format = view->format,
                          .range = {0, 1, 0, view->range.layers}};
    *attached = stand_in ? gso_find_view(stand_in, &all) : NULL;
    if (!*attached || (keeps && !copy_in(*attached, view))) {
        return false;
    }
    gso_images_replace(stand_in, gso_all_images(stand_in), GSO_ACCESS_ATTACHMENT);
    return true;
}

static bool leave_stand_in(const gso_view *asked, const gso_view *given, gesso_store store) {
    return given == asked || store == GESSO_STORE_DISCARD ||
           asked->purpose == GSO_VIEW_READ_ONLY_DEPTH || copy_image(asked, given);
}

bool gso_begin_rendering(const gso_render_pass *asked, gso_render_pass *given) {
    *given = *asked;
    bool alone = asked->formats.color_count + (asked->depth.view != NULL) == 1;
    for (uint32_t i = 0; i < given->formats.color_count; i++) {
        gso_color_target *color = &given->color[i];
        if (color->resolve &&
            (color->view->limits.no_resolve || color->resolve->limits.no_resolve)) {
            color->resolve = NULL;
            color->store = GESSO_STORE_KEEP;
        }
        if (!enter_stand_in(&color->view, i, alone, color->load == GESSO_LOAD_KEEP) ||
            (needs_drawn_clear(color) && !draw_clear(color))) {
            return false;
        }
    }
    gso_depth_target *depth = &given->depth;
    bool keeps = depth->load == GESSO_LOAD_KEEP || depth->stencil_load == GESSO_LOAD_KEEP;
    return enter_stand_in(&depth->view, DEPTH_PLACE, alone, keeps) && gso_begin_render_pass(given);
}

bool gso_end_rendering(const gso_render_pass *asked, const gso_render_pass *given) {
    gso_end_render_pass(given);
    bool ended = leave_stand_in(asked->depth.view, given->depth.view, asked->depth.store);
    for (uint32_t i = 0; i < asked->formats.color_count; i++) {
        const gso_color_target *color = &asked->color[i];
        ended &= leave_stand_in(color->view, given->color[i].view, color->store) &&
                 (color->resolve == given->color[i].resolve ||
                  gso_draw_resolve(color->view, color->resolve));
    }
    return ended;
}
