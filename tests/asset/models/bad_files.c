/* A bad file gets one error, which names it and the cause. */
#include "asset/models/sketch.h"

#include <string.h>

#define MESH(primitive) "'meshes':[{'primitives':[{" primitive "}]}]"
#define POSITIONS "'attributes':{'POSITION':0}"
#define CHANNEL(path, sampler) \
    "'animations':[{'samplers':[{" sampler "}],'channels':[{'sampler':0,'target':{'node':0," \
    "'path':'" path "'}}]}]"

typedef struct refusal {
    gesso_error_code code;
    const char *words, *text;
} refusal;

static void expect_refusal(const refusal *expected, gesso_bytes file) {
    note("%s", expected->text);
    EXPECT_REFUSED(expected->code, expected->words,
                   gesso_model_data_decode(file, &(gesso_model_options){.name = "odd.glb"}));
    EXPECT(strncmp(gesso_last_error().message, "odd.glb: ", 9) == 0);
}

CASE_WITHOUT_DEVICE(bad_models, text) {
    static const refusal FILES[] = {
        {GESSO_ERROR_FILE, "empty", ""},
        {GESSO_ERROR_FILE, "not glTF", "solid cube"},
        {GESSO_ERROR_FILE, "asset.version", "[1]"},
        {GESSO_ERROR_FILE, "JSON comma line 2", "{\n" ASSET ",\n}"},
        {GESSO_ERROR_UNSUPPORTED, "1.0", "{'asset':{'version':'1.0'},'nodes':{}}"},
        {GESSO_ERROR_UNSUPPORTED, "2.1", "{'asset':{'version':'2.1','minVersion':'2.1'}}"},
        {GESSO_ERROR_UNSUPPORTED, "ACME_fog",
         "{" ASSET ",'extensionsRequired':['KHR_materials_unlit','ACME_fog']}"},
        {GESSO_ERROR_FILE, "nodes[1].mesh 7", "{" ASSET ",'nodes':[{},{'mesh':7}]}"},
        {GESSO_ERROR_FILE, "nodes[0].mesh whole", "{" ASSET ",'nodes':[{'mesh':-2}]}"},
        {GESSO_ERROR_FILE, "scale 3", "{" ASSET ",'nodes':[{'scale':[1,1]}]}"},
        {GESSO_ERROR_FILE, "doubleSided true", "{" ASSET ",'materials':[{'doubleSided':'true'}]}"},
        {GESSO_ERROR_FILE, "cycle", "{" ASSET ",'nodes':[{'children':[0]}]}"},
        {GESSO_ERROR_FILE, "cycle", "{" ASSET ",'nodes':[{},{'children':[2]},{'children':[1]}]}"},
        {GESSO_ERROR_FILE, "both", "{" ASSET ",'nodes':[{},{'children':[0]},{'children':[0]}]}"},
        {GESSO_ERROR_FILE, "node 0 root child move",
         "{" ASSET ",'nodes':[{},{'children':[0]},{'children':[1],'scale':[2,2,2]}],"
         "'scenes':[{'nodes':[0]}]}"},
        {GESSO_ERROR_FILE, "scene 1", "{" ASSET ",'scene':1,'scenes':[{}]}"},
        {GESSO_ERROR_FILE, "UTF-16", "\xFF\xFE{"},
        {GESSO_ERROR_FILE, "KHR_materials_ior.ior number",
         "{" ASSET ",'materials':[{'extensions':{'KHR_materials_ior':{'ior':'2'}}}]}"},
        {GESSO_ERROR_FILE, "clearcoatTexture.index 0 textures",
         "{" ASSET ",'materials':[{'extensions':{'KHR_materials_clearcoat':{"
         "'clearcoatTexture':{'index':0}}}}]}"},
        {GESSO_ERROR_FILE, "KHR_lights_punctual.light 3 lights",
         "{" ASSET ",'nodes':[{'extensions':{'KHR_lights_punctual':{'light':3}}}]}"},
        {GESSO_ERROR_FILE, "buffer 0 URI", "{" ASSET ",'buffers':[{'byteLength':4}]}"},
        {GESSO_ERROR_FILE, "3 4000000000",
         "{" ASSET ",'buffers':[{'byteLength':4e9,'uri':'data:;base64,AAAA'}],"
         "'bufferViews':[{'buffer':0,'byteLength':4}]}"},
        {GESSO_ERROR_FILE, "view 0 byte 4 3",
         "{" ASSET ",'buffers':[{'byteLength':3,'uri':'data:;base64,AAAA'}],"
         "'bufferViews':[{'buffer':0,'byteLength':4}]}"},
        {GESSO_ERROR_FILE, "base64",
         "{" ASSET ",'buffers':[{'byteLength':1,'uri':'data:;base64,AA*A'}]}"},
        {GESSO_ERROR_FILE, "a.bin root", "{" ASSET ",'buffers':[{'byteLength':1,'uri':'a.bin'}]}"},
    };
    for (size_t i = 0; i < COUNT_OF(FILES); i++) {
        expect_refusal(&FILES[i], gltf_of("%s", FILES[i].text));
    }
}

