/* The prototypes of some files, in order and by id. */
#ifndef GSO_SCENE_CATALOGUE_H
#define GSO_SCENE_CATALOGUE_H

#include "scene/files/source.h"
#include "scene/prototype.h"

typedef struct gso_listing {
    gso_prototype *prototype; /* held */
    size_t file, index;       /* where it is defined */
} gso_listing;

/* It starts as zeros. */
typedef struct gso_catalogue {
    char **files; /* absolute */
    size_t file_count;
    gso_listing *listings;
    size_t count, capacity;
    /* A hash table of twice `capacity`. A slot is 0, or one more than an index of `listings`. */
    uint32_t *slots;
} gso_catalogue;

/* A file to be read. */
typedef struct gso_request {
    const char *call;
    const char *path;
    gso_source *named_by; /* with `name`, the place that asks for it, if any */
    yyjson_val *name;
    const gso_catalogue *previous; /* what a reload is to replace, if any */
} gso_request;

/* Adds all of a file's prototypes, or reports and adds none. It reads no file twice. */
bool gso_catalogue_read(gso_catalogue *catalogue, const gso_request *request);

void gso_catalogue_free(gso_catalogue *catalogue);

/* NULL if there is none. */
gso_listing *gso_catalogue_find(const gso_catalogue *catalogue, const char *id);

/* Whether it has the file, whose path is from gso_path_resolve. */
bool gso_catalogue_has_file(const gso_catalogue *catalogue, const char *resolved);

/* Writes the message for an id that it lacks. */
void gso_catalogue_describe_unknown(const gso_catalogue *catalogue, const char *id,
                                    char message[GSO_MESSAGE_BYTES]);

static inline bool gso_listing_has_objects(const gso_listing *listing) {
    return listing->prototype->holds > 1;
}

#endif
