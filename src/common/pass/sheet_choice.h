/*
 * Draws are recorded as if every per_draw texture had its copy in a sheet. Only when the pass runs
 * is it known which copies would merge draws, and which of those there is memory for.
 */
#ifndef GSO_SHEET_CHOICE_H
#define GSO_SHEET_CHOICE_H

#include "common/pass/segment.h"

/*
 * Makes the copies that merge draws, and rewrites the segment so that a draw whose texture has no
 * copy samples that texture itself. It comes before the segment is uploaded.
 */
bool gso_choose_sheets(gso_segment *segment);

#endif
