/* Writes a command for each shape that has objects in view, and counts the commands. */
#include "culling_objects.glsl"

#pragma gesso compute
layout(local_size_x = 1) in;

/* A gesso_mesh_range, and a gesso_indexed_draw_command. */
struct Range { uint count, first; int base_vertex; };
struct Command { uint count, instances, first; int base_vertex; uint first_instance; };

layout(binding = 0) readonly buffer Ranges { Range ranges[SHAPES]; };
layout(binding = 1) writeonly buffer Plan { uint counter; Command commands[SHAPES]; } plan;
layout(binding = 2) readonly buffer Tallies { uint tallies[SHAPES]; };

void main() {
    uint written = 0;
    for (uint shape = 0; shape < SHAPES; shape++) {
        Range range = ranges[shape];
        if (tallies[shape] > 0) {
            plan.commands[written++] = Command(range.count, min(tallies[shape], ROOM), range.first,
                                               range.base_vertex, shape * ROOM);
        }
    }
    plan.counter = written;
}
