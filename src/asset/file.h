/* Whole files, for every loader. */
#ifndef GSO_ASSET_FILE_H
#define GSO_ASSET_FILE_H

#include <gesso/error.h>
#include <string.h>

#define GSO_FILE_TOO_LARGE "the file is too large; the limit is 1.5 GiB"
#define GSO_FILE_NO_MEMORY "out of memory"

/*
 * Reads a file or a pipe of at most GESSO_MAX_FILE_BYTES into `content`, whose data is for
 * gesso_free. Returns NULL, or else the cause of the failure with `content` empty. It reports
 * nothing.
 */
const char *gso_read_file(const char *path, gesso_output *content);

static inline gesso_error_code gso_file_error_code(const char *fault) {
    return strcmp(fault, GSO_FILE_NO_MEMORY) == 0 ? GESSO_ERROR_MEMORY : GESSO_ERROR_FILE;
}

#endif
