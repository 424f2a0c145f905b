/* Sets of slots, as bits. */
#ifndef GSO_SLOTS_H
#define GSO_SLOTS_H

#include <stdbool.h>
#include <stdint.h>

/* The index of the lowest bit, by de Bruijn multiplication, which compilers make one instruction.
 */
static inline uint32_t gso_lowest_bit(uint32_t bits) {
    static const uint8_t positions[32] = {0,  1,  28, 2,  29, 14, 24, 3,  30, 22, 20,
                                          15, 25, 17, 4,  8,  31, 27, 13, 23, 21, 19,
                                          16, 7,  26, 12, 18, 6,  11, 5,  10, 9};
    return positions[(bits & (0U - bits)) * 0x077CB531U >> 27];
}

/* Loops with `slot` as each set bit in turn. */
/* NOLINTBEGIN(bugprone-macro-parentheses): `slot` is a name to declare. */
#define GSO_EACH_SLOT(slot, bits) \
    for (uint32_t slot##_left = (bits), slot = 0; \
         slot##_left && (slot = gso_lowest_bit(slot##_left), true); \
         slot##_left &= slot##_left - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
