/* What is done on the compiler's behalf: reading files and running vkd3d-compiler. */
#ifndef GSO_SHADERC_HOST_H
#define GSO_SHADERC_HOST_H

#include "shaderc/compiler.h"

/* The context of both callbacks. Free `bytes` at the end. */
typedef struct gso_host {
    const char *dxbc_compiler;
    char *bytes; /* those given last */
    char problem[400];
} gso_host;

gso_read_callback gso_host_read;
gso_dxbc_callback gso_host_assemble;

#endif
