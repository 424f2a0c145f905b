#include "common/pass/texture_table.h"

#include "common/device/device.h"
#include "common/pass/queue.h"
#include "common/texture/images.h"
#include "common/texture/stand_ins.h"

#include <string.h>

const gso_table_entry *gso_add_table_entry(gso_texture_table *table, uint16_t *bucket,
                                           gso_texture_object *texture, gso_sampler *sampler,
                                           uint64_t epoch) {
    if (table->count == GSO_TEXTURE_TABLE_SIZE || !gso_admit_to_tables(texture)) {
        return NULL;
    }
    gso_table_entry *entry = &table->entries[table->count];
    *entry = (gso_table_entry){texture, sampler, NULL, table->count};
    if (!gso_device.traits.indexes_textures) {
        entry->sheet = gso_join_sheet(texture, &entry->index);
    }
    *bucket = (uint16_t)++table->count;
    gso_mark_use(&texture->owner->object, epoch, false);
    return entry;
}

static bool refresh_entry(gso_table_entry *entry) {
    if (gso_lacks_view(entry->texture->sampled)) {
        entry->texture = gso_texture_like_view(entry->texture, GESSO_TEXTURE_2D);
    }
    return entry->texture != NULL;
}

bool gso_refresh_table(gso_texture_table *table) {
    for (uint32_t i = 0; table && gso_device.traits.indexes_textures && i < table->count; i++) {
        if (!refresh_entry(&table->entries[i])) {
            return false;
        }
    }
    return true;
}

bool gso_prepare_table(gso_texture_table *table) {
    for (uint32_t i = 0; table && gso_device.traits.indexes_textures && i < table->count; i++) {
        if (!gso_images_sample(table->entries[i].texture)) {
            return false;
        }
    }
    return true;
}

void gso_clear_table(gso_texture_table *table) {
    if (table && table->count > 0) {
        table->count = 0;
        memset(table->buckets, 0, sizeof table->buckets);
    }
}

void gso_activate_table(const gso_texture_table *table) {
    static gso_sampled sampled[GSO_TEXTURE_TABLE_SIZE];
    for (uint32_t i = 0; i < table->count; i++) {
        sampled[i] = (gso_sampled){table->entries[i].texture->sampled, table->entries[i].sampler};
    }
    gso_activate_texture_table(sampled, table->count);
}

void gso_trim_table(gso_texture_table **table) {
    if (*table) {
        *table = gso_shrink(*table, offsetof(gso_texture_table, entries) +
                                        (*table)->count * sizeof(gso_table_entry));
    }
}
