#include "asset/model/frustum.h"

bool gso_frustum_hides(const gso_frustum *frustum, const gso_extent *box) {
    const float *middle = box->middle;
    float reach[4];
    for (int i = 0; i < 4; i++) {
        reach[i] = box->reach[i] + (box->reach[i] + fabsf(middle[i])) * GSO_CULLING_SLACK;
    }
    float inward[GSO_PLANES];
    for (int i = 0; i < GSO_PLANES; i++) {
        inward[i] = frustum->x[i] * middle[0] + frustum->y[i] * middle[1] +
                    frustum->z[i] * middle[2] + frustum->w[i] + fabsf(frustum->x[i]) * reach[0] +
                    fabsf(frustum->y[i]) * reach[1] + fabsf(frustum->z[i]) * reach[2];
    }
    /* A NaN hides nothing. */
    int outside = 0;
    for (int i = 0; i < GSO_PLANES; i++) {
        outside |= inward[i] < 0;
    }
    return outside;
}
