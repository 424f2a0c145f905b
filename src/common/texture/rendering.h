/*
 * Every render pass reaches the backend through here. Where the device cannot run one as it is
 * asked, it is given another: stand-ins take the place of attachments that it cannot draw to, and
 * covers draw the clears and resolves that it would get wrong.
 */
#ifndef GSO_RENDERING_H
#define GSO_RENDERING_H

#include "common/seam/backend.h"

/* A pass with one attachment, which is cleared to zero if `load` says so. */
gso_render_pass gso_pass_to(gso_view *view, gesso_load load);

/* The attachments are ready as such. `given` is filled in, and must be kept for the end. */
bool gso_begin_rendering(const gso_render_pass *asked, gso_render_pass *given);
bool gso_end_rendering(const gso_render_pass *asked, const gso_render_pass *given);

/*
 * Between attachment views, after a pass. Depth is always resolved so: Direct3D has no other way,
 * and OpenGL's leaves the result to the driver.
 */
bool gso_draw_resolve(const gso_view *samples, gso_view *target);

#endif
