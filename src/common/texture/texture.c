#include "common/texture/texture.h"

#include "common/base/loss.h"
#include "common/device/device.h"
#include "common/device/formats.h"
#include "common/device/submissions.h"
#include "common/pass/queue.h"
#include "common/pass/sheets.h"
#include "common/texture/images.h"
#include "common/texture/mips.h"
#include "common/texture/region.h"
#include "common/texture/transfer.h"
#include "common/texture/view_copies.h"

enum { MAX_LEVELS = 32 };

/* The levels that a description's data holds. */
typedef struct first_texels {
    uint32_t levels;
    gso_box boxes[MAX_LEVELS];
    gso_host_image images[MAX_LEVELS];
} first_texels;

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
    gso_release_view_copies(texture);
    gesso_free(texture->images);
    gesso_free(texture->texels.data);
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

static bool create_base(gso_texture_object *texture, const api_texture *native) {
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

gso_texture_object *gso_texture_create(const gesso_texture_desc *desc, const api_texture *native) {
    gesso_texture_desc resolved = *desc;
    gso_texture_object *faces[GESSO_CUBE_FACES] = {0};
    gesso_texture_info info;
    first_texels texels = {0};
    if (!gso_plan_cube_of_faces(&resolved, faces) || !gso_plan_texture(&resolved, &info) ||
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
    texture->texels.given = texels.levels > 0;
    texture->texels.set_only = desc->texels == GESSO_TEXELS_SET_ONLY ||
                               (desc->texels == GESSO_TEXELS_DEFAULT && texture->texels.given);
    texture->texels.eager = desc->texels == GESSO_TEXELS_KEEP ||
                            (desc->texels == GESSO_TEXELS_DEFAULT && gso_device.desc.keep_copies);
    for (size_t face = 0; face < GESSO_CUBE_FACES && faces[face]; face++) {
        texture->faces[face] = faces[face];
        gso_retain(&faces[face]->object);
    }
    if (!create_base(texture, native) || !send_first_texels(texture, &texels)) {
        gso_object_destroy(&texture->object);
        return NULL;
    }
    return texture;
}

gesso_texture gesso_texture_create(const gesso_texture_desc *desc) {
    bool entered = gso_enter(__func__) && gso_check_pointer("desc", desc);
    return gso_texture_handle(entered ? gso_texture_create(desc, NULL) : NULL);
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
    size_t bytes = found->made ? (size_t)device_bytes(&found->base) : 0;
    gso_object_destroy(&found->object);
    if (!gso_get_loss()) {
        gso_pace(bytes);
    }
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
    return gso_texture_handle(gso_texture_create(&imported, native));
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
