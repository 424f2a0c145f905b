/* The controller of surfaces. */
#ifndef GSO_SURFACE_H
#define GSO_SURFACE_H

#include <stdbool.h>

/* Sends the current submission, and shows each surface whose texture has changed. */
bool gso_surfaces_present(void);

/* See modules.h. */
bool gso_surfaces_open(void);
void gso_surfaces_close(void);
void gso_surfaces_stop(void);

#endif
