#include "checks.inc"
#pragma gesso compute

#include "statements.inc"

void main() {
    check_all();
}
