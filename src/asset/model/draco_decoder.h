/* Draco's decoder, which is C++, as C functions. */
#ifndef GSO_MODEL_DRACO_DECODER_H
#define GSO_MODEL_DRACO_DECODER_H

#include <gesso/error.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gso_draco_mesh gso_draco_mesh;

typedef struct gso_draco_counts {
    uint32_t vertices, triangles;
} gso_draco_counts;

typedef struct gso_draco_layout {
    uint32_t components, component_bytes;
    bool is_float, is_signed;
} gso_draco_layout;

/* What the header claims, which the decoder would allocate for. False unless it is a 2.2 mesh. */
bool gso_draco_peek(gesso_bytes bytes, gso_draco_counts *claimed);

/* Takes the size of the attributes from `memory_left`, or returns GESSO_ERROR_LIMIT. */
gesso_error_code gso_draco_open(gesso_bytes bytes, uint64_t *memory_left, gso_draco_mesh **mesh,
                                gso_draco_counts *counts);
void gso_draco_close(gso_draco_mesh *mesh);

void gso_draco_copy_indices(const gso_draco_mesh *mesh, uint32_t *indices);

/* False if it has no attribute of this number. */
bool gso_draco_describe(const gso_draco_mesh *mesh, uint32_t number, gso_draco_layout *layout);

/* Writes a value for each vertex, with no gaps. False if the attribute lacks one. */
bool gso_draco_copy_values(const gso_draco_mesh *mesh, uint32_t number, void *values);

#ifdef __cplusplus
}
#endif

#endif
