/* Random numbers that are the same on every machine. */
#ifndef RANDOM_DICE_H
#define RANDOM_DICE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* As in shaders/stir.glsl. */
uint32_t stir(uint32_t a, uint32_t b);

void seed_dice(uint32_t seed);
uint32_t roll(void);
uint32_t below(uint32_t limit);
/* Both ends included. */
uint32_t between(uint32_t least, uint32_t most);
bool one_in(uint32_t chances);

/* Fills memory with words that have only the bits of `mask`. */
void fill_with_words(void *memory, size_t size, uint32_t mask);

#endif
