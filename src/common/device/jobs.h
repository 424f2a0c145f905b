/*
 * The device's part of creating or writing a resource. Only the device thread can reach the API, so
 * any other thread checks its call, does the host's part, and queues the rest as a job. The jobs of
 * one object always run in the order of their calls. There are three queues:
 *
 *   ordinary  These run before the device thread's next pass or call on a resource.
 *   held      An open pass has used the object, and must still see it as it was. Such a job becomes
 *             ordinary once that pass has run, unless a later draw needs it first: see awaits.h.
 *   streamed  These are sent in parts, so many bytes a frame, or when a later job needs them to be.
 */
#ifndef GSO_JOBS_H
#define GSO_JOBS_H

#include "common/device/objects.h"
#include "common/seam/backend.h"

typedef struct gso_job {
    /* Does the bytes from `from` to `to`, which are multiples of `step` but for the last. */
    bool (*run)(const struct gso_job *job, size_t from, size_t to);
    /* Optional: copies data that is not in one piece to `size` bytes, and fits the job to that. */
    void (*pack)(struct gso_job *job, uint8_t *room);
    gso_object *object;
    const uint8_t *data;
    size_t size;
    size_t step;
    bool creates; /* it is a part of the object's creation, so the object is useless without it */

    /* The rest is for `run`. */
    size_t offset;
    uint32_t stream;
    gso_box box;
    gesso_pitch pitch;
    bool generate_mips;
} gso_job;

static inline gesso_bytes gso_job_bytes(const gso_job *job, size_t from, size_t to) {
    return (gesso_bytes){job->data ? job->data + from : NULL, to - from};
}

/* Runs the job now if it can, and otherwise queues it with a copy of its data. */
bool gso_do_job(const gso_job *job);

/* The two halves of queuing a job with a copy. The second takes `staging`, and sets it to NULL. */
gesso_staging *gso_stage_copy(gesso_bytes data);
void gso_queue_job(const gso_job *job, gesso_staging **staging);
/*
 * As gso_do_job, unless the job is empty. If `staging` is given, it streams the job from there,
 * which it can also do while the device is lost.
 */
bool gso_write_or_stream(const gso_job *job, gesso_staging **staging);
/* Refuses NULL. */
bool gso_staged_bytes(const gesso_staging *staging, gesso_bytes *bytes);

static inline bool gso_has_jobs(const gso_object *object) {
    return object->jobs > 0;
}

/* All of a gesso_*_ready that asks only that. */
bool gso_is_ready(const char *call, const gso_class *class, uint64_t id);

/* While this is 0, no object has a job that is held back. */
extern atomic_uint gso_held_jobs;

/* ---- The rest is for the device thread. ---- */

/* Runs the ordinary jobs. One that fails is reported, and is no failure of the caller's. */
void gso_catch_up(void);

/* Sends the oldest streamed bytes that fit in the budget, and at least one step. */
bool gso_send_streamed_bytes(size_t budget);

/* Runs the object's jobs, streamed or not, up to the first that is held back. */
bool gso_run_jobs_of(gso_object *object);
/* Whether one with this number, or a lower, is still held back. */
bool gso_has_held_job(const gso_object *object, unsigned last_held);
/* Runs those, and the jobs before them. */
bool gso_run_held_jobs(gso_object *object, unsigned last_held);

/* Runs all that comes before a transfer to one object and from another. Either may be NULL. */
bool gso_order_transfer(gso_object *written, gso_object *read);

#define GSO_NO_EPOCH UINT64_MAX

/* That of the oldest open pass, or GSO_NO_EPOCH. */
void gso_set_oldest_epoch(uint64_t epoch);

/* Refuses a pass of this epoch if it may use an object that could not be made. */
bool gso_check_nothing_broken(uint64_t epoch);

/* See modules.h. After a close, each job starts again from its first byte. */
void gso_jobs_close(void);
void gso_jobs_stop(void);

#endif
