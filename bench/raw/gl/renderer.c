/*
 * The scene on OpenGL 4.5: immutable storage, a vertex array for each mesh, glUniform4fv for an
 * object's data, and uniform blocks in a persistently mapped ring.
 */
#include "renderer.h"

#include "context.h"
#include "shaders.h"
#include "support.h"

#include <string.h>

typedef struct raw_mesh {
    GLuint vertex_array;
    GLsizei index_count;
    GLenum index_type;
} raw_mesh;

static const gl_functions *const gl = &raw_gl;

static struct {
    const scene *work;
    raw_mesh meshes[SCENE_MAX_MESHES];
    GLuint textures[SCENE_MAX_TEXTURES];
    GLuint programs[SHADING_COUNT];
    scene_pipeline pipeline; /* what the context now holds */
    GLuint ring;
    uint8_t *ring_memory;
    size_t block_stride, frame_stride;
    GLsync fences[FRAMES_IN_FLIGHT];
    uint32_t slot;
} raw;

static GLuint create_buffer(size_t size, const void *data, GLbitfield flags) {
    GLuint buffer = 0;
    gl->CreateBuffers(1, &buffer);
    gl->NamedBufferStorage(buffer, (GLsizeiptr)size, data, flags);
    return buffer;
}

static void add_attribute(GLuint vertex_array, GLuint location, GLint floats, GLuint offset) {
    gl->EnableVertexArrayAttrib(vertex_array, location);
    gl->VertexArrayAttribFormat(vertex_array, location, floats, GL_FLOAT, GL_FALSE, offset);
    gl->VertexArrayAttribBinding(vertex_array, location, 0);
}

static raw_mesh create_mesh(const scene_mesh *mesh) {
    const size_t vertex_bytes = mesh->vertex_count * sizeof(scene_vertex);
    const size_t index_bytes = (size_t)mesh->index_count * mesh->index_size;
    GLuint array = 0;
    gl->CreateVertexArrays(1, &array);
    gl->VertexArrayVertexBuffer(array, 0, create_buffer(vertex_bytes, mesh->vertices, 0), 0,
                                sizeof(scene_vertex));
    gl->VertexArrayElementBuffer(array, create_buffer(index_bytes, mesh->indices, 0));
    add_attribute(array, 0, 3, offsetof(scene_vertex, position));
    add_attribute(array, 1, 2, offsetof(scene_vertex, uv));
    return (raw_mesh){array, (GLsizei)mesh->index_count,
                      mesh->index_size == 2 ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT};
}

static GLuint create_image(GLenum format, uint32_t size, uint32_t levels) {
    GLuint image = 0;
    gl->CreateTextures(GL_TEXTURE_2D, 1, &image);
    gl->TextureStorage2D(image, (GLsizei)levels, format, (GLsizei)size, (GLsizei)size);
    return image;
}

static GLuint create_texture(const scene_texture *texture) {
    const GLuint image = create_image(GL_RGBA8, texture->size, texture->levels);
    for (uint32_t level = 0; level < texture->levels; level++) {
        const GLsizei size = (GLsizei)(texture->size >> level);
        gl->TextureSubImage2D(image, (GLint)level, 0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE,
                              texture->texels + texture->offsets[level]);
    }
    gl->TextureParameteri(image, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return image;
}

static void attach_stage(GLuint program, GLenum stage, gesso_bytes source) {
    const GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, 1, &(const GLchar *){source.data}, &(GLint){(GLint)source.size});
    gl->CompileShader(shader);
    gl->AttachShader(program, shader);
}

static GLuint create_program(int shading) {
    const GLuint program = gl->CreateProgram();
    attach_stage(program, GL_VERTEX_SHADER, raw_vertex_shader);
    attach_stage(program, GL_FRAGMENT_SHADER, raw_fragment_shaders[shading]);
    gl->LinkProgram(program);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        GLchar log[512] = "";
        gl->GetProgramInfoLog(program, sizeof log, NULL, log);
        fail("the raw shader did not link: %s", log);
    }
    return program;
}

static void create_ring(void) {
    const GLbitfield flags = GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT;
    GLint alignment = 1;
    gl->GetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    raw.block_stride = round_up(sizeof(scene_constants), (size_t)alignment);
    raw.frame_stride = raw.block_stride * (raw.work->states ? raw.work->draw_count : 1);
    const size_t size = raw.frame_stride * FRAMES_IN_FLIGHT;
    raw.ring = create_buffer(size, NULL, flags);
    raw.ring_memory = gl->MapNamedBufferRange(raw.ring, 0, (GLsizeiptr)size, flags);
    if (!raw.ring_memory) {
        fail("cannot map %zu bytes of uniforms", size);
    }
}

