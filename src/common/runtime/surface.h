/* The controller of surfaces. */
#ifndef GSO_SURFACE_H
#define GSO_SURFACE_H

#include <stdbool.h>

/* Sends the current submission, and shows each surface whose texture has changed. */
bool gso_surfaces_present(void);
void gso_surfaces_shutdown(void);

/* See recovery.c. */
void gso_surfaces_release(void);
bool gso_surfaces_restore(void);

#endif
