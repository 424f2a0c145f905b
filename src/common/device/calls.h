/*
 * The start and end of the public calls that any thread can make. Shutdown waits for those that
 * have begun on other threads, and the objects that such a call works on outlast it, whoever
 * destroys them meanwhile.
 */
#ifndef GSO_CALLS_H
#define GSO_CALLS_H

#include "common/device/objects.h"

/* After false there is nothing to end. Only the device thread is told of a lost device. */
bool gso_begin_call(const char *call);
bool gso_begin_even_if_lost(const char *call);

/* They return `result`, and the id of the handle to `created`, which is 0 for NULL. */
bool gso_end_call(bool result);
uint64_t gso_end_creation(const void *created);

/* As gso_resolve, for an object that must outlast the call. */
void *gso_resolve_for_call(const gso_class *class, uint64_t id);
/* Makes an object outlast the call. The caller holds gso_lock. */
void gso_keep_for_call(gso_object *object);

/* All of a gesso_*_destroy. */
void gso_destroy(const char *call, const gso_class *class, uint64_t id);
/* On the device thread: releases an object, and paces the memory that this will give back. */
void gso_release_and_pace(gso_object *object);

/*
 * Releases the objects that other threads have destroyed. They leave that to the device thread,
 * which does it between calls, so that nothing is freed under one of its own.
 */
void gso_release_destroyed(void);

/* Rises whenever a draw that repeats the one before it must be checked again even so. Never 0. */
extern _Atomic uint64_t gso_interruptions;

static inline void gso_interrupt_draws(void) {
    atomic_fetch_add_explicit(&gso_interruptions, 1, memory_order_release);
}

/*
 * Rises whenever the commands that were recorded for a draw may no longer be right: meshes have
 * moved, a shader has new code, or the device is another.
 */
extern _Atomic uint64_t gso_rearrangements;

/* Other threads' calls are taken between these two. The second waits for those that have begun. */
void gso_admit_calls(void);
void gso_refuse_calls(void);

#endif
