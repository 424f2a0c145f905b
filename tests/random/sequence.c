#include "sequence.h"

#include "mistakes.h"
#include "os/os.h"

#include <string.h>

#define SHRINKING_NS ((uint64_t)120 * 1000 * 1000 * 1000)

typedef enum step_sort { ON_DEVICE_THREAD, ON_ANY_THREAD, RECORDING, MISTAKE } step_sort;

typedef struct step_kind {
    void (*run)(void);
    uint32_t weight;
    step_sort sort;
} step_kind;

static const step_kind kinds[] = {
    {draw_meshes, 40, RECORDING},
    {draw_with, 16, RECORDING},
    {draw_indirect, 6, RECORDING},
    {record_bundle, 4, ON_ANY_THREAD},
    {draw_bundle, 12, RECORDING},
    {write_bundle, 5, ON_ANY_THREAD},
    {change_state, 12, ON_DEVICE_THREAD},
    {dispatch, 10, ON_DEVICE_THREAD},
    {begin_pass, 5, ON_DEVICE_THREAD},
    {end_pass, 8, ON_DEVICE_THREAD},
    {fork_pass, 4, ON_DEVICE_THREAD},
    {toggle_query, 3, ON_DEVICE_THREAD},
    {toggle_pass_group, 2, ON_DEVICE_THREAD},
    {create_buffer, 1, ON_ANY_THREAD},
    {write_buffer, 6, ON_ANY_THREAD},
    {copy_buffer, 4, ON_DEVICE_THREAD},
    {read_buffer, 2, ON_DEVICE_THREAD},
    {create_mesh, 10, ON_ANY_THREAD},
    {write_vertices, 5, ON_ANY_THREAD},
    {write_indices, 4, ON_ANY_THREAD},
    {create_texture, 8, ON_ANY_THREAD},
    {create_view, 3, ON_ANY_THREAD},
    {write_texture, 6, ON_ANY_THREAD},
    {stream_texture, 1, ON_DEVICE_THREAD},
    {copy_texture, 6, ON_DEVICE_THREAD},
    {read_texture, 3, ON_DEVICE_THREAD},
    {lock_texture, 2, ON_DEVICE_THREAD},
    {finalize_texture, 3, ON_DEVICE_THREAD},
    {generate_mips, 1, ON_ANY_THREAD},
    {settle_readback, 2, ON_DEVICE_THREAD},
    {destroy_object, 12, ON_DEVICE_THREAD},
    {destroy_pipeline, 1, ON_ANY_THREAD},
    {end_frame, 3, ON_DEVICE_THREAD},
    {poll_or_finish, 1, ON_DEVICE_THREAD},
    {toggle_group, 1, ON_DEVICE_THREAD},
    {use_bad_handles, 4, MISTAKE},
    {bind_bad_handles, 4, MISTAKE},
    {describe_badly, 8, MISTAKE},
    {transfer_badly, 8, MISTAKE},
    {record_badly, 12, MISTAKE},
    {call_out_of_order, 12, MISTAKE},
    {call_from_another_thread, 1, MISTAKE},
    {lose_device, 1, MISTAKE},
};

/* Each sequence does without some kinds of step and favours others, which reaches rarer states. */
static uint32_t choose_weights(uint32_t weights[], bool with_mistakes) {
    static const uint32_t factors[] = {0, 1, 1, 4};
    uint32_t total = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        uint32_t factor = factors[between(kinds[i].run == draw_meshes, COUNT_OF(factors) - 1)];
        weights[i] = kinds[i].sort == MISTAKE && !with_mistakes ? 0 : kinds[i].weight * factor;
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
    uint32_t threads_share = below(4);
    for (uint32_t left = between(MOST_STEPS / 8, MOST_STEPS); left > 0; left--) {
        size_t chosen = 0;
        for (uint32_t lot = below(total); lot >= weights[chosen]; chosen++) {
            lot -= weights[chosen];
        }
        step_sort sort = kinds[chosen].sort;
        bool elsewhere = (sort == ON_ANY_THREAD || sort == RECORDING) && below(4) < threads_share;
        to->steps[to->count++] = (step){kinds[chosen].run, roll(), elsewhere, sort == RECORDING};
    }
    /* The last on a device is cut off, with whatever it has open. */
    bool last = device_number(seed + 1) != device_number(seed);
    to->steps[to->count++] =
        (step){last ? call_without_device : end_sequence, roll(), false, false};
}

static void (*running_elsewhere)(void);

static void be_elsewhere(void *unused) {
    (void)unused;
    say("on another thread:");
    model.elsewhere = true;
    running_elsewhere();
    model.elsewhere = false;
    say("on the device thread:");
}

void run_elsewhere(void (*run)(void)) {
    running_elsewhere = run;
    gso_thread thread = {.run = be_elsewhere};
    if (gso_thread_start(&thread)) {
        gso_thread_join(&thread);
    } else {
        fail("cannot start a thread");
    }
}

static void run_step(const step *next) {
    start_bystanders();
    if (!next->elsewhere) {
        next->run();
        return;
    }
    if (next->records) {
        some_pass(RENDERS);
    }
    run_elsewhere(next->run);
}

size_t run_steps(const step *steps, size_t count) {
    for (size_t i = 0; i < count; i++) {
        seed_dice(steps[i].seed);
        if (open_device()) {
            run_step(&steps[i]);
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
