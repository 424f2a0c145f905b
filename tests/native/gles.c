/* What OpenGL ES does in its own way. */
#include "gl_support.h"
