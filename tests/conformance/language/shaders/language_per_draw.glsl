/*
 * Fills one cell of a grid from per-draw textures. Each column of the cell looks them up
 * in a different way.
 */
#pragma gesso per_draw albedo detail
#pragma gesso variant two TWO
#pragma gesso variant every TWO EVERY
#pragma gesso variant gathering TWO GATHER
#pragma gesso variant large TWO LARGE
#pragma gesso variant numbered NUMBERED

layout(push_constant) uniform Draw {
    ivec4 cell; /* x, y, and the cells across and down */
    vec4 tints[15];
} draw;

uniform sampler2D albedo;
uniform sampler2D shared_map;
uniform sampler2D detail;

#pragma gesso vertex
layout(location = 0) in vec2 corner;
layout(location = 0) out vec2 uv;
layout(location = 1) flat out vec4 from_vertex;

void main() {
    uv = corner;
    from_vertex = vec4(0);
#ifdef TWO
    from_vertex = textureLod(detail, vec2(0.5), 0);
#endif
#ifdef NUMBERED
    from_vertex = vec4(gl_InstanceIndex + 1) / 8;
#endif
    vec2 at = (vec2(draw.cell.xy) + corner) / vec2(draw.cell.zw);
    gl_Position = vec4(2 * at.x - 1, 1 - 2 * at.y, 0, 1);
}

#pragma gesso fragment
layout(location = 0) in vec2 uv;
layout(location = 1) flat in vec4 from_vertex;
layout(location = 0) out vec4 color;

vec4 corner_of(sampler2D map) {
    return texelFetch(map, textureSize(map, 0) - 1, 0);
}

vec4 mean_of(sampler2D first, float weight, sampler2D second) {
    precise vec4 sum = vec4(0);
    for (int i = 0; i < 2; i++) {
        switch (i) {
        case 1:
            sum += weight * corner_of(first).wzyx;
            break;
        default:
            sum += (1 - weight) * textureLodOffset(second, uv, 0, ivec2(1, 0));
        }
    }
    return sum;
}

void main() {
    vec4 ways[] = {
        textureLodOffset(albedo, uv, 0.75, ivec2(1, 0)),
        vec4(textureSize(albedo, textureQueryLevels(albedo) / 2) % 251, textureQueryLevels(albedo), 255) / 255,
        from_vertex,
#ifdef TWO
        corner_of(detail),
#endif
#ifdef GATHER
        textureGather(albedo, uv + 0.01, 1),
#endif
#ifdef EVERY
        texture(albedo, uv),
        texture(albedo, uv, 1.0),
        textureOffset(albedo, uv, ivec2(1, -1)),
        textureGrad(albedo, uv, vec2(0.5, 0), vec2(0, 0.5)),
        textureProj(albedo, vec3(2 * uv, 2)),
        textureProjLodOffset(albedo, vec4(4 * uv, 9, 4), 0, ivec2(1)),
        texelFetchOffset(albedo, ivec2(1), 0, ivec2(-1)),
        mean_of(albedo, 0.25, shared_map),
        mean_of(shared_map, 0.25, albedo),
        mean_of(albedo, 0.5, albedo),
        mean_of(detail, 0.25, albedo),
#endif
    };
    color = ways[int(uv.x * 16) % ways.length()];
#ifdef LARGE
    color *= draw.tints[int(uv.x * 15)];
#endif
}
