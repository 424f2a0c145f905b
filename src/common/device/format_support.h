/*
 * What the device can do with each format. One that it lacks is stored in another where that loses
 * nothing, as R5G6B5 is in RGBA8; convert.h turns the texels.
 */
#ifndef GSO_FORMAT_SUPPORT_H
#define GSO_FORMAT_SUPPORT_H

#include "common/seam/backend.h"

/* Chooses the stored formats, from what the API has. */
void gso_formats_init(const gesso_format_features native[GESSO_FORMAT_COUNT]);

/* The name of a format with which another device, that has `native`, can do less. Or NULL. */
const char *gso_lesser_format(const gesso_format_features native[GESSO_FORMAT_COUNT]);

/* These take values within the enum. */
const gesso_format_features *gso_format_features(gesso_format format);
gesso_format gso_stored_format(gesso_format format);
gso_target_formats gso_stored_formats(const gso_target_formats *formats);

#endif
