#include "common/texture/sheets.h"

#include "common/base/map.h"
#include "common/device/device.h"
#include "common/device/format_support.h"
#include "common/device/submissions.h"
#include "common/device/upward.h"
#include "common/texture/transfer.h"
#include "os/os.h"

/* A copy doubles a texture's memory, and a large texture is seldom drawn for little work. */
enum { LARGEST_MEMBER_TEXELS = 256 * 256, LARGEST_SHEET_BYTES = 64 << 20 };

/* In submissions, so that merging resumes soon after a long shortage. */
enum { LONGEST_WAIT = 256 };

enum {
    TOLERATED_WASTE = 8 << 20, /* in all sheets together */
    RECOPIED_BYTES = 16 << 20, /* that one submission's shrinking causes, give or take a sheet */
    REGROWN_SUBMISSIONS = 256  /* for which a sheet keeps its room, once it was shrunk too soon */
};

typedef struct sheet_shape {
    gesso_format format;
    uint32_t width, height, mips;
} sheet_shape;

struct gso_sheet {
    sheet_shape shape;
    size_t layer_bytes;
    uint32_t most_layers;
    uint32_t members;
    uint32_t peak_members; /* since the last review */
    gso_array holders;     /* of each layer that was given: a gso_texture_object *, or NULL */
    gso_array free_layers; /* of uint32_t, with room for all that were given */
    gso_map_link link;
    struct gso_sheet *next, **leads_here; /* among all sheets */

    /* The rest is the device thread's. */
    gso_texture_object *texture;
    uint64_t wait;     /* in submissions, since it was last refused memory; or 0 */
    uint64_t retry_at; /* the submission at which that ends */
    bool was_shrunk;
    uint64_t keeps_room_until;
};

/* Guards the map, the list, and the first part of each sheet. */
static gso_mutex mutex = GSO_MUTEX_INIT;
static gso_map sheets_with_room; /* by shape */
static gso_sheet *all_sheets;

static uint64_t next_review;

bool gso_can_join_sheet(const gso_texture_object *texture) {
    const gesso_texture_info *info = &texture->info;
    return texture->owner == texture && info->usage == 0 && !texture->no_copy &&
           !texture->base.imported && info->width * info->height <= LARGEST_MEMBER_TEXELS;
}

static gso_texture_object **holders_of(const gso_sheet *sheet) {
    return (gso_texture_object **)sheet->holders.data;
}

static uint32_t layers_given(const gso_sheet *sheet) {
    return (uint32_t)(sheet->holders.size / sizeof(gso_texture_object *));
}

static uint32_t layers_made(const gso_sheet *sheet) {
    return sheet->texture ? sheet->texture->info.layers : 0;
}

static size_t level_bytes(const sheet_shape *shape, uint32_t level) {
    return gesso_format_size(gso_stored_format(shape->format), gso_level_size(shape->width, level),
                             gso_level_size(shape->height, level), 1);
}

static gso_sheet *create_sheet(const sheet_shape *shape) {
    gso_sheet *sheet = gso_allocate(sizeof *sheet);
    if (!sheet) {
        return NULL;
    }
    sheet->shape = *shape;
    sheet->most_layers = (uint32_t)GSO_MIN(LARGEST_SHEET_BYTES / level_bytes(shape, 0),
                                           gso_device.caps.max_texture_layers);
    for (uint32_t level = 0; level < shape->mips; level++) {
        sheet->layer_bytes += level_bytes(shape, level);
    }
    gso_map_add(&sheets_with_room, &sheet->link, sheet, GESSO_BYTES(sheet->shape));
    sheet->next = all_sheets;
    sheet->leads_here = &all_sheets;
    if (all_sheets) {
        all_sheets->leads_here = &sheet->next;
    }
    all_sheets = sheet;
    return sheet;
}

static void destroy_sheet(gso_sheet *sheet) {
    gso_map_remove(&sheets_with_room, &sheet->link);
    *sheet->leads_here = sheet->next;
    if (sheet->next) {
        sheet->next->leads_here = sheet->leads_here;
    }
    if (sheet->texture) {
        gso_release(&sheet->texture->object);
    }
    gso_array_free(&sheet->holders);
    gso_array_free(&sheet->free_layers);
    gesso_free(sheet);
}

static gso_sheet *sheet_with_room(const gesso_texture_info *info) {
    const sheet_shape shape = {info->format, info->width, info->height, info->mips};
    gso_sheet *sheet = gso_map_find(&sheets_with_room, GESSO_BYTES(shape));
    sheet = sheet ? sheet : create_sheet(&shape);
    if (!sheet ||
        (gso_array_reserve(&sheet->holders, sizeof(gso_texture_object *)) &&
         gso_array_reserve(&sheet->free_layers, (sheet->members + 1) * sizeof(uint32_t)))) {
        return sheet;
    }
    if (sheet->members == 0) {
        destroy_sheet(sheet);
    }
    return NULL;
}

