/* What a camera or a cascade can see, for leaving out the rest. */
#ifndef GSO_MODEL_FRUSTUM_H
#define GSO_MODEL_FRUSTUM_H

#include <gesso/box.h>

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

/* A box as its middle, and its reach from there along each axis. */
typedef struct gso_extent {
    float middle[4], reach[4]; /* the fourth only fills a vector */
} gso_extent;

/* Six planes and two that hide nothing, laid out for the compiler to test four at a time. */
enum { GSO_PLANES = 8, GSO_LOW_DEPTH_PLANE = 4 };

typedef struct gso_frustum {
    float x[GSO_PLANES], y[GSO_PLANES], z[GSO_PLANES], w[GSO_PLANES];
} gso_frustum;

/* Far more than rounding can move a vertex by, so that nothing is culled that would be drawn. */
#define GSO_CULLING_SLACK 1e-5F

static inline gso_frustum gso_frustum_of(const float view_projection[16]) {
    gso_frustum frustum = {0};
    float *const columns[4] = {frustum.x, frustum.y, frustum.z, frustum.w};
    for (size_t i = 0; i < 4; i++) {
        const float *clip = view_projection + 4 * i;
        float *planes = columns[i];
        planes[0] = clip[3] + clip[0];
        planes[1] = clip[3] - clip[0];
        planes[2] = clip[3] + clip[1];
        planes[3] = clip[3] - clip[1];
        planes[GSO_LOW_DEPTH_PLANE] = clip[2];
        /* In perspective this is the small difference of two large numbers. */
        planes[5] = clip[3] * (1 + GSO_CULLING_SLACK) - clip[2];
    }
    return frustum;
}

/* For the sun, since what lies on its side of a cascade still casts a shadow there. */
static inline void gso_frustum_open_low_depth(gso_frustum *frustum) {
    frustum->x[GSO_LOW_DEPTH_PLANE] = frustum->y[GSO_LOW_DEPTH_PLANE] = 0;
    frustum->z[GSO_LOW_DEPTH_PLANE] = frustum->w[GSO_LOW_DEPTH_PLANE] = 0;
}

/* It is not inline, since inside a loop the compiler would test one plane at a time. */
bool gso_frustum_hides(const gso_frustum *frustum, const gso_extent *box);

/* Around a box, as an affine matrix places it. */
static inline gso_extent gso_extent_of(const gesso_box *box, const float matrix[16]) {
    float middle[3];
    float reach[3];
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = box->high[axis] / 2 + box->low[axis] / 2;
        reach[axis] = box->high[axis] / 2 - box->low[axis] / 2;
    }
    gso_extent placed;
    for (int i = 0; i < 4; i++) {
        const float *row = matrix + i;
        placed.middle[i] = row[0] * middle[0] + row[4] * middle[1] + row[8] * middle[2] + row[12];
        placed.reach[i] =
            fabsf(row[0]) * reach[0] + fabsf(row[4]) * reach[1] + fabsf(row[8]) * reach[2];
    }
    return placed;
}

#endif
