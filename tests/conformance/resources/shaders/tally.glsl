/* Each group reverses its values through shared memory, and all count them with atomics. */
#pragma gesso compute
layout(local_size_x = 64) in;
layout(binding = 0) uniform Rule { uint modulus; } rule;
layout(binding = 1) buffer Items { uint values[]; } items;
layout(binding = 2) buffer Totals {
    uint sum;
    uint largest;
    uint tickets;
    uint ticket_sum;
    uint bins[];
} totals;

shared uint held[64];
shared uint group_sum;

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint index = gl_WorkGroupID.x * 64u + lane;
    uint value = items.values[index];
    held[lane] = value;
    if (lane == 0u) {
        group_sum = 0u;
    }
    barrier();
    items.values[index] = held[63u - lane];
    atomicAdd(group_sum, value);
    barrier();
    if (lane == 0u) {
        atomicAdd(totals.sum, group_sum);
    }
    atomicMax(totals.largest, value);
    atomicAdd(totals.bins[value % rule.modulus], 1u);
    atomicAdd(totals.ticket_sum, atomicAdd(totals.tickets, 1u));
}
