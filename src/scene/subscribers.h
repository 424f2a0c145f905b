/* An ordered set of renderables. All zero is an empty one. */
#ifndef GSO_SCENE_SUBSCRIBERS_H
#define GSO_SCENE_SUBSCRIBERS_H

#include <gesso/renderer.h>

typedef struct gso_subscriber {
    gesso_render_function *draw; /* NULL once it has left */
    void *self;
} gso_subscriber;

typedef struct gso_subscribers {
    gso_subscriber *entries; /* in the order in which they joined, with gaps */
    uint32_t length, capacity, gaps;
    uint32_t *slots; /* a hash table of positions in `entries`, plus one */
    uint32_t slot_count;
} gso_subscribers;

bool gso_subscribers_contain(const gso_subscribers *set, gso_subscriber wanted);

/* Neither changes any entry's position. Adding is false when there is no memory. */
bool gso_subscribers_add(gso_subscribers *set, gso_subscriber added);
void gso_subscribers_remove(gso_subscribers *set, gso_subscriber removed);

/* Closes the gaps once they are half of the entries, which costs each removal a constant share. */
void gso_subscribers_tidy(gso_subscribers *set);

void gso_subscribers_free(gso_subscribers *set);

#endif
