// Writes the command for an indirect draw without indices.
#pragma gesso compute
layout(local_size_x = 1) in;
layout(binding = 0) writeonly buffer Commands { uvec4 commands[]; };
layout(push_constant) uniform Draw { uvec4 command; } draw;

void main() {
    commands[0] = draw.command;
}
