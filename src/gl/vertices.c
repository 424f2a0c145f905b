/* Vertex attributes and streams, in the device's one vertex array. */
#include "internal.h"

#include <string.h>

typedef enum reading { AS_FLOAT, AS_NORMALIZED, AS_INTEGER } reading;

static const struct vertex_format {
    GLint components;
    GLenum type;
    reading reading;
} formats[GESSO_VERTEX_FORMAT_COUNT] = {
    [GESSO_VERTEX_FLOAT] = {1, GL_FLOAT, AS_FLOAT},
    [GESSO_VERTEX_FLOAT2] = {2, GL_FLOAT, AS_FLOAT},
    [GESSO_VERTEX_FLOAT3] = {3, GL_FLOAT, AS_FLOAT},
    [GESSO_VERTEX_FLOAT4] = {4, GL_FLOAT, AS_FLOAT},
    [GESSO_VERTEX_UINT] = {1, GL_UNSIGNED_INT, AS_INTEGER},
    [GESSO_VERTEX_UINT2] = {2, GL_UNSIGNED_INT, AS_INTEGER},
    [GESSO_VERTEX_UINT3] = {3, GL_UNSIGNED_INT, AS_INTEGER},
    [GESSO_VERTEX_UINT4] = {4, GL_UNSIGNED_INT, AS_INTEGER},
    [GESSO_VERTEX_SINT] = {1, GL_INT, AS_INTEGER},
    [GESSO_VERTEX_SINT2] = {2, GL_INT, AS_INTEGER},
    [GESSO_VERTEX_SINT3] = {3, GL_INT, AS_INTEGER},
    [GESSO_VERTEX_SINT4] = {4, GL_INT, AS_INTEGER},
    [GESSO_VERTEX_HALF2] = {2, GL_HALF_FLOAT, AS_FLOAT},
    [GESSO_VERTEX_HALF4] = {4, GL_HALF_FLOAT, AS_FLOAT},
    [GESSO_VERTEX_UNORM8X4] = {4, GL_UNSIGNED_BYTE, AS_NORMALIZED},
    [GESSO_VERTEX_SNORM8X4] = {4, GL_BYTE, AS_NORMALIZED},
    [GESSO_VERTEX_UINT8X4] = {4, GL_UNSIGNED_BYTE, AS_INTEGER},
    [GESSO_VERTEX_SINT8X4] = {4, GL_BYTE, AS_INTEGER},
    [GESSO_VERTEX_UNORM16X2] = {2, GL_UNSIGNED_SHORT, AS_NORMALIZED},
    [GESSO_VERTEX_UNORM16X4] = {4, GL_UNSIGNED_SHORT, AS_NORMALIZED},
    [GESSO_VERTEX_SNORM16X2] = {2, GL_SHORT, AS_NORMALIZED},
    [GESSO_VERTEX_SNORM16X4] = {4, GL_SHORT, AS_NORMALIZED},
    [GESSO_VERTEX_UINT16X2] = {2, GL_UNSIGNED_SHORT, AS_INTEGER},
    [GESSO_VERTEX_UINT16X4] = {4, GL_UNSIGNED_SHORT, AS_INTEGER},
    [GESSO_VERTEX_SINT16X2] = {2, GL_SHORT, AS_INTEGER},
    [GESSO_VERTEX_SINT16X4] = {4, GL_SHORT, AS_INTEGER},
    [GESSO_VERTEX_UNORM10X3_2] = {4, GL_UNSIGNED_INT_2_10_10_10_REV, AS_NORMALIZED},
};

typedef struct stream_binding {
    GLuint buffer;
    size_t offset;
    uint32_t stride;
    uint32_t skipped; /* elements by which the real binding is ahead of `offset` */
} stream_binding;

/* What the vertex array holds; all ones where that is unknown. */
static struct {
    gesso_vertex_attribute attributes[GESSO_MAX_VERTEX_ATTRIBUTES];
    GLuint divisors[GSO_VERTEX_STREAMS];
    const gso_vertex_input *input; /* that those were last set from */
} current;

/* They last for one pass. */
static stream_binding streams[GSO_VERTEX_STREAMS];

void gso_gl_forget_vertex_input(void) {
    memset(&current, 0xFF, sizeof current);
    current.input = NULL;
}

void gso_gl_deactivate_vertices(void) {
    memset(streams, 0, sizeof streams);
}

static void set_attribute(GLuint location, const gesso_vertex_attribute *attribute) {
    if (attribute->format == GESSO_VERTEX_NONE) {
        gso_gl.DisableVertexAttribArray(location);
        return;
    }
    const struct vertex_format *format = &formats[attribute->format];
    if (format->reading == AS_INTEGER) {
        gso_gl.VertexAttribIFormat(location, format->components, format->type, attribute->offset);
    } else {
        gso_gl.VertexAttribFormat(location, format->components, format->type,
                                  format->reading == AS_NORMALIZED, attribute->offset);
    }
    gso_gl.VertexAttribBinding(location, attribute->stream);
    gso_gl.EnableVertexAttribArray(location);
}

void gso_gl_set_vertex_input(const gso_vertex_input *input) {
    if (input == current.input) {
        return;
    }
    current.input = input;
    for (GLuint location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        const gesso_vertex_attribute *wanted = &input->attributes[location];
        if (memcmp(&current.attributes[location], wanted, sizeof *wanted) != 0) {
            current.attributes[location] = *wanted;
            set_attribute(location, wanted);
        }
    }
    for (GLuint stream = 0; stream < GSO_VERTEX_STREAMS; stream++) {
        GLuint divisor = input->streams[stream].per_instance;
        if (input->streams[stream].stride != 0 && current.divisors[stream] != divisor) {
            current.divisors[stream] = divisor;
            gso_gl.VertexBindingDivisor(stream, divisor);
        }
    }
}

static void bind_stream(GLuint stream) {
    const stream_binding *binding = &streams[stream];
    size_t offset = binding->offset + (size_t)binding->skipped * binding->stride;
    gso_gl.BindVertexBuffer(stream, binding->buffer, (GLintptr)offset, (GLsizei)binding->stride);
}

void gso_activate_vertices(uint32_t stream, gso_buffer *buffer, size_t offset, uint32_t stride) {
    streams[stream] = (stream_binding){buffer->api.name, offset, stride, 0};
    bind_stream(stream);
}

void gso_gl_skip_elements(uint32_t vertices, uint32_t instances) {
    for (GLuint stream = 0; stream < GSO_VERTEX_STREAMS; stream++) {
        const gesso_vertex_stream *layout = &current.input->streams[stream];
        uint32_t skipped = layout->per_instance ? instances : vertices;
        if (layout->stride != 0 && streams[stream].skipped != skipped) {
            streams[stream].skipped = skipped;
            bind_stream(stream);
        }
    }
}
