/* What the calls of fast_paths.c go on to when they cannot take their short way. */
#ifndef GSO_FAST_PATHS_H
#define GSO_FAST_PATHS_H

#include "common/pass/pass.h"

/* draw.c. The second is for a pass that nothing has interrupted, but whose run has refused. */
void gso_draw_checked(gesso_pass handle, gesso_mesh mesh, gesso_bytes data);
void gso_draw_after_run(gso_pass *pass, gesso_mesh mesh, gesso_bytes data);

/* state.c */
void gso_activate_pipeline_checked(gesso_pass pass, gesso_pipeline pipeline);
void gso_activate_texture_checked(gesso_pass pass, uint32_t slot, gesso_texture texture,
                                  gesso_sampler sampler);

#endif
