/* A hash table in the job's memory. It starts as zero, and nothing leaves it. */
#ifndef GSO_SHADERC_TABLE_H
#define GSO_SHADERC_TABLE_H

#include "shaderc/job.h"

typedef struct gso_table {
    struct gso_table_entry *entries;
    size_t count;
    size_t capacity; /* 0 or a power of two */
} gso_table;

/* Where the value for a key is, until the next key is added. A new key is copied, and has NULL. */
void **gso_table_slot(gso_job *job, gso_table *table, gesso_bytes key);

/* The same table with names for keys. A missing name has NULL. */
void *gso_table_get(const gso_table *table, const char *name);
void gso_table_set(gso_job *job, gso_table *table, const char *name, void *value);

#endif
