/*
 * Building pipelines ahead of their draws. In the background, the slow part runs on a task or on
 * the driver's threads, and the device thread does the rest between frames.
 */
#ifndef GSO_WARMING_H
#define GSO_WARMING_H

/* The first takes about two milliseconds at most, unless one step takes more. */
void gso_advance_warming(void);
void gso_finish_warming(void);

/* See modules.h. After a close, what was being built starts again. */
void gso_warming_close(void);
void gso_warming_stop(void);

#endif
