#include "common/device/jobs.h"

#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/holds.h"
#include "common/device/upward.h"

#include <string.h>

/* Held jobs are spread by their epoch, so that the end of a pass need not look at all of them. */
enum { HELD_LISTS = 251 };

typedef struct job_list {
    gesso_staging *first, *last;
    atomic_size_t count;
} job_list;

/* A job and its data are one block, which the program can also fill itself. */
struct gesso_staging {
    size_t size;
    gso_job job;
    const char *call;
    size_t done;
    unsigned number;      /* while it is held back, and otherwise 0 */
    uint64_t after_epoch; /* that of the last pass to use the object before the call */
    job_list *list;
    gesso_staging *previous, *next;
    gesso_staging *next_of_object;
    max_align_t data[];
};

atomic_uint gso_held_jobs;

/* Under gso_lock. Each job holds a reference to its object. */
static job_list ordinary, streamed;
static job_list held[HELD_LISTS];
static job_list failed; /* creations, for as long as an open pass can have used their objects */
static unsigned last_number;
static uint64_t oldest_epoch = GSO_NO_EPOCH;

static void append(job_list *list, gesso_staging *queued) {
    queued->list = list;
    queued->previous = list->last;
    queued->next = NULL;
    *(list->last ? &list->last->next : &list->first) = queued;
    list->last = queued;
    list->count++;
}

/* An object's jobs cease to be held back in their order, so this one is its first. */
static void stop_holding(gesso_staging *queued) {
    const gesso_staging *next = queued->next_of_object;
    while (next && next->number == 0) {
        next = next->next_of_object;
    }
    gso_object *object = queued->job.object;
    object->first_held = next ? next->number : 0;
    object->held = next ? object->held : 0;
    queued->number = 0;
    gso_held_jobs--;
}

static void take_out(gesso_staging *queued) {
    job_list *list = queued->list;
    *(queued->previous ? &queued->previous->next : &list->first) = queued->next;
    *(queued->next ? &queued->next->previous : &list->last) = queued->previous;
    list->count--;
    if (queued->number != 0) {
        stop_holding(queued);
    }
}

static gesso_staging *first_in(const job_list *list) {
    gso_lock();
    gesso_staging *first = list->first;
    gso_unlock();
    return first;
}

/* ---- Queuing ---- */

static gesso_staging *create_staging(size_t size) {
    gesso_staging *staging = gso_allocate(sizeof *staging + size);
    if (staging) {
        staging->size = size;
    }
    return staging;
}

gesso_staging *gesso_staging_create(size_t size) {
    gso_name_call(__func__);
    if (size > PTRDIFF_MAX / 2) {
        gso_report(GESSO_ERROR_LIMIT, "staging memory cannot have a size of %zu", size);
        return NULL;
    }
    return create_staging(size);
}

void *gesso_staging_data(gesso_staging *staging) {
    gso_name_call(__func__);
    return gso_check_pointer("staging", staging) ? staging->data : NULL;
}

void gesso_staging_destroy(gesso_staging *staging) {
    gesso_free(staging);
}

bool gso_staged_bytes(const gesso_staging *staging, gesso_bytes *bytes) {
    if (!gso_check_pointer("staging", staging)) {
        return false;
    }
    *bytes = (gesso_bytes){staging->data, staging->size};
    return true;
}

static void hold_back(gesso_staging *queued) {
    gso_object *object = queued->job.object;
    object->held = queued->number = ++last_number;
    object->first_held = object->first_held ? object->first_held : queued->number;
    append(&held[queued->after_epoch % HELD_LISTS], queued);
    gso_held_jobs++;
    gso_interrupt_draws();
}

static void enqueue(const gso_job *job, gesso_staging **staging, bool streams) {
    gesso_staging *queued = *staging;
    gso_object *object = job->object;
    *staging = NULL;
    queued->job = *job;
    queued->job.data = (const uint8_t *)queued->data;
    queued->call = gso_running_call();
    gso_lock();
    gso_retain(object);
    *(object->jobs++ ? &object->last_job->next_of_object : &object->first_job) = queued;
    object->last_job = queued;
    queued->after_epoch = oldest_epoch == GSO_NO_EPOCH ? 0 : gso_last_use(object);
    if (streams || queued->job.creates || queued->after_epoch < oldest_epoch) {
        append(streams ? &streamed : &ordinary, queued);
    } else {
        hold_back(queued);
    }
    gso_unlock();
}

gesso_staging *gso_stage_copy(gesso_bytes data) {
    gesso_staging *staging = create_staging(data.size);
    if (staging && data.data) {
        memcpy(staging->data, data.data, data.size);
    }
    return staging;
}

