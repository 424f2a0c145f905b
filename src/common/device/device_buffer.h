/* A buffer in device memory, with what is needed to put barriers between its uses. */
#ifndef GSO_DEVICE_BUFFER_H
#define GSO_DEVICE_BUFFER_H

#include "common/seam/backend.h"

typedef struct gso_device_buffer {
    gso_buffer base;
    gso_access access;
    size_t written_from, written_to; /* spans all that was copied in since the last barrier */
    uint8_t *copy;                   /* in host memory, with keep_copies */
    bool unkept;                     /* it holds something that is in no copy */
    bool made;                       /* the API has `base` */
} gso_device_buffer;

/* The host's part of one, on any thread. The caller has asked the program's allocator. */
bool gso_device_buffer_init(gso_device_buffer *buffer, size_t size, uint32_t usage,
                            const char *label, bool keep_copy);
/* The API's part, unless it has that. Its contents are unspecified. */
bool gso_device_buffer_make(gso_device_buffer *buffer);
/* Does nothing if it was never made. */
void gso_device_buffer_destroy(gso_device_buffer *buffer);

/* See modules.h. The first returns whether its contents are lost, which leaves it zero. */
bool gso_device_buffer_release(gso_device_buffer *buffer);
bool gso_device_buffer_restore(gso_device_buffer *buffer);
void gso_device_buffers_collect(uint64_t finished);
void gso_device_buffers_close(void);

/* Readies a buffer for READ or STORAGE. It is a ring buffer, or the base of a device buffer. */
void gso_buffer_use(gso_buffer *buffer, gso_access access);
/* For one that is ready for READ, as storage in these GSO_IN_ stages too from now on. */
void gso_buffer_add_readers(gso_buffer *buffer, uint32_t stages);
/* Readies some bytes for a command of the API's that writes them. It leaves the host's copy. */
void gso_ready_copy_target(gso_device_buffer *buffer, size_t offset, size_t size);

bool gso_device_buffer_write(gso_device_buffer *buffer, size_t offset, gesso_bytes data);
bool gso_device_buffer_zero(gso_device_buffer *buffer, size_t offset, size_t size);
void gso_device_buffer_copy(gso_device_buffer *target, size_t offset, gso_buffer_span source);

static inline size_t gso_device_buffer_size(size_t size) {
    return gso_align(size, 16);
}

/* Large uploads go in pieces of this size, which bounds the staging memory that they need. */
enum { GSO_UPLOAD_PIECE = 4 << 20 };

#endif
