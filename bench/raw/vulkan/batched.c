/* Batching by hand on Vulkan: instances and indirect commands from mapped rings. */
#include "frames.h"
#include "pipelines.h"
#include "textures.h"

#include <string.h>

static batcher *plan;
static raw_mesh geometry;
static raw_textures textures;
static VkPipeline pipelines[SCENE_MAX_PIPELINES];
static raw_buffer rows, indirect;

void batched_load(batcher *made) {
    const scene *work = made->work;
    const size_t draws = (size_t)work->draw_count * FRAMES_IN_FLIGHT;
    plan = made;
    geometry = mesh_create(&plan->geometry);
    rows = buffer_create_mapped(draws * sizeof(batch_row), VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    indirect =
        buffer_create_mapped(draws * sizeof(batch_command), VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
    textures_open(&textures, work, true);
    textures_upload(&textures);
    pipelines_create(pipelines, work, true);
}

void batched_unload(void) {
    pipelines_destroy(pipelines, plan->work);
    textures_close(&textures);
    buffer_destroy(&indirect);
    buffer_destroy(&rows);
    mesh_destroy(&geometry);
}

static void draw_batch(VkCommandBuffer commands, const batch *next, size_t indirect_offset) {
    const batch_command *only = &plan->commands[next->first];
    vk.CmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines[next->pipeline]);
    if (next->count > 1) {
        vk.CmdDrawIndexedIndirect(commands, indirect.buffer,
                                  indirect_offset + next->first * sizeof *only, next->count,
                                  sizeof *only);
    } else {
        vk.CmdDrawIndexed(commands, only->count, only->instances, only->first, only->base_vertex,
                          only->first_instance);
    }
}

void batched_draw_frame(void) {
    VkCommandBuffer commands = frames_begin();
    const size_t first = (size_t)vk.slot * plan->work->draw_count;
    const VkDeviceSize rows_offset = first * sizeof(batch_row);
    const size_t indirect_offset = first * sizeof(batch_command);
    batcher_run(plan, (batch_row *)(rows.mapped + rows_offset));
    memcpy(indirect.mapped + indirect_offset, plan->commands,
           plan->command_count * sizeof(batch_command));
    mesh_bind(commands, &geometry);
    vk.CmdBindVertexBuffers(commands, 1, 1, &rows.buffer, &rows_offset);
    bind_texture(commands, textures.sets[0]);
    for (uint32_t i = 0; i < plan->batch_count; i++) {
        draw_batch(commands, &plan->batches[i], indirect_offset);
    }
    frames_end(commands);
}
