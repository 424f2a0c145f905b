/* The controller of plain and transient buffers. */
#ifndef GSO_BUFFER_H
#define GSO_BUFFER_H

#include "common/device/device_buffer.h"
#include "common/device/objects.h"

typedef struct gso_buffer_object {
    gso_object object;
    gso_buffer *base;    /* `memory`'s, or for a transient buffer a ring block's */
    _Atomic size_t size; /* a transient buffer grows while other threads draw from it */
    uint32_t usage;
    bool transient;
    gso_device_buffer memory;
    struct gso_buffer_object *next_transient;
} gso_buffer_object;

extern const gso_class gso_buffer_class;

enum { GSO_GEOMETRY_USAGE = GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX };

/* A gesso_buffer_range that has been checked. */
typedef struct gso_buffer_part {
    gso_buffer_object *buffer;
    gso_buffer_span span;
} gso_buffer_part;

/* `desc` is sound, and has its size and usage. */
gso_buffer_object *gso_buffer_create(const gesso_buffer_desc *desc);

/*
 * Memory that the program's allocator has allowed, to be exchanged for an arena's. Destroying the
 * spare then makes the old memory wait for the GPU. `label` is a literal.
 */
gso_buffer_object *gso_spare_buffer(size_t size, uint32_t usage, const char *label);

/* The buffer, unless the handle is bad or it is transient. */
gso_buffer_object *gso_plain_buffer(gesso_buffer buffer);

bool gso_check_buffer_size(const char *label, size_t size);
bool gso_check_inside(const gso_buffer_object *buffer, size_t offset, size_t size);

/* Checks a range for `usage`, a GESSO_BUFFER_ bit, or for a transfer if that is 0. */
bool gso_resolve_range(gesso_buffer_range range, uint32_t usage, size_t alignment,
                       gso_buffer_part *part);

/* transient.c: makes the frame's transient ranges stale. The current submission ends their use. */
void gso_transients_expire(void);

/* See modules.h. No buffer is dying, and a transient one has no memory of its own. */
void gso_buffers_close(void);
bool gso_buffers_open(void);

#endif
