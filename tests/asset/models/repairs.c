/* A fault that leaves a file's meaning plain is repaired, with a warning. */
#include "asset/models/sketch.h"

#include <math.h>
#include <string.h>

#define MESH(primitive) "'meshes':[{'primitives':[{" primitive "}]}]"
#define WITH(attributes) MESH("'attributes':{'POSITION':0," attributes "}")
#define POSITIONS "'attributes':{'POSITION':0}"

static gesso_model_data *last;

/* The model must have this warning and no other. It lasts until the next call, or `finish`. */
#define WARNED(kind, words, file) warned(HERE, GESSO_WARNING_##kind, words, file)
static const gesso_model_data *warned(source_line line, gesso_warning_kind kind, const char *words,
                                      gesso_bytes file) {
    gesso_model_data_free(last);
    last = NULL;
    note("%s", words);
    last = must_decode(file);
    expect_equal(line, "warning_count", last->warning_count, 1);
    expect_warning(line, last, kind, words);
    return last;
}

static void finish(void) {
    gesso_model_data_free(last);
    last = NULL;
}

static sketch *with_triangle(void) {
    sketch *file = begin_sketch();
    ADD_FLOATS(file, "VEC3", 0, 0, 0, 1, 0, 0, 0, 1, 0);
    return file;
}

CASE_WITHOUT_DEVICE(model_repairs, the_tree_and_the_scene) {
    static const char TREE[] =
        MESH(POSITIONS) ",'nodes':[{'mesh':0},{'children':[0]%s}],'scenes':[{'nodes':[%s]}]";
    sketch *file = with_triangle();
    const gesso_model_data *data = WARNED(REPAIRED, "scene 0: node 0 is a root",
                                          glb_of(file, TREE, ",'translation':[2,0,0]", "0,1"));
    EXPECT_EQ(data->part_count, 1);
    EXPECT_FLOATS(data->bounds.low, 2, 0, 0);
    EXPECT_EQ(WARNED(REPAIRED, "is a root", glb_of(file, TREE, "", "0"))->part_count, 1);

    data = WARNED(REPAIRED, "child 0 twice",
                  glb_of(file, MESH(POSITIONS) ",'nodes':[{'mesh':0},{},{'children':[0,0,1,0]}]"));
    EXPECT(data->part_count == 1 && data->warnings->count == 2 && data->nodes[1].parent == 2);
    data = WARNED(REPAIRED, "default scene",
                  glb_of(file, MESH(POSITIONS) ",'nodes':[{'mesh':0}],'scene':0"));
    EXPECT_EQ(data->part_count, 1);
    data = WARNED(REPAIRED, "has a matrix",
                  glb_of(file, MESH(POSITIONS) ",'nodes':[{'mesh':0,'translation':[9,9,9],"
                                               "'matrix':[1,0,0,0,0,1,0,0,0,0,1,0,3,0,0,1]}]"));
    EXPECT_FLOATS(data->bounds.low, 3, 0, 0);
    finish();
}

CASE_WITHOUT_DEVICE(model_repairs, null_and_minus_one_mean_absent) {
    const gesso_model_data *data = WARNED(
        REPAIRED, "nodes[0].children: it is null or -1",
        glb_of(with_triangle(),
               "'meshes':[{'primitives':[{'attributes':{'NORMAL':-1,'POSITION':0,'COLOR_0':null},"
               "'indices':-1,'material':0,'targets':null}]}],'skins':null,'materials':[{"
               "'normalTexture':{'index':-1},'alphaCutoff':null}],"
               "'nodes':[{'mesh':0,'skin':-1,'children':null,'scale':null,'name':null}]"));
    EXPECT_EQ(data->warnings->count, 11);
    EXPECT(data->triangles == 1 && !data->primitives->has_normals);
    EXPECT_FLOATS(data->bounds.high, 1, 1, 0);
    EXPECT(data->materials->alpha_cutoff == 0.5F);
    EXPECT_EQ(data->materials->maps[GESSO_MAP_NORMAL].image, GESSO_MODEL_NONE);
    finish();
}

CASE_WITHOUT_DEVICE(model_repairs, an_empty_mesh_leaves_the_rest) {
    static const char *const MESHES[][2] = {
        {"no primitives", ""},
        {"no primitives", "'primitives':[]"},
        {"no positions", "'primitives':[{}]"},
        {"no positions", "'primitives':[{'attributes':{'POSITION':1}}]"},
        {"0 indices", "'primitives':[{" POSITIONS ",'indices':2}]"},
        {"0 indices", "'primitives':[{" POSITIONS ",'indices':2,'mode':3}]"},
        {"2 indices", "'primitives':[{" POSITIONS ",'indices':3}]"},
    };
    sketch *file = with_triangle();
    add_accessor(file, "'type':'VEC3','componentType':5126,'count':0,'bufferView':0");
    add_accessor(file, "'type':'SCALAR','componentType':5121,'count':0");
    add_numbers(file, "SCALAR", UBYTE, false, ARRAY(uint8_t, 0, 1));
    for (size_t i = 0; i < COUNT_OF(MESHES); i++) {
        const gesso_model_data *data = WARNED(REPAIRED, MESHES[i][0],
                                              glb_of(file,
                                                     "'meshes':[{%s},{'primitives':[{" POSITIONS
                                                     "}]}],'nodes':[{'mesh':0},{'mesh':1}]",
                                                     MESHES[i][1]));
        EXPECT(data->part_count == 1 && data->parts->node == 1 && data->triangles == 1);
    }
    finish();
}

