/*
 * The counts are a game's, but the picture is a chart in which any one wrong draw shows. Each
 * object has a square of pixels to itself, and the interface lies below them.
 */
#include "game.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIZE = 256,
    MESHES = 400,
    FEWEST_TRIANGLES = 12,
    MOST_TRIANGLES = 7200,
    PIPELINES = 12,
    MATERIALS_A_PIPELINE = SCENE_MAX_MATERIALS / PIPELINES,
    OBJECTS = 6000,
    OBJECTS_ACROSS = 80,
    OBJECT_PIXELS = 3,
    WIDGETS = 300,
    WIDGETS_ACROSS = 25,
    WIDGETS_A_TEXTURE = 10,
    WIDGET_QUADS = 10,
    WIDGETS_TOP = 230
};

static scene *empty_game(void) {
    scene *work = scene_create(SIZE, SIZE);
    work->target_count = SCENE_MAX_TARGETS;
    work->batchable = true;
    return work;
}

/* Its triangles are far smaller than a pixel, so all of a mesh shows one point of a texture. */
static void add_meshes(scene *work) {
    const float range = (float)MOST_TRIANGLES / FEWEST_TRIANGLES;
    for (uint32_t i = 0; i < MESHES; i++) {
        const float cells = FEWEST_TRIANGLES * powf(range, (float)i / (MESHES - 1)) / 2;
        const float rows = roundf(sqrtf(cells));
        const uint32_t v = i / 32;
        scene_add_grid(work, (uint32_t)roundf(cells / rows) + 1, (uint32_t)rows + 1,
                       (scene_area){(float)(i % 32) / 32, (float)v / 32, 0});
    }
}

static void add_materials(scene *work) {
    for (uint32_t i = 0; i < PIPELINES; i++) {
        scene_add_pipeline(work, (scene_pipeline){.shading = (scene_shading)(SHADING_LIT + i % 3),
                                                  .cull = i / 3 % 2,
                                                  .blend = i / 6,
                                                  .depth = true});
        for (uint32_t k = 0; k < MATERIALS_A_PIPELINE; k++) {
            scene_add_material(work, 16U << k * 4 / MATERIALS_A_PIPELINE);
        }
    }
}

/* The materials are in the order of their pipelines. */
static int compare_objects(const void *left, const void *right) {
    const scene_draw *a = left;
    const scene_draw *b = right;
    return (int)(a->texture * MESHES + a->mesh) - (int)(b->texture * MESHES + b->mesh);
}

static void choose_objects(scene_pass *pass) {
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const uint32_t material = i % SCENE_MAX_MATERIALS;
        pass->draws[i] = (scene_draw){.mesh = scene_random(MESHES),
                                      .pipeline = material / MATERIALS_A_PIPELINE,
                                      .texture = material * MATERIAL_TEXTURES};
    }
    qsort(pass->draws, pass->draw_count, sizeof *pass->draws, compare_objects);
    for (int32_t i = 0; i < (int32_t)pass->draw_count; i++) {
        const scene_rect square = {i % OBJECTS_ACROSS * OBJECT_PIXELS,
                                   i / OBJECTS_ACROSS * OBJECT_PIXELS, OBJECT_PIXELS,
                                   OBJECT_PIXELS};
        scene_place(&pass->draws[i], square, 0.5f);
    }
}

/* One of each pair of objects casts a shadow, in the order of the main pass. */
static void choose_casters(scene_pass *pass, const scene_pass *lit, uint32_t pipeline) {
    for (size_t i = 0; i < pass->draw_count; i++) {
        pass->draws[i] = lit->draws[2 * i + scene_random(2)];
        pass->draws[i].pipeline = pipeline;
        pass->draws[i].texture = SCENE_NONE;
    }
}

static void add_world(scene *work, uint32_t objects) {
    add_meshes(work);
    add_materials(work);
    for (uint32_t i = 0; i < SHADOW_MAPS; i++) {
        scene_pass *pass = scene_add_pass(work, PASS_SHADOW, objects / 2);
        pass->color = SCENE_NONE;
        pass->depth = TARGET_SHADOWS + i;
        pass->uniforms.matrix[12] += (float)i * pass->uniforms.matrix[0];
    }
    scene_pass *lit = scene_add_pass(work, PASS_LIT, objects);
    lit->color = TARGET_FILTERED;
    choose_objects(lit);
    const uint32_t caster = scene_add_pipeline(
        work, (scene_pipeline){.shading = SHADING_DEPTH, .cull = true, .depth = true});
    for (uint32_t i = 0; i < SHADOW_MAPS; i++) {
        choose_casters(&work->passes[i], lit, caster);
    }
}