CASE_WITHOUT_DEVICE(bad_models, accessors) {
    static const refusal ACCESSORS[] = {
        {GESSO_ERROR_FILE, "accessor 0 48 36", "'bufferView':0,'count':4"},
        {GESSO_ERROR_FILE, "37 36", "'bufferView':0,'count':3,'byteOffset':1"},
        {GESSO_ERROR_FILE, "4294967307", "'bufferView':0,'count':1,'byteOffset':4294967295"},
        {GESSO_ERROR_FILE, "byteOffset", "'bufferView':0,'count':1,'byteOffset':-4"},
        {GESSO_ERROR_FILE, "byteStride 4", "'bufferView':1,'count':1"},
        {GESSO_ERROR_FILE, "finite", "'bufferView':2,'count':1"},
        {GESSO_ERROR_FILE, "count missing", "'bufferView':0"},
        {GESSO_ERROR_LIMIT, "67108865 67108864", "'count':67108865"},
        {GESSO_ERROR_LIMIT, "max_memory 2147483648", "'count':67108864"},
        {GESSO_ERROR_FILE, "sparse 255",
         "'count':3,'sparse':{'count':1,'values':{'bufferView':0},"
         "'indices':{'bufferView':2,'componentType':5121}}"},
        {GESSO_ERROR_FILE, "2 sparse 1 elements",
         "'count':1,'sparse':{'count':2,'values':{'bufferView':0},"
         "'indices':{'bufferView':0,'componentType':5121}}"},
        {GESSO_ERROR_FILE, "48 36",
         "'count':9,'sparse':{'count':4,'values':{'bufferView':0},"
         "'indices':{'bufferView':0,'componentType':5121}}"},
    };
    for (size_t i = 0; i < COUNT_OF(ACCESSORS); i++) {
        sketch *file = begin_sketch();
        add_view(file, ARRAY(float, [8] = 0), 0);
        add_view(file, ARRAY(float, [8] = 0), 4);
        add_view(file, ARRAY(int32_t, -1, -1, -1), 0);
        add_accessor(file, "'type':'VEC3','componentType':5126,%s", ACCESSORS[i].text);
        expect_refusal(&ACCESSORS[i], glb_of(file, MESH(POSITIONS)));
    }
}

CASE_WITHOUT_DEVICE(bad_models, sparse_indices_are_checked_only_when_read) {
    sketch *file = begin_sketch();
    ADD_FLOATS(file, "VEC3", 0, 0, 0);
    int seven = add_view(file, ARRAY(uint8_t, 7), 0);
    add_accessor(file,
                 "'type':'SCALAR','componentType':5121,'count':3,'sparse':{'count':1,"
                 "'values':{'bufferView':0},'indices':{'bufferView':%d,'componentType':5121}}",
                 seven);
    gesso_model_data_free(must_decode(glb_of(file, MESH(POSITIONS))));
    expect_refusal(&(refusal){GESSO_ERROR_FILE, "accessor 1 sparse 7", "as indices"},
                   glb_of(file, MESH(POSITIONS ",'indices':1")));
}

static sketch *assortment(void) {
    sketch *file = begin_sketch();
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    add_numbers(file, "SCALAR", UBYTE, false, ARRAY(uint8_t, 0, 1, 3));
    ADD_FLOATS(file, "VEC3", 0, 0, 1);
    add_numbers(file, "VEC4", UBYTE, false, ARRAY(uint8_t, 1, [11] = 0));
    ADD_FLOATS(file, "SCALAR", 0, 2, 1);
    add_image(file, (rgba[]){RED, GREEN}, 2);
    return file;
}

