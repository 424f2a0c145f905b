/*
 * Exclusive storage: the images that a shader has, and the buffers that it writes. Nothing else can
 * use one at the same time. A render pass has no barriers, so all the draws of a segment have the
 * same exclusive storage, or none, and the pass is split between segments that differ in it.
 */
#ifndef GSO_EXCLUSIVE_H
#define GSO_EXCLUSIVE_H

#include "common/pass/geometry.h"

/* For a draw or dispatch of the active pipeline, whose slots are known to fit. */
bool gso_check_exclusive_storage(const gso_pass *pass, const gso_supply *supply);

/* Whether the pass's segment can take a draw of `shader`, or with NULL a bundle. */
bool gso_segment_admits(const gso_pass *pass, const gso_shader *shader);

/* For each segment of a render pass in turn, from a `last_drawn` of NULL: it needs no split. */
bool gso_joins_stretch(const gso_segment *segment, const gso_segment **last_drawn);

#endif
