/* The user's files: their text made regular, and the stages and variants that they name. */
#ifndef GSO_SHADERC_SOURCE_H
#define GSO_SHADERC_SOURCE_H

#include "shaderc/table.h"

#include "common/seam/shader_blob.h"

/* Its text has the file's lines, less comments and the directives that Gesso itself obeys. */
typedef struct gso_file {
    const char *path;
    char *text;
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
} gso_macro_set;

/* A name in #pragma gesso per_draw. */
typedef struct gso_mark {
    const char *name;
    gso_place place;
} gso_mark;

typedef struct gso_source {
    gso_file *files; /* the first is the main one */
    size_t file_count;
    size_t included_bytes;
    gso_macro_set *variants; /* the first has no name and no macros */
    size_t variant_count;
    uint32_t stage_lines[GSO_STAGE_COUNT]; /* of each stage's pragma, or 0 */
    gso_mark per_draw[GSO_MAX_PER_DRAW_TEXTURES];
    size_t per_draw_count;
    bool no_merge;
} gso_source;

void gso_source_start(gso_job *job, gso_source *source);

/* The file that `#include "name"` means at `place`. It lasts through any rewind. */
gso_file gso_source_include(gso_job *job, gso_source *source, gso_place place, const char *name);

/* The main file with the lines of every other stage left empty. */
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

#endif
