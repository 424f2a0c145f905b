/* Values that go whole from one block to another, to a constructor or to a function. */
#include "checks.inc"
#pragma gesso compute

struct Switches {
    bool first;
    bvec2 pair;
    bool list[2];
};

struct Panel {
    float scale;
    Switches switches;
};

layout(binding = 0) uniform Given { Switches switches; } given;
/* Its members are those of the two results of uaddCarry. */
layout(binding = 1) uniform Terms { uvec4 small, large; } terms;
layout(binding = 1) buffer Kept { Switches switches; uvec2 counts; } kept;

uint grid[2][2];

uint corner_of(uint cells[2][2]) { return cells[1][1]; }

void turn_off(inout Switches switches) { switches.first = false; }

void main() {
    const Switches expected = Switches(true, bvec2(false, true), bool[](false, true));
    Panel panel = Panel(2, given.switches);
    CHECK(panel.scale == 2 && panel.switches == expected);
    kept.switches = given.switches;
    turn_off(kept.switches);
    CHECK(!kept.switches.first && kept.switches.pair.y && kept.switches.list[1]);

    uvec4 carry;
    CHECK(uaddCarry(terms.small, terms.large, carry) == uvec4(1, 0, 0, 0) && carry.x == 1u);
    CHECK(usubBorrow(uvec2(200, 5), uvec2(0xFFFFFFFFu, 1), carry.xy) == uvec2(201, 4));

    kept.counts += uvec2(1, 2);
    kept.counts.x += 10u;
    CHECK(kept.counts == uvec2(11, 2));

    grid[I(1)][I(1)] = 3u;
    uint turns = 0u;
    do {
    } while (++turns < corner_of(grid));
    CHECK(turns == 3u);
    CHECK(bitfieldExtract(floatBitsToUint(1.5), 0, I(30)) == 0x3FC00000u);
    CHECK(step(F(1), 0) + 0.0174532925 == 0.0174532925);
}
