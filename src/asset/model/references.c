/*
 * Holds the JSON to its rules before cgltf reads it. That names the property at fault, where cgltf
 * would only fail or read a bad value as zero, and removes those that plainly mean nothing.
 */
#include "asset/model/loader.h"
#include "asset/model/rules.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct walk {
    gso_loader *loader;
    const gso_rule *rule;
    size_t list_size; /* for an index */
} walk;

/* The steps taken from the root, which are spelt out only when there is something to say. */
typedef struct trail {
    const struct trail *before;
    const char *key; /* NULL for an element */
    size_t length_or_index;
} trail;

static gso_loader *at(gso_loader *loader, const trail *step) {
    if (!step) {
        loader->place[0] = '\0';
        return loader;
    }
    size_t used = strlen(at(loader, step->before)->place);
    size_t room = sizeof loader->place - used;
    if (step->key) {
        snprintf(loader->place + used, room, "%s%.*s", used ? "." : "", (int)step->length_or_index,
                 step->key);
    } else {
        snprintf(loader->place + used, room, "[%u]", (unsigned)step->length_or_index);
    }
    return loader;
}

gso_json *gso_json_at(gso_json *value, const char *path) {
    while (value && *path) {
        size_t length = strcspn(path, "/");
        value = yyjson_mut_obj_getn(value, path, length);
        path += length + (path[length] == '/');
    }
    return value;
}

/* ---- Values ---- */

static bool is_size(gso_json *value) {
    double number = yyjson_mut_get_num(value);
    return yyjson_mut_is_num(value) && number >= 0 && number <= UINT32_MAX &&
           number == floor(number);
}

static bool has_numbers(gso_json *array, size_t length) {
    bool fits = yyjson_mut_arr_size(array) == length;
    for (size_t i = 0; fits && i < length; i++) {
        fits = yyjson_mut_is_num(yyjson_mut_arr_get(array, i));
    }
    return fits;
}

