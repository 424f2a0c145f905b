#include "probe.h"

#include "probe.glsl.h"

#include <string.h>

enum { POINTS_AT_ONCE = sizeof(probe_points) / sizeof(point) };

static gesso_format_type type_seen(const probe *source, gesso_texture_info info) {
    if (source->stencil) {
        return GESSO_TYPE_UINT;
    }
    return gesso_format_describe(info.format)->type;
}

gesso_bytes shader_by_type(gesso_format_type type, gesso_bytes floats, gesso_bytes uints,
                           gesso_bytes sints) {
    if (type == GESSO_TYPE_UINT) {
        return uints;
    }
    return type == GESSO_TYPE_SINT ? sints : floats;
}

static gesso_bytes shader_for(const probe *source, gesso_texture_info info) {
    gesso_format_type type = type_seen(source, info);
    bool shadow = source->sampler.compare != GESSO_COMPARE_NONE;
    if (source->gradients[0] != 0) {
        return probe_shader_sloped;
    }
    if (info.samples > 1) {
        return shader_by_type(type, probe_shader_samples, probe_shader_samples_unsigned,
                              probe_shader_samples_signed);
    }
    switch (info.kind) {
    case GESSO_TEXTURE_ARRAY:
        return shadow ? probe_shader_shadow_array : probe_shader_array;
    case GESSO_TEXTURE_CUBE:
        return shadow ? probe_shader_shadow_cube : probe_shader_cube;
    case GESSO_TEXTURE_CUBE_ARRAY:
        return probe_shader_cube_array;
    case GESSO_TEXTURE_3D:
        return shader_by_type(type, probe_shader_volume, probe_shader_volume_unsigned,
                              probe_shader_volume_signed);
    default:
        return shadow
                   ? probe_shader_shadow
                   : shader_by_type(type, probe_shader, probe_shader_unsigned, probe_shader_signed);
    }
}

static void probe_row(const probe *source, const point *points, size_t count, texel *results) {
    gesso_texture_info info = gesso_texture_describe(source->texture);
    gesso_texture target = make_target(GESSO_FORMAT_RGBA32_UINT, (uint32_t)count, 1);
    gesso_sampler sampler =
        source->default_sampler ? GESSO_DEFAULT_SAMPLER : gesso_sampler_create(&source->sampler);
    probe_points block = {0};
    probe_draw draw = {.lod = source->lod};
    memcpy(block.at, points, count * sizeof *points);
    memcpy(draw.gradients, source->gradients, sizeof draw.gradients);

    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(shader_for(source, info)));
    gesso_uniforms_set(pass, PROBE_POINTS, GESSO_BYTES(block));
    gesso_texture_activate(pass, PROBE_SOURCE, source->texture, sampler);
    draw_cover(pass, GESSO_BYTES(draw));
    REQUIRE(gesso_pass_end(pass));

    const uint8_t *bits = read_texels(target, (gesso_region){0});
    gesso_format meaning = widest_format(type_seen(source, info));
    for (size_t i = 0; i < count; i++) {
        results[i] = texel_decode(meaning, bits + i * sizeof(uint32_t[4]));
    }
    gesso_sampler_destroy(sampler);
    gesso_texture_destroy(target);
}

texel *sample_points(probe source, const point *points, size_t count) {
    texel *results = scratch(count * sizeof *results);
    for (size_t done = 0; done < count; done += POINTS_AT_ONCE) {
        size_t left = count - done;
        probe_row(&source, points + done, left < POINTS_AT_ONCE ? left : POINTS_AT_ONCE,
                  results + done);
    }
    return results;
}

texel sample_point(probe source, point at) {
    return *sample_points(source, &at, 1);
}

static uint32_t halved(uint32_t size, uint32_t times) {
    return size >> times > 0 ? size >> times : 1;
}

extent level_extent(gesso_texture_info info, uint32_t level) {
    return (extent){halved(info.width, level), halved(info.height, level),
                    info.kind == GESSO_TEXTURE_3D ? halved(info.layers, level) : info.layers};
}

size_t volume_of(extent size) {
    return (size_t)size.width * size.height * size.depth;
}

point cube_direction(uint32_t face, float u, float v) {
    float right = 2 * u - 1;
    float down = 2 * v - 1;
    const point directions[GESSO_CUBE_FACES] = {
        {1, -down, -right, 0}, {-1, -down, right, 0}, {right, 1, down, 0},
        {right, -1, -down, 0}, {right, -down, 1, 0},  {-right, -down, -1, 0},
    };
    return directions[face];
}

static point texel_centre(gesso_texture_info info, extent size, uint32_t index) {
    uint32_t x = index % size.width;
    uint32_t y = index / size.width % size.height;
    uint32_t z = index / size.width / size.height;
    if (info.samples > 1) {
        return (point){(float)x, (float)y, (float)z, 0};
    }
    float u = ((float)x + 0.5F) / (float)size.width;
    float v = ((float)y + 0.5F) / (float)size.height;
    if (info.kind == GESSO_TEXTURE_CUBE || info.kind == GESSO_TEXTURE_CUBE_ARRAY) {
        uint32_t cube = z / GESSO_CUBE_FACES;
        point direction = cube_direction(z % GESSO_CUBE_FACES, u, v);
        direction.w = (float)cube;
        return direction;
    }
    float slice = ((float)z + 0.5F) / (float)size.depth;
    return (point){u, v, info.kind == GESSO_TEXTURE_3D ? slice : (float)z, 0};
}

static texel *sample_centres(gesso_texture texture, uint32_t level, bool stencil) {
    gesso_texture_info info = gesso_texture_describe(texture);
    REQUIRE(level < info.mips);
    extent size = level_extent(info, level);
    size.depth *= info.samples;
    point *points = scratch(volume_of(size) * sizeof *points);
    for (uint32_t i = 0; i < volume_of(size); i++) {
        points[i] = texel_centre(info, size, i);
    }
    probe source = {
        .texture = texture, .sampler = {NEAREST_FILTERS}, .stencil = stencil, .lod = (float)level};
    return sample_points(source, points, volume_of(size));
}

texel *sample_level(gesso_texture texture, uint32_t level) {
    return sample_centres(texture, level, false);
}

texel *sample_stencil(gesso_texture view) {
    return sample_centres(view, 0, true);
}
