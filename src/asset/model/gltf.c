/* cgltf's implementation, which would otherwise read numbers in the program's locale. */
#include <limits.h>
#include <math.h>
#include <yyjson.h>

static double number_within(const char *text, double limit) {
    yyjson_val number;
    if (!yyjson_read_number(text, &number, 0, NULL, NULL)) {
        return 0;
    }
    return fmax(-limit, fmin(yyjson_get_num(&number), limit));
}

#define CGLTF_ATOF(text) number_within(text, 1e38)
#define CGLTF_ATOI(text) ((int)number_within(text, INT_MAX - 1))
/* Sums of two sizes, and a size times a stride, then cannot overflow. */
#define CGLTF_ATOLL(text) ((long long)number_within(text, UINT_MAX))
#define CGLTF_IMPLEMENTATION
#include "asset/model/gltf.h"
