/* Running recorded passes on the backend. */
#ifndef GSO_REPLAY_H
#define GSO_REPLAY_H

#include "common/pass/pass.h"

/* Runs the pass's segments before `stop`, and gives them back. With NULL, this is its end. */
bool gso_replay(gso_pass *pass, gso_segment *stop);

/* Closes the groups that the pass has open, at its end or at shutdown. */
void gso_replay_close_groups(gso_pass *pass);

/* Once the queue is as it should be: sends what has run, if it holds much memory. */
bool gso_replay_settle(void);

#endif
