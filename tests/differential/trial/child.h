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
/* The child is a copy of this process that calls `serve`, and ends. */
bool fork_child(child *started, void (*serve)(FILE *input, FILE *output));
/* Closes its input, and waits for it to end. True if it did so with success. */
bool finish_child(child *subject);
void kill_child(child *subject);

/* Reads up to a line that starts with a word of protocol.h, past whatever a driver prints. */
bool read_answer(child *subject, char *line, int capacity);
bool starts_with(const char *text, const char *start);

/* From now, the child is killed when so many seconds have passed; with 0, it is not. */
void limit_time(const child *subject, unsigned seconds);
bool ran_out_of_time(void);
#endif
