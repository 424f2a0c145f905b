#include "common/pass/attachments.h"

#include "common/device/convert.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/jobs.h"
#include "common/texture/images.h"
#include "common/texture/rendering.h"

typedef struct attachment_plan {
    const char *label;
    gso_attachments *made;
    gso_target_formats formats;
    uint32_t layers;
} attachment_plan;

static bool check_image(const gso_texture_object *texture, bool depth, uint32_t level,
                        uint32_t layer) {
    const gesso_texture_info *info = &texture->info;
    const char *label = gso_texture_label(texture);
    if (!(info->usage & GESSO_TEXTURE_TARGET)) {
        return gso_fail(GESSO_ERROR_USAGE, "texture \"%s\" was made without GESSO_TEXTURE_TARGET",
                        label);
    }
    if (gesso_format_describe(info->format)->depth != depth) {
        return gso_fail(GESSO_ERROR_MISMATCH, "texture \"%s\" is %s, which is no %s attachment",
                        label, gso_format_name(info->format), depth ? "depth" : "colour");
    }
    if (!gso_check_support("attachments in a texture's sRGB twin",
                           gso_device.caps.native_views ||
                               info->format == texture->owner->info.format) ||
        !gso_check_level(texture, level)) {
        return false;
    }
    return layer < gso_level_layers(info, level) ||
           gso_fail(GESSO_ERROR_RANGE, "texture \"%s\" has no layer %u; its last is %u", label,
                    layer, gso_level_layers(info, level) - 1);
}

static bool check_size(attachment_plan *plan, const gso_texture_object *texture, uint32_t level,
                       uint32_t samples) {
    gso_render_pass *base = &plan->made->base;
    uint32_t width = gso_level_size(texture->info.width, level);
    uint32_t height = gso_level_size(texture->info.height, level);
    if (base->width == 0) {
        base->width = width;
        base->height = height;
        plan->formats.samples = samples;
    }
    return (width == base->width && height == base->height && samples == plan->formats.samples) ||
           gso_fail(GESSO_ERROR_MISMATCH,
                    "texture \"%s\" is %ux%u with %u samples, but pass \"%s\" is %ux%u with %u",
                    gso_texture_label(texture), width, height, samples, plan->label, base->width,
                    base->height, plan->formats.samples);
}

static gso_subresources images_of(const gso_attached *image) {
    return gso_images_of(image->owner, image->level, image->layer, image->layers);
}

static bool check_layers(const attachment_plan *plan, const gso_texture_object *texture,
                         uint32_t first) {
    const char *label = gso_texture_label(texture);
    if (plan->layers > 1 && texture->info.kind == GESSO_TEXTURE_3D) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "texture \"%s\" is 3D, so a pass draws to only one of its slices", label);
    }
    return gso_fits(first, plan->layers, texture->info.layers) ||
           gso_fail(GESSO_ERROR_RANGE, "%u layers from %u lie outside the %u of texture \"%s\"",
                    plan->layers, first, texture->info.layers, label);
}

static bool check_layer_count(const attachment_plan *plan) {
    uint32_t most = gso_device.caps.max_pass_layers;
    return gso_check_support("passes with several layers", plan->layers == 1 || most > 1) &&
           (plan->layers <= most ||
            gso_fail(GESSO_ERROR_LIMIT, "pass \"%s\" has %u layers; the limit is %u", plan->label,
                     plan->layers, most));
}

/* `image` comes with its flags, and with the level and layer that the user gave. */
static gso_view *attach(attachment_plan *plan, gso_texture_object *texture, gso_attached image) {
    gso_attachments *made = plan->made;
    if (!check_layers(plan, texture, image.layer) ||
        !check_size(plan, texture, image.level,
                    image.resolved ? plan->formats.samples : texture->info.samples)) {
        return NULL;
    }
    image.owner = texture->owner;
    image.layers = plan->layers;
    image.level += texture->sampled->range.first_level;
    image.layer += texture->sampled->range.first_layer;
    for (const gso_attached *other = made->images; other < made->images + made->count; other++) {
        if (other->owner == image.owner && other->level == image.level &&
            other->layer < image.layer + image.layers &&
            image.layer < other->layer + other->layers) {
            gso_report(GESSO_ERROR_FEEDBACK, "pass \"%s\" has one image of texture \"%s\" twice",
                       plan->label, gso_texture_label(texture));
            return NULL;
        }
    }
    made->images[made->count++] = image;
    gso_view wanted = {
        .purpose = image.read_only ? GSO_VIEW_READ_ONLY_DEPTH : GSO_VIEW_ATTACHMENT,
        .kind = image.layers > 1 ? GESSO_TEXTURE_ARRAY : GESSO_TEXTURE_2D,
        .format = gso_stored_format(texture->info.format),
        .range = {image.level, 1, image.layer, image.layers},
    };
    return gso_find_view(image.owner, &wanted);
}

