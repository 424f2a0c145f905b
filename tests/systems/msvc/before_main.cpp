/* GESSO_BEFORE_MAIN as MSVC's C++ gets it. What base.h includes must see the real compiler. */
#include <initializer_list>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <type_traits>

#undef __GNUC__
#undef __clang__
#include <gesso/base.h>

static int calls;

GESSO_BEFORE_MAIN(count_call) {
    calls++;
}

int main() {
    return calls == 1 ? 0 : 1;
}
