#include "shaderc/front/source.h"

#include "shaderc/front/built_in.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_VARIANTS = 64, MAX_INCLUDED_BYTES = 16 * GSO_MAX_SOURCE_BYTES };

static const char alias_prefix[] = "gso_file_";
/* Code that is pasted from a web page has these. */
static const char no_break_space[] = "\xC2\xA0";

const char *gso_stage_name(gso_stage stage) {
    static const char *const names[GSO_STAGE_COUNT] = {"vertex", "vertex", "fragment", "compute"};
    return names[stage];
}

const char *gso_file_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        if (*path == '/' || *path == '\\') {
            name = path + 1;
        }
    }
    return name;
}

/* Moves each continuation that is inside a token to the next space, which keeps the lines. */
static char *without_split_tokens(gso_job *job, const char *text) {
    gso_text result = gso_text_new(job);
    size_t waiting = 0;
    for (const char *at = text; *at; at++) {
        if (at[0] == '\\' && at[1] == '\n' && at[2]) {
            waiting++;
            at++;
            continue;
        }
        bool after_space = result.size == 0 || strchr(" \t\n", result.data[result.size - 1]);
        for (; waiting > 0 && (after_space || strchr(" \t\n", *at)); waiting--) {
            gso_text_add(&result, " \\\n", 3);
        }
        gso_text_add(&result, at, 1);
    }
    return result.data;
}

/* Drops the byte order mark, and ends every line with one line feed. */
static char *regular_lines(gso_job *job, const char *path, gesso_bytes bytes) {
    gso_place start = {path, 1};
    if (bytes.size > GSO_MAX_SOURCE_BYTES) {
        gso_job_fail(job, start, "the file is larger than the limit of %d bytes",
                     GSO_MAX_SOURCE_BYTES);
    }
    const char *text = gso_job_copy(job, bytes.data, bytes.size);
    if (strlen(text) != bytes.size) {
        gso_job_fail(job, start, "the file holds a zero byte; save it as UTF-8 text");
    }
    if (gso_starts_with(text, "\xEF\xBB\xBF")) {
        text += 3;
    }
    text = gso_replace_all(job, gso_replace_all(job, text, "\r\n", "\n"), "\r", "\n");
    return without_split_tokens(job, gso_job_format(job, "%s\n", text));
}

static uint32_t count_lines(const char *from, const char *to) {
    uint32_t count = 0;
    for (; from < to; from++) {
        count += *from == '\n';
    }
    return count;
}

/* The line feed that ends the line at `text`, past any that a backslash continues. */
static const char *end_of_line(const char *text) {
    const char *end = text;
    while (*end && (*end != '\n' || (end > text && end[-1] == '\\'))) {
        end++;
    }
    return end;
}

/* Each comment becomes a space. Its line breaks become continuations, which end no directive. */
static char *without_comments(gso_job *job, const char *path, const char *text) {
    gso_text result = gso_text_new(job);
    for (const char *at = text; *at;) {
        const char *end = NULL;
        if (gso_starts_with(at, "//")) {
            end = end_of_line(at);
        } else if (gso_starts_with(at, "/*")) {
            end = strstr(at + 2, "*/");
            if (!end) {
                gso_job_fail(job, (gso_place){path, 1 + count_lines(text, at)},
                             "this comment is never closed");
            }
            end += 2;
        } else if (gso_starts_with(at, no_break_space)) {
            end = at + strlen(no_break_space);
        } else {
            size_t size = *at == '"' ? 1 + strcspn(at + 1, "\"\n") : 0;
            size += at[size] != '\0';
            gso_text_add(&result, at, size);
            at += size;
            continue;
        }
        for (uint32_t lines = count_lines(at, end); lines > 0; lines--) {
            gso_text_print(&result, " \\\n");
        }
        gso_text_print(&result, " ");
        at = end;
    }
    return result.data;
}

/* Cuts the next word from `*line`. It is empty at the end. */
static char *next_word(char **line) {
    char *word = *line + strspn(*line, " \t\f\v");
    *line = word + strcspn(word, " \t\f\v");
    if (**line) {
        *(*line)++ = '\0';
    }
    return word;
}

static bool is_word(const char *text) {
    return *text && gso_word_length(text) == strlen(text);
}

static void add_macro(gso_job *job, gso_macro_set *variant, char *definition) {
    char *equals = strchr(definition, '=');
    if (equals) {
        *equals = '\0';
    }
    if (!is_word(definition) || strchr("0123456789", *definition) ||
        gso_starts_with(definition, "GL_")) {
        gso_job_fail(job, variant->place,
                     "'%s' cannot name a macro; write NAME or NAME=VALUE, with no spaces",
                     definition);
    }
    if (gso_table_get(&variant->names, definition)) {
        gso_job_fail(job, variant->place, "the variant defines '%s' twice", definition);
    }
    gso_table_set(job, &variant->names, definition, definition);
    *GSO_APPEND(job, variant->macros, variant->macro_count) =
        (gso_macro){definition, equals ? equals + 1 : "1"};
}

