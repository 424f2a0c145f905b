/* What a good file loads as. */
#include "asset/models/sketch.h"

#include <stdio.h>
#include <string.h>

#define ONE_NODE "'nodes':[{'mesh':0}]"

CASE_WITHOUT_DEVICE(model_files, every_mode_becomes_a_list) {
    static const struct {
        gesso_topology topology;
        const char *indices;
    } MODES[] = {
        {GESSO_POINTS, "43210"},        {GESSO_LINES, "4321"},    {GESSO_LINES, "4332211004"},
        {GESSO_LINES, "43322110"},      {GESSO_TRIANGLES, "432"}, {GESSO_TRIANGLES, "432312210"},
        {GESSO_TRIANGLES, "324214104"},
    };
    sketch *file = begin_sketch();
    add_accessor(file, "'type':'VEC3','componentType':5126,'count':5");
    add_numbers(file, "SCALAR", UBYTE, false, ARRAY(uint8_t, 4, 3, 2, 1, 0));
    add_numbers(file, "SCALAR", USHORT, false, ARRAY(uint16_t, 4, 3, 2, 1, 0));
    add_numbers(file, "SCALAR", UINT, false, ARRAY(uint32_t, 4, 3, 2, 1, 0));
    for (int i = 0; i < 7 * 4; i++) {
        int mode = i / 4;
        note("mode %d, indices %d", mode, i % 4);
        gesso_model_data *data = must_decode(glb_of(
            file,
            "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':%d,'%s':%d}]}]," ONE_NODE,
            mode, i % 4 ? "indices" : "extras", i % 4));
        const gesso_model_primitive *primitive = data->primitives;
        EXPECT_EQ(primitive->topology, MODES[mode].topology);
        REQUIRE(primitive->index_count == strlen(MODES[mode].indices));
        for (uint32_t j = 0; j < primitive->index_count; j++) {
            int stored = MODES[mode].indices[j] - '0';
            EXPECT_EQ(primitive->indices[j], i % 4 ? stored : 4 - stored);
        }
        EXPECT_EQ(data->triangles, mode < 4 ? 0 : primitive->index_count / 3);
        gesso_model_data_free(data);
    }
}

