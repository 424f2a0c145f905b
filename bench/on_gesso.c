/* The scene as a user would draw it: one gesso_draw for each object, and no tracking of state. */
#include "renderer.h"

#include "objects.glsl.h"
#include "varied.glsl.h"

#include <gesso/gesso.h>

#include <string.h>

static const scene *work;
static gesso_texture color_target, depth_target;
static gesso_mesh meshes[SCENE_MAX_MESHES];
static gesso_texture textures[SCENE_MAX_TEXTURES];
static gesso_shader shaders[SHADING_COUNT];
static gesso_pipeline pipelines[SCENE_MAX_PIPELINES];
static gesso_buffer sprite_indices;
static gesso_readback readbacks[FRAMES_IN_FLIGHT];
static uint32_t slot;

static gesso_texture create_target(gesso_format format) {
    return gesso_texture_create(&(gesso_texture_desc){
        .format = format,
        .width = work->width,
        .height = work->height,
        .usage = GESSO_TEXTURE_TARGET,
    });
}

static gesso_mesh create_mesh(const scene_mesh *mesh) {
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout = objects_layout,
        .vertices = {mesh->vertices, scene_vertex_bytes(mesh)},
        .indices = {mesh->indices, scene_index_bytes(mesh)},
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

static gesso_shader shader_for(scene_shading shading) {
    const gesso_bytes compiled[][SHADING_COUNT] = {
        {objects_shader, objects_shader_swapped, objects_shader_detailed, objects_shader_reversed,
         objects_shader_rotated},
        {varied_shader, varied_shader_swapped, varied_shader_detailed, varied_shader_reversed,
         varied_shader_rotated},
    };
    if (!shaders[shading].id) {
        shaders[shading] = gesso_shader_create(compiled[work->texture_count > 1][shading]);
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

static void create_geometry(void) {
    if (work->streams) {
        const scene_mesh *sprites = &work->meshes[0];
        meshes[0] = gesso_mesh_create(&(gesso_mesh_desc){.layout = objects_layout});
        sprite_indices = gesso_buffer_create(
            &(gesso_buffer_desc){.data = {sprites->indices, scene_index_bytes(sprites)}});
        return;
    }
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        meshes[i] = create_mesh(&work->meshes[i]);
    }
}

static void load(const scene *loaded, const char *adapter) {
    (void)adapter;
    work = loaded;
    color_target = create_target(GESSO_FORMAT_RGBA8);
    depth_target = create_target(GESSO_FORMAT_DEPTH32F);
    create_geometry();
    if (!work->uploads) {
        create_textures();
    }
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        pipelines[i] = create_pipeline(&work->pipelines[i]);
    }
}

static void unload(void) {
    memset(shaders, 0, sizeof shaders);
}

static void set_state(gesso_pass pass, const scene_state *state) {
    const scene_rect scissor = state->scissor;
    gesso_scissor_set(pass, (gesso_rect){scissor.x, scissor.y, scissor.width, scissor.height});
    gesso_uniforms_set(pass, OBJECTS_VIEW, GESSO_BYTES(state->uniforms));
}

static void draw_objects(gesso_pass pass) {
    const scene_draw *draws = work->draws;
    const scene_state *states = work->states;
    const uint32_t count = work->draw_count;
    const bool many_pipelines = work->pipeline_count > 1;
    const bool many_textures = work->texture_count > 1;
    for (uint32_t i = 0; i < count; i++) {
        if (many_pipelines) {
            gesso_pipeline_activate(pass, pipelines[draws[i].pipeline]);
        }
        if (many_textures) {
            gesso_texture_activate(pass, OBJECTS_ALBEDO, textures[draws[i].texture],
                                   GESSO_DEFAULT_SAMPLER);
        }
        if (states) {
            set_state(pass, &states[i]);
        }
        gesso_draw(pass, meshes[draws[i].mesh], GESSO_BYTES(draws[i].data));
    }
}

static void draw_sprites(gesso_pass pass) {
    const scene_mesh *sprites = &work->meshes[0];
    const gesso_geometry geometry = {
        .mesh = meshes[0],
        .streams[0] =
            gesso_transient((gesso_bytes){sprites->vertices, scene_vertex_bytes(sprites)}),
        .indices.buffer = sprite_indices,
        .index_type = GESSO_INDEX_UINT32,
    };
    gesso_draw_with(
        pass, &(gesso_draw_desc){.geometry = geometry, .data = GESSO_BYTES(work->draws[0].data)});
}

static void draw_pass(void) {
    const float *clear = scene_background;
    const gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = color_target, .clear = {clear[0], clear[1], clear[2], clear[3]}},
        .depth.texture = depth_target,
        .any_order = work->any_order,
    });
    gesso_pipeline_activate(pass, pipelines[0]);
    gesso_uniforms_set(pass, OBJECTS_VIEW, GESSO_BYTES(work->uniforms));
    gesso_texture_activate(pass, OBJECTS_ALBEDO, textures[0], GESSO_DEFAULT_SAMPLER);
    if (work->streams) {
        draw_sprites(pass);
    } else {
        draw_objects(pass);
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
    draw_pass();
    if (work->delivered) {
        readbacks[slot] = gesso_texture_request(color_target, (gesso_region){0});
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
