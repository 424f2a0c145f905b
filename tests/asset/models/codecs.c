/* Compressed geometry and images. specimens/README.md describes the model. */
#include "asset/file.h"
#include "asset/image/decode.h"
#include "asset/models/sketch.h"

#include <gesso/memory.h>
#include <math.h>
#include <string.h>

#define SPECIMEN(name) OWN_FOLDER "/specimens/" name

/* Normals are stored in 8 bits, and positions in 14. */
static const double NORMAL_STEP = 1.0 / 127, POSITION_STEP = 2.0 / 16383;

static void need(bool codec) {
    if (!codec) {
        SKIP("this build lacks the codec");
    }
}

static gesso_bytes file_at(const char *path) {
    gesso_output file;
    REQUIRE(!gso_read_file(path, &file));
    gesso_bytes copy = {memcpy(scratch(file.size), file.data, file.size), file.size};
    gesso_free(file.data);
    return copy;
}

static uint8_t *find(gesso_bytes file, const char *text) {
    size_t at = 0;
    while (memcmp((const char *)file.data + at, text, strlen(text)) != 0) {
        REQUIRE(++at + strlen(text) <= file.size);
    }
    return (uint8_t *)file.data + at;
}

/* The two texts have the same length. */
static gesso_bytes edited(const char *path, const char *before, const char *after) {
    gesso_bytes file = file_at(path);
    note("%s", after);
    memcpy(find(file, before), after, strlen(before));
    return file;
}

/* Gives the corner to which a vertex is nearest. */
static void place(const float world[16], const gesso_model_vertex *vertex, int corner[3]) {
    const float *at = vertex->position;
    for (int i = 0; i < 3; i++) {
        float placed =
            world[i] * at[0] + world[4 + i] * at[1] + world[8 + i] * at[2] + world[12 + i];
        corner[i] = (int)lroundf(placed);
        EXPECT_NEAR(placed, corner[i], POSITION_STEP);
    }
}

/* Returns a bit for the octant that a triangle lies in, if it faces outwards. */
static uint32_t check_triangle(const float world[16], const gesso_model_primitive *faces,
                               size_t first) {
    int corners[3][3];
    for (size_t i = 0; i < 3; i++) {
        const gesso_model_vertex *vertex = &faces->vertices[faces->indices[first + i]];
        place(world, vertex, corners[i]);
        for (int axis = 0; axis < 3; axis++) {
            EXPECT_NEAR(vertex->normal[axis], corners[i][axis], NORMAL_STEP);
            EXPECT_EQ(vertex->color[axis], corners[i][axis] > 0 ? UINT16_MAX : 0);
        }
    }
    int volume = 0;
    int octant = 0;
    for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3;
        int k = (i + 2) % 3;
        volume += corners[0][i] * (corners[1][j] * corners[2][k] - corners[1][k] * corners[2][j]);
        octant |= (corners[0][i] + corners[1][i] + corners[2][i] > 0) << i;
    }
    return volume == 1 ? 1U << octant : 0;
}

static void expect_octahedron(gesso_model_data *data, uint32_t warning_count) {
    REQUIRE(data && data->part_count == 2 && data->triangles == 8);
    EXPECT_EQ(data->warning_count, warning_count);
    gesso_model_pose *pose = gesso_model_pose_create(data);
    const float *world = pose->world[data->parts->node];
    uint32_t octants = 0;
    for (size_t i = 0; i < 8; i++) {
        octants |= check_triangle(world, &data->primitives[0], i * 3);
    }
    EXPECT_EQ(octants, 0xFF);
    const gesso_model_primitive *line = &data->primitives[1];
    for (int i = 0; i < 2; i++) {
        int corner[3];
        place(world, &line->vertices[line->indices[i]], corner);
        EXPECT_EQ(corner[0], 1 - 2 * i);
    }

    gesso_model_pose_animate(pose, 0, 1, 1);
    const gesso_model_transform *moved = &pose->transforms[data->animations->channels->node];
    EXPECT_FLOATS(moved->translation, 2, 4, 6);
    EXPECT_NEAR(moved->rotation[1], 0.6, 1e-3);
    EXPECT_NEAR(moved->rotation[3], 0.8, 1e-3);
    gesso_model_pose_destroy(pose);
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(meshopt, every_mode_and_filter) {
    need(HAS_MESHOPT);
    expect_octahedron(gesso_model_data_load(SPECIMEN("meshopt.glb"), NULL), 0);
    /* From memory, the fallback's file could not be opened. */
    expect_octahedron(must_decode(file_at(SPECIMEN("optional_meshopt.glb"))), 0);
}

CASE_WITHOUT_DEVICE(meshopt, bad_views_are_refused) {
    need(HAS_MESHOPT);
    static const char *const EDITS[][3] = {
        {"8,\"mode\"", "6,\"mode\"", "view 0 allow 8 elements 6 bytes"},
        {"2,\"mode\":\"TRI", "3,\"mode\":\"TRI", "view 3 allow"},
        {"\"count\":24}}", "\"count\":25}}", "view 3 allow 25"},
        {"\"count\":24}}", "\"count\":21}}", "48 bytes only 42"},
        {"8,\"mode\":\"ATTRIBUTES\",\"filter", "4,\"mode\":\"ATTRIBUTES\",\"filter",
         "view 7 allow"},
        {"OCTAHEDRAL", "OCTAHEDRON", "bufferViews[1] filter OCTAHEDRAL"},
        {"\"byteLength\":76", "\"byteLength\":75", "view 0 damaged"},
        {"\"byteOffset\":344", "\"byteOffset\":944", "view 7 995 396"},
    };
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        gesso_bytes file = edited(SPECIMEN("meshopt.glb"), EDITS[i][0], EDITS[i][1]);
        EXPECT_REFUSED(GESSO_ERROR_FILE, EDITS[i][2], gesso_model_data_decode(file, NULL));
    }
    gesso_bytes huge = edited(SPECIMEN("meshopt.glb"), "\"filter\":\"EXPONENTIAL\",\"count\":2",
                              "\"count\":              4000000000");
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "view 6 max_memory", gesso_model_data_decode(huge, NULL));
}

