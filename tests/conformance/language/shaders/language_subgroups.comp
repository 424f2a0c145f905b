#pragma gesso only vulkan
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_quad : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_vote : require
#include "checks.inc"

layout(local_size_x = 128) in;
layout(push_constant) uniform Draw { uint size; };
shared uint total;

void main() {
    uint lane = gl_SubgroupInvocationID;
    uint lanes = subgroupBallotBitCount(subgroupBallot(true));
    CHECK(gl_SubgroupSize == size && gl_SubgroupID < gl_NumSubgroups);
    CHECK(subgroupAdd(lane) == lanes * (lanes - 1) / 2);
    CHECK(subgroupExclusiveAdd(U(2)) == 2 * lane);
    CHECK(subgroupMax(float(lane)) == lanes - 1);
    bool any_lane = subgroupAny(lane == 1);
    bool all_lanes = subgroupAll(lane == 1);
    CHECK(any_lane && !all_lanes);
    CHECK(subgroupBroadcast(lane + 7, 2) == 9);
    CHECK(subgroupShuffleXor(lane, 3) == (lane ^ 3));
    CHECK(subgroupShuffleUp(lane, 1) == lane - 1 || lane == 0);
    CHECK(subgroupQuadSwapHorizontal(lane) == (lane ^ 1));
    uint sum = subgroupAdd(gl_LocalInvocationIndex);
    if (subgroupElect()) {
        atomicAdd(total, sum);
    }
    barrier();
    CHECK(total == 128 * 127 / 2);
}
