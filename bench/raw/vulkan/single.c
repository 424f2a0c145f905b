/* One draw an object on Vulkan: push constants, and a descriptor set made ahead for each texture.
 */
#include "frames.h"
#include "pipelines.h"
#include "textures.h"

#include <string.h>

static const scene *work;
static raw_mesh meshes[SCENE_MAX_MESHES];
static raw_textures textures;
static VkPipeline pipelines[SCENE_MAX_PIPELINES];
static raw_buffer sprites;

void single_create_textures(void) {
    textures_upload(&textures);
}

void single_release_textures(void) {
    textures_release(&textures);
}

void single_load(const scene *loaded, const char *adapter) {
    work = loaded;
    frames_open(work, adapter);
    pipelines_create(pipelines, work, false);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        meshes[i] = mesh_create(&work->meshes[i]);
    }
    textures_open(&textures, work, false);
    if (work->streams) {
        sprites = buffer_create_mapped(scene_vertex_bytes(&work->meshes[0]) * FRAMES_IN_FLIGHT,
                                       VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    }
}

void single_unload(void) {
    if (work->streams) {
        buffer_destroy(&sprites);
    }
    textures_close(&textures);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        mesh_destroy(&meshes[i]);
    }
    pipelines_destroy(pipelines, work);
    frames_close();
}

static void stream_vertices(VkCommandBuffer commands) {
    const size_t bytes = scene_vertex_bytes(&work->meshes[0]);
    const VkDeviceSize offset = vk.slot * bytes;
    memcpy(sprites.mapped + offset, work->meshes[0].vertices, bytes);
    vk.CmdBindVertexBuffers(commands, 0, 1, &sprites.buffer, &offset);
}

static void draw_objects(VkCommandBuffer commands) {
    scene_draw bound = {.mesh = UINT32_MAX, .texture = UINT32_MAX, .pipeline = UINT32_MAX};
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[i];
        const raw_mesh *mesh = &meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                               pipelines[draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            bind_texture(commands, textures.sets[draw->texture]);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            mesh_bind(commands, mesh);
            if (work->streams) {
                stream_vertices(commands);
            }
        }
        if (work->states) {
            bind_state(commands, i);
        }
        vk.CmdPushConstants(commands, pipeline_layout, VK_SHADER_STAGE_VERTEX_BIT, 0,
                            sizeof draw->data, &draw->data);
        vk.CmdDrawIndexed(commands, mesh->index_count, 1, 0, 0, 0);
    }
}

void single_draw_frame(void) {
    VkCommandBuffer commands = frames_begin();
    draw_objects(commands);
    frames_end(commands);
}
