#ifndef GSO_OS_TYPES_H
#define GSO_OS_TYPES_H

#include <pthread.h>

typedef pthread_mutex_t gso_mutex;
typedef pthread_t gso_native_thread;

#define GSO_MUTEX_INIT PTHREAD_MUTEX_INITIALIZER

#endif
