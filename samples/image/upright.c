#include "image/upright.h"

#include "shell/drawing.h"

#include "image_upright.glsl.h"

#include <math.h>
#include <string.h>

static bool is_signed(const gesso_format_info *info) {
    return info->type == GESSO_TYPE_SNORM || info->type == GESSO_TYPE_SINT;
}

/* What a sampled channel is at most. Integer formats have one, two or four channels of one size. */
static float largest_value(const gesso_format_info *info) {
    if (info->type != GESSO_TYPE_UINT && info->type != GESSO_TYPE_SINT) {
        return 1;
    }
    uint32_t count = info->channels == GESSO_CHANNEL_RGBA ? 4 : info->channels / 2 + 1;
    return ldexpf(1, (int)(8 * info->block_bytes / count) - is_signed(info)) - 1;
}

static void mix_channels(image_upright_draw *values, const gesso_image *image) {
    static const char CHANNELS[] = "rgba";
    const gesso_format_info *info = gesso_format_describe(image->format);
    bool grey = info->channels == GESSO_CHANNEL_R && strcmp(image->swizzle, CHANNELS) == 0;
    const char *swizzle = grey ? "rrr1" : image->swizzle;
    float middle = is_signed(info) ? 0.5F : 0;
    for (size_t i = 0; i < 4; i++) {
        const char *letter = strchr(CHANNELS, swizzle[i]);
        size_t source = letter ? (size_t)(letter - CHANNELS) : 0;
        bool present = letter && info->channels & 1U << source;
        bool one = swizzle[i] == '1' || (swizzle[i] == 'a' && !present);
        values->mixing[4 * source + i] = present ? (1 - middle) / largest_value(info) : 0;
        values->offset[i] = one ? 1 : middle;
    }
    values->unit_normal = swizzle[2] == 'z';
    values->premultiplied = image->premultiplied;
}

static gesso_bytes shader_for(gesso_format_type type) {
    if (type == GESSO_TYPE_UINT) {
        return image_upright_shader_unsigned_integers;
    }
    return type == GESSO_TYPE_SINT ? image_upright_shader_signed_integers : image_upright_shader;
}

void draw_upright(const gesso_image *image, gesso_texture stored, gesso_texture target) {
    gesso_texture_info shape = gesso_texture_describe(target);
    gesso_format_type type = gesso_format_describe(image->format)->type;
    image_upright_draw values = {
        .first = {image->right_to_left ? (int32_t)shape.width - 1 : 0,
                  image->bottom_up ? (int32_t)shape.height - 1 : 0},
        .stride = {image->right_to_left ? -1 : 1, image->bottom_up ? -1 : 1},
        /* An sRGB target takes linear light, which floats are already. */
        .decode_srgb = gesso_format_describe(shape.format)->srgb && type != GESSO_TYPE_FLOAT,
    };
    mix_channels(&values, image);

    gesso_pipeline pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(shader_for(type)),
    });
    gesso_sampler nearest = gesso_sampler_create(&(gesso_sampler_desc){
        .min_filter = GESSO_FILTER_NEAREST,
        .mag_filter = GESSO_FILTER_NEAREST,
        .mip_filter = GESSO_FILTER_NEAREST,
    });
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = target, .load = GESSO_LOAD_DISCARD},
    });
    gesso_pipeline_activate(pass, pipeline);
    gesso_texture_activate(pass, IMAGE_UPRIGHT_STORED, stored, nearest);
    draw_screen(pass, GESSO_BYTES(values));
    gesso_pass_end(pass);
}
