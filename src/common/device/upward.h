/*
 * The only functions that are called from a layer below their own; scripts/check-layers allows
 * these and no others. A transfer takes effect in program order, so it has to reach the passes that
 * are still open, and a finished submission frees things in every layer.
 */
#ifndef GSO_UPWARD_H
#define GSO_UPWARD_H

#include "common/device/objects.h"

/* ---- pass/queue.c ---- */

bool gso_queue_is_empty(void);
bool gso_check_no_passes(void);

/*
 * Runs what open passes have recorded up to an epoch, for a transfer of `object`. Where a pass has
 * been forked and that cannot be done, it sets `blocked` instead of failing, unless that is NULL.
 */
bool gso_run_passes_to(uint64_t epoch, const gso_object *object, bool *blocked);

/* ---- runtime/modules.c ---- */

/* Lets every module take back what the submissions up to `finished` have used. */
void gso_modules_collect(uint64_t finished);

#endif
