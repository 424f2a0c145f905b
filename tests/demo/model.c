/* `model FILE` on real files: their names, links and errors, and the corpus. */
#include "inputs.h"
#include "png_file.h"
#include "programs.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

DEMO_SUITE(model);

#define SMALL "--size", "64x48", "--stats", "--out", "out.png"

static void write_model(const char *path, const char *buffer, const char *image) {
    char json[1024];
    int size = snprintf(
        json, sizeof json,
        "{\"asset\":{\"version\":\"2.0\"},\"buffers\":[{\"byteLength\":36,\"uri\":\"%s\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":36}],"
        "\"accessors\":[{\"bufferView\":0,\"type\":\"VEC3\",\"componentType\":5126,\"count\":3}],"
        "\"images\":[{\"uri\":\"%s\"}],\"textures\":[{\"source\":0}],"
        "\"materials\":[{\"emissiveTexture\":{\"index\":0}}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0},\"material\":0}]}],"
        "\"nodes\":[{\"mesh\":0},{\"mesh\":0}]}",
        buffer, image);
    write_file(path, json, (size_t)size);
}

static void write_triangle(const char *path) {
    static const float CORNERS[9] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    write_file(path, CORNERS, sizeof CORNERS);
}

EACH_BACKEND(model, names_are_utf8_and_escaped) {
    cr_assert(mkdir("größe 絵", 0700) == 0);
    write_triangle("größe 絵/a b+🦊.bin");
    make_png("größe 絵/é%.png", 2, 2);
    write_model("größe 絵/модель.txt", "a%20b+\\ud83e\\udd8a.bin", "%C3%A9%25.png");
    outcome run = demo_succeeds(backend, WORDS("model", "größe 絵/модель.txt", SMALL));
    cr_expect(statistic(&run, "triangles") == 2, "%s", run.out);
}

static void expect_refused(const char *const *arguments, int status, const char *cause) {
    expect_failure(&(launch){.backend = native_backend(), .arguments = arguments}, status, cause);
}

Test(model, files_outside_its_folder_need_root) {
    static const char *const REFUSED[][2] = {
        {"../outside.bin", "is outside"},
        {"link.bin", "links outside"},
        {"up/outside.bin", "links outside"},
        {"pipe", "not a plain file"},
    };
    cr_assert(mkdir("inner", 0700) == 0 && mkfifo("inner/pipe", 0600) == 0);
    cr_assert(symlink("../outside.bin", "inner/link.bin") == 0 && symlink("..", "inner/up") == 0);
    write_triangle("outside.bin");
    make_png("inner/a.png", 1, 1);
    for (size_t i = 0; i < sizeof REFUSED / sizeof REFUSED[0]; i++) {
        write_model("inner/a.gltf", REFUSED[i][0], "a.png");
        expect_refused(WORDS("model", "inner/a.gltf", SMALL), 1, REFUSED[i][1]);
    }
    write_model("inner/a.gltf", "link.bin", "../inner/a.png");
    demo_succeeds(native_backend(), WORDS("model", "inner/a.gltf", "--root", ".", SMALL));
}

Test(model, bad_options_and_images) {
    write_triangle("a.bin");
    write_model("a.gltf", "a.bin", "a.bin");
    expect_refused(WORDS("model", "a.gltf", SMALL), 1, "a.gltf: image 0, \"a.bin\"");
    expect_refused(WORDS("model", "--animation", "waltz", SMALL), 1, "waltz");
    expect_refused(WORDS("model", "--variant", "plaid", SMALL), 1, "plaid");
    expect_refused(WORDS("model", "--environment", "absent.hdr", SMALL), 1, "absent.hdr");
    expect_refused(WORDS("model", "--view", "30", SMALL), 2, "--view");
}

/* The red, green and blue of a point of the triangle, from 0 to 255. */
static void show_lit(const char *variant, int color[3]) {
    demo_succeeds(native_backend(),
                  WORDS("model", "a.gltf", "--view", "0,0", "--variant", variant, SMALL));
    raster picture = raster_read("out.png");
    for (size_t i = 0; i < 3; i++) {
        color[i] = picture.values[4 * (30 * (size_t)picture.width + 28) + i] >> 8;
    }
    free(picture.values);
}

