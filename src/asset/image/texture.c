/* From an image to a texture on the device. */
#include "asset/image/coding.h"

#include <gesso/device.h>
#include <gesso/memory.h>
#include <math.h>

static uint16_t to_linear(uint16_t encoded) {
    float value = (float)encoded / UINT16_MAX;
    value = value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
    return (uint16_t)lroundf(value * UINT16_MAX);
}

static void linearise(const gesso_image *image) {
    const gesso_format_info *info = gesso_format_describe(image->format);
    uint16_t *values = image->data;
    for (size_t i = 0; i < image->size / sizeof *values; i++) {
        bool alpha = info->channels == GESSO_CHANNEL_RGBA && i % 4 == 3;
        values[i] = alpha ? values[i] : to_linear(values[i]);
    }
}

/*
 * Gives `image` data of its own that samples as linear light, in RGBA8_SRGB or with 16 bits. It is
 * for UNORM formats with no sRGB twin.
 */
static bool convert_colours(const char *call, gesso_image *image, gso_coding coding) {
    const gesso_image source = *image;
    coding.srgb = true;
    gso_coding_choose_format(&coding);
    image->format = coding.format;
    image->size = gso_image_level(image, image->mips).offset;
    image->data = gesso_reallocate(NULL, image->size);
    if (!image->data) {
        return gesso_report(GESSO_ERROR_MEMORY, call,
                            "out of memory to convert an image from sRGB");
    }
    for (uint32_t i = 0; i < image->mips; i++) {
        gso_level level = gso_image_level(image, i);
        for (uint32_t layer = 0; layer < level.layers; layer++) {
            gso_unpack_layer(&coding, gesso_image_texels(&source, i, layer).data, 1, image->data,
                             &level, layer);
        }
    }
    if (image->format != GESSO_FORMAT_RGBA8_SRGB) {
        linearise(image);
    }
    return true;
}

static bool encode(const char *call, gesso_image *image, gesso_image_encoding encoding) {
    const gesso_format_info *info = gesso_format_describe(image->format);
    if (encoding == GESSO_IMAGE_AS_STORED || info->srgb == (encoding == GESSO_IMAGE_SRGB)) {
        return true;
    }
    if (info->twin) {
        image->format = info->twin;
        return true;
    }
    gso_coding coding;
    bool has_colours =
        info->channels & GESSO_CHANNEL_RGB && info->type == GESSO_TYPE_UNORM && !info->depth;
    return !has_colours || !gso_coding_of_format(&coding, image->format) ||
           convert_colours(call, image, coding);
}

/* With no device at all, gesso_texture_create says so. */
static bool check_device(const char *call, const gesso_image *image, const char *label) {
    gesso_format_features features = gesso_format_query(image->format);
    bool usable = image->kind == GESSO_TEXTURE_3D ? features.volume : features.sample;
    return usable || gesso_get_caps()->max_texture_size == 0 ||
           gesso_report(GESSO_ERROR_UNSUPPORTED, call, "cannot use '%s': this device lacks %s%s",
                        label ? label : "image", gesso_format_describe(image->format)->name,
                        features.sample ? " for 3D textures" : "");
}

static gesso_texture create(const gesso_image *image, const gesso_image_texture_desc *desc) {
    bool wanted = desc->mips == GESSO_IMAGE_MIPS_ALL ||
                  (desc->mips == GESSO_IMAGE_MIPS_STORED && image->wants_mips);
    bool generated = wanted && image->mips == 1 && gesso_format_query(image->format).generate_mips;
    return gesso_texture_create(&(gesso_texture_desc){
        .kind = image->kind,
        .format = image->format,
        .width = image->width,
        .height = image->height,
        .layers = image->layers,
        .mips = generated ? GESSO_MIPS_ALL : image->mips,
        .manual_mips = image->mips > 1,
        .usage = desc->usage,
        .texels = desc->texels,
        .data = {image->data, gso_image_level(image, image->mips).offset},
        .label = desc->label,
    });
}

static gesso_texture make_texture(const char *call, const gesso_image *image,
                                  const gesso_image_texture_desc *desc) {
    if ((unsigned)desc->encoding >= GESSO_IMAGE_ENCODING_COUNT ||
        (unsigned)desc->mips >= GESSO_IMAGE_MIPS_COUNT) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "encoding %d or mips %d is outside its enum",
                     (int)desc->encoding, (int)desc->mips);
        return (gesso_texture){0};
    }
    if (!gso_image_check(call, image) || !check_device(call, image, desc->label)) {
        return (gesso_texture){0};
    }
    gesso_image chosen = *image;
    chosen.mips = desc->mips == GESSO_IMAGE_MIPS_NONE ? 1 : image->mips;
    if (!encode(call, &chosen, desc->encoding)) {
        return (gesso_texture){0};
    }
    gesso_texture texture = create(&chosen, desc);
    if (chosen.data != image->data) {
        gesso_free(chosen.data);
    }
    /* Last, since the texels may lie in gesso_scratch, which the program's own calls may reuse. */
    for (uint32_t i = 0; desc->on_warning && i < image->warning_count; i++) {
        desc->on_warning(&image->warnings[i], desc->user);
    }
    return texture;
}

gesso_texture gesso_image_texture(const gesso_image *image, const gesso_image_texture_desc *desc) {
    return make_texture(__func__, image, desc ? desc : &(gesso_image_texture_desc){0});
}

static bool allow_none(gesso_format compressed) {
    (void)compressed;
    return false;
}

gesso_texture gesso_texture_load(const char *path, const gesso_image_texture_desc *desc) {
    gesso_image image;
    bool borrowed = false;
    /* Blocks can be neither drawn to nor stored to. */
    gso_decode_options options = {.allows = desc && desc->usage ? allow_none : NULL,
                                  .borrowed = &borrowed};
    if (!gso_image_load(__func__, &image, path, &options)) {
        return (gesso_texture){0};
    }
    gesso_image_texture_desc labelled = desc ? *desc : (gesso_image_texture_desc){0};
    labelled.label = labelled.label ? labelled.label : path;
    gesso_texture texture = make_texture(__func__, &image, &labelled);
    image.data = borrowed ? NULL : image.data;
    gesso_image_free(&image);
    return texture;
}
