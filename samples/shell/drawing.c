#include "shell/drawing.h"

#include "text.glsl.h"

#include <stb_easy_font.h>
#include <stdio.h>

enum { SAMPLE_COUNT = 4, MAX_QUADS = 1024, MAX_TEXT = 128 };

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

gesso_pass begin_multisampled(const sample_view *view, gesso_color clear) {
    static gesso_texture colors[SAMPLE_MAX_VIEWS];
    static gesso_texture depths[SAMPLE_MAX_VIEWS];

    bool multisampled = gesso_format_query(GESSO_FORMAT_RGBA8_SRGB).sample_counts &
                        gesso_format_query(GESSO_FORMAT_DEPTH32F).sample_counts & SAMPLE_COUNT;
    gesso_color_attachment color = {.texture = view->color, .clear = clear};
    gesso_texture_desc desc = {
        .format = GESSO_FORMAT_RGBA8_SRGB,
        .width = view->width,
        .height = view->height,
        .samples = multisampled ? SAMPLE_COUNT : 1,
        .label = "multisampled colour",
    };
    if (multisampled) {
        fit_target(&colors[view->index], &desc);
        color.texture = colors[view->index];
        color.resolve.texture = view->color;
    }
    desc.format = GESSO_FORMAT_DEPTH32F;
    desc.label = "scene depth";
    fit_target(&depths[view->index], &desc);

    return gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = color,
        .depth.texture = depths[view->index],
        .label = "scene",
    });
}

void draw_screen(gesso_pass pass, gesso_bytes data) {
    gesso_draw_with(pass, &(gesso_draw_desc){.count = GESSO_SET(3), .data = data});
}

/* A mesh with stb_easy_font's vertex layout, and indices that make triangles of its quads. */
static gesso_mesh create_text_mesh(void) {
    static const uint16_t QUAD[6] = {0, 1, 2, 0, 2, 3};
    static uint16_t indices[MAX_QUADS * 6];
    for (int i = 0; i < MAX_QUADS * 6; i++) {
        indices[i] = (uint16_t)(i / 6 * 4 + QUAD[i % 6]);
    }
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout = {.attributes[0].format = GESSO_VERTEX_FLOAT2, .streams[0].stride = 16},
        .indices = GESSO_BYTES(indices),
        .label = "text",
    });
}

void draw_text(gesso_pass pass, const sample_view *view, int x, int y, int scale,
               const char *text) {
    static gesso_pipeline pipeline;
    static gesso_mesh mesh;
    static float quads[MAX_QUADS][4][4];
    if (!pipeline.id) {
        pipeline = gesso_pipeline_create(
            &(gesso_pipeline_desc){.shader = gesso_shader_create(text_shader)});
        mesh = create_text_mesh();
    }

    char line[MAX_TEXT];
    snprintf(line, sizeof line, "%s", text);
    size_t count = (size_t)stb_easy_font_print(0, 0, line, NULL, quads, sizeof quads);
    int left = x - stb_easy_font_width(line) * scale / 2;
    text_draw draw = {
        .origin = {(float)left, (float)y},
        .view_size = {(float)view->width, (float)view->height},
        .scale = (float)scale,
    };
    gesso_pipeline_activate(pass, pipeline);
    gesso_draw_with(pass, &(gesso_draw_desc){
                              .geometry.mesh = mesh,
                              .geometry.streams[0] =
                                  gesso_transient((gesso_bytes){quads, count * sizeof quads[0]}),
                              .count = GESSO_SET((uint32_t)count * 6),
                              .data = GESSO_BYTES(draw),
                          });
}
