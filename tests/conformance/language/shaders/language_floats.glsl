#include "checks.inc"
#pragma gesso compute

#include "floats.inc"

void main() {
    check_all();
}
