/* What the context can do. */
#include "context.h"
#include "internal.h"

/* OpenGL states no limit on a buffer, and drivers keep sizes in 32 signed bits. */
enum { MAX_BUFFER_SIZE = INT32_MAX - 255 };

/* The texture table holds each side in 16 bits. */
enum { MAX_TEXTURE_SIZE = 32768 };

/* Any count would do; this one keeps a multi-draw's size in bytes far from overflow. */
enum { MAX_MULTI_DRAW = 1 << 20 };

/* The most that either specification lets a driver ask of a uniform offset. */
enum { WIDEST_ALIGNMENT = 256 };

/* With the quirk `uploads_all_handles`, making these uploads 200 MB, and twice as many 730 MB. */
enum { MOST_COSTLY_HANDLES = 2048 };

/* What gesso_caps promises of a stage that reads storage at all. */
enum { FEWEST_STORAGE_BLOCKS = 4 };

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

/* Any texture may be a cube or a target. */
static uint32_t find_max_texture_size(void) {
    GLint viewport[2] = {0};
    gso_gl.GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    uint32_t size = GSO_MIN((uint32_t)GSO_MIN(viewport[0], viewport[1]), MAX_TEXTURE_SIZE);
    return limit_within(GL_MAX_TEXTURE_SIZE, limit_within(GL_MAX_CUBE_MAP_TEXTURE_SIZE, size));
}

/* A slot is a binding of either kind, and a compute shader may use them all. */
static uint32_t find_max_storage_slots(void) {
    static const GLenum limits[] = {
        GL_MAX_SHADER_STORAGE_BUFFER_BINDINGS,  GL_MAX_IMAGE_UNITS,
        GL_MAX_COMPUTE_SHADER_STORAGE_BLOCKS,   GL_MAX_COMPUTE_IMAGE_UNIFORMS,
        GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS,  GL_MAX_COMBINED_IMAGE_UNIFORMS,
        GL_MAX_COMBINED_SHADER_OUTPUT_RESOURCES};
    uint32_t slots = GESSO_MAX_STORAGE_SLOTS;
    for (size_t i = 0; i < GSO_COUNT_OF(limits); i++) {
        slots = limit_within(limits[i], slots);
    }
    return slots;
}

static uint32_t find_stage_storage(GLenum name, uint32_t slots) {
    uint32_t blocks = limit_within(name, slots);
    return blocks >= FEWEST_STORAGE_BLOCKS ? blocks : 0;
}

/* ES devices often allow a stage of a draw fewer blocks than they allow compute. */
static void describe_storage(gesso_caps *caps) {
    uint32_t slots = find_max_storage_slots();
    uint32_t vertex = find_stage_storage(GL_MAX_VERTEX_SHADER_STORAGE_BLOCKS, slots);
    uint32_t fragment = find_stage_storage(GL_MAX_FRAGMENT_SHADER_STORAGE_BLOCKS, slots);
    caps->max_storage_size = limit_within(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, MAX_BUFFER_SIZE);
    caps->max_storage_slots = slots;
    caps->max_vertex_storage_buffers = vertex;
    caps->max_fragment_storage_buffers = fragment;
    caps->max_draw_storage_buffers =
        limit_within(GL_MAX_COMBINED_SHADER_STORAGE_BLOCKS, vertex + fragment);
}

static bool has_timestamps(void) {
    GLint bits = 0;
    if (gso_gl.QueryCounter) {
        gso_gl.GetQueryiv(GL_TIMESTAMP, GL_QUERY_COUNTER_BITS, &bits);
    }
    return bits > 0;
}

static uint32_t find_max_point_size(void) {
    enum { SMALLEST_LIMIT = 64 }; /* that gesso_caps promises */
    GLfloat range[2] = {0};
    gso_gl.GetFloatv(gso_gl_dialect.es ? GL_ALIASED_POINT_SIZE_RANGE : GL_POINT_SIZE_RANGE, range);
    return range[1] >= SMALLEST_LIMIT ? (uint32_t)range[1] : 0;
}

