/*
 * Before Mesa 25, lavapipe resolves to a texture's first image, in the texture's own format,
 * whatever the view says. There any other resolve goes to a stand-in, which is then copied.
 */
#ifndef GSO_VK_RESOLVE_H
#define GSO_VK_RESOLVE_H

#include "context.h"

/* Before a pass: the view that `target` must resolve to, ready as an attachment. */
const gso_view *gso_vk_begin_resolve(const gso_color_target *target);
/* After it. */
void gso_vk_end_resolve(const gso_color_target *target);

void gso_vk_destroy_stand_ins(gso_view *view);

#endif
