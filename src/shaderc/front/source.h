/* The user's files: their text made regular, and the stages and variants that they name. */
#ifndef GSO_SHADERC_SOURCE_H
#define GSO_SHADERC_SOURCE_H

#include "shaderc/table.h"

#include "common/seam/shader_blob.h"

enum { GSO_USUAL_VERSION = 450 };

/* Its text has the file's lines, less comments and the directives that Gesso itself obeys. */
typedef struct gso_file {
    const char *path;
    char *text;
    uint32_t version;
    bool once;     /* #pragma once */
    bool built_in; /* see built_in.h */
} gso_file;

typedef struct gso_macro {
    const char *name;
    const char *value;
} gso_macro;

typedef struct gso_macro_set {
    const char *name;
    gso_place place;
    gso_macro *macros;
    size_t macro_count;
    gso_table names;
    uint32_t named_languages; /* by #pragma gesso only ... for, or 0 */
} gso_macro_set;

/* A name in #pragma gesso per_draw. */
typedef struct gso_mark {
    const char *name;
    gso_place place;
} gso_mark;

/* A #pragma gesso c_type. */
typedef struct gso_c_type {
    const char *subject; /* a type of GLSL, or "Struct.member" */
    const char *type;
    gso_place place;
    bool in_include;        /* which many shaders share, so it may apply to nothing */
    uint32_t asserted_size; /* in the header; 0 until it applies */
} gso_c_type;

typedef struct gso_source {
    gso_file *files; /* the main one, then that of the vertex stage if it has one, then includes */
    size_t file_count;
    size_t main_file_count;
    gso_table missing_files; /* for each path, why it cannot be read */
    size_t included_bytes;
    gso_macro_set *variants; /* the first has no name and no macros */
    size_t variant_count;
    uint32_t stage_lines[GSO_STAGE_COUNT]; /* where each stage starts, or 0 */
    size_t stage_files[GSO_STAGE_COUNT];
    gso_mark per_draw[GSO_MAX_PER_DRAW_TEXTURES];
    size_t per_draw_count;
    bool no_merge;
    bool y_down;
    gso_place sprites;        /* of that pragma; its file is NULL if there is none */
    uint32_t named_languages; /* by #pragma gesso only, or 0 */
    gso_c_type **c_types;
    size_t c_type_count;
    gso_table c_types_by_subject;
    const char **c_includes; /* each with its quotes or brackets */
    size_t c_include_count;
} gso_source;

void gso_source_start(gso_job *job, gso_source *source);

typedef struct gso_include {
    const char *name;
    bool angled; /* as in #include <name> */
} gso_include;

/* The file that an #include means at `place`. It lasts through any rewind. */
gso_file gso_source_include(gso_job *job, gso_source *source, gso_place place, gso_include include);

static inline const gso_file *gso_stage_file(const gso_source *source, gso_stage stage) {
    return &source->files[source->stage_files[stage]];
}

static inline gso_place gso_stage_start(const gso_source *source, gso_stage stage) {
    return (gso_place){gso_stage_file(source, stage)->path, source->stage_lines[stage]};
}

/* The stage's file with the lines of every other stage left empty. */
const char *gso_source_stage_text(gso_job *job, const gso_source *source, gso_stage stage);

/*
 * glslang knows each file by its index alone, so no path has to survive quoting in a #line or be
 * picked out of a message.
 */
const char *gso_source_alias(gso_job *job, const gso_source *source, const char *path);
/* The path for the alias that `text` starts with, or NULL. */
const char *gso_source_path(const gso_source *source, const char *text);

/* The last part of a path. */
const char *gso_file_name(const char *path);
const char *gso_stage_name(gso_stage stage);

/* pragmas.c */
/* Cuts the next word from `*line`. It is empty at the end. */
char *gso_next_word(char **line);
/* `definition` is "NAME[=VALUE]", and is kept. */
void gso_add_macro(gso_job *job, gso_macro_set *variant, char *definition);
/* `line` follows "#pragma gesso" in the newest file. Returns whether it starts a stage. */
bool gso_obey_pragma(gso_job *job, gso_source *source, gso_place place, char *line);

/* The backends, by their names in GESSO_BACKENDS, each with a bit for each of its languages. */
typedef struct gso_backend_languages {
    const char *name;
    uint32_t languages;
} gso_backend_languages;
extern const gso_backend_languages gso_backends[]; /* up to a NULL name */

#endif
