/* The shader compiler: source text in, blobs or diagnostics out. It opens no file itself. */
#ifndef GSO_SHADERC_COMPILER_H
#define GSO_SHADERC_COMPILER_H

#include <gesso/base.h>

enum { GSO_MAX_SOURCE_BYTES = 1 << 20, GSO_MAX_ERRORS = 50 };

/*
 * The callbacks return NULL and fill their last argument, or return why they could not. What
 * they give need last only until the next callback.
 */
typedef const char *gso_read_callback(void *context, const char *path, gesso_bytes *text);
typedef const char *gso_dxbc_callback(void *context, const char *hlsl, const char *profile,
                                      gesso_bytes *dxbc);
typedef const char *gso_wgsl_callback(void *context, gesso_bytes spirv, const char **wgsl);

typedef struct gso_compile_desc {
    const char *path;           /* names the shader, and is where its includes are looked for */
    gesso_bytes text;           /* copied before any callback */
    uint32_t languages;         /* a bit for each gso_language */
    const char *variant;        /* the one to build, where "" has no macros; NULL builds all */
    const char *const *defines; /* "NAME[=VALUE]" for every variant, up to a NULL; or NULL */
    const char *const *include_folders; /* up to a NULL; or NULL */
    const char *vertex_path;      /* a file for `read` with the vertex stage of `text`; or NULL */
    bool generate_c;              /* also make `header` and `source`, and so build all */
    gso_read_callback *read;      /* NULL refuses #include */
    gso_dxbc_callback *assemble;  /* needed for GSO_LANGUAGE_DXBC */
    gso_wgsl_callback *translate; /* needed for GSO_LANGUAGE_WGSL */
    void *context;
} gso_compile_desc;

typedef struct gso_diagnostic {
    const char *file;
    uint32_t line; /* from 1 */
    char message[512];
} gso_diagnostic;

typedef struct gso_compiled_variant {
    const char *name; /* empty for the first, which has no macros */
    gesso_bytes blob;
} gso_compiled_variant;

typedef struct gso_compiled {
    const gso_compiled_variant *variants;
    size_t variant_count;
    gesso_bytes chosen;       /* the blob of the variant that was named */
    const char *const *files; /* the source and all that it includes, but for built-in files */
    size_t file_count;
    const char *header;
    const char *source;
    gso_diagnostic error;
    const gso_diagnostic *later_errors; /* at most one for each line */
    size_t later_error_count;
    struct gso_allocation *memory;
} gso_compiled;

/*
 * On failure only the errors are set. Either way, release `compiled`. Any thread, with any stack
 * and locale: it waits while a thread of the compiler's own does the work and calls the callbacks.
 */
bool gso_compile(const gso_compile_desc *desc, gso_compiled *compiled);
void gso_compiled_release(gso_compiled *compiled);

#endif
