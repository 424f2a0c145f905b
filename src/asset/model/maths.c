#include "asset/model/maths.h"

#include <float.h>
#include <math.h>
#include <string.h>

const float gso_identity[16] = {[0] = 1, [5] = 1, [10] = 1, [15] = 1};
const gesso_box gso_empty_box = {{FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX}};

void gso_matrix_compose(const gesso_model_transform *transform, float result[16]) {
    float x = transform->rotation[0];
    float y = transform->rotation[1];
    float z = transform->rotation[2];
    float w = transform->rotation[3];
    /* Dividing by the squared length forgives a quaternion that has been rounded. */
    float squared = x * x + y * y + z * z + w * w;
    float two = squared > 0 ? 2 / squared : 0;
    const float axes[3][3] = {
        {1 - two * (y * y + z * z), two * (x * y + z * w), two * (x * z - y * w)},
        {two * (x * y - z * w), 1 - two * (x * x + z * z), two * (y * z + x * w)},
        {two * (x * z + y * w), two * (y * z - x * w), 1 - two * (x * x + y * y)},
    };
    memcpy(result, gso_identity, sizeof gso_identity);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            result[column * 4 + row] = axes[column][row] * transform->scale[column];
        }
        result[12 + row] = transform->translation[row];
    }
}

/* Each row is the quaternion times four times one of its parts, and the largest is the most exact.
 */
static void find_rotation(float axes[3][3], float rotation[4]) {
    const float *x = axes[0];
    const float *y = axes[1];
    const float *z = axes[2];
    const float rows[4][4] = {
        {1 + x[0] - y[1] - z[2], x[1] + y[0], x[2] + z[0], y[2] - z[1]},
        {x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]},
        {x[2] + z[0], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]},
        {y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]},
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    const float *row = rows[best];
    float length = hypotf(hypotf(row[0], row[1]), hypotf(row[2], row[3]));
    for (int i = 0; i < 4; i++) {
        rotation[i] = row[i] / length;
    }
}

bool gso_matrix_decompose(const float matrix[16], gesso_model_transform *result) {
    float axes[3][3];
    for (size_t axis = 0; axis < 3; axis++) {
        const float *column = matrix + axis * 4;
        float length = hypotf(hypotf(column[0], column[1]), column[2]);
        result->scale[axis] = axis == 0 && gso_matrix_mirrors(matrix) ? -length : length;
        result->translation[axis] = matrix[12 + axis];
        for (size_t row = 0; row < 3; row++) {
            axes[axis][row] = length > 0 ? column[row] / result->scale[axis] : (float)(row == axis);
        }
    }
    find_rotation(axes, result->rotation);
    float again[16];
    gso_matrix_compose(result, again);
    bool same = true;
    for (int i = 0; i < 12; i++) {
        same = same && fabsf(again[i] - matrix[i]) <= fabsf(result->scale[i / 4]) / 1000;
    }
    return same;
}

/* It works on whole columns, and in a copy that nothing overlaps, so that it becomes vector code.
 */
void gso_matrix_multiply(const float left[16], const float right[16], float result[16]) {
    gso_multiply_three_rows(left, right, result);
    result[3] = result[7] = result[11] = 0;
    result[15] = 1;
}

bool gso_matrix_is_identity(const float matrix[16]) {
    for (int i = 0; i < 16; i++) {
        if (matrix[i] != gso_identity[i]) {
            return false;
        }
    }
    return true;
}

bool gso_matrix_mirrors(const float matrix[16]) {
    const double x[3] = {matrix[0], matrix[1], matrix[2]};
    const double y[3] = {matrix[4], matrix[5], matrix[6]};
    const double z[3] = {matrix[8], matrix[9], matrix[10]};
    return x[0] * (y[1] * z[2] - y[2] * z[1]) + x[1] * (y[2] * z[0] - y[0] * z[2]) +
               x[2] * (y[0] * z[1] - y[1] * z[0]) <
           0;
}

/* Taking rows and columns in a cycle is what gives the sign, apart from their parity. */
static double cofactor(const float matrix[16], int column, int row) {
    double minor[3][3];
    for (int i = 0; i < 9; i++) {
        minor[i / 3][i % 3] = matrix[(column + 1 + i / 3) % 4 * 4 + (row + 1 + i % 3) % 4];
    }
    double volume = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        volume += minor[0][i] * (minor[1][j] * minor[2][k] - minor[1][k] * minor[2][j]);
    }
    return (column + row) % 2 ? -volume : volume;
}

bool gso_matrix_invert(const float matrix[16], double result[16]) {
    double determinant = 0;
    for (int row = 0; row < 4; row++) {
        determinant += matrix[row] * cofactor(matrix, 0, row);
    }
    if (!(fabs(determinant) > 0 && fabs(determinant) <= DBL_MAX)) {
        return false;
    }
    for (int i = 0; i < 16; i++) {
        result[i] = cofactor(matrix, i % 4, i / 4) / determinant;
    }
    return true;
}

void gso_box_add_point(gesso_box *box, const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = point[axis] < box->low[axis] ? point[axis] : box->low[axis];
        box->high[axis] = point[axis] > box->high[axis] ? point[axis] : box->high[axis];
    }
}

void gso_hull_add_box(gso_hull *hull, const gesso_box *box, const float matrix[16]) {
    if (box->low[0] > box->high[0]) {
        return;
    }
    const gesso_box own = *box;
    gso_hull grown;
    for (int row = 0; row < 4; row++) {
        float low = matrix[12 + row];
        float high = low;
        for (int axis = 0; axis < 3; axis++) {
            float from = matrix[axis * 4 + row] * own.low[axis];
            float to = matrix[axis * 4 + row] * own.high[axis];
            low += from < to ? from : to;
            high += from > to ? from : to;
        }
        grown.low[row] = low < hull->low[row] ? low : hull->low[row];
        grown.high[row] = high > hull->high[row] ? high : hull->high[row];
    }
    *hull = grown;
}
