#include "shaderc/front/frontend.h"

#include "shaderc/front/shader_limits.h"

#include "os/os.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>

/* One call of shaderc. */
typedef struct translation {
    const gso_source *source;
    gso_stage stage;
    shaderc_compilation_result_t result;
    gesso_bytes output;
} translation;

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
    const char *limit = gso_explain_guard(job, message);
    if (limit) {
        return limit;
    }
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
    tidy = gso_replace_all(job, tidy, "required extension not requested",
                           "needs an extension that Gesso lacks");
    tidy = gso_replace_all(job, tidy, ": Possible extensions include", "");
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

/* Returns whether any line of the log names one of the user's. A note on precision names none. */
static bool note_placed_errors(gso_job *job, const gso_source *source, const char *log) {
    bool found = false;
    for (; *log && job->error_count < GSO_MAX_ERRORS; log += strspn(log, "\n")) {
        const char *line = gso_job_copy(job, log, strcspn(log, "\n"));
        log += strlen(line);
        gso_place place = place_in(source, line);
        if (place.file && place.line && !(found && strstr(line, "compilation terminated"))) {
            gso_job_note(job, place, "%s", message_in(job, line));
            found = true;
        }
    }
    return found;
}

static void note_errors(gso_job *job, const translation *run) {
    const char *log = shaderc_result_get_error_message(run->result);
    if (note_placed_errors(job, run->source, log)) {
        return;
    }
    gso_place start = gso_stage_start(run->source, run->stage);
    if (strstr(log, "Missing entry point")) {
        gso_job_note(job, start, "the %s stage has no main()", gso_stage_name(run->stage));
    } else {
        gso_job_note(job, start, "%s", message_in(job, gso_job_copy(job, log, strcspn(log, "\n"))));
    }
}

static void take_result(gso_job *job, void *argument) {
    translation *run = argument;
    if (!run->result) {
        gso_job_out_of_memory(job);
    }
    if (shaderc_result_get_compilation_status(run->result) != shaderc_compilation_status_success) {
        note_errors(job, run);
        return;
    }
    run->output.size = shaderc_result_get_length(run->result);
    run->output.data = gso_job_copy(job, shaderc_result_get_bytes(run->result), run->output.size);
}

static shaderc_compile_options_t make_options(gso_job *job, uint32_t version, bool subgroups) {
    shaderc_compile_options_t options = shaderc_compile_options_initialize();
    if (!options) {
        gso_job_out_of_memory(job);
    }
    /* 450 has all that the versions before it have. */
    shaderc_compile_options_set_forced_version_profile(
        options, (int)GSO_MAX(version, GSO_USUAL_VERSION), shaderc_profile_core);
    if (subgroups) {
        shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                               shaderc_env_version_vulkan_1_1);
    }
    shaderc_compile_options_set_generate_debug_info(options);
    shaderc_compile_options_set_suppress_warnings(options);
    /* Only so that these may be left out: slots.c and ports.c choose the real ones. */
    shaderc_compile_options_set_auto_map_locations(options, true);
    shaderc_compile_options_set_auto_bind_uniforms(options, true);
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

static const char *spelling_of(const gso_token *token) {
    if (gso_token_is(token, "gl_DrawID")) {
        return "gl_DrawIDARB"; /* which every version has */
    }
    /* A plain derivative is as exact as a coarse one need be. */
    if (gso_is_listed("dFdxCoarse dFdyCoarse", token->text)) {
        return gso_token_is(token, "dFdxCoarse") ? "dFdx" : "dFdy";
    }
    if (gso_token_is(token, "nonuniformEXT")) {
        return ""; /* every index into a table is taken to be so */
    }
    if (gso_token_is(token, "fwidthCoarse")) {
        return "fwidth";
    }
    /* round() of a half may go either way, and glslang's folding goes another way than GPUs do. */
    return gso_token_is(token, "round") && gso_token_is(token + 1, "(") ? "roundEven" : token->text;
}

static void enable(gso_text *out, const char *names) {
    for (size_t size = 0; *names; names += size + (names[size] == ' ')) {
        size = strcspn(names, " ");
        gso_text_print(out, "#extension %.*s : enable\n", (int)size, names);
    }
}

/* The tokens as text again, each on the line that it came from. */
static gso_text spell(gso_job *job, const gso_source *source, const gso_stage_text *text) {
    gso_text out = gso_text_new(job);
    enable(&out, "GL_ARB_shader_draw_parameters GL_EXT_control_flow_attributes "
                 "GL_EXT_samplerless_texture_functions GL_ARB_shader_viewport_layer_array "
                 "GL_EXT_nonuniform_qualifier");
    enable(&out, text->asks_for_subgroups ? gso_subgroup_extensions : "");
    enable(&out, text->asks_for_sized_types ? gso_sized_type_extensions : "");
    gso_text_print(&out, "%s", text->all_invariant ? "#pragma STDGL invariant(all)\n" : "");
    gso_place place = {0};
    gso_tokens tokens = gso_order_arguments(job, text->tokens);
    for (size_t i = 0; i < tokens.count; i++) {
        const gso_token *token = &tokens.items[i];
        if (token->place.file != place.file) {
            gso_text_print(&out, "\n#line %u \"%s\"\n", token->place.line,
                           gso_source_alias(job, source, token->place.file));
        } else if (token->place.line != place.line) {
            gso_text_print(&out, "\n#line %u\n", token->place.line);
        }
        place = token->place;
        gso_text_add(&out, spelling_of(token), strlen(spelling_of(token)));
        gso_text_add(&out, " ", 1);
    }
    return out;
}

gesso_bytes gso_compile_glsl(gso_job *job, const gso_source *source, const gso_stage_text *text) {
    static const shaderc_shader_kind kinds[GSO_STAGE_COUNT] = {
        [GSO_STAGE_VERTEX] = shaderc_vertex_shader,
        [GSO_STAGE_FRAGMENT] = shaderc_fragment_shader,
        [GSO_STAGE_COMPUTE] = shaderc_compute_shader};
    gso_text glsl = spell(job, source, text);
    const char *alias = gso_source_alias(job, source, source->files[0].path);

    translation run = {.source = source, .stage = text->stage};
    shaderc_compile_options_t options =
        make_options(job, gso_stage_file(source, text->stage)->version, text->asks_for_subgroups);
    keep_glslang_started();
    shaderc_compiler_t compiler = shaderc_compiler_initialize();
    if (compiler) {
        run.result = shaderc_compile_into_spv(compiler, glsl.data, glsl.size, kinds[text->stage],
                                              alias, "main", options);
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
