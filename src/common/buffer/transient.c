/*
 * Geometry for one frame. The device thread fills a ring at once. Any other takes room in a second
 * ring, and leaves the filling to a job.
 */
#include "common/buffer/buffer.h"
#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/jobs.h"
#include "common/device/rings.h"
#include "common/device/submissions.h"

#include <string.h>

/* A buffer for each ring block that this frame has used, the latest first. Each list holds a
 * reference. The second is under gso_lock. */
static gso_buffer_object *filled, *queued;

static gso_buffer_object *buffer_for(gso_buffer_object **list, const gso_buffer_span *span) {
    gso_buffer_object *buffer = *list;
    if (!buffer || buffer->base != span->buffer || !gso_has_handle(&buffer->object)) {
        buffer = gso_object_create(&gso_buffer_class, "transient, for one frame");
        if (!buffer) {
            return NULL;
        }
        gso_retain(&buffer->object);
        buffer->base = span->buffer;
        buffer->usage = GSO_GEOMETRY_USAGE;
        buffer->transient = true;
        buffer->next_transient = *list;
        *list = buffer;
    }
    atomic_store_explicit(&buffer->size, span->offset + span->size, memory_order_relaxed);
    return buffer;
}

static gesso_buffer_range range_of(const gso_buffer_object *buffer, const gso_buffer_span *span) {
    return buffer ? (gesso_buffer_range){{gso_id(&buffer->object)},
                                         span->offset,
                                         GESSO_SET(span->size)}
                  : (gesso_buffer_range){0};
}

/*
 * Draws of different ranges merge if each starts a whole number of vertices into the block. The
 * stride is not known yet, but it divides the size. So a range starts on the greatest factor of its
 * size that is a common multiple of the strides up to 64 bytes, and of most up to 128.
 */
static uint32_t step_for(size_t size) {
    enum { LARGEST_TO_MERGE = 256 << 10 };
    if (size == 0 || size % 4 != 0 || size > LARGEST_TO_MERGE) {
        return 1;
    }
    uint32_t step = GSO_MIN((uint32_t)size & -(uint32_t)size, 128);
    step *= size % 9 == 0 ? 9U : size % 3 == 0 ? 3U : 1U;
    step *= size % 5 == 0 ? 5U : 1U;
    step *= size % 7 == 0 ? 7U : 1U;
    step *= size % 11 == 0 ? 11U : 1U;
    return size % 13 == 0 ? 13 * step : step;
}

static bool reserve(gso_ring ring, size_t size, gso_buffer_span *span) {
    return gso_ring_reserve_on(ring, size, step_for(size), span);
}

static gesso_buffer_range fill_now(gesso_bytes data) {
    gso_buffer_span span;
    if (!reserve(GSO_RING_TRANSIENT, data.size, &span) ||
        !gso_ring_fill(span.buffer, span.offset, data)) {
        return (gesso_buffer_range){0};
    }
    gso_device.stats.bytes_uploaded += data.size;
    return range_of(buffer_for(&filled, &span), &span);
}

/* If the frame has ended meanwhile, the block may be gone. */
static bool fill_block(const gso_job *job, size_t from, size_t to) {
    const gso_buffer_object *buffer = (const gso_buffer_object *)job->object;
    if (!gso_has_handle(&buffer->object)) {
        return true;
    }
    gso_device.stats.bytes_uploaded += to - from;
    return gso_ring_fill(buffer->base, job->offset, gso_job_bytes(job, from, to));
}

/* A ring is filled from front to back, so the room is taken and the job queued in one step. */
static gesso_buffer_range fill_later(gesso_bytes data) {
    gesso_staging *staging = gso_stage_copy(data);
    gso_buffer_span span;
    gso_lock();
    gso_buffer_object *buffer =
        staging && reserve(GSO_RING_QUEUED, data.size, &span) ? buffer_for(&queued, &span) : NULL;
    if (buffer) {
        gso_queue_job(&(gso_job){.run = fill_block,
                                 .object = &buffer->object,
                                 .size = data.size,
                                 .creates = true,
                                 .offset = span.offset},
                      &staging);
    }
    gesso_buffer_range range = range_of(buffer, &span);
    gso_unlock();
    gesso_staging_destroy(staging);
    return range;
}

gesso_buffer_range gesso_transient(gesso_bytes data) {
    gesso_buffer_range range = {0};
    bool on_device_thread = gso_on_device_thread();
    if (!(on_device_thread ? gso_enter : gso_begin_call)(__func__)) {
        return range;
    }
    if (gso_check_bytes("data", data) &&
        (data.size == 0 || gso_check_buffer_size("transient", data.size))) {
        range = on_device_thread ? fill_now(data) : fill_later(data);
    }
    gso_end_call(true);
    return range;
}

static void expire(gso_buffer_object **list, gso_ring ring) {
    for (; *list; *list = (*list)->next_transient) {
        gso_object_destroy(&(*list)->object);
        gso_release(&(*list)->object);
    }
    gso_ring_submitted(ring, gso_current_submission());
}

void gso_transients_expire(void) {
    gso_lock();
    expire(&filled, GSO_RING_TRANSIENT);
    expire(&queued, GSO_RING_QUEUED);
    gso_unlock();
}
