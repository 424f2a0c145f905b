/* Sets each output to input * scale + offset, over a grid of up to 8 by 8 by any. */
layout(push_constant) uniform Draw { uint scale; uint offset; } draw;

#pragma gesso variant in_place IN_PLACE

#pragma gesso compute
layout(local_size_x = 4, local_size_y = 2, local_size_z = 1) in;
layout(binding = 0) buffer Outputs { uint values[]; } outputs;
#ifdef IN_PLACE
#define inputs outputs
#else
layout(binding = 3) readonly buffer Inputs { uint values[]; } inputs;
#endif

void main() {
    uvec3 at = gl_GlobalInvocationID;
    uint index = (at.z * 8u + at.y) * 8u + at.x;
    outputs.values[index] = inputs.values[index] * draw.scale + draw.offset;
}
