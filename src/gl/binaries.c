/* Linked programs in the cache on disk. An entry is the binary's format, and then the binary. */
#include "internal.h"

#include "common/base/cache.h"

#include <string.h>

bool gso_gl_keeps_binaries(void) {
    return gso_cache_is_open() && gso_gl_limit(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
}

static uint64_t key_of(const gso_program *program) {
    static const GLenum driver_names[] = {GL_VENDOR, GL_RENDERER, GL_VERSION};
    /* These change what the same text compiles to. */
    const int options[] = {gso_gl.ClipControl != NULL, gso_gl.GetGraphicsResetStatus != NULL,
                           gso_gl.ARB_shader_draw_parameters};
    uint64_t key = gso_hash(0, GESSO_BYTES(options));
    for (size_t i = 0; i < GSO_COUNT_OF(driver_names); i++) {
        key = gso_hash_text(key, (const char *)gso_gl.GetString(driver_names[i]));
    }
    for (size_t stage = 0; stage < GSO_STAGE_COUNT; stage++) {
        key = gso_hash(key, program->code[stage]);
    }
    return program->blob ? gso_hash(key, GESSO_BYTES(program->blob->constant_values)) : key;
}

/* A driver may refuse its own binary at any time, with an error or with a failed link. */
static GLuint link_binary(const gso_array *entry) {
    GLenum format = 0;
    GLint linked = GL_FALSE;
    memcpy(&format, entry->data, sizeof format);

    gso_gl_begin_attempt();
    GLuint name = gso_gl.CreateProgram();
    gso_gl.ProgramBinary(name, format, entry->data + sizeof format,
                         (GLsizei)(entry->size - sizeof format));
    gso_gl.GetProgramiv(name, GL_LINK_STATUS, &linked);
    if (gso_gl_end_attempt() != GL_NO_ERROR || !linked) {
        gso_gl.DeleteProgram(name);
        return 0;
    }
    return name;
}

GLuint gso_gl_load_binary(const gso_program *program) {
    gso_array entry = {0};
    bool found = gso_cache_load(key_of(program), &entry) && entry.size > sizeof(GLenum);
    GLuint name = found ? link_binary(&entry) : 0;
    gso_array_free(&entry);
    return name;
}

void gso_gl_store_binary(const gso_program *program) {
    GLenum format = 0;
    GLint size = 0;
    gso_gl.GetProgramiv(program->api.name, GL_PROGRAM_BINARY_LENGTH, &size);
    uint8_t *entry = size > 0 ? gso_allocate(sizeof format + (size_t)size) : NULL;
    if (entry) {
        gso_gl.GetProgramBinary(program->api.name, size, &size, &format, entry + sizeof format);
        memcpy(entry, &format, sizeof format);
        gso_cache_store(key_of(program), (gesso_bytes){entry, sizeof format + (size_t)size});
        gesso_free(entry);
    }
}
