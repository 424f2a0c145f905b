#include "common/texture/mips.h"

#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/rings.h"
#include "common/shader/pipeline.h"
#include "common/texture/host_copy.h"
#include "common/texture/images.h"
#include "common/texture/sampler.h"
#include "common/texture/stand_ins.h"
#include "common/texture/transfer.h"

#include "gso_mips.glsl.h"

#include <string.h>

typedef enum method { HALVING, ANY_SIZE, VOLUME, METHODS } method;

static gso_pipeline_object *pipelines[METHODS];

void gso_mips_stop(void) {
    memset(pipelines, 0, sizeof pipelines);
}

static bool halves_exactly(uint32_t size) {
    return size == 1 || size % 2 == 0;
}

static method method_for(const gso_texture_object *texture, uint32_t level) {
    if (texture->base.kind == GESSO_TEXTURE_3D) {
        return VOLUME;
    }
    bool halves = halves_exactly(gso_level_size(texture->base.width, level - 1)) &&
                  halves_exactly(gso_level_size(texture->base.height, level - 1));
    return halves && texture->offers & GSO_TRAIT_FILTERABLE ? HALVING : ANY_SIZE;
}

static gso_pipeline_object *create_pipeline(method how) {
    const gesso_bytes shaders[METHODS] = {gso_mips_shader_halving, gso_mips_shader,
                                          gso_mips_shader_volume};
    gso_shader *shader = gso_shader_create(shaders[how]);
    if (!shader) {
        return NULL;
    }
    gso_pipeline_object *pipeline = gso_pipeline_create(shader, &(gesso_pipeline_desc){0});
    gso_object_destroy(&shader->object);
    if (pipeline) {
        gso_retire_handle(&pipeline->object);
    }
    return pipeline;
}

static gso_pipeline *pipeline_for(method how, gesso_format format) {
    if (!pipelines[how]) {
        pipelines[how] = create_pipeline(how);
    }
    const gso_target *target =
        gso_target_of(&(gso_target_formats){.color_count = 1, .color = {format}, .samples = 1});
    return pipelines[how] && target
               ? gso_variant_of(pipelines[how], &gso_no_layout, GSO_PATH_DIRECT, target)
               : NULL;
}

static bool draw_image(const gso_render_pass *pass, gso_pipeline *pipeline, gso_sampled source,
                       gso_buffer_span draw_data, gso_buffer_span bases) {
    int32_t width = (int32_t)pass->width;
    int32_t height = (int32_t)pass->height;
    if (!gso_begin_render_pass(pass)) {
        return false;
    }
    gso_activate_pipeline(pipeline);
    gso_activate_uniforms(GSO_SLOT_DRAW_DATA, draw_data);
    gso_activate_uniforms(GSO_SLOT_BASES, bases);
    gso_activate_texture(GSO_MIPS_SOURCE, source.view, source.sampler);
    gso_set_viewport(&(gesso_viewport){0, 0, width, height, 0, {1, true}});
    gso_set_scissor(&(gesso_rect){0, 0, width, height});
    gso_set_stencil_reference(0);
    gso_set_blend_constant(&(gesso_color){0});
    gso_draw_direct(&(gso_draw){.plain = {.count = 3, .instances = 1}}, 1, false);
    gso_end_render_pass(pass);
    return true;
}

