/* Batching by hand on OpenGL: instances from a mapped ring, and a multi-draw across meshes. */
#include "frames.h"

static batcher *plan;
static raw_mesh geometry;
static raw_ring rows;
static GLuint commands, textures;
static GLuint programs[SHADING_COUNT];

void batched_load(batcher *made) {
    const scene *work = made->work;
    plan = made;
    geometry = create_mesh(&plan->geometry);
    gl.VertexArrayBindingDivisor(geometry.vertex_array, 1, 1);
    for (GLuint i = 0; i < ROW_ATTRIBUTES; i++) {
        add_attribute(geometry.vertex_array, 1, FIRST_ROW_LOCATION + i,
                      i + 1 < ROW_ATTRIBUTES ? 4 : 1, i * ROW_ATTRIBUTE_BYTES);
    }
    rows = create_ring(work->draw_count * sizeof(batch_row), GL_MAP_WRITE_BIT);
    /* Not mapped: a GPU reads commands slowly from host memory. */
    commands = create_buffer(FRAMES_IN_FLIGHT * sizeof(batch_command) * work->draw_count, NULL,
                             GL_DYNAMIC_STORAGE_BIT);
    gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, commands);
    textures = create_texture_array(work);
    create_programs(work, &batched_shaders, programs);
}

void batched_unload(void) {
    /* Its objects go with the device. */
}

static void draw_batch(const batch *next, size_t commands_offset) {
    const batch_command *only = &plan->commands[next->first];
    bind_pipeline(&plan->work->pipelines[next->pipeline], programs);
    if (next->count > 1) {
        const size_t offset = commands_offset + next->first * sizeof(batch_command);
        gl.MultiDrawElementsIndirect(GL_TRIANGLES, geometry.index_type, (const void *)offset,
                                     (GLsizei)next->count, 0);
        return;
    }
    gl.DrawElementsInstancedBaseVertexBaseInstance(
        GL_TRIANGLES, (GLsizei)only->count, geometry.index_type,
        (const void *)((size_t)only->first * plan->geometry.index_size), (GLsizei)only->instances,
        only->base_vertex, only->first_instance);
}

void batched_draw_frame(void) {
    const uint32_t slot = frames_begin();
    const size_t rows_offset = slot * rows.stride;
    const size_t commands_offset = slot * sizeof(batch_command) * plan->work->draw_count;
    batcher_run(plan, (batch_row *)(rows.memory + rows_offset));
    if (plan->command_count > plan->batch_count) {
        gl.NamedBufferSubData(commands, (GLintptr)commands_offset,
                              (GLsizeiptr)(plan->command_count * sizeof(batch_command)),
                              plan->commands);
    }
    gl.VertexArrayVertexBuffer(geometry.vertex_array, 1, rows.buffer, (GLintptr)rows_offset,
                               sizeof(batch_row));
    gl.BindVertexArray(geometry.vertex_array);
    gl.BindTextureUnit(0, textures);
    for (uint32_t i = 0; i < plan->batch_count; i++) {
        draw_batch(&plan->batches[i], commands_offset);
    }
    frames_end();
}
