/*
 * The controller of bundles. A bundle is a script, from which the device thread makes segments as
 * a pass would have recorded them. It keeps those, with their rows and draws on the device, until
 * something that they rely on changes.
 */
#ifndef GSO_BUNDLE_H
#define GSO_BUNDLE_H

#include "common/pass/script.h"

typedef struct gso_bundle {
    gso_object object;
    gso_script script;

    /* The rest is the device thread's. */
    gso_segment *first_segment;
    gso_array kept;      /* what the device has of each segment */
    gso_array places;    /* of each draw's data in the segments */
    bool current;        /* the segments can run again, if nothing has been rearranged */
    uint64_t made_at;    /* gso_rearrangements */
    bool refused_memory; /* by the driver, so that it goes through the rings as a pass does */
    uint64_t batch_ends[GESSO_BATCH_END_COUNT];
    bool listed; /* among those of the stretch that is running */
    struct gso_bundle *next_listed;
} gso_bundle;

/* bundle.c: see modules.h. */
bool gso_bundles_open(void);
/* Refuses while a recording is open that another thread began. */
bool gso_check_no_recorders(void);

/* bundle_segments.c: makes the segments, or brings them up to date. Before any barrier of a pass.
 */
bool gso_refresh_bundle(gso_bundle *bundle);
/* Puts in the barriers for what it keeps on the device. */
void gso_prepare_bundle(const gso_bundle *bundle);
/* Carries new data in the script, for the draws from `first` to `end`, into the segments. */
void gso_follow_script(gso_bundle *bundle, size_t first, size_t end);
void gso_free_bundle_segments(gso_bundle *bundle);

#endif
