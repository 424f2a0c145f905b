/* Bad descriptions of things to make. */
#include "mistakes.h"

#include <math.h>

#define NO_BUFFER(code, ...) REFUSED(code, gesso_buffer_create(DESC(buffer, __VA_ARGS__)).id)
#define NO_MESH(code, ...) REFUSED(code, gesso_mesh_create(DESC(mesh, __VA_ARGS__)).id)
#define NO_TEXTURE(code, ...) REFUSED(code, gesso_texture_create(DESC(texture, __VA_ARGS__)).id)
#define NO_SQUARE(code, ...) NO_TEXTURE(code, .width = 4, .height = 4, __VA_ARGS__)
#define NO_VIEW(code, ...) \
    REFUSED(code, gesso_texture_view(DESC(view, .texture = flat, __VA_ARGS__)).id)
#define NO_SAMPLER(code, ...) REFUSED(code, gesso_sampler_create(DESC(sampler, __VA_ARGS__)).id)
#define NO_PIPELINE(...) \
    REFUSED(GESSO_ERROR_ARGUMENT, \
            gesso_pipeline_create(DESC(pipeline, .shader = shader, __VA_ARGS__)).id)
#define NO_PASS(code, ...) REFUSED(code, gesso_pass_begin(DESC(pass, __VA_ARGS__)).id)

static void give_no_desc(void) {
    const gesso_error_code code = GESSO_ERROR_ARGUMENT;
    REFUSED(code, gesso_buffer_create(NULL).id);
    REFUSED(code, gesso_mesh_create(NULL).id);
    REFUSED(code, gesso_texture_create(NULL).id);
    REFUSED(code, gesso_texture_view(NULL).id);
    REFUSED(code, gesso_sampler_create(NULL).id);
    REFUSED(code, gesso_pipeline_create(NULL).id);
    REFUSED(code, gesso_query_create(NULL).id);
    REFUSED(code, gesso_surface_create(NULL).id);
    REFUSED(code, gesso_pass_begin(NULL).id);
    REFUSED(code, gesso_staging_data(NULL));
    REFUSED(code, gesso_shader_create(NO_DATA_OF(64)).id);
    REFUSED(code, gesso_query_create(DESC(query, .kind = outside(GESSO_QUERY_KIND_COUNT))).id);
    REFUSED(GESSO_ERROR_DISPLAY, gesso_surface_create(DESC(surface, .window = 1)).id);
}

static void describe_buffers(void) {
    NO_BUFFER(GESSO_ERROR_LIMIT, .size = 0);
    NO_BUFFER(GESSO_ERROR_LIMIT, .size = huge_size());
    NO_BUFFER(GESSO_ERROR_LIMIT, .size = gesso_get_caps()->max_buffer_size + 1);
    NO_BUFFER(GESSO_ERROR_SIZE, .size = 4, .data = BYTES(5));
    NO_BUFFER(GESSO_ERROR_ARGUMENT, .data = NO_DATA_OF(4));
    NO_BUFFER(GESSO_ERROR_ARGUMENT, .size = 4, .usage = outside(16));
    REFUSED(GESSO_ERROR_LIMIT, gesso_transient(BYTES(huge_size())).buffer.id);
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_transient(NO_DATA_OF(4)).buffer.id);
    REFUSED(GESSO_ERROR_LIMIT, gesso_staging_create(huge_size()));
    if (!has_storage()) {
        NO_BUFFER(GESSO_ERROR_UNSUPPORTED, .size = 4, .usage = GESSO_BUFFER_STORAGE);
    }
    if (!gesso_get_caps()->indirect) {
        NO_BUFFER(GESSO_ERROR_UNSUPPORTED, .size = 4, .usage = GESSO_BUFFER_INDIRECT);
    }
}

