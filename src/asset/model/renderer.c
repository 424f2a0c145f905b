/* The calls that draw, and the state that a whole call shares. */
#include "asset/model/renderer.h"

#include "asset/model/maths.h"

#include "gso_backdrop.glsl.h"

#include <string.h>

bool gso_check_view(const gesso_model_view *view, double inverse[16], const char *call) {
    if (!view || !gso_matrix_invert(view->view_projection, inverse)) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "%s",
                     view ? "view_projection has no inverse" : "the view is NULL");
        return false;
    }
    return gso_check_lights(view, call);
}

/* A view that does not mirror has right, up and the way to the viewer as right-handed axes. */
static bool view_mirrors(const gesso_model_view *view) {
    const float *matrix = view->view_projection;
    float sign = view->reversed_depth ? -1 : 1;
    float axes[16];
    memcpy(axes, matrix, sizeof axes);
    for (int i = 0; i < 12; i += 4) {
        axes[i + 2] = gso_matrix_has_perspective(matrix) ? -matrix[i + 3] : -sign * matrix[i + 2];
    }
    return gso_matrix_mirrors(axes);
}

/*
 * The eye is the one point whose clip x, y and w are all 0. Without perspective it is infinitely
 * far away, and only its direction is left.
 */
static gso_surface_view view_block(const gesso_model_view *view, const double inverse[16]) {
    gso_surface_view block = {
        .exposure = gso_float_or(view->exposure, 1),
        .environment_intensity = gso_float_or(view->environment_intensity, 1),
        .keep_hdr = view->keep_hdr,
    };
    memcpy(block.view_projection, view->view_projection, sizeof block.view_projection);
    const double *eye = inverse + 8;
    bool perspective = gso_matrix_has_perspective(view->view_projection);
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

static void draw_background(gso_drawing *drawing, const double inverse[16]) {
    const gso_surface_view *block = &drawing->block;
    gso_backdrop_draw draw = {.depth = drawing->view->reversed_depth ? 0 : 1};
    for (int axis = 0; axis < 3; axis++) {
        double origin = block->origin[axis];
        float spread = block->toward[3];
        draw.right[axis] = spread * (float)(inverse[axis] - origin * inverse[3]);
        draw.up[axis] = spread * (float)(inverse[4 + axis] - origin * inverse[7]);
        draw.ahead[axis] =
            spread * (float)(inverse[12 + axis] - origin * inverse[15]) - block->toward[axis];
    }
    gso_activate_model_pipeline(drawing, GSO_SHADING_BACKDROP);
    gesso_draw_with(drawing->pass,
                    &(gesso_draw_desc){.count = GESSO_SET(3), .data = GESSO_BYTES(draw)});
}

static bool bind_shared(const gso_drawing *drawing) {
    gesso_model_renderer *renderer = drawing->renderer;
    gesso_texture own = drawing->view->environment;
    gesso_texture environment = own.id ? own : renderer->studio;
    if (!environment.id) {
        return gesso_report(GESSO_ERROR_ARGUMENT, drawing->call,
                            "the view has no environment, but the renderer has own_environment");
    }
    gesso_pass pass = drawing->pass;
    gesso_uniforms_set(pass, GSO_SURFACE_VIEW, GESSO_BYTES(drawing->block));
    gesso_texture_activate(pass, GSO_SURFACE_ENVIRONMENT, environment, GESSO_DEFAULT_SAMPLER);
    for (uint32_t kind = 0; kind <= GESSO_MAP_EMISSIVE; kind++) {
        gesso_texture_activate(pass, kind, renderer->white, GESSO_DEFAULT_SAMPLER);
    }
    return true;
}

bool gesso_model_renderer_draw(gesso_model_renderer *renderer, gesso_pass pass,
                               const gesso_model_view *view, const gesso_model_instance *instances,
                               size_t count) {
    double inverse[16];
    if (!gso_check_view(view, inverse, __func__)) {
        return false;
    }
    gso_drawing drawing = {
        .call = __func__,
        .renderer = renderer,
        .pass = pass,
        .view = view,
        .instances = instances,
        .instance_count = count,
        .block = view_block(view, inverse),
        .sights[0] = {view->view_projection, gso_frustum_of(view->view_projection)},
        .sight_count = 1,
        .mirrors = view_mirrors(view),
    };
    bool drawn = gso_open_workspace(&drawing) && gso_gather_items(&drawing) &&
                 bind_shared(&drawing) &&
                 gso_draw_items(&drawing, drawing.order, drawing.opaque_count);
    if (drawn && view->background) {
        draw_background(&drawing, inverse);
    }
    drawn = drawn && gso_draw_items(&drawing, drawing.order + drawing.opaque_count,
                                    drawing.count - drawing.opaque_count);
    gso_close_workspace(&drawing);
    return drawn;
}

static bool cast_into(gso_drawing *drawing, uint32_t sight, const gesso_cascade *cascade) {
    memcpy(drawing->block.view_projection, cascade->view_projection,
           sizeof cascade->view_projection);
    size_t count;
    const gso_rank *ranks = gso_items_in_sight(drawing, sight, &count);
    gesso_viewport_set(drawing->pass, cascade->viewport);
    gesso_uniforms_set(drawing->pass, GSO_SURFACE_VIEW, GESSO_BYTES(drawing->block));
    gesso_texture_activate(drawing->pass, GESSO_MAP_COLOR, drawing->renderer->white,
                           GESSO_DEFAULT_SAMPLER);
    return gso_draw_items(drawing, ranks, count);
}

bool gesso_model_renderer_cast(gesso_model_renderer *renderer, gesso_pass pass,
                               const gesso_shadows *shadows, const gesso_model_instance *instances,
                               size_t count) {
    if (!gso_check_shadows(shadows, __func__)) {
        return false;
    }
    gso_drawing drawing = {.call = __func__,
                           .renderer = renderer,
                           .pass = pass,
                           .instances = instances,
                           .instance_count = count};
    const gesso_shadows_info *info = gesso_shadows_describe(shadows);
    for (uint32_t i = 0; i < info->cascade_count; i++) {
        const float *matrix = info->cascades[i].view_projection;
        drawing.sights[drawing.sight_count++] = (gso_sight){matrix, gso_frustum_of(matrix)};
        gso_frustum_open_low_depth(&drawing.sights[i].frustum);
    }
    bool drawn = gso_open_workspace(&drawing) && gso_gather_items(&drawing);
    for (uint32_t i = 0; drawn && i < info->cascade_count; i++) {
        drawn = cast_into(&drawing, i, &info->cascades[i]);
    }
    gso_close_workspace(&drawing);
    return drawn;
}
