/* What this process holds, the driver's share too. */
#ifndef ENDURANCE_PROCESS_H
#define ENDURANCE_PROCESS_H

#include <stddef.h>

size_t resident_bytes(void);

/* Open files, threads and the like. */
size_t system_handles(void);

#endif