static uint32_t take_layer(gso_sheet *sheet, gso_texture_object *holder) {
    if (++sheet->members == sheet->most_layers) {
        gso_map_remove(&sheets_with_room, &sheet->link);
    }
    sheet->peak_members = GSO_MAX(sheet->peak_members, sheet->members);
    uint32_t layer = layers_given(sheet);
    if (sheet->free_layers.size == 0) {
        sheet->holders.size += sizeof(gso_texture_object *);
    } else {
        sheet->free_layers.size -= sizeof layer;
        layer = *(uint32_t *)(sheet->free_layers.data + sheet->free_layers.size);
    }
    holders_of(sheet)[layer] = holder;
    return layer;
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
        place->layer = place->sheet ? take_layer(place->sheet, texture) : 0;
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

/* A sheet starts with no room to spare, and then grows by a quarter or more. */
static bool grow(gso_sheet *sheet) {
    gso_mutex_lock(&mutex);
    uint32_t layers = GSO_MAX(layers_given(sheet), layers_made(sheet) + layers_made(sheet) / 4);
    gso_mutex_unlock(&mutex);
    if (sheet->was_shrunk && sheet->texture) {
        sheet->keeps_room_until = gso_current_submission() + REGROWN_SUBMISSIONS;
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
    sheet->wait = grown ? 0 : GSO_MIN(GSO_MAX(2 * sheet->wait, GSO_IDLE_SUBMISSIONS), LONGEST_WAIT);
    sheet->retry_at = gso_current_submission() + sheet->wait;
    return grown;
}

bool gso_refresh_sheet(gso_texture_object *texture) {
    gso_sheet_place *place = &texture->place;
    if (gso_has_current_copy(texture)) {
        return true;
    }
    gso_sheet *sheet = place->sheet;
    if (place->layer >= layers_made(sheet) && !try_to_grow(sheet)) {
        return false;
    }
    place->copied = copy_levels(sheet->texture, place->layer, texture);
    place->version = texture->version;
    return place->copied;
}

gso_texture_object *gso_sheet_texture(const gso_sheet *sheet) {
    return sheet->texture;
}

void gso_leave_sheet(gso_texture_object *texture) {
    gso_sheet *sheet = texture->place.sheet;
    if (!sheet) {
        return;
    }
    gso_mutex_lock(&mutex);
    holders_of(sheet)[texture->place.layer] = NULL;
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

/* ---- Giving back the layers that nothing has held for a while ---- */

static uint32_t wasted_layers(const gso_sheet *sheet) {
    uint32_t made = layers_made(sheet);
    uint32_t wasted = made - GSO_MIN(sheet->peak_members, made);
    return wasted < made / 2 && gso_current_submission() < sheet->keeps_room_until ? 0 : wasted;
}

/* Another of its shape that can take all its members without allocating, or NULL. */
static gso_sheet *heir_of(gso_sheet *sheet) {
    gso_map_remove(&sheets_with_room, &sheet->link);
    gso_sheet *other = gso_map_find(&sheets_with_room, GESSO_BYTES(sheet->shape));
    gso_map_add(&sheets_with_room, &sheet->link, sheet, GESSO_BYTES(sheet->shape));
    size_t members = other ? other->members + sheet->members : 0;
    bool fits = other && members <= other->most_layers &&
                members * sizeof(gso_texture_object *) <= other->holders.capacity &&
                members * sizeof(uint32_t) <= other->free_layers.capacity;
    return fits ? other : NULL;
}

/* The members stay together, so their draws still merge. Each is copied when it is next drawn. */
static void shrink(gso_sheet *sheet) {
    gso_sheet *heir = heir_of(sheet);
    gso_texture_object **holders = holders_of(sheet);
    for (uint32_t layer = 0, kept = 0; kept < sheet->members; layer++) {
        gso_texture_object *member = holders[layer];
        if (member) {
            member->place =
                heir ? (gso_sheet_place){.sheet = heir, .layer = take_layer(heir, member)}
                     : (gso_sheet_place){.sheet = sheet, .layer = kept};
            holders[kept++] = member;
        }
    }
    if (heir) {
        destroy_sheet(sheet);
        return;
    }
    sheet->holders.size = sheet->members * sizeof(gso_texture_object *);
    sheet->free_layers.size = 0;
    gso_release(&sheet->texture->object);
    sheet->texture = NULL;
    sheet->was_shrunk = true;
}

/* Takes sheets that waste at least the mean share of their memory. False if there is no need. */
static bool shrink_the_worst(void) {
    uint64_t waste = 0;
    uint64_t total = 0;
    for (const gso_sheet *sheet = all_sheets; sheet; sheet = sheet->next) {
        waste += (uint64_t)wasted_layers(sheet) * sheet->layer_bytes;
        total += (uint64_t)layers_made(sheet) * sheet->layer_bytes;
    }
    if (waste <= TOLERATED_WASTE) {
        return false;
    }
    size_t recopied = 0;
    for (gso_sheet *sheet = all_sheets, *next; sheet && recopied < RECOPIED_BYTES; sheet = next) {
        next = sheet->next;
        if (sheet->texture && wasted_layers(sheet) * total >= layers_made(sheet) * waste) {
            recopied += sheet->members * sheet->layer_bytes;
            shrink(sheet);
        }
    }
    return true;
}

/* A pass that has not run holds layers by their numbers, so they change only when there is none. */
void gso_sheets_collect(uint64_t finished) {
    if (finished < next_review || !gso_queue_is_empty()) {
        return;
    }
    gso_mutex_lock(&mutex);
    if (!shrink_the_worst()) {
        for (gso_sheet *sheet = all_sheets; sheet; sheet = sheet->next) {
            sheet->peak_members = sheet->members;
        }
        next_review = finished + GSO_IDLE_SUBMISSIONS;
    }
    gso_mutex_unlock(&mutex);
}

/* The submissions of a new device count from the start. */
void gso_sheets_close(void) {
    next_review = 0;
    for (gso_sheet *sheet = all_sheets; sheet; sheet = sheet->next) {
        sheet->wait = sheet->retry_at = sheet->keeps_room_until = 0;
    }
}
