#include "tiles.h"

#include "tile.glsl.h"

#include <math.h>

enum { SIDE = 64, HALF = SIDE / 2, BAND = 8 };

static const float GOLDEN_ANGLE = 2.3999632F;

static const struct {
    const char *name;
    uint8_t ink[3];
} PATTERNS[PATTERN_COUNT] = {
    {"checks", {255, 200, 87}},
    {"stripes", {244, 114, 98}},
    {"rings", {72, 191, 180}},
    {"grid", {104, 140, 240}},
};

const char *tiles_pattern_name(int pattern) {
    return PATTERNS[pattern].name;
}

static bool is_inked(int pattern, int x, int y) {
    const bool inked[PATTERN_COUNT] = {
        (x / (2 * BAND) + y / (2 * BAND)) % 2 == 0,
        (x + y) / BAND % 2 == 0,
        (int)hypotf((float)(x - HALF), (float)(y - HALF)) / BAND % 2 == 0,
        (x + 2) % (2 * BAND) > 3 && (y + 2) % (2 * BAND) > 3,
    };
    return inked[pattern];
}

static gesso_texture create_pattern(int pattern) {
    uint8_t texels[SIDE][SIDE][4];
    for (int i = 0; i < SIDE * SIDE; i++) {
        uint8_t *texel = texels[i / SIDE][i % SIDE];
        int fifths = is_inked(pattern, i % SIDE, i / SIDE) ? 5 : 3;
        for (int channel = 0; channel < 3; channel++) {
            texel[channel] = (uint8_t)(PATTERNS[pattern].ink[channel] * fifths / 5);
        }
        texel[3] = UINT8_MAX;
    }
    return gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_RGBA8_SRGB,
        .width = SIDE,
        .height = SIDE,
        .mips = GESSO_MIPS_ALL,
        .data = GESSO_BYTES(texels),
        .label = PATTERNS[pattern].name,
    });
}

tiles tiles_create(void) {
    static const float corners[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
    tiles scene = {
        .count = 800,
        .shaders = {gesso_shader_create(tile_shader), gesso_shader_create(tile_shader_round)},
        .square = gesso_mesh_create(&(gesso_mesh_desc){.layout = tile_layout,
                                                       .vertices = GESSO_BYTES(corners),
                                                       .indices = GESSO_BYTES(indices)}),
    };
    for (int i = 0; i < SHAPE_COUNT; i++) {
        scene.pipelines[i] =
            gesso_pipeline_create(&(gesso_pipeline_desc){.shader = scene.shaders[i]});
    }
    for (int i = 0; i < PATTERN_COUNT; i++) {
        scene.patterns[i] = create_pattern(i);
    }
    return scene;
}

void tiles_destroy(const tiles *scene) {
    for (int i = 0; i < PATTERN_COUNT; i++) {
        gesso_texture_destroy(scene->patterns[i]);
    }
    for (int i = 0; i < SHAPE_COUNT; i++) {
        gesso_pipeline_destroy(scene->pipelines[i]);
        gesso_shader_destroy(scene->shaders[i]);
    }
    gesso_mesh_destroy(scene->square);
}

/* As the seeds of a sunflower, to the right of the panel. */
static tile_draw place_tile(const tiles *scene, int index, float aspect) {
    float radius = 0.9F * sqrtf(((float)index + 0.5F) / (float)scene->count);
    float angle = (float)index * GOLDEN_ANGLE + scene->time / 10;
    float size = 0.6F / sqrtf((float)scene->count);
    float across = size * cosf(angle + scene->time);
    float up = size * sinf(angle + scene->time);
    return (tile_draw){
        .axes = {across / aspect, up, -up / aspect, across},
        .centre = {0.34F + radius * cosf(angle) / aspect, radius * sinf(angle)},
        .shade = 1 - 0.5F * radius * radius,
    };
}

void tiles_draw(const tiles *scene, gesso_texture target) {
    gesso_texture_info info = gesso_texture_describe(target);
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = target, .clear = {0.008F, 0.01F, 0.022F, 1}},
    });
    for (int i = 0; i < scene->count; i++) {
        int pattern = scene->mixed_textures ? i % PATTERN_COUNT : i * PATTERN_COUNT / scene->count;
        tile_draw data = place_tile(scene, i, (float)info.width / (float)info.height);
        gesso_pipeline_activate(pass, scene->pipelines[scene->mixed_pipelines ? i % 2 : 0]);
        gesso_texture_activate(pass, TILE_PATTERN, scene->patterns[pattern], GESSO_DEFAULT_SAMPLER);
        gesso_draw(pass, scene->square, GESSO_BYTES(data));
    }
    gesso_pass_end(pass);
}
