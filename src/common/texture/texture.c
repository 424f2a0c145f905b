#include "common/texture/texture.h"

#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/submissions.h"
#include "common/texture/images.h"
#include "common/texture/mips.h"
#include "common/texture/region.h"
#include "common/texture/sheets.h"
#include "common/texture/stand_ins.h"
#include "common/texture/transfer.h"

enum { MAX_LEVELS = 32 };

/* The levels that a description's data holds. */
typedef struct first_texels {
    uint32_t levels;
    gso_box boxes[MAX_LEVELS];
    gso_host_image images[MAX_LEVELS];
} first_texels;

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

/* Checks a description, and fills in its defaults. */
static bool plan_texture(const gesso_texture_desc *desc, gesso_texture_info *info) {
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

static uint64_t device_bytes(const gso_texture *base) {
    uint64_t bytes = 0;
    for (uint32_t level = 0; level < base->levels && !base->imported; level++) {
        bytes += gesso_format_size(base->format, gso_level_size(base->width, level),
                                   gso_level_size(base->height, level),
                                   gso_level_size(base->depth, level) * base->layers);
    }
    return bytes * base->samples;
}

bool gso_make_base(gso_texture_object *owner) {
    uint64_t bytes = device_bytes(&owner->base);
    owner->made =
        (bytes == 0 || gso_allow_device_memory((size_t)bytes, gso_texture_label(owner))) &&
        gso_create_api_texture(&owner->base);
    gso_device.stats.texture_memory += owner->made ? bytes : 0;
    return owner->made;
}

void gso_release_base(gso_texture_object *owner) {
    if (!owner->made) {
        return;
    }
    for (size_t i = 0; i < (size_t)owner->base.levels * owner->base.layers; i++) {
        gso_release_views(&owner->images[i]);
    }
    gso_device.stats.texture_memory -= device_bytes(&owner->base);
    gso_destroy_api_texture(&owner->base);
    owner->made = false;
}

static void drop_texture(gso_object *object) {
    gso_texture_object *texture = (gso_texture_object *)object;
    if (texture->owner != texture) {
        gso_release(&texture->owner->object);
    }
    for (size_t face = 0; face < GESSO_CUBE_FACES && texture->faces[face]; face++) {
        gso_release(&texture->faces[face]->object);
    }
}

static void free_texture(gso_object *object) {
    gso_texture_object *texture = (gso_texture_object *)object;
    if (!texture->images) {
        return;
    }
    gso_release_base(texture);
    for (size_t i = 0; i < (size_t)texture->base.levels * texture->base.layers; i++) {
        gso_free_views(&texture->images[i]);
    }
    gso_leave_sheet(texture);
    gso_release_stand_ins(texture);
    gesso_free(texture->images);
    gesso_free(texture->host_copy.data);
}

const gso_class gso_texture_class = {GSO_TEXTURE, sizeof(gso_texture_object), drop_texture,
                                     free_texture};

static bool plan_texels(const gesso_texture_desc *desc, const gesso_texture_info *info,
                        first_texels *texels) {
    const char *label = gso_or_unlabelled(desc->label);
    texels->levels = desc->manual_mips ? info->mips : 1;
    if (!desc->data.data) {
        texels->levels = 0;
    }
    if (texels->levels > 1 && desc->row_pitch) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "texture \"%s\" is given several levels, which cannot have a row_pitch",
                        label);
    }
    gesso_bytes rest = desc->data;
    for (uint32_t level = 0; level < texels->levels; level++) {
        gso_host_image *image = &texels->images[level];
        texels->boxes[level] = gso_whole_level(info, level);
        if (!gso_resolve_host_image(label, info->format, &texels->boxes[level], rest,
                                    (gesso_pitch){desc->row_pitch, 0}, image)) {
            return false;
        }
        rest = (gesso_bytes){image->data + image->size, rest.size - image->size};
    }
    return true;
}

static bool create_base(gso_texture_object *texture, const api_texture *native, bool one_format) {
    const gesso_texture_info *info = &texture->info;
    bool volume = info->kind == GESSO_TEXTURE_3D;
    bool draws_mips = info->mips > 1 && !texture->manual_mips;
    texture->base = (gso_texture){
        .kind = info->kind,
        .format = gso_stored_format(info->format),
        .width = info->width,
        .height = info->height,
        .depth = volume ? info->layers : 1,
        .layers = volume ? 1 : info->layers,
        .levels = info->mips,
        .samples = info->samples,
        .usage = info->usage | (draws_mips ? GESSO_TEXTURE_TARGET : 0),
        .one_format = one_format,
        .imported = native != NULL,
        .label = texture->object.label,
    };
    if (native) {
        texture->base.api = *native;
    }
    texture->images = gso_allocate(sizeof(gso_image) * info->mips * texture->base.layers);
    if (!texture->images || !gso_make_base(texture)) {
        return false;
    }
    if (native) {
        gso_images_adopt(texture);
    }
    return gso_make_sampled_view(texture, gso_all_images(texture), GESSO_ASPECT_DEFAULT);
}

