/* What the context can do. */
#include "internal.h"

/* OpenGL states no limit on a buffer, and drivers keep sizes in 32 signed bits. */
enum { MAX_BUFFER_SIZE = INT32_MAX - 255 };

/* The texture table holds each side in 16 bits. */
enum { MAX_TEXTURE_SIZE = 32768 };

/* Any count would do; this one keeps a multi-draw's size in bytes far from overflow. */
enum { MAX_MULTI_DRAW = 1 << 20 };

/* Some limits pass INT32_MAX, at which glGetIntegerv may wrap round. */
static uint32_t narrow(GLint64 value) {
    return (uint32_t)GSO_MIN(value, INT32_MAX);
}

uint32_t gso_gl_limit(GLenum name) {
    GLint64 value = 0;
    gso_gl.GetInteger64v(name, &value);
    return narrow(value);
}

static uint32_t limit_within(GLenum name, uint32_t most) {
    uint32_t limit = gso_gl_limit(name);
    return GSO_MIN(limit, most);
}

static uint32_t limit_along(GLenum name, GLuint axis) {
    GLint64 value = 0;
    gso_gl.GetInteger64i_v(name, axis, &value);
    return narrow(value);
}

static void describe_limits(gesso_caps *caps) {
    uint32_t max_face_size = limit_within(GL_MAX_CUBE_MAP_TEXTURE_SIZE, MAX_TEXTURE_SIZE);
    caps->max_texture_size = limit_within(GL_MAX_TEXTURE_SIZE, max_face_size);
    caps->max_texture_size_3d = gso_gl_limit(GL_MAX_3D_TEXTURE_SIZE);
    caps->max_texture_layers = gso_gl_limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    caps->max_color_targets = limit_within(GL_MAX_DRAW_BUFFERS, GESSO_MAX_COLOR_TARGETS);
    caps->max_anisotropy = gso_gl.EXT_texture_filter_anisotropic
                               ? limit_within(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, 16)
                               : 1;
    caps->max_buffer_size = MAX_BUFFER_SIZE;
    caps->max_storage_size = limit_within(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, MAX_BUFFER_SIZE);
    for (GLuint axis = 0; axis < 3; axis++) {
        caps->max_dispatch_groups[axis] = limit_along(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis);
        caps->max_group_size[axis] = limit_along(GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis);
    }
    caps->max_group_threads = gso_gl_limit(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    caps->max_shared_memory = gso_gl_limit(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
}

static void describe_features(gesso_caps *caps) {
    GLint timestamp_bits = 0;
    gso_gl.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &timestamp_bits);

    caps->compute = true;
    caps->indirect = true;
    caps->cube_arrays = true;
    caps->wireframe = true;
    caps->depth_clamp = true;
    caps->border_wrap = true;
    caps->primitive_id = true;
    caps->vertex_storage =
        gso_gl_limit(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS) >= GESSO_MAX_STORAGE_SLOTS;
    caps->timestamps = timestamp_bits > 0;
    caps->depth_bias_clamp = gso_gl.EXT_polygon_offset_clamp;
    caps->full_depth_precision = gso_gl.ARB_clip_control;
    /* Each command of a merged multi-draw finds its data by its base instance. */
    caps->multi_draw = gso_gl.ARB_multi_draw_indirect && gso_gl.ARB_base_instance;
}

void gso_gl_describe_device(gso_device_info *info) {
    describe_limits(&info->caps);
    describe_features(&info->caps);

    uint32_t alignment = gso_gl_limit(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    info->traits = (gso_traits){
        .uniform_alignment = GSO_MAX(alignment, 16),
        .max_multi_draw = gso_gl.ARB_multi_draw_indirect ? MAX_MULTI_DRAW : 1,
        .vertex_id_has_base = true,
        .instance_id_has_base = false,
        .indexes_textures = gso_gl.ARB_bindless_texture,
        .indices_vary_in_draw =
            gso_gl.ARB_bindless_texture && gso_gl_has_extension("GL_NV_gpu_shader5"),
        .halves_mips = true,
        .languages = 1U << GSO_LANGUAGE_GLSL,
    };
    for (int format = 0; format < GESSO_FORMAT_COUNT; format++) {
        info->formats[format] = gso_gl_format_features((gesso_format)format);
    }
}
