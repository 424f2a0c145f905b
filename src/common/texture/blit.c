#include "common/texture/blit.h"

#include "common/device/format_support.h"
#include "common/device/submissions.h"
#include "common/texture/cover.h"
#include "common/texture/images.h"
#include "common/texture/transfer.h"

#include "gso_blit.glsl.h"

/* The shader multiplies two sides in 32 bits. */
enum { LONGEST_SIDE = 32768 };

/* A half float holds each multiple of one over this, from 0 to 1. */
enum { HALF_FLOAT_STEPS = 2048 };

enum { SCALARS = GSO_SCALAR_SINT + 1 };

typedef struct blit {
    gso_texture_object *source, *target;
    gesso_format format; /* in which the source is read */
    gso_box from, to;
    gso_swizzles swizzles;
    bool blends;
    float steps;
} blit;

static gso_view *view_of_layer(const blit *plan, uint32_t layer) {
    bool volume = plan->source->info.kind == GESSO_TEXTURE_3D;
    return gso_find_view(
        plan->source,
        &(gso_view){.purpose = GSO_VIEW_SAMPLED,
                    .kind = volume ? GESSO_TEXTURE_3D : GESSO_TEXTURE_ARRAY,
                    .format = gso_stored_format(plan->format),
                    .range = gso_images_of(plan->source, plan->from.level, layer, 1)});
}

static gso_cover cover_for(const blit *plan, gso_view *source) {
    const gesso_bytes shaders[2][SCALARS] = {
        {[GSO_SCALAR_FLOAT] = gso_blit_shader,
         [GSO_SCALAR_UINT] = gso_blit_shader_uint,
         [GSO_SCALAR_SINT] = gso_blit_shader_sint},
        {[GSO_SCALAR_FLOAT] = gso_blit_shader_volume,
         [GSO_SCALAR_UINT] = gso_blit_shader_uint_volume,
         [GSO_SCALAR_SINT] = gso_blit_shader_sint_volume},
    };
    uint32_t volume = source->kind == GESSO_TEXTURE_3D;
    gso_scalar scalar = gso_format_scalar(plan->format);
    return (gso_cover){.kind = (gso_cover_kind)(GSO_COVER_BLIT + volume * SCALARS + scalar),
                       .shader = shaders[volume][scalar],
                       .source = source};
}

/* A stored format may have channels that the user's lacks, and those must keep their values. */
static gso_blit_draw data_for(const blit *plan, uint32_t slice) {
    const gso_box *from = &plan->from;
    const gso_box *to = &plan->to;
    gso_blit_draw draw = {.from = {from->x, from->y, from->width, from->height},
                          .to = {to->x, to->y, to->width, to->height},
                          .slice = slice,
                          .blends = plan->blends,
                          .steps = plan->steps};
    uint32_t channels = gesso_format_describe(plan->target->info.format)->channels;
    for (uint32_t i = 0; i < GSO_COUNT_OF(draw.picks); i++) {
        gesso_swizzle absent = 1U << i == GESSO_CHANNEL_A ? GESSO_SWIZZLE_ONE : GESSO_SWIZZLE_ZERO;
        gesso_swizzle picked = channels >> i & 1 ? gso_swizzle_of(plan->swizzles, i) : absent;
        draw.picks[i] = (uint32_t)(picked - GESSO_SWIZZLE_R);
    }
    return draw;
}

/* `source` has the layer of the source, or all of its slices. */
static bool draw_layer(const blit *plan, gso_view *source, uint32_t layer) {
    gso_box part = plan->to;
    part.z += layer;
    part.depth = 1;
    bool has_others = source->kind == GESSO_TEXTURE_3D || source->range.layers > 1;
    gso_blit_draw draw = data_for(plan, has_others ? plan->from.z + layer : 0);
    gso_cover cover = cover_for(plan, source);
    cover.target = gso_attachment_view(plan->target, plan->target->info.format, part.level, part.z);
    cover.data = GESSO_BYTES(draw);
    cover.part = &part;
    gso_count_unsent(GSO_PASS_BYTES);
    return cover.target && gso_draw_cover(&cover);
}

