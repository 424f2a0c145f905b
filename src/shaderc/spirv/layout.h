/* Types as they lie in memory. */
#ifndef GSO_SHADERC_LAYOUT_H
#define GSO_SHADERC_LAYOUT_H

#include "shaderc/spirv/module.h"

typedef enum gso_shape {
    GSO_SHAPE_SCALAR,
    GSO_SHAPE_VECTOR,
    GSO_SHAPE_MATRIX,
    GSO_SHAPE_ARRAY,
    GSO_SHAPE_STRUCT
} gso_shape;

typedef struct gso_field {
    const char *name;
    uint32_t offset;
    const struct gso_layout *layout;
} gso_field;

/* A vector is a run of scalars and a matrix a run of columns, so row_major only swaps strides. */
typedef struct gso_layout {
    gso_shape shape;
    SpvId type;
    gso_scalar scalar;
    uint32_t size;      /* to the end of its last scalar; one element of an open array counts */
    uint32_t alignment; /* by the rules of std430 */
    uint32_t count;     /* of elements or fields; 0 for an open array */

    const struct gso_layout *element;
    uint32_t stride;
    uint32_t matrix_stride;

    const char *name; /* of a struct */
    gso_field *fields;
} gso_layout;

/* A type with no offsets of its own is given those of std430. `place` is for errors. */
const gso_layout *gso_layout_of(const gso_module *module, SpvId type, gso_place place);

/* An element or a field. */
gso_field gso_layout_part(const gso_layout *layout, uint32_t index);

/* A hash of what gso_layouts_equal compares. */
uint32_t gso_layout_signature(const gso_layout *layout);

/* Whether the names, types and offsets of everything inside agree. */
bool gso_layouts_equal(const gso_layout *a, const gso_layout *b);

/*
 * A block with the members of both. It is NULL if two of them, which go in `clash`, overlap or have
 * the same name without being the same.
 */
const gso_layout *gso_unite_layouts(gso_job *job, const gso_layout *a, const gso_layout *b,
                                    gso_field clash[2]);

#endif
