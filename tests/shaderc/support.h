/* Compiling shaders that are held in strings. */
#ifndef SHADERC_TESTS_SUPPORT_H
#define SHADERC_TESTS_SUPPORT_H

#include "common/base/memory.h"
#include "common/seam/shader_blob.h"
#include "shaderc/compiler.h"

#include <criterion/criterion.h>
#include <string.h>

#define VERTEX "#pragma gesso vertex\n"
#define FRAGMENT "#pragma gesso fragment\n"
#define COMPUTE "#pragma gesso compute\n"
#define MAIN "void main() {}\n"
/* Stages that are ready for declarations and a main. */
#define IN_FRAGMENT VERTEX MAIN FRAGMENT "layout(location = 0) out vec4 color;\n"

typedef struct file {
    const char *path;
    const char *text;
} file;

/*
 * Compiles the first file, to every language but DXBC and WGSL. The others, up to one with no path,
 * are for it to include. The result lasts until the next call or `release`, which suites run at
 * their end.
 */
const gso_compiled *compile_files(const file *files);
/* The same, with the languages and other options of `desc`. */
const gso_compiled *compile_with(const file *files, gso_compile_desc desc);
void release(void);

/* Compiles "test.glsl", which must succeed. */
const gso_compiled *compile(const char *text);
const gso_blob *compile_blob(const char *text);
/* As the core does, which must succeed. It lasts until the next blob is compiled or loaded. */
const gso_blob *load_blob(gesso_bytes bytes);

const void *span_of(const gso_blob *blob, gso_blob_span span);
const char *code_of(const gso_blob *blob, gso_language language, gso_path path, gso_stage stage);

/* The first file must fail, at the line of any file that has the comment "here". */
void expect_error(const file *files, const char *words);

/* An extended regular expression, in which ^ and $ are the ends of any line. */
bool matches(const char *text, const char *pattern);

#define EXPECT_MATCH(text, pattern) \
    cr_expect(matches(text, pattern), "no /%s/ in:\n%s", pattern, text)
#define EXPECT_HAS(text, part) cr_expect(strstr(text, part), "no '%s' in:\n%s", part, text)
#define EXPECT_LACKS(text, part) cr_expect(!strstr(text, part), "'%s' in:\n%s", part, text)

#endif
