/*
 * Cases. Each registers itself and runs on a device of its own, made with `debug`. Shutting that
 * device down frees whatever the case made. Any error that the case did not expect fails it, and so
 * does reaching its end without a single EXPECT: a case that cannot run must say so with SKIP.
 */
#ifndef HARNESS_CASE_H
#define HARNESS_CASE_H

#include "never_returns.h"

#include <gesso/gesso.h>

typedef struct test_case {
    const char *name; /* "group/name" */
    void (*run)(void);
    gesso_desc device;
    bool no_device;
} test_case;

void register_case(const test_case *entry);

#define DEFINE_CASE(group, title, ...) \
    static void group##_##title##_case(void); \
    GESSO_BEFORE_MAIN(group##_##title##_register) { \
        register_case( \
            &(test_case){.name = #group "/" #title, .run = group##_##title##_case, __VA_ARGS__}); \
    } \
    static void group##_##title##_case(void)

/* CASE(meshes, strips_restart) { ... } */
#define CASE(group, title) DEFINE_CASE(group, title, .no_device = false)

/* With fields of gesso_desc: CASE_WITH(frames, one_in_flight, .frames_in_flight = 1) { ... } */
#define CASE_WITH(group, title, ...) DEFINE_CASE(group, title, .device = {__VA_ARGS__})

#define CASE_WITHOUT_DEVICE(group, title) DEFINE_CASE(group, title, .no_device = true)

/*
 * Ends the case as skipped, unless it has failed already. The reason says what is missing:
 * SKIP("the device has no compressed format"). Only on the case's own thread.
 */
#define SKIP(...) skip_case(__VA_ARGS__)
NEVER_RETURNS void skip_case(const char *format, ...) GESSO_PRINTF(1, 2);

/* What the runner's options ask of every device: `minimum_caps` and `feature_level`. */
extern gesso_desc device_limits;

/* If set, it is told of each device that start_device has made. */
extern void (*device_watcher)(const gesso_desc *desc);

/* Replaces the device, if there is one, with a new debug device. Ends the case if it cannot. */
void start_device(gesso_desc desc);

/* Zeroed memory that lasts until the case ends. Only on the case's own thread. */
void *scratch(size_t size);

/* Skips the case in a browser. One that opens a part for a thread calls this before it does. */
void skip_without_threads(void);

/* As gso_thread_start, after skip_without_threads. It ends the case if it fails. */
struct gso_thread;
void start_thread(struct gso_thread *thread);

/* Runs `run(argument)` on a new thread, and waits for it. */
void run_on_thread(void (*run)(void *argument), void *argument);

/* The same, but a system with no threads runs it on this one. */
void run_on_thread_if_any(void (*run)(void *argument), void *argument);

#endif
