/*
 * An editor's loop. Two windows are drawn only when they must be, and the object under the pointer
 * is read back from the GPU without a stall. The second window shows it.
 */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/shapes.h"

#include "picking.glsl.h"

#include <gesso/canvas.h>

enum { SIDE = 5, OBJECTS = SIDE * SIDE, NOTHING = 0 };

static const uint32_t COLORS[] = {0xFF6B5E, 0xFFB83D, 0x35CDB8, 0x5B9BFF,
                                  0xB98CFF, 0xF5EBDC, 0xFF7FB0};

static gesso_mesh meshes[SHAPE_COUNT];
static gesso_pipeline lit, numbered;
static gesso_texture id_target, id_depth;
static gesso_canvas *caption;
static gesso_readback pending;
static float asked_x = -1, asked_y = -1;
static uint32_t picked = NOTHING; /* objects count from 1 */

static void start(sample_context *context) {
    (void)context;
    for (shape kind = 0; kind < SHAPE_COUNT; kind++) {
        meshes[kind] = shape_create(kind);
    }
    gesso_pipeline_desc desc = {
        .shader = gesso_shader_create(picking_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS, .write = true},
    };
    lit = gesso_pipeline_create(&desc);
    desc.shader = gesso_shader_create(picking_shader_id);
    numbered = gesso_pipeline_create(&desc);

    gesso_texture_desc pixel = {.width = 1, .height = 1, .usage = GESSO_TEXTURE_TARGET};
    pixel.format = GESSO_FORMAT_R32_UINT;
    id_target = gesso_texture_create(&pixel);
    pixel.format = GESSO_FORMAT_DEPTH32F;
    id_depth = gesso_texture_create(&pixel);
    caption = gesso_canvas_create();
}

static shape shape_of(uint32_t id) {
    return (id + 1) % SHAPE_COUNT;
}

/* The object on its tile. */
static void draw_object(gesso_pass pass, uint32_t id, float x, float z) {
    shape kind = shape_of(id);
    float size =
        kind == SHAPE_CUBE || kind == SHAPE_HEXAGON || kind == SHAPE_CYLINDER ? 0.42F : 0.62F;
    picking_draw object = {.position = {x, 0, z}, .id = id, .size = {size, size, size}};
    store_rotation(object.rotation, (vec3s){{0.28F, 0.96F, 0}}, 1.3F * (float)id);
    store_color(object.tint, COLORS[id % COUNT_OF(COLORS)]);
    gesso_draw(pass, meshes[kind], GESSO_BYTES(object));

    picking_draw tile = {
        .rotation = {0, 0, 0, 1},
        .position = {x, -0.8F, z},
        .id = id,
        .size = {0.9F, 0.08F, 0.9F},
        .glow = id == picked ? 0.6F : 0,
    };
    store_color(tile.tint, id == picked ? 0xFFE9A8 : 0x39415A);
    gesso_draw(pass, meshes[SHAPE_CUBE], GESSO_BYTES(tile));
}

static void draw_board(gesso_pass pass, gesso_pipeline pipeline, const sample_view *view) {
    gesso_pipeline_activate(pass, pipeline);
    gesso_uniforms_set(pass, PICKING_CAMERA, GESSO_BYTES(view->camera));
    for (int i = 0; i < OBJECTS; i++) {
        div_t at = div(i, SIDE);
        draw_object(pass, (uint32_t)i + 1, (float)(2 * at.rem + 1 - SIDE),
                    (float)(2 * at.quot + 1 - SIDE));
    }
}

/* Draws the one pixel at (x, y), by moving the viewport so that it falls on the target. */
static void request_pick(const sample_view *view, float x, float y) {
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0].texture = id_target,
        .depth = {.texture = id_depth, .store = GESSO_STORE_DISCARD},
        .label = "pick",
    });
    gesso_viewport_set(pass, (gesso_viewport){.x = -(int32_t)x,
                                              .y = -(int32_t)y,
                                              .width = (int32_t)view->width,
                                              .height = (int32_t)view->height});
    draw_board(pass, numbered, view);
    gesso_pass_end(pass);
    pending = gesso_texture_request(id_target, (gesso_region){0});
    asked_x = x;
    asked_y = y;
}

/* Returns whether another object is now picked. */
static bool take_pick(void) {
    uint32_t id = NOTHING;
    gesso_readback_take(pending, GESSO_OUTPUT(id));
    pending = (gesso_readback){0};
    bool changed = id != NOTHING && id != picked;
    picked = changed ? id : picked;
    return changed;
}

static void update(sample_context *context) {
    const sample_view *board = &context->views[0];
    float width = (float)board->width;
    float height = (float)board->height;
    if (!context->interactive) { /* there is no pointer, so take the middle and wait */
        request_pick(board, width / 2, height / 2);
        take_pick();
        return;
    }

    if (pending.id && gesso_readback_ready(pending) && take_pick()) {
        gesso_window_request_redraw(context->views[0].window);
        gesso_window_request_redraw(context->views[1].window);
    }
    gesso_mouse mouse = gesso_window_mouse(board->window);
    bool over = mouse.inside && mouse.x >= 0 && mouse.y >= 0 && mouse.x < width && mouse.y < height;
    if (!pending.id && over && !mouse.held && (mouse.x != asked_x || mouse.y != asked_y)) {
        request_pick(board, mouse.x, mouse.y);
    }
    context->waiting = pending.id != 0;
}

static void draw_inspector(gesso_pass pass, const sample_view *view) {
    float size = fmaxf((float)view->height / 22, 11);
    gesso_canvas_begin(caption, &(gesso_canvas_view){.width = view->width, .height = view->height});
    gesso_canvas_translate(caption, (float)view->width / 2, (float)view->height * 0.8F);
    gesso_canvas_align(caption, 0.5F, 0);
    if (picked == NOTHING) {
        gesso_canvas_text(caption, 0, 0, size, GESSO_WHITE, "Point at an object");
    } else {
        static const orbit CLOSE = {.target = {0, -0.3F, 0},
                                    .distance = 8,
                                    .yaw = 0.6F,
                                    .pitch = 0.4F,
                                    .field_of_view = 0.65F};
        camera_block camera = orbit_block(&CLOSE, view->width, view->height, 0);
        gesso_pipeline_activate(pass, lit);
        gesso_uniforms_set(pass, PICKING_CAMERA, GESSO_BYTES(camera));
        draw_object(pass, picked, 0, 0);
        gesso_canvas_printf(caption, 0, 0, size, GESSO_WHITE, "%u: %s", picked,
                            shape_name(shape_of(picked)));
    }
    gesso_canvas_draw(caption, pass);
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    gesso_pass pass;
    if (view->index == 0) {
        pass = begin_multisampled(view, (gesso_color){0.008F, 0.01F, 0.022F, 1});
        draw_board(pass, lit, view);
    } else {
        pass = begin_multisampled(view, (gesso_color){0.018F, 0.022F, 0.045F, 1});
        draw_inspector(pass, view);
    }
    gesso_pass_end(pass);
}

static void stop(void) {
    gesso_canvas_destroy(caption);
}

REGISTER_SAMPLE(picking, .summary = "two windows redrawn on demand, and a readback that is polled",
                .on_demand = true, .second_view = "inspector",
                .camera = {.distance = 23.5F, .yaw = 0.6F, .pitch = 0.75F, .field_of_view = 0.55F},
                .start = start, .update = update, .draw = draw, .stop = stop);
