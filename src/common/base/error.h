/* Reporting errors under the name of the public call that is running, and the loss of the device.
 */
#ifndef GSO_ERROR_H
#define GSO_ERROR_H

#include <gesso/error.h>

/* What this thread is doing. It is here only so that naming a call costs a draw no call. */
typedef struct gso_activity {
    const char *call;
    const char *subject_kind;
    const char *subject_label;
    bool muted;
} gso_activity;

extern _Thread_local gso_activity gso_running;

/* Names the public call for the errors that follow on this thread. Returns the name before. */
static inline const char *gso_name_call(const char *call) {
    const char *before = gso_running.call;
    gso_running.call = call;
    gso_running.subject_label = NULL;
    return before;
}

const char *gso_running_call(void);

/* While this is on, this thread's errors reach gesso_last_error alone. */
void gso_mute_errors(bool muted);

/* Names what a call is making, for the checks of its fields. It lasts until the call's end. */
void gso_name_subject(const char *kind, const char *label);

/*
 * Reports an error: lower case, no full stop, with the label, the bad value and the limit.
 * GESSO_ERROR_DEVICE_LOST also marks the device as lost.
 */
void gso_report(gesso_error_code code, const char *format, ...) GESSO_PRINTF(2, 3);

/* As gso_report, after the name of the subject if there is one. */
void gso_report_field(gesso_error_code code, const char *format, ...) GESSO_PRINTF(2, 3);

/*
 * How often this thread has been refused memory. A backend's function that returns nothing can only
 * report that and skip its work, so whoever calls such functions compares this before and after.
 */
unsigned gso_shortages(void);

/* Reports, and is false: `return gso_fail(...)`. A macro, so that analysers see the value. */
#define gso_fail(...) (gso_report(__VA_ARGS__), false)
#define gso_fail_field(...) (gso_report_field(__VA_ARGS__), false)

/* Whether the device is lost, which any thread can ask. runtime/recovery.c replaces it. */
typedef enum gso_loss {
    GSO_NOT_LOST,
    GSO_LOSS_PRETENDED, /* by gesso_lose_device, so the GPU may still be at work */
    GSO_LOSS_REAL       /* a backend has reported GESSO_ERROR_DEVICE_LOST */
} gso_loss;

gso_loss gso_get_loss(void);
void gso_set_loss(gso_loss now);
/* Unless it is lost already. */
void gso_pretend_loss(void);

bool gso_check_not_lost(void);

/* Reports GESSO_ERROR_DEVICE_LOST as something already known, which loses nothing anew. */
bool gso_fail_for_loss(const char *message);

#endif
