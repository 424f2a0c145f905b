/* Draws. OpenGL ES 3.1 has no base instance, and a base vertex only in indirect commands. */
#include "es_internal.h"

#include "common/seam/uploads.h"

#include <string.h>

static bool has_bases(void) {
    return gso_gl.DrawArraysInstancedBaseInstance != NULL;
}

static bool needs_rotating(void) {
    return gso_gl_drawing.pipeline->program->blob->has_flat_varyings &&
           gso_gl_drawing.mode != GL_POINTS;
}

/* Only this keeps the base vertex in gl_VertexID, or takes a negative one. */
static void draw_as_command(gesso_indexed_draw_command command) {
    gso_buffer_span staged;
    command.first_instance = 0;
    if (gso_stage_upload(GESSO_BYTES(command), &staged)) {
        gso_gl_draw_commands(staged, 1, sizeof command, true);
    }
}

static void draw_indexed(const gesso_indexed_draw_command *draw) {
    const gso_gl_draw_state *state = &gso_gl_drawing;
    const void *first = (const void *)(draw->first * state->index_size);
    GLsizei count = (GLsizei)draw->count;
    GLsizei instances = (GLsizei)draw->instances;
    bool reads_index = state->pipeline->program->blob->reads_vertex_index;
    if (gso_gl.DrawElementsInstancedBaseVertex) {
        gso_gl_skip_elements(0, draw->first_instance);
        gso_gl.DrawElementsInstancedBaseVertex(state->mode, count, state->index_type, first,
                                               instances, draw->base_vertex);
    } else if (draw->base_vertex == 0 || (draw->base_vertex > 0 && !reads_index)) {
        gso_gl_skip_elements((uint32_t)draw->base_vertex, draw->first_instance);
        gso_gl.DrawElementsInstanced(state->mode, count, state->index_type, first, instances);
    } else {
        gso_gl_skip_elements(0, draw->first_instance);
        draw_as_command(*draw);
    }
}

static void draw_as_given(const gso_draw *draw, bool indexed) {
    if (has_bases()) {
        gso_gl_draw_with_bases(draw, indexed);
    } else if (indexed) {
        draw_indexed(&draw->indexed);
    } else {
        gso_gl_skip_elements(0, draw->plain.first_instance);
        gso_gl.DrawArraysInstanced(gso_gl_drawing.mode, (GLint)draw->plain.first,
                                   (GLsizei)draw->plain.count, (GLsizei)draw->plain.instances);
    }
}

static void draw_rotated(const gso_draw *draw, bool indexed) {
    const gso_gl_draw_state given = gso_gl_drawing;
    gso_buffer_span rotated;
    if (!gso_es_rotate_indices(draw, indexed, &rotated)) {
        return;
    }
    const gso_draw list = {
        .indexed = {
            .count = (uint32_t)(rotated.size / sizeof(uint32_t)),
            .instances = draw->plain.instances,
            .first = (uint32_t)(rotated.offset / sizeof(uint32_t)),
            .first_instance = indexed ? draw->indexed.first_instance : draw->plain.first_instance,
        }};
    gso_activate_indices(rotated.buffer, GESSO_INDEX_UINT32);
    gso_gl_drawing.mode =
        given.mode == GL_LINES || given.mode == GL_LINE_STRIP ? GL_LINES : GL_TRIANGLES;
    draw_as_given(&list, true);

    gso_gl_drawing = given;
    gso_gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, given.indices ? given.indices->api.name : 0);
}

void gso_draw_direct(const gso_draw *draws, uint32_t count, bool indexed) {
    bool rotates = needs_rotating();
    gso_gl_send_levels();
    for (const gso_draw *draw = draws; draw < draws + count; draw++) {
        if (rotates) {
            draw_rotated(draw, indexed);
        } else {
            draw_as_given(draw, indexed);
        }
    }
}

/* It waits for the GPU, if that has written the command. */
static void draw_through_host(gso_buffer_span command, bool indexed) {
    const void *words = gso_es_begin_reading(command);
    if (!words) {
        return;
    }
    gso_draw draw = {0};
    memcpy(&draw, words, command.size);
    if (gso_es_end_reading(command.buffer)) {
        gso_draw_direct(&draw, 1, indexed);
    }
}

/* The last word of a command must be zero. Shaders get the first instance from their bases. */
static void draw_without_first_instance(gso_buffer_span command, bool indexed) {
    const gso_draw zeros = {0};
    gso_buffer_span staged;
    if (gso_stage_upload(GESSO_BYTES(zeros), &staged)) {
        command.size -= sizeof(uint32_t);
        gso_gl_copy_buffer(staged.buffer->api.name, staged.offset, command);
        gso_gl_skip_elements(0, 0);
        gso_gl_draw_commands(staged, 1, sizeof zeros, indexed);
    }
}

static bool reads_instance_stream(void) {
    const gesso_vertex_stream *streams = gso_gl_drawing.pipeline->input->streams;
    bool reads = false;
    for (size_t i = 0; i < GSO_VERTEX_STREAMS; i++) {
        reads |= streams[i].stride != 0 && streams[i].per_instance;
    }
    return reads;
}

void gso_draw_indirect(gso_buffer *commands, size_t offset, uint32_t count, uint32_t stride,
                       bool indexed) {
    gso_gl_send_levels();
    if (has_bases() && !needs_rotating()) {
        gso_gl_draw_commands((gso_buffer_span){commands, offset, (size_t)count * stride}, count,
                             stride, indexed);
        return;
    }
    bool needs_host = needs_rotating() || reads_instance_stream();
    size_t size = indexed ? sizeof(gesso_indexed_draw_command) : sizeof(gesso_draw_command);
    for (size_t i = 0; i < count; i++) {
        gso_buffer_span command = {commands, offset + i * stride, size};
        if (needs_host) {
            draw_through_host(command, indexed);
        } else {
            draw_without_first_instance(command, indexed);
        }
    }
}
