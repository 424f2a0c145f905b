/* The renderer's resources, and the state that a whole call shares. */
#include "asset/model/renderer.h"

#include "asset/model/maths.h"

#include "gso_backdrop.glsl.h"
#include "gso_surface.glsl.h"

#include <gesso/memory.h>
#include <math.h>
#include <string.h>

gesso_model_renderer *gesso_model_renderer_create(void) {
    static const uint8_t WHITE[4] = {255, 255, 255, 255};
    gesso_model_renderer *renderer = gesso_allocate(1, sizeof *renderer);
    if (!renderer) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory");
        return NULL;
    }
    renderer->white = gesso_texture_create(&(gesso_texture_desc){
        .width = 1, .height = 1, .data = GESSO_BYTES(WHITE), .label = "no map"});
    if (renderer->white.id && gesso_get_caps()->vertex_storage) {
        return renderer;
    }
    if (renderer->white.id) {
        gesso_report(GESSO_ERROR_UNSUPPORTED, __func__,
                     "this device's vertex shaders cannot read storage buffers");
    }
    gesso_model_renderer_destroy(renderer);
    return NULL;
}

void gesso_model_renderer_destroy(gesso_model_renderer *renderer) {
    if (!renderer) {
        return;
    }
    for (int i = 0; i < GSO_PIPELINE_COUNT; i++) {
        gesso_pipeline_destroy((gesso_pipeline){renderer->pipelines[i]});
    }
    for (int i = 0; i < GSO_VARIANT_COUNT; i++) {
        gesso_shader_destroy((gesso_shader){renderer->shaders[i]});
    }
    gesso_texture_destroy((gesso_texture){renderer->studio});
    gesso_texture_destroy(renderer->white);
    gesso_free(renderer);
}

/* Threads that need the same thing at once each make it. This gives those after the first theirs
 * back. */
static uint64_t keep_first(_Atomic uint64_t *kept, uint64_t made) {
    uint64_t none = 0;
    return atomic_compare_exchange_strong(kept, &none, made) ? 0 : made;
}

static gesso_shader shader_for(gesso_model_renderer *renderer, gso_variant variant) {
    static const gesso_bytes *const COMPILED[GSO_VARIANT_COUNT] = {
        [GSO_VARIANT_PLAIN] = &gso_surface_shader,
        [GSO_VARIANT_MAPPED] = &gso_surface_shader_mapped,
        [GSO_VARIANT_CUTOUT] = &gso_surface_shader_cutout,
        [GSO_VARIANT_DEFORMED] = &gso_surface_shader_deformed,
        [GSO_VARIANT_DEFORMED_CUTOUT] = &gso_surface_shader_deformed_cutout,
        [GSO_VARIANT_BACKDROP] = &gso_backdrop_shader,
    };
    _Atomic uint64_t *kept = &renderer->shaders[variant];
    if (!*kept) {
        gesso_shader_destroy(
            (gesso_shader){keep_first(kept, gesso_shader_create(*COMPILED[variant]).id)});
    }
    return (gesso_shader){*kept};
}

static gesso_pipeline create_pipeline(gesso_model_renderer *renderer, uint32_t number) {
    gesso_pipeline_desc desc = {
        .shader = shader_for(renderer, (gso_variant)(number / GSO_PIPELINE_VARIANT)),
        .topology = number & GSO_PIPELINE_LINES ? GESSO_LINES : GESSO_TRIANGLES,
        .cull = number & GSO_PIPELINE_CULLS ? GESSO_CULL_BACK : GESSO_CULL_NONE,
        .clockwise = number & GSO_PIPELINE_CLOCKWISE,
        .depth.test = number & GSO_PIPELINE_REVERSED ? GESSO_GREATER_EQUAL : GESSO_LESS_EQUAL,
        .depth.write = !(number & GSO_PIPELINE_BLENDS),
    };
    if (number & GSO_PIPELINE_POINTS) {
        desc.topology = GESSO_POINTS;
    }
    if (number & GSO_PIPELINE_BLENDS) {
        desc.color[0].blend = (gesso_blend)GESSO_BLEND_PREMULTIPLIED;
    }
    return desc.shader.id ? gesso_pipeline_create(&desc) : (gesso_pipeline){0};
}

