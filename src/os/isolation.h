/* For code that must not depend on its caller's stack or locale. */
#ifndef GSO_OS_ISOLATION_H
#define GSO_OS_ISOLATION_H

#include <stdbool.h>
#include <stddef.h>

/*
 * Calls `run` on a new thread, in the C locale, and waits for it. Of the stack, only what is used
 * takes memory. Returns false, without the call, if there can be no such thread.
 */
bool gso_run_isolated(void (*run)(void *argument), void *argument, size_t stack_bytes);

#endif
