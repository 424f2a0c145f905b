#include "ledger.h"

#include <gesso/gesso.h>

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* It also makes a block that is given to the wrong allocator crash at once. */
typedef union header {
    size_t size;
    max_align_t alignment;
} header;

static fault_kind planned;
static size_t planned_at;
static atomic_size_t seen, blocks, bytes, watched_size, device_bytes_asked, copy_bytes_asked;

static bool strikes(fault_kind once, fault_kind onwards) {
    if (planned != once && planned != onwards) {
        return false;
    }
    size_t number = seen++;
    return planned == once ? number == planned_at : number >= planned_at;
}

static void *reallocate(void *memory, size_t size, void *user) {
    (void)user;
    header *old = memory ? (header *)memory - 1 : NULL;
    size_t old_size = old ? old->size : 0;
    header *moved = strikes(FAULT_HOST, FAULT_HOST_ON) ? NULL : realloc(old, sizeof *old + size);
    if (!moved) {
        return NULL;
    }
    moved->size = size;
    blocks += memory == NULL;
    bytes += size - old_size;
    return moved + 1;
}

static void deallocate(void *memory, void *user) {
    (void)user;
    header *block = (header *)memory - 1;
    blocks--;
    if (block->size == watched_size) {
        watched_size = 0;
    }
    bytes -= block->size;
    free(block);
}

static bool allow_device_memory(size_t size, const char *label, void *user) {
    device_bytes_asked += size;
    copy_bytes_asked += label && strcmp(label, "gesso per-draw textures") == 0 ? size : 0;
    (void)user;
    if (strikes(FAULT_LOSS, FAULT_LOSS)) {
        gesso_lose_device();
    }
    return !strikes(FAULT_DEVICE, FAULT_DEVICE_ON);
}

bool ledger_open(void) {
    return gesso_set_allocator(
        &(gesso_allocator){reallocate, deallocate, allow_device_memory, NULL});
}

void ledger_plan(fault_kind kind, size_t at) {
    planned = kind;
    planned_at = at;
    seen = 0;
}

bool ledger_struck(void) {
    return seen > planned_at;
}

size_t ledger_seen(void) {
    return seen;
}

size_t ledger_blocks(void) {
    return blocks;
}

size_t ledger_bytes(void) {
    return bytes;
}

size_t ledger_device_bytes_asked(void) {
    return device_bytes_asked;
}

size_t ledger_copy_bytes_asked(void) {
    return copy_bytes_asked;
}

void ledger_watch_for_free(size_t size) {
    watched_size = size;
}

bool ledger_saw_free(void) {
    return watched_size == 0;
}
