#pragma gesso only gl gles vulkan
#pragma gesso compute
buffer Counts { uvec4 counts[]; };
layout(push_constant) uniform Draw { uint entry; };

void main() {
    if (gl_WorkGroupID == gl_NumWorkGroups - 1) {
        counts[entry] = uvec4(gl_NumWorkGroups, gl_NumWorkGroups.y);
    }
}
