/*
 * Filling rings, by writes to the queue. Those run before the whole submission, which is safe since
 * a ring is never filled where the GPU may read. A write costs as much as copying many kilobytes,
 * so small fills that follow each other are gathered into one.
 */
#include "internal.h"

/* A frame fills a few rings in turn. */
enum { PARCELS = 4, PARCEL_BYTES = 32 << 10, WIDEST_GAP = 2 << 10 };

typedef struct parcel {
    WGPUBuffer ring; /* NULL if it is empty */
    size_t offset, size;
    uint8_t bytes[PARCEL_BYTES];
} parcel;

static parcel parcels[PARCELS];
static size_t evictions;

/* Whatever follows a fill, up to the end of its word, is padding. */
static void send(parcel *sent) {
    if (sent->ring) {
        wgpuQueueWriteBuffer(gso_wgpu.queue, sent->ring, sent->offset, sent->bytes,
                             gso_align(sent->size, GSO_WGPU_WORD));
        sent->ring = NULL;
    }
}

void gso_wgpu_send_rings(void) {
    for (size_t i = 0; i < PARCELS; i++) {
        send(&parcels[i]);
    }
}

static parcel *parcel_of(WGPUBuffer ring) {
    for (size_t i = 0; i < PARCELS; i++) {
        if (parcels[i].ring == ring) {
            return &parcels[i];
        }
    }
    return NULL;
}

void gso_wgpu_forget_ring(WGPUBuffer ring) {
    parcel *unsent = parcel_of(ring);
    if (unsent) {
        unsent->ring = NULL;
    }
}

/* A gap holds nothing yet, except in storage, where an earlier array can grow after a later one. */
static bool can_take(const parcel *open, const gso_buffer *buffer, size_t offset, size_t size) {
    size_t end = open->offset + open->size;
    size_t widest_gap = buffer->usage & GESSO_BUFFER_STORAGE ? 0 : WIDEST_GAP;
    return offset >= end && offset - end <= widest_gap &&
           offset + size - open->offset <= PARCEL_BYTES;
}

static parcel *open_parcel(WGPUBuffer ring, size_t offset) {
    parcel *opened = parcel_of(NULL);
    if (!opened) {
        opened = &parcels[evictions++ % PARCELS];
        send(opened);
    }
    opened->ring = ring;
    opened->offset = offset;
    return opened;
}

bool gso_fill_api_ring(gso_buffer *buffer, size_t offset, gesso_bytes data) {
    WGPUBuffer ring = buffer->api.handle;
    parcel *open = parcel_of(ring);
    if (open && !can_take(open, buffer, offset, data.size)) {
        send(open);
        open = NULL;
    }
    size_t direct =
        data.size > PARCEL_BYTES / 2 && !open ? data.size / GSO_WGPU_WORD * GSO_WGPU_WORD : 0;
    if (direct > 0) {
        wgpuQueueWriteBuffer(gso_wgpu.queue, ring, offset, data.data, direct);
    }
    if (direct < data.size) {
        open = open ? open : open_parcel(ring, offset + direct);
        memcpy(open->bytes + (offset + direct - open->offset), (const uint8_t *)data.data + direct,
               data.size - direct);
        open->size = offset + data.size - open->offset;
    }
    return true;
}
