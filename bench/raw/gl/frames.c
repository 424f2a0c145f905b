#include "frames.h"

#include "renderer.h"
#include "support.h"

#include <string.h>

static struct {
    const scene *work;
    scene_pipeline pipeline; /* what the context now holds */
    GLuint program;
    GLuint framebuffer;
    GLuint targets[SCENE_MAX_TARGETS], framebuffers[SCENE_MAX_PASSES];
    raw_ring uniforms, vertices, pictures;
    size_t block_stride, next_block;
    GLsync fences[FRAMES_IN_FLIGHT];
    uint32_t slot;
} frames;

static void create_targets(const scene *work) {
    for (uint32_t i = 0; i < work->target_count; i++) {
        const GLenum format = scene_is_depth(i) ? GL_DEPTH_COMPONENT32F : GL_RGBA8;
        frames.targets[i] = create_image(format, work->width, work->height, 1);
        if (scene_is_depth(i)) {
            gl.TextureParameteri(frames.targets[i], GL_TEXTURE_COMPARE_MODE,
                                 GL_COMPARE_REF_TO_TEXTURE);
            gl.TextureParameteri(frames.targets[i], GL_TEXTURE_COMPARE_FUNC, GL_LESS);
        }
    }
}

static void attach(GLuint framebuffer, GLenum attachment, uint32_t target) {
    if (target != SCENE_NONE) {
        gl.NamedFramebufferTexture(framebuffer, attachment, frames.targets[target], 0);
    }
}

static void create_rings(const scene *work) {
    GLint alignment = 1;
    gl.GetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    frames.block_stride = round_up(sizeof(scene_constants), (size_t)alignment);
    frames.uniforms =
        create_ring(frames.block_stride * count_uniform_blocks(work), GL_MAP_WRITE_BIT);
    if (count_streamed_bytes(work) > 0) {
        frames.vertices = create_ring(count_streamed_bytes(work), GL_MAP_WRITE_BIT);
    }
    if (work->delivered) {
        frames.pictures = create_ring(scene_picture_bytes(work), GL_MAP_READ_BIT);
    }
}

void frames_open(const scene *work, const char *adapter) {
    context_create(adapter);
    memset(&frames, 0, sizeof frames);
    frames.work = work;
    create_rings(work);
    create_targets(work);
    gl.CreateFramebuffers((GLsizei)work->pass_count, frames.framebuffers);
    for (uint32_t i = 0; i < work->pass_count; i++) {
        attach(frames.framebuffers[i], GL_COLOR_ATTACHMENT0, work->passes[i].color);
        attach(frames.framebuffers[i], GL_DEPTH_ATTACHMENT, work->passes[i].depth);
    }
    gl.Viewport(0, 0, (GLsizei)work->width, (GLsizei)work->height);
    gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    gl.ClearColor(scene_background[0], scene_background[1], scene_background[2],
                  scene_background[3]);
    gl.BlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void switch_capability(GLenum capability, bool was, bool is) {
    if (is != was) {
        (is ? gl.Enable : gl.Disable)(capability);
    }
}

void bind_pipeline(const scene_pipeline *next, const GLuint programs[SHADING_COUNT]) {
    if (programs[next->shading] != frames.program) {
        frames.program = programs[next->shading];
        gl.UseProgram(frames.program);
    }
    switch_capability(GL_BLEND, frames.pipeline.blend, next->blend);
    switch_capability(GL_CULL_FACE, frames.pipeline.cull, next->cull);
    switch_capability(GL_DEPTH_TEST, frames.pipeline.depth, next->depth);
    frames.pipeline = *next;
}

void bind_uniforms(const scene_constants *uniforms) {
    const raw_ring *ring = &frames.uniforms;
    memcpy(ring->memory + frames.next_block, uniforms, sizeof *uniforms);
    gl.BindBufferRange(GL_UNIFORM_BUFFER, 0, ring->buffer, (GLintptr)frames.next_block,
                       sizeof *uniforms);
    frames.next_block += frames.block_stride;
}

void stream_vertices(const scene_pass *pass, GLuint vertex_array) {
    const size_t offset = frames.slot * frames.vertices.stride;
    copy_streamed(frames.work, pass, frames.vertices.memory + offset);
    gl.VertexArrayVertexBuffer(vertex_array, 0, frames.vertices.buffer, (GLintptr)offset,
                               sizeof(scene_vertex));
}

static void retire(uint32_t slot) {
    const raw_ring *pictures = &frames.pictures;
    if (!frames.fences[slot]) {
        return;
    }
    gl.ClientWaitSync(frames.fences[slot], 0, UINT64_MAX);
    gl.DeleteSync(frames.fences[slot]);
    frames.fences[slot] = NULL;
    if (frames.work->delivered) {
        memcpy(frames.work->delivered, pictures->memory + slot * pictures->stride,
               pictures->stride);
    }
}

uint32_t frames_begin(void) {
    retire(frames.slot);
    frames.next_block = frames.slot * frames.uniforms.stride;
    return frames.slot;
}

void frames_begin_pass(const scene_pass *pass) {
    const GLuint framebuffer = frames.framebuffers[pass - frames.work->passes];
    if (framebuffer != frames.framebuffer) {
        frames.framebuffer = framebuffer;
        gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    }
    if (pass->load == LOAD_CLEAR) {
        gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    }
    bind_uniforms(&pass->uniforms);
    if (pass->kind == PASS_LIT) {
        gl.BindTextures(SHADOW_BINDING, SHADOW_MAPS, &frames.targets[TARGET_SHADOWS]);
    } else if (pass->kind == PASS_FILTER) {
        gl.BindTextureUnit(0, frames.targets[pass->input]);
    }
}

void frames_end_pass(void) {
}

void frames_read(uint8_t *picture) {
    gl.ReadPixels(0, 0, (GLsizei)frames.work->width, (GLsizei)frames.work->height, GL_RGBA,
                  GL_UNSIGNED_BYTE, picture);
}

void frames_end(void) {
    if (frames.work->delivered) {
        gl.BindBuffer(GL_PIXEL_PACK_BUFFER, frames.pictures.buffer);
        frames_read((uint8_t *)(frames.slot * frames.pictures.stride));
        gl.BindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    }
    frames.fences[frames.slot] = gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.Flush();
    frames.slot = (frames.slot + 1) % FRAMES_IN_FLIGHT;
}

void frames_finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        retire((frames.slot + i) % FRAMES_IN_FLIGHT);
    }
}
