/*
 * The hash table that finds an object by some of its own bytes. Each object holds its own link, so
 * adding cannot fail: without memory for more buckets, the table only gets slower.
 */
#ifndef GSO_MAP_H
#define GSO_MAP_H

#include <gesso/base.h>

enum { GSO_MAP_FIRST_BUCKETS = 256 };

typedef struct gso_map_link {
    struct gso_map_link *next;
    uint64_t hash;
    gesso_bytes key;
    void *object;
} gso_map_link;

/* All zero is empty, and an empty one holds no memory. */
typedef struct gso_map {
    size_t count;
    size_t bucket_count;    /* of `buckets` */
    gso_map_link **buckets; /* NULL while the first ones serve */
    gso_map_link *first_buckets[GSO_MAP_FIRST_BUCKETS];
} gso_map;

/* A key that is a structure's members up to and with `last`. They must have no padding between. */
#define GSO_KEY_THROUGH(pointer, last) \
    ((gesso_bytes){pointer, \
                   (size_t)((const char *)(&(pointer)->last + 1) - (const char *)(pointer))})

/* One of the objects with this key, or NULL. */
void *gso_map_find(gso_map *map, gesso_bytes key);

/* `link` and `key` lie in `object`, and the key stays as it is until the object is removed. */
void gso_map_add(gso_map *map, gso_map_link *link, void *object, gesso_bytes key);
void gso_map_remove(gso_map *map, gso_map_link *link);

/* Empties the map, and gives each object to `destroy`. */
void gso_map_clear(gso_map *map, void (*destroy)(void *object));

#endif
