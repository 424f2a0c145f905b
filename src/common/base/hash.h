/* The one hash, for tables in memory and for the keys and checksums of the cache on disk. */
#ifndef GSO_HASH_H
#define GSO_HASH_H

#include <gesso/base.h>
#include <string.h>

static inline uint64_t gso_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

/* Adds bytes to a hash, which starts as 0. It finds damage, and is no defence against malice. */
static inline uint64_t gso_hash(uint64_t hash, gesso_bytes bytes) {
    const uint8_t *data = bytes.data;
    uint64_t word = 0;
    size_t done = 0;
    hash = gso_hash_word(hash, bytes.size + 1);
    for (; bytes.size - done >= sizeof word; done += sizeof word) {
        memcpy(&word, data + done, sizeof word);
        hash = gso_hash_word(hash, word);
    }
    word = 0;
    if (done < bytes.size) {
        memcpy(&word, data + done, bytes.size - done);
    }
    return gso_hash_word(hash, word);
}

static inline uint64_t gso_hash_text(uint64_t hash, const char *text) {
    return gso_hash(hash, (gesso_bytes){text, strlen(text)});
}

#endif
