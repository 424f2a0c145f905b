/* The generated C: a header that describes a shader, and a source file that holds its blobs. */
#ifndef GSO_SHADERC_C_CODE_H
#define GSO_SHADERC_C_CODE_H

#include "shaderc/reflect/shader.h"

typedef struct gso_c_code {
    const char *header;
    const char *source;
} gso_c_code;

/* c_code.c */
gso_c_code gso_write_c(gso_job *job, const gso_program *program);

/* A name that the header has given out. */
typedef struct gso_c_name {
    const char *text;
    const char *meaning; /* for errors */
    /* If it is a struct from the GLSL: */
    const gso_layout *layout;
    uint32_t size;
} gso_c_name;

typedef struct gso_c_writer {
    gso_job *job;
    const char *prefix;
    gso_text header, source;
    gso_table names;            /* of gso_c_name */
    const gso_table *own_types; /* of gso_c_type */
} gso_c_writer;

/* c_names.c */
const char *gso_c_prefix(gso_job *job, gso_place file);
/* The prefix, then `name` in snake case. */
char *gso_c_name_for(const gso_c_writer *out, const char *name);
char *gso_upper_case(char *name);
const char *gso_c_field_name(gso_job *job, const char *name);
gso_c_name *gso_c_find_name(const gso_c_writer *out, const char *text);
/* Fails at `place` if the name is taken. Returns its text. */
const char *gso_c_claim(gso_c_writer *out, gso_c_name name, gso_place place);

/* c_structs.c: writes the struct, and those inside it, padded to `size` bytes. */
void gso_c_write_struct(gso_c_writer *out, const gso_resource *owner, const char *name,
                        const gso_layout *layout, uint32_t size);
void gso_c_write_element(gso_c_writer *out, const gso_resource *owner, const char *name,
                         const gso_layout *array);
/* Fails if a c_type pragma of the main file has applied to nothing. */
void gso_c_check_types(gso_job *job, const gso_source *source);

#endif
