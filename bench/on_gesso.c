/* The scene as a user would draw it, with one gesso_draw for each object. */
#include "renderer.h"

#include "lit.glsl.h"
#include "objects.glsl.h"
#include "shadow.glsl.h"
#include "varied.glsl.h"

#include <gesso/gesso.h>

#include <string.h>

static const scene *work;
static gesso_texture targets[SCENE_MAX_TARGETS];
static gesso_mesh meshes[SCENE_MAX_MESHES];
static gesso_texture textures[SCENE_MAX_TEXTURES];
static gesso_shader shaders[SHADING_COUNT];
static gesso_pipeline pipelines[SCENE_MAX_PIPELINES];
static gesso_bundle bundles[SCENE_MAX_PASSES];
static gesso_sampler shadow_sampler;
static gesso_readback readbacks[FRAMES_IN_FLIGHT];
static uint32_t slot;

/* For the one pass that streams its vertices, or draws indirectly. */
static gesso_geometry loose_geometry;
static gesso_buffer commands;

static gesso_texture create_target(uint32_t target) {
    return gesso_texture_create(&(gesso_texture_desc){
        .format = scene_is_depth(target) ? GESSO_FORMAT_DEPTH32F : GESSO_FORMAT_RGBA8,
        .width = work->width,
        .height = work->height,
        .usage = GESSO_TEXTURE_TARGET,
    });
}

static gesso_index_type index_type_of(const scene_mesh *mesh) {
    return mesh->index_size == 2 ? GESSO_INDEX_UINT16 : GESSO_INDEX_UINT32;
}

static gesso_mesh create_mesh(const scene_mesh *mesh) {
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout = objects_layout,
        .vertices = {mesh->vertices, scene_vertex_bytes(mesh)},
        .indices = {mesh->indices, scene_index_bytes(mesh)},
        .index_type = index_type_of(mesh),
    });
}

static gesso_buffer create_buffer(const void *data, size_t size, uint32_t usage) {
    return gesso_buffer_create(&(gesso_buffer_desc){.data = {data, size}, .usage = usage});
}

static gesso_texture create_texture(const scene_texture *texture) {
    return gesso_texture_create(&(gesso_texture_desc){
        .width = texture->size,
        .height = texture->size,
        .mips = texture->levels,
        .manual_mips = texture->levels > 1,
        .data = {texture->texels, scene_texel_bytes(texture)},
    });
}

static gesso_shader shader_for(scene_shading shading) {
    const gesso_bytes compiled[][SHADING_COUNT] = {
        {objects_shader, objects_shader_swapped, objects_shader_reversed, objects_shader_rotated,
         objects_shader_detailed, lit_shader, lit_shader_swapped, lit_shader_rotated,
         objects_shader, objects_shader_placed, shadow_shader},
        {varied_shader, varied_shader_swapped, varied_shader_reversed, varied_shader_rotated,
         varied_shader_detailed},
    };
    if (!shaders[shading].id) {
        shaders[shading] = gesso_shader_create(compiled[work->per_draw_textures][shading]);
    }
    return shaders[shading];
}

static gesso_pipeline create_pipeline(const scene_pipeline *pipeline) {
    gesso_pipeline_desc desc = {
        .shader = shader_for(pipeline->shading),
        .cull = pipeline->cull ? GESSO_CULL_BACK : GESSO_CULL_NONE,
    };
    if (pipeline->blend) {
        desc.color[0].blend = (gesso_blend)GESSO_BLEND_ALPHA;
    }
    if (pipeline->depth) {
        desc.depth = (gesso_depth_state){.test = GESSO_LESS, .write = true};
    }
    return gesso_pipeline_create(&desc);
}

static void create_textures(void) {
    for (uint32_t i = 0; i < work->texture_count; i++) {
        textures[i] = create_texture(&work->textures[i]);
    }
}

static void create_loose_geometry(const scene_pass *from) {
    const scene_mesh *mesh = &work->meshes[from->draws[0].mesh];
    loose_geometry = (gesso_geometry){
        .mesh = gesso_mesh_create(&(gesso_mesh_desc){.layout = objects_layout}),
        .indices.buffer = create_buffer(mesh->indices, scene_index_bytes(mesh), GESSO_BUFFER_INDEX),
        .index_type = index_type_of(mesh),
    };
    if (from->kind == PASS_INDIRECT) {
        loose_geometry.streams[0].buffer =
            create_buffer(mesh->vertices, scene_vertex_bytes(mesh), GESSO_BUFFER_VERTEX);
        commands = create_buffer(from->commands, scene_command_bytes(from), GESSO_BUFFER_INDIRECT);
    }
}

