#include "common/texture/texture.h"

#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/submissions.h"
#include "common/texture/images.h"
#include "common/texture/region.h"
#include "common/texture/sheets.h"
#include "common/texture/stand_ins.h"
#include "common/texture/transfer.h"
#include "common/texture/writes.h"

enum { MAX_LEVELS = 32 };

/* The levels that a description's data holds. */
typedef struct first_texels {
    uint32_t levels;
    gso_box boxes[MAX_LEVELS];
    gso_host_image images[MAX_LEVELS];
} first_texels;

/* A texture description that has been checked. */
typedef struct texture_plan {
    gesso_texture_info info;
    gso_texture base;
    gso_texture_object *faces[GESSO_CUBE_FACES];
    first_texels texels;
} texture_plan;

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
static bool plan_info(const gesso_texture_desc *desc, gesso_texture_info *info) {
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

static bool allow_base(const gso_texture *base, const char *label) {
    uint64_t bytes = device_bytes(base);
    return bytes == 0 || gso_allow_device_memory((size_t)bytes, gso_or_unlabelled(label));
}

bool gso_allow_texture(const gso_texture_object *owner) {
    return allow_base(&owner->base, owner->object.label);
}

bool gso_make_base(gso_texture_object *owner) {
    if (!owner->made) {
        owner->made = gso_create_api_texture(&owner->base);
        gso_device.stats.texture_memory += owner->made ? device_bytes(&owner->base) : 0;
    }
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

bool gso_hold_texture(gso_holder *holder, gso_texture_object *texture) {
    gso_texture_object *owner = texture->owner;
    bool held = gso_hold_object(holder, &texture->object) &&
                gso_hold_object(holder, &owner->object) &&
                gso_hold_all(holder, gso_table_holds(owner));
    for (size_t face = 0; held && face < GESSO_CUBE_FACES && owner->faces[face]; face++) {
        held = gso_hold_object(holder, &owner->faces[face]->object);
    }
    return held;
}

static atomic_uint indexed_textures;

bool gso_admit_to_tables(gso_texture_object *texture) {
    uint32_t most = gso_device.traits.most_indexed_textures;
    if (most == 0 || !gso_device.traits.indexes_textures || texture->indexed) {
        return true;
    }
    /* Threads that race can pass the limit by one each, which does no harm. */
    bool admitted = indexed_textures < most;
    if (admitted && !atomic_exchange(&texture->indexed, true)) {
        indexed_textures++;
    }
    return admitted;
}

static void free_texture(gso_object *object) {
    gso_texture_object *texture = (gso_texture_object *)object;
    indexed_textures -= texture->indexed;
    if (!texture->images) {
        return;
    }
    if (texture->table) {
        gso_release_holds(&texture->table->holder);
        gesso_free(texture->table);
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

static bool check_destroy(const gso_object *object) {
    return !((const gso_texture_object *)object)->of_surface ||
           gso_fail(GESSO_ERROR_USAGE, "texture \"%s\" belongs to its surface", gso_label(object));
}

static size_t unpaced_bytes(const gso_object *object) {
    const gso_texture_object *texture = (const gso_texture_object *)object;
    return texture->made ? (size_t)device_bytes(&texture->base) : 0;
}

const gso_class gso_texture_class = {.kind = GSO_TEXTURE,
                                     .size = sizeof(gso_texture_object),
                                     .drop = drop_texture,
                                     .free = free_texture,
                                     .check_destroy = check_destroy,
                                     .unpaced_bytes = unpaced_bytes};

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

static gso_texture base_for(const gesso_texture_info *info, bool manual_mips) {
    bool volume = info->kind == GESSO_TEXTURE_3D;
    bool draws_mips = info->mips > 1 && !manual_mips;
    return (gso_texture){
        .kind = info->kind,
        .format = gso_stored_format(info->format),
        .width = info->width,
        .height = info->height,
        .depth = volume ? info->layers : 1,
        .layers = volume ? 1 : info->layers,
        .levels = info->mips,
        .samples = info->samples,
        .usage = info->usage | (draws_mips ? GESSO_TEXTURE_TARGET : 0),
    };
}

static void choose_host_copy(gso_host_copy *copy, gesso_texel_policy policy, bool given) {
    copy->given = given;
    copy->set_only = policy == GESSO_TEXELS_SET_ONLY || (policy == GESSO_TEXELS_DEFAULT && given);
    copy->eager = policy == GESSO_TEXELS_KEEP ||
                  (policy == GESSO_TEXELS_DEFAULT && gso_device.desc.keep_copies);
}

/* The host's part, under gso_lock. */
static gso_texture_object *create_object(const gesso_texture_desc *desc, const texture_plan *plan) {
    gso_texture_object *texture = gso_object_create(&gso_texture_class, desc->label);
    if (!texture) {
        return NULL;
    }
    texture->owner = texture;
    texture->info = plan->info;
    texture->base = plan->base;
    texture->base.label = texture->object.label;
    texture->manual_mips = desc->manual_mips;
    texture->no_copy = desc->no_copy;
    choose_host_copy(&texture->host_copy, desc->texels, plan->texels.levels > 0);
    for (size_t face = 0; face < GESSO_CUBE_FACES && plan->faces[face]; face++) {
        texture->faces[face] = plan->faces[face];
        gso_retain(&plan->faces[face]->object);
    }
    texture->images = gso_allocate(sizeof(gso_image) * plan->base.levels * plan->base.layers);
    if (!texture->images || !gso_add_sampled_view(texture, gso_all_images(texture),
                                                  GESSO_ASPECT_DEFAULT, (gso_swizzles){0})) {
        gso_object_destroy(&texture->object);
        return NULL;
    }
    return texture;
}

bool gso_check_was_made(const gso_texture_object *source) {
    return !source->object.broken ||
           gso_fail(GESSO_ERROR_HANDLE, "texture \"%s\" could not be made",
                    gso_texture_label(source));
}

static bool make_texture(const gso_job *job, size_t from, size_t to) {
    (void)from;
    (void)to;
    gso_texture_object *texture = (gso_texture_object *)job->object;
    for (size_t face = 0; face < GESSO_CUBE_FACES && texture->faces[face]; face++) {
        if (!gso_check_was_made(texture->faces[face])) {
            return false;
        }
    }
    if (!gso_make_base(texture)) {
        return false;
    }
    if (texture->base.imported) {
        gso_images_adopt(texture);
    }
    return gso_make_view(texture->sampled);
}

static bool make_for_levels(const gso_job *job, size_t from, size_t to) {
    bool made = make_texture(job, from, to);
    if (made) {
        gso_images_expect_upload((gso_texture_object *)job->object);
    }
    return made;
}

static bool make_with_texels(gso_texture_object *texture, const first_texels *texels) {
    bool made = gso_do_job(&(gso_job){.run = texels->levels > 1 ? make_for_levels : make_texture,
                                      .object = &texture->object,
                                      .creates = true});
    for (uint32_t level = 0; made && level < texels->levels; level++) {
        gso_job job = gso_texel_job(texture, &texels->boxes[level], &texels->images[level]);
        job.creates = true;
        job.generate_mips = !texture->manual_mips && texture->info.mips > 1;
        made = gso_do_job(&job);
    }
    return made;
}

static gso_texture_object *create_texture(const gesso_texture_desc *desc, const api_texture *native,
                                          bool one_format) {
    gesso_texture_desc resolved = *desc;
    texture_plan plan = {0};
    if (!gso_plan_cube_of_faces(&resolved, plan.faces) || !plan_info(&resolved, &plan.info) ||
        !plan_texels(&resolved, &plan.info, &plan.texels)) {
        return NULL;
    }
    plan.base = base_for(&plan.info, desc->manual_mips);
    plan.base.one_format = one_format;
    if (native) {
        plan.base.imported = true;
        plan.base.api = *native;
    }
    if (!allow_base(&plan.base, desc->label)) {
        return NULL;
    }
    gso_lock();
    gso_texture_object *texture = create_object(desc, &plan);
    gso_unlock();
    if (texture && !make_with_texels(texture, &plan.texels)) {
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
    if (!gso_begin_call(__func__)) {
        return (gesso_texture){0};
    }
    return (gesso_texture){
        gso_end_creation(gso_check_pointer("desc", desc) ? gso_texture_create(desc) : NULL)};
}

void gso_texture_destroy(gso_texture_object *texture) {
    if (gso_retire_handle(&texture->object)) {
        gso_release_and_pace(&texture->object);
    }
}

void gesso_texture_destroy(gesso_texture texture) {
    gso_destroy(__func__, &gso_texture_class, texture.id);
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
    gso_texture_object *found = gso_enter_caught_up(call) ? gso_whole_texture(texture) : NULL;
    if (!found || !gso_order_texture_transfer(NULL, found) ||
        !gso_images_use(found, gso_all_images(found), GSO_ACCESS_READ)) {
        return NULL;
    }
    gso_images_add_readers(&found->base, GSO_IN_ANY_STAGE);
    gso_images_adopt(found); /* since the program may be about to change it */
    return gso_send_submission(NULL, 0) ? &found->base : NULL;
}
