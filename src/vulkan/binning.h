/*
 * lavapipe bins a whole pass before it rasterises any of it, and takes some 30 KB of heap for each
 * change of fragment state on the way. Those megabytes miss the cache, and glibc returns them to
 * the system after each frame only to fault them in again. A timestamp makes it rasterise what it
 * has, so one is written every few changes. That halves the time of a frame that changes state on
 * every draw.
 */
#ifndef GSO_VK_BINNING_H
#define GSO_VK_BINNING_H

enum { GSO_VK_CHANGES_IN_A_BIN = 48 };

/* Before a render pass begins. */
void gso_vk_prepare_binning(void);
/* Before a draw whose fragment state differs from the last one's, if gso_vk.bins_whole_passes. */
void gso_vk_count_state_change(void);
void gso_vk_stop_binning(void);

#endif
