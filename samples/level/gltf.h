/* Lets the class "model" name glTF files, by joining gesso::scene to gesso::asset. */
#ifndef LEVEL_GLTF_H
#define LEVEL_GLTF_H

#include <gesso/renderer.h>

void gltf_start(void);
void gltf_stop(void);

/* A renderable to subscribe last. It draws all the frame's models at once, merged and sorted. */
void gltf_draw_gathered(void *self, const gesso_slice *slice);

#endif