CASE_WITHOUT_DEVICE(bad_models, parts_that_disagree) {
    static const refusal MEMBERS[] = {
        {GESSO_ERROR_FILE, "primitive 0 index 3", MESH(POSITIONS ",'indices':1")},
        {GESSO_ERROR_FILE, "unsigned", MESH(POSITIONS ",'indices':4")},
        {GESSO_ERROR_FILE, "mode", MESH(POSITIONS ",'mode':7")},
        {GESSO_ERROR_FILE, "NORMAL 1 3", MESH("'attributes':{'POSITION':0,'NORMAL':2}")},
        {GESSO_ERROR_FILE, "accessor 3 POSITION", MESH("'attributes':{'POSITION':3}")},
        {GESSO_ERROR_FILE, "attributes.NORMAL 5", MESH("'attributes':{'NORMAL':5}")},
        {GESSO_ERROR_FILE, "WEIGHTS_0", MESH("'attributes':{'POSITION':0,'JOINTS_0':3}")},
        {GESSO_ERROR_FILE, "morph 1 3", MESH(POSITIONS ",'targets':[{'POSITION':2}]")},
        {GESSO_ERROR_FILE, "mesh 0 differ morph",
         MESH(POSITIONS ",'targets':[{}]},{" POSITIONS ",'targets':[{},{}]")},
        {GESSO_ERROR_FILE, "node 0 shear",
         "'nodes':[{'matrix':[1,0,0,0,1,1,0,0,0,0,1,0,0,0,0,1]}]," CHANNEL("scale",
                                                                           "'input':1,'output':0")},
        {GESSO_ERROR_FILE, "joint 1 skin",
         MESH("'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':3}") ",'nodes':[{'mesh':0,'skin'"
                                                                        ":0}],'skins':[{'joints':["
                                                                        "0]}]"},
        {GESSO_ERROR_FILE, "inverse",
         "'nodes':[{}],'skins':[{'joints':[0],'inverseBindMatrices':0}]"},
        {GESSO_ERROR_FILE, "backwards", "'nodes':[{}]," CHANNEL("scale", "'input':4,'output':0")},
        {GESSO_ERROR_FILE, "3 keys", "'nodes':[{}]," CHANNEL("scale", "'input':1,'output':2")},
        {GESSO_ERROR_FILE, "type", "'nodes':[{}]," CHANNEL("rotation", "'input':1,'output':0")},
        {GESSO_ERROR_FILE, "image 1",
         "'images':[{'bufferView':5},{'bufferView':0},{'bufferView':1}],"
         "'textures':[{'source':0},{'source':1},{'source':2}],'materials':[{'normalTexture':"
         "{'index':2},'emissiveTexture':{'index':1},'occlusionTexture':{'index':0}}]"},
    };
    sketch *file = assortment();
    for (size_t i = 0; i < COUNT_OF(MEMBERS); i++) {
        expect_refusal(&MEMBERS[i], glb_of(file, "%s", MEMBERS[i].text));
    }
}

static void count_error(const gesso_error *error, void *count) {
    (void)error;
    ++*(int *)count;
}

/* The copy is of the exact size, so that a sanitizer sees a read past its end. */
static bool loads_or_reports(gesso_bytes file, size_t flipped, size_t max_memory) {
    uint8_t *copy = memcpy(scratch(file.size), file.data, file.size);
    if (flipped < file.size) {
        copy[flipped] ^= 3;
    }
    int errors = 0;
    gesso_set_error_handler(count_error, &errors);
    gesso_model_data *data = gesso_model_data_decode(
        (gesso_bytes){copy, file.size}, &(gesso_model_options){.max_memory = max_memory});
    watch_errors();
    bool loaded = data != NULL;
    EXPECT_EQ(errors, !loaded);
    gesso_model_data_free(data);
    return loaded;
}

CASE_WITHOUT_DEVICE(bad_models, every_cut_damaged_byte_and_memory_limit) {
    gesso_bytes glb = glb_of(
        assortment(),
        MESH("'attributes':{'POSITION':0,'JOINTS_0':3,'WEIGHTS_0':3},'material':0,"
             "'targets':[{'POSITION':0}]") ",'nodes':[{'children':[1]},{'mesh':0,'skin':0}],"
                                           "'skins':[{'joints':[0,1]}],'images':[{'bufferView':5}],"
                                           "'textures':[{'source':0}],"
                                           "'materials':[{'normalTexture':{'index':0}}]," CHANNEL(
                                               "scale", "'input':1,'output':0"));
    EXPECT(loads_or_reports(glb, SIZE_MAX, 0));
    for (size_t i = 1; i < glb.size; i++) {
        note("byte %d", (int)i);
        EXPECT(!loads_or_reports((gesso_bytes){glb.data, i}, SIZE_MAX, 0));
        loads_or_reports(glb, i, 0);
    }
    size_t limit = 1;
    while (limit < 1 << 16 && !loads_or_reports(glb, SIZE_MAX, limit)) {
        EXPECT_EQ(gesso_last_error().code, GESSO_ERROR_LIMIT);
        limit += 40;
    }
    EXPECT(limit > glb.size && limit < 1 << 16);
}

