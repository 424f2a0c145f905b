/* What each extension of glTF loads as. */
#include "asset/models/sketch.h"

#define LIGHT(index) "'extensions':{'KHR_lights_punctual':{'light':" #index "}}"

CASE_WITHOUT_DEVICE(model_extensions, lights) {
    gesso_model_data *data = must_decode(gltf_of(
        "{" ASSET ",'extensionsRequired':['KHR_lights_punctual'],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'directional','name':'sun'},"
        "{'type':'spot','color':[1,0.5,0],'intensity':40,'range':7,'spot':{'innerConeAngle':0.5}},"
        "{'type':'point','range':-1},{'type':'area'}]}},'scenes':[{'nodes':[1,2,3,4]}],"
        "'nodes':[{%s},{%s},{%s},{%s},{%s}]}",
        LIGHT(0), LIGHT(1), LIGHT(0), LIGHT(3), LIGHT(2)));
    REQUIRE(data->light_count == 3);
    const gesso_model_light *spot = &data->lights[0];
    EXPECT(spot->node == 1 && spot->kind == GESSO_LIGHT_SPOT);
    EXPECT_FLOATS(spot->color, 1, 0.5F, 0);
    EXPECT(spot->intensity == 40 && spot->range == 7 && spot->inner_angle == 0.5F);
    EXPECT_NEAR(spot->outer_angle, 0.7853982, 1e-6);
    const gesso_model_light *sun = &data->lights[1];
    EXPECT(sun->node == 2 && sun->kind == GESSO_LIGHT_DIRECTIONAL && sun->intensity == 1);
    EXPECT_TEXT(sun->name, "sun");
    EXPECT(data->lights[2].kind == GESSO_LIGHT_POINT && data->lights[2].range == 0);
    EXPECT_EQ(data->warning_count, 2);
    EXPECT_TEXT(EXPECT_WARNING(data, IGNORED, "node 3: ").extension, "KHR_lights_punctual");
    EXPECT_WARNING(data, REPAIRED, "node 4: ");
    gesso_model_data_free(data);
}

#define TWO_TEXTURES \
    "'images':[{'bufferView':0},{'bufferView':0}],'textures':[{'source':0},{'source':1}]"

static sketch *with_image(void) {
    sketch *file = begin_sketch();
    add_image(file, (rgba[]){RED}, 1);
    return file;
}

CASE_WITHOUT_DEVICE(model_extensions, clearcoat_specular_and_ior) {
    gesso_model_data *data = must_decode(glb_of(
        with_image(), TWO_TEXTURES
        ",'materials':[{'extensions':{'KHR_materials_ior':{'ior':2},'KHR_materials_clearcoat':{"
        "'clearcoatFactor':0.5,'clearcoatRoughnessFactor':0.25,'clearcoatTexture':{'index':0},"
        "'clearcoatNormalTexture':{'index':1,'scale':3}},'KHR_materials_specular':{"
        "'specularFactor':0.75,'specularColorFactor':[2,1,0],'specularTexture':{'index':1}}}}]"));
    const gesso_model_material *own = &data->materials[0];
    EXPECT(own->clearcoat == 0.5F && own->clearcoat_roughness == 0.25F);
    EXPECT(own->clearcoat_normal_scale == 3 && own->specular == 0.75F && own->ior == 2);
    EXPECT_FLOATS(own->specular_color, 2, 1, 0);
    EXPECT_EQ(own->maps[GESSO_MAP_CLEARCOAT].image, 0);
    EXPECT_EQ(own->maps[GESSO_MAP_CLEARCOAT_ROUGHNESS].image, GESSO_MODEL_NONE);
    EXPECT_EQ(own->maps[GESSO_MAP_CLEARCOAT_NORMAL].image, 1);
    EXPECT_EQ(own->maps[GESSO_MAP_SPECULAR].image, 1);
    const gesso_model_material *plain = &data->materials[1];
    EXPECT(plain->clearcoat == 0 && plain->specular == 1 && plain->ior == 1.5F);
    EXPECT_FLOATS(plain->specular_color, 1, 1, 1);
    gesso_model_data_free(data);
}