CASE_WITHOUT_DEVICE(model_files, quantised_interleaved_and_sparse_accessors) {
    sketch *file = begin_sketch();
    add_numbers(file, "VEC3", BYTE, true, ARRAY(int8_t, -128, 127, 0, -127, 0, 0, 0, 0, 127));
    add_numbers(file, "VEC3", UBYTE, true, ARRAY(uint8_t, 255, 0, 51, 0, 0, 0, 0, 0, 0));
    int both =
        add_view(file, ARRAY(int16_t, -3, 4, 5, 0, -1, 0, 6, 7, 8, 0, 0, -1, 1, 1, 1, 0, 0, 0), 12);
    int where = add_view(file, ARRAY(uint8_t, 2), 0);
    int what = add_view(file, ARRAY(int16_t, -300, 20, 9), 0);
    const char *sparse = gltf_of("'sparse':{'count':1,'values':{'bufferView':%d},"
                                 "'indices':{'bufferView':%d,'componentType':5121}}",
                                 what, where)
                             .data;
    add_accessor(file, "'bufferView':%d,'type':'VEC3','componentType':5122,'count':3,%s", both,
                 sparse);
    add_accessor(file,
                 "'bufferView':%d,'byteOffset':8,'type':'VEC2','componentType':5123,"
                 "'normalized':true,'count':3",
                 both);
    add_accessor(file, "'type':'VEC3','componentType':5122,'count':3,%s", sparse);
    gesso_model_data *data = must_decode(glb_of(
        file, "'extensionsRequired':['KHR_mesh_quantization'],'extensionsUsed':['VENDOR_other'],"
              "'meshes':[{'primitives':[{'attributes':{'NORMAL':0,'COLOR_0':1,'POSITION':2,"
              "'TEXCOORD_1':3},'targets':[{'POSITION':4}]}]}]," ONE_NODE));
    const gesso_model_vertex *vertices = data->primitives->vertices;
    EXPECT_FLOATS(vertices[0].position, -3, 4, 5);
    EXPECT_FLOATS(vertices[1].position, 6, 7, 8);
    EXPECT_FLOATS(vertices[2].position, -300, 20, 9);
    EXPECT_FLOATS(vertices[0].normal, -1, 1, 0);
    EXPECT_FLOATS(vertices[0].tangent, 0, 0, 0, 0);
    EXPECT_FLOATS(vertices[1].uv[1], 0, 1);
    EXPECT_BYTES(vertices[0].color, ((uint16_t[]){65535, 0, 13107, 65535}), 8);
    EXPECT_FLOATS(data->rows[vertices[1].first_row], 0, 0, 0);
    EXPECT_FLOATS(data->rows[vertices[2].first_row], -300, 20, 9);
    EXPECT_FLOATS(data->bounds.low, -300, 4, 5);
    EXPECT_FLOATS(data->bounds.high, 6, 20, 9);
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_files, the_scene_that_is_shown) {
    static const struct {
        const char *scenes;
        gesso_optional_count chosen;
        int triangles;
    } CHOICES[] = {
        {"'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}]", {0}, 2},
        {"'scene':1,'scenes':[{'nodes':[0]},{'nodes':[1]}]", GESSO_SET(0), 1},
        {"'scenes':[{'nodes':[0]},{'nodes':[1]}]", {0}, 1},
        {"'scenes':[{}]", {0}, 0},
        {"'scenes':[]", {0}, 3},
        {"'extras':0", {0}, 3},
    };
    sketch *file = begin_sketch();
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    for (size_t i = 0; i < COUNT_OF(CHOICES); i++) {
        note("%s", CHOICES[i].scenes);
        gesso_bytes glb =
            glb_of(file,
                   "'meshes':[{'primitives':[{'attributes':{'POSITION':0}},{'attributes':{}}]}],"
                   "'nodes':[{'mesh':0},{'mesh':0,'children':[2]},{'mesh':0}],%s",
                   CHOICES[i].scenes);
        gesso_model_data *data =
            gesso_model_data_decode(glb, &(gesso_model_options){.scene = CHOICES[i].chosen});
        REQUIRE(data);
        EXPECT_EQ(data->triangles, CHOICES[i].triangles);
        EXPECT_EQ(data->part_count, CHOICES[i].triangles);
        EXPECT_EQ(data->bounds.low[0] > data->bounds.high[0], CHOICES[i].triangles == 0);
        EXPECT_REFUSED(GESSO_ERROR_RANGE, "scene 2",
                       gesso_model_data_decode(glb, &(gesso_model_options){.scene = GESSO_SET(2)}));
        gesso_model_data_free(data);
    }
}

CASE_WITHOUT_DEVICE(model_files, text_as_people_write_it) {
    static const char *const URIS[] = {"data:application/octet-stream;base64,AQID",
                                       "data:application\\/gltf-buffer;base64,AQIDBA==",
                                       "DATA:;base64,AQIDBA%3D%3D", "data:,%01%02%03"};
    for (size_t i = 0; i < COUNT_OF(URIS); i++) {
        note("%s", URIS[i]);
        gesso_model_data *data = must_decode(
            gltf_of("\xEF\xBB\xBF{\r\n" ASSET ",'buffers':[{'byteLength':3.0,'uri':'%s'}],\r\n"
                    "'bufferViews':[{'buffer':0,'byteLength':0.3e1}],"
                    "'accessors':[{'bufferView':0,'type':'VEC3','componentType':5121,'count':1}],"
                    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'mode':0}]}],"
                    "'nodes':[{'m\\u0065sh':0,'name':'\\ud83e\\udd8a\\t\\u00e9','scale':[1,2.5E-1,"
                    "1]}]}\r\n",
                    URIS[i]));
        EXPECT_FLOATS(data->bounds.high, 1, 0.5F, 3);
        EXPECT_TEXT(data->nodes->name, "\xF0\x9F\xA6\x8A\t\xC3\xA9");
        gesso_model_data_free(data);
    }
    gesso_model_data_free(must_decode(gltf_of("{" ASSET "}")));
}

