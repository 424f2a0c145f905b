#include "common/base/map.h"

#include "common/base/hash.h"
#include "common/base/memory.h"

#include <string.h>

static size_t bucket_count(const gso_map *map) {
    return map->buckets ? map->bucket_count : GSO_MAP_FIRST_BUCKETS;
}

static gso_map_link **bucket_of(gso_map *map, uint64_t hash) {
    return (map->buckets ? map->buckets : map->first_buckets) + (hash & (bucket_count(map) - 1));
}

static void push(gso_map_link **bucket, gso_map_link *link) {
    link->next = *bucket;
    *bucket = link;
}

static gso_map_link *pop(gso_map_link **bucket) {
    gso_map_link *link = *bucket;
    *bucket = link->next;
    return link;
}

static void grow(gso_map *map) {
    size_t count = 2 * bucket_count(map);
    gso_map_link **buckets = gesso_allocate(count, sizeof(gso_map_link *));
    if (!buckets) {
        return;
    }
    for (size_t i = 0; i < bucket_count(map); i++) {
        for (gso_map_link **old = bucket_of(map, i); *old;) {
            gso_map_link *moved = pop(old);
            push(&buckets[moved->hash & (count - 1)], moved);
        }
    }
    gesso_free(map->buckets);
    map->buckets = buckets;
    map->bucket_count = count;
}

static void free_buckets(gso_map *map) {
    gesso_free(map->buckets);
    map->buckets = NULL;
}

void *gso_map_find(gso_map *map, gesso_bytes key) {
    uint64_t hash = gso_hash(0, key);
    for (const gso_map_link *link = *bucket_of(map, hash); link; link = link->next) {
        if (link->hash == hash && link->key.size == key.size &&
            memcmp(link->key.data, key.data, key.size) == 0) {
            return link->object;
        }
    }
    return NULL;
}

void gso_map_add(gso_map *map, gso_map_link *link, void *object, gesso_bytes key) {
    if (++map->count > bucket_count(map)) {
        grow(map);
    }
    *link = (gso_map_link){.hash = gso_hash(0, key), .key = key, .object = object};
    push(bucket_of(map, link->hash), link);
}

void gso_map_remove(gso_map *map, gso_map_link *link) {
    gso_map_link **place = bucket_of(map, link->hash);
    while (*place != link) {
        place = &(*place)->next;
    }
    pop(place);
    if (--map->count == 0) {
        free_buckets(map);
    }
}

void gso_map_clear(gso_map *map, void (*destroy)(void *object)) {
    for (size_t i = 0; i < bucket_count(map); i++) {
        for (gso_map_link **bucket = bucket_of(map, i); *bucket;) {
            destroy(pop(bucket)->object);
        }
    }
    map->count = 0;
    free_buckets(map);
}
