/* From fields to JSON, in forms that read back to the same bits in any locale. */
#ifndef GSO_SCENE_WRITE_H
#define GSO_SCENE_WRITE_H

#include <gesso/fields.h>

#include <stdio.h>

/* After its first fault it writes nothing. */
typedef struct gso_writer {
    FILE *stream;
    size_t size;
    const char *fault;
    bool value_is_at_fault; /* and not the file */
} gso_writer;

/* As it is. */
void gso_write_text(gso_writer *writer, const char *text);

/* In quotes, with escapes. */
void gso_write_string(gso_writer *writer, const char *text);

/* `"name": value` */
void gso_write_field(gso_writer *writer, const gesso_field *field, const void *values);

#endif