CASE_WITHOUT_DEVICE(model_files, a_very_deep_tree) {
    enum { DEPTH = 30000, NODE_BYTES = 48 };
    char *json = scratch((size_t)DEPTH * NODE_BYTES);
    int size = sprintf(json, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{}");
    for (int i = 0; i < DEPTH; i++) {
        size += sprintf(json + size, ",{\"children\":[%d],\"translation\":[1,0,0]}", i);
    }
    size += sprintf(json + size, "]}");
    gesso_model_data *data = must_decode((gesso_bytes){json, (size_t)size});
    gesso_model_pose *pose = gesso_model_pose_create(data);
    gesso_model_data_free(data);
    EXPECT_NEAR(pose->world[0][12], DEPTH, 0);
    gesso_model_pose_destroy(pose);
}

CASE_WITHOUT_DEVICE(model_files, deep_extras_hide_nothing_that_follows) {
    enum { DEPTH = 30000, LEVEL_BYTES = 32 };
    char *json = scratch((size_t)DEPTH * LEVEL_BYTES);
    int size = sprintf(json, "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"extras\":");
    for (int i = 0; i < DEPTH; i++) {
        size += sprintf(json + size, "%s", "{\"]\\\"}\":[\"[\\\\\",");
    }
    size += sprintf(json + size, "0");
    for (int i = 0; i < DEPTH; i++) {
        size += sprintf(json + size, "]}");
    }
    size += sprintf(json + size, ",\"name\":\"first]\"},{\"name\":\"second\"}]}");
    gesso_model_data *data = must_decode((gesso_bytes){json, (size_t)size});
    REQUIRE(data->node_count == 2);
    EXPECT_TEXT(data->nodes[0].name, "first]");
    EXPECT_TEXT(data->nodes[1].name, "second");
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_files, materials_samplers_and_images) {
    sketch *file = begin_sketch();
    add_image(file, (rgba[]){RED, GREEN}, 2);
    add_image(file, (rgba[]){BLUE}, 1);
    gesso_bytes glb =
        glb_of(file, "'images':[{'bufferView':0},{'uri':'unused.png'},{'bufferView':1}],"
                     "'samplers':[{'magFilter':9728,'minFilter':9729,'wrapS':33071,'wrapT':33648}],"
                     "'textures':[{'source':0,'sampler':0},{'source':2},{}],"
                     "'materials':[{'emissiveFactor':[1,0.5,0],'occlusionTexture':{'index':2},"
                     "'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':4}},"
                     "'normalTexture':{'index':1,'texCoord':3,'scale':2},"
                     "'emissiveTexture':{'index':0,'extensions':{'KHR_texture_transform':"
                     "{'texCoord':5,'offset':[3,4],'scale':[2,1],'rotation':1.57079633}}}}]");
    for (uint32_t threads = 1; threads <= 3; threads++) {
        gesso_model_data *data =
            gesso_model_data_decode(glb, &(gesso_model_options){.threads = threads});
        REQUIRE(data);
        const gesso_model_material *material = data->materials;
        EXPECT_FLOATS(material->emissive, 4, 2, 0);
        EXPECT_FLOATS(material->color, 1, 1, 1, 1);
        EXPECT_EQ(material->maps[GESSO_MAP_OCCLUSION].image, GESSO_MODEL_NONE);
        EXPECT_EQ(material->uv_sets[material->maps[GESSO_MAP_NORMAL].uv], 3);
        EXPECT_EQ(material->uv_sets[material->maps[GESSO_MAP_EMISSIVE].uv], 5);
        EXPECT_FLOATS(material->maps[GESSO_MAP_EMISSIVE].transform[0], 0, 1, 3);
        EXPECT_FLOATS(material->maps[GESSO_MAP_EMISSIVE].transform[1], -2, 0, 4);
        const gesso_sampler_desc *sampler = data->samplers;
        EXPECT(sampler->mag_filter == GESSO_FILTER_NEAREST && sampler->max_lod.set);
        EXPECT(sampler->wrap_u == GESSO_WRAP_CLAMP && sampler->wrap_v == GESSO_WRAP_MIRROR);
        EXPECT_BYTES(data->images[0].data, "\xFF\0\0\xFF\0\xFF\0\xFF", 8);
        EXPECT(data->images[1].data == NULL);
        EXPECT_BYTES(data->images[2].data, "\0\0\xFF\xFF", 4);
        gesso_model_data_free(data);
    }
}