static void describe_meshes(void) {
    const gesso_vertex_layout split = vertex_layout_of(SPLIT);
    const gesso_vertex_format word = GESSO_VERTEX_UINT;
    NO_MESH(GESSO_ERROR_ARGUMENT,
            .layout.attributes[3].format = outside(GESSO_VERTEX_FORMAT_COUNT));
    NO_MESH(GESSO_ERROR_LIMIT,
            .layout.attributes[0] = {word, 0, outside(GESSO_MAX_VERTEX_STREAMS)});
    NO_MESH(GESSO_ERROR_LIMIT, .layout.attributes[0] = {word, huge_count() & ~3U, 0});
    NO_MESH(GESSO_ERROR_ARGUMENT, .layout.attributes[0] = {word, 2, 0});
    NO_MESH(GESSO_ERROR_LIMIT, .layout = {{{word, 0, 0}}, {{huge_count(), false}}});
    NO_MESH(GESSO_ERROR_ARGUMENT, .layout = {{{word, 8, 0}}, {{8, false}}});
    NO_MESH(GESSO_ERROR_ARGUMENT, .layout = split, .index_type = outside(GESSO_INDEX_TYPE_COUNT));
    NO_MESH(GESSO_ERROR_ARGUMENT, .layout = split, .vertices = NO_DATA_OF(4));
    NO_MESH(GESSO_ERROR_ARGUMENT, .layout = split, .indices = NO_DATA_OF(4));
    NO_MESH(GESSO_ERROR_ARGUMENT, .layout = split, .more_vertices[2] = BYTES(4));
    NO_MESH(GESSO_ERROR_ARGUMENT, .layout = vertex_layout_of(INSTANCED),
            .more_vertices[0] = BYTES(4));
    NO_MESH(GESSO_ERROR_SIZE, .layout = split, .vertices = BYTES(5));
    NO_MESH(GESSO_ERROR_SIZE, .layout = split, .indices = BYTES(3));
    NO_MESH(GESSO_ERROR_SIZE, .layout = split, .vertices = BYTES(8), .more_vertices[0] = BYTES(8));
    NO_MESH(GESSO_ERROR_LIMIT, .layout = split, .vertices = BYTES(huge_size()));
    NO_MESH(GESSO_ERROR_LIMIT, .layout = split, .indices = BYTES(huge_size()));
    NO_MESH(GESSO_ERROR_RANGE, .layout = split, .vertices = BYTES(4), .indices = BYTES(2));
}

static void describe_textures(void) {
    NO_TEXTURE(GESSO_ERROR_LIMIT, .width = 4);
    NO_TEXTURE(GESSO_ERROR_LIMIT, .width = huge_count(), .height = 4, .mips = GESSO_MIPS_ALL);
    NO_TEXTURE(GESSO_ERROR_LIMIT, .width = 1, .height = gesso_get_caps()->max_texture_size + 1);
    NO_TEXTURE(GESSO_ERROR_LIMIT, GESSO_TEXTURE_ARRAY, .width = 2048, .height = 2048,
               .layers = 256);
    NO_TEXTURE(GESSO_ERROR_ARGUMENT, GESSO_TEXTURE_CUBE, .width = 4, .height = 2);
    NO_SQUARE(GESSO_ERROR_LIMIT, .kind = GESSO_TEXTURE_3D, .layers = huge_count());
    NO_SQUARE(GESSO_ERROR_LIMIT, .mips = between(4, 40));
    NO_SQUARE(GESSO_ERROR_ARGUMENT, .layers = 2);
    NO_SQUARE(GESSO_ERROR_ARGUMENT, .kind = outside(GESSO_TEXTURE_KIND_COUNT));
    NO_SQUARE(GESSO_ERROR_ARGUMENT, .format = outside(GESSO_FORMAT_COUNT));
    NO_SQUARE(GESSO_ERROR_ARGUMENT, .texels = outside(GESSO_TEXEL_POLICY_COUNT));
    NO_SQUARE(GESSO_ERROR_ARGUMENT, .usage = outside(4));
    NO_SQUARE(GESSO_ERROR_ARGUMENT, .samples = 4, .mips = 2);
    NO_SQUARE(GESSO_ERROR_ARGUMENT, .data = NO_DATA_OF(64));
    NO_SQUARE(GESSO_ERROR_UNSUPPORTED, .samples = outside(3));
    NO_SQUARE(GESSO_ERROR_SIZE, .data = BYTES(63));
    NO_SQUARE(GESSO_ERROR_SIZE, .data = BYTES(64), .mips = 2, .manual_mips = true);
    NO_SQUARE(GESSO_ERROR_SIZE, .data = BYTES(64), .row_pitch = huge_size());
    NO_SQUARE(GESSO_ERROR_USAGE, .data = BYTES(64), .format = GESSO_FORMAT_DEPTH32F);
}

