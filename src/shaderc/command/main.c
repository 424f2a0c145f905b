/* gesso-shaderc: the command line, and the files that come out. */
#include "common/base/memory.h"
#include "common/seam/shader_blob.h"
#include "os/files.h"
#include "os/os.h"
#include "shaderc/host.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

typedef enum output { HEADER, SOURCE, BLOB, DEPFILE, OUTPUT_COUNT } output;

typedef struct options {
    const char *input;
    const char *vertex_input;
    const char **defines, **include_folders; /* each with room for every argument, and a NULL */
    const char *outputs[OUTPUT_COUNT];
    const char *variant;
    const char *dxbc_compiler;
    const char *dxbc_server;
    const char *profile;
    const char *tint;
    uint32_t languages;
    bool help;
} options;

static const char help[] =
    "Usage: gesso-shaderc [OPTION]... FILE\n"
    "   or: gesso-shaderc [OPTION]... VERTEX_FILE FRAGMENT_FILE\n"
    "Compiles a Gesso shader. With no output, it only checks it.\n"
    "\n"
    "Source:\n"
    "  -D NAME[=VALUE]  defines a macro in every variant, as 1 unless a value is given\n"
    "  -I FOLDER        looks for included files there too\n"
    "\n"
    "Outputs:\n"
    "  --header FILE    the C header\n"
    "  --source FILE    the C source that holds every variant\n"
    "  --blob FILE      one variant's bytes, for gesso_shader_create\n"
    "  --variant NAME   the variant for --blob (default: the one with no macros)\n"
    "  --depfile FILE   the files that were read, as a rule for make\n"
    "\n"
    "Languages (default: --glsl --essl --spirv --hlsl):\n"
    "  --glsl           for OpenGL\n"
    "  --essl           for OpenGL ES\n"
    "  --spirv          for Vulkan\n"
    "  --dxbc DLL       for Direct3D, by Microsoft's d3dcompiler_47.dll\n"
    "  --hlsl           for Direct3D to compile at run time\n"
    "  --wgsl TINT      for WebGPU, by that copy of the program tint\n"
    "\n"
    "With --dxbc:\n"
    "  --server FILE    gesso-dxbc-server.exe, which calls the DLL under Wine outside Windows\n"
    "                   (default: the one beside the DLL)\n"
    "  --profile NAME   the file is plain HLSL; --blob gets the DXBC of its `main`, as in ps_5_0\n";

static bool wrong_usage(const char *subject, const char *problem) {
    fprintf(stderr, "gesso-shaderc: %s %s; see --help\n", subject, problem);
    return false;
}

static const char **end_of(const char **list) {
    while (*list) {
        list++;
    }
    return list;
}

static bool is_short_option(const char *option) {
    return option[0] == '-' && (option[1] == 'D' || option[1] == 'I');
}

static const char **value_of(options *given, const char *option) {
    if (is_short_option(option)) {
        return end_of(option[1] == 'D' ? given->defines : given->include_folders);
    }
    static const char *const outputs[OUTPUT_COUNT] = {"--header", "--source", "--blob",
                                                      "--depfile"};
    for (output i = 0; i < OUTPUT_COUNT; i++) {
        if (strcmp(option, outputs[i]) == 0) {
            return &given->outputs[i];
        }
    }
    if (strcmp(option, "--variant") == 0) {
        return &given->variant;
    }
    if (strcmp(option, "--server") == 0) {
        return &given->dxbc_server;
    }
    if (strcmp(option, "--profile") == 0) {
        return &given->profile;
    }
    if (strcmp(option, "--wgsl") == 0) {
        return &given->tint;
    }
    return strcmp(option, "--dxbc") == 0 ? &given->dxbc_compiler : NULL;
}

static uint32_t language_bit(const char *option) {
    static const char *const names[GSO_LANGUAGE_COUNT] = {
        [GSO_LANGUAGE_GLSL] = "--glsl",   [GSO_LANGUAGE_ESSL] = "--essl",
        [GSO_LANGUAGE_SPIRV] = "--spirv", [GSO_LANGUAGE_DXBC] = "--dxbc",
        [GSO_LANGUAGE_HLSL] = "--hlsl",   [GSO_LANGUAGE_WGSL] = "--wgsl"};
    for (gso_language language = 0; language < GSO_LANGUAGE_COUNT; language++) {
        if (strcmp(option, names[language]) == 0) {
            return 1U << language;
        }
    }
    return 0;
}

