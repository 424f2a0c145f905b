/* What each #pragma gesso means. */
#include "shaderc/front/source.h"

#include <string.h>

enum { MAX_VARIANTS = 64 };

static const char spaces[] = " \t\f\v";

const gso_backend_languages gso_backends[] = {
    {"gl", 1U << GSO_LANGUAGE_GLSL},
    {"gles", 1U << GSO_LANGUAGE_ESSL},
    {"vulkan", 1U << GSO_LANGUAGE_SPIRV},
    {"d3d11", 1U << GSO_LANGUAGE_DXBC | 1U << GSO_LANGUAGE_HLSL},
    {"webgpu", 1U << GSO_LANGUAGE_WGSL},
    {NULL, 0},
};

char *gso_next_word(char **line) {
    char *word = *line + strspn(*line, spaces);
    *line = word + strcspn(word, spaces);
    if (**line) {
        *(*line)++ = '\0';
    }
    return word;
}

static bool is_word(const char *text) {
    return *text && gso_word_length(text) == strlen(text);
}

void gso_add_macro(gso_job *job, gso_macro_set *variant, char *definition) {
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
    const char *name = gso_next_word(&line);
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
    for (char *word = gso_next_word(&line); *word; word = gso_next_word(&line)) {
        gso_add_macro(job, variant, word);
    }
    if (!is_word(name) || variant->macro_count == 0) {
        gso_job_fail(job, place,
                     "write a variant as '#pragma gesso variant NAME MACRO[=VALUE]...'");
    }
}

static void add_marks(gso_job *job, gso_source *source, gso_place place, char *line) {
    const char *name = gso_next_word(&line);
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
        name = gso_next_word(&line);
    } while (*name);
}

static void expect_end_of_pragma(gso_job *job, gso_place place, const char *word, char *rest) {
    if (*gso_next_word(&rest)) {
        gso_job_fail(job, place, "nothing can follow '#pragma gesso %s' on its line", word);
    }
}

static void forbid_merging(gso_job *job, gso_source *source, gso_place place, char *line) {
    source->no_merge = true;
    expect_end_of_pragma(job, place, "no_merge", line);
}

static void ask_for_sprites(gso_job *job, gso_source *source, gso_place place, char *line) {
    source->sprites = place;
    expect_end_of_pragma(job, place, "sprites", line);
}

static void point_y_down(gso_job *job, gso_source *source, gso_place place, char *line) {
    source->y_down = true;
    expect_end_of_pragma(job, place, "y_down", line);
}

static uint32_t languages_of(gso_job *job, gso_place place, const char *name) {
    const gso_backend_languages *backend = gso_backends;
    while (backend->name && strcmp(backend->name, name) != 0) {
        backend++;
    }
    if (!backend->name) {
        gso_job_fail(job, place,
                     "'%s' is no backend; write '#pragma gesso only' and then some of gl, "
                     "gles, vulkan, d3d11 and webgpu, with spaces between",
                     name);
    }
    return backend->languages;
}

static void set_languages(gso_job *job, gso_place place, uint32_t *earlier, uint32_t named) {
    if (*earlier && *earlier != named) {
        gso_job_fail(job, place, "an earlier '#pragma gesso only' names other backends");
    }
    *earlier = named;
}

static gso_macro_set *variant_named(gso_job *job, gso_source *source, gso_place place,
                                    const char *name) {
    for (size_t i = 1; i < source->variant_count; i++) {
        if (strcmp(source->variants[i].name, name) == 0) {
            return &source->variants[i];
        }
    }
    gso_job_fail(job, place, "'%s' is no variant; 'for' takes those that earlier lines declare",
                 name);
}

static void name_backends(gso_job *job, gso_source *source, gso_place place, char *line) {
    uint32_t named = 0;
    const char *name = gso_next_word(&line);
    do {
        named |= languages_of(job, place, name);
        name = gso_next_word(&line);
    } while (*name && strcmp(name, "for") != 0);
    if (!*name) {
        set_languages(job, place, &source->named_languages, named);
        job->languages &= named;
        return;
    }
    name = gso_next_word(&line);
    do {
        set_languages(job, place, &variant_named(job, source, place, name)->named_languages, named);
        name = gso_next_word(&line);
    } while (*name);
}

