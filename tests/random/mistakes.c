#include "mistakes.h"

#include <string.h>

uint8_t spare_bytes[SPARE_BYTES];

bool is_chosen(gesso_error_code code, const char *call) {
    if (!one_in(5)) {
        return false;
    }
    memset(spare_bytes, 1, sizeof spare_bytes);
    announce_errors(code, call, 1);
    return true;
}

uint32_t huge_count(void) {
    static const uint32_t counts[] = {UINT32_MAX, UINT32_MAX - 1, 1U << 31, INT32_MAX, 1U << 30};
    return counts[below(COUNT_OF(counts))];
}

size_t huge_size(void) {
    static const size_t sizes[] = {SIZE_MAX - 255, SIZE_MAX / 2 + 1, SIZE_MAX / 2 - 255};
    return sizes[below(COUNT_OF(sizes))];
}

uint32_t outside(uint32_t count) {
    return one_in(2) ? count : huge_count();
}
