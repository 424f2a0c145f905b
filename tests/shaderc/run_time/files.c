#include "files.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char folder[] = "/tmp/gesso caf\xC3\xA9 XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS);
}

const char *path_of(const char *name) {
    static bool made;
    if (!made) {
        REQUIRE(mkdtemp(folder) && atexit(remove_folder) == 0);
        made = true;
    }
    char *path = scratch(FILENAME_MAX);
    snprintf(path, FILENAME_MAX, "%s/%s", folder, name);
    return path;
}

const char *save(const char *name, const char *text) {
    const char *path = path_of(name);
    FILE *file = fopen(path, "wb");
    REQUIRE(file);
    fputs(text, file);
    REQUIRE(fclose(file) == 0);
    return path;
}

gesso_shader shader_from(const char *source) {
    gesso_shader shader = gesso_shader_compile(&(gesso_compile_desc){.source = source});
    REQUIRE(shader.id);
    return shader;
}

gesso_pipeline pipeline_of(gesso_shader shader) {
    return gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader});
}

picture cover_with(gesso_pipeline pipeline) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, pipeline);
    draw_cover(pass, GESSO_NO_BYTES);
    return end_and_read(pass, target);
}
