/*
 * gl_VertexIndex and gl_InstanceIndex in indirect draws, on an API whose ids leave the bases out.
 * Only the GPU knows the bases, so it copies them from each command into a uniform buffer.
 * gl_DrawID goes the same way, where the API does not number the commands.
 */
#ifndef GSO_INDIRECT_BASES_H
#define GSO_INDIRECT_BASES_H

#include "common/pass/segment.h"

/* Before a render pass: makes room for `count` commands, copies each draw's, and readies them. */
bool gso_reserve_bases(size_t count);
void gso_copy_bases(gso_indirect *indirect);
void gso_ready_bases(void);

void gso_activate_bases(const gso_indirect *indirect, uint32_t command);

/* See modules.h. */
void gso_indirect_bases_collect(uint64_t finished);
void gso_indirect_bases_close(void);
void gso_indirect_bases_stop(void);

#endif
