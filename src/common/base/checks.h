/* The checks that many calls share. Each reports what it finds, naming the field as `what`. */
#ifndef GSO_CHECKS_H
#define GSO_CHECKS_H

#include "common/base/error.h"

static inline bool gso_check_pointer(const char *what, const void *pointer) {
    return pointer || gso_fail_field(GESSO_ERROR_ARGUMENT, "%s is NULL", what);
}

static inline bool gso_check_bytes(const char *what, gesso_bytes bytes) {
    return bytes.data || bytes.size == 0 ||
           gso_fail_field(GESSO_ERROR_ARGUMENT, "%s is NULL, but has a size of %zu", what,
                          bytes.size);
}

static inline bool gso_check_output(gesso_output output) {
    return gso_check_bytes("the output", (gesso_bytes){output.data, output.size});
}

static inline bool gso_check_enum(const char *what, unsigned value, unsigned count) {
    return value < count || gso_fail_field(GESSO_ERROR_ARGUMENT, "%s is %u; its enum ends at %u",
                                           what, value, count - 1);
}

static inline bool gso_check_bits(const char *what, uint32_t bits, uint32_t known) {
    return (bits & ~known) == 0 ||
           gso_fail_field(GESSO_ERROR_ARGUMENT, "%s has the unknown bits 0x%x", what,
                          bits & ~known);
}

static inline bool gso_check_slot(const char *what, uint32_t slot, uint32_t count) {
    return slot < count || gso_fail_field(GESSO_ERROR_RANGE, "%s slot %u is past the last, %u",
                                          what, slot, count - 1);
}

/* NaN is refused too. */
static inline bool gso_check_fraction(const char *what, float value) {
    return (value >= 0 && value <= 1) ||
           gso_fail_field(GESSO_ERROR_RANGE, "%s is %g; it must be from 0 to 1", what,
                          (double)value);
}

static inline bool gso_check_support(const char *what, bool supported) {
    return supported || gso_fail_field(GESSO_ERROR_UNSUPPORTED, "this device has no %s", what);
}

/* Whether `count` items from `first` lie within `total`, whatever the sum would overflow. */
static inline bool gso_fits(uint64_t first, uint64_t count, uint64_t total) {
    return first <= total && count <= total - first;
}

static inline uint32_t gso_or_default(uint32_t value, uint32_t otherwise) {
    return value ? value : otherwise;
}

static inline uint32_t gso_count_or(gesso_optional_count count, uint32_t otherwise) {
    return count.set || count.value ? count.value : otherwise;
}

static inline float gso_float_or(gesso_optional_float number, float otherwise) {
    return number.set || number.value != 0 ? number.value : otherwise;
}

#endif