static bool check_resolve(const gesso_texture_info *source, const gso_texture_object *texture) {
    const char *label = gso_texture_label(texture);
    if (source->samples == 1 || texture->info.samples != 1 ||
        texture->info.format != source->format) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "%s with %u samples cannot be resolved to texture \"%s\", %s with %u",
                        gso_format_name(source->format), source->samples, label,
                        gso_format_name(texture->info.format), texture->info.samples);
    }
    if (texture->info.kind == GESSO_TEXTURE_3D) {
        return gso_fail(GESSO_ERROR_MISMATCH, "texture \"%s\" is 3D, and cannot take a resolve",
                        label);
    }
    return gso_format_scalar(source->format) == GSO_SCALAR_FLOAT ||
           gso_fail(GESSO_ERROR_MISMATCH, "texture \"%s\" holds integers, which have no mean",
                    label);
}

static bool add_resolve(attachment_plan *plan, const gesso_texture_info *source,
                        const gesso_resolve *resolve, gso_view **view) {
    if (resolve->texture.id == 0) {
        return true;
    }
    gso_texture_object *texture = gso_texture_of(resolve->texture);
    bool depth = gesso_format_describe(source->format)->depth;
    if (!texture || !check_image(texture, depth, resolve->level, resolve->layer) ||
        !check_resolve(source, texture) ||
        !gso_check_support("resolves of depth", !depth || gso_device.caps.depth_copies)) {
        return false;
    }
    *view =
        attach(plan, texture,
               (gso_attached){.level = resolve->level, .layer = resolve->layer, .resolved = true});
    return *view != NULL;
}

static bool add_color(attachment_plan *plan, uint32_t index, const gesso_color_attachment *color) {
    gso_texture_object *texture = gso_texture_of(color->texture);
    if (!texture || !gso_check_enum("load", color->load, GESSO_LOAD_COUNT) ||
        !gso_check_enum("store", color->store, GESSO_STORE_COUNT) ||
        !gso_add_color_format(&plan->formats, index, texture->info.format) ||
        !check_image(texture, false, color->level, color->layer)) {
        return false;
    }
    /* A stored format's spare channels must hold their fixed values, so it is never left undefined.
     */
    bool converted = gso_format_features(texture->info.format)->converted;
    gso_color_target *target = &plan->made->base.color[index];
    *target = (gso_color_target){
        .view = attach(plan, texture,
                       (gso_attached){.level = color->level,
                                      .layer = color->layer,
                                      .keeps = color->load == GESSO_LOAD_KEEP,
                                      .discards = color->store == GESSO_STORE_DISCARD}),
        .load = converted && color->load == GESSO_LOAD_DISCARD ? GESSO_LOAD_CLEAR : color->load,
        .store = color->store,
        .clear = gso_clear_value(texture->info.format, color->clear),
    };
    return target->view && add_resolve(plan, &texture->info, &color->resolve, &target->resolve);
}

static bool add_depth(attachment_plan *plan, const gesso_depth_attachment *depth) {
    gso_texture_object *texture = gso_texture_of(depth->texture);
    float clear = gso_float_or(depth->clear, 1);
    if (!texture || !gso_check_enum("load", depth->load, GESSO_LOAD_COUNT) ||
        !gso_check_enum("stencil_load", depth->stencil_load, GESSO_LOAD_COUNT) ||
        !gso_check_enum("store", depth->store, GESSO_STORE_COUNT) ||
        !gso_check_fraction("depth.clear", clear) ||
        !check_image(texture, true, depth->level, depth->layer)) {
        return false;
    }
    plan->formats.depth = texture->info.format;
    gso_depth_target *target = &plan->made->base.depth;
    *target = (gso_depth_target){
        .load = depth->read_only ? GESSO_LOAD_KEEP : depth->load,
        .stencil_load = depth->read_only ? GESSO_LOAD_KEEP : depth->stencil_load,
        .store = depth->read_only ? GESSO_STORE_KEEP : depth->store,
        .clear = clear,
        .stencil_clear = depth->stencil_clear,
    };
    if (!gesso_format_describe(texture->info.format)->stencil) {
        target->stencil_load = target->load;
    }
    target->view = attach(plan, texture,
                          (gso_attached){.level = depth->level,
                                         .layer = depth->layer,
                                         .read_only = depth->read_only,
                                         .keeps = target->load == GESSO_LOAD_KEEP ||
                                                  target->stencil_load == GESSO_LOAD_KEEP,
                                         .discards = target->store == GESSO_STORE_DISCARD});
    /* A cover draws the resolve from the samples, after the pass. */
    target->store = depth->resolve.texture.id ? GESSO_STORE_KEEP : target->store;
    return target->view &&
           add_resolve(plan, &texture->info, &depth->resolve, &plan->made->depth_resolve);
}

