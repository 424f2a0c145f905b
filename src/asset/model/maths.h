/* Matrices, which lie column after column, and boxes. No result may be one of the arguments. */
#ifndef GSO_MODEL_MATHS_H
#define GSO_MODEL_MATHS_H

#include <gesso/model.h>

extern const float gso_identity[16];
extern const gesso_box gso_empty_box;

void gso_matrix_compose(const gesso_model_transform *transform, float result[16]);

/* False if composing the result would not give the matrix back, as with a shear. */
bool gso_matrix_decompose(const float matrix[16], gesso_model_transform *result);

/* Of two affine matrices. */
void gso_matrix_multiply(const float left[16], const float right[16], float result[16]);

bool gso_matrix_is_identity(const float matrix[16]);
bool gso_matrix_mirrors(const float matrix[16]);

/* False if it is singular. */
bool gso_matrix_invert(const float matrix[16], double result[16]);

void gso_box_add_point(gesso_box *box, const float point[3]);

/* Grows `box` to hold `other` as an affine matrix places it. */
void gso_box_add_box(gesso_box *box, const gesso_box *other, const float matrix[16]);

#endif
