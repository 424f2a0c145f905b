/* A renderer's frames, as sliced drawing and the registry need them. */
#ifndef GSO_SCENE_RENDERER_H
#define GSO_SCENE_RENDERER_H

#include "scene/subscribers.h"

typedef struct gso_renderer gso_renderer;

/* Each reports under `call`. */
bool gso_renderer_subscribe(const char *call, gesso_renderer handle, gso_subscriber who);
void gso_renderer_unsubscribe(const char *call, gesso_renderer handle, gso_subscriber who);
bool gso_renderer_has_subscribed(const char *call, gesso_renderer handle, gso_subscriber who);

/* Unsubscribes from every renderer. */
void gso_renderers_forget(gso_subscriber who);

/* Fixes who is in the frame, for all its slices. NULL, reported, if there can be no frame. */
gso_renderer *gso_frame_begin(const char *call, gesso_renderer handle, const gesso_frame *frame);

/* `slice` has its pass, place, size and frame; the rest is filled in. */
void gso_frame_draw(gso_renderer *renderer, gesso_slice slice);

void gso_frame_end(gso_renderer *renderer);

#endif
