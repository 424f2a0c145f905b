#include "frontend.h"

#include "os/os.h"

#include <shaderc/shaderc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_INCLUDE_DEPTH = 32, MAX_INCLUDES = 1024, MAX_INCLUDED_BYTES = 4 * GSO_MAX_SOURCE_BYTES };

/* One call of shaderc. */
typedef struct translation {
    gso_job *job;
    const gso_frontend_input *input;
    shaderc_compilation_result_t result;
    gesso_bytes output;

    const char **included; /* the text of each file so far */
    size_t include_count;
    size_t included_bytes;
    bool include_failed; /* and the job holds the error */
} translation;

typedef struct inclusion {
    translation *run;
    const char *name;
    const char *parent; /* an alias */
    size_t depth;
    shaderc_include_result *result;
} inclusion;

static const char *const stage_macros[GSO_STAGE_COUNT] = {
    [GSO_STAGE_VERTEX] = "GSO_VERTEX_SHADER",
    [GSO_STAGE_FRAGMENT] = "GSO_FRAGMENT_SHADER",
    [GSO_STAGE_COMPUTE] = "GSO_COMPUTE_SHADER"};

/* shaderc preprocesses every stage as a vertex shader, so the text tests macros of our own. */
static const char *with_own_stage_macros(gso_job *job, const char *text) {
    text = gso_replace_all(job, text, "GL_VERTEX_SHADER", stage_macros[GSO_STAGE_VERTEX]);
    text = gso_replace_all(job, text, "GL_FRAGMENT_SHADER", stage_macros[GSO_STAGE_FRAGMENT]);
    return gso_replace_all(job, text, "GL_COMPUTE_SHADER", stage_macros[GSO_STAGE_COMPUTE]);
}

static bool was_included(const translation *run, const char *text) {
    /* By content, since one file can go by many paths. */
    for (size_t i = 0; i < run->include_count; i++) {
        if (strcmp(run->included[i], text) == 0) {
            return true;
        }
    }
    return false;
}

static void resolve_include(gso_job *job, void *argument) {
    inclusion *request = argument;
    translation *run = request->run;
    gso_source *source = run->input->source;
    if (request->depth > MAX_INCLUDE_DEPTH) {
        gso_job_fail(job, (gso_place){0},
                     "includes nest more than %d deep: '%s' is part of a cycle", MAX_INCLUDE_DEPTH,
                     request->name);
    }
    const char *parent = gso_source_path(source, request->parent);
    size_t index =
        gso_source_include(job, source, parent ? parent : job->desc->path, request->name);
    const gso_file *file = &source->files[index];
    const char *text = file->once && was_included(run, file->text) ? "\n" : file->text;

    *GSO_APPEND(job, run->included, run->include_count) = text;
    run->included_bytes += strlen(text);
    if (run->include_count > MAX_INCLUDES || run->included_bytes > MAX_INCLUDED_BYTES) {
        gso_job_fail(job, (gso_place){0}, "a stage can include at most %d files and %d bytes",
                     MAX_INCLUDES, MAX_INCLUDED_BYTES);
    }
    const char *alias = gso_source_alias(job, index);
    text = with_own_stage_macros(job, text);
    shaderc_include_result result = {alias, strlen(alias), text, strlen(text), NULL};
    request->result = gso_job_copy(job, &result, sizeof result);
}

static shaderc_include_result *include(void *context, const char *name, int type,
                                       const char *parent, size_t depth) {
    static shaderc_include_result refusal = {"", 0, "refused", 7, NULL};
    (void)type;
    translation *run = context;
    inclusion request = {run, name, parent, depth, &refusal};
    if (!run->include_failed) {
        run->include_failed = !gso_job_try(run->job, resolve_include, &request);
    }
    return request.result;
}

static void leave_to_job(void *context, shaderc_include_result *result) {
    (void)context;
    (void)result;
}

/* glslang quotes such a character as one byte, which is not the character and is not UTF-8. */
static bool is_about_stray_character(const char *message) {
    if (message[0] != '\'' || !strstr(message, "' : unexpected token")) {
        return false;
    }
    unsigned char first = (unsigned char)message[1];
    return first < ' ' || first > '~';
}

/* glslang writes "'token' : reason", where either part can be empty. */
static const char *tidy_message(gso_job *job, const char *message) {
    if (is_about_stray_character(message)) {
        return "only printable ASCII can stand outside a comment; look for a curly quote, a long "
               "dash or an accent";
    }
    if (gso_starts_with(message, "'' :")) {
        message += strlen("'' :");
    }
    message += strspn(message, " ");
    size_t size = strlen(message);
    while (size > 0 && strchr(" :", message[size - 1])) {
        size--;
    }
    const char *tidy = gso_replace_all(job, gso_job_copy(job, message, size), "' : ", "': ");
    return gso_replace_all(job, tidy, "  ", " ");
}

/* A line of the log reads "ALIAS:LINE: error: MESSAGE". What it does not give is left 0. */
static gso_place place_in(const gso_source *source, const char *line) {
    const char *colon = strchr(line, ':');
    return (gso_place){gso_source_path(source, line),
                       colon ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0};
}

