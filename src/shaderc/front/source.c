#include "shaderc/front/source.h"

#include "shaderc/front/built_in.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_INCLUDED_BYTES = 16 * GSO_MAX_SOURCE_BYTES };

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

/* An #ifndef whose next directive defines the same name, with no #else. */
typedef struct guard {
    char *opening;
    const char *name;
    bool confirmed;   /* by the #define */
    gso_place pragma; /* the last of Gesso's inside it, or zero */
    bool holds_stage;
} guard;

/* One walk over the directives of the newest file. */
typedef struct scan {
    gso_job *job;
    gso_source *source;
    gso_place place;
    int depth; /* of #if */
    guard guard;
} scan;

static void erase_line(char *text) {
    for (const char *end = end_of_line(text); text < end; text++) {
        *text = *text == '\n' ? '\n' : ' ';
    }
}

static _Noreturn void refuse_conditional_pragma(const scan *run, gso_place place) {
    gso_job_fail(run->job, place,
                 "'#pragma gesso' cannot be inside an #if, other than an include guard");
}

/* A guard around stages is erased, since only the last of them would see its #endif. */
static void follow_guard(scan *run, char *text, const char *directive, char *rest) {
    guard *open = &run->guard;
    const char *word = gso_next_word(&rest);
    if (run->depth == 0) {
        *open = (guard){.opening = text, .name = strcmp(directive, "ifndef") == 0 ? word : NULL};
    } else if (open->name && !open->confirmed) {
        open->confirmed = strcmp(directive, "define") == 0 && strcmp(word, open->name) == 0;
        open->name = NULL;
    } else if (run->depth == 1 && gso_starts_with(directive, "el")) {
        if (open->pragma.file) {
            refuse_conditional_pragma(run, open->pragma);
        }
        open->confirmed = false;
    } else if (run->depth == 1 && open->holds_stage && strcmp(directive, "endif") == 0) {
        erase_line(open->opening);
        erase_line(text);
    }
}

static void obey_version(const scan *run, char *line) {
    const char *number = gso_next_word(&line);
    const char *profile = gso_next_word(&line);
    if (!gso_is_listed("330 400 410 420 430 440 450 460", number) ||
        (*profile && strcmp(profile, "core") != 0)) {
        gso_job_fail(run->job, run->place,
                     "shaders are GLSL 330 to 460; write '#version 450' or leave it out");
    }
    run->source->files[run->source->file_count - 1].version = (uint32_t)strtoul(number, NULL, 10);
}

/* Returns whether the pragma was Gesso's to obey. */
static bool obey_pragma(scan *run, char *line) {
    const char *word = gso_next_word(&line);
    if (strcmp(word, "once") == 0) {
        run->source->files[run->source->file_count - 1].once = true;
        return true;
    }
    if (!gso_starts_with(word, "gesso")) {
        return false;
    }
    if (strcmp(word, "gesso") != 0) {
        gso_job_fail(run->job, run->place, "'#pragma %s' is unknown; a space follows 'gesso'",
                     word);
    }
    if (run->depth > run->guard.confirmed) {
        refuse_conditional_pragma(run, run->place);
    }
    run->guard.pragma = run->place;
    run->guard.holds_stage |= gso_obey_pragma(run->job, run->source, run->place, line);
    return true;
}

static void read_directive(scan *run, char *text, size_t size) {
    gso_job *job = run->job;
    char *line = gso_replace_all(job, gso_job_copy(job, text + 1, size - 1), "\\\n", "");
    const char *directive = gso_next_word(&line);
    follow_guard(run, text, directive, gso_job_format(job, "%s", line));
    run->depth += gso_starts_with(directive, "if") - gso_starts_with(directive, "endif");
    if (strcmp(directive, "version") == 0) {
        obey_version(run, line);
        erase_line(text);
    } else if (strcmp(directive, "pragma") == 0 && obey_pragma(run, line)) {
        erase_line(text);
    }
}

static void add_file(gso_job *job, gso_source *source, const char *path, gesso_bytes bytes) {
    char *text = without_comments(job, path, regular_lines(job, path, bytes));
    *GSO_APPEND(job, source->files, source->file_count) =
        (gso_file){.path = path, .text = text, .version = GSO_USUAL_VERSION};

    scan run = {.job = job, .source = source, .place = {path, 1}};
    while (*text) {
        size_t indent = strspn(text, " \t\f\v\\\n");
        run.place.line += count_lines(text, text + indent);
        text += indent;
        size_t size = (size_t)(end_of_line(text) - text);
        if (*text == '#') {
            read_directive(&run, text, size);
        }
        run.place.line += count_lines(text, text + size);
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
            gso_add_macro(job, &source->variants[i], gso_job_format(job, "%s", *define));
        }
    }
}

/* NULL, or why it cannot be read. No path is asked for twice. */
static const char *read_file(gso_job *job, gso_source *source, const char *path,
                             gesso_bytes *bytes) {
    const char *problem = gso_table_get(&source->missing_files, path);
    if (problem) {
        return problem;
    }
    const gso_compile_desc *desc = job->desc;
    problem = desc->read ? desc->read(desc->context, path, bytes) : "no files here";
    if (problem) {
        struct gso_allocation *mark = job->memory;
        gso_table_set(job, &source->missing_files, path, gso_job_format(job, "%s", problem));
        gso_job_keep(job, mark);
    }
    return problem;
}

static void add_vertex_file(gso_job *job, gso_source *source) {
    const char *path = gso_job_format(job, "%s", job->desc->vertex_path);
    gesso_bytes bytes = {0};
    const char *problem = read_file(job, source, path, &bytes);
    if (problem) {
        gso_job_fail(job, (gso_place){path, 1}, "cannot read it: %s", problem);
    }
    add_file(job, source, path, bytes);
    source->stage_files[GSO_STAGE_VERTEX] = 1;
}

