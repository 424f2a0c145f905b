#include "frames.h"

#include "renderer.h"
#include "support.h"

#include <string.h>

static struct {
    const scene *work;
    scene_pipeline pipeline; /* what the context now holds */
    GLuint program;
    raw_ring uniforms, pictures;
    size_t block_stride;
    GLsync fences[FRAMES_IN_FLIGHT];
    uint32_t slot;
} frames;

static void bind_target(uint32_t width, uint32_t height) {
    const GLuint color = create_image(GL_RGBA8, width, height, 1);
    const GLuint depth = create_image(GL_DEPTH_COMPONENT32F, width, height, 1);
    GLuint framebuffer = 0;
    gl.CreateFramebuffers(1, &framebuffer);
    gl.NamedFramebufferTexture(framebuffer, GL_COLOR_ATTACHMENT0, color, 0);
    gl.NamedFramebufferTexture(framebuffer, GL_DEPTH_ATTACHMENT, depth, 0);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.Viewport(0, 0, (GLsizei)width, (GLsizei)height);
    gl.ClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    gl.ClearColor(scene_background[0], scene_background[1], scene_background[2],
                  scene_background[3]);
}

void frames_open(const scene *work, const char *adapter) {
    context_create(adapter);
    memset(&frames, 0, sizeof frames);
    frames.work = work;
    GLint alignment = 1;
    gl.GetIntegerv(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT, &alignment);
    frames.block_stride = round_up(sizeof(scene_constants), (size_t)alignment);
    frames.uniforms =
        create_ring(frames.block_stride * (work->states ? work->draw_count : 1), GL_MAP_WRITE_BIT);
    if (work->delivered) {
        frames.pictures = create_ring(scene_picture_bytes(work), GL_MAP_READ_BIT);
    }
    bind_target(work->width, work->height);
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

static void bind_uniforms(uint32_t block, const scene_constants *uniforms) {
    const raw_ring *ring = &frames.uniforms;
    const size_t offset = frames.slot * ring->stride + block * frames.block_stride;
    memcpy(ring->memory + offset, uniforms, sizeof *uniforms);
    gl.BindBufferRange(GL_UNIFORM_BUFFER, 0, ring->buffer, (GLintptr)offset, sizeof *uniforms);
}

void bind_state(uint32_t draw) {
    const scene_state *state = &frames.work->states[draw];
    gl.Scissor(state->scissor.x, state->scissor.y, state->scissor.width, state->scissor.height);
    bind_uniforms(draw, &state->uniforms);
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
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    if (frames.work->states) {
        gl.Enable(GL_SCISSOR_TEST);
    } else {
        bind_uniforms(0, &frames.work->uniforms);
    }
    return frames.slot;
}

void frames_read(uint8_t *picture) {
    gl.ReadPixels(0, 0, (GLsizei)frames.work->width, (GLsizei)frames.work->height, GL_RGBA,
                  GL_UNSIGNED_BYTE, picture);
}

void frames_end(void) {
    if (frames.work->states) {
        gl.Disable(GL_SCISSOR_TEST);
    }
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
