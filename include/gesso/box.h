/* The bounds of a model, or of an object in a scene. */
#ifndef GESSO_BOX_H
#define GESSO_BOX_H

/* Its sides lie along the axes. An empty box has `low` above `high`. */
typedef struct gesso_box {
    float low[3], high[3];
} gesso_box;

#endif
