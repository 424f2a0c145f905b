/*
 * Under Wine's own Direct3D a pass cannot draw to some images. It draws to a stand-in, which is
 * copied from the image before and to it afterwards.
 */
#include "internal.h"

/*
 * Wine draws to a volume's first slice whichever a view names. And it hands OpenGL a layer of a
 * typeless array as a whole array, which cannot share a framebuffer with a plain image. While it
 * draws to one layer, it can also drop a view of another that the pass samples.
 */
static bool needs_stand_in(const gso_render_pass *pass, const gso_view *view) {
    const gso_texture *texture = view->texture;
    bool alone = pass->formats.color_count + (pass->depth.view != NULL) == 1;
    bool typeless = gso_dxgi_resource_format(view->format) != gso_dxgi_format(view->format);
    bool layered = texture->kind == GESSO_TEXTURE_3D || texture->layers > 1;
    bool color_layer = texture->layers > 1 && !gesso_format_describe(view->format)->depth;
    return texture->depth > 1 || color_layer || (!alone && typeless && layered);
}

static void copy(const gso_view *view, bool back) {
    gso_texture *stand_in = &view->api.stand_in->texture;
    gso_box all = gso_d3d11_level_box(stand_in, 0);
    gso_box image = all;
    image.level = view->range.first_level;
    image.z = view->range.first_layer;
    if (back) {
        gso_copy_api_texture(view->texture, &image, stand_in, &all);
    } else {
        gso_copy_api_texture(stand_in, &all, view->texture, &image);
    }
}

/* A stand-in lasts as long as its view. */
static bool replace(const gso_render_pass *pass, gso_view **place, bool keeps) {
    gso_view *view = *place;
    if (!view || !needs_stand_in(pass, view)) {
        return true;
    }
    if (!view->api.stand_in) {
        bool volume = view->texture->kind == GESSO_TEXTURE_3D;
        view->api.stand_in = gso_d3d11_create_target(volume ? GESSO_TEXTURE_3D : GESSO_TEXTURE_2D,
                                                     view->format, pass->width, pass->height);
    }
    if (!view->api.stand_in) {
        return false;
    }
    if (keeps) {
        copy(view, false);
    }
    *place = &view->api.stand_in->view;
    return true;
}

bool gso_d3d11_enter_stand_ins(gso_render_pass *pass) {
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        if (!replace(pass, &pass->color[i].view, pass->color[i].load == GESSO_LOAD_KEEP)) {
            return false;
        }
    }
    gso_depth_target *depth = &pass->depth;
    return replace(pass, &depth->view,
                   depth->load == GESSO_LOAD_KEEP || depth->stencil_load == GESSO_LOAD_KEEP);
}

static void leave(const gso_render_pass *pass, const gso_view *view, gesso_store store) {
    if (view && store == GESSO_STORE_KEEP && view->purpose == GSO_VIEW_ATTACHMENT &&
        needs_stand_in(pass, view)) {
        copy(view, true);
    }
}

void gso_d3d11_leave_stand_ins(const gso_render_pass *pass) {
    for (uint32_t i = 0; i < pass->formats.color_count; i++) {
        leave(pass, pass->color[i].view, pass->color[i].store);
    }
    leave(pass, pass->depth.view, pass->depth.store);
}
