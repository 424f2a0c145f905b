/* Lists of steps: made from seeds, run, and shrunk. */
#ifndef RANDOM_SEQUENCE_H
#define RANDOM_SEQUENCE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_SEEDS_A_DEVICE = 200, MOST_STEPS = 160 };

typedef struct step {
    void (*run)(void);
    uint32_t seed;  /* of its own choices, so that they do not depend on the steps before it */
    bool elsewhere; /* than on the device thread */
    bool records;   /* so the device thread must first begin a pass for it */
} step;

/* All that one device is asked to do. */
typedef struct history {
    step steps[MOST_SEEDS_A_DEVICE * (MOST_STEPS + 1)];
    size_t count;
} history;

/* Seeds with the same number share a device. */
uint32_t device_number(uint32_t seed);

void append_sequence(history *to, uint32_t seed);

/* Goes on with the present device, or makes one. Returns how many steps passed. */
size_t run_steps(const step *steps, size_t count);

/* Runs the steps on a device of their own. Returns true if they fail. */
bool fails_alone(const step *steps, size_t count, bool printing);

/* Leaves out as many steps as it can in two minutes, while the rest still fail. */
void shrink(history *failing);

#endif
