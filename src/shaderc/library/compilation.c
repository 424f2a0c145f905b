/* The compiler's public face. */
#include "shaderc/library/compilation.h"

#include "common/base/hash.h"

#include "common/base/memory.h"
#include "common/seam/shader_blob.h"
#include "shaderc/host.h"

#include <gesso/gesso.h>
#include <stdio.h>
#include <string.h>

typedef struct compilation {
    gesso_compilation result; /* first, so that one pointer serves for both */
    gso_compiled compiled;
    gso_host host;
    gesso_diagnostic diagnostics[GSO_MAX_ERRORS];
    char **files;
    uint64_t contents;
    bool out_of_memory;
} compilation;

char *gso_duplicate_text(const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = gesso_allocate(size, 1);
    return copy ? memcpy(copy, text, size) : NULL;
}

/* GSO_LANGUAGE_COUNT for an unknown backend. */
static gso_language language_of(const gesso_compile_desc *desc) {
    static const struct {
        const char *backend;
        gso_language language;
    } languages[] = {{"gl", GSO_LANGUAGE_GLSL},
                     {"gles", GSO_LANGUAGE_ESSL},
                     {"vulkan", GSO_LANGUAGE_SPIRV},
                     {"d3d11", GSO_LANGUAGE_HLSL},
                     {"webgpu", GSO_LANGUAGE_WGSL}};
    const char *backend = desc->backend ? desc->backend : gesso_backend();
    for (size_t i = 0; i < GSO_COUNT_OF(languages); i++) {
        if (strcmp(backend, languages[i].backend) == 0) {
            bool assembled = languages[i].language == GSO_LANGUAGE_HLSL && desc->d3dcompiler;
            return assembled ? GSO_LANGUAGE_DXBC : languages[i].language;
        }
    }
    return GSO_LANGUAGE_COUNT;
}

bool gso_check_compile_desc(const char *call, const gesso_compile_desc *desc) {
    if (!desc || (!desc->path && !desc->source)) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "desc needs a path or a source");
        return false;
    }
    return language_of(desc) != GSO_LANGUAGE_COUNT ||
           gesso_report(GESSO_ERROR_ARGUMENT, call,
                        "the backend \"%s\" is none of gl, gles, vulkan, d3d11 and webgpu",
                        desc->backend);
}

/* Why a file cannot be read stands in for its text. */
static uint64_t add_to_hash(uint64_t hash, gesso_bytes text, const char *problem) {
    return problem ? gso_hash_text(hash, problem) : gso_hash(hash, text);
}

uint64_t gso_files_then(const gesso_compilation *result) {
    return ((const compilation *)result)->contents;
}

uint64_t gso_files_now(const gesso_compilation *result) {
    gso_host host = {0};
    uint64_t hash = 0;
    for (size_t i = 0; i < result->file_count; i++) {
        gesso_bytes text = {0};
        const char *problem = gso_host_read(&host, result->files[i], &text);
        hash = add_to_hash(hash, text, problem);
    }
    gso_host_release(&host);
    return hash;
}

static bool note_file(compilation *run, const char *path) {
    size_t count = run->result.file_count;
    char **files = gesso_reallocate(run->files, (count + 1) * sizeof *files);
    if (!files) {
        return false;
    }
    run->files = files;
    files[count] = gso_duplicate_text(path);
    run->result.file_count += files[count] != NULL;
    return files[count] != NULL;
}

static const char *read_file(void *context, const char *path, gesso_bytes *text) {
    compilation *run = context;
    if (!note_file(run, path)) {
        run->out_of_memory = true;
        return "out of memory";
    }
    const char *problem = gso_host_read(&run->host, path, text);
    run->contents = add_to_hash(run->contents, *text, problem);
    return problem;
}

static const char *assemble(void *context, const char *hlsl, const char *profile,
                            gesso_bytes *dxbc) {
    return gso_host_assemble(&((compilation *)context)->host, hlsl, profile, dxbc);
}

