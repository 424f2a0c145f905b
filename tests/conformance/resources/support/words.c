#include "words.h"

#include "harness/harness.h"

#include <stdio.h>

const char *limit_words(const char *label, size_t limit) {
    enum { ROOM = 128 };
    char *words = scratch(ROOM);
    snprintf(words, ROOM, "%s %llu %llu", label, limit + 1ULL, (unsigned long long)limit);
    return words;
}
