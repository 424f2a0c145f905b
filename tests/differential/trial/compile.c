#include "compile.h"

#include "child.h"
#include "common/shader_blob.h"
#include "model/print.h"
#include "shaderc/host.h"

#include <shaderc/shaderc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_TO_COMPILE = 60, MAX_SHADER_BYTES = 16 << 20 };

static compiler_choice chosen;
static gso_host host;
static gso_compiled compiled;
/* glslang builds its tables again whenever its last user has gone. */
static shaderc_compiler_t keeper;

void open_compiler(compiler_choice choice) {
    chosen = choice;
    host.dxbc_compiler = choice.dxbc_compiler;
    keeper = shaderc_compiler_initialize();
}

void close_compiler(void) {
    gso_compiled_release(&compiled);
    gso_host_release(&host);
    shaderc_compiler_release(keeper);
}

uint32_t language_of(const char *backend) {
    if (strncmp(backend, "gl", 2) == 0) {
        return 1U << (backend[2] == 'e' ? GSO_LANGUAGE_ESSL : GSO_LANGUAGE_GLSL);
    }
    if (strncmp(backend, "d3d11", 5) == 0) {
        return 1U << (chosen.dxbc_compiler ? GSO_LANGUAGE_DXBC : GSO_LANGUAGE_HLSL);
    }
    return 1U << GSO_LANGUAGE_SPIRV;
}

static bool compile_here(const program *subject, uint32_t languages, gesso_bytes *shader,
                         verdict *result) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return fail(result, REFUSED, "out of memory");
    }
    print_program(stream, subject);
    fclose(stream);
    gso_compile_desc desc = {.path = "random.glsl",
                             .text = {text, size},
                             .languages = languages,
                             .variant = "",
                             .assemble = gso_host_assemble,
                             .context = &host};
    gso_compiled_release(&compiled);
    limit_own_time(SECONDS_TO_COMPILE);
    bool built = gso_compile(&desc, &compiled);
    limit_own_time(0);
    free(text);
    *shader = compiled.chosen;
    return built ||
           fail(result, REFUSED, "line %u: %s", compiled.error.line, compiled.error.message);
}

static bool run_command(const char *source, const char *blob, uint32_t languages, verdict *result) {
    static const char *const options[GSO_LANGUAGE_COUNT] = {[GSO_LANGUAGE_GLSL] = "--glsl",
                                                            [GSO_LANGUAGE_ESSL] = "--essl",
                                                            [GSO_LANGUAGE_SPIRV] = "--spirv",
                                                            [GSO_LANGUAGE_DXBC] = "--dxbc",
                                                            [GSO_LANGUAGE_HLSL] = "--hlsl"};
    const char *arguments[6 + GSO_LANGUAGE_COUNT] = {chosen.command, source, "--blob", blob};
    size_t count = 4;
    for (gso_language language = 0; language < GSO_LANGUAGE_COUNT; language++) {
        if (languages >> language & 1) {
            arguments[count++] = options[language];
        }
        if (languages >> language & 1 && language == GSO_LANGUAGE_DXBC) {
            arguments[count++] = chosen.dxbc_compiler;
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

static bool read_blob(const char *path, gesso_bytes *shader) {
    static unsigned char bytes[MAX_SHADER_BYTES];
    FILE *file = fopen(path, "rb");
    if (file) {
        *shader = (gesso_bytes){bytes, fread(bytes, 1, sizeof bytes, file)};
        fclose(file);
    }
    return file != NULL;
}

static bool compile_by_command(const program *subject, uint32_t languages, gesso_bytes *shader,
                               verdict *result) {
    char folder[] = "/tmp/gesso-differential-XXXXXX";
    char source[sizeof folder + 16];
    char blob[sizeof folder + 16];
    if (!mkdtemp(folder)) {
        return fail(result, REFUSED, "%s could not be made", folder);
    }
    snprintf(source, sizeof source, "%s/random.glsl", folder);
    snprintf(blob, sizeof blob, "%s/random.bin", folder);
    FILE *file = fopen(source, "w");
    if (file) {
        print_program(file, subject);
        fclose(file);
    }
    bool built = run_command(source, blob, languages, result) &&
                 (read_blob(blob, shader) || fail(result, REFUSED, "the compiler wrote nothing"));
    remove(source);
    remove(blob);
    rmdir(folder);
    return built;
}

bool compile(const program *subject, uint32_t languages, gesso_bytes *shader, verdict *result) {
    return (chosen.command ? compile_by_command : compile_here)(subject, languages, shader, result);
}
