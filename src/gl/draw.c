/* Draws and dispatches. */
#include "internal.h"

/*
 * A GPU fetches commands one at a time, which is slow from the host memory of a stream. So a long
 * run of them is first copied to the device, in one transfer.
 */
enum { FEWEST_COMMANDS_COPIED = 256, LEAST_COPY_ROOM = 1 << 20 };

static struct {
    GLuint buffer;
    size_t size;
    size_t used;
} copies;

static struct {
    GLenum mode;
    GLenum index_type;
    size_t index_size;
} active;

void gso_activate_pipeline(gso_pipeline *pipeline) {
    const gso_program *program = pipeline->program;
    gso_gl_use_program(program->api.name);
    gso_gl_fit_uniforms(program);
    if (program->code[GSO_STAGE_COMPUTE].size == 0) {
        active.mode = pipeline->api.mode;
        gso_gl_set_vertex_input(pipeline->input);
        gso_gl_set_fixed_state(&pipeline->api.fixed, pipeline->target.color_count);
    }
}

void gso_activate_indices(gso_buffer *buffer, gesso_index_type type) {
    bool wide = type == GESSO_INDEX_UINT32;
    active.index_type = wide ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT;
    active.index_size = wide ? sizeof(uint32_t) : sizeof(uint16_t);
    gso_gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->api.name);
}

static void draw_indexed(const gesso_indexed_draw_command *draw) {
    const void *first = (const void *)(draw->first * active.index_size);
    GLsizei count = (GLsizei)draw->count;
    GLsizei instances = (GLsizei)draw->instances;
    if (gso_gl.ARB_base_instance) {
        gso_gl.DrawElementsInstancedBaseVertexBaseInstance(active.mode, count, active.index_type,
                                                           first, instances, draw->base_vertex,
                                                           draw->first_instance);
    } else {
        gso_gl_skip_instances(draw->first_instance);
        gso_gl.DrawElementsInstancedBaseVertex(active.mode, count, active.index_type, first,
                                               instances, draw->base_vertex);
    }
}

static void draw_plain(const gesso_draw_command *draw) {
    GLint first = (GLint)draw->first;
    GLsizei count = (GLsizei)draw->count;
    GLsizei instances = (GLsizei)draw->instances;
    if (gso_gl.ARB_base_instance) {
        gso_gl.DrawArraysInstancedBaseInstance(active.mode, first, count, instances,
                                               draw->first_instance);
    } else {
        gso_gl_skip_instances(draw->first_instance);
        gso_gl.DrawArraysInstanced(active.mode, first, count, instances);
    }
}

void gso_draw_direct(const gso_draw *draws, uint32_t count, bool indexed) {
    for (uint32_t i = 0; i < count; i++) {
        if (indexed) {
            draw_indexed(&draws[i].indexed);
        } else {
            draw_plain(&draws[i].plain);
        }
    }
}

void gso_gl_release_command_copies(void) {
    gso_gl.DeleteBuffers(1, &copies.buffer);
    copies.buffer = 0;
    copies.size = 0;
    copies.used = 0;
}

/* OpenGL orders a copy after the draws that read the same bytes; going round spares it a wait. */
static bool make_room_for_commands(size_t size) {
    if (size > copies.size) {
        size_t room = GSO_MAX(4 * size, LEAST_COPY_ROOM);
        gso_gl_release_command_copies();
        copies.buffer = gso_gl_make_buffer(GL_DRAW_INDIRECT_BUFFER, GSO_GL_MEMORY_DEVICE, room,
                                           "draw commands");
        copies.size = copies.buffer ? room : 0;
    } else if (size > copies.size - copies.used) {
        copies.used = 0;
    }
    return copies.buffer != 0;
}

/* Gives the commands' offset in the buffer that it binds. */
static size_t bind_commands(gso_buffer_span commands, uint32_t count) {
    if (!commands.buffer->stream || count < FEWEST_COMMANDS_COPIED ||
        !make_room_for_commands(commands.size)) {
        gso_gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.buffer->api.name);
        return commands.offset;
    }
    size_t offset = copies.used;
    copies.used += commands.size;
    gso_gl_copy_buffer(copies.buffer, offset, commands);
    gso_gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, copies.buffer);
    return offset;
}

void gso_draw_indirect(gso_buffer *commands, size_t offset, uint32_t count, uint32_t stride,
                       bool indexed) {
    gso_buffer_span span = {commands, offset, (size_t)count * stride};
    const void *first = (const void *)bind_commands(span, count);
    if (!gso_gl.ARB_base_instance) {
        gso_gl_skip_instances(0);
    }
    if (count == 1 && indexed) {
        gso_gl.DrawElementsIndirect(active.mode, active.index_type, first);
    } else if (count == 1) {
        gso_gl.DrawArraysIndirect(active.mode, first);
    } else if (indexed) {
        gso_gl.MultiDrawElementsIndirect(active.mode, active.index_type, first, (GLsizei)count,
                                         (GLsizei)stride);
    } else {
        gso_gl.MultiDrawArraysIndirect(active.mode, first, (GLsizei)count, (GLsizei)stride);
    }
}

static void end_dispatch(void) {
    gso_gl_note_storage_writes();
    gso_gl_deactivate_all();
}

void gso_dispatch(gesso_dispatch_command groups) {
    gso_gl.DispatchCompute(groups.x, groups.y, groups.z);
    end_dispatch();
}

void gso_dispatch_indirect(gso_buffer *commands, size_t offset) {
    gso_gl.BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, commands->api.name);
    gso_gl.DispatchComputeIndirect((GLintptr)offset);
    end_dispatch();
}
