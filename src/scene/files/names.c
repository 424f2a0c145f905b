#include "scene/files/names.h"

#include <stdio.h>
#include <string.h>

enum { COMPARED_BYTES = 80, SHORTEST_FOR_ONE_SLIP = 3, SHORTEST_FOR_TWO_SLIPS = 7 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* tolower would depend on the locale. */
static bool alike(char a, char b) {
    int lower = a | ('a' - 'A');
    return a == b || (lower >= 'a' && lower <= 'z' && lower == (b | ('a' - 'A')));
}

/* How many insertions, deletions, changes and swaps of neighbours lie between; case is free. */
static size_t distance_between(const char *a, const char *b) {
    size_t rows = smaller(strlen(a), COMPARED_BYTES);
    size_t columns = smaller(strlen(b), COMPARED_BYTES);
    unsigned char cost[COMPARED_BYTES + 1][COMPARED_BYTES + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            size_t least = i + j;
            if (i && j) {
                least = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
                least = smaller(least, cost[i - 1][j - 1] + (size_t)!alike(a[i - 1], b[j - 1]));
            }
            if (i > 1 && j > 1 && alike(a[i - 1], b[j - 2]) && alike(a[i - 2], b[j - 1])) {
                least = smaller(least, cost[i - 2][j - 2] + 1U);
            }
            cost[i][j] = (unsigned char)least;
        }
    }
    return cost[rows][columns];
}

void gso_nearest_consider(gso_nearest *nearest, const char *name) {
    size_t distance = distance_between(nearest->wanted, name);
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}

bool gso_nearest_is_slip(const gso_nearest *nearest) {
    if (!nearest->name) {
        return false;
    }
    size_t length = strlen(nearest->name);
    return nearest->distance <=
           (size_t)(length >= SHORTEST_FOR_ONE_SLIP) + (length >= SHORTEST_FOR_TWO_SLIPS);
}

const char *gso_nearest_hint(gso_nearest *nearest) {
    if (!nearest->name) {
        return "";
    }
    bool slip = gso_nearest_is_slip(nearest);
    snprintf(nearest->hint, sizeof nearest->hint, "; %s \"%.80s\"%s",
             slip ? "did you mean" : "the nearest is", nearest->name, slip ? "?" : "");
    return nearest->hint;
}
