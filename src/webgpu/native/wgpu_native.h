/* What makes wgpu-native 27 answer as the stable webgpu.h says. */
#ifndef GSO_WGPU_NATIVE_H
#define GSO_WGPU_NATIVE_H

#include <stdbool.h>

/*
 * Once the functions of `library` have been found: if it is wgpu-native, replaces those in which
 * that differs. False, with an error, for a version that Gesso does not know.
 */
bool gso_adapt_to_wgpu_native(void *library, const char *path);

#endif
