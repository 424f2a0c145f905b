/*
 * Without a multi-draw, each change of mesh in a batch is another API draw. Where a batch's draws
 * may run in any order, those of each mesh are put together and become one.
 */
#ifndef GSO_GROUPING_H
#define GSO_GROUPING_H

#include "common/pass/segment.h"

/* Before the segment is uploaded. */
bool gso_group_by_mesh(gso_segment *segment);

#endif