static const char *translate(void *context, gesso_bytes spirv, const char **wgsl) {
    return gso_host_translate(&((compilation *)context)->host, spirv, wgsl);
}

static void take_diagnostics(compilation *run) {
    const gso_compiled *compiled = &run->compiled;
    run->result.diagnostics = run->diagnostics;
    run->result.diagnostic_count = 1 + compiled->later_error_count;
    for (size_t i = 0; i < run->result.diagnostic_count; i++) {
        const gso_diagnostic *error = i == 0 ? &compiled->error : &compiled->later_errors[i - 1];
        run->diagnostics[i] = (gesso_diagnostic){error->file, error->line, error->message};
    }
}

static void compile(compilation *run, const gesso_compile_desc *desc) {
    gso_compile_desc input = {.path = desc->path ? desc->path : "source",
                              .text = {desc->source, desc->source ? strlen(desc->source) : 0},
                              .languages = 1U << language_of(desc),
                              .variant = desc->variant ? desc->variant : "",
                              .defines = desc->defines,
                              .include_folders = desc->include_folders,
                              .vertex_path = desc->vertex_path,
                              .read = read_file,
                              .assemble = assemble,
                              .translate = translate,
                              .context = run};
    const char *problem = desc->source ? NULL : read_file(run, desc->path, &input.text);
    gso_diagnostic *error = &run->compiled.error;
    if (problem) {
        error->file = run->out_of_memory ? NULL : run->files[0];
        snprintf(error->message, sizeof error->message, "cannot read it: %s", problem);
    } else if (gso_compile(&input, &run->compiled)) {
        run->result.blob = run->compiled.chosen;
        return;
    }
    /* Only a compiler that ran out of memory names the caller's string, which may not last. */
    run->out_of_memory |= error->file == input.path;
    take_diagnostics(run);
}

gesso_compilation *gso_compile_as(const char *call, const gesso_compile_desc *desc) {
    if (!gso_check_compile_desc(call, desc)) {
        return NULL;
    }
    compilation *run = gesso_allocate(1, sizeof *run);
    if (run) {
        run->host.dxbc_compiler = desc->d3dcompiler;
        run->host.tint = desc->tint;
        compile(run, desc);
        gso_host_release(&run->host);
        run->result.files = (const char *const *)run->files;
        if (!run->out_of_memory) {
            return &run->result;
        }
        gesso_compilation_free(&run->result);
    }
    gesso_report(GESSO_ERROR_MEMORY, call, "out of memory");
    return NULL;
}

gesso_compilation *gesso_compile(const gesso_compile_desc *desc) {
    return gso_compile_as(__func__, desc);
}

void gesso_compilation_free(gesso_compilation *result) {
    compilation *run = (compilation *)result;
    if (!run) {
        return;
    }
    for (size_t i = 0; i < result->file_count; i++) {
        gesso_free(run->files[i]);
    }
    gesso_free(run->files);
    gso_compiled_release(&run->compiled);
    gesso_free(run);
}

void gso_report_diagnostic(const char *call, const gesso_diagnostic *diagnostic, const char *note) {
    char line[sizeof ":4294967295"] = "";
    if (diagnostic->line) {
        snprintf(line, sizeof line, ":%u", diagnostic->line);
    }
    gesso_report(GESSO_ERROR_SHADER, call, "%s%s: error: %s%s", diagnostic->file, line,
                 diagnostic->message, note);
}

gesso_shader gesso_shader_compile(const gesso_compile_desc *desc) {
    gesso_compilation *result = gso_compile_as(__func__, desc);
    gesso_shader shader = {0};
    if (result && result->diagnostic_count) {
        gso_report_diagnostic(__func__, result->diagnostics, "");
    } else if (result) {
        shader = gesso_shader_create(result->blob);
    }
    gesso_compilation_free(result);
    return shader;
}
