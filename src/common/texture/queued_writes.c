#include "common/texture/queued_writes.h"

#include "common/device/device.h"
#include "common/device/upward.h"
#include "common/texture/mips.h"
#include "common/texture/transfer.h"
#include "os/os.h"

struct gesso_staging {
    size_t size;
    gesso_staging *previous, *next;
    gesso_staging *next_of_texture;
    gesso_texture handle;
    gesso_stream_desc desc;
    /* Once the device thread has checked the write. */
    gso_texture_object *texture;
    gso_box box;
    gso_host_image image;
    uint32_t layers_sent, rows_sent;
    max_align_t data[];
};

typedef struct job_list {
    gesso_staging *first;
    gesso_staging *last;
} job_list;

static gso_mutex arrivals_mutex = GSO_MUTEX_INIT;
static job_list arrivals; /* from other threads, not yet checked */
static atomic_bool has_arrivals;
static job_list queue;

static void append(job_list *list, gesso_staging *job) {
    job->previous = list->last;
    job->next = NULL;
    *(list->last ? &list->last->next : &list->first) = job;
    list->last = job;
}

static void unlink_job(job_list *list, const gesso_staging *job) {
    *(job->previous ? &job->previous->next : &list->first) = job->next;
    *(job->next ? &job->next->previous : &list->last) = job->previous;
}

static gesso_staging *take_first(job_list *list) {
    gesso_staging *job = list->first;
    if (job) {
        list->first = job->next;
    }
    return job;
}

gesso_staging *gesso_staging_create(size_t size) {
    gso_name_call(__func__);
    if (size == 0 || size > PTRDIFF_MAX / 2) {
        gso_report(GESSO_ERROR_LIMIT, "staging memory cannot have a size of %zu", size);
        return NULL;
    }
    gesso_staging *staging = gso_allocate(sizeof *staging + size);
    if (staging) {
        staging->size = size;
    }
    return staging;
}

void *gesso_staging_data(gesso_staging *staging) {
    gso_name_call(__func__);
    return gso_check_pointer("staging", staging) ? staging->data : NULL;
}

void gesso_staging_destroy(gesso_staging *staging) {
    gesso_free(staging);
}

/* A pass sends what is queued for its targets first, so one that came before must run now. */
static bool accept_job(gesso_staging *job, bool ordered) {
    gso_texture_object *texture = gso_writable_texture(job->handle);
    if (!texture || !gso_check_unlocked(texture) ||
        (job->desc.generate_mips && !gso_check_makes_mips(texture)) ||
        !gso_resolve_region(texture, job->desc.region, &job->box) ||
        !gso_resolve_host_image(gso_texture_label(texture), texture->info.format, &job->box,
                                (gesso_bytes){job->data, job->size}, job->desc.pitch,
                                &job->image) ||
        (ordered && !gso_order_transfer(NULL, &texture->object))) {
        gesso_free(job);
        return false;
    }
    if (gso_is_empty_box(&job->box)) {
        gesso_free(job);
        return true;
    }
    job->texture = texture;
    *(texture->queued_writes++ ? &texture->last_write->next_of_texture : &texture->first_write) =
        job;
    texture->last_write = job;
    gso_retain(&texture->object);
    append(&queue, job);
    return true;
}

static job_list take_arrivals(void) {
    gso_mutex_lock(&arrivals_mutex);
    job_list taken = arrivals;
    arrivals = (job_list){0};
    has_arrivals = false;
    gso_mutex_unlock(&arrivals_mutex);
    return taken;
}

/* A bad write is reported, and is no failure of the call that happens to find it. */
static void accept_arrivals(void) {
    if (!has_arrivals) {
        return;
    }
    job_list taken = take_arrivals();
    const char *call = gso_name_call("gesso_texture_stream");
    for (gesso_staging *job = take_first(&taken); job; job = take_first(&taken)) {
        accept_job(job, false);
    }
    gso_name_call(call);
}

