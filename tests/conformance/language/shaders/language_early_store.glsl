// The left pixel is discarded between two stores to one place.
buffer Stored { uint stored[2]; };

#pragma gesso vertex
#include "library/cover.inc"

#pragma gesso fragment
out vec4 color;

void main() {
    int pixel = int(gl_FragCoord.x);
    color = vec4(1);
    stored[pixel] = 1;
    if (pixel == 0) {
        discard;
    }
    stored[pixel] = 10;
}
