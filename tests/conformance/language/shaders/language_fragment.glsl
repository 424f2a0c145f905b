// The same checks in a fragment stage, for which Direct3D has the lowest shader model.
#pragma gesso no_merge
#pragma gesso variant integers INTEGERS
#pragma gesso variant statements STATEMENTS
#pragma gesso variant arithmetic ARITHMETIC
#pragma gesso variant folding FOLDING
#pragma gesso variant unset UNSET
#pragma gesso variant indexing INDEXING
#pragma gesso variant flow FLOW
#pragma gesso variant branches BRANCHES
#pragma gesso variant arrays ARRAYS
#pragma gesso variant order ORDER
#pragma gesso variant sampling SAMPLING
#extension GL_EXT_control_flow_attributes : require

layout(push_constant) uniform Draw { ivec4 numbers; };

#pragma gesso vertex
void main() {
    gl_Position = 4 * vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1);
}

#pragma gesso fragment
layout(binding = 0) uniform Report { uint zero; } report;
layout(location = 0) out uvec4 result; /* the checks, the failures, and the line of the last */

void record(bool passed, int line) {
    result.xyz = passed ? result.xyz + uvec3(1, 0, 0) : uvec3(result.xy + 1, line);
}

#include "values.inc"
#if defined(INTEGERS)
#include "integers.inc"
#elif defined(STATEMENTS)
#include "statements.inc"
#elif defined(ARITHMETIC)
#include "arithmetic.inc"
#elif defined(FOLDING)
#include "folding.inc"
#elif defined(UNSET)
#include "unset.inc"
#elif defined(INDEXING)
#include "indexing.inc"
#elif defined(FLOW)
#include "flow.inc"
#elif defined(BRANCHES)
#include "branches.inc"
#elif defined(ARRAYS)
#include "arrays.inc"
#elif defined(ORDER)
#include "order.inc"
#elif defined(SAMPLING)
#include "sampling.inc"
#else
#include "floats.inc"
#endif

void main() {
    result = uvec4(0);
    check_all();
}
