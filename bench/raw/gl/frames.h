/* What both ways of drawing share: targets, frames in flight, fixed state and what is streamed. */
#ifndef BENCH_RAW_GL_FRAMES_H
#define BENCH_RAW_GL_FRAMES_H

#include "raw/baseline.h"
#include "resources.h"

void frames_open(const scene *work, const char *adapter);

void bind_pipeline(const scene_pipeline *next, const GLuint programs[SHADING_COUNT]);
void bind_uniforms(const scene_constants *uniforms);

/* Sends a streamed pass's vertices, and points `vertex_array` at them. */
void stream_vertices(const scene_pass *pass, GLuint vertex_array);

#endif