void gso_queue_job(const gso_job *job, gesso_staging **staging) {
    enqueue(job, staging, false);
}

static bool queue_copy(const gso_job *job) {
    gso_job copy = *job;
    gesso_staging *staging =
        job->pack ? create_staging(job->size) : gso_stage_copy(gso_job_bytes(job, 0, job->size));
    if (!staging) {
        return false;
    }
    if (job->pack) {
        job->pack(&copy, (uint8_t *)staging->data);
    }
    gso_queue_job(&copy, &staging);
    return true;
}

/* Either object may be NULL. */
static bool run_passes_before(const gso_object *written, const gso_object *read, bool *blocked) {
    uint64_t used_in = written && !gso_queue_is_empty() ? gso_last_use(written) : 0;
    uint64_t written_in = read ? read->written_in : 0;
    return used_in >= written_in ? gso_run_passes_to(used_in, written, blocked)
                                 : gso_run_passes_to(written_in, read, blocked);
}

/* A pass that other threads record cannot be split at once, so then a write has to wait. */
bool gso_do_job(const gso_job *job) {
    if (!gso_on_device_thread()) {
        return queue_copy(job);
    }
    if (job->creates) {
        return job->run(job, 0, job->size);
    }
    bool blocked = false;
    if (!run_passes_before(job->object, NULL, &blocked)) {
        return false;
    }
    return blocked ? queue_copy(job) : gso_run_jobs_of(job->object) && job->run(job, 0, job->size);
}

static bool is_written_by_open_pass(const gso_object *object) {
    gso_lock();
    bool written = object->written_in >= oldest_epoch;
    gso_unlock();
    return written;
}

/*
 * A pass sends what is streaming to its targets first, so one that came before must run now. Where
 * it cannot, the stream is held back as a write is.
 */
bool gso_write_or_stream(const gso_job *job, gesso_staging **staging) {
    if (job->size == 0 || !staging) {
        return job->size == 0 || gso_do_job(job);
    }
    bool blocked = !gso_on_device_thread() && is_written_by_open_pass(job->object);
    if (gso_on_device_thread() && !run_passes_before(NULL, job->object, &blocked)) {
        return false;
    }
    enqueue(job, staging, !blocked);
    return true;
}

bool gso_is_ready(const char *call, const gso_class *class, uint64_t id) {
    if (!gso_begin_call(call)) {
        return false;
    }
    const gso_object *object = gso_resolve_for_call(class, id);
    return gso_end_call(object && !gso_has_jobs(object));
}

/* ---- Running. Only the device thread takes a job out, so it can run one without the lock. ---- */

static gesso_staging *first_job_of(const gso_object *object) {
    gso_lock();
    gesso_staging *first = object->first_job;
    gso_unlock();
    return first;
}

/* It is the first of its object's. */
static void detach(gesso_staging *queued) {
    take_out(queued);
    queued->job.object->first_job = queued->next_of_object;
    queued->job.object->jobs--;
}

static void finish(gesso_staging *queued) {
    gso_lock();
    detach(queued);
    gso_release(queued->job.object);
    gso_unlock();
    gesso_free(queued);
}

static bool is_needless(const gesso_staging *queued) {
    const gso_object *object = queued->job.object;
    gso_lock();
    bool only_jobs_refer = object->references == object->jobs;
    gso_unlock();
    return object->broken || (only_jobs_refer && oldest_epoch == GSO_NO_EPOCH);
}

/* Runs the first job of an object as far as `to`. One that fails stays, and one that ends goes. */
static bool advance(gesso_staging *queued, size_t to) {
    bool needless = is_needless(queued);
    const char *call = gso_name_call(queued->call);
    bool ran = needless || queued->job.run(&queued->job, queued->done, to);
    gso_name_call(call);
    queued->done = ran ? to : queued->done;
    if (ran && (needless || to == queued->job.size)) {
        finish(queued);
    }
    return ran;
}

static void give_up(gesso_staging *queued) {
    if (!queued->job.creates) {
        finish(queued);
        return;
    }
    gso_lock();
    detach(queued);
    append(&failed, queued);
    queued->job.object->broken = true;
    gso_object_destroy(queued->job.object);
    gso_unlock();
    gso_interrupt_draws();
}

/* The jobs behind a failure must still run. On a lost device they all wait for the next one. */
static void run_with_earlier_jobs(const gesso_staging *wanted) {
    const gso_object *object = wanted->job.object;
    for (bool reached = false; !reached && !gso_get_loss();) {
        gesso_staging *first = first_job_of(object);
        reached = first == wanted;
        if (!advance(first, first->job.size) && !gso_get_loss()) {
            give_up(first);
        }
    }
}

