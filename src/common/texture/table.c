/*
 * The tables that a program makes. Each is a texture with one texel for each member, so it is bound
 * as any other is, and its width tells a shader where to clamp an index.
 */
#include "common/device/calls.h"
#include "common/device/format_support.h"
#include "common/texture/images.h"
#include "common/texture/stand_ins.h"

enum {
    PLAIN_2D = GSO_TRAIT_KIND << GESSO_TEXTURE_2D | GSO_TRAIT_SCALAR << GSO_SCALAR_FLOAT |
               GSO_TRAIT_ONE_SAMPLE
};

static bool refresh_members(const gso_texture_object *table) {
    if (table->table->refreshed_at == gso_member_changes) {
        return true;
    }
    for (uint32_t i = 0; i < table->info.width; i++) {
        gso_texture_object *member = table->table->textures[i];
        if (member != member->owner && !gso_follow_faces(member->owner)) {
            return false;
        }
        if (member != member->owner && gso_lacks_view(member->sampled)) {
            member = gso_texture_like_view(member, GESSO_TEXTURE_2D);
            if (!member) {
                return false;
            }
            member->in_table = true;
        }
        table->sampled->members[i] = member->sampled;
    }
    table->table->refreshed_at = gso_member_changes;
    return true;
}

static bool sample_members(gso_texture_object *table) {
    if (table->table->sampled_at == gso_member_changes) {
        return true;
    }
    /* A new stand-in lacks the readers that the table has had. */
    table->base.readers = 0;
    for (uint32_t i = 0; i < table->info.width; i++) {
        const gso_view *view = table->sampled->members[i];
        const gso_texture_object *member = table->table->textures[i];
        if (!gso_images_sample(view == member->sampled ? member : gso_owner_of(view))) {
            return false;
        }
    }
    table->table->sampled_at = gso_member_changes;
    return true;
}

static bool check_desc(const gesso_table_desc *desc) {
    uint32_t most = gso_device.caps.max_table_textures;
    gso_name_subject("table", desc->label);
    return gso_check_support("texture tables", most > 0) &&
           gso_check_pointer("textures", desc->textures) &&
           ((desc->count >= 1 && desc->count <= most) ||
            gso_fail_field(GESSO_ERROR_LIMIT, "count is %zu; it must be from 1 to %u", desc->count,
                           most));
}

static bool check_member(const gso_texture_object *member, size_t index) {
    return gso_check_was_made(member) && gso_check_was_made(member->owner) &&
           ((member->offers & PLAIN_2D) == PLAIN_2D ||
            gso_fail_field(GESSO_ERROR_MISMATCH,
                           "texture %zu, \"%s\", is not 2D with one sample, or holds integers",
                           index, gso_texture_label(member)));
}

static bool add_members(gso_texture_object *table, const gesso_table_desc *desc) {
    gso_table_members *members = gso_allocate(sizeof *members + 2 * desc->count * sizeof(void *));
    if (!members) {
        return false;
    }
    members->holder.object = &table->object;
    members->textures = (gso_texture_object **)(members + 1);
    members->refresh = refresh_members;
    members->sample = sample_members;
    table->table = members;
    table->sampled->members = (gso_view **)(members->textures + desc->count);
    table->offers ^= GSO_TRAIT_KIND << GESSO_TEXTURE_2D | GSO_TRAIT_TABLE;
    for (size_t i = 0; i < desc->count; i++) {
        gso_texture_object *member = gso_texture_of(desc->textures[i]);
        if (!member || !check_member(member, i) || !gso_hold_texture(&members->holder, member)) {
            return false;
        }
        members->textures[i] = member;
        table->sampled->members[i] = member->sampled;
        table->offers &= member->offers | ~(uint32_t)GSO_TRAIT_FILTERABLE;
    }
    for (const gso_hold *hold = members->holder.holds; hold; hold = hold->next) {
        ((gso_texture_object *)hold->held)->in_table = true;
    }
    return true;
}

/* Only this thread frees a texture, and it has caught up, so the device has each member. */
gesso_texture gesso_texture_table(const gesso_table_desc *desc) {
    if (!gso_enter_caught_up(__func__) || !gso_check_pointer("desc", desc) || !check_desc(desc)) {
        return (gesso_texture){0};
    }
    gso_texture_object *table =
        gso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_R8,
                                                 .width = (uint32_t)desc->count,
                                                 .height = 1,
                                                 .label = desc->label});
    gso_name_subject("table", desc->label);
    gso_lock();
    if (table && !add_members(table, desc)) {
        gso_object_destroy(&table->object);
        table = NULL;
    }
    gso_unlock();
    return gso_texture_handle(table);
}
