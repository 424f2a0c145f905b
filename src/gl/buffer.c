/* Buffers. They are edited through the copy targets, which no draw reads. */
#include "internal.h"

#include "common/seam/uploads.h"

#include <string.h>

enum {
    MAPPED_FOR_GOOD = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT,
    MAPPED_WITHOUT_WAITING =
        GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT
};

/* How to ask for each kind of memory, with and without ARB_buffer_storage. */
static const struct {
    GLbitfield flags;
    GLenum hint;
} placements[] = {
    [GSO_GL_MEMORY_DEVICE] = {GL_DYNAMIC_STORAGE_BIT, GL_STATIC_DRAW},
    [GSO_GL_MEMORY_UPLOAD] = {MAPPED_FOR_GOOD, GL_STREAM_DRAW},
    [GSO_GL_MEMORY_DOWNLOAD] = {GL_MAP_READ_BIT | GL_CLIENT_STORAGE_BIT, GL_STREAM_READ},
};

GLuint gso_gl_make_buffer(GLenum target, gso_gl_memory memory, size_t size, const char *label) {
    GLuint name = 0;
    gso_gl_begin_attempt();
    gso_gl.GenBuffers(1, &name);
    gso_gl.BindBuffer(target, name);
    if (gso_gl.ARB_buffer_storage) {
        gso_gl.BufferStorage(target, (GLsizeiptr)size, NULL, placements[memory].flags);
    } else {
        gso_gl.BufferData(target, (GLsizeiptr)size, NULL, placements[memory].hint);
    }
    if (!gso_gl_attempt_succeeded("buffer", label)) {
        gso_gl.DeleteBuffers(1, &name);
        return 0;
    }
    gso_gl_label(GL_BUFFER, name, label);
    return name;
}

void *gso_gl_map_buffer(GLuint name, size_t offset, size_t size, GLbitfield access) {
    gso_gl.BindBuffer(GL_COPY_READ_BUFFER, name);
    gso_gl_expect_errors(true);
    void *mapping =
        gso_gl.MapBufferRange(GL_COPY_READ_BUFFER, (GLintptr)offset, (GLsizeiptr)size, access);
    gso_gl_expect_errors(false);
    if (!mapping && gso_gl_check_reset()) {
        gso_gl_end_attempt();
        gso_report(GESSO_ERROR_MEMORY, "OpenGL cannot map %zu bytes of a buffer", size);
    }
    return mapping;
}

bool gso_gl_unmap_buffer(GLuint name) {
    gso_gl.BindBuffer(GL_COPY_READ_BUFFER, name);
    return gso_gl.UnmapBuffer(GL_COPY_READ_BUFFER) ||
           (gso_gl_check_reset() &&
            gso_fail(GESSO_ERROR_DRIVER, "OpenGL lost the contents of a buffer"));
}

/*
 * Drivers judge a buffer's use by the target that it is made at. Unless that says storage, llvmpipe
 * lets a write overtake the draws that read it. No draw reads these bindings.
 */
static GLenum first_target(uint32_t usage) {
    if (usage & GESSO_BUFFER_STORAGE) {
        return GL_SHADER_STORAGE_BUFFER;
    }
    return usage & GSO_BUFFER_UNIFORM ? GL_UNIFORM_BUFFER : GL_ARRAY_BUFFER;
}

bool gso_create_api_buffer(gso_buffer *buffer) {
    gso_gl_memory memory = buffer->ring ? GSO_GL_MEMORY_UPLOAD : GSO_GL_MEMORY_DEVICE;
    buffer->api.name =
        gso_gl_make_buffer(first_target(buffer->usage), memory, buffer->size, buffer->label);
    if (!buffer->api.name) {
        return false;
    }
    if (buffer->ring && gso_gl.ARB_buffer_storage) {
        buffer->api.mapping = gso_gl_map_buffer(buffer->api.name, 0, buffer->size, MAPPED_FOR_GOOD);
        if (!buffer->api.mapping) {
            gso_destroy_api_buffer(buffer);
            return false;
        }
        /* OpenGL ES, whose mirrors have to hear of every write, never comes here. */
        buffer->mapped = buffer->api.mapping;
    }
    return true;
}

void gso_destroy_api_buffer(gso_buffer *buffer) {
    gso_gl_drop_buffer_mirror(buffer);
    gso_gl.DeleteBuffers(1, &buffer->api.name);
}

bool gso_fill_api_ring(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    if (data.size == 0) {
        return true;
    }
    gso_gl_note_write((gso_buffer_span){buffer, offset, data.size}, data.data);
    if (buffer->api.mapping) {
        memcpy(buffer->api.mapping + offset, data.data, data.size);
        return true;
    }
    void *mapping = gso_gl_map_buffer(buffer->api.name, offset, data.size, MAPPED_WITHOUT_WAITING);
    if (!mapping) {
        return false;
    }
    memcpy(mapping, data.data, data.size);
    return gso_gl_unmap_buffer(buffer->api.name);
}

static bool write_by_copy(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    gso_buffer_span staged;
    if (!gso_stage_upload(data, &staged)) {
        return false;
    }
    gso_gl_copy_buffer(buffer->api.name, offset, staged);
    gso_gl_note_write((gso_buffer_span){buffer, offset, data.size}, data.data);
    return true;
}

/*
 * Given a buffer that is in use, glBufferSubData may wait for the GPU or copy the whole buffer, and
 * NVIDIA's can overtake an earlier copy or draw. A copy from a ring takes its turn on the GPU.
 */
bool gso_write_api_buffer(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    if (buffer->api.in_use) {
        return write_by_copy(buffer, offset, data);
    }
    gso_gl.BindBuffer(GL_COPY_WRITE_BUFFER, buffer->api.name);
    gso_gl.BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)data.size, data.data);
    gso_gl_note_write((gso_buffer_span){buffer, offset, data.size}, data.data);
    return true;
}

void gso_gl_copy_buffer(GLuint target, size_t offset, gso_buffer_span source) {
    gso_gl.BindBuffer(GL_COPY_READ_BUFFER, source.buffer->api.name);
    gso_gl.BindBuffer(GL_COPY_WRITE_BUFFER, target);
    gso_gl.CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)source.offset,
                             (GLintptr)offset, (GLsizeiptr)source.size);
}

void gso_copy_api_buffer(gso_buffer *target, size_t offset, gso_buffer_span source) {
    target->api.in_use = true;
    gso_gl_copy_buffer(target->api.name, offset, source);
    gso_gl_note_write((gso_buffer_span){target, offset, source.size}, NULL);
}

/* OpenGL ES has no such call. */
bool gso_clear_api_buffer(gso_buffer_span span, uint32_t value) {
    if (!gso_gl.ClearBufferSubData) {
        return false;
    }
    span.buffer->api.in_use = true;
    gso_gl.BindBuffer(GL_COPY_WRITE_BUFFER, span.buffer->api.name);
    gso_gl.ClearBufferSubData(GL_COPY_WRITE_BUFFER, GL_R32UI, (GLintptr)span.offset,
                              (GLsizeiptr)span.size, GL_RED_INTEGER, GL_UNSIGNED_INT, &value);
    return true;
}
