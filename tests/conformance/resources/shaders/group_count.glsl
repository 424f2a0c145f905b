/* Each group adds its place in the grid, counted from 1, to the first three totals. */
#pragma gesso compute
layout(local_size_x = 1) in;
layout(binding = 0) buffer Totals { uint values[]; } totals;

void main() {
    atomicAdd(totals.values[0], gl_WorkGroupID.x + 1u);
    atomicAdd(totals.values[1], gl_WorkGroupID.y + 1u);
    atomicAdd(totals.values[2], gl_WorkGroupID.z + 1u);
}
