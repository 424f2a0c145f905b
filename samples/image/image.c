/* One layer of a texture file. Under --out it comes back with the values that it was stored with.
 */
#include "image/upright.h"
#include "shell/drawing.h"

#include "image.glsl.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint32_t level, layer, face;
static const char *face_name;

static gesso_texture picture;
static gesso_sampler sampler;
static gesso_pipeline pipeline;

static bool check(void) {
    static const char *const NAMES[GESSO_CUBE_FACES][3] = {{"0", "+x", "+X"}, {"1", "-x", "-X"},
                                                           {"2", "+y", "+Y"}, {"3", "-y", "-Y"},
                                                           {"4", "+z", "+Z"}, {"5", "-z", "-Z"}};
    for (uint32_t i = 0; face_name && i < 3 * GESSO_CUBE_FACES; i++) {
        if (strcmp(face_name, NAMES[i / 3][i % 3]) == 0) {
            face = i / 3;
            return true;
        }
    }
    return !face_name ||
           gesso_report(GESSO_ERROR_ARGUMENT, "",
                        "--face is 0 to 5, or +x, -x, +y, -y, +z or -z, not '%s'", face_name);
}

static bool check_index(const char *file, const char *what, uint32_t index, uint32_t count) {
    return index < count ||
           gesso_report(GESSO_ERROR_RANGE, "", "'%s' has no %s %" PRIu32 "; the last is %" PRIu32,
                        file, what, index, count - 1);
}

static uint32_t at_level(uint32_t size) {
    return size >> level ? size >> level : 1;
}

/* The chosen level, layer and face as a 2D texture. Zero if there is none. */
static gesso_texture chosen_layer(const char *file, gesso_texture whole) {
    gesso_texture_info info = gesso_texture_describe(whole);
    bool cube = info.kind == GESSO_TEXTURE_CUBE || info.kind == GESSO_TEXTURE_CUBE_ARRAY;
    uint32_t faces = cube ? GESSO_CUBE_FACES : 1;
    if (!check_index(file, "level", level, info.mips) || !check_index(file, "face", face, faces) ||
        !check_index(file, "layer", layer,
                     info.kind == GESSO_TEXTURE_3D ? at_level(info.layers) : info.layers / faces)) {
        return (gesso_texture){0};
    }
    if (info.kind == GESSO_TEXTURE_2D) {
        return gesso_texture_view(&(gesso_view_desc){.texture = whole, .first_level = level});
    }
    gesso_texture flat = gesso_texture_create(&(gesso_texture_desc){
        .format = info.format, .width = at_level(info.width), .height = at_level(info.height)});
    gesso_texture_copy(&(gesso_copy_desc){.source = whole,
                                          .region = {.level = level, .layer = layer * faces + face},
                                          .target = flat});
    return flat;
}

/* OpenGL has some block formats for 2D textures alone, so a slice goes to the device by itself. */
static gesso_texture chosen_slice(const gesso_image *volume, const gesso_image_texture_desc *desc) {
    if (!check_index(desc->label, "level", level, volume->mips) ||
        !check_index(desc->label, "face", face, 1) ||
        !check_index(desc->label, "layer", layer, at_level(volume->layers))) {
        return (gesso_texture){0};
    }
    gesso_bytes texels = gesso_image_texels(volume, level, layer);
    return gesso_image_texture(&(gesso_image){.kind = GESSO_TEXTURE_2D,
                                              .format = volume->format,
                                              .width = at_level(volume->width),
                                              .height = at_level(volume->height),
                                              .layers = 1,
                                              .mips = 1,
                                              .data = (void *)texels.data,
                                              .size = texels.size},
                               desc);
}

