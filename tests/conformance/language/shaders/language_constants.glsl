// Shows its specialisation constants, and what is made from them, in one texel.
#pragma gesso variant edited EDITED

layout(constant_id = 7) const int COUNT = 4;
#ifdef EDITED
layout(constant_id = 1) const uint EXTRA = 1000;
layout(constant_id = 2) const int BIAS = -9;
#else
layout(constant_id = 2) const int BIAS = -7;
#endif
layout(constant_id = 300) highp const float SCALE = 0.5;
layout(constant_id = 0) const bool FLIPPED = false;

layout(binding = 0) uniform Terms {
    ivec4 terms[COUNT];
    int after;
};
layout(push_constant) uniform Draw { int column; };

#pragma gesso vertex
flat out float scale;

void main() {
    scale = FLIPPED ? -SCALE : SCALE;
    gl_Position = vec4(column - 0.5, 0, 0, 1);
}

#pragma gesso fragment
flat in float scale;
out ivec4 shown;

const int REST = BIAS % 5;
const ivec2 PAIR = ivec2(REST, BIAS / (COUNT - 2));
const int TABLE[] = {10, 20, 30, 40, 50, 60};
const int STEP = TABLE[int(FLIPPED)] / (FLIPPED ? 20 : 10); // always 1
const float FOUR = SCALE * 0 + 4;

int add_up(int products[COUNT]) {
    int total = after;
    for (int i = 0; i < products.length(); i++) {
        total += products[i];
    }
    return total;
}

int sum() {
    int products[COUNT];
    for (int i = 0; i < terms.length(); i += STEP) {
        products[i] = terms[i].x * TABLE[i + column];
    }
    return add_up(products);
}

void main() {
    shown = ivec4(sum(), PAIR * STEP, scale * FOUR);
#ifdef EDITED
    shown.x += int(EXTRA);
#endif
}
