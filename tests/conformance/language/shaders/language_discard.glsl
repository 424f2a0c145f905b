/*
 * In a row of four quads, quad n discards its pixel n. The others then take derivatives, and show
 * 3, 5 and 30. Each way is a variant, since the compiler decides for a whole shader at once.
 */
#pragma gesso no_merge
#pragma gesso variant called CALLED
#pragma gesso variant next_turn NEXT_TURN
#pragma gesso variant in_case IN_CASE
#pragma gesso variant endless ENDLESS
#pragma gesso variant plain ENDLESS NO_DERIVATIVES

layout(push_constant) uniform Draw { int two; };

#pragma gesso vertex
void main() {
    gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0.5, 1);
}

#pragma gesso fragment
uniform sampler2D levels; /* 8 by 8; level n holds 10 (n + 1) */
layout(location = 0) out uvec4 result;

/* result.w has come to 2 by now, unless the pixel stopped on the way. */
void measure() {
    vec2 place = gl_FragCoord.xy * result.w / 2;
#ifdef NO_DERIVATIVES
    result.xyz = uvec3(3, 5, textureLod(levels, place, 2).r);
#else
    float slope = 3 * place.x + 5 * place.y;
    result.xyz = uvec3(round(vec3(dFdx(slope), dFdy(slope), texture(levels, place / 2).r)));
#endif
}

/* Mesa runs a discarded pixel on through straight code, but takes it out of loops. */
void count_to_two() {
    for (result.w = 0; result.w < two; result.w++) {
    }
}

void discard_if(bool chosen) {
    if (!chosen) {
        return;
    }
    discard;
}

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    bool chosen = pixel.x / 2 == pixel.x % 2 + 2 * pixel.y;
    result = uvec4(9);
#if defined(CALLED)
    discard_if(chosen);
    count_to_two();
    measure();
#elif defined(NEXT_TURN)
    for (result.w = 0; result.w < two;) {
        result.w++;
        measure();
        if (chosen) {
            discard;
        }
    }
#elif defined(IN_CASE)
    switch (chosen ? 7 : two) {
    case 2:
        break;
    case 3:
        discard;
    default:
        discard;
    }
    count_to_two();
    measure();
#elif defined(ENDLESS)
    /* Only the discard ends the first loop for that pixel, and nothing would end the second. */
    for (int turn = 0; chosen || turn < two; turn++) {
        if (turn == 3) {
            discard;
        }
    }
    uint left = 12;
    while (left != 0u) {
        left -= chosen ? 0 : two;
    }
    /* A driver that cuts endless loops short has had no turns left for the neighbours. */
    result.w = chosen ? two : two + left;
    measure();
#else
    if (chosen) {
        discard;
    }
    count_to_two();
    measure();
#endif
}
