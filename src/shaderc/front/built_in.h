/* The GLSL files of include/gesso. They are built in, so no build or game has to find them. */
#ifndef GSO_SHADERC_BUILT_IN_H
#define GSO_SHADERC_BUILT_IN_H

#include <gesso/base.h>

typedef struct gso_built_in {
    const char *name; /* as it is included, such as "gesso/model.glsl" */
    gesso_bytes text;
} gso_built_in;

/* CMake writes this list. It ends with a NULL name. */
extern const gso_built_in gso_built_ins[];

#endif
