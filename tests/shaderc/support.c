#include "support.h"

#include <gesso/error.h>

#include <regex.h>

static gso_compiled compiled;
static gso_blob *loaded;

void release(void) {
    gesso_free(loaded);
    loaded = NULL;
    gso_compiled_release(&compiled);
}

static const char *read_file(void *context, const char *path, gesso_bytes *text) {
    for (const file *next = context; next->path; next++) {
        if (strcmp(next->path, path) == 0) {
            *text = (gesso_bytes){next->text, strlen(next->text)};
            return NULL;
        }
    }
    return "it is missing";
}

const gso_compiled *compile_with(const file *files, gso_compile_desc desc) {
    release();
    desc.path = files->path;
    desc.text = (gesso_bytes){files->text, strlen(files->text)};
    desc.generate_c = true;
    desc.read = read_file;
    desc.context = (void *)files;
    bool succeeded = gso_compile(&desc, &compiled);
    cr_assert_eq(succeeded, compiled.variant_count > 0);
    return &compiled;
}

const gso_compiled *compile_files(const file *files) {
    return compile_with(files, (gso_compile_desc){.languages = ~(1U << GSO_LANGUAGE_DXBC |
                                                                 1U << GSO_LANGUAGE_WGSL)});
}

const gso_compiled *compile(const char *text) {
    compile_files((const file[]){{"test.glsl", text}, {0}});
    cr_assert(compiled.variant_count > 0, "line %u: %s", compiled.error.line,
              compiled.error.message);
    return &compiled;
}

const gso_blob *load_blob(gesso_bytes bytes) {
    gesso_free(loaded);
    loaded = gso_load_blob(bytes);
    cr_assert(loaded, "%s", gesso_last_error().message);
    return loaded;
}

const gso_blob *compile_blob(const char *text) {
    return load_blob(compile(text)->variants[0].blob);
}

const void *span_of(const gso_blob *blob, gso_blob_span span) {
    cr_assert(span.size > 0 && span.offset % 4 == 0 && span.offset + span.size < blob->size);
    return gso_blob_text(blob, span);
}

const char *code_of(const gso_blob *blob, gso_language language, gso_path path, gso_stage stage) {
    return span_of(blob, blob->code[language][path][stage]);
}

bool matches(const char *text, const char *pattern) {
    regex_t expression;
    cr_assert_eq(regcomp(&expression, pattern, REG_EXTENDED | REG_NEWLINE | REG_NOSUB), 0);
    bool found = regexec(&expression, text, 0, NULL, 0) == 0;
    regfree(&expression);
    return found;
}

void expect_error(const file *files, const char *words) {
    static const char mark[] = "/* here */";
    const file *marked = files;
    while (!strstr(marked->text, mark)) {
        marked++;
    }
    uint32_t line = 1;
    for (const char *at = strstr(marked->text, mark); at > marked->text; at--) {
        line += at[-1] == '\n';
    }
    /* With no language, since these errors must not depend on which backends are built. */
    const gso_diagnostic *error = &compile_with(files, (gso_compile_desc){0})->error;
    cr_expect(error->file && strcmp(error->file, marked->path) == 0 && error->line == line &&
                  strstr(error->message, words),
              "wanted %s:%u '%s', not %s:%u '%s'", marked->path, line, words,
              error->file ? error->file : "success", error->line, error->message);
}