CASE_WITHOUT_DEVICE(model_repairs, tangents) {
    static const char MEMBERS[] = WITH("'NORMAL':0,'TANGENT':%d");
    sketch *file = with_triangle();
    int short_list = ADD_FLOATS(file, "VEC4", 1, 0, 0, 1);
    int zeros = ADD_FLOATS(file, "VEC4", [11] = 0);
    int one_zero = ADD_FLOATS(file, "VEC4", 0, 0, 0, 1, 0, 1, 0, -1, 1, 0, 0, 1);
    int one_nan = ADD_FLOATS(file, "VEC4", 1, NAN, 0, 1, 0, 1, 0, -1, 1, 0, 0, 1);
    EXPECT(!WARNED(REPAIRED, "four numbers", glb_of(file, MEMBERS, 0))->primitives->has_tangents);
    EXPECT(!WARNED(REPAIRED, "four numbers", glb_of(file, MEMBERS, short_list))
                ->primitives->has_tangents);
    EXPECT(!WARNED(REPAIRED, "3 of its 3", glb_of(file, MEMBERS, zeros))->primitives->has_tangents);
    EXPECT(
        WARNED(REPAIRED, "1 of its 3", glb_of(file, MEMBERS, one_zero))->primitives->has_tangents);
    finish();
    gesso_model_data *data = must_decode(glb_of(file, MEMBERS, one_nan));
    EXPECT_WARNING(data, REPAIRED, "TANGENT has an element that is not finite");
    EXPECT_FLOATS(data->primitives->vertices[0].tangent, 0, 0, 0, 0);
    EXPECT_FLOATS(data->primitives->vertices[1].tangent, 0, 1, 0, -1);
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_repairs, other_attributes) {
    sketch *file = with_triangle();
    ADD_FLOATS(file, "VEC2", 1, INFINITY, 2, 3, 4, 5);
    ADD_FLOATS(file, "VEC3", 1, 2, 3, 4, 5, 6, 7, 8, 9);
    add_numbers(file, "VEC3", UBYTE, false, ARRAY(uint8_t, 51, [8] = 0));
    add_numbers(file, "VEC4", UBYTE, false, ARRAY(uint8_t, 1, 2, 0, 0, 3, [11] = 0));
    ADD_FLOATS(file, "VEC4", -0.25F, 0.5F, [11] = 0);
    int image = add_image(file, (rgba[]){RED}, 1);

    const gesso_model_data *data =
        WARNED(REPAIRED, "not finite", glb_of(file, WITH("'TEXCOORD_0':1")));
    EXPECT_FLOATS(data->primitives->vertices[0].uv[0], 0, 0);
    EXPECT_FLOATS(data->primitives->vertices[1].uv[0], 2, 3);
    data = WARNED(REPAIRED, "only the first 2", glb_of(file, WITH("'TEXCOORD_0':2")));
    EXPECT_FLOATS(data->primitives->vertices[1].uv[0], 4, 5);
    EXPECT_FLOATS(data->primitives->vertices[1].uv[1], 0, 0);
    data = WARNED(REPAIRED, "normalized", glb_of(file, WITH("'COLOR_0':3")));
    EXPECT_EQ(data->primitives->vertices->color[0], UINT16_MAX / 5);
    data = WARNED(REPAIRED, "negative weight", glb_of(file, WITH("'JOINTS_0':4,'WEIGHTS_0':5")));
    EXPECT_FLOATS(data->rows[0], 0, 2, 0, 0, 0, 1, 0, 0, 3, 0, 0, 0, 1, 0, 0, 0);
    EXPECT_EQ(WARNED(IGNORED, "WEIGHTS_0", glb_of(file, WITH("'WEIGHTS_0':5")))->row_count, 0);
    WARNED(REPAIRED, "lacks the TEXCOORD_0",
           glb_of(file,
                  MESH(POSITIONS ",'material':0") ",'images':[{'bufferView':%d}],"
                                                  "'textures':[{'source':0}],'materials':[{'"
                                                  "normalTexture':{'index':0}}]",
                  image));
    finish();
}

