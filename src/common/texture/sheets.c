#include "common/texture/sheets.h"

#include "common/base/map.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/submissions.h"
#include "common/texture/transfer.h"
#include "os/os.h"

/* A copy doubles a texture's memory, and a large texture is seldom drawn for little work. */
enum { LARGEST_MEMBER_TEXELS = 256 * 256, LARGEST_SHEET_BYTES = 64 << 20 };

typedef struct sheet_shape {
    gesso_format format;
    uint32_t width, height, mips;
} sheet_shape;

struct gso_sheet {
    sheet_shape shape;
    uint32_t most_layers;
    uint32_t members;
    uint32_t layers_given;
    gso_array free_layers; /* of uint32_t, with room for all that were given */
    gso_map_link link;

    /* The rest is the device thread's. */
    gso_texture_object *texture;
    uint64_t wait;     /* in submissions, since it was last refused memory; or 0 */
    uint64_t retry_at; /* the submission at which that ends */
};

/* Guards the map, and the first part of each sheet. */
static gso_mutex mutex = GSO_MUTEX_INIT;
static gso_map sheets_with_room; /* by shape */

bool gso_can_join_sheet(const gso_texture_object *texture) {
    const gesso_texture_info *info = &texture->info;
    return texture->owner == texture && info->usage == 0 && !texture->no_copy &&
           !texture->base.imported && info->width * info->height <= LARGEST_MEMBER_TEXELS;
}

static gso_sheet *sheet_with_room(const gesso_texture_info *info) {
    const sheet_shape shape = {info->format, info->width, info->height, info->mips};
    gso_sheet *sheet = gso_map_find(&sheets_with_room, GESSO_BYTES(shape));
    if (sheet) {
        size_t one_more_than_taken = (sheet->members + 1) * sizeof(uint32_t);
        return gso_array_reserve(&sheet->free_layers, one_more_than_taken) ? sheet : NULL;
    }
    sheet = gso_allocate(sizeof *sheet);
    if (!sheet || !gso_array_reserve(&sheet->free_layers, sizeof(uint32_t))) {
        gesso_free(sheet);
        return NULL;
    }
    size_t bytes = gesso_format_size(gso_stored_format(info->format), info->width, info->height, 1);
    sheet->shape = shape;
    sheet->most_layers =
        (uint32_t)GSO_MIN(LARGEST_SHEET_BYTES / bytes, gso_device.caps.max_texture_layers);
    gso_map_add(&sheets_with_room, &sheet->link, sheet, GESSO_BYTES(sheet->shape));
    return sheet;
}

static uint32_t take_layer(gso_sheet *sheet) {
    if (++sheet->members == sheet->most_layers) {
        gso_map_remove(&sheets_with_room, &sheet->link);
    }
    if (sheet->free_layers.size == 0) {
        return sheet->layers_given++;
    }
    sheet->free_layers.size -= sizeof(uint32_t);
    return *(uint32_t *)(sheet->free_layers.data + sheet->free_layers.size);
}

gso_sheet *gso_join_sheet(gso_texture_object *texture, uint32_t *layer) {
    *layer = 0;
    if (!gso_can_join_sheet(texture)) {
        return NULL;
    }
    gso_sheet_place *place = &texture->place;
    gso_mutex_lock(&mutex);
    if (!place->sheet) {
        place->sheet = sheet_with_room(&texture->info);
        place->layer = place->sheet ? take_layer(place->sheet) : 0;
    }
    gso_sheet *sheet = place->sheet;
    *layer = place->layer;
    gso_mutex_unlock(&mutex);
    return sheet;
}

static bool copy_levels(gso_texture_object *target, uint32_t layer, gso_texture_object *source) {
    unsigned shortages = gso_shortages();
    for (uint32_t level = 0; level < source->info.mips; level++) {
        gso_box from = gso_whole_level(&source->info, level);
        gso_box to = from;
        to.z = layer;
        if (!gso_copy(target, &to, source, &from)) {
            return false;
        }
    }
    return gso_shortages() == shortages;
}

static bool grow(gso_sheet *sheet) {
    gso_mutex_lock(&mutex);
    uint32_t needed = sheet->layers_given;
    gso_mutex_unlock(&mutex);
    uint32_t layers = 1;
    while (layers < needed) {
        layers *= 2;
    }
    gso_texture_object *larger =
        gso_own_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY,
                                                     .format = sheet->shape.format,
                                                     .width = sheet->shape.width,
                                                     .height = sheet->shape.height,
                                                     .layers = GSO_MIN(layers, sheet->most_layers),
                                                     .mips = sheet->shape.mips,
                                                     .manual_mips = true,
                                                     .label = "gesso per-draw textures"});
    if (!larger) {
        return false;
    }
    bool copied = !sheet->texture || copy_levels(larger, 0, sheet->texture);
    gso_texture_object *spare = copied ? sheet->texture : larger;
    sheet->texture = copied ? larger : sheet->texture;
    if (spare) {
        gso_release(&spare->object);
    }
    return copied;
}

/* Each refusal is reported, so the wait doubles to keep a lasting one from filling the log. */
static bool try_to_grow(gso_sheet *sheet) {
    if (gso_current_submission() < sheet->retry_at) {
        return false;
    }
    bool grown = grow(sheet);
    sheet->wait = grown ? 0 : GSO_MAX(2 * sheet->wait, GSO_IDLE_SUBMISSIONS);
    sheet->retry_at = gso_current_submission() + sheet->wait;
    return grown;
}

bool gso_refresh_sheet(gso_texture_object *texture) {
    gso_sheet_place *place = &texture->place;
    if (gso_has_current_copy(texture)) {
        return true;
    }
    gso_sheet *sheet = place->sheet;
    if ((!sheet->texture || place->layer >= sheet->texture->info.layers) && !try_to_grow(sheet)) {
        return false;
    }
    place->copied = copy_levels(sheet->texture, place->layer, texture);
    place->version = texture->version;
    return place->copied;
}

gso_texture_object *gso_sheet_texture(const gso_sheet *sheet) {
    return sheet->texture;
}

static void destroy_sheet(gso_sheet *sheet) {
    gso_map_remove(&sheets_with_room, &sheet->link);
    if (sheet->texture) {
        gso_release(&sheet->texture->object);
    }
    gso_array_free(&sheet->free_layers);
    gesso_free(sheet);
}

void gso_leave_sheet(gso_texture_object *texture) {
    gso_sheet *sheet = texture->place.sheet;
    if (!sheet) {
        return;
    }
    gso_mutex_lock(&mutex);
    *(uint32_t *)(sheet->free_layers.data + sheet->free_layers.size) = texture->place.layer;
    sheet->free_layers.size += sizeof(uint32_t);
    if (sheet->members == sheet->most_layers) {
        gso_map_add(&sheets_with_room, &sheet->link, sheet, GESSO_BYTES(sheet->shape));
    }
    if (--sheet->members == 0) {
        destroy_sheet(sheet);
    }
    gso_mutex_unlock(&mutex);
}