CASE_WITHOUT_DEVICE(draco, both_methods) {
    need(HAS_DRACO);
    expect_octahedron(gesso_model_data_load(SPECIMEN("draco.glb"), NULL), 0);
    expect_octahedron(gesso_model_data_load(SPECIMEN("draco_sequential.glb"), NULL), 0);
}

CASE_WITHOUT_DEVICE(draco, its_own_counts_overrule_the_accessors) {
    need(HAS_DRACO);
    gesso_model_data *data =
        must_decode(edited(SPECIMEN("draco.glb"), "\"count\":6", "\"count\":5"));
    EXPECT_WARNING(data, REPAIRED, "accessor 1 has a count of 5, but the 6");
    expect_octahedron(data, 1);
}

CASE_WITHOUT_DEVICE(draco, bad_data_is_refused) {
    need(HAS_DRACO);
    static const char *const EDITS[][3] = {
        {"DRACO", "DRAGO", "primitive 0 Draco 2.2"},
        {"DRACO\2\2", "DRACO\2\1", "Draco 2.2"},
        {"\"byteLength\":193", "\"byteLength\":100", "Draco damaged"},
        {"\"COLOR_0\":2", "\"COLOR_0\":7", "no attribute 7 COLOR_0"},
        {"\"mode\":4", "\"mode\":0", "only triangles"},
    };
    for (size_t i = 0; i < COUNT_OF(EDITS); i++) {
        gesso_bytes file = edited(SPECIMEN("draco.glb"), EDITS[i][0], EDITS[i][1]);
        EXPECT_REFUSED(GESSO_ERROR_FILE, EDITS[i][2], gesso_model_data_decode(file, NULL));
    }
}

CASE_WITHOUT_DEVICE(draco, a_large_claim_is_refused_before_it_is_decoded) {
    need(HAS_DRACO);
    enum { TRIANGLE_COUNT = 11 };
    gesso_bytes file = file_at(SPECIMEN("draco_sequential.glb"));
    uint8_t *count = find(file, "DRACO") + TRIANGLE_COUNT;
    memcpy(count, (uint8_t[]){0x80, 0x80, 0x40, 6}, 4); /* 2 to the 20th */
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "max_memory",
                   gesso_model_data_decode(file, &(gesso_model_options){.max_memory = 1 << 24}));
    memcpy(count, (uint8_t[]){0x80, 0x80, 0x80, 0x40, 6}, 5);
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "Draco 67108864", gesso_model_data_decode(file, NULL));
}

