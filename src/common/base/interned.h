/* One lasting copy of each distinct value, so that equal values can be compared by address. */
#ifndef GSO_INTERNED_H
#define GSO_INTERNED_H

#include <stddef.h>

/* The copy of `value`, whose padding must be zero, or NULL. It lasts until shutdown. Any thread. */
const void *gso_intern(const void *value, size_t size);
void gso_interned_stop(void);

#endif
