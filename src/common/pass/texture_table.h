/* The textures that a segment's merged draws take from per_draw slots, each under one index. */
#ifndef GSO_TEXTURE_TABLE_H
#define GSO_TEXTURE_TABLE_H

#include "common/texture/sheets.h"

typedef struct gso_table_entry {
    gso_texture_object *texture;
    gso_sampler *sampler;
    gso_sheet *sheet; /* or NULL: the device indexes textures, or this one is its own array */
    uint32_t index;   /* for the shader: the entry's place, or a layer */
} gso_table_entry;

enum { GSO_TABLE_BUCKET_BITS = 11, GSO_TABLE_BUCKETS = 1 << GSO_TABLE_BUCKET_BITS };

/* Made when a segment first needs it, and reused with the segment. */
typedef struct gso_texture_table {
    uint32_t count;
    gso_table_entry entries[GSO_TEXTURE_TABLE_SIZE];
    uint16_t buckets[GSO_TABLE_BUCKETS]; /* an entry's place plus 1, or 0 */
} gso_texture_table;

const gso_table_entry *gso_add_table_entry(gso_texture_table *table, uint16_t *bucket,
                                           gso_texture_object *texture, gso_sampler *sampler,
                                           uint64_t epoch);

/* The bucket that has the pair, or else the empty one where it belongs. */
static inline uint16_t *gso_table_bucket(gso_texture_table *table,
                                         const gso_texture_object *texture,
                                         const gso_sampler *sampler) {
    /* Slots are numbered without gaps, and the golden ratio spreads such numbers most evenly. */
    uint64_t slot = gso_id(&texture->object) % GSO_MAX_SLOTS;
    uint64_t hash = (slot + (uintptr_t)sampler) * 0x9E3779B97F4A7C15U;
    size_t bucket = hash >> (64 - GSO_TABLE_BUCKET_BITS);
    for (; table->buckets[bucket]; bucket = (bucket + 1) % GSO_TABLE_BUCKETS) {
        const gso_table_entry *entry = &table->entries[table->buckets[bucket] - 1];
        if (entry->texture == texture && entry->sampler == sampler) {
            break;
        }
    }
    return &table->buckets[bucket];
}

/* Finds or adds the pair, as used in `epoch`. NULL if the table is full. */
static inline const gso_table_entry *gso_table_entry_of(gso_texture_table *table,
                                                        gso_texture_object *texture,
                                                        gso_sampler *sampler, uint64_t epoch) {
    uint16_t *bucket = gso_table_bucket(table, texture, sampler);
    return *bucket ? &table->entries[*bucket - 1]
                   : gso_add_table_entry(table, bucket, texture, sampler, epoch);
}

/* These three take NULL too. The first comes before any barrier of the pass. */
bool gso_refresh_table(gso_texture_table *table);
bool gso_prepare_table(gso_texture_table *table);
void gso_clear_table(gso_texture_table *table);

void gso_activate_table(const gso_texture_table *table);

/* For one that is only read from now on: frees all that follows its last entry, if it can. */
void gso_trim_table(gso_texture_table **table);

#endif
