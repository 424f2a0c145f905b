/* Sprites as a game would draw them: the picture is collected anew in each frame, call by call. */
#include "renderer.h"

#include <gesso/canvas.h>
#include <gesso/gesso.h>

static const scene *work;
static gesso_texture target, atlas;
static gesso_canvas *canvas;

static void load(const scene *loaded, const char *adapter) {
    (void)adapter;
    const scene_texture *texture = &loaded->textures[0];
    work = loaded;
    target = gesso_texture_create(&(gesso_texture_desc){
        .width = work->width, .height = work->height, .usage = GESSO_TEXTURE_TARGET});
    atlas = gesso_texture_create(&(gesso_texture_desc){
        .width = texture->size,
        .height = texture->size,
        .data = {texture->texels, texture->offsets[1]},
    });
    canvas = gesso_canvas_create();
}

static void unload(void) {
    gesso_canvas_destroy(canvas);
}

static gesso_color color_of(const float channels[4]) {
    return (gesso_color){channels[0], channels[1], channels[2], channels[3]};
}

static void draw_frame(void) {
    const uint32_t size = work->textures[0].size;
    const gesso_color tint = color_of(work->passes[0].draws[0].data.color);
    gesso_sprite sprite = {.texture = atlas, .width = GESSO_SET(1), .height = GESSO_SET(1)};
    gesso_canvas_begin(canvas, &(gesso_canvas_view){.width = work->width, .height = work->height});
    for (size_t i = 0; i < work->items; i++) {
        const scene_vertex *corner = &work->meshes[0].vertices[4 * i];
        sprite.x = (float)((uint32_t)(corner->uv[0] * (float)size) & (size - 1));
        sprite.y = (float)((uint32_t)(corner->uv[1] * (float)size) & (size - 1));
        gesso_canvas_sprite(canvas, &sprite,
                            (gesso_area){corner->position[0], corner->position[1], 1, 1}, 0, tint);
    }
    const gesso_pass pass = gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .clear = color_of(scene_background)}});
    gesso_canvas_draw(canvas, pass);
    gesso_pass_end(pass);
    gesso_frame_end();
}

static void finish(void) {
    gesso_finish();
}

static void read_picture(uint8_t *picture) {
    gesso_texture_read(target, &(gesso_read_desc){.output = {picture, scene_picture_bytes(work)}});
}

const renderer renderer_on_canvas = {
    .name = "gesso::canvas",
    .load = load,
    .unload = unload,
    .draw_frame = draw_frame,
    .finish = finish,
    .read = read_picture,
};
