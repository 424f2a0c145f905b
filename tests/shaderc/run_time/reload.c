/* Files are saved as editors save them, and the pixels follow. */
#include "files.h"

#include <stdio.h>
#include <sys/stat.h>
#include <time.h>

typedef struct watched {
    gesso_reloader *reloader;
    gesso_shader shader;
    gesso_pipeline pipeline;
} watched;

/* One update that is sure to look at the files. */
static uint32_t look(watched view) {
    nanosleep(&(struct timespec){.tv_nsec = 101L * 1000 * 1000}, NULL);
    return gesso_reloader_update(view.reloader);
}

/* The first look sees a change, and the second that it has settled. */
static uint32_t settle(watched view) {
    EXPECT_EQ(look(view), 0);
    return look(view);
}

/* The program was built with a black shader. */
static watched start_watching(gesso_compile_desc desc) {
    gesso_shader shader = shader_from(FILL("0, 0, 0, 1"));
    watched view = {gesso_reloader_create(), shader, pipeline_of(shader)};
    EXPECT_FILLED(cover_with(view.pipeline), BLACK);
    REQUIRE(gesso_reloader_watch(view.reloader, shader, &desc));
    return view;
}

static watched start_red(void) {
    watched view =
        start_watching((gesso_compile_desc){.path = save("lit.glsl", FILL("1, 0, 0, 1"))});
    EXPECT_EQ(gesso_reloader_update(view.reloader), 1);
    EXPECT_FILLED(cover_with(view.pipeline), RED);
    return view;
}

static void expect_shown(watched view, rgba color) {
    EXPECT_EQ(settle(view), 1);
    EXPECT_FILLED(cover_with(view.pipeline), color);
}

CASE(reload, every_way_of_saving_shows) {
    watched view = start_red();
    note("in place, at the same size and within the second");
    save("lit.glsl", FILL("0, 1, 0, 1"));
    expect_shown(view, GREEN);

    note("by renaming another file over it");
    REQUIRE(rename(save("lit.tmp", FILL("0, 0, 1, 1")), path_of("lit.glsl")) == 0);
    expect_shown(view, BLUE);

    note("moved away, made empty and then filled, with a byte order mark and CRLF");
    REQUIRE(rename(path_of("lit.glsl"), path_of("lit.glsl~")) == 0);
    EXPECT_EQ(look(view), 0);
    save("lit.glsl", "");
    EXPECT_EQ(look(view), 0);
    save("lit.glsl", "\xEF\xBB\xBF#pragma gesso no_merge\r\n\r\n" FILL("1, 1, 0, 1"));
    expect_shown(view, YELLOW);

    note("with no change");
    EXPECT_EQ(settle(view), 0);
    gesso_reloader_destroy(view.reloader);
}

CASE(reload, includes_are_followed_as_they_come_and_go) {
    char define[] = "ALPHA=1";
    const char *text = "#pragma gesso variant blue BLUE\n#ifndef BLUE\n#define BLUE 0\n#endif\n"
                       "#include \"tint.glsl\"\n" FILL("TINT, BLUE, ALPHA");
    save("tint.glsl", "#define TINT 0, 0\n");
    watched view = start_watching((gesso_compile_desc){.path = save("lit.glsl", text),
                                                       .variant = "blue",
                                                       .defines = (const char *[]){define, NULL}});
    define[0] = '\0';
    EXPECT_EQ(gesso_reloader_update(view.reloader), 1);
    EXPECT_FILLED(cover_with(view.pipeline), BLUE);

    save("tint.glsl", "#include \"later.glsl\"\n");
    EXPECT_REFUSED(GESSO_ERROR_SHADER, "tint.glsl:1: later.glsl", settle(view));
    save("later.glsl", "#define TINT 0, 1\n");
    expect_shown(view, CYAN);
    gesso_reloader_destroy(view.reloader);
}

CASE(reload, both_files_of_a_pair_and_their_include_folders_are_followed) {
#define PASSING(value) \
    "out float red;\nvoid main() { red = " value "; gl_Position = " \
    "vec4(ivec2(gl_VertexIndex) >> ivec2(0, 1) & 1, 0, 0) * 4 + vec4(-1, -1, 0, 1); }"
    const char *fragment = "#include <deep.glsl>\nin float red; out vec4 color;\n"
                           "void main() { color = vec4(red, GREEN, 0, 1); }";
    REQUIRE(mkdir(path_of("library"), 0700) == 0);
    save("library/deep.glsl", "#define GREEN 0");
    gesso_compile_desc desc = {.path = save("lit.frag", fragment),
                               .vertex_path = save("lit.vert", PASSING("1")),
                               .include_folders = (const char *[]){path_of("library"), NULL}};
    watched view = start_watching(desc);
    EXPECT_EQ(gesso_reloader_update(view.reloader), 1);
    EXPECT_FILLED(cover_with(view.pipeline), RED);
    save("library/deep.glsl", "#define GREEN 1");
    expect_shown(view, YELLOW);
    save("lit.vert", PASSING("0"));
    expect_shown(view, GREEN);

    desc.vertex_path = path_of("absent.vert");
    EXPECT_REFUSED(GESSO_ERROR_FILE, "absent.vert",
                   gesso_reloader_watch(view.reloader, view.shader, &desc));
    gesso_reloader_destroy(view.reloader);
    REQUIRE(remove(path_of("library/deep.glsl")) == 0 && remove(path_of("library")) == 0);
}

