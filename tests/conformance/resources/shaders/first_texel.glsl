/* Loads from a storage image that is not one word wide, which a device may be unable to. */
#pragma gesso compute
layout(local_size_x = 1) in;
layout(binding = 0, rgba8) uniform readonly image2D source;
layout(binding = 1) writeonly buffer Found { uint bytes; } found;

void main() {
    found.bytes = packUnorm4x8(imageLoad(source, ivec2(0)));
}
