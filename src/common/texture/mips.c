#include "common/texture/mips.h"

#include "common/device/device.h"
#include "common/texture/cover.h"
#include "common/texture/host_copy.h"
#include "common/texture/images.h"
#include "common/texture/stand_ins.h"

static bool halves_exactly(uint32_t size) {
    return size == 1 || size % 2 == 0;
}

/* A GPU's filter can be over a step out in sRGB, so there each texel is fetched. */
static bool filters_well(const gso_texture_object *texture) {
    return texture->offers & GSO_TRAIT_FILTERABLE &&
           (!gesso_format_describe(texture->base.format)->srgb ||
            gso_device.caps.adapter.kind == GESSO_ADAPTER_SOFTWARE);
}

static gso_cover_kind cover_for(const gso_texture_object *texture, uint32_t level) {
    if (texture->base.kind == GESSO_TEXTURE_3D) {
        return GSO_COVER_MIP_OF_VOLUME;
    }
    bool halves = halves_exactly(gso_level_size(texture->base.width, level - 1)) &&
                  halves_exactly(gso_level_size(texture->base.height, level - 1));
    return halves && filters_well(texture) ? GSO_COVER_HALVING_MIP : GSO_COVER_MIP;
}

/* Draws one layer of a level, or every slice. */
static bool draw_from(gso_view *above, gso_texture_object *texture, uint32_t level,
                      uint32_t layer) {
    gso_cover cover = {.kind = cover_for(texture, level), .source = above};
    for (uint32_t slice = 0; slice < gso_level_size(texture->base.depth, level); slice++) {
        cover.target = gso_attachment_view(texture, texture->info.format, level, layer + slice);
        cover.value.uints[0] = slice;
        if (!cover.target || !gso_draw_cover(&cover)) {
            return false;
        }
    }
    return true;
}

static bool draw_mips(gso_texture_object *texture, uint32_t level, uint32_t layer) {
    const gso_view wanted = {
        .purpose = GSO_VIEW_SAMPLED,
        .kind = texture->base.kind == GESSO_TEXTURE_3D ? GESSO_TEXTURE_3D : GESSO_TEXTURE_ARRAY,
        .format = texture->base.format,
        .range = {level - 1, 1, layer, 1},
    };
    gso_view *above = gso_find_view(texture, &wanted);
    if (!above || !gso_lacks_view(above)) {
        return above && draw_from(above, texture, level, layer);
    }
    gso_texture_object *copy = gso_copy_in_shape(
        texture, &(gso_shape){.kind = wanted.kind, .format = wanted.format, .range = wanted.range});
    bool drawn = copy && draw_from(copy->sampled, texture, level, layer);
    if (copy) {
        gso_release(&copy->object);
    }
    return drawn;
}

bool gso_refresh_layer_mips(gso_texture_object *texture, uint32_t first_layer, uint32_t layers) {
    if (texture->info.mips == 1 || texture->manual_mips) {
        return true;
    }
    for (uint32_t level = 1; level < texture->info.mips; level++) {
        for (uint32_t layer = first_layer; layer < first_layer + layers; layer++) {
            if (!draw_mips(texture, level, layer)) {
                return false;
            }
        }
    }
    return true;
}

bool gso_refresh_mips(gso_texture_object *texture) {
    /* Every level of a texture that was never written is zero already. */
    if (texture->version == 0) {
        return true;
    }
    /* The host's copy holds no generated level, so this does not outdate it. */
    bool copy_is_current = gso_host_copy_is_current(texture);
    bool made = gso_refresh_layer_mips(texture, 0, texture->base.layers);
    if (copy_is_current) {
        texture->host_copy.version = texture->version;
    }
    return made;
}

bool gso_check_makes_mips(const gso_texture_object *texture) {
    return !texture->manual_mips ||
           gso_fail(GESSO_ERROR_USAGE, "texture \"%s\" has manual_mips, which are the program's",
                    gso_texture_label(texture));
}