static void forget_failures(void) {
    gso_lock();
    while (failed.first) {
        gesso_staging *forgotten = failed.first;
        take_out(forgotten);
        gso_release(forgotten->job.object);
        gesso_free(forgotten);
    }
    gso_unlock();
}

/* It runs no more than are there at first, so that a busy thread cannot keep it here. */
void gso_catch_up(void) {
    gso_release_destroyed();
    for (size_t left = ordinary.count; left > 0 && ordinary.count > 0 && !gso_get_loss(); left--) {
        run_with_earlier_jobs(first_in(&ordinary));
    }
    if (failed.count > 0 && oldest_epoch == GSO_NO_EPOCH) {
        forget_failures();
    }
}

/* As many whole steps as fit, or all the rest. */
static size_t bytes_within(const gesso_staging *queued, size_t budget) {
    size_t left = queued->job.size - queued->done;
    return left <= budget ? left : budget - budget % queued->job.step;
}

bool gso_send_streamed_bytes(size_t budget) {
    bool sent_some = false;
    for (size_t left = streamed.count; left > 0 && streamed.count > 0;) {
        gesso_staging *oldest = first_in(&streamed);
        gesso_staging *queued = first_job_of(oldest->job.object);
        bool counts = queued == oldest && !is_needless(queued);
        size_t room = sent_some ? budget : GSO_MAX(budget, queued->job.step);
        size_t bytes = bytes_within(queued, counts ? room : SIZE_MAX);
        bool ends = queued->done + bytes == queued->job.size;
        left -= queued == oldest;
        if ((bytes > 0 || ends) && !advance(queued, queued->done + bytes)) {
            return false;
        }
        if (!ends) {
            break;
        }
        budget -= counts ? GSO_MIN(bytes, budget) : 0;
        sent_some |= counts;
    }
    return true;
}

bool gso_run_jobs_of(gso_object *object) {
    for (unsigned left = object->jobs; left > 0; left--) {
        gesso_staging *first = first_job_of(object);
        if (first->number != 0) {
            break;
        }
        if (!advance(first, first->job.size)) {
            return false;
        }
    }
    return true;
}

bool gso_has_held_job(const gso_object *object, unsigned last_held) {
    gso_lock();
    bool has = object->first_held != 0 && object->first_held <= last_held;
    gso_unlock();
    return has;
}

bool gso_run_held_jobs(gso_object *object, unsigned last_held) {
    while (gso_has_held_job(object, last_held)) {
        gesso_staging *first = first_job_of(object);
        if (!advance(first, first->job.size)) {
            return false;
        }
    }
    return true;
}

static bool flush(gso_object *object) {
    if (!object || !gso_has_jobs(object)) {
        return true;
    }
    gso_lock();
    uint64_t epoch = object->last_job->after_epoch;
    gso_unlock();
    return gso_run_passes_to(epoch, object, NULL) && gso_run_jobs_of(object);
}

bool gso_order_transfer(gso_object *written, gso_object *read) {
    return run_passes_before(written, read, NULL) && flush(written) && flush(read);
}

/* No open pass has an epoch between the last oldest and this one. */
void gso_set_oldest_epoch(uint64_t epoch) {
    gso_lock();
    const job_list *list = &held[oldest_epoch % HELD_LISTS];
    oldest_epoch = epoch;
    for (gesso_staging *queued = list->first, *next = NULL; queued; queued = next) {
        next = queued->next;
        if (queued->after_epoch < epoch) {
            take_out(queued);
            append(&ordinary, queued);
        }
    }
    last_number = epoch == GSO_NO_EPOCH ? 0 : last_number;
    gso_unlock();
}

bool gso_check_nothing_broken(uint64_t epoch) {
    for (const gesso_staging *queued = failed.first; queued; queued = queued->next) {
        const gso_object *object = queued->job.object;
        if (object->unmarked || object->used_in >= epoch) {
            return gso_fail(GESSO_ERROR_HANDLE,
                            "the pass is lost, since %s \"%s\" could not be made",
                            gso_kind_name(object->class->kind), gso_label(object));
        }
    }
    return true;
}

void gso_jobs_close(void) {
    for (gesso_staging *queued = streamed.first; queued; queued = queued->next) {
        queued->done = 0;
    }
}

/* Their objects have been freed. No pass is open, so none is held back. */
void gso_jobs_stop(void) {
    job_list *const lists[] = {&ordinary, &streamed, &failed};
    for (size_t i = 0; i < GSO_COUNT_OF(lists); i++) {
        while (lists[i]->first) {
            gesso_staging *queued = lists[i]->first;
            lists[i]->first = queued->next;
            gesso_free(queued);
        }
        lists[i]->last = NULL;
        lists[i]->count = 0;
    }
}