CASE_WITHOUT_DEVICE(model_repairs, morph_targets) {
    static const char WEIGHTED[] =
        MESH(POSITIONS ",'targets':[{},{}]") ",'nodes':[{'mesh':0,'weights':[%s]},{'mesh':0}]";
    sketch *file = with_triangle();
    EXPECT_FLOATS(WARNED(REPAIRED, "1 weights", glb_of(file, WEIGHTED, "1"))->weights, 1, 0, 0, 0);
    EXPECT_FLOATS(WARNED(REPAIRED, "3 weights", glb_of(file, WEIGHTED, "1,2,3"))->weights, 1, 2, 0,
                  0);
    const gesso_model_data *data = WARNED(
        REPAIRED, "only some",
        glb_of(file, MESH(POSITIONS
                          "},{" POSITIONS
                          ",'targets':[{'POSITION':0}]") ",'nodes':[{'mesh':0,'weights':[1]}]"));
    EXPECT_FLOATS(data->bounds.high, 2, 2, 0);
    WARNED(IGNORED, "changes COLOR_0", glb_of(file, MESH(POSITIONS ",'targets':[{'COLOR_0':0}]")));
    finish();
}

CASE_WITHOUT_DEVICE(model_repairs, animations) {
    static const char MEMBERS[] =
        "'nodes':[{'matrix':[0,2,0,0,-2,0,0,0,0,0,2,0,1,2,3,1]},{}],'animations':[{'samplers':[{"
        "'input':%d,'output':0%s}],'channels':[{'sampler':0,'target':{'node':%d,'path':'%s'}}]}]";
    sketch *file = with_triangle();
    ADD_FLOATS(file, "SCALAR", 0, 1, 2);
    add_accessor(file, "'type':'SCALAR','componentType':5126,'count':0");
    gesso_model_pose *pose = gesso_model_pose_create(
        WARNED(REPAIRED, "whose matrix", glb_of(file, MEMBERS, 1, "", 0, "translation")));
    EXPECT_FLOATS(pose->world[0], 0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1);
    gesso_model_pose_animate(pose, 0, 1, 1);
    gesso_model_pose_update(pose);
    EXPECT_FLOATS(pose->world[0], 0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 0, 0, 1);
    gesso_model_pose_destroy(pose);

    const gesso_model_data *data = WARNED(
        IGNORED, "\"SMOOTH\"", glb_of(file, MEMBERS, 1, ",'interpolation':'SMOOTH'", 1, "scale"));
    EXPECT_EQ(data->animations->channels->interpolation, GESSO_INTERPOLATE_LINEAR);
    data = WARNED(REPAIRED, "no keys", glb_of(file, MEMBERS, 2, "", 1, "scale"));
    EXPECT_EQ(data->animations->channel_count, 0);
    data = WARNED(IGNORED, "node lacks", glb_of(file, MEMBERS, 1, "", 1, "weights"));
    EXPECT_EQ(data->animations->channel_count, 0);
    EXPECT_EQ(WARNED(REPAIRED, "no channels", glb_of(file, "'animations':[{}]"))->animation_count,
              1);
    finish();
}

CASE_WITHOUT_DEVICE(model_repairs, materials_and_names) {
    const gesso_model_data *data =
        WARNED(IGNORED, "alphaMode: \"blend\"",
               gltf_of("{" ASSET ",'materials':[{'alphaMode':'blend'}]}"));
    EXPECT_EQ(data->materials->alpha_mode, GESSO_ALPHA_OPAQUE);
    data = WARNED(IGNORED, "sampler 1: a filter or a wrap",
                  gltf_of("{" ASSET ",'samplers':[{'minFilter':9987},{'wrapS':33069},"
                          "{'magFilter':1}]}"));
    EXPECT(data->samplers[1].wrap_u == GESSO_WRAP_REPEAT && data->warnings->count == 2);
    WARNED(IGNORED, "texture 0 has no image",
           gltf_of("{" ASSET ",'textures':[{}],'materials':[{'normalTexture':{'index':0}}]}"));
    data =
        WARNED(REPAIRED, "not UTF-8", gltf_of("{" ASSET ",'nodes':[{'name':'caf\xE9 \xC3\xA9'}]}"));
    EXPECT_TEXT(data->nodes->name, "caf? \xC3\xA9");
    finish();
}

CASE_WITHOUT_DEVICE(model_repairs, lengths) {
    static const char BUFFER[] =
        "{" ASSET ",'buffers':[{'byteLength':%d,'uri':'data:;base64,AAAA'}],"
        "'bufferViews':[{'buffer':0,'byteLength':3}]}";
    WARNED(REPAIRED, "byteLength is 4, but it has 3", gltf_of(BUFFER, 4));
    WARNED(REPAIRED, "byteLength is 2, but it has 3", gltf_of(BUFFER, 2));
    for (int error = -12; error <= 12; error += 24) {
        gesso_bytes glb = glb_of(with_triangle(), MESH(POSITIONS) ",'nodes':[{'mesh':0}]");
        memcpy((uint8_t *)glb.data + 8, &(uint32_t){(uint32_t)((int)glb.size + error)}, 4);
        EXPECT_FLOATS(WARNED(REPAIRED, "its header", glb)->bounds.high, 1, 1, 0);
    }
    finish();
}
