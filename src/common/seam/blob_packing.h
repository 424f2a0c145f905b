/*
 * The form in which a blob is embedded in a program. A small one is mostly zeros, so they are left
 * out: after GSO_PACKED_MAGIC and the blob's number of words, each 32 words are a mask of those
 * that are not zero, and then those.
 */
#ifndef GSO_BLOB_PACKING_H
#define GSO_BLOB_PACKING_H

#include <gesso/base.h>

#include <string.h>

enum { GSO_PACKED_MAGIC = 0x5A4F5347 /* "GSOZ" */, GSO_PACKED_GROUP = 32, GSO_PACKED_HEAD = 2 };

static inline uint32_t gso_packed_word(gesso_bytes packed, size_t index) {
    uint32_t word = 0;
    if (index < packed.size / sizeof word) {
        memcpy(&word, (const uint8_t *)packed.data + index * sizeof word, sizeof word);
    }
    return word;
}

/* In bytes; 0 unless it is packed, and long enough to hold that much. */
static inline size_t gso_unpacked_size(gesso_bytes packed) {
    size_t words = gso_packed_word(packed, 1);
    bool fits = words / GSO_PACKED_GROUP < packed.size / sizeof(uint32_t);
    return gso_packed_word(packed, 0) == GSO_PACKED_MAGIC && fits ? words * sizeof(uint32_t) : 0;
}

/* `blob` has room for gso_unpacked_size. False unless the bytes are used up exactly. */
static inline bool gso_unpack(gesso_bytes packed, uint32_t *blob) {
    size_t next = GSO_PACKED_HEAD;
    uint32_t mask = 0;
    for (size_t i = 0; i < gso_unpacked_size(packed) / sizeof *blob; i++, mask >>= 1) {
        mask = i % GSO_PACKED_GROUP == 0 ? gso_packed_word(packed, next++) : mask;
        blob[i] = mask & 1 ? gso_packed_word(packed, next++) : 0;
    }
    return mask == 0 && next * sizeof *blob == packed.size;
}

/* `packed` has room for twice `count`, and the head. Returns how many words it was given. */
static inline size_t gso_pack(const uint32_t *blob, size_t count, uint32_t *packed) {
    size_t next = 0;
    packed[next++] = GSO_PACKED_MAGIC;
    packed[next++] = (uint32_t)count;
    for (size_t first = 0; first < count; first += GSO_PACKED_GROUP) {
        uint32_t *mask = &packed[next++];
        *mask = 0;
        for (size_t i = 0; i < GSO_PACKED_GROUP && first + i < count; i++) {
            if (blob[first + i]) {
                *mask |= 1U << i;
                packed[next++] = blob[first + i];
            }
        }
    }
    return next;
}

#endif
