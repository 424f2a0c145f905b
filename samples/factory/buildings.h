/* A factory's mesh, with its yard, belt, goods and smoke, so that it takes one draw. */
#ifndef FACTORY_BUILDINGS_H
#define FACTORY_BUILDINGS_H

#include <gesso/mesh.h>

typedef enum building { BUILDING_KILN, BUILDING_WORKS, BUILDING_TOWER, BUILDING_COUNT } building;

/* BUILDING_COUNT if there is none. */
building building_named(const char *name);

gesso_mesh building_create(building kind);

#endif
