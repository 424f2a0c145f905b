/* Sending work to the GPU, and recycling what it has finished with. Outside render passes only. */
#ifndef GSO_SUBMISSIONS_H
#define GSO_SUBMISSIONS_H

#include "common/device/objects.h"
#include "common/seam/backend.h"

/* Spare memory is given back once this many submissions have not needed it. */
enum { GSO_IDLE_SUBMISSIONS = 16 };

/* See modules.h. */
bool gso_submissions_open(void);
/* Waits for all the work, unless the device is really lost. */
void gso_submissions_drain(void);

/* The serial of the submission that is being recorded. Any thread. */
uint64_t gso_current_submission(void);

/* Empties an array for reuse, and frees it if it has long been much larger than it need be. */
void gso_recycle_array(gso_array *array);

/* Sends the current submission, and then shows `surfaces` if there are any. */
bool gso_send_submission(gso_surface *const *surfaces, size_t count);

/* Sends the submission if it is the current one. */
bool gso_wait_for_submission(uint64_t serial);

/* As that, but never waits. False only if the device is lost. */
bool gso_poll_submission(uint64_t serial, bool *finished);

/*
 * Notes memory that only a finished submission gives back. Once there is much of it, this sends
 * the work, so that a program that loads or computes without ending frames stays bounded.
 */
bool gso_pace(size_t bytes);
/* Uploads are sent sooner, so that the GPU copies some while the host stages the next. */
bool gso_pace_upload(size_t bytes);
/* Only notes it, for the next gso_pace to act on. */
void gso_count_unsent(size_t bytes);

/* What a driver holds for these is not known. The guesses are only for gso_pace. */
enum {
    GSO_COMMAND_BYTES = 512, /* the least that gso_pace counts */
    GSO_OBJECT_BYTES = 4 << 10,
    GSO_PASS_BYTES = 8 << 10,
    GSO_PROGRAM_BYTES = 256 << 10
};

#endif