static void bind_target(uint32_t size) {
    GLuint framebuffer = 0;
    gl->CreateFramebuffers(1, &framebuffer);
    gl->NamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, create_image(GL_RGBA8, size, 1),
                                0);
    gl->NamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT,
                                create_image(GL_DEPTH_COMPONENT32F, size, 1), 0);
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->Viewport(0, 0, (GLsizei)size, (GLsizei)size);
    gl->ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    gl->ClearColor(scene_background[0], scene_background[1], scene_background[2],
                   scene_background[3]);
}

static void load(const scene *work) {
    memset(&raw, 0, sizeof raw);
    raw.work = work;
    for (uint32_t i = 0; i < work->mesh_count; i++) {
        raw.meshes[i] = create_mesh(&work->meshes[i]);
    }
    for (uint32_t i = 0; i < work->texture_count; i++) {
        raw.textures[i] = create_texture(&work->textures[i]);
    }
    for (int shading = 0; shading < SHADING_COUNT; shading++) {
        raw.programs[shading] = create_program(shading);
    }
    create_ring();
    bind_target(work->size);
    gl->BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    gl->UseProgram(raw.programs[raw.pipeline.shading]);
}

static void switch_capability(GLenum capability, bool was, bool is) {
    if (is != was) {
        (is ? gl->Enable : gl->Disable)(capability);
    }
}

static void bind_pipeline(const scene_pipeline *next) {
    if (next->shading != raw.pipeline.shading) {
        gl->UseProgram(raw.programs[next->shading]);
    }
    switch_capability(GL_BLEND, raw.pipeline.blend, next->blend);
    switch_capability(GL_CULL_FACE, raw.pipeline.cull, next->cull);
    switch_capability(GL_DEPTH_TEST, raw.pipeline.depth, next->depth);
    raw.pipeline = *next;
}

static void bind_uniforms(uint32_t block, const scene_constants *uniforms) {
    const size_t offset = raw.slot * raw.frame_stride + block * raw.block_stride;
    memcpy(raw.ring_memory + offset, uniforms, sizeof *uniforms);
    gl->BindBufferRange(GL_UNIFORM_BUFFER, 0, raw.ring, (GLintptr)offset, sizeof *uniforms);
}

static void draw_objects(const scene *work) {
    scene_draw bound = {.mesh = UINT32_MAX, .texture = UINT32_MAX, .pipeline = UINT32_MAX};
    for (uint32_t i = 0; i < work->draw_count; i++) {
        const scene_draw *draw = &work->draws[i];
        const raw_mesh *mesh = &raw.meshes[draw->mesh];
        if (draw->pipeline != bound.pipeline) {
            bound.pipeline = draw->pipeline;
            bind_pipeline(&work->pipelines[draw->pipeline]);
        }
        if (draw->texture != bound.texture) {
            bound.texture = draw->texture;
            gl->BindTextureUnit(0, raw.textures[draw->texture]);
        }
        if (draw->mesh != bound.mesh) {
            bound.mesh = draw->mesh;
            gl->BindVertexArray(mesh->vertex_array);
        }
        if (work->states) {
            const scene_rect *scissor = &work->states[i].scissor;
            gl->Scissor(scissor->x, scissor->y, scissor->width, scissor->height);
            bind_uniforms(i, &work->states[i].uniforms);
        }
        gl->Uniform4fv(0, 5, (const GLfloat *)&draw->data);
        gl->DrawElements(GL_TRIANGLES, mesh->index_count, mesh->index_type, NULL);
    }
}

static void draw_frame(void) {
    const bool scissored = raw.work->states != NULL;
    GLsync *fence = &raw.fences[raw.slot];
    if (*fence) {
        gl->ClientWaitSync(*fence, 0, UINT64_MAX);
        gl->DeleteSync(*fence);
    }
    gl->Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (!scissored) {
        bind_uniforms(0, &raw.work->uniforms);
    }
    switch_capability(GL_SCISSOR_TEST, false, scissored);
    draw_objects(raw.work);
    switch_capability(GL_SCISSOR_TEST, scissored, false);
    *fence = gl->FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl->Flush();
    raw.slot = (raw.slot + 1) % FRAMES_IN_FLIGHT;
}

static void finish(void) {
    gl->Finish();
}

static void read_picture(uint8_t *picture) {
    const GLsizei size = (GLsizei)raw.work->size;
    gl->ReadPixels(0, 0, size, size, GL_RGBA, GL_UNSIGNED_BYTE, picture);
}

const renderer renderer_on_raw_api = {
    .name = "raw OpenGL",
    .enter = context_enter,
    .leave = context_leave,
    .load = load,
    .unload = context_destroy,
    .draw_frame = draw_frame,
    .finish = finish,
    .read = read_picture,
};