/* They only move the channels about, so that no rounding builds up. */
static void add_filters(scene *work) {
    static const scene_shading shadings[] = {SHADING_SWAPPED, SHADING_REVERSED, SHADING_ROTATED,
                                             SHADING_PLAIN};
    const uint32_t screen = scene_add_grid(work, 2, 2, (scene_area){.size = 1});
    const uint32_t first_pipeline = work->pipeline_count;
    for (uint32_t i = 0; i < 4; i++) {
        scene_add_pipeline(work, (scene_pipeline){.shading = shadings[i]});
    }
    for (uint32_t i = 0; i < FILTERS; i++) {
        scene_pass *pass = scene_add_pass(work, PASS_FILTER, 1);
        pass->input = TARGET_FILTERED + i;
        pass->color = i + 1 < FILTERS ? pass->input + 1 : TARGET_PICTURE;
        pass->depth = SCENE_NONE;
        pass->load = LOAD_DISCARD;
        *pass->draws =
            (scene_draw){.mesh = screen, .pipeline = first_pipeline + i % 4, .texture = SCENE_NONE};
        scene_place(pass->draws, (scene_rect){0, 0, SIZE, SIZE}, 0.5f);
        memcpy(pass->draws->data.color, pass->uniforms.color, sizeof pass->uniforms.color);
    }
}

static uint32_t add_widget_mesh(scene *work) {
    const uint32_t index = scene_add_sprites(work, WIDGET_QUADS);
    const scene_mesh *mesh = &work->meshes[index];
    const float shift[2] = {(float)scene_random(8) / 8, (float)scene_random(8) / 8};
    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        mesh->vertices[i].uv[0] += shift[0];
        mesh->vertices[i].uv[1] += shift[1];
    }
    return index;
}

/* Each widget is a row of quads, whose scissor cuts off the last. */
static void add_interface(scene *work, scene_load load) {
    const uint32_t pipeline =
        scene_add_pipeline(work, (scene_pipeline){.shading = SHADING_CLIPPED, .blend = true});
    scene_pass *pass = scene_add_pass(work, PASS_STREAMED, WIDGETS);
    pass->depth = SCENE_NONE;
    pass->load = load;
    scene_add_states(pass);
    for (int32_t i = 0; i < WIDGETS; i++) {
        const int32_t x = i % WIDGETS_ACROSS * WIDGET_QUADS;
        const int32_t y = WIDGETS_TOP + i / WIDGETS_ACROSS * 2;
        if (i % WIDGETS_A_TEXTURE == 0) {
            scene_add_texture(work, 8, 1);
        }
        pass->draws[i] = (scene_draw){.mesh = add_widget_mesh(work),
                                      .pipeline = pipeline,
                                      .texture = work->texture_count - 1};
        scene_place(&pass->draws[i], (scene_rect){x, y, 1, 1}, 0.5f);
        pass->states[i].scissor = (scene_rect){x, y, WIDGET_QUADS - 1, 1};
    }
}

scene *game_frame(workload_scale scale) {
    scene *work = empty_game();
    add_world(work, scale == SCALE_CHECK ? OBJECTS / 10 : OBJECTS);
    add_filters(work);
    add_interface(work, LOAD_KEEP);
    return work;
}

scene *game_bundled(workload_scale scale) {
    scene *work = game_frame(scale);
    for (uint32_t i = 0; i < SHADOW_MAPS + 1; i++) {
        work->passes[i].recorded = true;
    }
    return work;
}

/* With no main pass to read, the first filter reads a texture. */
scene *game_post_chain(workload_scale scale) {
    (void)scale;
    scene *work = empty_game();
    add_filters(work);
    work->passes[0].kind = PASS_OBJECTS;
    work->passes[0].input = SCENE_NONE;
    work->passes[0].draws->texture = scene_add_texture(work, SIZE, 1);
    return work;
}

scene *game_interface(workload_scale scale) {
    (void)scale;
    scene *work = empty_game();
    add_interface(work, LOAD_CLEAR);
    return work;
}