CASE(reload, an_error_is_told_once_and_the_old_shader_stays) {
    watched view = start_red();
    save("lit.glsl", FILL("gren"));
    EXPECT_REFUSED(GESSO_ERROR_SHADER, "gesso_reloader_update lit.glsl:5: 'gren' stays",
                   settle(view));
    EXPECT_EQ(settle(view), 0);
    EXPECT_FILLED(cover_with(view.pipeline), RED);
    save("lit.glsl", FILL("0, 1, 0, 1"));
    expect_shown(view, GREEN);
    gesso_reloader_destroy(view.reloader);
}

static void count_mismatch(const gesso_error *error, void *count) {
    *(int *)count += EXPECT_EQ(error->code, GESSO_ERROR_MISMATCH);
}

CASE(reload, a_shader_that_no_longer_fits_is_not_loaded) {
    watched view = start_red();
    save("lit.glsl", "uniform Fog { float density; };\n" FILL("density"));
    int errors = 0;
    gesso_set_error_handler(count_mismatch, &errors);
    EXPECT_EQ(settle(view), 0);
    watch_errors();
    EXPECT_EQ(errors, 2); /* the cause, and then the file */
    EXPECT_FILLED(cover_with(view.pipeline), RED);
    gesso_reloader_destroy(view.reloader);
}

CASE(reload, an_open_pass_only_delays_it) {
    watched view = start_watching((gesso_compile_desc){.path = save("lit.glsl", FILL("1"))});
    gesso_pass pass = begin_clearing(usual_target());
    EXPECT_REFUSED(GESSO_ERROR_STATE, "pass", gesso_reloader_update(view.reloader));
    gesso_pass_end(pass);
    EXPECT_EQ(look(view), 1);
    EXPECT_FILLED(cover_with(view.pipeline), WHITE);
    gesso_reloader_destroy(view.reloader);
}

CASE(reload, forgotten_and_destroyed_shaders_are_left_alone) {
    gesso_compile_desc desc = {.path = save("lit.glsl", FILL("1"))};
    watched view = start_watching(desc);
    gesso_reloader_forget(view.reloader, view.shader);
    EXPECT_EQ(gesso_reloader_update(view.reloader), 0);

    REQUIRE(gesso_reloader_watch(view.reloader, view.shader, &desc));
    gesso_shader_destroy(view.shader);
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "destroyed", gesso_reloader_update(view.reloader));
    save("lit.glsl", FILL("0.5"));
    EXPECT_EQ(settle(view), 0);
    EXPECT_FILLED(cover_with(view.pipeline), BLACK);
    gesso_reloader_destroy(view.reloader);
}

CASE(reload, what_cannot_be_watched_is_refused) {
    gesso_reloader *reloader = gesso_reloader_create();
    gesso_shader shader = shader_from(FILL("1"));
    gesso_compile_desc good = {.path = save("lit.glsl", FILL("1"))};
    gesso_compile_desc absent = {.path = path_of("absent.glsl")};
    gesso_compile_desc folder = {.path = path_of(".")};
    gesso_compile_desc string = {.source = FILL("1")};
    EXPECT_REFUSED(GESSO_ERROR_FILE, "absent.glsl",
                   gesso_reloader_watch(reloader, shader, &absent));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "plain file", gesso_reloader_watch(reloader, shader, &folder));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "path", gesso_reloader_watch(reloader, shader, &string));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "zero",
                   gesso_reloader_watch(reloader, (gesso_shader){0}, &good));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "reloader", gesso_reloader_watch(NULL, shader, &good));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "reloader", gesso_reloader_update(NULL));
    gesso_reloader_destroy(reloader);
}

static void note_size(gesso_shader shader, void *size) {
    gesso_reflection *layout = gesso_shader_reflect(shader);
    *(uint32_t *)size = layout->blocks[0].size;
    gesso_reflection_free(layout);
}

CASE(reload, a_new_layout_is_taken_only_if_the_program_is_told) {
    watched view = start_red();
    uint32_t size = 0;
    save("lit.glsl", "uniform Extra { vec4 a; };\n" FILL("0, 1, 0, 1"));
    EXPECT_EQ(look(view), 0);
    int mismatches = 0;
    gesso_set_error_handler(count_mismatch, &mismatches);
    EXPECT_EQ(look(view), 0);
    watch_errors();
    EXPECT(mismatches > 0);
    EXPECT_FILLED(cover_with(view.pipeline), RED);

    REQUIRE(gesso_reloader_follow_layout(view.reloader, view.shader, note_size, &size));
    save("lit.glsl", "uniform Extra { vec4 a, b; };\n" FILL("0, 0, 1, 1"));
    expect_shown(view, BLUE);
    EXPECT_EQ(size, 32);

    gesso_reloader_forget(view.reloader, view.shader);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "not watched",
                   gesso_reloader_follow_layout(view.reloader, view.shader, note_size, &size));
    gesso_reloader_destroy(view.reloader);
}