static bool send_first_texels(gso_texture_object *texture, const first_texels *texels) {
    for (uint32_t level = 0; level < texels->levels; level++) {
        if (!gso_upload(texture, &texels->boxes[level], &texels->images[level])) {
            return false;
        }
    }
    return texels->levels == 0 || gso_refresh_mips(texture);
}

static gso_texture_object *create_texture(const gesso_texture_desc *desc, const api_texture *native,
                                          bool one_format) {
    gesso_texture_desc resolved = *desc;
    gso_texture_object *faces[GESSO_CUBE_FACES] = {0};
    gesso_texture_info info;
    first_texels texels = {0};
    if (!gso_plan_cube_of_faces(&resolved, faces) || !plan_texture(&resolved, &info) ||
        !plan_texels(&resolved, &info, &texels)) {
        return NULL;
    }
    gso_texture_object *texture = gso_object_create(&gso_texture_class, desc->label);
    if (!texture) {
        return NULL;
    }
    texture->owner = texture;
    texture->info = info;
    texture->manual_mips = desc->manual_mips;
    texture->no_copy = desc->no_copy;
    texture->host_copy.given = texels.levels > 0;
    texture->host_copy.set_only =
        desc->texels == GESSO_TEXELS_SET_ONLY ||
        (desc->texels == GESSO_TEXELS_DEFAULT && texture->host_copy.given);
    texture->host_copy.eager =
        desc->texels == GESSO_TEXELS_KEEP ||
        (desc->texels == GESSO_TEXELS_DEFAULT && gso_device.desc.keep_copies);
    for (size_t face = 0; face < GESSO_CUBE_FACES && faces[face]; face++) {
        texture->faces[face] = faces[face];
        gso_retain(&faces[face]->object);
    }
    if (!create_base(texture, native, one_format) || !send_first_texels(texture, &texels)) {
        gso_object_destroy(&texture->object);
        return NULL;
    }
    return texture;
}

gso_texture_object *gso_texture_create(const gesso_texture_desc *desc) {
    return create_texture(desc, NULL, false);
}

gso_texture_object *gso_own_texture_create(const gesso_texture_desc *desc) {
    gso_texture_object *texture = create_texture(desc, NULL, true);
    if (texture) {
        gso_retire_handle(&texture->object);
    }
    return texture;
}

gesso_texture gesso_texture_create(const gesso_texture_desc *desc) {
    bool entered = gso_enter(__func__) && gso_check_pointer("desc", desc);
    return gso_texture_handle(entered ? gso_texture_create(desc) : NULL);
}

void gso_texture_destroy(gso_texture_object *texture) {
    size_t bytes = texture->made ? (size_t)device_bytes(&texture->base) : 0;
    gso_destroy_and_pace(&texture->object, bytes);
}

void gesso_texture_destroy(gesso_texture texture) {
    gso_texture_object *found = gso_enter_destroy(__func__, &gso_texture_class, texture.id);
    if (!found) {
        return;
    }
    if (found->of_surface) {
        gso_report(GESSO_ERROR_USAGE, "texture \"%s\" belongs to its surface",
                   gso_texture_label(found));
        return;
    }
    gso_texture_destroy(found);
}

gesso_texture_info gesso_texture_describe(gesso_texture texture) {
    gso_name_call(__func__);
    const gso_texture_object *found = gso_texture_of(texture);
    return found ? found->info : (gesso_texture_info){0};
}

gesso_texture gso_import_texture(const char *call, const gesso_texture_desc *desc,
                                 const api_texture *native) {
    if (!gso_enter(call) || !gso_check_pointer("desc", desc)) {
        return (gesso_texture){0};
    }
    if (desc->data.data || desc->faces[0].id) {
        gso_report(GESSO_ERROR_ARGUMENT, "a native texture cannot be given data or faces");
        return (gesso_texture){0};
    }
    if (gesso_format_query(desc->format).converted) {
        gso_report(GESSO_ERROR_UNSUPPORTED, "this API has no native %s",
                   gso_format_name(desc->format));
        return (gesso_texture){0};
    }
    /* Gesso draws mips, and cannot know that the native texture allows that unless it is told. */
    gesso_texture_desc imported = *desc;
    imported.manual_mips |= !(desc->usage & GESSO_TEXTURE_TARGET);
    return gso_texture_handle(create_texture(&imported, native, false));
}

gso_texture *gso_export_texture(const char *call, gesso_texture texture) {
    gso_texture_object *found = gso_enter_transfer(call) ? gso_whole_texture(texture) : NULL;
    if (!found || !gso_order_texture_transfer(NULL, found) ||
        !gso_images_use(found, gso_all_images(found), GSO_ACCESS_READ)) {
        return NULL;
    }
    /* The program may be about to change it. */
    found->version++;
    return gso_send_submission(NULL, 0) ? &found->base : NULL;
}