bool gesso_texture_stream(gesso_texture texture, const gesso_stream_desc *desc) {
    gso_name_call(__func__);
    if (!gso_check_pointer("desc", desc) || !gso_check_pointer("staging", desc->staging)) {
        return false;
    }
    gesso_staging *job = desc->staging;
    job->handle = texture;
    job->desc = *desc;
    if (gso_on_device_thread()) {
        accept_arrivals();
        return accept_job(job, true);
    }
    /* Under the lock, so that a shutdown either refuses the job or frees it. */
    gso_mutex_lock(&arrivals_mutex);
    bool queued = gso_has_device();
    if (queued) {
        append(&arrivals, job);
        has_arrivals = true;
    }
    gso_mutex_unlock(&arrivals_mutex);
    if (!queued) {
        gesso_free(job);
        gso_check_device();
    }
    return queued;
}

bool gesso_texture_ready(gesso_texture texture) {
    const gso_texture_object *found = gso_enter(__func__) ? gso_texture_of(texture) : NULL;
    if (!found) {
        return false;
    }
    accept_arrivals();
    uint32_t queued = found->owner->queued_writes;
    for (size_t face = 0; face < GESSO_CUBE_FACES && found->owner->faces[face]; face++) {
        queued += found->owner->faces[face]->queued_writes;
    }
    return queued == 0;
}

static size_t row_size_of(const gesso_staging *job) {
    return gesso_format_size(job->texture->info.format, job->box.width, 1, 1);
}

static bool is_sent(const gesso_staging *job) {
    return job->layers_sent == job->box.depth;
}

/* Sends whole rows while they fit in `budget`, and takes them off it. */
static bool send_rows(gesso_staging *job, size_t *budget) {
    size_t row_size = row_size_of(job);
    while (!is_sent(job) && *budget >= row_size) {
        gso_host_image rows = job->image;
        rows.rows = (uint32_t)GSO_MIN(job->image.rows - job->rows_sent, *budget / row_size);
        rows.data += job->layers_sent * rows.pitch.layer + job->rows_sent * rows.pitch.row;
        gso_box band = gso_band_of(job->texture->info.format, &job->box, job->layers_sent,
                                   job->rows_sent, rows.rows);
        if (!gso_upload(job->texture, &band, &rows)) {
            return false;
        }
        *budget -= rows.rows * row_size;
        job->rows_sent = (job->rows_sent + rows.rows) % job->image.rows;
        job->layers_sent += job->rows_sent == 0;
    }
    return !is_sent(job) || !job->desc.generate_mips || gso_refresh_mips(job->texture);
}

/* It is the oldest of its texture's. */
static void finish_job(gesso_staging *job) {
    unlink_job(&queue, job);
    job->texture->first_write = job->next_of_texture;
    job->texture->queued_writes--;
    gso_release(&job->texture->object);
    gesso_free(job);
}

/* Only the queue still refers to the texture. */
static bool is_orphan(const gesso_staging *job) {
    return job->texture->object.references == job->texture->queued_writes;
}

bool gso_send_queued_bytes(size_t whole_budget) {
    accept_arrivals();
    size_t budget = whole_budget;
    while (queue.first) {
        gesso_staging *job = queue.first;
        if (!is_orphan(job)) {
            if (budget == whole_budget) {
                budget = GSO_MAX(budget, row_size_of(job));
            }
            bool sent = send_rows(job, &budget);
            if (!sent || !is_sent(job)) {
                return sent;
            }
        }
        finish_job(job);
    }
    return true;
}

bool gso_send_queued_writes(gso_texture_object *owner) {
    accept_arrivals();
    for (gesso_staging *job = owner->first_write; job;) {
        gesso_staging *next = job->next_of_texture;
        size_t budget = SIZE_MAX;
        if (!send_rows(job, &budget)) {
            return false;
        }
        finish_job(job);
        job = next;
    }
    return true;
}

bool gso_order_queued_writes(gso_texture_object *owner) {
    accept_arrivals();
    return owner->queued_writes == 0 ||
           (gso_order_transfer(&owner->object, NULL) && gso_send_queued_writes(owner));
}

void gso_queued_writes_stop(void) {
    job_list lists[] = {take_arrivals(), queue};
    queue = (job_list){0};
    for (size_t i = 0; i < GSO_COUNT_OF(lists); i++) {
        while (lists[i].first) {
            gesso_free(take_first(&lists[i]));
        }
    }
}

void gso_queued_writes_close(void) {
    for (gesso_staging *job = queue.first; job; job = job->next) {
        job->layers_sent = 0;
        job->rows_sent = 0;
    }
}
