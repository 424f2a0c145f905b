/* Loops of known length, three deep, which invite a compiler to unroll them. */
#pragma gesso no_merge

#pragma gesso vertex
layout(location = 0) in vec4 position;
void main() { gl_Position = position; }

#pragma gesso fragment
layout(location = 0) out vec4 color;

float noise(vec3 at) {
    float sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        vec3 offset = vec3(corner & 1, corner >> 1 & 1, corner >> 2);
        vec3 weights = 1 - abs(fract(at) - offset);
        float random = fract(sin(dot(floor(at) + offset, vec3(12.9, 78.2, 37.7))) * 437.5);
        sum += weights.x * weights.y * weights.z * random;
    }
    return sum;
}

float cloud(vec3 at) {
    float sum = 0;
    for (int octave = 1; octave <= 6; octave++) {
        sum += noise(at * (1 << octave)) / (1 << octave);
    }
    return sum;
}

void main() {
    color = vec4(0);
    for (int step = 0; step < 48; step++) {
        vec3 at = vec3(gl_FragCoord.xy / 256, 1) * step;
        color += (1 - color.a) * vec4(vec3(cloud(at + 0.2)), cloud(at));
    }
}
