#include "shell/drawing.h"

enum { SAMPLE_COUNT = 4 };

bool fit_target(gesso_texture *target, const gesso_texture_desc *desc) {
    if (target->id) {
        gesso_texture_info info = gesso_texture_describe(*target);
        if (info.width == desc->width && info.height == desc->height) {
            return false;
        }
    }
    gesso_texture_destroy(*target);
    *target = gesso_texture_create(desc);
    return true;
}

uint32_t multisample_count(void) {
    uint32_t counts = gesso_format_query(GESSO_FORMAT_RGBA8_SRGB).sample_counts &
                      gesso_format_query(GESSO_FORMAT_DEPTH32F).sample_counts;
    return counts & SAMPLE_COUNT ? SAMPLE_COUNT : 1;
}

gesso_pass begin_multisampled(const sample_view *view, gesso_color clear) {
    static gesso_texture colors[SAMPLE_MAX_VIEWS];
    static gesso_texture depths[SAMPLE_MAX_VIEWS];

    gesso_color_attachment color = {.texture = view->color, .clear = clear};
    gesso_texture_desc desc = {
        .format = GESSO_FORMAT_RGBA8_SRGB,
        .width = view->width,
        .height = view->height,
        .samples = multisample_count(),
        .label = "multisampled colour",
    };
    if (desc.samples > 1) {
        fit_target(&colors[view->index], &desc);
        color.texture = colors[view->index];
        color.resolve.texture = view->color;
        color.store = GESSO_STORE_DISCARD; /* only the resolved picture is read */
    }
    desc.format = GESSO_FORMAT_DEPTH32F;
    desc.label = "scene depth";
    fit_target(&depths[view->index], &desc);

    return gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = color,
        .depth = {.texture = depths[view->index], .store = GESSO_STORE_DISCARD},
        .label = "scene",
    });
}

void draw_screen(gesso_pass pass, gesso_bytes data) {
    gesso_draw_with(pass, &(gesso_draw_desc){.count = GESSO_SET(3), .data = data});
}
