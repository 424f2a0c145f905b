/* Frames, their statistics, and debug groups. */
#ifndef GSO_FRAMES_H
#define GSO_FRAMES_H

#include <stdbool.h>
#include <stdint.h>

enum { GSO_MAX_GROUP_DEPTH = 16 };

void gso_frames_init(void);
/* On a new device, whose submissions count from the start. */
void gso_frames_restart(void);
void gso_frames_shutdown(void);

/* Check and count the nesting of groups, around passes or inside one. */
bool gso_open_group(uint32_t *depth, const char *name);
bool gso_close_group(uint32_t *depth);

#endif
