/* Frames, their statistics, and the debug groups around passes. */
#ifndef GSO_FRAMES_H
#define GSO_FRAMES_H

/* Before a device's last submission: ends the API's open groups, and the transient ranges. */
void gso_cut_frame_short(void);

/* See modules.h. */
void gso_frames_close(void);
void gso_frames_stop(void);

#endif