static bool check_dxbc_options(const options *given) {
    const char *const *outputs = given->outputs;
    if (!given->dxbc_compiler && (given->dxbc_server || given->profile)) {
        return wrong_usage(given->profile ? "--profile" : "--server", "goes with --dxbc");
    }
    if (given->profile &&
        (outputs[HEADER] || outputs[SOURCE] || outputs[DEPFILE] || given->variant ||
         given->vertex_input || *given->defines || *given->include_folders)) {
        return wrong_usage("--profile",
                           "makes only a --blob, of one file, and has no variants, -D or -I");
    }
    return true;
}

static bool check_options(const options *given) {
    const char *const *outputs = given->outputs;
    if (!given->input) {
        return wrong_usage("a shader file", "is needed");
    }
    if (given->variant && !outputs[BLOB]) {
        return wrong_usage("--variant", "goes with --blob");
    }
    if (outputs[DEPFILE] && !outputs[HEADER] && !outputs[SOURCE] && !outputs[BLOB]) {
        return wrong_usage("--depfile", "needs another output to describe");
    }
    const char *files[] = {given->input,    given->vertex_input, outputs[HEADER],
                           outputs[SOURCE], outputs[BLOB],       outputs[DEPFILE]};
    for (size_t i = 0; i < GSO_COUNT_OF(files); i++) {
        for (size_t j = 0; j < i && files[i]; j++) {
            if (files[j] && strcmp(files[i], files[j]) == 0) {
                return wrong_usage(files[i], "is named twice");
            }
        }
    }
    return true;
}

/* The vertex stage comes first, unless the names say otherwise, as the shell's "sky.*" has them. */
static bool add_input(options *given, const char *path) {
    if (given->vertex_input) {
        return wrong_usage(path, "is a third shader file");
    }
    const char *extension = strrchr(path, '.');
    if (given->input && extension && strcmp(extension, ".vert") == 0) {
        given->vertex_input = path;
    } else {
        given->vertex_input = given->input;
        given->input = path;
    }
    return true;
}

static bool parse_options(int count, char **arguments, options *given) {
    for (int i = 1; i < count; i++) {
        const char *argument = arguments[i];
        const char **value = value_of(given, argument);
        given->languages |= language_bit(argument);
        if (is_short_option(argument) && argument[2]) {
            *value = argument + 2;
        } else if (value) {
            if (++i == count) {
                return wrong_usage(argument, "needs a value");
            }
            *value = arguments[i];
        } else if (strcmp(argument, "--help") == 0) {
            given->help = true;
        } else if (argument[0] != '-') {
            if (!add_input(given, argument)) {
                return false;
            }
        } else if (!language_bit(argument)) {
            return wrong_usage(argument, "is not an option");
        }
    }
    if (!given->languages) {
        given->languages = language_bit("--glsl") | language_bit("--essl") |
                           language_bit("--spirv") | language_bit("--hlsl");
    }
    return given->help || (check_options(given) && check_dxbc_options(given));
}

static void write_make_path(FILE *file, const char *path) {
    for (; *path; path++) {
        if (strchr(" #$", *path)) {
            fputc(*path == '$' ? '$' : '\\', file);
        }
        fputc(*path, file);
    }
}

static void write_depfile(FILE *file, const options *given, const gso_compiled *compiled) {
    const char *const *outputs = given->outputs;
    const char *target = outputs[SOURCE] ? outputs[SOURCE] : outputs[HEADER];
    write_make_path(file, target ? target : outputs[BLOB]);
    fputc(':', file);
    for (size_t i = 0; i < compiled->file_count; i++) {
        fputs(" \\\n  ", file);
        write_make_path(file, compiled->files[i]);
    }
    fputc('\n', file);
}

static bool write_output(FILE *file, output which, const options *given,
                         const gso_compiled *compiled) {
    if (which == DEPFILE) {
        write_depfile(file, given, compiled);
    } else if (which == BLOB) {
        fwrite(compiled->chosen.data, 1, compiled->chosen.size, file);
    } else {
        fputs(which == HEADER ? compiled->header : compiled->source, file);
    }
    return fflush(file) == 0 && !ferror(file);
}

