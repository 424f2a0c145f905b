/* Small buffers, and what they hold. */
#ifndef SUPPORT_BUFFERS_H
#define SUPPORT_BUFFERS_H

#include "harness/harness.h"

/* It is labelled "store". `data` may be NULL. */
gesso_buffer make_buffer(uint32_t usage, const void *data, size_t size);

gesso_buffer_range all_of(gesso_buffer buffer);

/* The first bytes of a buffer, which last until the case ends. */
void *read_buffer(gesso_buffer buffer, size_t size);

#define EXPECT_BUFFER(buffer, expected, size) \
    EXPECT_BYTES(read_buffer(buffer, size), expected, size)

/* Staging memory that holds a copy of `data`. */
gesso_staging *stage(gesso_bytes data);

/* For a loop that waits for the GPU: it yields, and ends the case if the wait is far too long. */
void keep_waiting(uint64_t since_ns);

#endif
