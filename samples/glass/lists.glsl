/* A list of fragments for each pixel. A link is a node's index plus 1, so 0 ends a list. */
struct Node {
    uvec2 color; /* four halves, premultiplied */
    float depth;
    uint next;
};

layout(binding = 0) buffer Heads {
    uint used;
    uint heads[];
};

layout(binding = 1) buffer Nodes {
    Node nodes[];
};

/* It is past the last head only in a picture that is too large for the device's buffers. */
uint own_pixel() {
    return uint(gl_FragCoord.y) * uint(camera.size.x) + uint(gl_FragCoord.x);
}
