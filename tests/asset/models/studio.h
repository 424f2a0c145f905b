/*
 * A place to draw sketches. The camera looks down -z without perspective, and sees -1 to 1. Each
 * face of the environment has its own colour, so a white, matt surface shows which way it faces.
 */
#ifndef MODELS_STUDIO_H
#define MODELS_STUDIO_H

#include "asset/models/sketch.h"

#define UNLIT "'extensions':{'KHR_materials_unlit':{}}"
#define COLOR(numbers) "'pbrMetallicRoughness':{'baseColorFactor':[" numbers "]}"
#define MATT "'pbrMetallicRoughness':{'metallicFactor':0}"

/* The accessors of every sketch. The square fills the view, and its second set is mirrored. */
#define SQUARE "'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2"
#define FACING ",'NORMAL':3"

/* It reflects nothing, so it shows the light that falls on it, divided by pi. */
#define CHALK MATT ",'extensions':{'KHR_materials_specular':{'specularFactor':0}}"
#define ONE_NODE "'nodes':[{'mesh':0}]"
#define FLAT_SQUARE "'attributes':{" SQUARE FACING "}"

#define PI 3.14159265F

typedef struct studio {
    gesso_model_renderer *renderer;
    gesso_model_view view;
    gesso_texture color, depth;
    sketch *file;
} studio;

studio open_studio(void);

/* The same, but the environment gives no light. */
studio open_dark_studio(void);

picture draw(const studio *room, const gesso_model_instance *instances, size_t count);

/* One mesh, as a fan. `rest` must hold the nodes. */
gesso_model *make_mesh_model(const studio *room, const char *primitive, const char *material,
                             const char *rest);

/* Makes a model, draws it and destroys it. */
picture show(const studio *room, const char *primitive, const char *material, const char *rest);

/* The `rest` of a model with one node, and one texture of two texels. */
const char *with_image(studio *room, rgba left, rgba right);

void expect_sides(picture image, rgba left, rgba right, int tolerance);

#endif