static gesso_texture stored_texture(const char *file, const gesso_image *image) {
    /* Sampled as linear, an sRGB texture gives its stored values. */
    gesso_image_texture_desc desc = {.encoding = GESSO_IMAGE_LINEAR, .label = file};
    if (image->kind == GESSO_TEXTURE_3D && !gesso_format_query(image->format).volume) {
        return chosen_slice(image, &desc);
    }
    gesso_texture whole = gesso_image_texture(image, &desc);
    gesso_texture stored = whole.id ? chosen_layer(file, whole) : whole;
    gesso_texture_destroy(whole);
    return stored;
}

/* A window filters in linear light. A file gets the stored values, at their own depth. */
static gesso_format picture_format(const sample_context *context, gesso_format stored) {
    if (context->interactive) {
        return GESSO_FORMAT_RGBA8_SRGB;
    }
    bool deep =
        stored == GESSO_FORMAT_RGBA16 || stored == GESSO_FORMAT_RG16 || stored == GESSO_FORMAT_R16;
    return deep ? GESSO_FORMAT_RGBA16 : GESSO_FORMAT_RGBA8;
}

static void make_picture(const sample_context *context, const gesso_image *image) {
    gesso_texture stored = stored_texture(context->file, image);
    if (!stored.id) {
        return;
    }
    picture = gesso_texture_create(&(gesso_texture_desc){
        .format = picture_format(context, image->format),
        .width = at_level(image->width),
        .height = at_level(image->height),
        .mips = context->interactive ? GESSO_MIPS_ALL : 1,
        .usage = GESSO_TEXTURE_TARGET,
        .label = context->file,
    });
    draw_upright(image, stored, picture);
    if (context->interactive) {
        gesso_texture_generate_mips(picture);
    }
    gesso_texture_destroy(stored);
}

static void write_picture(const sample_context *context, const char *path) {
    gesso_png_desc desc = {gesso_texture_describe(picture).format, context->width, context->height};
    size_t size = gesso_format_size(desc.format, desc.width, desc.height, 1);
    void *pixels = malloc(size);
    if (!pixels) {
        gesso_report(GESSO_ERROR_MEMORY, "", "cannot write '%s': out of memory", path);
    } else if (gesso_texture_read(picture, &(gesso_read_desc){.output = {pixels, size}})) {
        gesso_png_write(path, &desc, (gesso_bytes){pixels, size});
    }
    free(pixels);
}

static void start(sample_context *context) {
    gesso_image image;
    if (gesso_image_load(&image, context->file)) {
        make_picture(context, &image);
        gesso_image_free(&image);
    }
    if (run_failed()) {
        return;
    }
    gesso_texture_info info = gesso_texture_describe(picture);
    context->width = info.width;
    context->height = info.height;
    context->write = write_picture;
    if (context->interactive) {
        sampler = gesso_sampler_create(
            &(gesso_sampler_desc){.wrap_u = GESSO_WRAP_CLAMP, .wrap_v = GESSO_WRAP_CLAMP});
        pipeline = gesso_pipeline_create(
            &(gesso_pipeline_desc){.shader = gesso_shader_create(image_shader)});
    }
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    gesso_texture_info info = gesso_texture_describe(picture);
    image_draw placement = {
        .view_size = {(float)view->width, (float)view->height},
        .picture_size = {(float)info.width, (float)info.height},
    };
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = view->color, .load = GESSO_LOAD_DISCARD},
    });
    gesso_pipeline_activate(pass, pipeline);
    gesso_texture_activate(pass, IMAGE_PICTURE, picture, sampler);
    draw_screen(pass, GESSO_BYTES(placement));
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(image, .summary = "shows FILE: PNG, JPEG, WebP, TGA, BMP, HDR, DDS or KTX",
                .takes_file = true, .on_demand = true,
                .options = {{"--level", "N", "the mip level", .number = &level},
                            {"--layer", "N", "the array layer or 3D slice", .number = &layer},
                            {"--face", "F", "the cube face: 0 to 5, or +x, -x and so on",
                             .text = &face_name}},
                .check = check, .start = start, .draw = draw);
