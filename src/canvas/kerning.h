/* Kerning from OpenType's GPOS table, which FreeType does not read and many fonts have alone. */
#ifndef GSO_KERNING_H
#define GSO_KERNING_H

#include <gesso/base.h>

/* It bounds the work for a pair, whatever a file claims. */
enum { GSO_MOST_KERNING_TABLES = 256 };

typedef struct gso_kerning {
    gesso_bytes table;
    size_t count;
    struct {
        size_t start;    /* of a subtable of pairs */
        uint32_t lookup; /* of each lookup, only the first subtable that has a pair applies */
    } pairs[GSO_MOST_KERNING_TABLES];
} gso_kerning;

/* Finds the subtables of the feature `kern`. `table` must last as long as `kerning`. */
void gso_kerning_read(gso_kerning *kerning, gesso_bytes table);

/* In the font's units. */
int32_t gso_kerning_between(const gso_kerning *kerning, uint32_t left, uint32_t right);

#endif
