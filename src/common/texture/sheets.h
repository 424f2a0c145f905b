/*
 * Merging across textures on a device that cannot index them. A sheet is an array texture with a
 * copy of one small texture in each layer, so a change between those is only a change of layer.
 * A texture gets its copy when that first merges draws: see pass/sheet_choice.h.
 */
#ifndef GSO_SHEETS_H
#define GSO_SHEETS_H

#include "common/texture/texture.h"

typedef struct gso_sheet gso_sheet;

bool gso_can_join_sheet(const gso_texture_object *texture);

/* The texture's sheet and layer, or NULL and 0 if it cannot have one. Any thread. */
gso_sheet *gso_join_sheet(gso_texture_object *texture, uint32_t *layer);

static inline bool gso_has_current_copy(const gso_texture_object *texture) {
    return texture->place.copied && texture->place.version == texture->version;
}

/* Brings the copy up to date, if there is memory for it. Outside render passes. */
bool gso_refresh_sheet(gso_texture_object *texture);

/* Once a member has been refreshed. */
gso_texture_object *gso_sheet_texture(const gso_sheet *sheet);

/* When the texture is freed. */
void gso_leave_sheet(gso_texture_object *texture);

/* See modules.h. */
void gso_sheets_collect(uint64_t finished);
void gso_sheets_close(void);

#endif
