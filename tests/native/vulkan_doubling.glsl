// Doubles one number.
#pragma gesso compute
layout(local_size_x = 1) in;
layout(binding = 0) buffer Number { uint value; } number;

void main() {
    number.value *= 2u;
}
