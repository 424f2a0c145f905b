/*
 * The one lock over what every thread can change: the pools of objects and their references, the
 * queues of jobs, the places of meshes, and the tables of views and samplers. It is held briefly,
 * never for a copy of the program's data, and a thread that holds it can take it again.
 */
#ifndef GSO_LOCK_H
#define GSO_LOCK_H

void gso_lock(void);
void gso_unlock(void);

#endif
