/* What each property of a glTF file that Gesso reads must look like. */
#ifndef GSO_MODEL_RULES_H
#define GSO_MODEL_RULES_H

#include <stddef.h>

typedef enum gso_rule_kind {
    GSO_RULE_INDEX,
    GSO_RULE_SIZE,
    GSO_RULE_NUMBER,
    GSO_RULE_NUMBERS,
    GSO_RULE_FLAG,
    GSO_RULE_TEXT,
    GSO_RULE_WORD,
    GSO_RULE_LOOSE_WORD, /* any other word gives the default, with a warning */
    GSO_RULE_MAP         /* an object that gso_map_rules apply to */
} gso_rule_kind;

/* In a path, * is each element of an array and % each member of an object. ! must be there. */
typedef struct gso_rule {
    const char *path; /* NULL ends a list of rules */
    gso_rule_kind kind;
    const char *among; /* the path of the list that an index is into, or words between spaces */
    size_t length;     /* of a list of numbers */
} gso_rule;

extern const gso_rule gso_file_rules[], gso_map_rules[];

#endif
