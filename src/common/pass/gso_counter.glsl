// Empties the indirect commands from the counter's number on. Both kinds start with two counts.
#pragma gesso compute
layout(local_size_x = 64) in;
layout(binding = 0) writeonly buffer Commands { uint words[]; };
layout(binding = 1) readonly buffer Counter { uint drawn; };

// Of the commands that are bound: the number of the first, how many they are, and their words.
layout(push_constant) uniform Draw { uint first, count, stride; } draw;

void main() {
    uint command = gl_GlobalInvocationID.x;
    if (command < draw.count && draw.first + command >= drawn) {
        words[command * draw.stride] = 0u;
        words[command * draw.stride + 1u] = 0u;
    }
}
