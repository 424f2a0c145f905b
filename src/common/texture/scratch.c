#include "common/texture/scratch.h"

#include "common/device/scratch.h"
#include "common/device/submissions.h"

#include <string.h>

static bool serves(gso_scratch kept, const gesso_texture_desc *desc) {
    const gesso_texture_info *has = kept.object ? &((gso_texture_object *)kept.object)->info : NULL;
    return has && has->kind == desc->kind && has->format == desc->format &&
           has->width == desc->width && has->height == desc->height &&
           has->layers == desc->layers && !(desc->usage & ~has->usage);
}

gso_texture_object *gso_scratch_texture(gesso_texture_kind kind, gesso_format format,
                                        uint32_t usage, const gso_box *box) {
    const gesso_texture_desc desc = {.kind = kind,
                                     .format = format,
                                     .width = box->width,
                                     .height = box->height,
                                     .layers = box->depth,
                                     .usage = usage,
                                     .texels = GESSO_TEXELS_SET_ONLY,
                                     .label = "gesso scratch"};
    /* The most recently used is first. */
    gso_scratch *kept = &gso_kept_scratch[GSO_SCRATCH_TEXTURES];
    size_t place = 0;
    while (place < GSO_SCRATCH_TEXTURE_COUNT - 1 && !serves(kept[place], &desc)) {
        place++;
    }
    gso_texture_object *texture = (gso_texture_object *)kept[place].object;
    if (!serves(kept[place], &desc)) {
        gso_scratch_release(&kept[place]);
        texture = gso_own_texture_create(&desc);
        gso_count_unsent(gesso_format_size(format, box->width, box->height, box->depth));
    }
    memmove(kept + 1, kept, place * sizeof *kept);
    kept[0] = (gso_scratch){(gso_object *)texture, gso_current_submission()};
    return texture;
}
