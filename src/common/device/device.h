/* The one device, and the checks that open every public call. */
#ifndef GSO_DEVICE_H
#define GSO_DEVICE_H

#include "common/base/checks.h"
#include "common/base/lock.h"
#include "common/seam/backend.h"

#include <stdatomic.h>

typedef struct gso_device_state {
    gesso_desc desc; /* with its defaults filled in */
    gesso_caps caps;
    gso_traits traits;
    /* A draw with this many vertices gains nothing by merging, and pays for it on each. */
    uint32_t large_draw;
    /* Some draw's shader samples in its vertex stage, or reads storage. */
    bool draws_add_readers;
    bool recovering;   /* the program's gesso_lost_handler is running */
    gesso_stats stats; /* of the frame so far */
} gso_device_state;

extern gso_device_state gso_device;

/* The calling thread becomes the device thread, or stops being it. */
void gso_set_has_device(bool has);
bool gso_has_device(void);
bool gso_fail_for_no_device(void);
bool gso_check_device(void);
bool gso_on_device_thread(void);
bool gso_check_not_recovering(void);

/* As gso_enter, for a call that needs nothing of the API, and one that needs there to be none. */
bool gso_enter_even_if_lost(const char *call);
bool gso_enter_without_device(const char *call);

/* As gso_enter, for a call that needs what other threads have made and written so far. */
bool gso_enter_caught_up(const char *call);
/* As that, for one that needs every pass to have ended. */
bool gso_enter_between_passes(const char *call);

#endif