/* The source is copied aside if the API cannot view it, or the blit would draw to it. */
static bool draw_blit(blit plan) {
    const gso_view *first = view_of_layer(&plan, plan.from.z);
    if (!first) {
        return false;
    }
    bool aside = gso_lacks_view(first) || (plan.source == plan.target &&
                                           gso_share_images(plan.source, &plan.from, &plan.to));
    if (aside) {
        plan.source = gso_copy_aside(plan.source, plan.format, &plan.from);
        plan.from.level = plan.from.x = plan.from.y = plan.from.z = 0;
    }
    bool drawn = plan.source != NULL;
    for (uint32_t layer = 0; drawn && layer < plan.to.depth; layer++) {
        gso_view *source = aside ? plan.source->sampled : view_of_layer(&plan, plan.from.z + layer);
        drawn = source && draw_layer(&plan, source, layer);
    }
    return drawn;
}

bool gso_draw_swizzled(gso_texture_object *stand_in, gso_texture_object *owner,
                       const gso_shape *shape) {
    blit plan = {
        .source = owner, .target = stand_in, .format = shape->format, .swizzles = shape->swizzles};
    /* A device may cut a float short on its way to 16 bits, which would cost ten bits their last.
     */
    if (shape->format == GESSO_FORMAT_RGB10A2 && shape->drawn_as == GESSO_FORMAT_RGBA16F) {
        plan.steps = HALF_FLOAT_STEPS;
    }
    bool drawn = true;
    for (uint32_t level = 0; drawn && level < shape->range.levels; level++) {
        plan.from = plan.to = gso_whole_level(&stand_in->info, level);
        plan.from.level += shape->range.first_level;
        plan.from.z = shape->range.first_layer;
        drawn = draw_blit(plan);
    }
    return drawn;
}

static bool check_textures(const gso_texture_object *source, const gso_texture_object *target) {
    gesso_format from = source->info.format;
    gesso_format to = target->info.format;
    if (!(target->info.usage & GESSO_TEXTURE_TARGET)) {
        return gso_fail(GESSO_ERROR_USAGE, "texture \"%s\" was made without GESSO_TEXTURE_TARGET",
                        gso_texture_label(target));
    }
    return (!gesso_format_describe(from)->depth && !gesso_format_describe(to)->depth &&
            gso_format_scalar(from) == gso_format_scalar(to)) ||
           gso_fail(GESSO_ERROR_MISMATCH,
                    "texture \"%s\" is %s and texture \"%s\" is %s, but a blit needs colour that a "
                    "shader sees as the same type",
                    gso_texture_label(source), gso_format_name(from), gso_texture_label(target),
                    gso_format_name(to));
}

static bool check_boxes(const blit *plan) {
    const gso_box *from = &plan->from;
    const gso_box *to = &plan->to;
    const char *label = gso_texture_label(plan->source);
    if (from->depth != to->depth) {
        return gso_fail(GESSO_ERROR_MISMATCH, "a blit takes %u layers of texture \"%s\" to %u",
                        from->depth, label, to->depth);
    }
    uint32_t side = GSO_MAX(GSO_MAX(from->width, from->height), GSO_MAX(to->width, to->height));
    return side <= LONGEST_SIDE ||
           gso_fail(GESSO_ERROR_LIMIT, "a blit of texture \"%s\" has a side of %u; the limit is %d",
                    label, side, LONGEST_SIDE);
}

bool gesso_texture_blit(const gesso_blit_desc *desc) {
    if (!gso_enter_caught_up(__func__) || !gso_check_pointer("desc", desc) ||
        !gso_check_enum("filter", desc->filter, GESSO_FILTER_COUNT)) {
        return false;
    }
    blit plan = {.source = gso_readable_texture(desc->source),
                 .blends = desc->filter == GESSO_FILTER_LINEAR};
    plan.target = plan.source ? gso_readable_texture(desc->target) : NULL;
    if (!plan.target || !check_textures(plan.source, plan.target) ||
        !gso_check_unlocked(plan.target) ||
        !gso_resolve_region(plan.source, desc->from, &plan.from) ||
        !gso_resolve_region(plan.target, desc->to, &plan.to) || !check_boxes(&plan)) {
        return false;
    }
    plan.format = plan.source->info.format;
    return gso_is_empty_box(&plan.from) || gso_is_empty_box(&plan.to) ||
           (gso_order_texture_transfer(plan.target, plan.source) && draw_blit(plan) && gso_pace(0));
}
