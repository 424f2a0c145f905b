#include "common/mips.h"

#include "common/device.h"
#include "common/formats.h"
#include "common/images.h"
#include "common/pipeline.h"
#include "common/queue.h"
#include "common/sampler.h"
#include "common/streams.h"
#include "common/transfer.h"

#include "gso_mips.glsl.h"

/* For layers, and for volumes. */
static gso_pipeline_object *pipelines[2];

void gso_mips_shutdown(void) {
    pipelines[0] = NULL;
    pipelines[1] = NULL;
}

static gso_pipeline_object *create_pipeline(bool volume) {
    gso_shader *shader = gso_shader_create(volume ? gso_mips_shader_volume : gso_mips_shader);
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

static gso_pipeline *pipeline_for(const gso_texture_object *texture) {
    bool volume = texture->base.kind == GESSO_TEXTURE_3D;
    if (!pipelines[volume]) {
        pipelines[volume] = create_pipeline(volume);
    }
    const gso_target *target = gso_target_of(
        &(gso_target_formats){.color_count = 1, .color = {texture->info.format}, .samples = 1});
    return pipelines[volume] && target
               ? gso_variant_of(pipelines[volume], &gso_no_layout, GSO_PATH_DIRECT, target)
               : NULL;
}

static void draw_image(const gso_render_pass *pass, gso_pipeline *pipeline, gso_view *source,
                       gso_buffer_span draw_data, gso_buffer_span bases) {
    int32_t width = (int32_t)pass->width;
    int32_t height = (int32_t)pass->height;
    gso_begin_render_pass(pass);
    gso_activate_pipeline(pipeline);
    gso_activate_uniforms(GSO_SLOT_DRAW_DATA, draw_data);
    gso_activate_uniforms(GSO_SLOT_BASES, bases);
    gso_activate_texture(GSO_MIPS_SOURCE, source, &gso_default_sampler(false)->base);
    gso_set_viewport(&(gesso_viewport){0, 0, width, height, 0, {1, true}});
    gso_set_scissor(&(gesso_rect){0, 0, width, height});
    gso_set_stencil_reference(0);
    gso_set_blend_constant(&(gesso_color){0});
    gso_draw_direct(&(gso_draw){.plain = {.count = 3, .instances = 1}}, 1, false);
    gso_end_render_pass(pass);
}

/* `layer` is a slice in a 3D texture. */
static bool draw_mip(gso_texture_object *texture, gso_pipeline *pipeline, uint32_t level,
                     uint32_t layer) {
    static const int32_t no_bases[4] = {0};
    bool volume = texture->base.kind == GESSO_TEXTURE_3D;
    gso_box above = gso_whole_level(&texture->info, level - 1);
    gso_mips_draw draw = {
        .source_size = {(int32_t)above.width, (int32_t)above.height,
                        volume ? (int32_t)above.depth : 1},
        .slice = volume ? (int32_t)layer : 0,
    };
    gso_view *source =
        gso_find_view(texture, &(gso_view){.purpose = GSO_VIEW_SAMPLED,
                                           .kind = volume ? GESSO_TEXTURE_3D : GESSO_TEXTURE_ARRAY,
                                           .format = texture->base.format,
                                           .range = gso_images_of(texture, level - 1, layer, 1)});
    gso_render_pass pass;
    gso_buffer_span draw_data;
    gso_buffer_span bases;
    if (!source || !gso_images_use(texture, source->range, GSO_ACCESS_READ) ||
        !gso_single_target_pass(texture, level, layer, GESSO_LOAD_DISCARD, &pass) ||
        !gso_stream_push(GSO_STREAM_UNIFORMS, GESSO_BYTES(draw), &draw_data) ||
        !gso_stream_push(GSO_STREAM_UNIFORMS, GESSO_BYTES(no_bases), &bases)) {
        return false;
    }
    gso_images_replace(texture, gso_images_of(texture, level, layer, 1), GSO_ACCESS_ATTACHMENT);
    draw_image(&pass, pipeline, source, draw_data, bases);
    return true;
}

bool gso_refresh_layer_mips(gso_texture_object *texture, uint32_t first_layer, uint32_t layers) {
    if (texture->manual_mips || texture->info.mips == 1) {
        return true;
    }
    gso_pipeline *pipeline = pipeline_for(texture);
    if (!pipeline) {
        return false;
    }
    for (uint32_t level = 1; level < texture->info.mips; level++) {
        uint32_t count = layers * gso_level_size(texture->base.depth, level);
        for (uint32_t layer = first_layer; layer < first_layer + count; layer++) {
            if (!draw_mip(texture, pipeline, level, layer)) {
                return false;
            }
        }
    }
    return true;
}

bool gso_refresh_mips(gso_texture_object *texture) {
    return gso_refresh_layer_mips(texture, 0, texture->base.layers);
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
