/* The class "factory": its fields and its work, which each of its looks shares. */
#ifndef FACTORY_WORKS_H
#define FACTORY_WORKS_H

#include "factory/buildings.h"

#include <gesso/scene.h>

typedef struct factory_prototype {
    const char *title;
    float crafting_time;       /* seconds */
    gesso_map inputs, outputs; /* of one craft */
    const char *model;
    float scale;
    gesso_color color;
    building building; /* that `model` names */
} factory_prototype;

typedef struct factory {
    float position[3];
    float progress; /* of this craft, from 0 up to 1, so that it outlasts a new crafting time */
    uint64_t crafts;
} factory;

/* The `methods` of each type of the class. */
typedef struct factory_look {
    gesso_color background;
} factory_look;

extern const gesso_schema FACTORY_SCHEMA;

void factory_update(void *state, float seconds);

/* For a look, whose shader includes buildings.glsl. */
bool factory_start(gesso_bytes shader);
void factory_stop(void);
void factory_draw(void *state, const gesso_slice *slice);

#endif
