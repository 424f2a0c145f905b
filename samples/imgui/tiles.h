/* Something to measure: a spiral of tiles with one draw each, which merge unless told to differ. */
#ifndef IMGUI_TILES_H
#define IMGUI_TILES_H

#include <gesso/gesso.h>

enum { PATTERN_COUNT = 4, SHAPE_COUNT = 2 };

typedef struct tiles {
    int count;
    bool mixed_textures; /* neighbours differ; otherwise each texture has a ring */
    bool mixed_pipelines;
    float time;

    gesso_texture patterns[PATTERN_COUNT];
    gesso_shader shaders[SHAPE_COUNT];
    gesso_pipeline pipelines[SHAPE_COUNT];
    gesso_mesh square;
} tiles;

GESSO_API const char *tiles_pattern_name(int pattern);

GESSO_API tiles tiles_create(void);
GESSO_API void tiles_destroy(const tiles *scene);
GESSO_API void tiles_draw(const tiles *scene, gesso_texture target);

#endif
