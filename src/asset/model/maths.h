/* Matrices, which lie column after column, and boxes. No result may be one of the arguments. */
#ifndef GSO_MODEL_MATHS_H
#define GSO_MODEL_MATHS_H

#include <gesso/model.h>

#include <string.h>

extern const float gso_identity[16];
extern const gesso_box gso_empty_box;

void gso_matrix_compose(const gesso_model_transform *transform, float result[16]);

/* False if composing the result would not give the matrix back, as with a shear. */
bool gso_matrix_decompose(const float matrix[16], gesso_model_transform *result);

/* Of two affine matrices. */
void gso_matrix_multiply(const float left[16], const float right[16], float result[16]);

/* The same, but the last row is left undefined, so that each column is stored whole. */
static inline void gso_multiply_three_rows(const float left[16], const float right[16],
                                           float result[16]) {
    float product[16];
    for (int at = 0; at < 16; at += 4) {
        for (int row = 0; row < 4; row++) {
            product[at + row] = left[row] * right[at] + left[4 + row] * right[at + 1] +
                                left[8 + row] * right[at + 2];
        }
    }
    for (int row = 0; row < 4; row++) {
        product[12 + row] += left[12 + row];
    }
    memcpy(result, product, sizeof product);
}

static inline bool gso_matrix_has_perspective(const float matrix[16]) {
    return matrix[3] != 0 || matrix[7] != 0 || matrix[11] != 0;
}

bool gso_matrix_is_identity(const float matrix[16]);
bool gso_matrix_mirrors(const float matrix[16]);

/* False if it is singular. */
bool gso_matrix_invert(const float matrix[16], double result[16]);

void gso_box_add_point(gesso_box *box, const float point[3]);

/* A box with a fourth number that only fills a vector, for adding many boxes in a row. */
typedef struct gso_hull {
    float low[4], high[4];
} gso_hull;

static inline gso_hull gso_hull_of(const gesso_box *box) {
    return (gso_hull){{box->low[0], box->low[1], box->low[2]},
                      {box->high[0], box->high[1], box->high[2]}};
}

static inline gesso_box gso_box_of(const gso_hull *hull) {
    return (gesso_box){{hull->low[0], hull->low[1], hull->low[2]},
                       {hull->high[0], hull->high[1], hull->high[2]}};
}

/* Grows `hull` to hold `box` as an affine matrix places it. */
void gso_hull_add_box(gso_hull *hull, const gesso_box *box, const float matrix[16]);

#endif