/* No output takes its place until all are whole. */
static bool write_outputs(const options *given, const gso_compiled *compiled) {
    gso_new_file files[OUTPUT_COUNT] = {0};
    const char *failed = NULL;
    for (output i = 0; i < OUTPUT_COUNT && !failed; i++) {
        const char *path = given->outputs[i];
        if (path && !(gso_new_file_open(&files[i], path) &&
                      write_output(files[i].stream, i, given, compiled))) {
            failed = path;
        }
    }
    for (output i = 0; i < OUTPUT_COUNT; i++) {
        if (failed) {
            gso_new_file_abandon(&files[i]);
        } else if (given->outputs[i] && !gso_new_file_commit(&files[i])) {
            failed = given->outputs[i];
        }
    }
    if (failed) {
        fprintf(stderr, "%s: error: cannot write it: %s\n", failed, gso_file_fault(errno));
    }
    return !failed;
}

static bool compile_hlsl(const options *given, gso_host *host, gesso_bytes text) {
    gso_compiled compiled = {0};
    const char *problem = "out of memory";
    char *hlsl = calloc(text.size + 1, 1);
    if (text.size > GSO_MAX_SOURCE_BYTES) {
        problem = "it is too long";
    } else if (hlsl) {
        memcpy(hlsl, text.data, text.size);
        problem = gso_host_assemble(host, hlsl, given->profile, &compiled.chosen);
    }
    free(hlsl);
    if (problem) {
        fprintf(stderr, "%s: error: %s\n", given->input, problem);
    }
    return !problem && write_outputs(given, &compiled);
}

static bool compile_glsl(const options *given, gso_host *host, gesso_bytes text) {
    gso_compile_desc desc = {.path = given->input,
                             .text = text,
                             .languages = given->languages,
                             .variant =
                                 given->outputs[BLOB] && !given->variant ? "" : given->variant,
                             .defines = given->defines,
                             .include_folders = given->include_folders,
                             .vertex_path = given->vertex_input,
                             .generate_c = given->outputs[HEADER] || given->outputs[SOURCE],
                             .read = gso_host_read,
                             .assemble = gso_host_assemble,
                             .translate = gso_host_translate,
                             .context = host};
    gso_compiled compiled;
    bool succeeded = gso_compile(&desc, &compiled);
    if (succeeded) {
        succeeded = write_outputs(given, &compiled);
    } else {
        for (size_t i = 0; i <= compiled.later_error_count; i++) {
            const gso_diagnostic *error = i ? &compiled.later_errors[i - 1] : &compiled.error;
            fprintf(stderr, "%s:%u: error: %s\n", error->file, error->line, error->message);
        }
    }
    gso_compiled_release(&compiled);
    return succeeded;
}

static bool run(const options *given, gso_host *host) {
    const char *problem = given->dxbc_compiler ? gso_host_check_compiler(host) : NULL;
    if (problem) {
        fprintf(stderr, "gesso-shaderc: --dxbc %s\n", problem);
        return false;
    }
    gesso_bytes text;
    problem = gso_host_read(host, given->input, &text);
    if (problem) {
        fprintf(stderr, "%s: error: cannot read it: %s\n", given->input, problem);
        return false;
    }
    return given->profile ? compile_hlsl(given, host, text) : compile_glsl(given, host, text);
}

static int obey(int count, char **arguments, options *given) {
    if (!parse_options(count, arguments, given)) {
        return EXIT_USAGE;
    }
    if (given->help) {
        fputs(help, stdout);
        return EXIT_SUCCESS;
    }
    gso_host host = {.dxbc_compiler = given->dxbc_compiler,
                     .dxbc_server = given->dxbc_server,
                     .tint = given->tint};
    bool succeeded = run(given, &host);
    gso_host_release(&host);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int count, char **arguments) {
    arguments = gso_arguments(&count, arguments);
    size_t room = (size_t)count + 1;
    const char **lists = calloc(2 * room, sizeof *lists);
    if (!lists) {
        fputs("gesso-shaderc: out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    int status =
        obey(count, arguments, &(options){.defines = lists, .include_folders = lists + room});
    free(lists);
    return status;
}
