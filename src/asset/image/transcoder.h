/* The transcoder of Basis Universal, which is C++, as C functions. */
#ifndef GSO_IMAGE_TRANSCODER_H
#define GSO_IMAGE_TRANSCODER_H

#include <gesso/error.h>
#include <gesso/format.h>

#ifdef __cplusplus
extern "C" {
#endif

/* One layer of one level. */
typedef struct gso_basis_slice {
    uint32_t width, height;
    gesso_bytes data;
    uint32_t colour_at, colour_bytes, alpha_at, alpha_bytes; /* in `data`, for ETC1S */
    bool alpha;
    bool green_in_alpha; /* for UASTC in a format of two channels */
    /* RGBA8, BC1, BC3, BC5, BC7, ETC2_RGB8, ETC2_RGBA8, EAC_RG11 or ASTC_4X4. */
    gesso_format format;
    void *texels;
} gso_basis_slice;

/* What all the slices of an ETC1S file share. */
typedef struct gso_etc1s_tables {
    uint32_t endpoint_count, selector_count;
    gesso_bytes endpoints, selectors, codes;
} gso_etc1s_tables;

typedef struct gso_etc1s gso_etc1s;

/* Returns GESSO_OK, GESSO_ERROR_FILE or GESSO_ERROR_MEMORY. Close `*decoder` in any case. */
gesso_error_code gso_etc1s_open(gso_etc1s **decoder, const gso_etc1s_tables *tables);
void gso_etc1s_close(gso_etc1s *decoder);

/* False if the slice is damaged. */
bool gso_transcode_etc1s(gso_etc1s *decoder, const gso_basis_slice *slice);
bool gso_transcode_uastc(const gso_basis_slice *slice);

#ifdef __cplusplus
}
#endif

#endif
