/* Names, layouts and interfaces that take some care. use_header.c.in uses its header. */
#pragma gesso variant Skinned SKINNED

struct Sample { float register; vec2 auto; };

uniform HDRSettings {
    vec3 new;
    float delete;
    mat3 turn;
    vec2 steps[2][3];
    Sample samples[2];
    layout(offset = 256) bvec2 flags;
};

readonly buffer Narrow { Sample first; float spread[]; };
layout(std140) readonly buffer Wide { float weights[]; };

layout(push_constant) uniform Anything {
    layout(offset = 20) float late;
    layout(offset = 0) ivec2 early;
    layout(offset = 32) vec4 one[1];
} per_draw;

struct Bundle { vec2 uv; mat2 turn; };

#pragma gesso vertex
layout(location = 0) in mediump vec3 position;
layout(location = 1) in float float_pair[2];
#ifdef SKINNED
layout(location = 5) in uvec4 joints;
#endif
layout(location = 0) out Bundle bundle;
layout(location = 3) out Extra { noperspective float fade; flat ivec2 id; };
layout(location = 5) out vec2 inside;
layout(location = 6) out float never_written;
out gl_PerVertex { invariant vec4 gl_Position; float gl_PointSize; };

void place(out vec4 at) { at = vec4(turn * position, weights[gl_VertexIndex]); }

void main() {
    place(gl_Position);
    gl_Position[gl_InstanceIndex] += modf(per_draw.late, gl_PointSize);
    bundle = Bundle(steps[1][per_draw.early.x], mat2(per_draw.one[gl_VertexIndex]));
    if (flags.x) {
        return;
    }
    fade = float_pair[per_draw.early.y] + spread[spread.length() - 1];
    id = per_draw.early;
    inside = samples[1].auto;
}

#pragma gesso fragment
layout(location = 0) in Bundle bundle;
layout(location = 3) in Extra { noperspective float fade; flat ivec2 id; };
layout(location = 5) centroid in vec2 inside;
layout(location = 6) in float never_written;
layout(location = 0) out vec4 colors[2];
layout(depth_greater) out float gl_FragDepth;
uniform sampler2DMS many;
uniform samplerCubeShadow shadow;
uniform sampler2DArrayShadow cascades;
uniform sampler2D plain;

void main() {
    if (fade < first.register) {
        discard;
    }
    colors[0] = texelFetch(many, id + textureSize(many), gl_SampleID);
    colors[1] = textureProj(plain, vec3(bundle.turn * bundle.uv, per_draw.late), 1.0);
    colors[id.x].y = texture(shadow, vec4(inside, fwidth(fade), never_written));
    colors[1].z = textureGrad(cascades, gl_FragCoord, vec2(0), vec2(0));
    gl_FragDepth = gl_FrontFacing ? gl_FragCoord.z : 2;
    gl_SampleMask[0] = id.y;
}
