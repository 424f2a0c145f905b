/* Runs gesso-dxbc-server.exe in a Wine of its own, which shares nothing with the user's. */
#ifndef GSO_SHADERC_WINE_H
#define GSO_SHADERC_WINE_H

#include "shaderc/dxbc/dxbc.h"

#include <sys/types.h>

typedef struct gso_wine {
    pid_t process; /* 0 while none runs */
    int socket;    /* joined to its input and output; unlike a pipe, it need not raise SIGPIPE */
} gso_wine;

/* Returns once the server has begun its first reply. */
bool gso_wine_start(gso_wine *wine, const char *server, const char *library, gso_problem *problem);

/* Waits for the server to end, if it runs. */
void gso_wine_stop(gso_wine *wine);

#endif
