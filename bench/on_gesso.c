/* The scene as a user would draw it: one gesso_draw for each object, and no tracking of state. */
#include "renderer.h"

#include "objects.glsl.h"

#include <gesso/gesso.h>

static const scene *work;
static gesso_texture color_target, depth_target;
static gesso_mesh meshes[SCENE_MAX_MESHES];
static gesso_texture textures[SCENE_MAX_TEXTURES];
static gesso_shader shaders[SHADING_COUNT];
static gesso_pipeline pipelines[SCENE_MAX_PIPELINES];

static gesso_texture create_target(gesso_format format) {
    return gesso_texture_create(&(gesso_texture_desc){
        .format = format,
        .width = work->size,
        .height = work->size,
        .usage = GESSO_TEXTURE_TARGET,
    });
}

static gesso_mesh create_mesh(const scene_mesh *mesh) {
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout = objects_layout,
        .vertices = {mesh->vertices, mesh->vertex_count * sizeof(scene_vertex)},
        .indices = {mesh->indices, (size_t)mesh->index_count * mesh->index_size},
        .index_type = mesh->index_size == 2 ? GESSO_INDEX_UINT16 : GESSO_INDEX_UINT32,
    });
}

static gesso_texture create_texture(const scene_texture *texture) {
    return gesso_texture_create(&(gesso_texture_desc){
        .width = texture->size,
        .height = texture->size,
        .mips = texture->levels,
        .manual_mips = texture->levels > 1,
        .data = {texture->texels, texture->offsets[texture->levels]},
    });
}

static gesso_pipeline create_pipeline(const scene_pipeline *pipeline) {
    gesso_pipeline_desc desc = {
        .shader = shaders[pipeline->shading],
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

static void load(const scene *loaded) {
    work = loaded;
    color_target = create_target(GESSO_FORMAT_RGBA8);
    depth_target = create_target(GESSO_FORMAT_DEPTH32F);
    shaders[SHADING_PLAIN] = gesso_shader_create(objects_shader);
    shaders[SHADING_SWAPPED] = gesso_shader_create(objects_shader_swapped);
    shaders[SHADING_DETAILED] = gesso_shader_create(objects_shader_detailed);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        meshes[i] = create_mesh(&work->meshes[i]);
    }
    for (uint32_t i = 0; i < work->texture_count; i++) {
        textures[i] = create_texture(&work->textures[i]);
    }
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        pipelines[i] = create_pipeline(&work->pipelines[i]);
    }
}

/* The device, which ends with the workload, takes its objects with it. */
static void unload(void) {
    work = NULL;
}

static void set_state(gesso_pass pass, const scene_state *state) {
    const scene_rect scissor = state->scissor;
    gesso_scissor_set(pass, (gesso_rect){scissor.x, scissor.y, scissor.width, scissor.height});
    gesso_uniforms_set(pass, OBJECTS_VIEW, GESSO_BYTES(state->uniforms));
}

static void draw_frame(void) {
    const float *clear = scene_background;
    const gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = color_target, .clear = {clear[0], clear[1], clear[2], clear[3]}},
        .depth.texture = depth_target,
    });
    gesso_pipeline_activate(pass, pipelines[0]);
    gesso_uniforms_set(pass, OBJECTS_VIEW, GESSO_BYTES(work->uniforms));
    gesso_texture_activate(pass, OBJECTS_ALBEDO, textures[0], GESSO_DEFAULT_SAMPLER);
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[i];
        if (work->pipeline_count > 1) {
            gesso_pipeline_activate(pass, pipelines[draw->pipeline]);
        }
        if (work->texture_count > 1) {
            gesso_texture_activate(pass, OBJECTS_ALBEDO, textures[draw->texture],
                                   GESSO_DEFAULT_SAMPLER);
        }
        if (work->states) {
            set_state(pass, &work->states[i]);
        }
        gesso_draw(pass, meshes[draw->mesh], GESSO_BYTES(draw->data));
    }
    gesso_pass_end(pass);
    gesso_frame_end();
}

static void finish(void) {
    gesso_finish();
}

static void read_picture(uint8_t *picture) {
    gesso_texture_read(color_target,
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
