#include "harness/harness.h"
#include "os/os.h"
#include "scene/types.h"

#include <gesso/scene.h>

#include <stdlib.h>
#include <string.h>

#define FOLDER "test plug-ins/größe"
#define PLUGIN(name) beside_runner(FOLDER "/" name SUFFIX)

enum { PATH_BYTES = 4096, START_BYTES = 2000 };

static const char *beside_runner(const char *name) {
    char *folder = gso_program_folder();
    char *path = scratch(PATH_BYTES);
    snprintf(path, PATH_BYTES, "%s/%s", folder, name);
    free(folder);
    return path;
}

static size_t type_count(void) {
    return gesso_types(NULL, NULL, 0);
}

CASE(plugins, draw_on_the_device_of_their_program) {
    size_t before = type_count();
    gesso_plugin plugin = gesso_plugin_load(PLUGIN("neon"));
    REQUIRE(plugin.id && gesso_select_group("neon"));
    EXPECT_EQ(type_count(), before + 3);
    gesso_object sign = gesso_object_create("sign");
    REQUIRE(sign.id != 0);
    *(gesso_color *)gesso_object_state(sign) = color_of(CYAN);

    gesso_renderer renderer = gesso_renderer_create();
    gesso_object_subscribe(sign, renderer);
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_renderer_draw(renderer, pass, &(gesso_frame){.width = SIDE, .height = SIDE});
    EXPECT_REFUSED(GESSO_ERROR_STATE, "neon sign objects: 1", gesso_plugin_unload(plugin));
    gesso_object_destroy(sign);
    gesso_renderer_destroy(renderer);

    /* The pass has yet to run, and must need nothing of the plug-in's. */
    EXPECT(gesso_plugin_unload(plugin));
    EXPECT_ONLY(end_and_read(pass, target), LEFT_HALF, CYAN, NOTHING);
    EXPECT_EQ(type_count(), before);
    EXPECT_TEXT(gesso_selected_group(), GESSO_DEFAULT_GROUP);
    EXPECT_TEXT(gesso_type_of_class("sign")->name, "plain sign");
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "unloaded", gesso_plugin_unload(plugin));
}

CASE_WITHOUT_DEVICE(plugins, load_once_and_share_a_group) {
    gesso_plugin neon = gesso_plugin_load(PLUGIN("neon"));
    gesso_plugin single = gesso_plugin_load(PLUGIN("single"));
    EXPECT_EQ(gesso_plugin_load(PLUGIN("../größe/neon")).id, neon.id);
    EXPECT_EQ(gesso_plugins(NULL, 0), 2);
    EXPECT_TEXT(gesso_plugin_path(single), PLUGIN("single"));

    EXPECT_REFUSED(GESSO_ERROR_USAGE, "surge 300%", gesso_object_create("fuse").id);
    EXPECT(gesso_select_group("neon") && gesso_plugin_unload(single));
    EXPECT_TEXT(gesso_selected_group(), "neon");
    single = gesso_plugin_load(PLUGIN("single"));
    const gesso_type *gone = gesso_type_named("copper wire");
    EXPECT(gesso_plugin_unload(neon));
    EXPECT_TEXT(gesso_selected_group(), "neon");

    /* The plug-in's error outlives it. */
    EXPECT_TEXT(gesso_last_error().call, "fuse");
    EXPECT(strstr(gesso_last_error().message, gesso_backend()) != NULL);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "unloaded", gesso_object_create_with(gone, NULL).id);
    EXPECT(gesso_plugin_unload(single));
}

