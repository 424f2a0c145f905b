/* Writing a PNG file row by row, so that the picture need never be in memory. */
#ifndef SHELL_PNG_WRITER_H
#define SHELL_PNG_WRITER_H

#include <gesso/renderer.h>

/* Gives every row, as RGBA8 and from the top, to `sink` with `writer`. False if that fails. */
typedef bool png_source(gesso_sink *sink, void *writer, const void *user);

/*
 * A picture that comes in parts shows its progress on a terminal. A failure is reported, and
 * leaves what was at `path` as it was.
 */
bool png_write(const char *path, uint32_t width, uint32_t height, png_source *source,
               const void *user);

#endif
