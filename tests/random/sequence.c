#include "sequence.h"

#include "mistakes.h"
#include "os/os.h"

#include <string.h>

#define SHRINKING_NS ((uint64_t)120 * 1000 * 1000 * 1000)

typedef struct step_kind {
    void (*run)(void);
    uint32_t weight;
    bool mistake;
} step_kind;

static const step_kind kinds[] = {
    {draw_meshes, 40, false},
    {draw_with, 16, false},
    {draw_indirect, 6, false},
    {change_state, 12, false},
    {dispatch, 10, false},
    {begin_pass, 5, false},
    {end_pass, 8, false},
    {fork_pass, 4, false},
    {toggle_query, 3, false},
    {toggle_pass_group, 2, false},
    {create_buffer, 1, false},
    {write_buffer, 6, false},
    {copy_buffer, 4, false},
    {read_buffer, 2, false},
    {create_mesh, 10, false},
    {write_vertices, 5, false},
    {write_indices, 4, false},
    {create_texture, 8, false},
    {create_view, 3, false},
    {write_texture, 6, false},
    {stream_texture, 1, false},
    {copy_texture, 6, false},
    {read_texture, 3, false},
    {lock_texture, 2, false},
    {finalize_texture, 3, false},
    {generate_mips, 1, false},
    {settle_readback, 2, false},
    {destroy_object, 12, false},
    {destroy_pipeline, 1, false},
    {end_frame, 3, false},
    {poll_or_finish, 1, false},
    {toggle_group, 1, false},
    {use_bad_handles, 4, true},
    {bind_bad_handles, 4, true},
    {describe_badly, 8, true},
    {transfer_badly, 8, true},
    {record_badly, 12, true},
    {call_out_of_order, 12, true},
    {call_from_another_thread, 1, true},
    {lose_device, 1, true},
};

/* Each sequence does without some kinds of step and favours others, which reaches rarer states. */
static uint32_t choose_weights(uint32_t weights[], bool with_mistakes) {
    static const uint32_t factors[] = {0, 1, 1, 4};
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        uint32_t factor = factors[between(kinds[i].run == draw_meshes, COUNT_OF(factors) - 1)];
        weights[i] = kinds[i].mistake && !with_mistakes ? 0 : kinds[i].weight * factor;
        total += weights[i];
    }
    return total;
}

/* A new device is slow to start, but even a short run should meet several. */
uint32_t device_number(uint32_t seed) {
    enum { FEW_SEEDS = 25, FIRST_SEEDS = 16 * FEW_SEEDS };
    if (seed < FIRST_SEEDS) {
        return seed / FEW_SEEDS;
    }
    return FIRST_SEEDS / FEW_SEEDS + (seed - FIRST_SEEDS) / MOST_SEEDS_A_DEVICE;
}

void append_sequence(history *to, uint32_t seed) {
    seed_dice(seed);
    uint32_t weights[COUNT_OF(kinds)];
    uint32_t total = choose_weights(weights, seed % 2);
    for (uint32_t left = between(MOST_STEPS / 8, MOST_STEPS); left > 0; left--) {
        size_t chosen = 0;
        for (uint32_t lot = below(total); lot >= weights[chosen]; chosen++) {
            lot -= weights[chosen];
        }
        to->steps[to->count++] = (step){kinds[chosen].run, roll()};
    }
    /* The last on a device is cut off, with whatever it has open. */
    bool last = device_number(seed + 1) != device_number(seed);
    to->steps[to->count++] = (step){last ? call_without_device : end_sequence, roll()};
}

size_t run_steps(const step *steps, size_t count) {
    for (size_t i = 0; i < count; i++) {
        seed_dice(steps[i].seed);
        if (open_device()) {
            steps[i].run();
        }
        if (first_failure()) {
            return i;
        }
    }
    return count;
}

static size_t steps_passed_alone(const step *steps, size_t count, bool printing) {
    shut_down();
    begin_verdict(printing);
    return run_steps(steps, count);
}

bool fails_alone(const step *steps, size_t count, bool printing) {
    return steps_passed_alone(steps, count, printing) < count;
}

/* Keeps the shorter list if it fails too. The last step, which found the fault, always stays. */
static bool try_without(history *failing, size_t first, size_t count) {
    static history shorter;
    shorter.count = failing->count - count;
    memcpy(shorter.steps, failing->steps, first * sizeof(step));
    memcpy(shorter.steps + first, failing->steps + first + count,
           (shorter.count - first) * sizeof(step));
    size_t passed = steps_passed_alone(shorter.steps, shorter.count, false);
    if (passed == shorter.count) {
        return false;
    }
    shorter.count = passed + 1;
    *failing = shorter;
    return true;
}

/* Tries without each run of `length` steps. Returns true if any could go. */
static bool sweep(history *failing, size_t length, uint64_t deadline) {
    bool shrunk = false;
    for (size_t first = 0; first + 1 < failing->count && gso_clock_ns() < deadline;) {
        size_t rest = failing->count - 1 - first;
        if (try_without(failing, first, length < rest ? length : rest)) {
            shrunk = true;
        } else {
            first += length;
        }
    }
    return shrunk;
}

void shrink(history *failing) {
    uint64_t deadline = gso_clock_ns() + SHRINKING_NS;
    for (size_t length = failing->count / 2; length > 1; length /= 2) {
        sweep(failing, length, deadline);
    }
    while (sweep(failing, 1, deadline)) {
    }
}