/* As in "sky.vert" or "sky.vert.glsl". */
static bool has_extension(gso_job *job, const char *path, const char *extension) {
    return strstr(gso_job_format(job, "%s.", gso_file_name(path)),
                  gso_job_format(job, ".%s.", extension)) != NULL;
}

/* A file that holds one stage needs no pragma. */
static void imply_stages(gso_job *job, gso_source *source) {
    uint32_t *lines = source->stage_lines;
    const char *path = source->files[0].path;
    if (source->main_file_count > 1) {
        lines[GSO_STAGE_VERTEX] = GSO_MAX(lines[GSO_STAGE_VERTEX], 1);
        lines[GSO_STAGE_FRAGMENT] = GSO_MAX(lines[GSO_STAGE_FRAGMENT], 1);
    } else if (!lines[GSO_STAGE_VERTEX] && !lines[GSO_STAGE_FRAGMENT] &&
               !lines[GSO_STAGE_COMPUTE]) {
        lines[GSO_STAGE_VERTEX] = has_extension(job, path, "vert");
        lines[GSO_STAGE_COMPUTE] = has_extension(job, path, "comp");
    }
}

void gso_source_start(gso_job *job, gso_source *source) {
    const char *path = gso_job_format(job, "%s", job->desc->path);
    *GSO_APPEND(job, source->variants, source->variant_count) =
        (gso_macro_set){.name = "", .place = {path, 1}};
    source->main_file_count = job->desc->vertex_path ? 2 : 1;
    add_file(job, source, path, job->desc->text);
    if (job->desc->vertex_path) {
        add_vertex_file(job, source);
    }
    add_defines(job, source);
    imply_stages(job, source);

    uint32_t vertex = source->stage_lines[GSO_STAGE_VERTEX];
    uint32_t fragment = source->stage_lines[GSO_STAGE_FRAGMENT];
    uint32_t compute = source->stage_lines[GSO_STAGE_COMPUTE];
    if (compute && (vertex || fragment)) {
        gso_job_fail(job, (gso_place){path, compute}, "a compute stage needs a file to itself");
    }
    if (!compute && !vertex) {
        gso_job_fail(job, (gso_place){path, fragment},
                     has_extension(job, path, "frag")
                         ? "a fragment stage needs a vertex stage; name its .vert file too"
                         : "a shader needs '#pragma gesso vertex' or '#pragma gesso compute', or a "
                           "file whose name ends in .vert or .comp");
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

/* Returns NULL and sets `*file`, or returns why there is none at the path. */
static const char *open_include(gso_job *job, gso_source *source, gso_place place, const char *path,
                                gso_file *file) {
    size_t index = index_of(source, path);
    if (index == source->file_count) {
        gesso_bytes bytes = built_in_text(path);
        bool built_in = bytes.data != NULL;
        const char *problem = built_in ? NULL : read_file(job, source, path, &bytes);
        if (problem) {
            return problem;
        }
        /* Comments and repeats of a #pragma once count here, though no stage sees them. */
        source->included_bytes += bytes.size;
        if (source->included_bytes > MAX_INCLUDED_BYTES) {
            gso_job_fail(job, place, "the files that a shader includes can have at most %d bytes",
                         MAX_INCLUDED_BYTES);
        }
        struct gso_allocation *mark = job->memory;
        add_file(job, source, gso_job_format(job, "%s", path), bytes);
        source->files[index].built_in = built_in;
        gso_job_keep(job, mark);
    }
    *file = source->files[index];
    return NULL;
}

static bool search_folders(gso_job *job, gso_source *source, gso_place place, const char *name,
                           gso_file *file) {
    for (const char *const *folder = job->desc->include_folders; folder && *folder; folder++) {
        const char *slash = *gso_file_name(*folder) ? "/" : "";
        const char *path = gso_job_format(job, "%s%s%s", *folder, slash, name);
        if (!open_include(job, source, place, path, file)) {
            return true;
        }
    }
    return false;
}

gso_file gso_source_include(gso_job *job, gso_source *source, gso_place place,
                            gso_include include) {
    const char *name = include.name;
    bool absolute = built_in_text(name).data || name[0] == '/' || (name[0] && name[1] == ':');
    bool searches = !absolute && job->desc->include_folders && *job->desc->include_folders;
    gso_file file = {0};
    if (searches && include.angled && search_folders(job, source, place, name, &file)) {
        return file;
    }
    int folder = absolute ? 0 : (int)(gso_file_name(place.file) - place.file);
    const char *path = gso_job_format(job, "%.*s%s", folder, place.file, name);
    const char *problem = open_include(job, source, place, path, &file);
    if (!problem) {
        return file;
    }
    problem = gso_job_format(job, "%s", problem);
    if (!searches || !search_folders(job, source, place, name, &file)) {
        gso_job_fail(job, place, "cannot include '%s': %s%s", path, problem,
                     searches ? ", and no include folder has it" : "");
    }
    return file;
}

const char *gso_source_stage_text(gso_job *job, const gso_source *source, gso_stage stage) {
    gso_text result = gso_text_new(job);
    bool wanted = true;
    uint32_t line = 1;
    for (const char *at = gso_stage_file(source, stage)->text; *at; line++) {
        for (gso_stage other = 0; other < GSO_STAGE_COUNT; other++) {
            if (source->stage_lines[other] == line &&
                source->stage_files[other] == source->stage_files[stage]) {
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
