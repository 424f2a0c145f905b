/* What is done on the compiler's behalf: reading files, and running the tools for DXBC and WGSL. */
#ifndef GSO_SHADERC_HOST_H
#define GSO_SHADERC_HOST_H

#include "shaderc/compiler.h"
#include "shaderc/dxbc/dxbc.h"

/* The context of the callbacks. Set the paths that are needed, and leave the rest zero. */
typedef struct gso_host {
    const char *dxbc_compiler; /* d3dcompiler_47.dll */
    const char *dxbc_server;   /* gesso-dxbc-server.exe, if it is not beside the DLL */
    const char *tint;          /* NULL for that in GESSO_TINT, or else in PATH */
    gso_dxbc_compiler *opened; /* on first use */
    char *bytes;               /* of the file that was read last, or what Tint wrote */
    gso_problem problem;
} gso_host;

gso_read_callback gso_host_read;
/* For HLSL that is refused, it returns "(LINE,COLUMNS): error X1234: text". */
gso_dxbc_callback gso_host_assemble;
/* For SPIR-V that is refused, it returns all that Tint said. */
gso_wgsl_callback gso_host_translate;

/* NULL if `dxbc_compiler` looks like Microsoft's DLL, and otherwise what is wrong with it. */
const char *gso_host_check_compiler(gso_host *host);

/* Frees what the callbacks gave, and ends Wine if they started it. */
void gso_host_release(gso_host *host);

#endif
