/* The faults of single drivers and layers that this backend works round. quirks.c says whose. */
#ifndef GSO_VK_QUIRKS_H
#define GSO_VK_QUIRKS_H

#include "loader.h"

#include <stdbool.h>

typedef struct gso_vk_quirk_set {
    /* A resolve goes to a texture's first image, in its own format, whatever the views say. */
    bool resolves_ignore_views;
    /* A compressed texture is sampled as sRGB or not by its own format, whatever the view says. */
    bool decodes_before_views;
    /* After a draw with a count buffer, that count also limits later draws that have none. */
    bool keeps_draw_counts;
    bool misreads_signed_eac; /* by about two steps of eight bits, so those formats are withheld */
    /*
     * A driver, in use or not, fails to start once it has been unloaded a few dozen times. The
     * loader unloads it with the last instance, so the first is never destroyed.
     */
    bool unloads_badly;
    /*
     * For a draw without indices, the validation layer looks for per-instance data at the numbers
     * of the vertices, which can lie past the buffer and in any other. So what it says of such a
     * draw's vertex reads is passed over. It does check those of indexed and indirect draws.
     */
    bool layer_misplaces_instances;
    /*
     * The layer takes a compressed block that overhangs one level for part of the next, and sees a
     * hazard with copies to that level. So each copy and barrier of such a texture waits for all.
     */
    bool layer_misplaces_blocks;
} gso_vk_quirk_set;

extern gso_vk_quirk_set gso_vk_quirks;

/* `name` is the validation layer's, or NULL if it is off. */
bool gso_vk_find_layer_quirks(const char *name);
/* For each adapter of the instance. */
void gso_vk_find_adapter_quirks(const VkPhysicalDeviceProperties *adapter);
void gso_vk_find_driver_quirks(VkDriverId driver, uint32_t version);

#endif
