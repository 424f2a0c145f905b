// Exchanges the first and the last of three indices.
#pragma gesso compute
layout(local_size_x = 1) in;
layout(binding = 0) buffer Indices { uvec3 values; } indices;

void main() {
    indices.values = indices.values.zyx;
}