static void raise_limit_until_it_loads(const char *path) {
    enum { STEP = 40, ENOUGH = 1 << 17 };
    note("%s", path);
    int errors = 0;
    gesso_set_error_handler(count_error, &errors);
    gesso_model_options options = {.max_memory = STEP};
    gesso_model_data *data;
    while (!(data = gesso_model_data_load(path, &options)) && options.max_memory < ENOUGH &&
           gesso_last_error().code == GESSO_ERROR_LIMIT) {
        options.max_memory += STEP;
    }
    watch_errors();
    EXPECT(data != NULL);
    EXPECT_EQ(errors, options.max_memory / STEP - 1);
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(bad_models, extensions_and_repairs_at_every_memory_limit) {
    raise_limit_until_it_loads(OWN_FOLDER "/specimens/medley.gltf");
    raise_limit_until_it_loads(OWN_FOLDER "/specimens/optional_meshopt.glb");
    if (HAS_DRACO) {
        raise_limit_until_it_loads(OWN_FOLDER "/specimens/draco.glb");
    }
}

CASE_WITHOUT_DEVICE(bad_models, images_that_share_a_view_each_count_it) {
    enum { VIEW_BYTES = 1 << 15 };
    static const uint8_t GREY_TGA[] = {[2] = 3, [12] = 1, [14] = 1, [16] = 8};
    uint8_t *padded = memset(scratch(VIEW_BYTES), 0, VIEW_BYTES);
    sketch *file = begin_sketch();
    add_view(file, (gesso_bytes){memcpy(padded, GREY_TGA, sizeof GREY_TGA), VIEW_BYTES}, 0);
    for (int second = 0; second < 2; second++) {
        gesso_bytes glb =
            glb_of(file,
                   "'images':[{'bufferView':0},{'bufferView':0}],"
                   "'textures':[{'source':0},{'source':%d}],"
                   "'materials':[{'normalTexture':{'index':0},'emissiveTexture':{'index':1}}]",
                   second);
        EXPECT_EQ(loads_or_reports(glb, SIZE_MAX, (size_t)3 * VIEW_BYTES), !second);
    }
    EXPECT_EQ(gesso_last_error().code, GESSO_ERROR_LIMIT);
}

static gesso_model_data *with_buffer(const char *uri) {
    note("%s", uri);
    return gesso_model_data_decode(
        gltf_of("{" ASSET ",'buffers':[{'byteLength':1,'uri':'%s'}]}", uri),
        &(gesso_model_options){.root = OWN_FOLDER});
}

CASE_WITHOUT_DEVICE(bad_models, uris_stay_in_the_folder) {
    static const char *const INSIDE[] = {"sketch.h", "./sk%65tch%2Eh", "a/../sketch.h",
                                         ".\\\\sketch.h", "../models/sketch.h"};
    static const char *const REFUSED[][2] = {
        {"../CMakeLists.txt", "outside"},
        {"..\\\\CMakeLists.txt", "outside"},
        {"%2e%2E%2fCMakeLists.txt", "outside"},
        {"..%5CCMakeLists.txt", "outside"},
        {"a/../../CMakeLists.txt", "outside"},
        {"../models2/sketch.h", "outside"},
        {"/sketch.h", "outside"},
        {"Q:/sketch.h", "outside"},
        {"Q%3Asketch.h", "outside"},
        {".", "outside"},
        {"https://example.invalid/a.bin", "scheme"},
        {"file:sketch.h", "scheme"},
        {"//example.invalid/a.bin", "host"},
        {"%5C%5Cexample.invalid/a.bin", "host"},
        {"sketch.h%00.bin", "zero"},
        {"sketch.h\\u0000.bin", "zero"},
        {"", "empty"},
        {"absent.bin", "absent.bin such"},
    };
    for (size_t i = 0; i < COUNT_OF(INSIDE); i++) {
        gesso_model_data *data = with_buffer(INSIDE[i]);
        EXPECT(data != NULL);
        gesso_model_data_free(data);
    }
    for (size_t i = 0; i < COUNT_OF(REFUSED); i++) {
        EXPECT_REFUSED(GESSO_ERROR_FILE, REFUSED[i][1], with_buffer(REFUSED[i][0]));
    }
    EXPECT_REFUSED(GESSO_ERROR_FILE, "absent.glb", gesso_model_data_load("absent.glb", NULL));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_model_data_load(NULL, NULL));
}
