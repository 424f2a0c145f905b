/* OpenGL ES 3.1: its functions and its least limits. Of ES 3.2, Gesso uses only the extensions. */
#include "context.h"
#include "es_internal.h"

const char gso_backend_name[] = "gles";

const gso_gl_dialect_info gso_gl_dialect = {
    .es = true, .major = 3, .minor = 1, .name = "OpenGL ES 3.1"};

const gesso_caps gso_gl_least_limits = {
    .max_texture_size = 2048,
    .max_texture_size_3d = 256,
    .max_texture_layers = 256,
    .max_color_targets = 4,
    .max_storage_size = 1 << 27,
    .max_storage_slots = 4,
    .max_dispatch_groups = {65535, 65535, 65535},
    .max_group_size = {128, 128, 64},
    .max_group_threads = 128,
    .max_shared_memory = 16384,
};

/* Gives an extension's function, or null, its desktop name. Some come under either of two. */
#define ADOPT(name, suffix) (gso_gl.name = gso_gl.name##suffix)
#define ADOPT_EITHER(name, one, other) \
    (gso_gl.name = gso_gl.name##one ? gso_gl.name##one : gso_gl.name##other)

static void adopt_drawing_functions(void) {
    ADOPT(ClipControl, EXT);
    ADOPT(DrawArraysInstancedBaseInstance, EXT);
    ADOPT(DrawElementsInstancedBaseVertexBaseInstance, EXT);
    ADOPT_EITHER(DrawElementsInstancedBaseVertex, OES, EXT);
    ADOPT(MultiDrawArraysIndirect, EXT);
    ADOPT(MultiDrawElementsIndirect, EXT);
    ADOPT_EITHER(ColorMaski, OES, EXT);
    ADOPT_EITHER(Enablei, OES, EXT);
    ADOPT_EITHER(Disablei, OES, EXT);
    ADOPT_EITHER(BlendFuncSeparatei, OES, EXT);
    ADOPT_EITHER(BlendEquationSeparatei, OES, EXT);
}

static void adopt_other_functions(void) {
    ADOPT_EITHER(CopyImageSubData, OES, EXT);
    ADOPT_EITHER(TextureView, OES, EXT);
    ADOPT(QueryCounter, EXT);
    ADOPT(GetQueryObjectui64v, EXT);
    ADOPT_EITHER(GetGraphicsResetStatus, KHR, EXT);
    ADOPT(DebugMessageCallback, KHR);
    ADOPT(DebugMessageControl, KHR);
    ADOPT(ObjectLabel, KHR);
    ADOPT(PushDebugGroup, KHR);
    ADOPT(PopDebugGroup, KHR);
}

bool gso_gl_load_dialect(GLADloadfunc find_function) {
    if (!gladLoadGLES2Context(&gso_gl, find_function) || !gso_gl.ES_VERSION_3_1) {
        return false;
    }
    adopt_drawing_functions();
    adopt_other_functions();
    return true;
}

void gso_gl_release_dialect(void) {
    gso_es_release_packers();
    gso_es_release_rotated_indices();
}

/* Drawing always converts, glReadPixels never does, and a window is not sRGB unless asked. */
void gso_gl_convert_srgb(bool converts) {
    (void)converts;
}

void gso_gl_reset_dialect_state(void) {
    uint32_t clip_distances =
        gso_gl.EXT_clip_cull_distance ? gso_gl_limit(GL_MAX_CLIP_DISTANCES) : 0;
    for (uint32_t i = 0; i < clip_distances; i++) {
        gso_gl.Disable(GL_CLIP_DISTANCE0 + i);
    }
    if (gso_gl.EXT_sRGB_write_control) {
        gso_gl.Enable(GL_FRAMEBUFFER_SRGB);
    }
}
