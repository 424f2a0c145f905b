#include "common/base/tasks.h"

#include "common/base/error.h"
#include "common/base/memory.h"
#include "os/os.h"

enum { MOST_THREADS = 8 };

typedef struct runner {
    gso_thread thread;
    bool started; /* and not yet joined */
    bool working;
} runner;

/* Guards the queue, the state of each task, and `working`. */
static gso_mutex mutex = GSO_MUTEX_INIT;
static gso_task *first, *last;
static runner runners[MOST_THREADS];

static void take_out(gso_task *task) {
    *(task->previous ? &task->previous->next : &first) = task->next;
    *(task->next ? &task->next->previous : &last) = task->previous;
}

/* The mutex is held before and after. */
static void run_queued(gso_task *task) {
    take_out(task);
    task->state = GSO_TASK_RUNNING;
    gso_mutex_unlock(&mutex);
    const char *call = gso_name_call(task->call);
    bool succeeded = task->run(task->argument);
    gso_name_call(call);
    gso_mutex_lock(&mutex);
    task->state = succeeded ? GSO_TASK_SUCCEEDED : GSO_TASK_FAILED;
}

static void work(void *argument) {
    runner *self = argument;
    gso_mutex_lock(&mutex);
    while (first) {
        run_queued(first);
    }
    self->working = false;
    gso_mutex_unlock(&mutex);
}

static void join(runner *ended) {
    if (ended->started) {
        gso_thread_join(&ended->thread);
        ended->started = false;
    }
}

/* Half of the processors are left to the program. */
static void add_runner(void) {
    uint32_t most = GSO_MIN((gso_processor_count() + 1) / 2, MOST_THREADS);
    for (runner *idle = runners; idle < runners + most; idle++) {
        if (!idle->working) {
            join(idle);
            idle->thread = (gso_thread){.run = work, .argument = idle};
            idle->working = idle->started = gso_thread_start(&idle->thread);
            return;
        }
    }
}

void gso_start_task(gso_task *task, bool (*run)(void *argument), void *argument) {
    gso_mutex_lock(&mutex);
    *task = (gso_task){run, argument, gso_running_call(), GSO_TASK_QUEUED, last, NULL};
    *(last ? &last->next : &first) = task;
    last = task;
    add_runner();
    gso_mutex_unlock(&mutex);
}

/* If the system has refused a thread, the device thread does the work. */
bool gso_task_can_finish(const gso_task *task) {
    gso_mutex_lock(&mutex);
    bool attended = false;
    for (size_t i = 0; i < MOST_THREADS; i++) {
        attended |= runners[i].working;
    }
    bool can = task->state > GSO_TASK_RUNNING || !attended;
    gso_mutex_unlock(&mutex);
    return can;
}

static bool end_task(gso_task *task, void (*end_queued)(gso_task *task)) {
    gso_mutex_lock(&mutex);
    if (task->state == GSO_TASK_QUEUED) {
        end_queued(task);
    }
    while (task->state == GSO_TASK_RUNNING) {
        gso_mutex_unlock(&mutex);
        gso_thread_sleep(GSO_NAP_NS);
        gso_mutex_lock(&mutex);
    }
    bool succeeded = task->state == GSO_TASK_SUCCEEDED;
    gso_mutex_unlock(&mutex);
    return succeeded;
}

bool gso_finish_task(gso_task *task) {
    return end_task(task, run_queued);
}

bool gso_cancel_task(gso_task *task) {
    return end_task(task, take_out);
}

void gso_tasks_stop(void) {
    for (size_t i = 0; i < MOST_THREADS; i++) {
        join(&runners[i]);
    }
}
