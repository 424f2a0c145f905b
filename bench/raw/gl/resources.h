/* Buffers, textures and programs, all with immutable storage. */
#ifndef BENCH_RAW_GL_RESOURCES_H
#define BENCH_RAW_GL_RESOURCES_H

#include "context.h"
#include "raw/shaders.h"

typedef struct raw_mesh {
    GLuint vertices, indices, vertex_array;
    GLsizei index_count;
    GLenum index_type;
} raw_mesh;

/* Persistently mapped, with a part for each frame in flight. */
typedef struct raw_ring {
    GLuint buffer;
    uint8_t *memory;
    size_t stride;
} raw_ring;

GLuint create_buffer(size_t size, const void *data, GLbitfield flags);

/* `access` is GL_MAP_WRITE_BIT or GL_MAP_READ_BIT. */
raw_ring create_ring(size_t stride, GLbitfield access);

raw_mesh create_mesh(const scene_mesh *mesh);

/* Another vertex array for the same buffers. */
GLuint create_vertex_array(const raw_mesh *mesh);
void add_attribute(GLuint vertex_array, GLuint binding, GLuint location, GLint floats,
                   GLuint offset);

GLuint create_image(GLenum format, uint32_t width, uint32_t height, uint32_t levels);
GLuint create_texture(const scene_texture *texture);

/* Links those that the scene's pipelines use. */
void create_programs(const scene *work, const raw_shaders *shaders, GLuint programs[SHADING_COUNT]);

#endif
