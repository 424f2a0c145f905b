/*
 * Which segment a pass records into. It is the last of its chain, except in an any_order pass,
 * which keeps one open for each pipeline.
 */
#ifndef GSO_CHAIN_H
#define GSO_CHAIN_H

#include "common/pass/pass.h"

/* Goes on in a new segment, put in at `link`. */
bool gso_chain_after(gso_pass *pass, gso_segment **link);

/* Goes on in a new segment, so that nothing later is recorded before this point. */
bool gso_chain_break(gso_pass *pass);

/* Moves to a segment that can take a draw with the active pipeline. */
bool gso_chain_choose(gso_pass *pass);

#endif