static void describe_views(void) {
    gesso_texture flat = HANDLE(texture, some_texture(FLAT | WHOLE));
    NO_VIEW(GESSO_ERROR_ARGUMENT, .kind = outside(GESSO_TEXTURE_KIND_COUNT));
    NO_VIEW(GESSO_ERROR_ARGUMENT, .format = outside(GESSO_FORMAT_COUNT));
    NO_VIEW(GESSO_ERROR_ARGUMENT, .aspect = outside(GESSO_ASPECT_COUNT));
    NO_VIEW(GESSO_ERROR_RANGE, .first_level = outside(LEVELS));
    NO_VIEW(GESSO_ERROR_RANGE, .first_level = 1, .levels = huge_count());
    NO_VIEW(GESSO_ERROR_RANGE, .first_layer = huge_count(), .layers = 2);
    NO_VIEW(GESSO_ERROR_MISMATCH, .kind = GESSO_TEXTURE_3D);
    NO_VIEW(GESSO_ERROR_MISMATCH, .format = GESSO_FORMAT_R32F);
    NO_VIEW(GESSO_ERROR_MISMATCH, .aspect = GESSO_ASPECT_STENCIL);
}

static void describe_samplers(void) {
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .min_filter = outside(GESSO_FILTER_COUNT));
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .mag_filter = outside(GESSO_FILTER_COUNT));
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .mip_filter = outside(GESSO_FILTER_COUNT));
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .wrap_u = outside(GESSO_WRAP_COUNT));
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .wrap_v = outside(GESSO_WRAP_COUNT));
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .wrap_w = outside(GESSO_WRAP_COUNT));
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .border = outside(GESSO_BORDER_COUNT));
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .compare = outside(GESSO_COMPARE_COUNT));
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .min_lod = NAN);
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .max_lod.value = NAN);
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .max_lod.value = -INFINITY);
    NO_SAMPLER(GESSO_ERROR_ARGUMENT, .anisotropy = 2, .mag_filter = GESSO_FILTER_NEAREST);
    NO_SAMPLER(GESSO_ERROR_LIMIT, .anisotropy = outside(17));
}

static void describe_pipelines(void) {
    gesso_shader shader = shader_for(PLAIN);
    NO_PIPELINE(.topology = outside(GESSO_TOPOLOGY_COUNT));
    NO_PIPELINE(.cull = outside(GESSO_CULL_COUNT));
    NO_PIPELINE(.color[7].blend.color.source = outside(GESSO_FACTOR_COUNT));
    NO_PIPELINE(.color[0].blend.alpha.target = outside(GESSO_FACTOR_COUNT));
    NO_PIPELINE(.color[0].blend.alpha.op = outside(GESSO_OP_COUNT));
    NO_PIPELINE(.color[0].masked_channels = outside(16));
    NO_PIPELINE(.depth.test = outside(GESSO_COMPARE_COUNT));
    NO_PIPELINE(.depth.bias_slope = NAN);
    NO_PIPELINE(.depth.bias_clamp = INFINITY);
    NO_PIPELINE(.stencil.front.test = outside(GESSO_COMPARE_COUNT));
    NO_PIPELINE(.stencil.front.on_fail = outside(GESSO_STENCIL_OP_COUNT));
    NO_PIPELINE(.stencil.back.on_depth_fail = outside(GESSO_STENCIL_OP_COUNT));
    NO_PIPELINE(.stencil.back.on_pass = outside(GESSO_STENCIL_OP_COUNT));
    gesso_bytes cut_short = {random_tabled_shader.data, between(1, 1000)};
    REFUSED(GESSO_ERROR_SHADER, gesso_shader_create(cut_short).id);
    REFUSED(GESSO_ERROR_SHADER, gesso_shader_create(BYTES(SPARE_BYTES)).id);
}

