#include "checks.inc"
#pragma gesso compute

layout(push_constant) uniform Draw { ivec4 numbers; }; /* 3, -7, 12, -1 */

#include "integers.inc"

void main() {
    check_all();
}
