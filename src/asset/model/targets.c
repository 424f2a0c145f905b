/* What an animation's channel drives, by glTF's own paths or by KHR_animation_pointer. */
#include "asset/model/loader.h"

#include <string.h>

static const char EXTENSION[] = "KHR_animation_pointer";

static const char *const PATHS[] = {
    [GESSO_PATH_TRANSLATION] = "translation",
    [GESSO_PATH_ROTATION] = "rotation",
    [GESSO_PATH_SCALE] = "scale",
    [GESSO_PATH_WEIGHTS] = "weights",
    [GESSO_PATH_VISIBLE] = "extensions/KHR_node_visibility/visible",
};

/* Moves past `prefix` and an index below `count`, or leaves `text` as it is. */
static bool take_index(const char **text, const char *prefix, size_t count, uint32_t *index) {
    if (strncmp(*text, prefix, strlen(prefix)) != 0) {
        return false;
    }
    const char *digits = *text + strlen(prefix);
    const char *end = digits;
    uint64_t value = 0;
    for (; *end >= '0' && *end <= '9' && value < count; end++) {
        value = value * 10 + (uint64_t)(*end - '0');
    }
    if (end == digits || value >= count) {
        return false;
    }
    *text = end;
    *index = (uint32_t)value;
    return true;
}

static gesso_model_channel channel_for(const gso_loader *loader, uint32_t node, const char *path) {
    uint32_t weights = loader->nodes[node].weight_count;
    const uint32_t widths[] = {
        [GESSO_PATH_TRANSLATION] = 3,   [GESSO_PATH_ROTATION] = 4, [GESSO_PATH_SCALE] = 3,
        [GESSO_PATH_WEIGHTS] = weights, [GESSO_PATH_VISIBLE] = 1,
    };
    for (size_t i = 0; i < sizeof PATHS / sizeof PATHS[0]; i++) {
        if (strcmp(path, PATHS[i]) == 0) {
            return (gesso_model_channel){
                .node = node, .path = (gesso_channel_path)i, .width = widths[i]};
        }
    }
    gesso_model_channel one = {.node = node, .path = GESSO_PATH_WEIGHTS};
    one.width = take_index(&path, "weights/", weights, &one.first_target) && !*path;
    return one;
}

static bool follow_pointer(gso_loader *loader, const char *pointer, gesso_model_channel *channel) {
    const char *rest = pointer;
    uint32_t node;
    if (take_index(&rest, "/nodes/", loader->gltf->nodes_count, &node) && *rest == '/') {
        *channel = channel_for(loader, node, rest + 1);
    }
    return channel->width > 0 ||
           gso_warn(loader, GESSO_WARNING_IGNORED, EXTENSION,
                    "\"%.200s\" is not the place, weights or visibility of a node, so it is not "
                    "animated",
                    pointer);
}

bool gso_read_target(gso_loader *loader, gso_json *target, gesso_model_channel *channel) {
    *channel = (gesso_model_channel){0};
    gso_json *pointer = gso_json_at(target, "extensions/KHR_animation_pointer/pointer");
    if (pointer) {
        return follow_pointer(loader, yyjson_mut_get_str(pointer), channel);
    }
    gso_json *node = gso_json_at(target, "node");
    const char *path = yyjson_mut_get_str(gso_json_at(target, "path"));
    if (node && path) {
        *channel = channel_for(loader, gso_json_index(node), path);
    }
    return channel->width > 0 ||
           GSO_IGNORE(loader,
                      "it names no node, or a property that its node lacks, and is left out");
}