static void add_variant(gso_job *job, gso_source *source, gso_place place, char *line) {
    const char *name = next_word(&line);
    for (size_t i = 1; i < source->variant_count; i++) {
        if (strcmp(source->variants[i].name, name) == 0) {
            gso_job_fail(job, place, "there is already a variant named '%s'", name);
        }
    }
    if (source->variant_count > MAX_VARIANTS) {
        gso_job_fail(job, place, "a shader can have at most %d variants", MAX_VARIANTS);
    }
    gso_macro_set *variant = GSO_APPEND(job, source->variants, source->variant_count);
    *variant = (gso_macro_set){.name = name, .place = place};
    for (char *word = next_word(&line); *word; word = next_word(&line)) {
        add_macro(job, variant, word);
    }
    if (!is_word(name) || variant->macro_count == 0) {
        gso_job_fail(job, place,
                     "write a variant as '#pragma gesso variant NAME MACRO[=VALUE]...'");
    }
}

static void add_marks(gso_job *job, gso_source *source, gso_place place, char *line) {
    const char *name = next_word(&line);
    do {
        if (!is_word(name)) {
            gso_job_fail(job, place, "write '#pragma gesso per_draw NAME...', with spaces between");
        }
        for (size_t i = 0; i < source->per_draw_count; i++) {
            if (strcmp(source->per_draw[i].name, name) == 0) {
                gso_job_fail(job, place, "'%s' is already marked per_draw", name);
            }
        }
        if (source->per_draw_count == GSO_MAX_PER_DRAW_TEXTURES) {
            gso_job_fail(job, place, "'%s' is one too many: at most %d textures can be per_draw",
                         name, GSO_MAX_PER_DRAW_TEXTURES);
        }
        source->per_draw[source->per_draw_count++] = (gso_mark){name, place};
        name = next_word(&line);
    } while (*name);
}

static void expect_end_of_pragma(gso_job *job, gso_place place, const char *word, char *rest) {
    if (*next_word(&rest)) {
        gso_job_fail(job, place, "nothing can follow '#pragma gesso %s' on its line", word);
    }
}

static void obey_pragma(gso_job *job, gso_source *source, gso_place place, char *line) {
    const char *word = next_word(&line);
    if (strcmp(word, "variant") == 0) {
        add_variant(job, source, place, line);
        return;
    }
    if (strcmp(word, "no_merge") == 0) {
        source->no_merge = true;
        expect_end_of_pragma(job, place, word, line);
        return;
    }
    if (strcmp(word, "per_draw") == 0) {
        add_marks(job, source, place, line);
        return;
    }
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (strcmp(word, gso_stage_name(stage)) != 0) {
            continue;
        }
        if (source->stage_lines[stage]) {
            gso_job_fail(job, place, "the %s stage already began on line %u", word,
                         source->stage_lines[stage]);
        }
        expect_end_of_pragma(job, place, word, line);
        source->stage_lines[stage] = place.line;
        return;
    }
    gso_job_fail(
        job, place,
        "'#pragma gesso %s' is unknown; use vertex, fragment, compute, variant, per_draw or "
        "no_merge",
        word);
}

/* Returns whether the directive was Gesso's to obey. `depth` counts the open #if directives. */
static bool obey_directive(gso_job *job, gso_source *source, gso_place place, char *line,
                           int *depth) {
    const char *directive = next_word(&line);
    const char *word = next_word(&line);
    *depth += gso_starts_with(directive, "if") - gso_starts_with(directive, "endif");
    if (strcmp(directive, "version") == 0) {
        const char *profile = next_word(&line);
        if (strcmp(word, "450") != 0 || (*profile && strcmp(profile, "core") != 0)) {
            gso_job_fail(job, place, "shaders are GLSL 450; write '#version 450' or leave it out");
        }
        return true;
    }
    if (strcmp(directive, "pragma") != 0) {
        return false;
    }
    if (!gso_is_listed("once gesso", word)) {
        if (gso_starts_with(word, "gesso")) {
            gso_job_fail(job, place, "'#pragma %s' is unknown; a space follows 'gesso'", word);
        }
        return false;
    }
    if (strcmp(word, "once") == 0) {
        source->files[source->file_count - 1].once = true;
    } else if (source->file_count > 1) {
        gso_job_fail(job, place, "'#pragma gesso' belongs in the main file, not an included one");
    } else if (*depth > 0) {
        gso_job_fail(job, place, "'#pragma gesso' cannot be inside an #if");
    } else {
        obey_pragma(job, source, place, line);
    }
    return true;
}

