#include "dice.h"

#include <string.h>

static uint32_t state;

uint32_t stir(uint32_t a, uint32_t b) {
    uint32_t x = (a ^ b) * 0x2C1B3C6DU + 1;
    return x ^ x >> 15;
}

void seed_dice(uint32_t seed) {
    state = stir(stir(seed, 1), 2);
}

uint32_t roll(void) {
    state += 0x9E3779B9U;
    return stir(stir(stir(state, 0), 0), 0);
}

uint32_t below(uint32_t limit) {
    return (uint32_t)((uint64_t)roll() * limit >> 32);
}

uint32_t between(uint32_t least, uint32_t most) {
    return least + below(most - least + 1);
}

bool one_in(uint32_t chances) {
    return below(chances) == 0;
}

void fill_with_words(void *memory, size_t size, uint32_t mask) {
    uint32_t word = roll();
    for (size_t done = 0; done < size; done += sizeof word) {
        word = stir(word, (uint32_t)done);
        uint32_t masked = word & mask;
        memcpy((uint8_t *)memory + done, &masked,
               size - done < sizeof word ? size - done : sizeof word);
    }
}