/* All that the driver may set as it likes, down to gso_gl_least_limits. */
static void describe_limits(gesso_caps *caps) {
    caps->max_texture_size = find_max_texture_size();
    caps->max_texture_size_3d = gso_gl_limit(GL_MAX_3D_TEXTURE_SIZE);
    caps->max_texture_layers = gso_gl_limit(GL_MAX_ARRAY_TEXTURE_LAYERS);
    caps->max_color_targets = limit_within(GL_MAX_DRAW_BUFFERS, GESSO_MAX_COLOR_TARGETS);
    describe_storage(caps);
    for (GLuint axis = 0; axis < 3; axis++) {
        caps->max_dispatch_groups[axis] = limit_along(GL_MAX_COMPUTE_WORK_GROUP_COUNT, axis);
        caps->max_group_size[axis] = limit_along(GL_MAX_COMPUTE_WORK_GROUP_SIZE, axis);
    }
    caps->max_group_threads = gso_gl_limit(GL_MAX_COMPUTE_WORK_GROUP_INVOCATIONS);
    caps->max_shared_memory = gso_gl_limit(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    caps->max_lod_bias = gso_gl_dialect.es ? 0 : gso_gl_limit(GL_MAX_TEXTURE_LOD_BIAS);
    caps->max_point_size = find_max_point_size();
    caps->timestamps = has_timestamps();
    caps->fragment_writes =
        gso_gl_limit(GL_MAX_FRAGMENT_IMAGE_UNIFORMS) >= caps->max_fragment_storage_buffers;
    /* Before OpenGL 4.5 no specification promises this, although drivers allow it. */
    caps->read_only_depth_sampling = true;
}

static void describe_features(gesso_caps *caps) {
    const bool desktop = !gso_gl_dialect.es;
    caps->max_buffer_size = MAX_BUFFER_SIZE;
    caps->max_anisotropy = gso_gl.EXT_texture_filter_anisotropic
                               ? limit_within(GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT, 16)
                               : 1;
    caps->compute = true;
    caps->vertex_storage = caps->max_vertex_storage_buffers > 0;
    caps->fragment_storage = caps->max_fragment_storage_buffers > 0;
    caps->fragment_writes &= caps->fragment_storage;
    caps->indirect = true;
    caps->depth_copies = true;
    caps->max_pass_layers = gso_gl.ARB_shader_viewport_layer_array
                                ? limit_within(GL_MAX_FRAMEBUFFER_LAYERS, caps->max_texture_layers)
                                : 1;
    caps->native_texel_copies = true;
    caps->native_draw_counts = gso_gl.ARB_indirect_parameters;
    caps->wireframe = desktop;
    caps->exact_occlusion = desktop;
    caps->cube_arrays = desktop || gso_gl.EXT_texture_cube_map_array;
    caps->depth_clamp = desktop || gso_gl.EXT_depth_clamp;
    caps->border_wrap =
        desktop || gso_gl.EXT_texture_border_clamp || gso_gl.OES_texture_border_clamp;
    caps->primitive_id = desktop || gso_gl.EXT_geometry_shader;
    caps->clip_distances = desktop || gso_gl.EXT_clip_cull_distance;
    caps->draw_id = true;
    caps->early_fragment_tests = true;
    caps->fine_derivatives = gso_gl.ARB_derivative_control;
    caps->dual_source_blend = desktop || gso_gl.EXT_blend_func_extended;
    caps->sample_variables = desktop || gso_gl.OES_sample_variables;
    caps->image_atomics = desktop || gso_gl.OES_shader_image_atomic;
    caps->native_views = gso_gl.TextureView != NULL;
    caps->independent_blend = gso_gl.ColorMaski != NULL;
    caps->depth_bias_clamp = gso_gl.EXT_polygon_offset_clamp;
    caps->full_depth_precision = gso_gl.ClipControl != NULL;
    /* Each command of a merged multi-draw finds its data by its base instance. */
    caps->multi_draw = gso_gl.MultiDrawElementsIndirect && gso_gl.DrawArraysInstancedBaseInstance;
}

/* Both specifications promise four samples, but not of integers. */
static uint32_t find_sample_counts(gesso_format format, bool minimum) {
    GLint counts[16] = {0};
    gso_gl.GetInternalformativ(GL_TEXTURE_2D_MULTISAMPLE, gso_gl_formats[format].internal,
                               GL_SAMPLES, GSO_COUNT_OF(counts), counts);
    uint32_t bits = 1;
    for (size_t i = 0; i < GSO_COUNT_OF(counts); i++) {
        bool power_of_two = counts[i] > 0 && (counts[i] & (counts[i] - 1)) == 0;
        bits |= power_of_two ? (uint32_t)counts[i] : 0;
    }
    gesso_format_type type = gesso_format_describe(format)->type;
    uint32_t promised = type == GESSO_TYPE_UINT || type == GESSO_TYPE_SINT ? 1 : 1 | 4;
    return minimum ? bits & promised : bits;
}

void gso_gl_describe_device(bool minimum, gso_device_info *info) {
    if (minimum) {
        info->caps = gso_gl_least_limits;
    } else {
        describe_limits(&info->caps);
    }
    describe_features(&info->caps);

    uint32_t alignment =
        minimum ? WIDEST_ALIGNMENT : gso_gl_limit(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT);
    bool bindless = gso_gl.ARB_bindless_texture && !gso_gl_quirks.has_few_handles;
    info->traits = (gso_traits){
        .uniform_alignment = GSO_MAX(alignment, 16),
        .max_multi_draw = info->caps.multi_draw ? MAX_MULTI_DRAW : 1,
        .max_draw_outputs = minimum ? info->caps.max_storage_slots
                                    : gso_gl_limit(GL_MAX_COMBINED_SHADER_OUTPUT_RESOURCES),
        .vertex_id_has_base = true,
        .instance_id_has_base = gso_gl.ARB_shader_draw_parameters,
        .numbers_draws = gso_gl.ARB_shader_draw_parameters,
        .indexes_textures = bindless,
        .most_indexed_textures = gso_gl_quirks.uploads_all_handles ? MOST_COSTLY_HANDLES : 0,
        .indices_vary_in_draw = bindless && gso_gl_has_extension("GL_NV_gpu_shader5"),
        .languages = 1U << (gso_gl_dialect.es ? GSO_LANGUAGE_ESSL : GSO_LANGUAGE_GLSL),
    };
    bool mixes = info->traits.indices_vary_in_draw || (bindless && gso_gl_quirks.forces_tables);
    if (mixes &&
        gso_gl_limit(GL_MAX_UNIFORM_BLOCK_SIZE) >= GSO_MAX_TABLE_TEXTURES * GSO_ROW_BYTES) {
        info->caps.max_table_textures = GSO_MAX_TABLE_TEXTURES;
    }
    for (gesso_format format = GESSO_FORMAT_NONE; format < GESSO_FORMAT_COUNT; format++) {
        gesso_format_features *features = &info->formats[format];
        *features = gso_gl_format_features(format, minimum);
        features->storage_load = features->storage;
        features->sample_counts = features->render ? find_sample_counts(format, minimum) : 1;
    }
}
