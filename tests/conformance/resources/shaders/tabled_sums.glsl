// Each thread adds up the first texels of two textures of the table: its own, and the next.
#pragma gesso only gl vulkan
#pragma gesso compute
layout(local_size_x = 1) in;
layout(binding = 0) uniform sampler2D members[];
layout(binding = 0) buffer Sums { uint sums[]; };

vec4 first_texel(uint index) {
    return texelFetch(members[index], ivec2(0), 0);
}

void main() {
    uint own = gl_GlobalInvocationID.x;
    sums[own] = uint(round(255.0 * (first_texel(own) + first_texel(own + 1u)).r));
}
