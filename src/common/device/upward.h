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

/* Runs what open passes have recorded, if a transfer must come after it. Either may be NULL. */
bool gso_order_transfer(gso_object *written, gso_object *read);

/* gesso_draw does not look up the mesh that it drew last, so it must be told of a destroy. */
void gso_queue_forget_meshes(void);

/* ---- runtime/modules.c ---- */

/* Lets every module take back what the submissions up to `finished` have used. */
void gso_modules_collect(uint64_t finished);

#endif
