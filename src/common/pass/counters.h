/*
 * Indirect draws whose number of commands is in a buffer. Where the API cannot read it, or each
 * command is a draw of its own, the commands are copied and a dispatch empties those past it.
 */
#ifndef GSO_COUNTERS_H
#define GSO_COUNTERS_H

#include "common/pass/pass.h"

/* Just before the draw is recorded. */
void gso_record_counter(gso_pass *pass, gso_buffer_span counter, gso_indirect *draw);

/* Before a render pass is prepared: the copies of the last one have been drawn. */
void gso_restart_counters(void);
/* These take a GSO_OP_COUNTER, which its draw follows. The second is for a `counted` draw. */
bool gso_prepare_counter(gso_command *command);
void gso_run_counter(const gso_command *command);

/* See modules.h. */
void gso_counters_stop(void);

#endif
