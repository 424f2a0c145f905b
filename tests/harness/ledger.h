/* An allocator that counts what Gesso holds, and that goes wrong on request. */
#ifndef HARNESS_LEDGER_H
#define HARNESS_LEDGER_H

#include <stdbool.h>
#include <stddef.h>

typedef enum fault_kind {
    FAULT_NONE,
    FAULT_HOST,      /* one host allocation fails */
    FAULT_HOST_ON,   /* it and all after it */
    FAULT_DEVICE,    /* one device allocation fails */
    FAULT_DEVICE_ON, /* it and all after it */
    FAULT_LOSS       /* the device is lost during one device allocation */
} fault_kind;

/* Makes it Gesso's allocator. */
bool ledger_open(void);

/* Counts that kind of allocation from 0, and has number `at` go wrong. */
void ledger_plan(fault_kind kind, size_t at);

/* Whether the planned allocation has come. */
bool ledger_struck(void);
size_t ledger_seen(void);

size_t ledger_blocks(void);
size_t ledger_bytes(void);

/* The sum of all requests for device memory, whatever has been freed. */
size_t ledger_device_bytes_asked(void);
/* The part of it that was for copies of per-draw textures. */
size_t ledger_copy_bytes_asked(void);

/* The second tells whether a block of that size has been freed since the first. */
void ledger_watch_for_free(size_t size);
bool ledger_saw_free(void);

#endif
