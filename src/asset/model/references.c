/* Names the property at fault, where cgltf would only fail, or would read a bad value as zero. */
#include "asset/model/loader.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <yyjson.h>

typedef enum rule_kind { INDEX, SIZE, NUMBER, NUMBERS, FLAG, TEXT } rule_kind;

/* In a path, * is each element of an array and % each member of an object. ! must be there. */
typedef struct rule {
    const char *path;
    rule_kind kind;
    const char *list; /* that an INDEX is into */
    size_t length;    /* of NUMBERS */
} rule;

#define TEXTURE_RULES(path) \
    {path "/!index", INDEX, "textures", 0}, { \
        path "/texCoord", SIZE, NULL, 0 \
    }

static const rule RULES[] = {
    {"scene", INDEX, "scenes", 0},
    {"scenes/*/nodes/*", INDEX, "nodes", 0},
    {"nodes/*/children/*", INDEX, "nodes", 0},
    {"nodes/*/mesh", INDEX, "meshes", 0},
    {"nodes/*/skin", INDEX, "skins", 0},
    {"nodes/*/camera", INDEX, "cameras", 0},
    {"nodes/*/name", TEXT, NULL, 0},
    {"nodes/*/translation", NUMBERS, NULL, 3},
    {"nodes/*/rotation", NUMBERS, NULL, 4},
    {"nodes/*/scale", NUMBERS, NULL, 3},
    {"nodes/*/matrix", NUMBERS, NULL, 16},
    {"nodes/*/weights/*", NUMBER, NULL, 0},
    {"meshes/*/weights/*", NUMBER, NULL, 0},
    {"meshes/*/!primitives/*/!attributes/%", INDEX, "accessors", 0},
    {"meshes/*/primitives/*/targets/*/%", INDEX, "accessors", 0},
    {"meshes/*/primitives/*/indices", INDEX, "accessors", 0},
    {"meshes/*/primitives/*/material", INDEX, "materials", 0},
    {"meshes/*/primitives/*/mode", SIZE, NULL, 0},
    {"skins/*/!joints/*", INDEX, "nodes", 0},
    {"skins/*/skeleton", INDEX, "nodes", 0},
    {"skins/*/inverseBindMatrices", INDEX, "accessors", 0},
    {"animations/*/!samplers/*/!input", INDEX, "accessors", 0},
    {"animations/*/samplers/*/!output", INDEX, "accessors", 0},
    {"animations/*/!channels/*/!sampler", SIZE, NULL, 0},
    {"animations/*/channels/*/!target/node", INDEX, "nodes", 0},
    {"accessors/*/bufferView", INDEX, "bufferViews", 0},
    {"accessors/*/byteOffset", SIZE, NULL, 0},
    {"accessors/*/!count", SIZE, NULL, 0},
    {"accessors/*/!componentType", SIZE, NULL, 0},
    {"accessors/*/!type", TEXT, NULL, 0},
    {"accessors/*/normalized", FLAG, NULL, 0},
    {"accessors/*/sparse/!count", SIZE, NULL, 0},
    {"accessors/*/sparse/!indices/!bufferView", INDEX, "bufferViews", 0},
    {"accessors/*/sparse/!values/!bufferView", INDEX, "bufferViews", 0},
    {"accessors/*/sparse/indices/byteOffset", SIZE, NULL, 0},
    {"accessors/*/sparse/values/byteOffset", SIZE, NULL, 0},
    {"bufferViews/*/!buffer", INDEX, "buffers", 0},
    {"bufferViews/*/!byteLength", SIZE, NULL, 0},
    {"bufferViews/*/byteOffset", SIZE, NULL, 0},
    {"bufferViews/*/byteStride", SIZE, NULL, 0},
    {"buffers/*/!byteLength", SIZE, NULL, 0},
    {"buffers/*/uri", TEXT, NULL, 0},
    {"images/*/uri", TEXT, NULL, 0},
    {"images/*/bufferView", INDEX, "bufferViews", 0},
    {"textures/*/source", INDEX, "images", 0},
    {"textures/*/sampler", INDEX, "samplers", 0},
    {"samplers/*/magFilter", SIZE, NULL, 0},
    {"samplers/*/minFilter", SIZE, NULL, 0},
    {"samplers/*/wrapS", SIZE, NULL, 0},
    {"samplers/*/wrapT", SIZE, NULL, 0},
    {"materials/*/doubleSided", FLAG, NULL, 0},
    {"materials/*/alphaMode", TEXT, NULL, 0},
    {"materials/*/alphaCutoff", NUMBER, NULL, 0},
    {"materials/*/emissiveFactor", NUMBERS, NULL, 3},
    {"materials/*/normalTexture/scale", NUMBER, NULL, 0},
    {"materials/*/occlusionTexture/strength", NUMBER, NULL, 0},
    {"materials/*/pbrMetallicRoughness/baseColorFactor", NUMBERS, NULL, 4},
    {"materials/*/pbrMetallicRoughness/metallicFactor", NUMBER, NULL, 0},
    {"materials/*/pbrMetallicRoughness/roughnessFactor", NUMBER, NULL, 0},
    TEXTURE_RULES("materials/*/pbrMetallicRoughness/baseColorTexture"),
    TEXTURE_RULES("materials/*/pbrMetallicRoughness/metallicRoughnessTexture"),
    TEXTURE_RULES("materials/*/normalTexture"),
    TEXTURE_RULES("materials/*/occlusionTexture"),
    TEXTURE_RULES("materials/*/emissiveTexture"),
};