CASE_WITHOUT_DEVICE(draco, large_attributes_are_refused_before_they_are_decoded) {
    need(HAS_DRACO);
    enum { INDEX_BYTES = 1024 * 3 * 2, ALL_BYTES = 2 * INDEX_BYTES, ATTRIBUTES = 100, INT32 = 5 };
    /* The header, 1,024 triangles, 3,072 vertices, and indices that are not compressed. */
    static const uint8_t START[] = {'D', 'R', 'A', 'C', 'O', 2, 2, 1, 0, 0, 0, 128, 8, 128, 24, 1};
    uint8_t *bytes = memcpy(scratch(ALL_BYTES), START, sizeof START);
    uint8_t *at = bytes + sizeof START + INDEX_BYTES;
    *at++ = 1;
    *at++ = ATTRIBUTES;
    for (uint8_t i = 0; i < ATTRIBUTES; i++, at += 5) {
        memcpy(at, (uint8_t[]){0, INT32, 255, 0, i}, 5);
    }
    sketch *file = begin_sketch();
    add_view(file, (gesso_bytes){bytes, ALL_BYTES}, 0);
    add_accessor(file, "'type':'VEC3','componentType':5126,'count':3072");
    gesso_bytes glb = glb_of(file, "'meshes':[{'primitives':[{'attributes':{'POSITION':0},"
                                   "'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,"
                                   "'attributes':{'POSITION':0}}}}]}]");
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "primitive 0 max_memory",
                   gesso_model_data_decode(glb, &(gesso_model_options){.max_memory = 1 << 24}));
}

static void expect_read_or_named(const char *path, bool is_read, const char *words) {
    if (is_read) {
        expect_octahedron(gesso_model_data_load(path, NULL), 0);
    } else {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, words, gesso_model_data_load(path, NULL));
    }
}

CASE_WITHOUT_DEVICE(model_codecs, one_that_is_missing_is_named_or_has_a_fallback) {
    expect_octahedron(gesso_model_data_load(SPECIMEN("octahedron.gltf"), NULL), 0);
    expect_read_or_named(SPECIMEN("meshopt.glb"), HAS_MESHOPT,
                         "EXT_meshopt_compression without meshoptimizer");
    expect_read_or_named(SPECIMEN("draco.glb"), HAS_DRACO,
                         "KHR_draco_mesh_compression without Draco");
    expect_octahedron(gesso_model_data_load(SPECIMEN("optional_meshopt.glb"), NULL), !HAS_MESHOPT);
}

static void expect_image_chosen(const char *extension, const char *path, bool is_read,
                                const char *library) {
    sketch *file = begin_sketch();
    add_image(file, (rgba[]){RED}, 1);
    add_view(file, file_at(path), 0);
    for (int fallback = 0; fallback < 2; fallback++) {
        gesso_bytes glb = glb_of(
            file,
            "'extensionsUsed':['%s'],'images':[{'bufferView':0},{'bufferView':1}],'textures':[{%s"
            "'extensions':{'%s':{'source':1}}}],'materials':[{'emissiveTexture':{'index':0}}]",
            extension, fallback ? "'source':0," : "", extension);
        if (!is_read && !fallback) {
            EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, library, gesso_model_data_decode(glb, NULL));
            continue;
        }
        gesso_model_data *data = must_decode(glb);
        EXPECT_EQ(data->materials->maps[GESSO_MAP_EMISSIVE].image, is_read);
        EXPECT_EQ(data->images[is_read].width, is_read ? 10 : 1);
        EXPECT(!data->images[!is_read].data);
        EXPECT_EQ(data->warning_count, !is_read);
        if (!is_read) {
            EXPECT_TEXT(EXPECT_WARNING(data, IGNORED, library).extension, extension);
        }
        gesso_model_data_free(data);
    }
}

CASE_WITHOUT_DEVICE(model_codecs, an_image_is_preferred_to_its_fallback_if_it_can_be_read) {
    expect_image_chosen("EXT_texture_webp", OWN_FOLDER "/../images/specimens/lossless.webp",
                        gso_reads_webp(), "libwebp");
    expect_image_chosen("KHR_texture_basisu", OWN_FOLDER "/../images/specimens/etc1s_opaque.ktx2",
                        gso_reads_basis(), "transcoder");
}

CASE_WITHOUT_DEVICE(model_codecs, the_warnings_of_an_image_are_passed_on) {
    /* A grey pixel in a PNG file that lacks its end marker. */
    static const uint8_t PNG[] = {137, 80, 78,  71,  13, 10, 26,  10, 0,   0,   0,   13,  73, 72,
                                  68,  82, 0,   0,   0,  1,  0,   0,  0,   1,   8,   0,   0,  0,
                                  0,   58, 126, 155, 85, 0,  0,   0,  10,  73,  68,  65,  84, 120,
                                  156, 99, 104, 0,   0,  0,  130, 0,  129, 119, 205, 114, 182};
    sketch *file = begin_sketch();
    add_view(file, GESSO_BYTES(PNG), 0);
    gesso_model_data *data =
        must_decode(glb_of(file, "'images':[{'bufferView':0}],'textures':[{'source':0}],"
                                 "'materials':[{'emissiveTexture':{'index':0}}]"));
    EXPECT_WARNING(data, REPAIRED, "image 0: ");
    EXPECT_EQ(data->images->width, 1);
    gesso_model_data_free(data);
}
