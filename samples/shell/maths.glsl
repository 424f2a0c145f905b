/* Small things that several samples need. */
const float PI = 3.14159265;

/* In clip space, the corners of one triangle that covers the target. */
vec2 screen_corner(int index) {
    return vec2(index == 1 ? 3 : -1, index == 2 ? 3 : -1);
}

/* Clip space has y up, and textures have it down. */
vec2 clip_to_uv(vec2 clip) {
    return clip * vec2(0.5, -0.5) + 0.5;
}

vec3 rotate(vec4 quaternion, vec3 v) {
    return v + 2 * cross(quaternion.xyz, cross(quaternion.xyz, v) + quaternion.w * v);
}

float saturate1(float x) {
    return clamp(x, 0, 1);
}

vec3 from_srgb(vec3 encoded) {
    vec3 curve = pow((encoded + 0.055) / 1.055, vec3(2.4));
    return mix(encoded / 12.92, curve, step(0.04045, encoded));
}

/* Brings any amount of light into 0 to 1, with a soft shoulder. */
vec3 tone_map(vec3 light) {
    return 1 - exp(-light * (1 + 0.35 * light));
}

/* Four numbers from 0 to 1. Integers hash alike on every GPU; floats do not. */
vec4 hash(ivec3 cell) {
    uvec3 bits = uvec3(cell + 4096);
    uint h = bits.x * 0x9E3779B1u + bits.y * 0x85EBCA77u + bits.z * 0xC2B2AE3Du;
    h = (h ^ (h >> 15)) * 0x2C1B3C6Du;
    h = (h ^ (h >> 13)) * 0x297A2D39u;
    h ^= h >> 16;
    return vec4((uvec4(h) >> uvec4(0, 8, 16, 24)) & 255u) / 255;
}

/* A night sky's stars. `density` is cells a radian. */
float stars(vec3 direction, float density) {
    vec3 place = direction * density;
    vec4 random = hash(ivec3(floor(place)));
    vec3 apart = fract(place) - (0.3 + 0.4 * random.xyz);
    return pow(random.w, 5) * pow(saturate1(1 - length(apart) / 0.3), 4);
}
