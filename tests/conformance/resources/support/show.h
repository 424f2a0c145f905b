/* Draws that read a resource, for cases about what a draw sees and when. */
#ifndef SUPPORT_SHOW_H
#define SUPPORT_SHOW_H

#include "support/probe.h"

/* Stretches a 2D texture, or an array's first layer, over an area, with the default sampler. */
void show_texture(gesso_pass pass, gesso_rect area, gesso_texture texture);

/* Fills an area with the middle of one face. */
void show_face(gesso_pass pass, gesso_rect area, gesso_texture cube, uint32_t face);

/* Fills an area with the product of two storage buffers' first gesso_color, one for each stage. */
void show_storage(gesso_pass pass, gesso_rect area, gesso_buffer_range vertex,
                  gesso_buffer_range fragment);

/* Writes one colour to all of the top level of an RGBA8 texture. */
bool write_color(gesso_texture texture, rgba color);

#endif