bool gso_resolve_attachments(const gesso_pass_desc *desc, gso_attachments *attachments) {
    attachment_plan plan = {
        gso_or_unlabelled(desc->label), attachments, {0}, gso_or_default(desc->layers, 1)};
    gso_name_subject("pass", desc->label);
    if (!check_layer_count(&plan)) {
        return false;
    }
    for (uint32_t i = 0; i < GESSO_MAX_COLOR_TARGETS; i++) {
        if ((desc->color[i].texture.id || desc->color[i].resolve.texture.id) &&
            !add_color(&plan, i, &desc->color[i])) {
            return false;
        }
    }
    bool has_depth = desc->depth.texture.id || desc->depth.resolve.texture.id;
    if ((has_depth && !add_depth(&plan, &desc->depth)) ||
        !gso_check_has_attachment(&plan.formats)) {
        return false;
    }
    attachments->base.formats = gso_stored_formats(&plan.formats);
    attachments->target = gso_target_of(&plan.formats);
    if (!attachments->target) {
        return false;
    }
    attachments->allows =
        attachments->target->allows & ~(desc->depth.read_only ? GSO_WRITES_DEPTH_STENCIL : 0U);
    return true;
}

bool gso_draws_to(const gso_attachments *attachments, const gso_texture_object *texture) {
    for (uint32_t i = 0; i < attachments->count; i++) {
        const gso_attached *image = &attachments->images[i];
        bool safe = image->read_only && gso_device.caps.read_only_depth_sampling;
        if (!safe && gso_texture_shows(texture, image->owner, images_of(image))) {
            return true;
        }
    }
    return false;
}

bool gso_flush_attachments(const gso_attachments *attachments) {
    for (uint32_t i = 0; i < attachments->count; i++) {
        if (!gso_run_jobs_of(&attachments->images[i].owner->object)) {
            return false;
        }
    }
    return true;
}

/* The slices of a 3D level are one image, which needs its barrier only once. */
static bool shares_earlier_image(const gso_attachments *attachments, const gso_attached *image) {
    for (const gso_attached *other = attachments->images; other < image; other++) {
        if (other->owner == image->owner &&
            gso_images_overlap(images_of(other), images_of(image))) {
            return true;
        }
    }
    return false;
}

static bool ready_image(const gso_attached *image, bool first) {
    gso_texture_object *owner = image->owner;
    gso_access access = image->read_only ? GSO_ACCESS_READ : GSO_ACCESS_ATTACHMENT;
    if (image->keeps || owner->base.depth > 1 || (!first && !image->resolved)) {
        return gso_images_use(owner, images_of(image), access);
    }
    gso_images_replace(owner, images_of(image), access);
    return true;
}

bool gso_ready_attachments(gso_attachments *attachments, bool first, bool last,
                           gso_render_pass *stretch) {
    for (uint32_t i = 0; i < attachments->count; i++) {
        const gso_attached *image = &attachments->images[i];
        if ((last || !image->resolved) && !shares_earlier_image(attachments, image) &&
            !ready_image(image, first)) {
            return false;
        }
    }
    *stretch = attachments->base;
    for (uint32_t i = 0; i < stretch->formats.color_count; i++) {
        gso_color_target *color = &stretch->color[i];
        color->load = first ? color->load : GESSO_LOAD_KEEP;
        color->store = last ? color->store : GESSO_STORE_KEEP;
        color->resolve = last ? color->resolve : NULL;
    }
    stretch->depth.load = first ? stretch->depth.load : GESSO_LOAD_KEEP;
    stretch->depth.stencil_load = first ? stretch->depth.stencil_load : GESSO_LOAD_KEEP;
    stretch->depth.store = last ? stretch->depth.store : GESSO_STORE_KEEP;
    return true;
}

bool gso_finish_attachments(const gso_attachments *attachments) {
    bool finished = !attachments->depth_resolve ||
                    gso_draw_resolve(attachments->base.depth.view, attachments->depth_resolve);
    for (uint32_t i = 0; i < attachments->count; i++) {
        const gso_attached *image = &attachments->images[i];
        for (uint32_t layer = 0; image->discards && layer < image->layers; layer++) {
            finished &= gso_images_discard(image->owner, image->level, image->layer + layer);
        }
    }
    return finished;
}
