/* neighbours-API PLUGIN-FOLDER MODEL: uses its own copies of Gesso's dependencies, beside Gesso. */
#include <cgltf.h>
#include <gesso/gesso.h>
#include <gesso/model.h>
#include <glad/gl.h>
#include <spng.h>
#include <stb/stb_image.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <volk.h>
#include <yyjson.h>
#include <zstd.h>

#define CHECK(condition) check(condition, #condition)

static void check(bool holds, const char *text) {
    if (!holds) {
        fprintf(stderr, "not so: %s\n", text);
        exit(EXIT_FAILURE);
    }
}

static GLADapiproc find_nothing(const char *name) {
    (void)name;
    return NULL;
}

/* Gesso has loaded its API by now, and the program's loaders have not been touched. */
static void check_loaders(void) {
    GladGLContext context = {0};
    CHECK(gladLoadGLContext(&context, find_nothing) == 0);
    CHECK(vkCreateInstance == NULL && volkGetLoadedInstance() == VK_NULL_HANDLE);
}

static void check_picture(void) {
    const uint8_t texel[] = {10, 20, 30, 40};
    gesso_texture texture = gesso_texture_create(
        &(gesso_texture_desc){.width = 1, .height = 1, .data = GESSO_BYTES(texel)});
    CHECK(gesso_texture_save(texture, "texel.png"));
    gesso_texture_destroy(texture);

    int width = 0;
    int height = 0;
    uint8_t *ours = stbi_load("texel.png", &width, &height, NULL, 4);
    gesso_image theirs;
    CHECK(gesso_image_load(&theirs, "texel.png"));
    CHECK(ours && memcmp(ours, texel, sizeof texel) == 0);
    CHECK(memcmp(theirs.data, texel, sizeof texel) == 0);
    stbi_image_free(ours);
    gesso_image_free(&theirs);
    CHECK(spng_version_string() != NULL && ZSTD_versionNumber() == ZSTD_VERSION_NUMBER);
}

static void check_model(const char *path) {
    cgltf_data *ours = NULL;
    CHECK(cgltf_parse_file(&(cgltf_options){0}, path, &ours) == cgltf_result_success);
    gesso_model_data *theirs = gesso_model_data_load(path, NULL);
    CHECK(theirs && theirs->triangles * 3 == ours->meshes[0].primitives[0].indices->count);
    yyjson_doc *json = yyjson_read(ours->json, ours->json_size, 0);
    CHECK(json != NULL);
    yyjson_doc_free(json);
    gesso_model_data_free(theirs);
    cgltf_free(ours);
}

int main(int argc, char **argv) {
    CHECK(argc == 3 && gesso_init(NULL));
    check_loaders();
    check_picture();
    check_model(argv[2]);
    gesso_shutdown();
    CHECK(gesso_last_error().code == GESSO_OK);
}
