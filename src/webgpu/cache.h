/* Bind groups and render bundles, each kept for as long as draws go on asking for the same one. */
#ifndef GSO_WEBGPU_CACHE_H
#define GSO_WEBGPU_CACHE_H

#include "internal.h"

#include "common/base/map.h"

/* The first member of what is kept. */
typedef struct gso_wgpu_cached {
    void (*release)(struct gso_wgpu_cached *); /* its objects of WebGPU */
    bool wanted;                               /* since the last sweep */
    struct gso_wgpu_cached *next;
    gso_map_link link;
} gso_wgpu_cached;

/* The entry with this key, or NULL. */
void *gso_wgpu_find_cached(gesso_bytes key);
/* An entry of `size` bytes, zero after its first member. NULL, unreported, without memory. */
void *gso_wgpu_add_cached(gesso_bytes key, size_t size, void (*release)(gso_wgpu_cached *));

/* After each submission. */
void gso_wgpu_age_cache(void);
void gso_wgpu_stop_cache(void);

#endif