typedef struct walk {
    gso_loader *loader;
    const rule *rule;
    size_t list_size;
} walk;

static bool is_size(yyjson_val *value) {
    double number = yyjson_get_num(value);
    return yyjson_is_num(value) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

static uint32_t index_of(yyjson_val *value) {
    return (uint32_t)yyjson_get_num(value);
}

static bool has_numbers(yyjson_val *array, size_t length) {
    bool fits = yyjson_arr_size(array) == length;
    for (size_t i = 0; fits && i < length; i++) {
        fits = yyjson_is_num(yyjson_arr_get(array, i));
    }
    return fits;
}

/* The steps taken from the root, which are spelt out only when there is an error. */
typedef struct trail {
    const struct trail *before;
    const char *key; /* NULL for an element */
    size_t length_or_index;
} trail;

static void spell(gso_loader *loader, const trail *step) {
    if (!step) {
        loader->place[0] = '\0';
        return;
    }
    spell(loader, step->before);
    size_t used = strlen(loader->place);
    size_t room = sizeof loader->place - used;
    if (step->key) {
        snprintf(loader->place + used, room, "%s%.*s", used ? "." : "", (int)step->length_or_index,
                 step->key);
    } else {
        snprintf(loader->place + used, room, "[%u]", (unsigned)step->length_or_index);
    }
}

static bool check_value(const walk *state, yyjson_val *value, const trail *step) {
    static const char *const WANTED[] = {
        [INDEX] = "a whole number from 0 up",
        [SIZE] = "a whole number from 0 to 4294967295",
        [NUMBER] = "a number",
        [FLAG] = "true or false",
        [TEXT] = "text",
    };
    const rule *wanted = state->rule;
    const bool fits[] = {
        [INDEX] = is_size(value) && index_of(value) < state->list_size,
        [SIZE] = is_size(value),
        [NUMBER] = yyjson_is_num(value),
        [NUMBERS] = has_numbers(value, wanted->length),
        [FLAG] = yyjson_is_bool(value),
        [TEXT] = yyjson_is_str(value),
    };
    if (fits[wanted->kind]) {
        return true;
    }
    gso_loader *loader = state->loader;
    spell(loader, step);
    if (wanted->kind == NUMBERS) {
        return GSO_REFUSE(loader, "it must be a list of %u numbers", (unsigned)wanted->length);
    }
    if (wanted->kind == INDEX && is_size(value)) {
        return GSO_REFUSE(loader, "the index is %u, but the number of %s is %u", index_of(value),
                          wanted->list, (unsigned)state->list_size);
    }
    return GSO_REFUSE(loader, "it must be %s", WANTED[wanted->kind]);
}

static bool refuse_at(gso_loader *loader, const trail *step, const char *cause) {
    spell(loader, step);
    return GSO_REFUSE(loader, "%s", cause);
}

static bool follow(const walk *state, yyjson_val *value, const char *path, const trail *before);

static bool follow_elements(const walk *state, yyjson_val *array, const char *rest,
                            const trail *before) {
    yyjson_arr_iter elements = yyjson_arr_iter_with(array);
    trail step = {before, NULL, 0};
    for (yyjson_val *element; (element = yyjson_arr_iter_next(&elements));) {
        if (!follow(state, element, rest, &step)) {
            return false;
        }
        step.length_or_index++;
    }
    return true;
}

static bool follow_members(const walk *state, yyjson_val *object, const char *rest,
                           const trail *before) {
    yyjson_obj_iter members = yyjson_obj_iter_with(object);
    for (yyjson_val *key; (key = yyjson_obj_iter_next(&members));) {
        trail step = {before, yyjson_get_str(key), strlen(yyjson_get_str(key))};
        if (!follow(state, yyjson_obj_iter_get_val(key), rest, &step)) {
            return false;
        }
    }
    return true;
}

/* It goes only as deep as a rule's path, however deep the file is. */
static bool follow(const walk *state, yyjson_val *value, const char *path, const trail *before) {
    if (!*path) {
        return check_value(state, value, before);
    }
    bool required = *path == '!';
    path += required;
    size_t length = strcspn(path, "/");
    const char *rest = path + length + (path[length] == '/');
    if (*path == '*') {
        return yyjson_is_arr(value) ? follow_elements(state, value, rest, before)
                                    : refuse_at(state->loader, before, "it must be a list");
    }
    if (!yyjson_is_obj(value)) {
        return refuse_at(state->loader, before, "it must be an object");
    }
    if (*path == '%') {
        return follow_members(state, value, rest, before);
    }
    trail step = {before, path, length};
    yyjson_val *member = yyjson_obj_getn(value, path, length);
    if (!member) {
        return !required || refuse_at(state->loader, &step, "it is missing");
    }
    return follow(state, member, rest, &step);
}

/* `parents` counts from 1, so that 0 is none. */
static bool find_parents(gso_loader *loader, yyjson_val *list, uint32_t *parents) {
    yyjson_arr_iter nodes = yyjson_arr_iter_with(list);
    for (yyjson_val *node; (node = yyjson_arr_iter_next(&nodes));) {
        yyjson_arr_iter children = yyjson_arr_iter_with(yyjson_obj_get(node, "children"));
        for (yyjson_val *child; (child = yyjson_arr_iter_next(&children));) {
            uint32_t *parent = &parents[index_of(child)];
            if (*parent) {
                return GSO_REFUSE(loader, "node %u is a child of both node %u and node %u",
                                  index_of(child), *parent - 1, (uint32_t)nodes.idx - 1);
            }
            *parent = (uint32_t)nodes.idx;
        }
    }
    return true;
}

static bool check_parents(gso_loader *loader, yyjson_val *root) {
    yyjson_val *nodes = yyjson_obj_get(root, "nodes");
    uint32_t *parents = gso_scratch_array(loader, yyjson_arr_size(nodes), sizeof *parents);
    if (!parents || !find_parents(loader, nodes, parents)) {
        return false;
    }
    yyjson_arr_iter scenes = yyjson_arr_iter_with(yyjson_obj_get(root, "scenes"));
    for (yyjson_val *scene; (scene = yyjson_arr_iter_next(&scenes));) {
        yyjson_arr_iter roots = yyjson_arr_iter_with(yyjson_obj_get(scene, "nodes"));
        for (yyjson_val *node; (node = yyjson_arr_iter_next(&roots));) {
            if (parents[index_of(node)]) {
                return GSO_REFUSE(loader, "node %u is a root of scene %u, but a child of node %u",
                                  index_of(node), (uint32_t)scenes.idx - 1,
                                  parents[index_of(node)] - 1);
            }
        }
    }
    return true;
}

static bool check_channel_samplers(gso_loader *loader, yyjson_val *root) {
    yyjson_arr_iter animations = yyjson_arr_iter_with(yyjson_obj_get(root, "animations"));
    for (yyjson_val *animation; (animation = yyjson_arr_iter_next(&animations));) {
        static const rule SAMPLER = {"channels/*/sampler", INDEX, "its animation's samplers", 0};
        walk state = {loader, &SAMPLER, yyjson_arr_size(yyjson_obj_get(animation, "samplers"))};
        trail list = {NULL, "animations", strlen("animations")};
        if (!follow(&state, animation, SAMPLER.path, &(trail){&list, NULL, animations.idx - 1})) {
            return false;
        }
    }
    return true;
}

bool gso_check_references(gso_loader *loader, yyjson_val *root) {
    for (const rule *each = RULES; each < RULES + sizeof RULES / sizeof RULES[0]; each++) {
        yyjson_val *list = yyjson_obj_get(root, each->list);
        if (list && !yyjson_is_arr(list)) {
            return GSO_REFUSE(loader, "%s: it must be a list", each->list);
        }
        if (!follow(&(walk){loader, each, yyjson_arr_size(list)}, root, each->path, NULL)) {
            return false;
        }
    }
    return check_parents(loader, root) && check_channel_samplers(loader, root);
}
