layout(push_constant) uniform Draw { vec4 first; vec4 second; } draw;

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
layout(location = 0, index = 1) out vec4 coverage;
layout(location = 0, index = 0) out vec4 color;

void main() {
    color = draw.first;
    coverage = draw.second;
}
