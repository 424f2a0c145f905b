/*
 * What a driver compiled, kept on disk under a key. A key must cover all that the contents depend
 * on, the driver and its version too. The cache only saves time, so a miss is never an error.
 */
#ifndef GSO_CACHE_H
#define GSO_CACHE_H

#include "common/base/memory.h"

#include <gesso/base.h>

/* `folder` may be NULL. It is open from before the API is until after that has closed. */
bool gso_cache_open(const char *folder);
void gso_cache_close(void);

/* If not, there is no need to work out a key or to fetch the contents from the driver. */
bool gso_cache_is_open(void);

/* Adds bytes to a key, which starts as 0. */
uint64_t gso_cache_key(uint64_t key, gesso_bytes bytes);

/* On a hit, fills the empty `contents` for the caller to free. */
bool gso_cache_load(uint64_t key, gso_array *contents);
void gso_cache_store(uint64_t key, gesso_bytes contents);

#endif
