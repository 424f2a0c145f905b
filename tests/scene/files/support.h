/* The class "chest", which has a field of most kinds, and files for the cases to load. */
#ifndef SCENE_FILES_SUPPORT_H
#define SCENE_FILES_SUPPORT_H

#include "harness/harness.h"

#include <gesso/scene.h>

#include <string.h>

typedef struct chest_kind {
    const char *title;
    int32_t slots;
    gesso_map price;
} chest_kind;

typedef struct chest {
    bool open;
    int32_t small;
    uint32_t count; /* once "amount" */
    int64_t debt;
    uint64_t serial;
    float weight;
    double age;
    float place[3];
    const char *label;
    gesso_numbers history;
    gesso_strings tags;
    gesso_map contents;
} chest;

/* In these, ' stands for ", and @ for what makes this process's file names its own. */
#define KINDS(list) "{'version': 1, 'prototypes': [" list "]}"
#define LEVEL(list) "{'version': 1, 'prototypes': ['@-kinds.json'], 'objects': [" list "]}"
#define BOX "{'id': 'box', 'type': 'chest'}"

/* What these give lasts until the case ends. */
const char *expand(const char *text);
const char *path_of(const char *name);
const char *put_file(const char *name, const char *text);
const char *text_of(const char *path);

/* Writes both files, and loads the level. */
gesso_world load_texts(const char *kinds, const char *level, const gesso_world_options *options);

gesso_object object_at(gesso_world world, size_t index);
void *state_at(gesso_world world, size_t index);

extern int live_chests;

#endif
