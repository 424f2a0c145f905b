#include "common/texture/cover.h"

#include "common/device/rings.h"
#include "common/texture/images.h"
#include "common/texture/rendering.h"
#include "common/texture/sampler.h"

#include "gso_cover.glsl.h"

#include <string.h>

/* Each is made when it is first needed. */
static gso_pipeline_object *pipelines[GSO_COVER_KINDS];

void gso_covers_stop(void) {
    memset(pipelines, 0, sizeof pipelines);
}

gso_pipeline_object *gso_own_pipeline(gesso_bytes compiled, const gesso_pipeline_desc *desc) {
    gso_shader *shader = gso_shader_create(compiled);
    if (!shader) {
        return NULL;
    }
    gso_pipeline_object *pipeline = gso_pipeline_create(shader, desc);
    gso_object_destroy(&shader->object);
    if (pipeline) {
        gso_retire_handle(&pipeline->object);
    }
    return pipeline;
}

static gso_pipeline_object *create_pipeline(const gso_cover *cover) {
    const gesso_bytes shaders[GSO_COVER_BLIT] = {
        [GSO_COVER_MIP] = gso_cover_shader,
        [GSO_COVER_HALVING_MIP] = gso_cover_shader_halving_mip,
        [GSO_COVER_MIP_OF_VOLUME] = gso_cover_shader_mip_of_volume,
        [GSO_COVER_UINT] = gso_cover_shader_uint,
        [GSO_COVER_SINT] = gso_cover_shader_sint,
        [GSO_COVER_LAYER] = gso_cover_shader_layer,
        [GSO_COVER_FACE] = gso_cover_shader_face,
        [GSO_COVER_RESOLVE] = gso_cover_shader_resolve,
        [GSO_COVER_DEPTH] = gso_cover_shader_resolve,
    };
    return gso_own_pipeline(cover->kind < GSO_COVER_BLIT ? shaders[cover->kind] : cover->shader,
                            &(gesso_pipeline_desc){.depth.write = cover->kind == GSO_COVER_DEPTH});
}

static gso_pipeline *pipeline_for(const gso_cover *cover, const gso_target_formats *formats) {
    gso_cover_kind kind = cover->kind;
    if (!pipelines[kind]) {
        pipelines[kind] = create_pipeline(cover);
    }
    const gso_target *target = pipelines[kind] ? gso_target_of(formats) : NULL;
    return target ? gso_variant_of(pipelines[kind], &gso_no_layout, GSO_PATH_DIRECT, target) : NULL;
}

static void draw_triangle(const gso_cover *cover, const gso_render_pass *pass) {
    int32_t width = (int32_t)pass->width;
    int32_t height = (int32_t)pass->height;
    if (cover->source) {
        gso_activate_texture(GSO_COVER_SOURCE, cover->source,
                             gso_default_sampler(cover->kind == GSO_COVER_HALVING_MIP)->base);
    }
    gso_set_viewport(&(gesso_viewport){0, 0, width, height, 0, {1, true}});
    const gso_box *part = cover->part;
    gso_set_scissor(part ? &(gesso_rect){(int32_t)part->x, (int32_t)part->y, (int32_t)part->width,
                                         (int32_t)part->height}
                         : &(gesso_rect){0, 0, width, height});
    gso_set_stencil_reference(0);
    gso_set_blend_constant(&(gesso_color){0});
    if (cover->command) {
        gso_draw_indirect(cover->command, 0, 1, sizeof(gesso_draw_command), false);
    } else {
        gso_draw_direct(&(gso_draw){.plain = {.count = 3, .instances = 1}}, 1, false);
    }
}

static gso_render_pass pass_for(const gso_cover *cover) {
    gso_render_pass pass =
        gso_pass_to(cover->target, cover->command ? GESSO_LOAD_CLEAR : GESSO_LOAD_DISCARD);
    if (cover->part && (cover->part->width < pass.width || cover->part->height < pass.height)) {
        pass.color[0].load = GESSO_LOAD_KEEP;
    }
    if (gesso_format_describe(pass.formats.depth)->stencil) {
        pass.depth.stencil_load = GESSO_LOAD_CLEAR;
    }
    return pass;
}

static bool ready_target(const gso_cover *cover) {
    gso_texture_object *owner = gso_owner_of(cover->target);
    if (cover->part) {
        return gso_images_write(owner, cover->part, GSO_ACCESS_ATTACHMENT);
    }
    gso_images_replace(owner, gso_images_of_view(cover->target), GSO_ACCESS_ATTACHMENT);
    return true;
}

bool gso_draw_cover(const gso_cover *cover) {
    static const int32_t no_bases[4] = {0};
    unsigned shortages = gso_shortages();
    const gso_view *source = cover->source;
    gso_render_pass pass = pass_for(cover);
    gso_cover_draw draw = {.texel_size = {1 / (float)pass.width, 1 / (float)pass.height}};
    memcpy(draw.value, cover->value.uints, sizeof draw.value);

    gso_pipeline *pipeline = pipeline_for(cover, &pass.formats);
    gso_buffer_span draw_data;
    gso_buffer_span bases;
    if (!pipeline ||
        (source && !gso_images_use(gso_owner_of(source), source->range, GSO_ACCESS_READ)) ||
        !gso_ring_push(GSO_RING_UNIFORMS, cover->data.size ? cover->data : GESSO_BYTES(draw),
                       &draw_data) ||
        !gso_ring_push(GSO_RING_UNIFORMS, GESSO_BYTES(no_bases), &bases)) {
        return false;
    }
    gso_render_pass given;
    if (!ready_target(cover) || !gso_begin_rendering(&pass, &given)) {
        return false;
    }
    gso_activate_pipeline(pipeline);
    gso_activate_uniforms(GSO_SLOT_DRAW_DATA, draw_data);
    gso_activate_uniforms(GSO_SLOT_BASES, bases);
    draw_triangle(cover, &pass);
    return gso_end_rendering(&pass, &given) && gso_shortages() == shortages;
}
