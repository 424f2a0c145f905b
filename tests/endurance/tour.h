/* A small program that uses every kind of object, and goes on whatever fails. */
#ifndef ENDURANCE_TOUR_H
#define ENDURANCE_TOUR_H

#include "harness/harness.h"

enum { TOUR_TEXTURES = 4 };

typedef struct tour {
    gesso_texture target, depth;
    gesso_texture textures[TOUR_TEXTURES]; /* given with their data, locked, streamed and a view */
    gesso_texture viewed;
    gesso_sampler sampler;
    gesso_shader shader, corner_shader;
    gesso_pipeline pipeline, corner_pipeline;
    gesso_mesh square, large, layout;
    gesso_buffer corners;
    gesso_query query;
    gesso_bundle row; /* the third */
} tour;

tour tour_open(void);

/* Draws a frame and reads it back. Returns whether the picture is right. */
bool tour_frame(const tour *made);

void tour_close(const tour *made);

/* All three. */
bool tour_run(void);

#endif
