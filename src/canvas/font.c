/* The making of fonts from files. A program that calls none of this needs no FreeType. */
#include "canvas/canvas.h"

#include "os/os.h"

#include <errno.h>

static gesso_output allocate_file(const char *call, const char *name, uint64_t size) {
    if (size > GESSO_MAX_FONT_BYTES) {
        gesso_report(GESSO_ERROR_LIMIT, call, "%s: it has %llu bytes; the limit is 256 MiB", name,
                     (unsigned long long)size);
        return (gesso_output){0};
    }
    gesso_output file = {gesso_reallocate(NULL, (size_t)size), (size_t)size};
    if (!file.data) {
        gesso_report(GESSO_ERROR_MEMORY, call, "%s: out of memory", name);
    }
    return file;
}

gesso_font *gesso_font_create(gesso_bytes file) {
    const char *name = "the font";
    if (file.size > 0 && !gso_canvas_given(__func__, "file.data", file.data)) {
        return NULL;
    }
    gesso_output copy = allocate_file(__func__, name, file.size);
    if (!copy.data) {
        return NULL;
    }
    if (file.size > 0) {
        memcpy(copy.data, file.data, file.size);
    }
    return gso_truetype_open(__func__, name, copy);
}

gesso_font *gesso_font_load(const char *path) {
    if (!gso_canvas_given(__func__, "path", path)) {
        return NULL;
    }
    gso_file_facts facts;
    errno = 0;
    FILE *stream = gso_file_describe(path, &facts) ? gso_file_open(path, "rb") : NULL;
    if (!stream) {
        gesso_report(GESSO_ERROR_FILE, __func__, "%s: %s", path,
                     errno ? strerror(errno) : "it is not a plain file");
        return NULL;
    }
    gesso_output file = allocate_file(__func__, path, facts.size);
    if (file.data && fread(file.data, 1, file.size, stream) != file.size) {
        gesso_report(GESSO_ERROR_FILE, __func__, "%s: it cannot be read to its end", path);
        gesso_free(file.data);
        file.data = NULL;
    }
    fclose(stream);
    return file.data ? gso_truetype_open(__func__, path, file) : NULL;
}

void gesso_font_destroy(gesso_font *font) {
    if (font) {
        font->close(font);
    }
}
