// The checks of Gesso's definitions and of compilers' faults, in the compute stage.
#pragma gesso variant folding FOLDING
#pragma gesso variant unset UNSET
#pragma gesso variant indexing INDEXING
#pragma gesso variant flow FLOW
#pragma gesso variant branches BRANCHES
#pragma gesso variant arrays ARRAYS
#pragma gesso variant order ORDER
#extension GL_EXT_control_flow_attributes : require
#include "checks.inc"
#pragma gesso compute

#if defined(FOLDING)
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
#else
#include "arithmetic.inc"
#endif

void main() {
    check_all();
}