CASE_WITHOUT_DEVICE(model_extensions, specular_glossiness_replaces_the_core_material) {
    gesso_model_data *data = must_decode(
        glb_of(with_image(), TWO_TEXTURES
               ",'materials':[{'pbrMetallicRoughness':{'metallicRoughnessTexture':{'index':0}},"
               "'extensions':{'KHR_materials_pbrSpecularGlossiness':{'diffuseFactor':[1,0,0,0.5],"
               "'specularFactor':[0,0.5,0],'glossinessFactor':0.75,'diffuseTexture':{'index':1},"
               "'specularGlossinessTexture':{'index':0}}}}]"));
    const gesso_model_material *own = data->materials;
    EXPECT_FLOATS(own->color, 1, 0, 0, 0.5F);
    EXPECT_FLOATS(own->specular_color, 0, 0.5F, 0);
    EXPECT(own->metallic == 0 && own->roughness == 0.25F && own->ior == 0 && own->glossiness_map);
    EXPECT_EQ(own->maps[GESSO_MAP_COLOR].image, 1);
    EXPECT_EQ(own->maps[GESSO_MAP_SPECULAR_COLOR].image, 0);
    EXPECT_EQ(own->maps[GESSO_MAP_METAL_ROUGH].image, GESSO_MODEL_NONE);
    gesso_model_data_free(data);
}

static gesso_bytes with_variants(const char *mappings) {
    sketch *file = with_image();
    ADD_FLOATS(file, "VEC3", 0, 0, 0);
    ADD_FLOATS(file, "VEC2", 1, 2);
    ADD_FLOATS(file, "VEC2", 3, 4);
    return glb_of(file,
                  TWO_TEXTURES
                  ",'materials':[{},{'emissiveTexture':{'index':0,'texCoord':1}},{},"
                  "{'emissiveTexture':{'index':0,'texCoord':2}}],'extensions':{"
                  "'KHR_materials_variants':{'variants':[{'name':'a'},{'name':'b'},{'name':'c'},"
                  "{'name':'d'}]}},'meshes':[{'primitives':[{'mode':0,'material':0,"
                  "'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2},"
                  "'extensions':{'KHR_materials_variants':{'mappings':[%s]}}}]}]",
                  mappings);
}

CASE_WITHOUT_DEVICE(model_extensions, variants) {
    gesso_model_data *data =
        must_decode(with_variants("{'material':2,'variants':[3,0]},{'material':1,'variants':[2]}"));
    REQUIRE(data->variant_count == 4);
    EXPECT_TEXT(data->variant_names[2], "c");
    static const uint32_t MATERIALS[] = {2, 0, 1, 2};
    for (uint32_t i = 0; i < COUNT_OF(MATERIALS); i++) {
        EXPECT_EQ(gesso_model_material_of(data->primitives, i), MATERIALS[i]);
    }
    EXPECT_EQ(gesso_model_material_of(data->primitives, GESSO_MODEL_NONE), 0);
    EXPECT_FLOATS(data->primitives->vertices->uv[data->materials[1].maps[GESSO_MAP_EMISSIVE].uv], 3,
                  4);
    EXPECT_EQ(data->warning_count, 0);
    gesso_model_data_free(data);

    data = must_decode(with_variants("{'material':3,'variants':[1]}"));
    EXPECT_WARNING(data, APPROXIMATED, "variant 1 needs other sets");
    gesso_model_data_free(data);
    EXPECT_REFUSED(GESSO_ERROR_FILE, "variant 4",
                   gesso_model_data_decode(with_variants("{'material':1,'variants':[4]}"), NULL));
    EXPECT_REFUSED(
        GESSO_ERROR_FILE, "two materials variant 1",
        gesso_model_data_decode(
            with_variants("{'material':1,'variants':[1]},{'material':2,'variants':[1]}"), NULL));
}

CASE_WITHOUT_DEVICE(model_extensions, each_that_is_listed_is_applied_or_named) {
    gesso_model_data *data = must_decode(gltf_of(
        "{" ASSET ",'extensionsUsed':['KHR_materials_unlit','KHR_materials_sheen','ACME_fog',"
        "'KHR_materials_volume','ACME_wind'],'extensionsRequired':['KHR_materials_sheen']}"));
    EXPECT_EQ(data->warning_count, 4);
    gesso_warning sheen = EXPECT_WARNING(data, APPROXIMATED, "KHR_materials_sheen");
    EXPECT_TEXT(sheen.extension, "KHR_materials_sheen");
    EXPECT_EQ(sheen.count, 1);
    EXPECT_TEXT(EXPECT_WARNING(data, APPROXIMATED, "volume").extension, "KHR_materials_volume");
    EXPECT_TEXT(EXPECT_WARNING(data, IGNORED, "ACME_fog").extension, "ACME_fog");
    EXPECT_TEXT(EXPECT_WARNING(data, IGNORED, "ACME_wind").extension, "ACME_wind");
    gesso_model_data_free(data);
}
