/* Compiling and linking. The text names its own bindings, so nothing is set afterwards. */
#include "internal.h"

#include <stdio.h>
#include <string.h>

enum { LOG_BYTES = 512 };

static const struct {
    gso_stage stage;
    GLenum type;
    const char *name;
} stages[] = {
    {GSO_STAGE_VERTEX, GL_VERTEX_SHADER, "vertex"},
    {GSO_STAGE_FRAGMENT, GL_FRAGMENT_SHADER, "fragment"},
    {GSO_STAGE_COMPUTE, GL_COMPUTE_SHADER, "compute"},
};

/* Logs have many lines, and an error has one. */
static const char *join_lines(char *log) {
    size_t length = strlen(log);
    while (length > 0 && log[length - 1] == '\n') {
        log[--length] = '\0';
    }
    for (char *end = strchr(log, '\n'); end; end = strchr(end, '\n')) {
        *end = ' ';
    }
    return log;
}

/* With these, the commands of an indirect draw need not be told their numbers one by one. */
static const char *add_draw_parameters(const char *text) {
    bool reads = strstr(text, "gl_InstanceID") || strstr(text, "GSO_DRAW_ID");
    return gso_gl.ARB_shader_draw_parameters && reads
               ? "\n#extension GL_ARB_shader_draw_parameters : require"
                 "\n#define GSO_DRAW_ID gl_DrawIDARB"
                 "\n#define gl_InstanceID (gl_InstanceID + gl_BaseInstanceARB)"
               : "";
}

#define LONGEST_DEFINITION "\n#define SPIRV_CROSS_CONSTANT_ID_99 4294967295u"

typedef struct definitions {
    char text[GESSO_MAX_CONSTANTS * sizeof LONGEST_DEFINITION];
} definitions;

/* The programs that read textures back on ES have no blob. */
static void define_constants(const gso_blob *blob, definitions *out) {
    char *end = out->text;
    *end = '\0';
    for (uint32_t i = 0; blob && i < gso_constant_count(blob); i++) {
        end += snprintf(end, sizeof LONGEST_DEFINITION, "\n#define SPIRV_CROSS_CONSTANT_ID_%u %uu",
                        i % GESSO_MAX_CONSTANTS, blob->constant_values[i]);
    }
}

/* The program owns the stage from here on, and frees it when it is deleted. */
static GLuint add_stage(const gso_program *program, GLenum type, const char *text) {
    definitions constants;
    define_constants(program->blob, &constants);
    /* Defines go after the first line, which is the #version. */
    size_t version_length = strcspn(text, "\n");
    const GLchar *parts[] = {
        text,
        gso_gl.ClipControl ? "\n#define GSO_CLIP_CONTROL 1" : "",
        gso_gl_quirks.multiplies_wrongly ? "\n#define GSO_LONG_MULTIPLICATION 1" : "",
        add_draw_parameters(text),
        constants.text,
        text + version_length};
    const GLint lengths[] = {(GLint)version_length, -1, -1, -1, -1, -1};

    GLuint shader = gso_gl.CreateShader(type);
    gso_gl.ShaderSource(shader, GSO_COUNT_OF(parts), parts, lengths);
    gso_gl.CompileShader(shader);
    gso_gl.AttachShader(program->api.name, shader);
    gso_gl.DeleteShader(shader);
    return shader;
}

/* Blames the first stage that did not compile, or else the link. */
static void report_failure(const gso_program *program, const GLuint shaders[]) {
    char log[LOG_BYTES] = "";
    for (size_t i = 0; i < GSO_COUNT_OF(stages); i++) {
        GLint compiled = GL_TRUE;
        if (shaders[i]) {
            gso_gl.GetShaderiv(shaders[i], GL_COMPILE_STATUS, &compiled);
        }
        if (!compiled) {
            gso_gl.GetShaderInfoLog(shaders[i], sizeof log, NULL, log);
            gso_report(GESSO_ERROR_SHADER,
                       "OpenGL cannot compile the %s stage of shader \"%s\": %s", stages[i].name,
                       program->label, join_lines(log));
            return;
        }
    }
    gso_gl.GetProgramInfoLog(program->api.name, sizeof log, NULL, log);
    gso_report(GESSO_ERROR_SHADER, "OpenGL cannot link shader \"%s\": %s", program->label,
               join_lines(log));
}

/* OpenGL ES links no vertex stage without a fragment stage. */
static const char *text_of(const gso_program *program, gso_stage stage) {
    bool only_draws_depth = stage == GSO_STAGE_FRAGMENT && program->code[stage].size == 0 &&
                            program->code[GSO_STAGE_VERTEX].size > 0;
    return only_draws_depth && program->language == GSO_LANGUAGE_ESSL
               ? "#version 310 es\nvoid main() {}\n"
               : program->code[stage].data;
}

/* No result is asked for yet, so a driver can compile on its own threads. */
static bool begin_building(gso_program *program) {
    api_program *api = &program->api;
    bool cached = gso_gl_keeps_binaries();
    api->name = cached ? gso_gl_load_binary(program) : 0;
    api->from_binary = api->name != 0;
    if (api->from_binary) {
        return true;
    }
    gso_gl_begin_attempt();
    api->name = gso_gl.CreateProgram();
    for (size_t i = 0; i < GSO_COUNT_OF(stages); i++) {
        const char *text = text_of(program, stages[i].stage);
        api->shaders[i] = text ? add_stage(program, stages[i].type, text) : 0;
    }
    gso_gl.ProgramParameteri(api->name, GL_PROGRAM_BINARY_RETRIEVABLE_HINT, cached);
    gso_gl.LinkProgram(api->name);
    if (!gso_gl_attempt_succeeded("shader", program->label)) {
        gso_destroy_api_program(program);
        return false;
    }
    return true;
}

bool gso_advance_api_program(gso_program *program) {
    GLint complete = GL_TRUE;
    if (gso_gl.KHR_parallel_shader_compile && (program->api.name || begin_building(program))) {
        gso_gl.GetProgramiv(program->api.name, GL_COMPLETION_STATUS_KHR, &complete);
    }
    return complete;
}

bool gso_create_api_program(gso_program *program) {
    if (!program->api.name && !begin_building(program)) {
        return false;
    }
    GLint linked = GL_FALSE;
    gso_gl.GetProgramiv(program->api.name, GL_LINK_STATUS, &linked);
    if (!linked) {
        report_failure(program, program->api.shaders);
        gso_destroy_api_program(program);
        return false;
    }
    if (!program->api.from_binary && gso_gl_keeps_binaries()) {
        gso_gl_store_binary(program);
    }
    program->api.counts_levels = program->language == GSO_LANGUAGE_ESSL &&
                                 gso_gl.GetUniformLocation(program->api.name, "gso_levels") >= 0;
    gso_gl_label(GL_PROGRAM, program->api.name, program->label);
    return true;
}

void gso_destroy_api_program(gso_program *program) {
    gso_gl.DeleteProgram(program->api.name);
    program->api = (api_program){0};
}
