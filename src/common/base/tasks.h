/*
 * Slow calls that the API allows on any thread, run on threads of Gesso's own. Those exist only
 * while there is work for them. All these functions are for the device thread.
 */
#ifndef GSO_TASKS_H
#define GSO_TASKS_H

#include <stdbool.h>

typedef struct gso_task {
    bool (*run)(void *argument);
    void *argument;

    /* The rest belongs to tasks.c. */
    const char *call;
    enum { GSO_TASK_QUEUED, GSO_TASK_RUNNING, GSO_TASK_FAILED, GSO_TASK_SUCCEEDED } state;
    struct gso_task *previous, *next;
} gso_task;

/* The task stays where it is until it has been finished or cancelled. */
void gso_start_task(gso_task *task, bool (*run)(void *argument), void *argument);
/* Whether gso_finish_task has nothing to wait for. */
bool gso_task_can_finish(const gso_task *task);

/* Both wait for a task that is running, and return its result. Only the first runs a queued one. */
bool gso_finish_task(gso_task *task);
bool gso_cancel_task(gso_task *task);

/* See modules.h. No task is left. */
void gso_tasks_stop(void);

#endif
