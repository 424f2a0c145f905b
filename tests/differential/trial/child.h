/* Other processes. */
#ifndef DIFFERENTIAL_CHILD_H
#define DIFFERENTIAL_CHILD_H

#include <stdbool.h>
#include <stdio.h>
#include <sys/types.h>

typedef struct child {
    pid_t id; /* 0 while none runs */
    FILE *input, *output;
} child;

/* `arguments` ends with NULL. With `merge_errors`, its output holds its errors too. */
bool start_child(child *started, const char *const *arguments, bool merge_errors);
/* Closes its input, and waits for it to end. True if it did so with success. */
bool finish_child(child *subject);
void kill_child(child *subject);

/* From now, the child is killed when so many seconds have passed; with 0, it is not. */
void limit_time(const child *subject, unsigned seconds);
bool ran_out_of_time(void);
/* The same for this process. */
void limit_own_time(unsigned seconds);

#endif
