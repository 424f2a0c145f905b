/* Adds each object that is in view to the list of its shape. */
#include "../shell/camera.glsl"
#include "culling_objects.glsl"

#pragma gesso compute
layout(local_size_x = 64) in;

layout(binding = 0) readonly buffer Objects { Object objects[]; };
layout(binding = 1) writeonly buffer Lists { Object lists[]; };
layout(binding = 2) buffer Tallies { uint tallies[SHAPES]; };

/* Each side of the view is the last row of the matrix, plus or minus its first or second. */
bool is_in_view(vec3 middle, float radius) {
    mat4 rows = transpose(camera.view_projection);
    bool seen = distance(middle, camera.eye) < REACH + radius;
    for (int side = 0; side < 4; side++) {
        vec4 plane = rows[3] + (side < 2 ? rows[0] : rows[1]) * (side % 2 == 0 ? 1 : -1);
        seen = seen && dot(plane, vec4(middle, 1)) > -radius * length(plane.xyz);
    }
    return seen;
}

void main() {
    Object object = objects[gl_GlobalInvocationID.x];
    if (is_in_view(object.place, 1.5)) {
        uint shape = object.look / 64 % SHAPES;
        lists[shape * ROOM + min(atomicAdd(tallies[shape], 1), ROOM - 1)] = object;
    }
}
