/* Stand-ins for Windows' own types, so that windows.h and its macros stay in os.c. */
#ifndef GSO_OS_TYPES_H
#define GSO_OS_TYPES_H

typedef struct gso_mutex {
    void *state; /* an SRWLOCK */
} gso_mutex;

typedef void *gso_native_thread; /* a HANDLE */

#define GSO_MUTEX_INIT \
    { 0 }

#endif
