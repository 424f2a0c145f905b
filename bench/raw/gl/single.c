/* One draw an object on OpenGL: a vertex array for each mesh, and glUniform4fv for its data. */
#include "frames.h"

#include <string.h>

static const scene *work;
static raw_mesh meshes[SCENE_MAX_MESHES];
static GLuint textures[SCENE_MAX_TEXTURES];
static GLuint programs[SHADING_COUNT];
static raw_ring sprites;

void single_create_textures(void) {
    for (uint32_t i = 0; i < work->texture_count; i++) {
        textures[i] = create_texture(&work->textures[i]);
    }
}

void single_release_textures(void) {
    gl.DeleteTextures((GLsizei)work->texture_count, textures);
}

void single_load(const scene *loaded, const char *adapter) {
    work = loaded;
    frames_open(work, adapter);
    create_programs(work, &single_shaders, programs);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        meshes[i] = create_mesh(&work->meshes[i]);
    }
    if (work->streams) {
        sprites = create_ring(scene_vertex_bytes(&work->meshes[0]), GL_MAP_WRITE_BIT);
    }
}

void single_unload(void) {
    context_destroy();
}

static void stream_vertices(uint32_t slot) {
    const size_t offset = slot * sprites.stride;
    memcpy(sprites.memory + offset, work->meshes[0].vertices, sprites.stride);
    gl.VertexArrayVertexBuffer(meshes[0].vertex_array, 0, sprites.buffer, (GLintptr)offset,
                               sizeof(scene_vertex));
}

static void draw_objects(void) {
    scene_draw bound = {.mesh = UINT32_MAX, .texture = UINT32_MAX, .pipeline = UINT32_MAX};
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[i];
        const raw_mesh *mesh = &meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            bind_pipeline(&work->pipelines[draw->pipeline], programs);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            gl.BindTextureUnit(0, textures[draw->texture]);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            gl.BindVertexArray(mesh->vertex_array);
        }
        if (work->states) {
            bind_state(i);
        }
        gl.Uniform4fv(0, 5, (const GLfloat *)&draw->data);
        gl.DrawElements(GL_TRIANGLES, mesh->index_count, mesh->index_type, NULL);
    }
}

void single_draw_frame(void) {
    const uint32_t slot = frames_begin();
    if (work->streams) {
        stream_vertices(slot);
    }
    draw_objects();
    frames_end();
}
