layout(binding = 1, r32ui) uniform uimage2D planes[2];

void main() {
    uint sum = imageLoad(planes[0], ivec2(0)).r + imageSize(planes[1]).x;
    imageStore(planes[1], ivec2(0), uvec4(sum));
}
