/*
 * Meshes that reach 1 from the origin. Location 0 is the position, 1 the normal and 2 the texture
 * coordinate.
 */
#ifndef SHELL_SHAPES_H
#define SHELL_SHAPES_H

#include <gesso/gesso.h>

typedef enum shape {
    SHAPE_CUBE, /* from -1 to 1 each way */
    SHAPE_TETRAHEDRON,
    SHAPE_OCTAHEDRON,
    SHAPE_ICOSAHEDRON,
    SHAPE_PYRAMID,
    SHAPE_WEDGE,
    SHAPE_GEM,
    SHAPE_HEXAGON, /* a prism of radius 1, from -1 to 1 */
    SHAPE_FACETED_COUNT,

    SHAPE_CYLINDER = SHAPE_FACETED_COUNT, /* of radius 1, from -1 to 1 */
    SHAPE_SPHERE,
    SHAPE_TORUS,
    SHAPE_COUNT
} shape;

gesso_mesh shape_create(shape kind);

const char *shape_name(shape kind);

#endif
