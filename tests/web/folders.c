/* The folders that the cases of tests/scene/files write in. Natively, CMake makes them. */
#include <gesso/base.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

static void make_folders(const char *whole) {
    for (const char *end = whole; (end = strchr(end + 1, '/')) != NULL;) {
        char path[FILENAME_MAX];
        snprintf(path, sizeof path, "%.*s", (int)(end - whole), whole);
        mkdir(path, 0777);
    }
}

GESSO_BEFORE_MAIN(make_scene_folders) {
    make_folders(FOLDER "/saves/deep/");
    make_folders(FOLDER "/old/kinds/");
    make_folders(FOLDER "/new/kinds/");
}
