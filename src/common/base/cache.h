/*
 * What a driver compiled, kept on disk under a gso_hash. That key must cover all that the contents
 * depend on, the driver and its version too. The cache only saves time, so a miss is never an
 * error.
 */
#ifndef GSO_CACHE_H
#define GSO_CACHE_H

#include "common/base/hash.h"
#include "common/base/memory.h"

/* It is open for longer than the API is. `folder` may be NULL, and `backend` names the files. */
bool gso_cache_open(const char *folder, const char *backend);
void gso_cache_close(void);

/* If not, there is no need to work out a key or to fetch the contents from the driver. */
bool gso_cache_is_open(void);

/* On a hit, fills the empty `contents` for the caller to free. */
bool gso_cache_load(uint64_t key, gso_array *contents);
void gso_cache_store(uint64_t key, gesso_bytes contents);

#endif