/* A registration lasts for good, so this one clashes with a stand-in that no other case loads. */
CASE_WITHOUT_DEVICE(plugins, take_a_clash_with_them_when_they_go) {
    static const gesso_type THEIRS = {.class_name = "torch", .name = "lamp"};
    static const gesso_type OURS = {.class_name = "lamp", .name = "lamp"};
    static gesso_registration late = {&OURS, "late.c", 2, NULL};
    gesso_registration plugin = {&THEIRS, "plugin.c", 1, NULL};
    REQUIRE(gso_types_add("load", "stand-in", &plugin, &plugin));
    gesso_register(&late);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "late.c:2 plugin.c:1", gesso_types_check());

    gso_types_remove(&plugin);
    EXPECT(gesso_types_check());
    EXPECT(gesso_type_named("lamp") == &OURS);
}

static void expect_damaged_is_refused(const void *bytes, size_t size) {
    char name[64];
    snprintf(name, sizeof name, "test plug-ins/damaged-%s" SUFFIX, gesso_backend());
    const char *path = beside_runner(name);
    FILE *file = gso_file_open(path, "wb");
    REQUIRE(file != NULL);
    fwrite(bytes, 1, size, file);
    fclose(file);
    EXPECT_REFUSED(GESSO_ERROR_FILE, "damaged-", gesso_plugin_load(path).id);
    gso_file_remove(path);
}

CASE_WITHOUT_DEVICE(plugins, that_do_not_fit_are_refused_whole) {
    size_t before = type_count();
    EXPECT_REFUSED(GESSO_ERROR_FILE, "stranger not plug-in",
                   gesso_plugin_load(PLUGIN("stranger")).id);
    EXPECT_REFUSED(GESSO_ERROR_FILE, "future ABI 100", gesso_plugin_load(PLUGIN("future")).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "clash two plain.c:3",
                   gesso_plugin_load(PLUGIN("clash")).id);
    EXPECT_REFUSED(GESSO_ERROR_FILE, "absent such", gesso_plugin_load(PLUGIN("absent")).id);
    EXPECT_REFUSED(GESSO_ERROR_FILE, "größe", gesso_plugin_load(beside_runner(FOLDER)).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "null", gesso_plugin_load(NULL).id);
    /* The system would find one of these by its bare name. */
    EXPECT_REFUSED(GESSO_ERROR_FILE, "such", gesso_plugin_load("libm.so.6").id);
    EXPECT_REFUSED(GESSO_ERROR_FILE, "such", gesso_plugin_load("kernel32.dll").id);

    char start[START_BYTES];
    FILE *file = gso_file_open(PLUGIN("neon"), "rb");
    REQUIRE(file != NULL);
    EXPECT_EQ(fread(start, 1, sizeof start, file), sizeof start);
    fclose(file);
    expect_damaged_is_refused(start, sizeof start);
    expect_damaged_is_refused("Dear diary", 10);
    expect_damaged_is_refused("", 0);

    EXPECT_EQ(type_count(), before);
    EXPECT_EQ(gesso_plugins(NULL, 0), 0);
    EXPECT(gesso_types_check());
}

static void count_error(const gesso_error *error, void *count) {
    (void)error;
    ++*(int *)count;
}

CASE_WITHOUT_DEVICE(plugins, are_scanned_only_in_the_folder_that_is_named) {
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "null", gesso_plugins_scan(NULL));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "empty", gesso_plugins_scan(""));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "absent such", gesso_plugins_scan(beside_runner("absent")));
    EXPECT_EQ(gesso_plugins_scan(beside_runner("test plug-ins")), 0);

    int skipped = 0;
    gesso_set_error_handler(count_error, &skipped);
    size_t found = gesso_plugins_scan(beside_runner(FOLDER));
    watch_errors();
    EXPECT_EQ(found, 2);
    EXPECT_EQ(skipped, 3);

    gesso_plugin loaded[2];
    REQUIRE(gesso_plugins(loaded, 2) == 2);
    EXPECT_TEXT(gesso_plugin_path(loaded[0]), PLUGIN("neon"));
    EXPECT_TEXT(gesso_plugin_path(loaded[1]), PLUGIN("single"));
    EXPECT(gesso_plugin_unload(loaded[0]) && gesso_plugin_unload(loaded[1]));
}
