// Adds up shared memory in a loop with barriers, whose length is a specialisation constant.
layout(local_size_x = 8) in;
layout(constant_id = 0) const uint WIDTH = 8;
layout(constant_id = 1) const uint FACTOR = 1;

buffer Sum { uint sum; };
shared uint parts[WIDTH];

void main() {
    uint thread = gl_LocalInvocationIndex;
    if (thread < WIDTH) {
        parts[thread] = (thread + 1) * FACTOR;
    }
    for (uint step = WIDTH / 2; step > 0; step /= 2) {
        barrier();
        if (thread < step) {
            parts[thread] += parts[thread + step];
        }
    }
    if (thread == 0) {
        sum = parts[0];
    }
}
