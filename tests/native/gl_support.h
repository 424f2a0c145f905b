/* What the cases for OpenGL and OpenGL ES share. */
#ifndef NATIVE_GL_SUPPORT_H
#define NATIVE_GL_SUPPORT_H

#include "harness/harness.h"

#include <gesso/native_gl.h>
#include <glad/gl.h>

/* The program's own functions, which load_gl finds in the device's context. */
extern GladGLContext gl;

void load_gl(void);
bool is_es(void);

#endif
