#include "common/texture/texture.h"

#include "common/device/device.h"
#include "common/device/formats.h"

const char *gso_texture_kind_name(gesso_texture_kind kind) {
    static const char *const names[GESSO_TEXTURE_KIND_COUNT] = {
        [GESSO_TEXTURE_DEFAULT] = "2D",  [GESSO_TEXTURE_2D] = "2D",
        [GESSO_TEXTURE_ARRAY] = "array", [GESSO_TEXTURE_CUBE] = "cube",
        [GESSO_TEXTURE_3D] = "3D",       [GESSO_TEXTURE_CUBE_ARRAY] = "cube array",
    };
    return names[kind];
}

static bool is_cubic(gesso_texture_kind kind) {
    return kind == GESSO_TEXTURE_CUBE || kind == GESSO_TEXTURE_CUBE_ARRAY;
}

bool gso_check_texture_kind(const char *label, gesso_texture_kind kind, uint32_t width,
                            uint32_t height, uint32_t layers) {
    const char *name = gso_texture_kind_name(kind);
    if (is_cubic(kind) && width != height) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "%s texture \"%s\" is %ux%u; it must be square", name,
                        label, width, height);
    }
    if ((kind == GESSO_TEXTURE_2D && layers != 1) ||
        (kind == GESSO_TEXTURE_CUBE && layers != GESSO_CUBE_FACES) ||
        (kind == GESSO_TEXTURE_CUBE_ARRAY && layers % GESSO_CUBE_FACES != 0)) {
        return gso_fail(GESSO_ERROR_ARGUMENT, "%s texture \"%s\" has %u layers; it needs %s", name,
                        label, layers, is_cubic(kind) ? "6 for each cube" : "1");
    }
    return gso_check_support("cube arrays",
                             kind != GESSO_TEXTURE_CUBE_ARRAY || gso_device.caps.cube_arrays);
}

static bool check_dimension(const char *label, const char *what, uint32_t value, uint32_t limit) {
    return (value >= 1 && value <= limit) ||
           gso_fail(GESSO_ERROR_LIMIT, "texture \"%s\" has %s %u; it must be from 1 to %u", label,
                    what, value, limit);
}

static uint32_t full_mip_count(const gesso_texture_info *info) {
    uint32_t size = GSO_MAX(info->width, info->height);
    if (info->kind == GESSO_TEXTURE_3D) {
        size = GSO_MAX(size, info->layers);
    }
    uint32_t levels = 1;
    while (size >>= 1) {
        levels++;
    }
    return levels;
}

static bool check_size(const char *label, const gesso_texture_info *info) {
    const gesso_caps *caps = &gso_device.caps;
    bool volume = info->kind == GESSO_TEXTURE_3D;
    uint32_t size_limit = volume ? caps->max_texture_size_3d : caps->max_texture_size;
    if (!check_dimension(label, "width", info->width, size_limit) ||
        !check_dimension(label, "height", info->height, size_limit) ||
        !check_dimension(label, "layers", info->layers,
                         volume ? size_limit : caps->max_texture_layers) ||
        !check_dimension(label, "mips", info->mips, full_mip_count(info))) {
        return false;
    }
    uint64_t bytes =
        (uint64_t)info->samples *
        gesso_format_size(gso_stored_format(info->format), info->width, info->height, info->layers);
    if (bytes == 0 || bytes > GESSO_MAX_TEXTURE_BYTES) {
        return gso_fail(GESSO_ERROR_LIMIT,
                        "texture \"%s\", %ux%ux%u of %s, has a top level of more than %u bytes",
                        label, info->width, info->height, info->layers,
                        gso_format_name(info->format), GESSO_MAX_TEXTURE_BYTES);
    }
    return gso_check_texture_kind(label, info->kind, info->width, info->height, info->layers);
}

static bool check_feature(const char *label, gesso_format format, bool has, const char *what) {
    return has || gso_fail(GESSO_ERROR_UNSUPPORTED, "texture \"%s\": this device cannot %s %s",
                           label, what, gso_format_name(format));
}

static bool check_samples(const char *label, const gesso_texture_info *info) {
    if (info->samples == 1) {
        return true;
    }
    if (info->kind != GESSO_TEXTURE_2D || info->mips != 1 || info->usage & GESSO_TEXTURE_STORAGE) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "texture \"%s\" has %u samples, so it must be 2D, with one level and no "
                        "storage usage",
                        label, info->samples);
    }
    bool one_bit = (info->samples & (info->samples - 1)) == 0;
    return (one_bit && gso_format_features(info->format)->sample_counts & info->samples) ||
           gso_fail(GESSO_ERROR_UNSUPPORTED,
                    "texture \"%s\": this device has no %s with %u samples", label,
                    gso_format_name(info->format), info->samples);
}

static bool check_features(const char *label, const gesso_texture_info *info, bool manual_mips) {
    gesso_format format = info->format;
    const gesso_format_features *has = gso_format_features(format);
    return check_feature(label, format, has->render || !(info->usage & GESSO_TEXTURE_TARGET),
                         "draw to") &&
           check_feature(label, format, has->storage || !(info->usage & GESSO_TEXTURE_STORAGE),
                         "make a storage image of") &&
           check_feature(label, format, has->volume || info->kind != GESSO_TEXTURE_3D,
                         "make a 3D texture of") &&
           check_feature(label, format, has->generate_mips || info->mips == 1 || manual_mips,
                         "generate mips (set manual_mips) for");
}

static bool check_enums(const gesso_texture_desc *desc) {
    return gso_check_enum("kind", desc->kind, GESSO_TEXTURE_KIND_COUNT) &&
           gso_check_enum("format", desc->format, GESSO_FORMAT_COUNT) &&
           gso_check_enum("texels", desc->texels, GESSO_TEXEL_POLICY_COUNT) &&
           gso_check_bits("usage", desc->usage, GESSO_TEXTURE_TARGET | GESSO_TEXTURE_STORAGE) &&
           gso_check_bytes("data", desc->data);
}

bool gso_plan_texture(const gesso_texture_desc *desc, gesso_texture_info *info) {
    gso_name_subject("texture", desc->label);
    if (!check_enums(desc)) {
        return false;
    }
    *info = (gesso_texture_info){
        .kind = desc->kind ? desc->kind : GESSO_TEXTURE_2D,
        .format = desc->format ? desc->format : GESSO_FORMAT_RGBA8,
        .width = desc->width,
        .height = desc->height,
        .layers = gso_or_default(desc->layers, is_cubic(desc->kind) ? GESSO_CUBE_FACES : 1),
        .samples = gso_or_default(desc->samples, 1),
        .usage = desc->usage,
    };
    info->mips =
        desc->mips == GESSO_MIPS_ALL ? full_mip_count(info) : gso_or_default(desc->mips, 1);
    const char *label = gso_or_unlabelled(desc->label);
    bool only_drawn = gesso_format_describe(info->format)->depth || info->samples > 1;
    if (only_drawn && desc->data.size) {
        return gso_fail(GESSO_ERROR_USAGE,
                        "texture \"%s\" has depth or several samples, so it cannot be given data",
                        label);
    }
    info->usage |= only_drawn ? GESSO_TEXTURE_TARGET : 0;
    return check_feature(label, info->format, gso_format_features(info->format)->sample, "use") &&
           check_samples(label, info) && check_size(label, info) &&
           check_features(label, info, desc->manual_mips);
}
