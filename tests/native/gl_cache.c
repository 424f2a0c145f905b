/* Program binaries on disk. A program that came from one has no shaders attached. */
#include "gl_support.h"

#include "common/base/cache.h"
#include "gl_tinted.glsl.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utime.h>

enum { PATH_BYTES = 128 };

static void start_with(const char *folder) {
    start_device((gesso_desc){.cache_folder = folder});
    load_gl();
}

static GLint ask(GLenum name) {
    GLint answer = 0;
    gl.GetIntegerv(name, &answer);
    return answer;
}

static bool drew_from_a_binary(void) {
    GLint shaders = 0;
    gl.GetProgramiv((GLuint)ask(GL_CURRENT_PROGRAM), GL_ATTACHED_SHADERS, &shaders);
    return shaders == 0;
}

static bool draws_from_a_binary(void) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, LEFT_HALF, RED);
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, RED, NOTHING);
    return drew_from_a_binary();
}

static void for_each_entry(const char *folder, void (*visit)(const char *path)) {
    char pattern[PATH_BYTES];
    glob_t found = {0};
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    glob(pattern, 0, NULL, &found);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        visit(found.gl_pathv[i]);
    }
    globfree(&found);
}

static void cut_short(const char *path) {
    EXPECT_EQ(truncate(path, 100), 0);
}

/* These two store a sound entry, under the key in the file's name, that the driver will refuse. */
static void store_junk(const char *path, GLenum format) {
    const GLenum junk[64] = {format};
    gso_cache_store(strtoull(strrchr(path, '-') + 1, NULL, 16), GESSO_BYTES(junk));
}

static void store_unknown_format(const char *path) {
    store_junk(path, GL_TRIANGLES);
}

static void store_foreign_binary(const char *path) {
    GLint *formats = scratch((size_t)ask(GL_NUM_PROGRAM_BINARY_FORMATS) * sizeof *formats);
    gl.GetIntegerv(GL_PROGRAM_BINARY_FORMATS, formats);
    store_junk(path, (GLenum)formats[0]);
}

static void remove_entry(const char *path) {
    EXPECT_EQ(remove(path), 0);
}

CASE_WITHOUT_DEVICE(gl_cache, binaries_are_reused_and_bad_ones_replaced) {
    void (*const spoilers[])(const char *) = {remove_entry, cut_short, store_unknown_format,
                                              store_foreign_binary};
    char folder[] = "/tmp/gesso-cache-XXXXXX";
    REQUIRE(mkdtemp(folder));
    start_with(folder);
    /* Mesa has no binaries when its own cache is turned off. */
    bool has_binaries = ask(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;

    for (size_t i = 0; i < COUNT_OF(spoilers); i++) {
        note("spoiler %zu", i);
        for_each_entry(folder, spoilers[i]);
        start_with(folder);
        EXPECT(!draws_from_a_binary());
        start_with(folder);
        EXPECT_EQ(draws_from_a_binary(), has_binaries);
    }
    gesso_shutdown();
    for_each_entry(folder, remove_entry);
    EXPECT_EQ(rmdir(folder), 0);
}

static picture draw_tinted(double red, double green) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(
        pass, gesso_pipeline_create(&(gesso_pipeline_desc){
                  .shader = gesso_shader_create(gl_tinted_shader),
                  .constants = {{GL_TINTED_REDNESS, red}, {GL_TINTED_GREENNESS, green}}}));
    draw_cover(pass, GESSO_NO_BYTES);
    return end_and_read(pass, target);
}

CASE_WITHOUT_DEVICE(gl_cache, each_set_of_constants_has_a_binary_of_its_own) {
    char folder[] = "/tmp/gesso-cache-XXXXXX";
    REQUIRE(mkdtemp(folder));
    for (int run = 0; run < 2; run++) {
        start_with(folder);
        bool finds_binaries = run > 0 && ask(GL_NUM_PROGRAM_BINARY_FORMATS) > 0;
        for (uint32_t set = 0; set < 4; set++) {
            note("run %d, set %u", run, set);
            uint32_t red = set & 1;
            uint32_t green = set >> 1;
            EXPECT_FILLED(draw_tinted(red, green), RGBA(255 * red, 255 * green, 0, 255));
            EXPECT_EQ(drew_from_a_binary(), finds_binaries);
        }
    }
    gesso_shutdown();
    for_each_entry(folder, remove_entry);
    EXPECT_EQ(rmdir(folder), 0);
}

static const char *path_in(const char *folder, const char *name) {
    static char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

/* It is sparse, so it takes no room on the disk. */
static void make_large_file(const char *path, time_t used) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fclose(file) == 0 && truncate(path, 100 << 20) == 0);
    REQUIRE(utime(path, &(struct utimbuf){used, used}) == 0);
}

CASE_WITHOUT_DEVICE(gl_cache, the_entries_used_longest_ago_are_pruned_and_nothing_else) {
    static const struct {
        const char *name;
        bool stays;
    } oldest_first[] = {
        {"textures.cache", true},
        {"gesso-my-levels.cache", true},
        {"gesso-gl-beef.cache", true},
        {"gesso-vulkan-00000000000000aa.cache", false},
        {"gesso-gl-00000000000000bb.cache", false},
        {"gesso-d3d11-00000000000000cc.cache", true},
        {"gesso-gl-00000000000000dd.cache", true},
    };
    char folder[] = "/tmp/gesso-cache-XXXXXX";
    char loaded[PATH_BYTES / 2];
    snprintf(loaded, sizeof loaded, "gesso-%s-0000000000000001.cache", gesso_backend());
    REQUIRE(mkdtemp(folder));
    start_with(folder);
    gso_cache_store(1, GESSO_BYTES(folder));
    REQUIRE(utime(path_in(folder, loaded), &(struct utimbuf){1, 1}) == 0);
    for (size_t i = 0; i < COUNT_OF(oldest_first); i++) {
        make_large_file(path_in(folder, oldest_first[i].name), (time_t)(1000 + i));
    }

    start_with(folder);
    gso_array contents = {0};
    EXPECT(gso_cache_load(1, &contents));
    gso_array_free(&contents);
    gso_cache_store(2, GESSO_BYTES(folder));
    EXPECT_EQ(access(path_in(folder, loaded), F_OK), 0);
    for (size_t i = 0; i < COUNT_OF(oldest_first); i++) {
        note("%s", oldest_first[i].name);
        EXPECT_EQ(access(path_in(folder, oldest_first[i].name), F_OK) == 0, oldest_first[i].stays);
    }
    gesso_shutdown();
    for_each_entry(folder, remove_entry);
    EXPECT_EQ(rmdir(folder), 0);
}
