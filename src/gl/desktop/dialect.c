/* Desktop OpenGL 4.3: its functions, its least limits, and the state that only it has. */
#include "context.h"
#include "internal.h"

const char gso_backend_name[] = "gl";

const gso_gl_dialect_info gso_gl_dialect = {.major = 4, .minor = 3, .name = "OpenGL 4.3"};

const gesso_caps gso_gl_least_limits = {
    .max_texture_size = 16384,
    .max_texture_size_3d = 2048,
    .max_texture_layers = 2048,
    .max_color_targets = 8,
    .max_storage_size = 1 << 24,
    .max_storage_slots = 8,
    .max_fragment_storage_buffers = 8,
    .max_draw_storage_buffers = 8,
    .max_dispatch_groups = {65535, 65535, 65535},
    .max_group_size = {1024, 1024, 64},
    .max_group_threads = 1024,
    .max_shared_memory = 32768,
    .max_lod_bias = 2,
    .fragment_writes = true,
};

bool gso_gl_load_dialect(GLADloadfunc find_function) {
    if (!gladLoadGLContext(&gso_gl, find_function) || !gso_gl.VERSION_4_3) {
        return false;
    }
    if (!gso_gl.KHR_robustness) {
        gso_gl.GetGraphicsResetStatus = gso_gl.GetGraphicsResetStatusARB;
    }
    return true;
}

void gso_gl_release_dialect(void) {
}

void gso_gl_convert_srgb(bool converts) {
    (converts ? gso_gl.Enable : gso_gl.Disable)(GL_FRAMEBUFFER_SRGB);
}

static void reset_switches(void) {
    static const GLenum off[] = {
        GL_COLOR_LOGIC_OP, GL_LINE_SMOOTH,       GL_POLYGON_OFFSET_POINT, GL_POLYGON_SMOOTH,
        GL_SAMPLE_SHADING, GL_PRIMITIVE_RESTART, GL_PROGRAM_POINT_SIZE,   GL_SAMPLE_ALPHA_TO_ONE,
    };
    for (size_t i = 0; i < GSO_COUNT_OF(off); i++) {
        gso_gl.Disable(off[i]);
    }
    uint32_t clip_distances = gso_gl_limit(GL_MAX_CLIP_DISTANCES);
    for (uint32_t i = 0; i < clip_distances; i++) {
        gso_gl.Disable(GL_CLIP_DISTANCE0 + i);
    }
    gso_gl.Enable(GL_MULTISAMPLE);
    gso_gl.Enable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
}

void gso_gl_reset_dialect_state(void) {
    static const GLenum zero[] = {GL_PACK_IMAGE_HEIGHT, GL_PACK_SKIP_IMAGES, GL_PACK_SWAP_BYTES,
                                  GL_UNPACK_SWAP_BYTES};
    for (size_t i = 0; i < GSO_COUNT_OF(zero); i++) {
        gso_gl.PixelStorei(zero[i], 0);
    }
    reset_switches();
    gso_gl_convert_srgb(true); /* it has no effect on other formats */
    gso_gl.ClampColor(GL_CLAMP_READ_COLOR, GL_FALSE);
    gso_gl.ProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    gso_gl.PointSize(1);
    gso_gl.PointParameteri(GL_POINT_SPRITE_COORD_ORIGIN, GL_UPPER_LEFT); /* as on ES */
}