static void add_file(gso_job *job, gso_source *source, const char *path, gesso_bytes bytes) {
    char *text = without_comments(job, path, regular_lines(job, path, bytes));
    *GSO_APPEND(job, source->files, source->file_count) = (gso_file){.path = path, .text = text};

    int depth = 0;
    gso_place place = {path, 1};
    while (*text) {
        size_t indent = strspn(text, " \t\f\v\\\n");
        place.line += count_lines(text, text + indent);
        text += indent;
        size_t size = (size_t)(end_of_line(text) - text);
        if (*text == '#') {
            char *line = gso_replace_all(job, gso_job_copy(job, text + 1, size - 1), "\\\n", "");
            bool obeyed = obey_directive(job, source, place, line, &depth);
            for (size_t i = 0; obeyed && i < size; i++) {
                text[i] = text[i] == '\n' ? '\n' : ' ';
            }
        }
        place.line += count_lines(text, text + size);
        text += size;
    }
}

static void add_defines(gso_job *job, gso_source *source) {
    for (const char *const *define = job->desc->defines; define && *define; define++) {
        if (strpbrk(*define, "\r\n")) {
            gso_job_fail(job, source->variants[0].place, "the macro '%.*s' has a line break",
                         (int)gso_word_length(*define), *define);
        }
        for (size_t i = 0; i < source->variant_count; i++) {
            add_macro(job, &source->variants[i], gso_job_format(job, "%s", *define));
        }
    }
}

void gso_source_start(gso_job *job, gso_source *source) {
    const char *path = gso_job_format(job, "%s", job->desc->path);
    *GSO_APPEND(job, source->variants, source->variant_count) =
        (gso_macro_set){.name = "", .place = {path, 1}};
    add_file(job, source, path, job->desc->text);
    add_defines(job, source);

    uint32_t vertex = source->stage_lines[GSO_STAGE_VERTEX];
    uint32_t fragment = source->stage_lines[GSO_STAGE_FRAGMENT];
    uint32_t compute = source->stage_lines[GSO_STAGE_COMPUTE];
    if (compute && (vertex || fragment)) {
        gso_job_fail(job, (gso_place){path, compute}, "a compute stage needs a file to itself");
    }
    if (!compute && !vertex) {
        gso_job_fail(job, (gso_place){path, fragment},
                     "a shader needs '#pragma gesso vertex' or '#pragma gesso compute'");
    }
}

/* The number of files if it is not among them. */
static size_t index_of(const gso_source *source, const char *path) {
    size_t index = 0;
    while (index < source->file_count && strcmp(source->files[index].path, path) != 0) {
        index++;
    }
    return index;
}

/* Empty unless the name is that of one of Gesso's own files. */
static gesso_bytes built_in_text(const char *name) {
    const gso_built_in *file = gso_built_ins;
    while (file->name && strcmp(file->name, name) != 0) {
        file++;
    }
    return file->text;
}

gso_file gso_source_include(gso_job *job, gso_source *source, gso_place place, const char *name) {
    struct gso_allocation *mark = job->memory;
    gesso_bytes bytes = built_in_text(name);
    bool built_in = bytes.data != NULL;
    bool absolute = built_in || name[0] == '/' || (name[0] && name[1] == ':');
    int folder = absolute ? 0 : (int)(gso_file_name(place.file) - place.file);
    const char *path = gso_job_format(job, "%.*s%s", folder, place.file, name);
    size_t index = index_of(source, path);
    if (index == source->file_count) {
        const gso_compile_desc *desc = job->desc;
        const char *problem = NULL;
        if (!built_in) {
            problem = desc->read ? desc->read(desc->context, path, &bytes) : "no files here";
        }
        if (problem) {
            gso_job_fail(job, place, "cannot include '%s': %s", path, problem);
        }
        /* Comments and repeats of a #pragma once count here, though no stage sees them. */
        source->included_bytes += bytes.size;
        if (source->included_bytes > MAX_INCLUDED_BYTES) {
            gso_job_fail(job, place, "the files that a shader includes can have at most %d bytes",
                         MAX_INCLUDED_BYTES);
        }
        add_file(job, source, path, bytes);
        source->files[index].built_in = built_in;
        gso_job_keep(job, mark);
    }
    return source->files[index];
}

const char *gso_source_stage_text(gso_job *job, const gso_source *source, gso_stage stage) {
    gso_text result = gso_text_new(job);
    bool wanted = true;
    uint32_t line = 1;
    for (const char *at = source->files[0].text; *at; line++) {
        for (gso_stage other = 0; other < GSO_STAGE_COUNT; other++) {
            if (source->stage_lines[other] == line) {
                wanted = other == stage;
            }
        }
        size_t size = strcspn(at, "\n");
        gso_text_print(&result, "%.*s\n", wanted ? (int)size : 0, at);
        at += size + (at[size] == '\n');
    }
    return result.data;
}

const char *gso_source_alias(gso_job *job, const gso_source *source, const char *path) {
    return gso_job_format(job, "%s%zu", alias_prefix, index_of(source, path));
}

const char *gso_source_path(const gso_source *source, const char *text) {
    if (!gso_starts_with(text, alias_prefix)) {
        return NULL;
    }
    size_t index = strtoul(text + strlen(alias_prefix), NULL, 10);
    return index < source->file_count ? source->files[index].path : NULL;
}
