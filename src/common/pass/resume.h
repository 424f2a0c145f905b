/*
 * Draws that are like the last, but for their range or a change of state. Most of the last draw's
 * checks and choices stand for them, so they need only what has changed to be recorded.
 */
#ifndef GSO_RESUME_H
#define GSO_RESUME_H

#include "common/pass/pass.h"

/*
 * Adds a draw to the run, which is open or paused, and has the draw's geometry bound. False, with
 * nothing recorded or reported, if the draw must go the long way. The caller marks the geometry.
 */
bool gso_continue_run(gso_pass *pass, const gso_draw *draw, gesso_bytes data);

#endif