static bool is_among(gso_json *value, const char *words) {
    while (*words) {
        size_t length = strcspn(words, " ");
        if (yyjson_mut_equals_strn(value, words, length)) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

static bool check_index(const walk *state, gso_json *value, const trail *step) {
    if (!is_size(value)) {
        return GSO_REFUSE(at(state->loader, step), "it must be a whole number from 0 up");
    }
    const char *name = strrchr(state->rule->among, '/');
    return gso_json_index(value) < state->list_size ||
           GSO_REFUSE(at(state->loader, step), "the index is %u, but the number of %s is %u",
                      gso_json_index(value), name ? name + 1 : state->rule->among,
                      (unsigned)state->list_size);
}

static bool apply(gso_loader *loader, const gso_rule *rules, gso_json *value, const trail *before);

static bool check_value(const walk *state, gso_json *value, const trail *step) {
    gso_loader *loader = state->loader;
    const gso_rule *rule = state->rule;
    switch (rule->kind) {
    case GSO_RULE_INDEX:
        return check_index(state, value, step);
    case GSO_RULE_SIZE:
        return is_size(value) ||
               GSO_REFUSE(at(loader, step), "it must be a whole number from 0 to 4294967295");
    case GSO_RULE_NUMBER:
        return yyjson_mut_is_num(value) || GSO_REFUSE(at(loader, step), "it must be a number");
    case GSO_RULE_NUMBERS:
        return has_numbers(value, rule->length) ||
               GSO_REFUSE(at(loader, step), "it must be a list of %u numbers",
                          (unsigned)rule->length);
    case GSO_RULE_FLAG:
        return yyjson_mut_is_bool(value) ||
               GSO_REFUSE(at(loader, step), "it must be true or false");
    case GSO_RULE_TEXT:
        return yyjson_mut_is_str(value) || GSO_REFUSE(at(loader, step), "it must be text");
    case GSO_RULE_MAP:
        return apply(loader, gso_map_rules, value, step);
    default:
        return is_among(value, rule->among) ||
               GSO_REFUSE(at(loader, step), "it must be one of: %s", rule->among);
    }
}

/* ---- Paths ---- */

static bool is_minus_one(gso_json *value) {
    return yyjson_mut_get_num(value) == -1;
}

/* Exporters write null, or an index of -1, for a property that they mean to leave out. */
static bool means_nothing(const walk *state, gso_json *value, const char *rest) {
    gso_rule_kind kind = state->rule->kind;
    return yyjson_mut_is_null(value) || (!*rest && kind == GSO_RULE_INDEX && is_minus_one(value)) ||
           (!*rest && kind == GSO_RULE_MAP && is_minus_one(gso_json_at(value, "index")));
}

static bool warn_of_nothing(const walk *state, const trail *step) {
    return GSO_REPAIR(at(state->loader, step), "it is null or -1, and is taken to be absent");
}

static bool follow(const walk *state, gso_json *value, const char *path, const trail *before);

static bool follow_elements(const walk *state, gso_json *array, const char *rest,
                            const trail *before) {
    yyjson_mut_arr_iter elements = yyjson_mut_arr_iter_with(array);
    trail step = {before, NULL, 0};
    for (gso_json *element; (element = yyjson_mut_arr_iter_next(&elements));) {
        if (!follow(state, element, rest, &step)) {
            return false;
        }
        step.length_or_index++;
    }
    return true;
}

static bool follow_members(const walk *state, gso_json *object, const char *rest,
                           const trail *before) {
    yyjson_mut_obj_iter members = yyjson_mut_obj_iter_with(object);
    bool fine = true;
    for (gso_json *key; fine && (key = yyjson_mut_obj_iter_next(&members));) {
        trail step = {before, yyjson_mut_get_str(key), strlen(yyjson_mut_get_str(key))};
        gso_json *member = yyjson_mut_obj_iter_get_val(key);
        if (means_nothing(state, member, rest)) {
            yyjson_mut_obj_iter_remove(&members);
            fine = warn_of_nothing(state, &step);
        } else {
            fine = follow(state, member, rest, &step);
        }
    }
    return fine;
}

static bool follow_optional(const walk *state, gso_json *object, gso_json *member, const char *rest,
                            const trail *step) {
    const gso_rule *rule = state->rule;
    bool nothing = means_nothing(state, member, rest);
    bool unknown = !*rest && rule->kind == GSO_RULE_LOOSE_WORD && yyjson_mut_is_str(member) &&
                   !is_among(member, rule->among);
    if (!nothing && !unknown) {
        return follow(state, member, rest, step);
    }
    yyjson_mut_obj_remove_keyn(object, step->key, step->length_or_index);
    return nothing ? warn_of_nothing(state, step)
                   : GSO_IGNORE(at(state->loader, step),
                                "\"%.40s\" is not one of %s, so the first of those is used",
                                yyjson_mut_get_str(member), rule->among);
}

/* It goes only as deep as a rule's path, however deep the file is. */
static bool follow(const walk *state, gso_json *value, const char *path, const trail *before) {
    if (!*path) {
        return check_value(state, value, before);
    }
    bool required = *path == '!';
    path += required;
    size_t length = strcspn(path, "/");
    const char *rest = path + length + (path[length] == '/');
    if (*path == '*') {
        return yyjson_mut_is_arr(value)
                   ? follow_elements(state, value, rest, before)
                   : GSO_REFUSE(at(state->loader, before), "it must be a list");
    }
    if (!yyjson_mut_is_obj(value)) {
        return GSO_REFUSE(at(state->loader, before), "it must be an object");
    }
    if (*path == '%') {
        return follow_members(state, value, rest, before);
    }
    trail step = {before, path, length};
    gso_json *member = yyjson_mut_obj_getn(value, path, length);
    if (!member) {
        return !required || GSO_REFUSE(at(state->loader, &step), "it is missing");
    }
    return required ? follow(state, member, rest, &step)
                    : follow_optional(state, value, member, rest, &step);
}

static bool apply(gso_loader *loader, const gso_rule *rules, gso_json *value, const trail *before) {
    for (const gso_rule *rule = rules; rule->path; rule++) {
        walk state = {loader, rule, 0};
        if (rule->kind == GSO_RULE_INDEX) {
            /* Each map would otherwise search the root again. */
            gso_json *list = rules == gso_map_rules ? loader->json_textures
                                                    : gso_json_at(loader->json, rule->among);
            if (list && !yyjson_mut_is_arr(list) && !yyjson_mut_is_null(list)) {
                return GSO_REFUSE(at(loader, NULL), "%s: it must be a list", rule->among);
            }
            state.list_size = yyjson_mut_arr_size(list);
        }
        if (!follow(&state, value, rule->path, before)) {
            return false;
        }
    }
    return true;
}

/* ---- What the rules cannot say ---- */

/* `parents` counts from 1, so that 0 is none. */
static bool adopt_children(gso_loader *loader, gso_json *node, uint32_t index, uint32_t *parents) {
    yyjson_mut_arr_iter children = yyjson_mut_arr_iter_with(gso_json_at(node, "children"));
    bool fine = true;
    for (gso_json *each; fine && (each = yyjson_mut_arr_iter_next(&children));) {
        uint32_t child = gso_json_index(each);
        if (parents[child] == index + 1) {
            yyjson_mut_arr_iter_remove(&children);
            fine = GSO_REPAIR(loader, "node %u lists its child %u twice, but it is drawn once",
                              index, child);
        } else if (parents[child]) {
            fine = GSO_REFUSE(loader, "node %u is a child of both node %u and node %u", child,
                              parents[child] - 1, index);
        }
        parents[child] = index + 1;
    }
    return fine;
}

static bool check_parents(gso_loader *loader) {
    yyjson_mut_arr_iter nodes = yyjson_mut_arr_iter_with(gso_json_at(loader->json, "nodes"));
    uint32_t *parents = gso_scratch_array(at(loader, NULL), nodes.max, sizeof *parents);
    bool fine = parents != NULL;
    for (gso_json *node; fine && (node = yyjson_mut_arr_iter_next(&nodes));) {
        fine = adopt_children(loader, node, (uint32_t)nodes.idx - 1, parents);
    }
    return fine;
}

static bool check_channel_samplers(gso_loader *loader) {
    static const gso_rule SAMPLER = {"channels/*/sampler", GSO_RULE_INDEX,
                                     "its animation's samplers", 0};
    yyjson_mut_arr_iter all = yyjson_mut_arr_iter_with(gso_json_at(loader->json, "animations"));
    for (gso_json *animation; (animation = yyjson_mut_arr_iter_next(&all));) {
        walk state = {loader, &SAMPLER, yyjson_mut_arr_size(gso_json_at(animation, "samplers"))};
        trail list = {NULL, "animations", strlen("animations")};
        if (!follow(&state, animation, SAMPLER.path, &(trail){&list, NULL, all.idx - 1})) {
            return false;
        }
    }
    return true;
}

bool gso_check_references(gso_loader *loader) {
    loader->json_textures = gso_json_at(loader->json, "textures");
    return apply(loader, gso_file_rules, loader->json, NULL) && check_channel_samplers(loader) &&
           check_parents(loader);
}
