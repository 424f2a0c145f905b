/* Batching by hand on OpenGL: instances from a mapped ring, and a multi-draw across meshes. */
#include "frames.h"

/* For one batch_list. */
typedef struct list_objects {
    GLuint vertex_array, commands;
    raw_ring rows;
} list_objects;

static batcher *plan;
static raw_mesh geometry;
static list_objects objects[SCENE_MAX_PASSES];
static GLuint arrays[MAX_TEXTURE_ARRAYS], materials;
static GLuint programs[SHADING_COUNT];

static size_t commands_offset(const batch_list *list, uint32_t slot) {
    return slot * sizeof(scene_command) * list->pass->draw_count;
}

static list_objects create_objects(const batch_list *list) {
    const list_objects made = {
        .vertex_array = create_vertex_array(&geometry),
        /* Not mapped: a GPU reads commands slowly from host memory. */
        .commands =
            create_buffer(commands_offset(list, FRAMES_IN_FLIGHT), NULL, GL_DYNAMIC_STORAGE_BIT),
        .rows = create_ring((size_t)list->pass->draw_count * list->row_bytes, GL_MAP_WRITE_BIT),
    };
    gl.VertexArrayBindingDivisor(made.vertex_array, 1, 1);
    for (GLuint offset = 0; offset < list->row_bytes; offset += ROW_ATTRIBUTE_BYTES) {
        add_attribute(made.vertex_array, 1, FIRST_ROW_LOCATION + offset / ROW_ATTRIBUTE_BYTES,
                      (GLint)floats_at(offset, list->row_bytes), offset);
    }
    return made;
}

void batched_load(batcher *made) {
    plan = made;
    geometry = create_mesh(&plan->geometry);
    for (uint32_t i = 0; i < plan->list_count; i++) {
        objects[i] = create_objects(&plan->lists[i]);
    }
    for (uint32_t i = 0; i < plan->array_count; i++) {
        arrays[i] = create_texture(&plan->arrays[i]);
    }
    materials = create_buffer(sizeof plan->work->materials, plan->work->materials, 0);
    create_programs(plan->work, batched_shaders, programs);
}

void batched_unload(void) {
    /* Its objects go with the device. */
}

void batched_fill(uint32_t list, uint32_t slot) {
    batch_list *filled = &plan->lists[list];
    const list_objects *to = &objects[list];
    const size_t rows_offset = slot * to->rows.stride;
    batcher_run(plan, filled, to->rows.memory + rows_offset);
    if (filled->command_count > filled->batch_count) {
        gl.NamedBufferSubData(to->commands, (GLintptr)commands_offset(filled, slot),
                              (GLsizeiptr)(filled->command_count * sizeof(scene_command)),
                              filled->commands);
    }
    gl.VertexArrayVertexBuffer(to->vertex_array, 1, to->rows.buffer, (GLintptr)rows_offset,
                               (GLsizei)filled->row_bytes);
    if (filled->pass->kind == PASS_STREAMED) {
        stream_vertices(filled->pass, to->vertex_array);
    }
}

static void draw_batch(const batch_list *list, const batch *next, uint32_t slot) {
    const scene_command *only = &list->commands[next->first];
    if (next->count > 1) {
        const size_t offset = commands_offset(list, slot) + next->first * sizeof *only;
        gl.MultiDrawElementsIndirect(GL_TRIANGLES, geometry.index_type, (const void *)offset,
                                     (GLsizei)next->count, 0);
        return;
    }
    gl.DrawElementsInstancedBaseVertexBaseInstance(
        GL_TRIANGLES, (GLsizei)only->count, geometry.index_type,
        (const void *)((size_t)only->first * plan->geometry.index_size), (GLsizei)only->instances,
        only->base_vertex, only->first_instance);
}

void batched_draw(uint32_t list, uint32_t slot) {
    const batch_list *drawn = &plan->lists[list];
    gl.BindVertexArray(objects[list].vertex_array);
    gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, objects[list].commands);
    if (drawn->pass->kind == PASS_LIT) {
        gl.BindBufferRange(GL_UNIFORM_BUFFER, MATERIAL_BINDING, materials, 0,
                           sizeof plan->work->materials);
    }
    for (uint32_t i = 0; i < drawn->batch_count; i++) {
        const batch *next = &drawn->batches[i];
        bind_pipeline(&plan->work->pipelines[next->pipeline], programs);
        if (i == 0 || next->array != next[-1].array) {
            gl.BindTextureUnit(0, arrays[next->array]);
        }
        draw_batch(drawn, next, slot);
    }
}
