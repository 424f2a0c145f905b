/**
 * @file
 * The bounds of a model, or of an object in a scene.
 */
#ifndef GESSO_BOX_H
#define GESSO_BOX_H

/** A box whose sides lie along the axes. An empty one has `low` above `high`. */
typedef struct gesso_box {
    float low[3], high[3]; /**< The least and the greatest x, y and z. */
} gesso_box;

#endif
