#pragma gesso compute
buffer Counts { uvec4 counts[]; };
layout(push_constant) uniform Draw { uint entry; };

layout(local_size_x = 2) in;
shared uint turns;

void main() {
    for (uint i = 0; i < gl_NumWorkGroups.y; i++) {
        atomicAdd(turns, gl_LocalInvocationIndex);
        barrier();
    }
    if (gl_WorkGroupID == gl_NumWorkGroups - 1 && gl_LocalInvocationIndex == 0) {
        counts[entry] = uvec4(gl_NumWorkGroups, turns);
    }
}
