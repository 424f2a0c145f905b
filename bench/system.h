/* What the benchmark needs of the system. CMake picks the file that defines it. */
#ifndef BENCH_SYSTEM_H
#define BENCH_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Processor time so far: of every thread and every child that has ended, or of this thread. */
uint64_t system_process_ns(void);
uint64_t system_thread_ns(void);

/* Runs this program, and waits. A NULL ends `arguments`, whose first names it. True on success. */
bool system_run_self(const char *const *arguments);

static inline bool system_run_child(const char *role) {
    return system_run_self((const char *[]){"gesso-bench", "--child", role, NULL});
}

void system_set_variable(const char *name, const char *value);

/* Makes a new, empty folder the current one; and goes back, removing it with all that it holds. */
void system_enter_scratch(void);
void system_leave_scratch(void);

#endif
