/* Where the records of the registered types are kept, and the ways to find and list them. */
#ifndef GSO_SCENE_RECORDS_H
#define GSO_SCENE_RECORDS_H

#include "scene/index.h"
#include "scene/pool.h"

typedef struct gso_type_record {
    const gesso_registration *registration;
    const void *owner; /* its plug-in, or NULL */
    size_t holds;
    struct gso_prototype *defaults; /* while it has objects that were made with no prototype */
    gso_pool pool;
    /* Another type with the same unique name, which makes both unusable. */
    const gesso_registration *rival;
    uint64_t arrival; /* counts up from one record to the next */
    gso_index_entry by_type, by_name, by_class;
} gso_type_record;

/* One of the texts of a type. */
typedef const char *gso_type_key(const gesso_type *type);
gso_type_key gso_type_name_of, gso_class_of, gso_group_of;

/* NULL, and unreported, if there is no memory. */
gso_type_record *gso_records_add(const gesso_registration *registration, const void *owner);
void gso_records_remove(const void *owner);

/* Each gives NULL if there is none. The newest is the one with the highest version. */
gso_type_record *gso_records_find(const gesso_type *type);
gso_type_record *gso_records_find_named(const char *name);
gso_type_record *gso_records_find_newest(const char *group, const char *class_name);

/* It lasts until the next call that adds, removes or lists records. */
typedef struct gso_record_list {
    gso_type_record **items;
    size_t count;
} gso_record_list;

/* Those whose `key` is `value`, or with NULL all. They are sorted by that key, and then by name. */
gso_record_list gso_records_list(gso_type_key *key, const char *value);

#endif
