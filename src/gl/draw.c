/* Dispatches, and the parts of drawing that both dialects share. */
#include "internal.h"

/*
 * A GPU fetches commands one at a time, which is slow from the host memory of a ring. So a long
 * run of them is first copied to the device, in one transfer.
 */
enum { FEWEST_COMMANDS_COPIED = 256, LEAST_COPY_ROOM = 1 << 20 };

static struct {
    GLuint buffer;
    size_t size;
    size_t used;
} copies;

gso_gl_draw_state gso_gl_drawing;

void gso_activate_pipeline(gso_pipeline *pipeline) {
    const gso_program *program = pipeline->program;
    gso_gl_use_program(program->api.name);
    gso_gl_fit_uniforms(program);
    if (program->code[GSO_STAGE_COMPUTE].size == 0) {
        gso_gl_drawing.pipeline = pipeline;
        gso_gl_drawing.mode = pipeline->api.mode;
        gso_gl_set_vertex_input(pipeline->input);
        gso_gl_set_fixed_state(&pipeline->api.fixed, pipeline->target.color_count);
    }
}

void gso_activate_indices(gso_buffer *buffer, gesso_index_type type) {
    bool wide = type == GESSO_INDEX_UINT32;
    gso_gl_drawing.indices = buffer;
    gso_gl_drawing.index_type = wide ? GL_UNSIGNED_INT : GL_UNSIGNED_SHORT;
    gso_gl_drawing.index_size = wide ? sizeof(uint32_t) : sizeof(uint16_t);
    gso_gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer->api.name);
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
    if (!commands.buffer->ring || count < FEWEST_COMMANDS_COPIED ||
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

void gso_gl_draw_commands(gso_buffer_span commands, uint32_t count, uint32_t stride, bool indexed) {
    const void *first = (const void *)bind_commands(commands, count);
    if (count == 1 && indexed) {
        gso_gl.DrawElementsIndirect(gso_gl_drawing.mode, gso_gl_drawing.index_type, first);
    } else if (count == 1) {
        gso_gl.DrawArraysIndirect(gso_gl_drawing.mode, first);
    } else if (indexed) {
        gso_gl.MultiDrawElementsIndirect(gso_gl_drawing.mode, gso_gl_drawing.index_type, first,
                                         (GLsizei)count, (GLsizei)stride);
    } else {
        gso_gl.MultiDrawArraysIndirect(gso_gl_drawing.mode, first, (GLsizei)count, (GLsizei)stride);
    }
}

/* Only desktop OpenGL has this. */
void gso_draw_counted(gso_buffer_span commands, uint32_t count, gso_buffer_span counter,
                      bool indexed) {
    const gso_gl_draw_state *state = &gso_gl_drawing;
    const void *first = (const void *)commands.offset;
    gso_gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, commands.buffer->api.name);
    gso_gl.BindBuffer(GL_PARAMETER_BUFFER_ARB, counter.buffer->api.name);
    if (indexed) {
        gso_gl.MultiDrawElementsIndirectCountARB(state->mode, state->index_type, first,
                                                 (GLintptr)counter.offset, (GLsizei)count, 0);
    } else {
        gso_gl.MultiDrawArraysIndirectCountARB(state->mode, first, (GLintptr)counter.offset,
                                               (GLsizei)count, 0);
    }
    /* Mesa limits every indirect draw by a counter that is left bound. */
    gso_gl.BindBuffer(GL_PARAMETER_BUFFER_ARB, 0);
}

void gso_draw_lasting(const gso_lasting_draws *draws) {
    gso_draw_direct(draws->draws, draws->count, draws->indexed);
}

void gso_dispatch(gesso_dispatch_command groups) {
    gso_gl_send_levels();
    gso_gl.DispatchCompute(groups.x, groups.y, groups.z);
    gso_gl_deactivate_all();
}

void gso_dispatch_indirect(gso_buffer *commands, size_t offset) {
    gso_gl.BindBuffer(GL_DISPATCH_INDIRECT_BUFFER, commands->api.name);
    gso_gl_send_levels();
    gso_gl.DispatchComputeIndirect((GLintptr)offset);
    gso_gl_deactivate_all();
}
