/* Shader text, and files in a folder that is removed when the runner ends. */
#ifndef RUN_TIME_FILES_H
#define RUN_TIME_FILES_H

#include "harness/harness.h"

#include <gesso/reload.h>

/* Four lines, which cover the target and leave the fragment stage open. */
#define COVER \
    "#pragma gesso vertex\n" \
    "void main() { gl_Position = vec4(ivec2(gl_VertexIndex) >> ivec2(0, 1) & 1, 0, 0) * 4 + " \
    "vec4(-1, -1, 0, 1); }\n" \
    "#pragma gesso fragment\n" \
    "layout(location = 0) out vec4 color;\n"
/* The colour is on line 5. */
#define FILL(color) COVER "void main() { color = vec4(" color "); }\n"

/* The path lasts until the case ends. */
const char *path_of(const char *name);
const char *save(const char *name, const char *text);

gesso_shader shader_from(const char *source);
gesso_pipeline pipeline_of(gesso_shader shader);
picture cover_with(gesso_pipeline pipeline);

#endif
