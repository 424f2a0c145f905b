/*
 * A canvas's objects on the device, and its draws. Quads are transient, and the indices and the
 * atlas keep copies, so nothing is lost with a device.
 */
#include "canvas/canvas.h"

#include "gso_canvas.glsl.h"

enum { QUAD_INDICES = 6 };

static gesso_mesh create_layout(gesso_vertex_format tint) {
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout.attributes = {{.format = GESSO_VERTEX_FLOAT4}, {.format = tint}},
        .label = "canvas",
    });
}

gesso_canvas *gesso_canvas_create(void) {
    gesso_canvas *canvas = gesso_allocate(1, sizeof *canvas);
    if (!canvas) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory for a canvas");
        return NULL;
    }
    canvas->plain_layout = create_layout(0);
    if (canvas->plain_layout.id) {
        canvas->tinted_layout = create_layout(GESSO_VERTEX_HALF4);
    }
    if (canvas->tinted_layout.id) {
        canvas->sampler = gesso_sampler_create(&(gesso_sampler_desc){
            .wrap_u = GESSO_WRAP_CLAMP, .wrap_v = GESSO_WRAP_CLAMP, .label = "canvas"});
    }
    if (!canvas->sampler.id) {
        gesso_canvas_destroy(canvas);
        return NULL;
    }
    return canvas;
}

void gesso_canvas_destroy(gesso_canvas *canvas) {
    if (!canvas) {
        return;
    }
    for (int shading = 0; shading < GSO_SHADING_COUNT; shading++) {
        for (int test = 0; test < GESSO_COMPARE_COUNT; test++) {
            gesso_pipeline_destroy(canvas->pipelines[shading][test]);
        }
    }
    gesso_sampler_destroy(canvas->sampler);
    gesso_mesh_destroy(canvas->plain_layout);
    gesso_mesh_destroy(canvas->tinted_layout);
    gesso_buffer_destroy(canvas->indices);
    gso_atlas_clear(&canvas->atlas);
    gesso_free(canvas->quads);
    gesso_free(canvas->batches);
    gesso_free(canvas);
}

static gesso_pipeline pipeline_for(gesso_canvas *canvas, gso_shading shading) {
    gesso_compare test = shading == GSO_SHADING_WORLD ? canvas->view.depth_test : 0;
    gesso_pipeline *pipeline = &canvas->pipelines[shading][test];
    if (pipeline->id) {
        return *pipeline;
    }
    const gesso_bytes code[] = {gso_canvas_shader_plain, gso_canvas_shader, gso_canvas_shader_ink,
                                gso_canvas_shader_world};
    gesso_shader shader = gesso_shader_create(code[shading]);
    if (shader.id) {
        *pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
            .shader = shader,
            .color[0].blend = GESSO_BLEND_PREMULTIPLIED,
            .depth.test = test,
            .label = "canvas",
        });
        gesso_shader_destroy(shader);
    }
    return *pipeline;
}

static void set_clip(const gesso_canvas_view *view, gesso_pass pass, gesso_rect clip) {
    gesso_scissor_set(pass,
                      (gesso_rect){view->x + clip.x, view->y + clip.y, clip.width, clip.height});
}

static bool index_quads(gesso_canvas *canvas, size_t count) {
    static const uint32_t TRIANGLES[QUAD_INDICES] = {0, 2, 1, 1, 2, 3};
    if (count <= canvas->indexed_quads) {
        return true;
    }
    count = count > 2 * canvas->indexed_quads ? count : 2 * canvas->indexed_quads;
    uint32_t *indices = gesso_allocate(count, sizeof TRIANGLES);
    if (!indices) {
        return gesso_report(GESSO_ERROR_MEMORY, "gesso_canvas_draw", "out of memory for indices");
    }
    for (size_t i = 0; i < count * QUAD_INDICES; i++) {
        indices[i] = (uint32_t)(i / QUAD_INDICES * 4) + TRIANGLES[i % QUAD_INDICES];
    }
    gesso_buffer longer =
        gesso_buffer_create(&(gesso_buffer_desc){.data = {indices, count * sizeof TRIANGLES},
                                                 .usage = GESSO_BUFFER_INDEX,
                                                 .label = "canvas",
                                                 .keep_copy = true});
    gesso_free(indices);
    if (longer.id) {
        gesso_buffer_destroy(canvas->indices);
        canvas->indices = longer;
        canvas->indexed_quads = count;
    }
    return longer.id != 0;
}