bool gso_activate_model_pipeline(const gso_drawing *drawing, uint32_t number) {
    number |= drawing->view->reversed_depth ? GSO_PIPELINE_REVERSED : 0U;
    _Atomic uint64_t *kept = &drawing->renderer->pipelines[number];
    if (!*kept) {
        gesso_pipeline made = create_pipeline(drawing->renderer, number);
        gesso_pipeline_destroy((gesso_pipeline){keep_first(kept, made.id)});
    }
    gesso_pipeline pipeline = {*kept};
    if (pipeline.id) {
        gesso_pipeline_activate(drawing->pass, pipeline);
    }
    return pipeline.id != 0;
}

/*
 * The eye is the one point whose clip x, y and w are all 0. Without perspective it is infinitely
 * far away, and only its direction is left.
 */
static gso_surface_view view_block(const gesso_model_view *view, const double inverse[16]) {
    bool exposed = view->exposure.set || view->exposure.value != 0;
    gso_surface_view block = {
        .exposure = exposed ? view->exposure.value : 1,
        .keep_hdr = view->keep_hdr,
    };
    memcpy(block.view_projection, view->view_projection, sizeof block.view_projection);
    const float *matrix = view->view_projection;
    const double *eye = inverse + 8;
    bool perspective = matrix[3] != 0 || matrix[7] != 0 || matrix[11] != 0;
    for (int axis = 0; axis < 3; axis++) {
        if (perspective) {
            block.origin[axis] = (float)(eye[axis] / eye[3]);
        } else {
            block.toward[axis] = (float)(view->reversed_depth ? eye[axis] : -eye[axis]);
        }
    }
    block.toward[3] = perspective;
    return block;
}

static bool draw_background(const gso_drawing *drawing, const gso_surface_view *block,
                            const double inverse[16]) {
    gso_backdrop_draw draw = {.depth = drawing->view->reversed_depth ? 0 : 1};
    for (int axis = 0; axis < 3; axis++) {
        double origin = block->origin[axis];
        float spread = block->toward[3];
        draw.right[axis] = spread * (float)(inverse[axis] - origin * inverse[3]);
        draw.up[axis] = spread * (float)(inverse[4 + axis] - origin * inverse[7]);
        draw.ahead[axis] =
            spread * (float)(inverse[12 + axis] - origin * inverse[15]) - block->toward[axis];
    }
    if (!gso_activate_model_pipeline(drawing, GSO_VARIANT_BACKDROP * GSO_PIPELINE_VARIANT)) {
        return false;
    }
    gesso_draw_with(drawing->pass,
                    &(gesso_draw_desc){.count = GESSO_SET(3), .data = GESSO_BYTES(draw)});
    return true;
}

static bool bind_shared(const gso_drawing *drawing, const gso_surface_view *block) {
    gesso_model_renderer *renderer = drawing->renderer;
    gesso_texture environment = drawing->view->environment;
    if (!environment.id && !renderer->studio) {
        gesso_texture made = gesso_environment_create(NULL);
        gesso_texture_destroy((gesso_texture){keep_first(&renderer->studio, made.id)});
    }
    environment.id = environment.id ? environment.id : renderer->studio;
    if (!environment.id) {
        return false;
    }
    gesso_pass pass = drawing->pass;
    /* A shader that can read the rows needs them bound, whether or not it does. */
    gso_append_rows(pass, (float[4]){0}, 1);
    gesso_uniforms_set(pass, GSO_SURFACE_VIEW, GESSO_BYTES(*block));
    gesso_texture_activate(pass, GSO_SURFACE_ENVIRONMENT, environment, GESSO_DEFAULT_SAMPLER);
    for (uint32_t kind = 0; kind < GSO_DRAWN_MAPS; kind++) {
        gesso_texture_activate(pass, kind, renderer->white, GESSO_DEFAULT_SAMPLER);
    }
    return true;
}

bool gesso_model_renderer_draw(gesso_model_renderer *renderer, gesso_pass pass,
                               const gesso_model_view *view, const gesso_model_instance *instances,
                               size_t count) {
    if (!renderer || !view || (!instances && count > 0)) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__,
                            "the renderer, the view or the instances are NULL");
    }
    double inverse[16];
    if (!gso_matrix_invert(view->view_projection, inverse)) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "view_projection has no inverse");
    }
    gso_surface_view block = view_block(view, inverse);
    gso_drawing drawing = {.renderer = renderer, .pass = pass, .view = view};
    bool drawn = gso_gather_items(&drawing, instances, count) && bind_shared(&drawing, &block) &&
                 gso_draw_items(&drawing, 0, drawing.opaque_count) &&
                 (!view->background || draw_background(&drawing, &block, inverse)) &&
                 gso_draw_items(&drawing, drawing.opaque_count, drawing.count);
    gesso_free(drawing.items);
    return drawn;
}