static const char *trimmed(char *text) {
    size_t size = strlen(text);
    while (size > 0 && strchr(spaces, text[size - 1])) {
        text[--size] = '\0';
    }
    return text + strspn(text, spaces);
}

static bool is_in_include(const gso_source *source) {
    return source->file_count > source->main_file_count;
}

static void add_c_type(gso_job *job, gso_source *source, gso_place place, char *line) {
    const char *subject = gso_next_word(&line);
    const char *type = trimmed(line);
    if (!gso_word_length(subject) || !*type || strpbrk(type, "[;")) {
        gso_job_fail(job, place,
                     "write '#pragma gesso c_type GLSL_TYPE C_TYPE', or BLOCK.MEMBER in place of "
                     "GLSL_TYPE; a C array needs a typedef");
    }
    const gso_c_type *earlier = gso_table_get(&source->c_types_by_subject, subject);
    if (earlier && strcmp(earlier->type, type) != 0) {
        gso_job_fail(job, place, "'%s' already has the C type '%s'", subject, earlier->type);
    }
    if (!earlier) {
        gso_c_type *added = GSO_NEW(job, gso_c_type, 1);
        *added = (gso_c_type){subject, type, place, is_in_include(source), 0};
        gso_table_set(job, &source->c_types_by_subject, subject, added);
        *GSO_APPEND(job, source->c_types, source->c_type_count) = added;
    }
}

static void add_c_include(gso_job *job, gso_source *source, gso_place place, char *line) {
    const char *name = trimmed(line);
    size_t size = strlen(name);
    if (size < 3 || !strchr("<\"", *name) || name[size - 1] != (*name == '<' ? '>' : '"')) {
        gso_job_fail(job, place, "write '#pragma gesso c_include <FILE>', or \"FILE\"");
    }
    *GSO_APPEND(job, source->c_includes, source->c_include_count) = name;
}

static void start_stage(gso_job *job, gso_source *source, gso_place place, gso_stage stage) {
    size_t file = source->file_count - 1;
    gso_stage own = file == 0 ? GSO_STAGE_FRAGMENT : GSO_STAGE_VERTEX;
    if (source->main_file_count > 1 && stage != own) {
        gso_job_fail(job, place, "this file is given as the %s stage, so it can have no other",
                     gso_stage_name(own));
    }
    if (source->stage_lines[stage]) {
        gso_job_fail(job, place, "the %s stage already began on line %u", gso_stage_name(stage),
                     source->stage_lines[stage]);
    }
    source->stage_lines[stage] = place.line;
    source->stage_files[stage] = file;
}

static const struct {
    const char *word;
    void (*obey)(gso_job *job, gso_source *source, gso_place place, char *line);
} pragmas[] = {
    {"variant", add_variant},     {"per_draw", add_marks},  {"no_merge", forbid_merging},
    {"only", name_backends},      {"c_type", add_c_type},   {"c_include", add_c_include},
    {"sprites", ask_for_sprites}, {"y_down", point_y_down},
};

bool gso_obey_pragma(gso_job *job, gso_source *source, gso_place place, char *line) {
    const char *word = gso_next_word(&line);
    if (is_in_include(source) && !gso_is_listed("c_type c_include", word)) {
        gso_job_fail(job, place, "'#pragma gesso %s' belongs in the main file, not an included one",
                     word);
    }
    for (size_t i = 0; i < GSO_COUNT_OF(pragmas); i++) {
        if (strcmp(word, pragmas[i].word) == 0) {
            pragmas[i].obey(job, source, place, line);
            return false;
        }
    }
    for (gso_stage stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        if (strcmp(word, gso_stage_name(stage)) == 0) {
            start_stage(job, source, place, stage);
            expect_end_of_pragma(job, place, word, line);
            return true;
        }
    }
    gso_job_fail(job, place,
                 "'#pragma gesso %s' is unknown; use vertex, fragment, compute, variant, per_draw, "
                 "no_merge, sprites, y_down, only, c_type or c_include",
                 word);
}
