/* One draw an object on OpenGL: a vertex array for each mesh, and glUniform4fv for its data. */
#include "frames.h"

#include <stdlib.h>

static const scene *work;
static raw_mesh meshes[SCENE_MAX_MESHES];
static GLuint textures[SCENE_MAX_TEXTURES];
static GLuint programs[SHADING_COUNT];
static GLuint materials, commands;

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
    create_programs(work, single_shaders, programs);
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        meshes[i] = create_mesh(&work->meshes[i]);
    }
    if (work->material_count > 0) {
        uint8_t *blocks = spread_materials(work);
        materials = create_buffer((size_t)work->material_count * MATERIAL_STRIDE, blocks, 0);
        free(blocks);
    }
    if (work->passes->commands) {
        commands = create_buffer(scene_command_bytes(work->passes), work->passes->commands, 0);
    }
}

void single_unload(void) {
    context_destroy();
}

static void bind_textures(const scene_pass *pass, uint32_t first) {
    if (pass->kind != PASS_LIT) {
        gl.BindTextureUnit(0, textures[first]);
        return;
    }
    gl.BindTextures(0, MATERIAL_TEXTURES, &textures[first]);
    gl.BindBufferRange(GL_UNIFORM_BUFFER, MATERIAL_BINDING, materials,
                       (GLintptr)(first / MATERIAL_TEXTURES) * MATERIAL_STRIDE,
                       sizeof(scene_material));
}

static void switch_scissor_test(const scene_pass *pass, bool enabled) {
    if (pass->states) {
        (enabled ? gl.Enable : gl.Disable)(GL_SCISSOR_TEST);
    }
}

static void set_scissor(scene_rect to) {
    gl.Scissor(to.x, to.y, to.width, to.height);
}

void single_draw_objects(const scene_pass *pass) {
    const GLsizei rows = (GLsizei)(scene_data_bytes(pass) / (4 * sizeof(GLfloat)));
    scene_draw bound = {.mesh = SCENE_NONE, .texture = SCENE_NONE, .pipeline = SCENE_NONE};
    switch_scissor_test(pass, true);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_draw *draw = &pass->draws[i];
        const raw_mesh *mesh = &meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            bind_pipeline(&work->pipelines[draw->pipeline], programs);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            bind_textures(pass, draw->texture);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            gl.BindVertexArray(mesh->vertex_array);
        }
        if (pass->states) {
            set_scissor(pass->states[i].scissor);
            bind_uniforms(&pass->states[i].uniforms);
        }
        gl.Uniform4fv(0, rows, (const GLfloat *)&draw->data);
        gl.DrawElements(GL_TRIANGLES, mesh->index_count, mesh->index_type, NULL);
    }
    switch_scissor_test(pass, false);
}

void single_draw_streamed(const scene_pass *pass) {
    const raw_mesh *quads = &meshes[pass->draws->mesh];
    const uint32_t vertex_count = work->meshes[pass->draws->mesh].vertex_count;
    stream_vertices(pass, quads->vertex_array);
    bind_pipeline(&work->pipelines[pass->draws->pipeline], programs);
    gl.BindVertexArray(quads->vertex_array);
    switch_scissor_test(pass, true);
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_draw *draw = &pass->draws[i];
        if (i == 0 || draw->texture != draw[-1].texture) {
            bind_textures(pass, draw->texture);
        }
        if (pass->states) {
            set_scissor(pass->states[i].scissor);
        }
        gl.Uniform4fv(0, 5, (const GLfloat *)&draw->data);
        gl.DrawElementsBaseVertex(GL_TRIANGLES, quads->index_count, quads->index_type, NULL,
                                  (GLint)(i * vertex_count));
    }
    switch_scissor_test(pass, false);
}

void single_draw_indirect(const scene_pass *pass) {
    const scene_draw *draw = pass->draws;
    bind_pipeline(&work->pipelines[draw->pipeline], programs);
    bind_textures(pass, draw->texture);
    gl.BindVertexArray(meshes[draw->mesh].vertex_array);
    gl.BindBuffer(GL_DRAW_INDIRECT_BUFFER, commands);
    gl.Uniform4fv(0, 5, (const GLfloat *)&draw->data);
    gl.MultiDrawElementsIndirect(GL_TRIANGLES, meshes[draw->mesh].index_type, NULL,
                                 (GLsizei)pass->command_count, 0);
}
