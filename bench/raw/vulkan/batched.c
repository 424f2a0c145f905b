/* Batching by hand on Vulkan: instances and indirect commands from mapped rings. */
#include "frames.h"
#include "pipelines.h"
#include "textures.h"

#include <string.h>

static batcher *plan;
static raw_mesh geometry;
static VkDeviceMemory geometry_memory;
static raw_textures arrays;
static VkDescriptorSet material_sets[MAX_TEXTURE_ARRAYS];
static VkPipeline pipelines[SCENE_MAX_PIPELINES];
static raw_buffer materials, rows[SCENE_MAX_PASSES], indirect[SCENE_MAX_PASSES];

static size_t rows_offset(const batch_list *list, size_t slot) {
    return slot * list->pass->draw_count * list->row_bytes;
}

static size_t commands_offset(const batch_list *list, size_t slot) {
    return slot * list->pass->draw_count * sizeof(scene_command);
}

void batched_load(batcher *made) {
    plan = made;
    geometry_memory = meshes_create(&geometry, &plan->geometry, 1);
    for (uint32_t i = 0; i < plan->list_count; i++) {
        rows[i] = buffer_create_mapped(rows_offset(&plan->lists[i], FRAMES_IN_FLIGHT),
                                       VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
        indirect[i] = buffer_create_mapped(commands_offset(&plan->lists[i], FRAMES_IN_FLIGHT),
                                           VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT);
    }
    materials = buffer_create_filled(GESSO_BYTES(plan->work->materials),
                                     VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT);
    textures_open(&arrays, plan->arrays, plan->array_count);
    textures_upload(&arrays);
    for (uint32_t i = 0; i < plan->array_count; i++) {
        material_sets[i] = set_with_block(
            SET_OF_MATERIAL, (VkDescriptorBufferInfo){materials.buffer, 0, VK_WHOLE_SIZE});
        for (uint32_t binding = 0; binding < MATERIAL_TEXTURES; binding++) {
            set_write_images(material_sets[i], binding, &arrays.images[i], 1);
        }
    }
    pipelines_create(pipelines, plan->work, true);
}

void batched_unload(void) {
    pipelines_destroy(pipelines, plan->work);
    textures_close(&arrays);
    buffer_destroy(&materials);
    for (uint32_t i = 0; i < plan->list_count; i++) {
        buffer_destroy(&indirect[i]);
        buffer_destroy(&rows[i]);
    }
    meshes_destroy(&geometry, 1, geometry_memory);
}

void batched_fill(uint32_t list, uint32_t slot) {
    batch_list *filled = &plan->lists[list];
    batcher_run(plan, filled, rows[list].mapped + rows_offset(filled, slot));
    memcpy(indirect[list].mapped + commands_offset(filled, slot), filled->commands,
           filled->command_count * sizeof(scene_command));
}

static void draw_batch(uint32_t list, const batch *next, uint32_t slot) {
    const batch_list *drawn = &plan->lists[list];
    const scene_command *only = &drawn->commands[next->first];
    if (next->count > 1) {
        vk.CmdDrawIndexedIndirect(recording, indirect[list].buffer,
                                  commands_offset(drawn, slot) + next->first * sizeof *only,
                                  next->count, sizeof *only);
    } else {
        vk.CmdDrawIndexed(recording, only->count, only->instances, only->first, only->base_vertex,
                          only->first_instance);
    }
}

void batched_draw(uint32_t list, uint32_t slot) {
    const batch_list *drawn = &plan->lists[list];
    const VkDescriptorSet *sets = drawn->pass->kind == PASS_LIT ? material_sets : arrays.sets;
    mesh_bind(recording, &geometry);
    if (drawn->pass->kind == PASS_STREAMED) {
        stream_vertices(drawn->pass);
    }
    vk.CmdBindVertexBuffers(recording, 1, 1, &rows[list].buffer,
                            &(VkDeviceSize){rows_offset(drawn, slot)});
    for (uint32_t i = 0; i < drawn->batch_count; i++) {
        const batch *next = &drawn->batches[i];
        if (i == 0 || next->pipeline != next[-1].pipeline) {
            vk.CmdBindPipeline(recording, VK_PIPELINE_BIND_POINT_GRAPHICS,
                               pipelines[next->pipeline]);
        }
        if (i == 0 || next->array != next[-1].array) {
            bind_textures(sets[next->array]);
        }
        draw_batch(list, next, slot);
    }
}