static void draw_objects(gesso_pass pass, const scene_pass *from) {
    const scene_draw *draws = from->draws;
    const scene_state *states = from->states;
    const uint32_t count = from->draw_count;
    const bool many_pipelines = work->pipeline_count > 1;
    const bool many_textures = work->texture_count > 1;
    gesso_texture_activate(pass, OBJECTS_ALBEDO, textures[draws[0].texture], GESSO_DEFAULT_SAMPLER);
    for (uint32_t i = 0; i < count; i++) {
        if (many_pipelines) {
            gesso_pipeline_activate(pass, pipelines[draws[i].pipeline]);
        }
        if (many_textures) {
            gesso_texture_activate(pass, OBJECTS_ALBEDO, textures[draws[i].texture],
                                   GESSO_DEFAULT_SAMPLER);
        }
        if (states) {
            const scene_rect to = states[i].scissor;
            gesso_scissor_set(pass, (gesso_rect){to.x, to.y, to.width, to.height});
            gesso_uniforms_set(pass, OBJECTS_VIEW, GESSO_BYTES(states[i].uniforms));
        }
        gesso_draw(pass, meshes[draws[i].mesh], GESSO_BYTES(draws[i].data));
    }
}

static void draw_shadows(gesso_pass pass, const scene_pass *from) {
    const scene_draw *end = from->draws + from->draw_count;
    for (const scene_draw *draw = from->draws; draw < end; draw++) {
        gesso_draw(pass, meshes[draw->mesh], GESSO_BYTES(draw->data.matrix));
    }
}

static void apply_material(gesso_pass pass, const scene_draw *draw) {
    gesso_pipeline_activate(pass, pipelines[draw->pipeline]);
    gesso_uniforms_set(pass, LIT_MATERIAL,
                       GESSO_BYTES(work->materials[draw->texture / MATERIAL_TEXTURES]));
    for (uint32_t i = 0; i < MATERIAL_TEXTURES; i++) {
        gesso_texture_activate(pass, LIT_ALBEDO + i, textures[draw->texture + i],
                               GESSO_DEFAULT_SAMPLER);
    }
}

static void draw_lit(gesso_pass pass, const scene_pass *from) {
    const scene_draw *end = from->draws + from->draw_count;
    uint32_t material = SCENE_NONE;
    for (uint32_t i = 0; i < SHADOW_MAPS; i++) {
        gesso_texture_activate(pass, LIT_SHADOW_0 + i, targets[TARGET_SHADOWS + i], shadow_sampler);
    }
    for (const scene_draw *draw = from->draws; draw < end; draw++) {
        if (draw->texture != material) {
            material = draw->texture;
            apply_material(pass, draw);
        }
        gesso_draw(pass, meshes[draw->mesh], GESSO_BYTES(draw->data));
    }
}

static void draw_filter(gesso_pass pass, const scene_pass *from) {
    gesso_texture_activate(pass, OBJECTS_ALBEDO, targets[from->input], GESSO_DEFAULT_SAMPLER);
    gesso_draw(pass, meshes[from->draws->mesh], GESSO_BYTES(from->draws->data));
}

static void draw_streamed(gesso_pass pass, const scene_pass *from) {
    gesso_draw_desc desc = {.geometry = loose_geometry};
    for (uint32_t i = 0; i < from->draw_count; i++) {
        const scene_draw *draw = &from->draws[i];
        const scene_mesh *mesh = &work->meshes[draw->mesh];
        if (i == 0 || draw->texture != draw[-1].texture) {
            gesso_texture_activate(pass, OBJECTS_ALBEDO, textures[draw->texture],
                                   GESSO_DEFAULT_SAMPLER);
        }
        if (from->states) {
            const scene_rect to = from->states[i].scissor;
            gesso_scissor_set(pass, (gesso_rect){to.x, to.y, to.width, to.height});
        }
        desc.geometry.streams[0] =
            gesso_transient((gesso_bytes){mesh->vertices, scene_vertex_bytes(mesh)});
        desc.data = GESSO_BYTES(draw->data);
        gesso_draw_with(pass, &desc);
    }
}

static void draw_indirect(gesso_pass pass, const scene_pass *from) {
    gesso_texture_activate(pass, OBJECTS_ALBEDO, textures[from->draws->texture],
                           GESSO_DEFAULT_SAMPLER);
    gesso_draw_indirect(pass, &(gesso_indirect_desc){.geometry = loose_geometry,
                                                     .commands.buffer = commands,
                                                     .data = GESSO_BYTES(from->draws->data)});
}