static void describe_warming(void) {
    gesso_pipeline plain = HANDLE(pipeline, pipeline_for(PLAIN, ADD));
    const gesso_format color = GESSO_FORMAT_RGBA8;
    const gesso_format unknown = outside(GESSO_FORMAT_COUNT);
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_pipeline_warm(plain, NULL));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_pipeline_warm(plain, DESC(warm, .samples = 1)));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_pipeline_warm(plain, DESC(warm, .color[0] = unknown)));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_pipeline_warm(plain, DESC(warm, .color[1] = color)));
    REFUSED(GESSO_ERROR_MISMATCH, gesso_pipeline_warm(plain, DESC(warm, .depth = color)));
    REFUSED(GESSO_ERROR_MISMATCH, gesso_pipeline_warm(plain, DESC(warm, .color[0] = color)));
    REFUSED(GESSO_ERROR_UNSUPPORTED,
            gesso_pipeline_warm(plain, DESC(warm, .color[0] = color, .samples = outside(3))));
}

static void describe_passes(void) {
    gesso_texture color = HANDLE(texture, some_texture(TARGET | COLOR | ONE_SAMPLE));
    gesso_texture depth = HANDLE(texture, some_texture(DEPTH));
    const object *other = some_texture(FLAT);
    NO_PASS(GESSO_ERROR_ARGUMENT, .label = "empty");
    NO_PASS(GESSO_ERROR_ARGUMENT, .color[1].texture = color);
    NO_PASS(GESSO_ERROR_ARGUMENT, .color[0] = {color, .load = outside(GESSO_LOAD_COUNT)});
    NO_PASS(GESSO_ERROR_ARGUMENT, .color[0] = {color, .store = outside(GESSO_STORE_COUNT)});
    NO_PASS(GESSO_ERROR_ARGUMENT, .depth = {depth, .load = outside(GESSO_LOAD_COUNT)});
    NO_PASS(GESSO_ERROR_ARGUMENT, .depth = {depth, .stencil_load = outside(GESSO_LOAD_COUNT)});
    NO_PASS(GESSO_ERROR_ARGUMENT, .depth = {depth, .store = outside(GESSO_STORE_COUNT)});
    NO_PASS(GESSO_ERROR_RANGE, .color[0] = {color, .level = outside(LEVELS)});
    NO_PASS(GESSO_ERROR_RANGE, .color[0] = {color, .layer = outside(LAYERS)});
    NO_PASS(GESSO_ERROR_RANGE, .depth = {depth, .clear.value = NAN});
    NO_PASS(GESSO_ERROR_RANGE, .depth = {depth, .clear.value = INFINITY});
    NO_PASS(GESSO_ERROR_MISMATCH, .color[0].texture = depth);
    NO_PASS(GESSO_ERROR_MISMATCH, .color[0].texture = color, .depth.texture = color);
    NO_PASS(GESSO_ERROR_MISMATCH, .color[0] = {color, .resolve.texture = color});
    NO_PASS(GESSO_ERROR_FEEDBACK, .color[0].texture = color, .color[1].texture = color);
    if (!has(other, TARGET)) {
        NO_PASS(GESSO_ERROR_USAGE, .color[0].texture = HANDLE(texture, other));
    }
}

void describe_badly(void) {
    static void (*const lists[])(void) = {give_no_desc,       describe_buffers, describe_meshes,
                                          describe_textures,  describe_views,   describe_samplers,
                                          describe_pipelines, describe_warming, describe_passes};
    lists[below(COUNT_OF(lists))]();
}
