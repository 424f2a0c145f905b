/* Counts the heap use of all that is linked statically, on one thread. */
#ifndef FOOTPRINT_HEAP_H
#define FOOTPRINT_HEAP_H

#include <stddef.h>

size_t heap_allocations(void);
size_t heap_bytes_held(void);

#endif