static const char *message_in(gso_job *job, const char *line) {
    const char *message = strstr(line, "error: ");
    return tidy_message(job, message ? message + strlen("error: ") : line);
}

static void note_later_errors(gso_job *job, const gso_source *source, const char *log) {
    while ((log = strchr(log, '\n')) != NULL && job->later_error_count + 1 < GSO_MAX_ERRORS) {
        log++;
        const char *line = gso_job_copy(job, log, strcspn(log, "\n"));
        gso_place place = place_in(source, line);
        if (place.file && place.line && !strstr(line, "compilation terminated")) {
            const char *message = message_in(job, line);
            gso_diagnostic *error = GSO_APPEND(job, job->later_errors, job->later_error_count);
            error->file = place.file;
            error->line = place.line;
            snprintf(error->message, sizeof error->message, "%s", message);
        }
    }
}

static _Noreturn void report(gso_job *job, const translation *run) {
    const gso_source *source = run->input->source;
    const char *log = shaderc_result_get_error_message(run->result);
    const char *first = gso_job_copy(job, log, strcspn(log, "\n"));
    gso_place place = place_in(source, first);
    if (!place.file || !place.line) {
        place = (gso_place){source->files[0].path, source->stage_lines[run->input->stage]};
    }
    if (run->include_failed) {
        if (!job->error->file) {
            job->error->file = place.file;
            job->error->line = place.line;
        }
        gso_job_fail_again(job);
    }
    if (strstr(first, "Missing entry point")) {
        gso_job_fail(job, place, "the %s stage has no main()", gso_stage_name(run->input->stage));
    }
    note_later_errors(job, source, log);
    gso_job_fail(job, place, "%s", message_in(job, first));
}

static void take_result(gso_job *job, void *argument) {
    translation *run = argument;
    if (!run->result) {
        gso_job_out_of_memory(job);
    }
    if (shaderc_result_get_compilation_status(run->result) != shaderc_compilation_status_success) {
        report(job, run);
    }
    run->output.size = shaderc_result_get_length(run->result);
    run->output.data = gso_job_copy(job, shaderc_result_get_bytes(run->result), run->output.size);
}

static shaderc_compile_options_t make_options(translation *run) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (!options) {
        gso_job_out_of_memory(run->job);
    }
    shaderc_compile_options_set_forced_version_profile(options, 450, shaderc_profile_core);
    shaderc_compile_options_set_generate_debug_info(options);
    shaderc_compile_options_set_suppress_warnings(options);
    /* Only so that a binding may be left out: slots.c chooses the real one. */
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
    shaderc_compile_options_set_include_callbacks(options, include, leave_to_job, run);

    const char *stage = stage_macros[run->input->stage];
    shaderc_compile_options_add_macro_definition(options, stage, strlen(stage), "1", 1);
    const gso_macro_set *variant = run->input->variant;
    for (size_t i = 0; i < variant->macro_count; i++) {
        const gso_macro *macro = &variant->macros[i];
        shaderc_compile_options_add_macro_definition(options, macro->name, strlen(macro->name),
                                                     macro->value, strlen(macro->value));
    }
    return options;
}

static shaderc_compiler_t keeper;

static void release_keeper(void) {
    shaderc_compiler_release(keeper);
}

/* glslang forgets its built-in functions, which are slow to set up, with the last compiler. */
static void keep_glslang_started(void) {
    static gso_mutex mutex = GSO_MUTEX_INIT;
    gso_mutex_lock(&mutex);
    if (!keeper) {
        keeper = shaderc_compiler_initialize();
        if (keeper) {
            atexit(release_keeper);
        }
    }
    gso_mutex_unlock(&mutex);
}

static gesso_bytes translate(gso_job *job, const gso_frontend_input *input, bool preprocess) {
    static const shaderc_shader_kind kinds[GSO_STAGE_COUNT] = {
        [GSO_STAGE_VERTEX] = shaderc_vertex_shader,
        [GSO_STAGE_FRAGMENT] = shaderc_fragment_shader,
        [GSO_STAGE_COMPUTE] = shaderc_compute_shader};
    const char *text =
        with_own_stage_macros(job, gso_source_stage_text(job, input->source, input->stage));
    const char *alias = gso_source_alias(job, 0);

    translation run = {.job = job, .input = input};
    shaderc_compile_options_t options = make_options(&run);
    keep_glslang_started();
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    if (compiler) {
        run.result =
            (preprocess ? shaderc_compile_into_preprocessed_text : shaderc_compile_into_spv)(
                compiler, text, strlen(text), kinds[input->stage], alias, "main", options);
    }
    shaderc_compiler_release(compiler);
    shaderc_compile_options_release(options);

    bool compiled = gso_job_try(job, take_result, &run);
    shaderc_result_release(run.result);
    if (!compiled) {
        gso_job_fail_again(job);
    }
    return run.output;
}

const char *gso_preprocess(gso_job *job, const gso_frontend_input *input) {
    return translate(job, input, true).data;
}

gesso_bytes gso_compile_glsl(gso_job *job, const gso_frontend_input *input) {
    return translate(job, input, false);
}
