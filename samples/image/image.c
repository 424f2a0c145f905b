/* A picture file as a texture. Under --out it comes back with the values that it was stored with.
 */
#include "shell/drawing.h"
#include "shell/picture.h"

#include "image.glsl.h"

#include <stdlib.h>

static gesso_texture texture;
static gesso_sampler sampler;
static gesso_pipeline pipeline;
static image_draw placement;

static void start(sample_context *context) {
    picture file;
    if (!picture_read(&file, context->file)) {
        return;
    }
    /* A window filters in linear light. An exact copy converts nothing. */
    bool exact = !context->interactive;
    gesso_format format = exact ? GESSO_FORMAT_RGBA8 : GESSO_FORMAT_RGBA8_SRGB;
    gesso_filter filter = exact ? GESSO_FILTER_NEAREST : GESSO_FILTER_LINEAR;

    texture = gesso_texture_create(&(gesso_texture_desc){
        .format = format,
        .width = file.width,
        .height = file.height,
        .mips = exact ? 1 : GESSO_MIPS_ALL,
        .data = {file.pixels, gesso_format_size(format, file.width, file.height, 1)},
        .label = context->file,
    });
    free(file.pixels);
    sampler = gesso_sampler_create(&(gesso_sampler_desc){
        .min_filter = filter,
        .mag_filter = filter,
        .wrap_u = GESSO_WRAP_CLAMP,
        .wrap_v = GESSO_WRAP_CLAMP,
    });
    pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(exact ? image_shader_exact : image_shader),
    });

    bool sideways = file.orientation > 4;
    context->width = sideways ? file.height : file.width;
    context->height = sideways ? file.width : file.height;
    context->format = format;
    placement = (image_draw){
        .upright_size = {(float)context->width, (float)context->height},
        .orientation = file.orientation,
    };
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    placement.view_size[0] = (float)view->width;
    placement.view_size[1] = (float)view->height;

    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .load = GESSO_LOAD_DISCARD},
    });
    gesso_pipeline_activate(pass, pipeline);
    gesso_texture_activate(pass, IMAGE_PICTURE, texture, sampler);
    draw_screen(pass, GESSO_BYTES(placement));
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(image, .summary = "shows FILE, a PNG or JPEG picture", .takes_file = true,
                .on_demand = true, .start = start, .draw = draw);
