#include "asset/model/rules.h"

#define INDEX(list) GSO_RULE_INDEX, list, 0
#define SIZE GSO_RULE_SIZE, NULL, 0
#define NUMBER GSO_RULE_NUMBER, NULL, 0
#define NUMBERS(length) GSO_RULE_NUMBERS, NULL, length
#define FLAG GSO_RULE_FLAG, NULL, 0
#define TEXT GSO_RULE_TEXT, NULL, 0
#define WORD(words) GSO_RULE_WORD, words, 0
#define LOOSE_WORD(words) GSO_RULE_LOOSE_WORD, words, 0
#define MAP GSO_RULE_MAP, NULL, 0

#define DRACO "meshes/*/primitives/*/extensions/KHR_draco_mesh_compression/"
#define LIGHTS "extensions/KHR_lights_punctual/lights"
#define MAPPINGS "meshes/*/primitives/*/extensions/KHR_materials_variants/mappings/*/"
#define MATERIAL "materials/*/extensions/KHR_materials_"
#define MESHOPT "bufferViews/*/extensions/EXT_meshopt_compression/"

const gso_rule gso_file_rules[] = {
    {"extensionsUsed/*", TEXT},
    {"extensionsRequired/*", TEXT},
    {"scene", SIZE},
    {"scenes/*/nodes/*", INDEX("nodes")},

    {"nodes/*/children/*", INDEX("nodes")},
    {"nodes/*/mesh", INDEX("meshes")},
    {"nodes/*/skin", INDEX("skins")},
    {"nodes/*/camera", INDEX("cameras")},
    {"nodes/*/name", TEXT},
    {"nodes/*/translation", NUMBERS(3)},
    {"nodes/*/rotation", NUMBERS(4)},
    {"nodes/*/scale", NUMBERS(3)},
    {"nodes/*/matrix", NUMBERS(16)},
    {"nodes/*/weights/*", NUMBER},
    {"nodes/*/extensions/KHR_lights_punctual/light", INDEX(LIGHTS)},
    {"nodes/*/extensions/KHR_node_visibility/visible", FLAG},
    {"nodes/*/extensions/EXT_mesh_gpu_instancing/attributes/%", INDEX("accessors")},

    {"meshes/*/name", TEXT},
    {"meshes/*/weights/*", NUMBER},
    {"meshes/*/primitives/*/attributes/%", INDEX("accessors")},
    {"meshes/*/primitives/*/targets/*/%", INDEX("accessors")},
    {"meshes/*/primitives/*/indices", INDEX("accessors")},
    {"meshes/*/primitives/*/material", INDEX("materials")},
    {"meshes/*/primitives/*/mode", SIZE},
    {MAPPINGS "!material", INDEX("materials")},
    {MAPPINGS "!variants/*", SIZE},
    {DRACO "!bufferView", INDEX("bufferViews")},
    /* These are Draco's own numbers, but cgltf takes them for accessors. */
    {DRACO "!attributes/%", INDEX("accessors")},

    {"skins/*/name", TEXT},
    {"skins/*/!joints/*", INDEX("nodes")},
    {"skins/*/skeleton", INDEX("nodes")},
    {"skins/*/inverseBindMatrices", INDEX("accessors")},

    {"animations/*/name", TEXT},
    {"animations/*/samplers/*/!input", INDEX("accessors")},
    {"animations/*/samplers/*/!output", INDEX("accessors")},
    {"animations/*/samplers/*/interpolation", LOOSE_WORD("LINEAR STEP CUBICSPLINE")},
    {"animations/*/channels/*/!sampler", SIZE},
    {"animations/*/channels/*/!target/node", INDEX("nodes")},
    {"animations/*/channels/*/target/path", TEXT},
    {"animations/*/channels/*/target/extensions/KHR_animation_pointer/!pointer", TEXT},

    {"accessors/*/bufferView", INDEX("bufferViews")},
    {"accessors/*/byteOffset", SIZE},
    {"accessors/*/!count", SIZE},
    {"accessors/*/!componentType", SIZE},
    {"accessors/*/!type", TEXT},
    {"accessors/*/normalized", FLAG},
    {"accessors/*/sparse/!count", SIZE},
    {"accessors/*/sparse/!indices/!bufferView", INDEX("bufferViews")},
    {"accessors/*/sparse/!values/!bufferView", INDEX("bufferViews")},
    {"accessors/*/sparse/indices/byteOffset", SIZE},
    {"accessors/*/sparse/values/byteOffset", SIZE},

    {"bufferViews/*/!buffer", INDEX("buffers")},
    {"bufferViews/*/!byteLength", SIZE},
    {"bufferViews/*/byteOffset", SIZE},
    {"bufferViews/*/byteStride", SIZE},
    {MESHOPT "!buffer", INDEX("buffers")},
    {MESHOPT "byteOffset", SIZE},
    {MESHOPT "!byteLength", SIZE},
    {MESHOPT "!byteStride", SIZE},
    {MESHOPT "!count", SIZE},
    {MESHOPT "!mode", WORD("ATTRIBUTES TRIANGLES INDICES")},
    {MESHOPT "filter", WORD("NONE OCTAHEDRAL QUATERNION EXPONENTIAL")},
    {"buffers/*/!byteLength", SIZE},
    {"buffers/*/uri", TEXT},

    {"images/*/name", TEXT},
    {"images/*/uri", TEXT},
    {"images/*/bufferView", INDEX("bufferViews")},
    {"textures/*/source", INDEX("images")},
    {"textures/*/sampler", INDEX("samplers")},
    {"textures/*/extensions/EXT_texture_webp/source", INDEX("images")},
    {"textures/*/extensions/KHR_texture_basisu/source", INDEX("images")},
    {"samplers/*/magFilter", SIZE},
    {"samplers/*/minFilter", SIZE},
    {"samplers/*/wrapS", SIZE},
    {"samplers/*/wrapT", SIZE},

    {"materials/*/name", TEXT},
    {"materials/*/doubleSided", FLAG},
    {"materials/*/alphaMode", LOOSE_WORD("OPAQUE MASK BLEND")},
    {"materials/*/alphaCutoff", NUMBER},
    {"materials/*/emissiveFactor", NUMBERS(3)},
    {"materials/*/normalTexture", MAP},
    {"materials/*/occlusionTexture", MAP},
    {"materials/*/emissiveTexture", MAP},
    {"materials/*/pbrMetallicRoughness/baseColorFactor", NUMBERS(4)},
    {"materials/*/pbrMetallicRoughness/metallicFactor", NUMBER},
    {"materials/*/pbrMetallicRoughness/roughnessFactor", NUMBER},
    {"materials/*/pbrMetallicRoughness/baseColorTexture", MAP},
    {"materials/*/pbrMetallicRoughness/metallicRoughnessTexture", MAP},
    {MATERIAL "clearcoat/clearcoatFactor", NUMBER},
    {MATERIAL "clearcoat/clearcoatRoughnessFactor", NUMBER},
    {MATERIAL "clearcoat/clearcoatTexture", MAP},
    {MATERIAL "clearcoat/clearcoatRoughnessTexture", MAP},
    {MATERIAL "clearcoat/clearcoatNormalTexture", MAP},
    {MATERIAL "emissive_strength/emissiveStrength", NUMBER},
    {MATERIAL "ior/ior", NUMBER},
    {MATERIAL "pbrSpecularGlossiness/diffuseFactor", NUMBERS(4)},
    {MATERIAL "pbrSpecularGlossiness/specularFactor", NUMBERS(3)},
    {MATERIAL "pbrSpecularGlossiness/glossinessFactor", NUMBER},
    {MATERIAL "pbrSpecularGlossiness/diffuseTexture", MAP},
    {MATERIAL "pbrSpecularGlossiness/specularGlossinessTexture", MAP},
    {MATERIAL "sheen/sheenColorFactor", NUMBERS(3)},
    {MATERIAL "specular/specularFactor", NUMBER},
    {MATERIAL "specular/specularColorFactor", NUMBERS(3)},
    {MATERIAL "specular/specularTexture", MAP},
    {MATERIAL "specular/specularColorTexture", MAP},
    {MATERIAL "transmission/transmissionFactor", NUMBER},

    {LIGHTS "/*/color", NUMBERS(3)},
    {LIGHTS "/*/intensity", NUMBER},
    {LIGHTS "/*/range", NUMBER},
    {LIGHTS "/*/spot/innerConeAngle", NUMBER},
    {LIGHTS "/*/spot/outerConeAngle", NUMBER},
    {0},
};

const gso_rule gso_map_rules[] = {
    {"!index", INDEX("textures")},
    {"texCoord", SIZE},
    {"scale", NUMBER},
    {"strength", NUMBER},
    {"extensions/KHR_texture_transform/offset", NUMBERS(2)},
    {"extensions/KHR_texture_transform/rotation", NUMBER},
    {"extensions/KHR_texture_transform/scale", NUMBERS(2)},
    {"extensions/KHR_texture_transform/texCoord", SIZE},
    {0},
};
