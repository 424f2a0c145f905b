/* Where values lie in memory: std140 in the uniform block and the attributes, and std430 elsewhere.
 */
#ifndef DIFFERENTIAL_LAYOUT_H
#define DIFFERENTIAL_LAYOUT_H

#include "program.h"

/* Fills in the offset of each cell from the start of the member's block, in bytes. */
void find_offsets(const program *subject, const variable *member, uint32_t offsets[MAX_CELLS]);
uint32_t block_size(const program *subject, block which);
void fill_block(const program *subject, block which, uint32_t run, block_data *data);

#endif