/* `layer` is a slice in a 3D texture. `above` is a view of the level above, within `source`. */
static bool draw_mip(gso_texture_object *texture, uint32_t level, uint32_t layer,
                     gso_texture_object *source, const gso_view *above) {
    static const int32_t no_bases[4] = {0};
    method how = method_for(texture, level);
    gso_pipeline *pipeline = pipeline_for(how, texture->info.format);
    gso_sampled sampled = {pipeline ? gso_find_view(source, above) : NULL,
                           gso_default_sampler(how == HALVING)->base};
    gso_render_pass pass;
    if (!sampled.view || !gso_images_use(source, above->range, GSO_ACCESS_READ) ||
        !gso_single_target_pass(texture, level, layer, GESSO_LOAD_DISCARD, &pass)) {
        return false;
    }
    gso_mips_draw draw = {
        .texel_size = {1 / (float)pass.width, 1 / (float)pass.height},
        .slice = how == VOLUME ? (int32_t)layer : 0,
    };
    gso_buffer_span draw_data;
    gso_buffer_span bases;
    if (!gso_ring_push(GSO_RING_UNIFORMS, GESSO_BYTES(draw), &draw_data) ||
        !gso_ring_push(GSO_RING_UNIFORMS, GESSO_BYTES(no_bases), &bases)) {
        return false;
    }
    gso_images_replace(texture, gso_images_of(texture, level, layer, 1), GSO_ACCESS_ATTACHMENT);
    return draw_image(&pass, pipeline, sampled, draw_data, bases);
}

/* Draws one layer of a level, or every slice. */
static bool draw_mips(gso_texture_object *texture, uint32_t level, uint32_t layer) {
    gso_view above = {
        .purpose = GSO_VIEW_SAMPLED,
        .kind = texture->base.kind == GESSO_TEXTURE_3D ? GESSO_TEXTURE_3D : GESSO_TEXTURE_ARRAY,
        .format = texture->base.format,
        .range = {level - 1, 1, layer, 1},
    };
    gso_texture_object *source = texture;
    if (gso_lacks_view(texture, above.kind)) {
        source = gso_copy_in_shape(
            texture, &(gso_view_shape){above.kind, texture->info.format, 0, above.range});
        above.range = (gso_subresources){0, 1, 0, 1};
    }
    bool drawn = source != NULL;
    for (uint32_t slice = 0; drawn && slice < gso_level_size(texture->base.depth, level); slice++) {
        drawn = draw_mip(texture, level, layer + slice, source, &above);
    }
    if (source && source != texture) {
        gso_release(&source->object);
    }
    return drawn;
}

static bool is_power_of_two(uint32_t size) {
    return (size & (size - 1)) == 0;
}

/* The APIs agree where each texel is the mean of four. An imported texture may hide levels. */
static bool api_can_halve(const gso_texture_object *texture, uint32_t layers) {
    const gso_texture *base = &texture->base;
    return gso_device.traits.halves_mips && layers == base->layers && !base->imported &&
           method_for(texture, 1) == HALVING && is_power_of_two(base->width) &&
           is_power_of_two(base->height);
}

static bool halve_by_api(gso_texture_object *texture) {
    gso_texture *base = &texture->base;
    if (!gso_images_use(texture, (gso_subresources){0, 1, 0, base->layers}, GSO_ACCESS_READ)) {
        return false;
    }
    gso_images_replace(texture, (gso_subresources){1, base->levels - 1, 0, base->layers},
                       GSO_ACCESS_COPY_TARGET);
    gso_halve_api_mips(base);
    return true;
}

bool gso_refresh_layer_mips(gso_texture_object *texture, uint32_t first_layer, uint32_t layers) {
    if (texture->info.mips == 1 || texture->manual_mips) {
        return true;
    }
    if (api_can_halve(texture, layers)) {
        return halve_by_api(texture);
    }
    unsigned shortages = gso_shortages();
    for (uint32_t level = 1; level < texture->info.mips; level++) {
        for (uint32_t layer = first_layer; layer < first_layer + layers; layer++) {
            if (!draw_mips(texture, level, layer) || gso_shortages() != shortages) {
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

bool gesso_texture_generate_mips(gesso_texture texture) {
    gso_texture_object *found = gso_enter_transfer(__func__) ? gso_whole_texture(texture) : NULL;
    return found && gso_check_makes_mips(found) && gso_order_texture_transfer(found, found) &&
           gso_refresh_mips(found);
}
