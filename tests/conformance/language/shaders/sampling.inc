/* Lookups that choose their own level, where Microsoft's compiler would unroll or refuse. */
uniform sampler2D levels;       /* 8 by 8; level n holds 10 (n + 1) */
uniform sampler2DArray layers;  /* the same, as an array */
uniform sampler2DShadow shadow; /* 8 by 8, and 1 but for 0.25 in texel (3, 1) of level 1 */
uniform sampler2D heights;      /* 4 by 1: 9, 7, 1, 0 */

/* From `start`, so fast across the quad that a texture of 8 by 8 is read at that level. */
vec2 at_level(int level, vec2 start) { return start + (gl_FragCoord.xy - 0.5) * (1 << level) / 8; }
float level(int which) { return texture(levels, at_level(which, vec2(0.5))).r; }

/* Steps down a ray until it is under the surface. */
vec2 parallax(float start) {
    vec2 uv = vec2(start, 0.5);
    float depth = 0;
    while (depth < texture(heights, uv).r) {
        uv.x += 0.125;
        depth += 1;
    }
    return vec2(depth, texture(heights, uv).r);
}

float after_return(bool leaves) {
    if (leaves) {
        return -1;
    }
    return level(2);
}

void loops() {
    CHECK(parallax(F(0.0625) * gl_FragCoord.x * 2) == vec2(4, 1));
    float sum = 0;
    for (int i = 0;; i++) {
        if (level(i) > F(25)) {
            break;
        }
        sum += level(i);
    }
    CHECK(sum == 30 && level(3) == 40);
    sum = 0;
    for (int i = 0; i < I(3); i++) {
        for (int j = 0; level(j) < 10 * i + 15; j++) {
            sum += level(i) + dFdx(gl_FragCoord.x * j);
        }
    }
    CHECK(sum == 144);
}

void branches() {
    bool no = gl_FragCoord.x > F(100);
    CHECK(after_return(no) == 30 && after_return(!no) == -1);
    float sum = 0;
    for (int i = 0; i < I(3); i++) {
        switch (i + int(no)) {
        case 0:
            sum += level(1);
        case 1:
            sum += texture(levels, at_level(1, vec2(0.5)), 2.0).r;
            break;
        default:
            [[dont_flatten]] if (!no) {
                sum += level(0);
            }
        }
    }
    CHECK(sum == 110);
}

void arrays_and_shadows() {
    vec3 middle = F3(0.5, 0.5, 0);
    CHECK(texture(layers, vec3(at_level(2, middle.xy), 0)).r == 30);
    CHECK(textureGrad(layers, middle, vec2(0.25, 0), vec2(0, 0.125)).r == 20);
    CHECK(textureGradOffset(layers, middle, vec2(0.125, 0), vec2(0, 0.5), ivec2(1)).r == 30);
    CHECK(texture(shadow, vec3(at_level(1, F2(0.875, 0.375)), 0.5)) == 0);
    CHECK(texture(shadow, vec3(at_level(1, F2(0.375, 0.625)), 0.5)) == 1);
    CHECK(textureOffset(shadow, vec3(at_level(1, F2(0.375, 0.625)), 0.5), ivec2(2, -1)) == 0);
}

void check_all() {
    loops();
    branches();
    arrays_and_shadows();
    /* Each of these gives Direct3D a second copy of all this code. */
    NEAR(gl_FragCoord.w, 0.25);
    CHECK(findMSB(ivec3(I(0x500), I(-0x500), I(0))) == ivec3(10, 10, -1) && findMSB(U(~0u)) == 31);
}
