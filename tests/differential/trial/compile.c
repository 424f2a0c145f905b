#include "compile.h"

#include "child.h"
#include "common/seam/shader_blob.h"
#include "model/print.h"
#include "shaderc/host.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_TO_COMPILE = 30 };

static compiler_choice chosen;
/* The linked compiler runs in a process of its own, so that a crash or a hang is only a verdict. */
static child server;
static unsigned char blob[MAX_SHADER_BYTES];

void choose_compiler(compiler_choice choice) {
    chosen = choice;
}

bool stop_compiler(void) {
    return !server.id || finish_child(&server);
}

uint32_t language_of(const char *backend) {
    if (starts_with(backend, "gl")) {
        return 1U << (starts_with(backend, "gles") ? GSO_LANGUAGE_ESSL : GSO_LANGUAGE_GLSL);
    }
    if (starts_with(backend, "d3d11")) {
        return 1U << (chosen.dxbc_compiler ? GSO_LANGUAGE_DXBC : GSO_LANGUAGE_HLSL);
    }
    return 1U << (starts_with(backend, "webgpu") ? GSO_LANGUAGE_WGSL : GSO_LANGUAGE_SPIRV);
}

/* A request is a line with the languages, and then the source up to a zero byte. */
static void serve(FILE *input, FILE *output) {
    gso_host host = {.dxbc_compiler = chosen.dxbc_compiler, .tint = chosen.tint};
    char *request = NULL;
    size_t capacity = 0;
    while (getdelim(&request, &capacity, '\0', input) > 0) {
        const char *text = strchr(request, '\n') + 1;
        gso_compile_desc desc = {.path = "random.glsl",
                                 .text = {text, strlen(text)},
                                 .languages = (uint32_t)strtoul(request, NULL, 10),
                                 .variant = "",
                                 .assemble = gso_host_assemble,
                                 .translate = gso_host_translate,
                                 .context = &host};
        gso_compiled compiled;
        if (gso_compile(&desc, &compiled)) {
            fputs(RESULTS "\n", output);
            write_hex_line(output, compiled.chosen.data, compiled.chosen.size);
        } else {
            fprintf(output, FAILED "line %u: %s\n", compiled.error.line, compiled.error.message);
        }
        fflush(output);
        gso_compiled_release(&compiled);
    }
    free(request);
    gso_host_release(&host);
}

static bool compile_in_server(const program *subject, uint32_t languages, size_t *size,
                              verdict *result) {
    if (!server.id && !fork_child(&server, serve)) {
        return fail(result, DIED, "the compiler did not start");
    }
    limit_time(&server, SECONDS_TO_COMPILE);
    fprintf(server.input, "%u\n", languages);
    print_program(server.input, subject);
    fputc('\0', server.input);
    fflush(server.input);
    char line[sizeof result->detail];
    if (!read_answer(&server, line, sizeof line) ||
        (starts_with(line, RESULTS) && !read_hex_line(server.output, blob, sizeof blob, size))) {
        return fail_by_death(result, &server, "compiler");
    }
    limit_time(&server, 0);
    return starts_with(line, RESULTS) || fail(result, REFUSED, "%s", line + strlen(FAILED));
}

static bool run_command(const char *source, const char *output, uint32_t languages,
                        verdict *result) {
    static const char *const options[GSO_LANGUAGE_COUNT] = {
        [GSO_LANGUAGE_GLSL] = "--glsl",   [GSO_LANGUAGE_ESSL] = "--essl",
        [GSO_LANGUAGE_SPIRV] = "--spirv", [GSO_LANGUAGE_DXBC] = "--dxbc",
        [GSO_LANGUAGE_HLSL] = "--hlsl",   [GSO_LANGUAGE_WGSL] = "--wgsl"};
    const char *arguments[7 + GSO_LANGUAGE_COUNT] = {chosen.command, source, "--blob", output};
    size_t count = 4;
    for (gso_language language = 0; language < GSO_LANGUAGE_COUNT; language++) {
        if (languages >> language & 1) {
            arguments[count++] = options[language];
        }
        if (languages >> language & 1 && language == GSO_LANGUAGE_DXBC) {
            arguments[count++] = chosen.dxbc_compiler;
        }
        if (languages >> language & 1 && language == GSO_LANGUAGE_WGSL) {
            arguments[count++] = chosen.tint ? chosen.tint : "tint";
        }
    }
    child command;
    if (!start_child(&command, arguments, true)) {
        return fail(result, REFUSED, "%s did not start", chosen.command);
    }
    char said[512] = "";
    limit_time(&command, SECONDS_TO_COMPILE);
    said[fread(said, 1, sizeof said - 1, command.output)] = '\0';
    const char *error = strstr(said, "error: ");
    error = error ? error : "the compiler crashed or hung";
    return finish_child(&command) ||
           fail(result, REFUSED, "%.*s", (int)strcspn(error, "\n"), error);
}

static bool read_blob(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    if (file) {
        *size = fread(blob, 1, sizeof blob, file);
        fclose(file);
    }
    return file != NULL;
}

static bool compile_by_command(const program *subject, uint32_t languages, size_t *size,
                               verdict *result) {
    char folder[] = "/tmp/gesso-differential-XXXXXX";
    char source[sizeof folder + 16];
    char output[sizeof folder + 16];
    if (!mkdtemp(folder)) {
        return fail(result, REFUSED, "%s could not be made", folder);
    }
    snprintf(source, sizeof source, "%s/random.glsl", folder);
    snprintf(output, sizeof output, "%s/random.bin", folder);
    FILE *file = fopen(source, "w");
    if (file) {
        print_program(file, subject);
        fclose(file);
    }
    bool built = run_command(source, output, languages, result) &&
                 (read_blob(output, size) || fail(result, REFUSED, "the compiler wrote nothing"));
    remove(source);
    remove(output);
    rmdir(folder);
    return built;
}

bool compile(const program *subject, uint32_t languages, gesso_bytes *shader, verdict *result) {
    shader->data = blob;
    return (chosen.command ? compile_by_command : compile_in_server)(subject, languages,
                                                                     &shader->size, result);
}
