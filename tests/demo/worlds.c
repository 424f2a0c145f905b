/* Saves, groups and model files, through the factory and level samples. */
#include "png_file.h"
#include "programs.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

DEMO_SUITE(worlds);

enum { TEXT_BYTES = 1 << 16 };

#define TO(picture) "--size", "160x90", "--stats", "--out", picture

static double agreement(const char *first, const char *second) {
    raster pictures[2] = {raster_read(first), raster_read(second)};
    double share = raster_agreement(&pictures[0], &pictures[1], 0);
    free(pictures[0].values);
    free(pictures[1].values);
    return share;
}

static void expect_same_text(const char *first, const char *second) {
    static char texts[2][TEXT_BYTES];
    read_file(first, texts[0], TEXT_BYTES);
    read_file(second, texts[1], TEXT_BYTES);
    cr_expect_str_eq(texts[0], texts[1]);
}

static void write_text(const char *path, const char *text) {
    write_file(path, text, strlen(text));
}

EACH_BACKEND(worlds, a_saved_level_is_the_same_level) {
    mkdir("été", 0777);
    outcome first = demo_succeeds(backend, WORDS("level", "--save", "été/1.json", TO("1.png")));
    outcome second =
        demo_succeeds(backend, WORDS("level", "été/1.json", "--save", "été/2.json", TO("2.png")));
    cr_expect(statistic(&first, "objects") > 100);
    cr_expect(statistic(&first, "objects") == statistic(&second, "objects"));
    cr_expect(agreement("1.png", "2.png") == 1);
    expect_same_text("été/1.json", "été/2.json");
}

EACH_BACKEND(worlds, factories_go_on_from_a_save_in_any_group) {
    outcome whole = demo_succeeds(backend, WORDS("factory", "--count", "9", "--frames", "61",
                                                 "--save", "a.json", TO("a.png")));
    cr_expect(statistic(&whole, "objects") == 9 && statistic(&whole, "made.brick") > 0);
    outcome resumed = demo_succeeds(backend, WORDS("factory", "--load", "a.json", "--group",
                                                   "night", "--save", "b.json", TO("b.png")));
    cr_expect(statistic(&resumed, "objects") == 9);
    cr_expect(statistic(&resumed, "made.brick") == statistic(&whole, "made.brick"));
    cr_expect(agreement("a.png", "b.png") < 0.1);
    expect_same_text("a.json", "b.json");
    demo_succeeds(backend, WORDS("factory", "--load", "b.json", TO("c.png")));
    cr_expect(agreement("a.png", "c.png") == 1);
}

EACH_BACKEND(worlds, a_save_opens_from_another_folder) {
    mkdir("synced", 0777);
    demo_succeeds(backend, WORDS("factory", "--count", "4", "--save", "a.json", TO("a.png")));
    static char text[TEXT_BYTES];
    read_file("a.json", text, TEXT_BYTES);
    cr_expect(strstr(text, "/data/./factory/prototypes.json") != NULL, "%s", text);
    write_text("synced/a.json", text);
    outcome run = demo_succeeds(backend, WORDS("factory", "--load", "synced/a.json", TO("b.png")));
    cr_expect(statistic(&run, "objects") == 4);
}

EACH_BACKEND(worlds, a_full_disk_leaves_the_old_save) {
    write_text("save.json", "old");
    write_text("copy.json", "old");
    launch how = {.backend = backend,
                  .arguments = WORDS("factory", "--count", "12000", "--save", "save.json", "--size",
                                     "8x8", "--out", "a.png"),
                  .file_size_limit = 1 << 19};
    expect_failure(&how, 1, "cannot save 'save.json'");
    expect_same_text("save.json", "copy.json");
    glob_t left;
    cr_expect(glob("*.part", 0, NULL, &left) == GLOB_NOMATCH);
}

/* One triangle, with corners at the origin and one along x and y. */
static const char TRIANGLE[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"mesh\": 0}],"
    "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0}}]}],"
    "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"count\": 3, \"type\": "
    "\"VEC3\"}],"
    "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 36}],"
    "\"buffers\": [{\"byteLength\": 36, \"uri\": \"corners.bin\"}]}";

Test(worlds, a_level_shows_gltf_and_tells_of_unknown_keys) {
    static const float CORNERS[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    if (!backend_is_chosen("gl")) {
        cr_skip_test("GESSO_DEMO_BACKENDS leaves it out");
    }
    mkdir("kinds", 0777);
    write_file("kinds/corners.bin", CORNERS, sizeof CORNERS);
    write_text("kinds/a.gltf", TRIANGLE);
    write_text("kinds/p.json", "{\"version\": 1, \"prototypes\": [{\"id\": \"a\", \"type\": "
                               "\"model\", \"model\": \"a.gltf\", \"color\": [1, 0, 0]}]}");
    write_text("none.json", "{\"version\": 1, \"prototypes\": [], \"objects\": []}");
    write_text("one.json", "{\"version\": 1, \"prototypes\": [\"kinds/p.json\"], \"objects\": "
                           "[{\"prototype\": \"a\", \"position\": [50, 0, 0], \"note\": 1}]}");
    demo_succeeds("gl", WORDS("level", "none.json", TO("none.png")));
    outcome run = program_run(
        &(launch){.backend = "gl", .arguments = WORDS("level", "one.json", TO("one.png"))});
    cr_expect(run.status == 0 && strstr(run.err, "warning: one.json:1:"), "%s", run.err);
    double sky = agreement("none.png", "one.png");
    cr_expect(sky > 0.6 && sky < 0.95, "the sky is %f of the picture", sky);
}