static bool send_quads(gesso_canvas *canvas, const gso_batch *batch, size_t bytes,
                       gesso_geometry *geometry) {
    bool plain = batch->shading == GSO_SHADING_PLAIN;
    size_t count = bytes / (plain ? sizeof(gso_quad) : sizeof(gso_tinted_quad));
    if (!index_quads(canvas, count)) {
        return false;
    }
    *geometry = (gesso_geometry){
        .mesh = plain ? canvas->plain_layout : canvas->tinted_layout,
        .streams[0] = gesso_transient((gesso_bytes){canvas->quads + batch->start, bytes}),
        .indices = {.buffer = canvas->indices,
                    .length = GESSO_SET(count * QUAD_INDICES * sizeof(uint32_t))},
        .index_type = GESSO_INDEX_UINT32,
    };
    return geometry->streams[0].buffer.id != 0;
}

/* As a corner would hold it, so that a sprite looks the same in a batch of either kind. */
static void round_tint(gesso_color color, float tint[4]) {
    uint64_t halves = gso_halves_of(color);
    for (int i = 0; i < 4; i++) {
        uint32_t bits = (uint32_t)(halves >> 16 * i & 0xFFFF) << 13;
        memcpy(&tint[i], &bits, sizeof bits);
        tint[i] /= GSO_TO_HALF;
    }
}

static bool draw_batch(gesso_canvas *canvas, gesso_pass pass, const gso_batch *batch, size_t end) {
    gesso_pipeline pipeline = pipeline_for(canvas, batch->shading);
    if (!pipeline.id) {
        return false;
    }
    gso_canvas_draw data = {
        .pixel = {2 / (float)canvas->view.width, -2 / (float)canvas->view.height},
        .texel = {1, 1},
        .straight = batch->blend == GESSO_SPRITE_PREMULTIPLIED ? 0 : 1,
        .covers = batch->blend == GESSO_SPRITE_ADDITIVE ? 0 : 1,
    };
    gesso_texture texture = batch->texture;
    if (batch->shading <= GSO_SHADING_SPRITE) {
        /* Binding a stale texture would leave the last one bound, so it is found out here. */
        if (gesso_texture_describe(texture).width == 0) {
            return false;
        }
        data.texel[0] /= batch->size.x;
        data.texel[1] /= batch->size.y;
        round_tint(batch->tint, data.tint);
    } else if (gso_atlas_send(&canvas->atlas, pass)) {
        texture = canvas->atlas.texture;
    } else {
        return false;
    }
    gesso_draw_desc draw = {.data = GESSO_BYTES(data)};
    if (!send_quads(canvas, batch, end - batch->start, &draw.geometry)) {
        return false;
    }
    gesso_pipeline_activate(pass, pipeline);
    /* If the sprite's own sampler is stale, it is still drawn with the right texture. */
    gesso_texture_activate(pass, GSO_CANVAS_IMAGE, texture, canvas->sampler);
    if (batch->sampler.id) {
        gesso_texture_activate(pass, GSO_CANVAS_IMAGE, texture, batch->sampler);
    }
    set_clip(&canvas->view, pass, batch->clip);
    gesso_pass_group_begin(pass, "canvas"); /* it keeps its place even in a pass of any order */
    gesso_draw_with(pass, &draw);
    gesso_pass_group_end(pass);
    return true;
}

bool gesso_canvas_draw(gesso_canvas *canvas, gesso_pass pass) {
    if (!gso_canvas_given(__func__, "canvas", canvas)) {
        return false;
    }
    const gesso_canvas_view *view = &canvas->view;
    gesso_rect whole = {.width = (int32_t)view->width, .height = (int32_t)view->height};
    if (canvas->quad_bytes == 0 || whole.width == 0 || whole.height == 0) {
        return true;
    }
    const gesso_viewport viewport = {
        .x = view->x, .y = view->y, .width = whole.width, .height = whole.height};
    if (!gesso_viewport_set(pass, viewport)) {
        return false;
    }
    bool drawn = true;
    for (size_t i = 0; i < canvas->batch_count; i++) {
        const gso_batch *batch = &canvas->batches[i];
        size_t end = i + 1 < canvas->batch_count ? batch[1].start : canvas->quad_bytes;
        if (end > batch->start && batch->clip.width > 0 && batch->clip.height > 0) {
            drawn &= draw_batch(canvas, pass, batch, end);
        }
    }
    set_clip(view, pass, whole);
    return drawn;
}
