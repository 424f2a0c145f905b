/* Where objects live: in pages that never move, each of which belongs to one type's pool. */
#ifndef GSO_SCENE_POOL_H
#define GSO_SCENE_POOL_H

#include <gesso/registry.h>

/* It starts as its type and zeros, and has at most one empty page, and none without objects. */
typedef struct gso_pool {
    const gesso_type *type;
    size_t live;
    struct gso_page *with_room; /* a list of the pages that are not full */
    struct gso_page *empty;     /* one of those, or NULL */
} gso_pool;

/* A place with a new handle and a zeroed state, or NULL when there is no memory. */
gesso_object_header *gso_pool_take(gso_pool *pool);

void gso_pool_give_back(gso_pool *pool, gesso_object_header *header);

/* A live object's header, with its pool in `*pool`. NULL for any other handle. */
gesso_object_header *gso_pool_find(gesso_object object, gso_pool **pool);

#endif