static void draw_all(gesso_pass pass, const scene_pass *from) {
    static void (*const ways[])(gesso_pass, const scene_pass *) = {
        [PASS_OBJECTS] = draw_objects,   [PASS_SHADOW] = draw_shadows,
        [PASS_LIT] = draw_lit,           [PASS_FILTER] = draw_filter,
        [PASS_STREAMED] = draw_streamed, [PASS_INDIRECT] = draw_indirect,
    };
    gesso_pipeline_activate(pass, pipelines[from->draws[0].pipeline]);
    ways[from->kind](pass, from);
}

static void create_geometry(const scene_pass *from) {
    if (from->kind == PASS_STREAMED || from->kind == PASS_INDIRECT) {
        create_loose_geometry(from);
        return;
    }
    for (uint32_t i = 0; i < from->draw_count; i++) {
        const uint32_t mesh = from->draws[i].mesh;
        if (!meshes[mesh].id) {
            meshes[mesh] = create_mesh(&work->meshes[mesh]);
        }
    }
}

static void load(const scene *loaded, const char *adapter) {
    (void)adapter;
    work = loaded;
    for (uint32_t i = 0; i < work->target_count; i++) {
        targets[i] = create_target(i);
    }
    if (!work->uploads) {
        create_textures();
    }
    if (work->material_count > 0) {
        shadow_sampler = gesso_sampler_create(&(gesso_sampler_desc){.compare = GESSO_LESS});
    }
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        pipelines[i] = create_pipeline(&work->pipelines[i]);
    }
    for (uint32_t i = 0; i < work->pass_count; i++) {
        create_geometry(&work->passes[i]);
        if (work->passes[i].recorded) {
            const gesso_pass recording = gesso_bundle_begin(NULL);
            draw_all(recording, &work->passes[i]);
            bundles[i] = gesso_bundle_end(recording);
        }
    }
}

static void unload(void) {
    memset(shaders, 0, sizeof shaders);
    memset(meshes, 0, sizeof meshes);
}

static gesso_texture target_or_none(uint32_t target) {
    return target == SCENE_NONE ? (gesso_texture){0} : targets[target];
}

static void draw_pass(const scene_pass *from) {
    static const gesso_load loads[] = {GESSO_LOAD_CLEAR, GESSO_LOAD_KEEP, GESSO_LOAD_DISCARD};
    const float *clear = scene_background;
    const gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = target_or_none(from->color),
                     .load = loads[from->load],
                     .clear = {clear[0], clear[1], clear[2], clear[3]}},
        .depth.texture = target_or_none(from->depth),
        .any_order = from->any_order,
    });
    gesso_uniforms_set(pass, OBJECTS_VIEW, GESSO_BYTES(from->uniforms));
    if (from->recorded) {
        gesso_bundle_draw(pass, bundles[from - work->passes]);
    } else {
        draw_all(pass, from);
    }
    gesso_pass_end(pass);
}

static void deliver(gesso_readback *readback) {
    if (readback->id) {
        gesso_readback_take(*readback, (gesso_output){work->delivered, scene_picture_bytes(work)});
        readback->id = 0;
    }
}

static void finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        deliver(&readbacks[(slot + i) % FRAMES_IN_FLIGHT]);
    }
    gesso_finish();
}

static void draw_frame(void) {
    deliver(&readbacks[slot]);
    if (work->uploads) {
        create_textures();
    }
    for (uint32_t i = 0; i < work->pass_count; i++) {
        draw_pass(&work->passes[i]);
    }
    if (work->delivered) {
        readbacks[slot] = gesso_texture_request(targets[TARGET_PICTURE], (gesso_region){0});
    }
    gesso_frame_end();
    slot = (slot + 1) % FRAMES_IN_FLIGHT;
    if (work->uploads) {
        finish();
        for (uint32_t i = 0; i < work->texture_count; i++) {
            gesso_texture_destroy(textures[i]);
        }
    }
}

static void read_picture(uint8_t *picture) {
    gesso_texture_read(targets[TARGET_PICTURE],
                       &(gesso_read_desc){.output = {picture, scene_picture_bytes(work)}});
}

const renderer renderer_on_gesso = {
    .name = "Gesso",
    .load = load,
    .unload = unload,
    .draw_frame = draw_frame,
    .finish = finish,
    .read = read_picture,
};