/* The studio is nearly grey, and the file's sun would be white if it were not dimmed. */
Test(model, the_files_lights_and_variants) {
    static const char JSON[] =
        "{'asset':{'version':'2.0'},'buffers':[{'byteLength':36,'uri':'a.bin'}],"
        "'bufferViews':[{'buffer':0,'byteLength':36}],"
        "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5126,'count':3}],"
        "'materials':[{'pbrMetallicRoughness':{'metallicFactor':0,'baseColorFactor':[0.2,0.2,0.2,1]"
        "}},"
        "{'pbrMetallicRoughness':{'baseColorFactor':[1,0,0,1]},'extensions':{'KHR_materials_unlit':"
        "{}}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0,'extensions':"
        "{'KHR_materials_variants':{'mappings':[{'material':1,'variants':[1]}]}}}]}],"
        "'nodes':[{'mesh':0},{'extensions':{'KHR_lights_punctual':{'light':0}}}],"
        "'extensions':{'KHR_materials_variants':{'variants':[{'name':'grey'},{'name':'red'}]},"
        "'KHR_lights_punctual':{'lights':[{'type':'directional','color':[0,1,0],'intensity':1e5}]}}"
        "}";
    char json[sizeof JSON];
    for (size_t i = 0; i < sizeof json; i++) {
        json[i] = (char)(JSON[i] == '\'' ? '"' : JSON[i]);
    }
    write_file("a.gltf", json, strlen(json));
    write_triangle("a.bin");
    int color[3];
    show_lit("grey", color);
    cr_expect(color[1] > color[0] + 20 && color[1] < 220, "%d %d", color[0], color[1]);
    show_lit("red", color);
    cr_expect(color[0] == 255 && color[1] == 0 && color[2] == 0);
}

/* The corpus lists each folder with "N in the default scene". */
static long listed_triangles(const char *list, const char *folder) {
    char key[256];
    snprintf(key, sizeof key, "`%.*s`", (int)(strchr(folder + strlen("gltf/"), '/') + 1 - folder),
             folder);
    const char *row = strstr(list, key);
    const char *count = row ? strstr(row, "stored / ") : NULL;
    cr_assert(count, "%s is not listed", key);
    return count ? strtol(count + strlen("stored / "), NULL, 10) : -1;
}

static void expect_corpus_model(const char *path, long triangles) {
    raster first = {0};
    for (int i = 0; i < BACKEND_COUNT; i++) {
        if (!backend_is_chosen(BACKENDS[i])) {
            continue;
        }
        outcome run =
            demo_succeeds(BACKENDS[i], WORDS("model", path, "--size", "480x360", "--frames", "2",
                                             "--debug", "--stats", "--out", "out.png"));
        cr_expect(statistic(&run, "triangles") == triangles, "%s: %s", path, run.out);
        raster picture = raster_read("out.png");
        if (!first.values) {
            first = picture;
            continue;
        }
        double share = raster_agreement(&first, &picture, 3);
        cr_expect(share >= 0.99, "%s on %s agrees on %.2f%% of pixels", path, BACKENDS[i],
                  100 * share);
        free(picture.values);
    }
    free(first.values);
}

Test(model, corpus_counts_and_backends_agree) {
    static char list[1 << 17];
    glob_t found;
    const char *corpus = setting("GESSO_CORPUS", CORPUS);
    char path[4096];
    snprintf(path, sizeof path, "%s/gltf/%s", corpus,
             getenv("GESSO_DEMO_ALL") ? "*/*/*.gl*" : "Fox/*/*.glb");
    if (glob(path, 0, NULL, &found) != 0) {
        cr_skip_test("there is no corpus");
    }
    snprintf(path, sizeof path, "%s/README.md", corpus);
    read_file(path, list, sizeof list);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        const char *model = found.gl_pathv[i];
        expect_corpus_model(model, listed_triangles(list, model + strlen(corpus) + 1));
    }
    globfree(&found);
}
