/* Whole files, for every loader. */
#ifndef GSO_ASSET_FILE_H
#define GSO_ASSET_FILE_H

#include <gesso/base.h>

#define GSO_FILE_TOO_LARGE "the file is too large; the limit is 1.5 GiB"

/*
 * Reads a file or a pipe of at most GESSO_MAX_FILE_BYTES into `content`, whose data is to be freed.
 * Returns NULL, or else the cause of the failure with `content` empty. It reports nothing.
 */
const char *gso_read_file(const char *path, gesso_output *content);

#endif
