/* All that must be done before recorded commands can run: uploads, pipelines and barriers. */
#ifndef GSO_PREPARE_H
#define GSO_PREPARE_H

#include "common/pass/segment.h"

/* Copies the segment's data to the device, and adds its size to `bytes`. */
bool gso_upload_segment(gso_segment *segment, size_t *bytes);

/*
 * Brings copies of textures up to date, and storage that is still being streamed. It uses other
 * resources to do that, so it comes before any barrier.
 */
bool gso_refresh_textures(gso_command *commands, size_t count);

/* `target` is NULL for compute. */
bool gso_prepare_commands(gso_command *commands, size_t count, const gso_target *target);

#endif
