/* What both ways of drawing share: the target, frames in flight, fixed state and uniform blocks. */
#ifndef BENCH_RAW_GL_FRAMES_H
#define BENCH_RAW_GL_FRAMES_H

#include "raw/baseline.h"
#include "resources.h"

void frames_open(const scene *work, const char *adapter);

/* Waits for the oldest frame, and clears. Returns the part of each ring that is now free. */
uint32_t frames_begin(void);
void frames_end(void);

void bind_pipeline(const scene_pipeline *next, const GLuint programs[SHADING_COUNT]);

/* Sets the scissor and the uniforms of a draw that has its own. */
void bind_state(uint32_t draw);

#endif
