#include "resources.h"

#include "renderer.h"
#include "support.h"

#include <string.h>

GLuint create_buffer(size_t size, const void *data, GLbitfield flags) {
    GLuint buffer = 0;
    gl.CreateBuffers(1, &buffer);
    gl.NamedBufferStorage(buffer, (GLsizeiptr)size, data, flags);
    return buffer;
}

raw_ring create_ring(size_t stride, GLbitfield access) {
    const GLbitfield flags = access | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    const GLbitfield place = access == GL_MAP_READ_BIT ? GL_CLIENT_STORAGE_BIT : 0;
    const size_t size = stride * FRAMES_IN_FLIGHT;
    raw_ring ring = {.buffer = create_buffer(size, NULL, flags | place), .stride = stride};
    ring.memory = gl.MapNamedBufferRange(ring.buffer, 0, (GLsizeiptr)size, flags);
    if (!ring.memory) {
        fail("raw OpenGL cannot map %zu bytes", size);
    }
    return ring;
}

void add_attribute(GLuint vertex_array, GLuint binding, GLuint location, GLint floats,
                   GLuint offset) {
    gl.EnableVertexArrayAttrib(vertex_array, location);
    gl.VertexArrayAttribFormat(vertex_array, location, floats, GL_FLOAT, GL_FALSE, offset);
    gl.VertexArrayAttribBinding(vertex_array, location, binding);
}

GLuint create_vertex_array(const raw_mesh *mesh) {
    GLuint array = 0;
    gl.CreateVertexArrays(1, &array);
    gl.VertexArrayVertexBuffer(array, 0, mesh->vertices, 0, sizeof(scene_vertex));
    gl.VertexArrayElementBuffer(array, mesh->indices);
    add_attribute(array, 0, 0, 3, offsetof(scene_vertex, position));
    add_attribute(array, 0, 1, 2, offsetof(scene_vertex, uv));
    return array;
}

raw_mesh create_mesh(const scene_mesh *mesh) {
    raw_mesh made = {
        .vertices = create_buffer(scene_vertex_bytes(mesh), mesh->vertices, 0),
        .indices = create_buffer(scene_index_bytes(mesh), mesh->indices, 0),
        .index_count = (GLsizei)mesh->index_count,
        .index_type = mesh->index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
    };
    made.vertex_array = create_vertex_array(&made);
    return made;
}

GLuint create_image(GLenum format, uint32_t width, uint32_t height, uint32_t levels) {
    GLuint image = 0;
    gl.CreateTextures(GL_TEXTURE_2D, 1, &image);
    gl.TextureStorage2D(image, (GLsizei)levels, format, (GLsizei)width, (GLsizei)height);
    gl.TextureParameteri(image, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return image;
}

static GLuint create_array(const scene_texture *texture) {
    const GLsizei size = (GLsizei)texture->size;
    const GLsizei layers = (GLsizei)texture->layers;
    GLuint image = 0;
    gl.CreateTextures(GL_TEXTURE_2D_ARRAY, 1, &image);
    gl.TextureStorage3D(image, 1, GL_RGBA8, size, size, layers);
    gl.TextureSubImage3D(image, 0, 0, 0, 0, size, size, layers, GL_RGBA, GL_UNSIGNED_BYTE,
                         texture->texels);
    gl.TextureParameteri(image, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return image;
}

GLuint create_texture(const scene_texture *texture) {
    if (texture->layers) {
        return create_array(texture);
    }
    const GLuint image = create_image(GL_RGBA8, texture->size, texture->size, texture->levels);
    for (uint32_t level = 0; level < texture->levels; level++) {
        const GLsizei size = (GLsizei)(texture->size >> level);
        gl.TextureSubImage2D(image, (GLint)level, 0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE,
                             texture->texels + texture->offsets[level]);
    }
    return image;
}

static void attach_stage(GLuint program, GLenum stage, gesso_bytes source) {
    const GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, 1, &(const GLchar *){source.data}, &(GLint){(GLint)source.size});
    gl.CompileShader(shader);
    gl.AttachShader(program, shader);
}

static GLuint create_program(const raw_shaders *shaders, scene_shading shading) {
    const GLuint program = gl.CreateProgram();
    attach_stage(program, GL_VERTEX_SHADER, shaders[shading].vertex);
    if (shading != SHADING_DEPTH) {
        attach_stage(program, GL_FRAGMENT_SHADER, shaders[shading].fragment);
    }
    gl.LinkProgram(program);
    GLint linked = GL_FALSE;
    gl.GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        GLchar log[512] = "";
        gl.GetProgramInfoLog(program, sizeof log, NULL, log);
        fail("the raw shader did not link: %s", log);
    }
    return program;
}

void create_programs(const scene *work, const raw_shaders *shaders,
                     GLuint programs[SHADING_COUNT]) {
    memset(programs, 0, SHADING_COUNT * sizeof *programs);
    for (uint32_t i = 0; i < work->pipeline_count; i++) {
        const scene_shading shading = work->pipelines[i].shading;
        if (!programs[shading]) {
            programs[shading] = create_program(shaders, shading);
        }
    }
}
