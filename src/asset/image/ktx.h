/* What the readers of KTX 1, KTX 2 and Basis Universal share. */
#ifndef GSO_IMAGE_KTX_H
#define GSO_IMAGE_KTX_H

#include "asset/image/coding.h"
#include "asset/image/orient.h"

typedef struct gso_ktx {
    gso_coding coding;
    gso_orientation orientation;
} gso_ktx;

/* Reads the orientation, and adds the swizzle to the coding. */
bool gso_ktx_metadata(const gso_reader *reader, gso_ktx *file, uint64_t at, uint64_t size);

/* Gives the image the coding's format, and the shape of the six counts at `at`. */
bool gso_ktx_shape(const gso_reader *reader, gso_ktx *file, uint64_t at);

bool gso_ktx_wrong_length(const gso_reader *reader, uint32_t level, uint64_t claimed,
                          uint64_t needed);

/* The coding of KTX 1's glType, glFormat and glInternalFormat, in the reader's byte order. */
bool gso_gl_coding(const gso_reader *reader, gso_coding *coding, uint32_t type_code,
                   uint32_t format, uint32_t internal);

/* The coding of KTX 2's vkFormat. */
bool gso_vulkan_coding(const gso_reader *reader, gso_coding *coding, uint32_t format);

/* Offsets from the start of a KTX 2 file. */
enum {
    GSO_KTX2_COUNTS = 20,
    GSO_KTX2_DEPTH = 28,
    GSO_KTX2_LEVELS = 40,
    GSO_KTX2_SCHEME = 44,
    GSO_KTX2_GLOBAL_DATA = 64,
    GSO_KTX2_GLOBAL_BYTES = 72
};

typedef struct gso_ktx2_level {
    uint64_t offset, stored_bytes, expanded_bytes;
} gso_ktx2_level;

gso_ktx2_level gso_ktx2_entry(const gso_reader *reader, uint32_t level);

/* Whether the file holds each of the image's levels, with the size that it has in `stored`. */
bool gso_ktx2_check_levels(const gso_reader *reader, const gso_coding *stored);

/*
 * A checked level's bytes, or NULL with an error. If they must be expanded, that is into `*room`,
 * which starts as NULL, serves the lower levels too, and is for gesso_free.
 */
const uint8_t *gso_ktx2_level_data(const gso_reader *reader, uint32_t level, uint8_t **room);

/* What the four channels that Basis Universal stores are used for. */
typedef struct gso_basis_channels {
    bool grey;  /* the first three are equal */
    bool alpha; /* the fourth is stored */
    char green; /* 'g' or 'a', where an image of two channels has its second, or else 0 */
} gso_basis_channels;

typedef struct gso_basis {
    gso_ktx ktx; /* its coding has the blocks of UASTC, and the whole swizzle */
    bool etc1s;
    gso_basis_channels channels;
} gso_basis;

/* In basis.c, or in basis_missing.c. */
bool gso_decode_basis(const gso_reader *reader, const gso_basis *file);

#endif
